// A glTF or GLB file and the bytes that it refers to, which are read when they are first needed.
#pragma once

#include "scenes/import/assembly.h"

namespace twinlight::gltf {

class File {
public:
    /// The model may refer only to files under `folder`.
    File(const std::filesystem::path& path, const std::filesystem::path& folder, Assembly& assembly);
    File(const File&) = delete;
    File& operator=(const File&) = delete;

    const DocumentField& root() const { return root_; }
    /// The entry that `index` chooses from a top-level list.
    DocumentField at(std::string_view list, const DocumentField& index) const { return index.item_of(root_[list]); }

    /// The bytes of a buffer view, decompressed.
    std::string_view view(const DocumentField& view);
    std::shared_ptr<const ImageFile> image(const DocumentField& image);

private:
    std::string_view buffer(const DocumentField& buffer);
    std::string_view slice(const DocumentField& range);
    std::string decompress(const DocumentField& meshopt);
    std::string fetch(const DocumentField& uri, bool is_buffer) const;

    std::filesystem::path path_;
    std::filesystem::path folder_;
    std::string contents_;
    std::string_view binary_chunk_;
    DocumentField root_;
    std::map<Document::Handle, std::string> bytes_;
    std::map<Document::Handle, std::shared_ptr<const ImageFile>> images_;
};

/// An optional offset or length in bytes.
std::size_t byte_count(const DocumentField& field);

}  // namespace twinlight::gltf

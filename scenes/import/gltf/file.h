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

    const Field& root() const { return root_; }
    /// The entry that `index` chooses from a top-level list.
    Field at(std::string_view list, const Field& index) const { return index.item_of(root_[list]); }

    /// The bytes of a buffer view, decompressed.
    std::string_view view(const Field& view);
    std::shared_ptr<const ImageFile> image(const Field& image);

private:
    std::string_view buffer(const Field& buffer);
    std::string_view slice(const Field& range);
    std::string decompress(const Field& meshopt);
    std::string fetch(const Field& uri, bool is_buffer) const;

    std::filesystem::path path_;
    std::filesystem::path folder_;
    std::string contents_;
    std::string_view binary_chunk_;
    Field root_;
    std::map<Document::Handle, std::string> bytes_;
    std::map<Document::Handle, std::shared_ptr<const ImageFile>> images_;
};

/// An optional offset or length in bytes.
std::size_t byte_count(const Field& field);

}  // namespace twinlight::gltf

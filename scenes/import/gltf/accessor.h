// Typed arrays in a glTF file, checked against their buffers.
#pragma once

#include "scenes/import/gltf/file.h"

namespace twinlight::gltf {

/// glTF's numbers for them.
enum class Component : uint { kByte = 5120, kUnsignedByte, kShort, kUnsignedShort, kUnsignedInt = 5125, kFloat };

std::size_t size_of(Component component);

class Accessor {
public:
    /// Throws unless each element has from `least_width` to `most_width` components.
    Accessor(File& file, const DocumentField& accessor, uint least_width, uint most_width);
    /// Over tightly packed elements that a decoder has produced for `accessor`.
    Accessor(const DocumentField& accessor, Component component, uint width, std::string elements);

    std::size_t count() const { return count_; }
    uint width() const { return width_; }
    const DocumentField& source() const { return source_; }

    /// Throws for a value that is not finite or is past the limit.
    double at(std::size_t element, uint component) const;
    /// Components that the elements lack are those of `fallback`.
    Double4 vector(std::size_t element, Double4 fallback = {}) const;
    /// Throws unless the elements are unsigned whole numbers.
    uint index(std::size_t element, uint component = 0) const;

    /// The count that an accessor declares, without reading its data.
    static std::size_t declared_count(const DocumentField& accessor);

private:
    /// An element that a sparse accessor overrides.
    struct Replacement {
        std::size_t element;
        const char* bytes;
    };

    /// Points at `count_` elements in the buffer view that `place` names.
    void locate(File& file, const DocumentField& place);
    void apply_sparse(File& file, const DocumentField& sparse);
    /// Null is all zeros.
    const char* find(std::size_t element) const;
    double raw(std::size_t element, uint component) const;

    DocumentField source_;
    Component component_;
    uint width_;
    bool normalised_;
    std::size_t count_;
    std::size_t stride_ = 0;
    const char* data_ = nullptr;
    std::vector<Replacement> replacements_;
    std::shared_ptr<std::string> owned_;
};

}  // namespace twinlight::gltf

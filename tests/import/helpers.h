// Scenes and models written out on the spot.
#pragma once

#include <doctest/doctest.h>

#include <functional>

#include "scenes/import/load.h"
#include "tests/support/environment.h"

namespace twinlight::test {

std::filesystem::path data_file(std::string_view name);

/// Loads `text` as a scene file beside copies of the data files.
LoadedScene load_text(std::string_view text);

/// The message of the InputError that `work` throws, or "no error".
std::string error_of(const std::function<void()>& work);

#define CHECK_MENTIONS(text, part) CHECK(std::string(text).c_str() == doctest::Contains(std::string(part).c_str()))

/// `text` with the first `from`, which must be there, changed.
std::string edited(std::string text, std::string_view from, std::string_view to);

bool near(const Double3& a, const Double3& b, double tolerance = 1e-4);
inline bool near(const Float3& a, const Float3& b) { return near(Double3(a), Double3(b)); }

/// The share of the half-frame that the visible vertices reach, across and up.
Float2 frame_reach(const Scene& scene);

/// A .gltf file with one buffer, each array in a view of its own. Accessor 0 is the corners of a unit square.
class ModelWriter {
public:
    ModelWriter();

    /// Adds a buffer view; `members` is further JSON for it, starting with a comma.
    template <class T>
    void view(const std::vector<T>& values, std::string_view members = "") {
        add_view({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)}, members);
    }
    void accessor(std::string_view json);
    /// Adds a view and an accessor over all of it.
    template <class T>
    void array(const std::vector<T>& values, int component, uint width, std::string_view members = "") {
        view(values);
        add_array(values.size() / width, component, width, members);
    }
    void floats(const std::vector<float>& values, uint width) { array(values, 5126, width); }

    /// The whole JSON, with `members` at its top level.
    std::string json(std::string_view members) const;
    LoadedScene load_json(std::string_view json) const;
    LoadedScene load(std::string_view members) const { return load_json(json(members)); }
    /// Loads one node with one primitive, given as its members.
    Mesh load_mesh(std::string_view primitive) const;

    const TemporaryDir& dir() const { return dir_; }
    const std::string& buffer() const { return buffer_; }

private:
    void add_view(std::string_view bytes, std::string_view members);
    void add_array(std::size_t count, int component, uint width, std::string_view members);

    TemporaryDir dir_;
    std::string buffer_;
    std::string views_;
    std::string accessors_;
    uint view_count_ = 0;
};

/// Top-level members for a node that draws the square with material 0.
constexpr std::string_view kSquare =
    R"("nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5, "material": 0}]}])";

}  // namespace twinlight::test

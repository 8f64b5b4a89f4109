// A scene while it is being read: what the scene file and its models add to together.
#pragma once

#include <functional>
#include <map>
#include <set>

#include "common/support/error.h"
#include "scenes/import/field.h"
#include "scenes/import/load.h"

namespace twinlight {

/// How much is about to be added, so that too much is refused before any of it is built.
struct Demand {
    std::uint64_t nodes = 0;
    std::uint64_t objects = 0;
    std::uint64_t triangles = 0;
    std::uint64_t vertices = 0;
    std::uint64_t key_values = 0;
};

/// An encoded image.
struct ImageFile {
    std::string name;
    std::string bytes;
    DocumentField source;
};

class Assembly {
public:
    Scene scene;
    bool has_camera = false;
    bool has_sun = false;

    /// Throws, blaming `cause`, if the sum of all demands passes a limit.
    void reserve(const DocumentField& cause, const Demand& demand);

    /// Each place gives each warning once, and a flood of them is cut short.
    void warn(const DocumentField& place, std::string_view predicate);

    /// The number in `scene.images` that a map of this kind will find the file's texels under.
    uint use_image(const std::shared_ptr<const ImageFile>& file, uint map_kind);
    /// The same for a roughness map made from the glossiness in the file's alpha, times `glossiness`.
    uint use_glossiness(const std::shared_ptr<const ImageFile>& file, float glossiness);

    /// The mesh's number in `scene.meshes`. With a map, it will be given tangents for it.
    uint add_mesh(Mesh mesh, const std::optional<TextureMap>& tangent_map);

    /// Keeps a document alive for as long as fields point into it.
    DocumentField adopt(std::unique_ptr<Document> document);

    /// Decodes the images in use and makes tangents, in parallel, and hands over the result.
    LoadedScene finish();

private:
    struct ImageUse {
        bool srgb;
        std::optional<float> glossiness;
        uint image;
    };
    struct PendingImage {
        std::shared_ptr<const ImageFile> file;
        Uint2 size;
        std::vector<ImageUse> uses;
    };

    uint use(const std::shared_ptr<const ImageFile>& file, ImageUse wanted);
    void decode(const PendingImage& pending);

    Demand total_;
    std::uint64_t texels_ = 0;
    std::vector<std::string> warnings_;
    std::set<std::pair<Document::Handle, std::string>> warned_;
    std::vector<PendingImage> pending_;
    std::vector<std::pair<std::shared_ptr<Mesh>, TextureMap>> lacking_tangents_;
    std::map<const ImageFile*, std::size_t> pending_places_;
    std::vector<std::unique_ptr<Document>> documents_;
};

/// Appends to a list and returns the new entry's number.
template <class T>
uint append(std::vector<T>& list, std::type_identity_t<T> value) {
    list.push_back(std::move(value));
    return static_cast<uint>(list.size() - 1);
}

/// The result of `work`. If that throws InputError, the error is put down to `field`.
auto blaming(const DocumentField& field, const auto& work) {
    try {
        return work();
    } catch (const InputError& error) {
        field.fail(std::string("cannot be used: ") + error.what());
    }
}

/// Sets a map's transform as KHR_texture_transform defines it: scale, then rotate, then offset.
void set_uv_transform(TextureMap& map, const Float2& scale, double turns, const Float2& offset);

/// A path as any system writes it.
std::filesystem::path portable_path(std::string text);

}  // namespace twinlight

// A glTF model, which can be placed in a scene any number of times and shares its meshes and materials between them.
#pragma once

#include "scenes/import/gltf/animation.h"
#include "scenes/import/gltf/hierarchy.h"

namespace twinlight::gltf {

struct Placement {
    uint parent = kNone;
    double scale = 1;  ///< Of the parent, for the lengths that a camera's node does not scale.
    Object style;      ///< Its layers, mobility and `static_world` go to every object.
    std::vector<uint> animations;
    std::optional<uint> variant;
    std::optional<uint> material;  ///< One of the scene's, in place of all of the model's own.
    std::optional<uint> camera;    ///< By default the first that is in the model's scene.
    bool light_shadows = false;
};

class Model {
public:
    /// The model may refer only to files under `folder`.
    Model(const std::filesystem::path& path, const std::filesystem::path& folder, Assembly& assembly);

    /// The lists that a placement chooses from.
    DocumentField animations() const { return file_.root()["animations"]; }
    DocumentField variants() const { return file_.root()["extensions"]["KHR_materials_variants"]["variants"]; }
    DocumentField cameras() const { return file_.root()["cameras"]; }
    std::vector<uint> compatible_animations() const { return gltf::compatible_animations(file_.root()); }

    /// Adds the default scene. Its camera becomes the scene's unless that has one.
    void place(const Placement& placement);

private:
    /// A primitive's vertices and triangles, which any number of primitives with the same accessors share.
    struct Geometry {
        using TangentKey = std::optional<std::tuple<bool, float, float, float, float>>;

        Demand demand;
        std::map<TangentKey, uint> meshes;  ///< One for each mapping that tangents were made for.
        uint last_joint = 0;
    };
    struct Primitive {
        DocumentField source;
        Geometry* geometry;
    };
    /// The primitives of a mesh that have triangles.
    struct MeshParts {
        std::vector<Primitive> primitives;
        std::uint64_t triangles = 0;
        std::size_t morph_targets = 0;
    };

    MeshParts& parts_of(const DocumentField& mesh);
    void reserve();
    uint mesh_of(const Primitive& primitive, const Material& material, std::string_view name);
    uint material_of(const DocumentField& primitive, std::optional<uint> variant);
    uint add_skin(const DocumentField& skin, std::span<const PlacedNode> placed);
    void add_objects(const DocumentField& node, uint skin, const Placement& placement, PlacedNode& placed);
    void choose_camera(const Placement& placement, std::span<const PlacedNode> placed);

    Assembly& assembly_;
    File file_;
    DocumentField nodes_;
    Hierarchy hierarchy_;
    std::map<std::string, Geometry> geometries_;
    std::map<Document::Handle, MeshParts> meshes_;
    std::map<Document::Handle, uint> materials_;
};

}  // namespace twinlight::gltf

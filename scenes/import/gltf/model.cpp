#include "scenes/import/gltf/model.h"

#include <fmt/core.h>

#include <algorithm>

#include "scenes/import/gltf/fixtures.h"
#include "scenes/import/gltf/material.h"
#include "scenes/import/gltf/primitive.h"
#include "scenes/import/tangents.h"

namespace twinlight::gltf {

Model::Model(const std::filesystem::path& path, const std::filesystem::path& folder, Assembly& assembly)
    : assembly_(assembly),
      file_(path, folder, assembly),
      nodes_(file_.root()["nodes"]),
      hierarchy_(read_hierarchy(file_.root())) {}

Model::MeshParts& Model::parts_of(const DocumentField& mesh) {
    const auto [entry, is_new] = meshes_.try_emplace(mesh.identity());
    MeshParts& parts = entry->second;
    if (!is_new) return parts;
    for (const DocumentField& primitive : mesh["primitives"].items()) {
        const Demand demand = measure_primitive(file_, primitive, assembly_);
        if (demand.triangles == 0) continue;
        const auto [geometry, is_first] = geometries_.try_emplace(geometry_key(primitive), Geometry{demand});
        if (is_first) assembly_.reserve(primitive, {.vertices = demand.vertices});
        mesh.check(kTriangleLimit, parts.triangles += demand.triangles);
        parts.primitives.push_back({primitive, &geometry->second});
        const std::size_t targets = primitive["targets"].size();
        if (targets > 0 && parts.morph_targets > 0 && targets != parts.morph_targets)
            primitive["targets"].fail("has another length than in the mesh's other primitives");
        parts.morph_targets = std::max(parts.morph_targets, targets);
    }
    return parts;
}

void Model::reserve() {
    assembly_.reserve(nodes_, {.nodes = hierarchy_.order.size()});
    for (const uint index : hierarchy_.order) {
        const DocumentField node = nodes_.item(index);
        if (!hierarchy_.shown[index] || !node["mesh"]) continue;
        const MeshParts& parts = parts_of(file_.at("meshes", node["mesh"]));
        const std::optional<std::size_t> instances = instance_count(file_, node);
        const std::size_t copies = instances.value_or(1);
        assembly_.reserve(node, {.nodes = instances.value_or(0),
                                 .objects = copies * parts.primitives.size(),
                                 .triangles = copies * parts.triangles,
                                 .key_values = copies * parts.morph_targets});
    }
}

uint Model::mesh_of(const Primitive& primitive, const Material& material, std::string_view name) {
    Geometry& geometry = *primitive.geometry;
    const std::optional<TextureMap> map =
        primitive.source["attributes"]["TANGENT"] ? std::nullopt : tangent_map(material);
    Geometry::TangentKey key;
    if (map) key.emplace(map->second_uv, map->u_from_uv.x, map->u_from_uv.y, map->v_from_uv.x, map->v_from_uv.y);
    if (const auto known = geometry.meshes.find(key); known != geometry.meshes.end()) return known->second;
    if (!geometry.meshes.empty()) assembly_.reserve(primitive.source, {.vertices = geometry.demand.vertices});

    Mesh mesh = read_primitive(file_, primitive.source, assembly_);
    mesh.name = name;
    for (const Influence& influence : mesh.influences)
        for_each_component(influence.joints,
                           [&](uint joint) { geometry.last_joint = std::max(geometry.last_joint, joint); });
    return geometry.meshes[key] = assembly_.add_mesh(std::move(mesh), map);
}

uint Model::material_of(const DocumentField& primitive, std::optional<uint> variant) {
    DocumentField index = primitive["material"];
    if (variant) {
        for (const DocumentField& mapping : primitive["extensions"]["KHR_materials_variants"]["mappings"].items()) {
            for (const DocumentField& each : mapping["variants"].items()) {
                if (each.index_in(variants()) == *variant) index = mapping["material"].required();
            }
        }
    }
    const DocumentField material = index ? file_.at("materials", index) : index;
    if (!materials_.contains(material.identity()))
        materials_[material.identity()] = append(assembly_.scene.materials, read_material(file_, material, assembly_));
    return materials_[material.identity()];
}

uint Model::add_skin(const DocumentField& skin, std::span<const PlacedNode> placed) {
    constexpr uint kMatrixSize = 16;
    Skin result;
    skin.check(kJointLimit, skin["joints"].required().size());
    for (const DocumentField& joint : skin["joints"].items())
        result.joints.push_back(placed[joint.index_in(nodes_)].node);
    result.joint_from_mesh.resize(result.joints.size());
    if (const DocumentField index = skin["inverseBindMatrices"]) {
        const Accessor matrices(file_, file_.at("accessors", index), kMatrixSize, kMatrixSize);
        for (std::size_t joint = 0; joint < result.joints.size(); ++joint) {
            std::array<double, kMatrixSize> columns{};
            for (uint k = 0; k < kMatrixSize; ++k) columns[k] = matrices.at(joint, k);
            result.joint_from_mesh[joint] = from_columns(columns);
        }
    }
    return append(assembly_.scene.skins, std::move(result));
}

void Model::add_objects(const DocumentField& node, uint skin, const Placement& placement, PlacedNode& placed) {
    Scene& scene = assembly_.scene;
    const DocumentField mesh = file_.at("meshes", node["mesh"]);
    MeshParts& parts = parts_of(mesh);
    if (!instance_count(file_, node)) placed.mesh_nodes = {placed.node};
    for (const Pose& pose : read_instances(file_, node))
        placed.mesh_nodes.push_back(append(scene.nodes, {.parent = placed.node, .pose = pose}));

    std::vector<double> weights(parts.morph_targets);
    const DocumentField given = node["weights"] ? node["weights"] : mesh["weights"];
    if (given.size() > 0 && !weights.empty()) given.numbers(weights);
    for (const uint each : placed.mesh_nodes) scene.nodes[each].morph_weights.assign(weights.begin(), weights.end());

    for (const Primitive& primitive : parts.primitives) {
        Object object = placement.style;
        object.material = placement.material ? *placement.material : material_of(primitive.source, placement.variant);
        object.mesh = mesh_of(primitive, scene.materials[object.material], mesh["name"].text_or(""));
        object.skin = scene.meshes[object.mesh]->influences.empty() ? kNone : skin;
        if (object.skin != kNone && primitive.geometry->last_joint >= scene.skins[skin].joints.size()) {
            primitive.source["attributes"].fail(fmt::format("names joint {} of a skin with only {}",
                                                            primitive.geometry->last_joint,
                                                            scene.skins[skin].joints.size()));
        }
        for (const uint each : placed.mesh_nodes) {
            object.node = each;
            scene.objects.push_back(object);
        }
    }
}

void Model::choose_camera(const Placement& placement, std::span<const PlacedNode> placed) {
    uint chosen = kNone;
    uint mount = kNone;
    for (const uint index : hierarchy_.order) {
        const DocumentField link = nodes_.item(index)["camera"];
        if (!link || !hierarchy_.shown[index]) continue;
        const uint camera = link.index_in(cameras());
        if (camera >= chosen || camera != placement.camera.value_or(camera)) continue;
        chosen = camera;
        mount = placed[index].node;
    }
    if (chosen == kNone && placement.camera)
        cameras().item(*placement.camera).fail("is on no node of the model's scene");
    if (chosen == kNone) return;
    assembly_.scene.camera = read_camera(cameras().item(chosen), mount, placement.scale);
    assembly_.has_camera = true;
}

void Model::place(const Placement& placement) {
    reserve();
    // Even nodes outside the default scene are placed, since a skin may have them as joints.
    std::vector<PlacedNode> placed(hierarchy_.order.size());
    for (const uint index : hierarchy_.order) {
        Node node = read_node(nodes_.item(index));
        node.parent = hierarchy_.parents[index] == kNone ? placement.parent : placed[hierarchy_.parents[index]].node;
        placed[index].node = append(assembly_.scene.nodes, std::move(node));
    }
    const DocumentField lights = file_.root()["extensions"]["KHR_lights_punctual"]["lights"];
    std::map<Document::Handle, uint> skins = {{nullptr, kNone}};
    for (const uint index : hierarchy_.order) {
        if (!hierarchy_.shown[index]) continue;
        const DocumentField node = nodes_.item(index);
        const DocumentField skin = node["skin"] ? file_.at("skins", node["skin"]) : node["skin"];
        if (!skins.contains(skin.identity())) skins[skin.identity()] = add_skin(skin, placed);
        if (node["mesh"]) add_objects(node, skins[skin.identity()], placement, placed[index]);
        if (const DocumentField light = node["extensions"]["KHR_lights_punctual"]["light"])
            add_light(light.item_of(lights), placed[index].node, placement.light_shadows, assembly_);
    }
    if (!assembly_.has_camera) choose_camera(placement, placed);
    for (const uint animation : placement.animations)
        add_animation(file_, animations().item(animation), placed, assembly_);
}

}  // namespace twinlight::gltf

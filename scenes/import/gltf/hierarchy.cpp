#include "scenes/import/gltf/hierarchy.h"

#include <fmt/core.h>

namespace twinlight::gltf {
namespace {

DocumentField instance_attributes(const DocumentField& node) {
    return node["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
}

std::vector<uint> find_parents(const DocumentField& nodes) {
    std::vector<uint> parents(nodes.size(), kNone);
    for (uint parent = 0; parent < parents.size(); ++parent) {
        for (const DocumentField& link : nodes.item(parent)["children"].items()) {
            const uint child = link.index_in(nodes);
            if (parents[child] != kNone)
                link.fail(fmt::format("is node {}, which is already a child of node {}", child, parents[child]));
            parents[child] = parent;
        }
    }
    return parents;
}

}  // namespace

Hierarchy read_hierarchy(const DocumentField& root) {
    const DocumentField nodes = root["nodes"];
    const DocumentField scenes = root["scenes"];
    Hierarchy tree{.parents = find_parents(nodes), .shown = std::vector<bool>(nodes.size(), scenes.size() == 0)};
    if (scenes.size() > 0) {
        const DocumentField scene = root["scene"] ? root["scene"].item_of(scenes) : scenes.item(0);
        for (const DocumentField& link : scene["nodes"].items()) tree.shown[link.index_in(nodes)] = true;
    }
    std::vector<uint> depths(nodes.size(), 0);
    std::vector<uint> stack;
    for (auto node = static_cast<uint>(nodes.size()); node-- > 0;) {
        if (tree.parents[node] == kNone) stack.push_back(node);
    }
    while (!stack.empty()) {
        const uint node = stack.back();
        const uint parent = tree.parents[node];
        stack.pop_back();
        tree.order.push_back(node);
        depths[node] = parent == kNone ? 1 : depths[parent] + 1;
        nodes.item(node).check(kDepthLimit, depths[node]);
        if (parent != kNone && tree.shown[parent]) tree.shown[node] = true;
        const DocumentField children = nodes.item(node)["children"];
        for (std::size_t i = children.size(); i-- > 0;) stack.push_back(children.item(i).index_in(nodes));
    }
    for (std::size_t node = 0; node < depths.size(); ++node) {
        if (depths[node] == 0) nodes.item(node).fail("is in or under a cycle of nodes");
    }
    return tree;
}

Transform from_columns(std::span<const double, 16> m) {
    return {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}

Node read_node(const DocumentField& node) {
    Node result{.name = std::string(node["name"].text_or("")),
                .visible = node["extensions"]["KHR_node_visibility"]["visible"].flag_or(true)};
    node["translation"].read(result.pose.position);
    node["rotation"].read(result.pose.rotation);
    node["scale"].read(result.pose.scale);
    if (node["matrix"]) {
        std::array<double, 16> columns{};
        node["matrix"].numbers(columns);
        // Some exporters write an identity matrix even on the nodes that they animate.
        if (from_columns(columns) != Transform()) result.matrix = from_columns(columns);
    }
    return result;
}

std::optional<std::size_t> instance_count(const File& file, const DocumentField& node) {
    const DocumentField attributes = instance_attributes(node);
    const std::vector<std::string_view> names = attributes.keys();
    if (names.empty()) return {};
    return Accessor::declared_count(file.at("accessors", attributes[names.front()]));
}

std::vector<Pose> read_instances(File& file, const DocumentField& node) {
    std::vector<Pose> poses(instance_count(file, node).value_or(0));
    const auto read = [&](std::string_view name, uint width, const auto& store) {
        const DocumentField index = instance_attributes(node)[name];
        if (!index) return;
        const Accessor accessor(file, file.at("accessors", index), width, width);
        if (accessor.count() != poses.size()) index.fail("has another count than the other attributes");
        for (std::size_t i = 0; i < poses.size(); ++i) store(poses[i], accessor.vector(i));
    };
    read("TRANSLATION", 3, [](Pose& pose, const Double4& v) { pose.position = {v.x, v.y, v.z}; });
    read("ROTATION", 4, [](Pose& pose, const Double4& v) { pose.rotation = v; });
    read("SCALE", 3, [](Pose& pose, const Double4& v) { pose.scale = {v.x, v.y, v.z}; });
    return poses;
}

}  // namespace twinlight::gltf

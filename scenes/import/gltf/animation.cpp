#include "scenes/import/gltf/animation.h"

#include <fmt/core.h>

#include <algorithm>

#include "scenes/import/gltf/accessor.h"

namespace twinlight::gltf {
namespace {

Track read_sampler(File& file, const DocumentField& sampler, Property property, std::size_t width, std::size_t copies,
                   Assembly& assembly) {
    Track track{.property = property};
    if (const DocumentField name = sampler["interpolation"])
        track.interpolation = static_cast<Interpolation>(name.choice({"STEP", "LINEAR", "CUBICSPLINE"}));
    const uint element_width = property == Property::kNodeWeights ? 1 : static_cast<uint>(width);
    const Accessor times(file, file.at("accessors", sampler["input"]), 1, 1);
    const Accessor values(file, file.at("accessors", sampler["output"]), element_width, element_width);
    const std::size_t needed = times.count() * width * (track.interpolation == Interpolation::kCubic ? 3 : 1);
    if (needed == 0) sampler["input"].fail("has no keys");
    if (values.count() * element_width != needed)
        sampler["output"].fail(
            fmt::format("has {} elements where {} are needed", values.count(), needed / element_width));
    sampler.check(kKeyLimit, needed);
    assembly.reserve(sampler, {.key_values = needed * copies});
    for (std::size_t i = 0; i < times.count(); ++i) track.times.push_back(times.at(i, 0));
    if (!std::ranges::is_sorted(track.times)) sampler["input"].fail("has times that go backwards");
    for (std::size_t i = 0; i < values.count(); ++i) {
        for (uint k = 0; k < element_width; ++k) track.values.push_back(values.at(i, k));
    }
    return track;
}

}  // namespace

void add_animation(File& file, const DocumentField& animation, std::span<const PlacedNode> placed, Assembly& assembly) {
    constexpr std::array kProperties = {Property::kNodePosition, Property::kNodeRotation, Property::kNodeScale,
                                        Property::kNodeWeights};
    Scene& scene = assembly.scene;
    const std::size_t first = scene.tracks.size();
    double duration = 0;
    for (const DocumentField& channel : animation["channels"].items()) {
        const DocumentField target = channel["target"];
        // Such a channel belongs to an extension, which has had its warning.
        if (!target["node"]) continue;
        const PlacedNode& node = placed[target["node"].index_in(file.root()["nodes"])];
        const Property property =
            kProperties.at(target["path"].choice({"translation", "rotation", "scale", "weights"}));
        const bool morphs = property == Property::kNodeWeights;
        if (!morphs && scene.nodes[node.node].matrix) target["node"].fail("has a matrix, so it cannot be animated");
        const std::span<const uint> targets = morphs ? std::span(node.mesh_nodes) : std::span(&node.node, 1);
        if (targets.empty()) continue;
        const std::size_t width =
            morphs ? scene.nodes[targets.front()].morph_weights.size() : key_shape(property).width;
        if (width == 0) continue;
        Track track = read_sampler(file, channel["sampler"].item_of(animation["samplers"]), property, width,
                                   targets.size(), assembly);
        duration = std::max(duration, track.times.back());
        for (const uint each : targets) {
            track.target = each;
            scene.tracks.push_back(track);
        }
    }
    for (Track& track : std::span(scene.tracks).subspan(first)) track.period = kPositive.holds(duration) ? duration : 0;
}

std::vector<uint> compatible_animations(const DocumentField& root) {
    std::vector<uint> chosen;
    std::set<uint> moved;
    for (uint i = 0; i < root["animations"].size(); ++i) {
        std::set<uint> nodes;
        for (const DocumentField& channel : root["animations"].item(i)["channels"].items()) {
            if (const DocumentField node = channel["target"]["node"]) nodes.insert(node.index_in(root["nodes"]));
        }
        if (std::ranges::any_of(nodes, [&](uint node) { return moved.contains(node); })) continue;
        moved.merge(nodes);
        chosen.push_back(i);
    }
    return chosen;
}

}  // namespace twinlight::gltf

#include "compare/truth/layers.h"

#include "common/shading/display.h"

namespace twinlight {
namespace {

Texels texels_of(const Truth& truth, const auto& value_at) {
    std::vector<decltype(value_at(0))> values(truth.color.size());
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = value_at(i);
    return float_texels(values, truth.size);
}

}  // namespace

std::vector<Layer> truth_layers(const Truth& truth) {
    std::vector<Layer> layers;
    layers.push_back(
        {"", texels_of(truth, [&](std::size_t i) { return Float4(truth.color[i].mean, truth.coverage[i]); })});
    layers.push_back({"variance", texels_of(truth, [&](std::size_t i) { return truth.color[i].variance; }), {"Y"}});
    const auto add_light = [&](const char* name, const TruthLayer& layer) {
        layers.push_back({name,
                          texels_of(truth, [&](std::size_t i) { return Float4(layer[i].mean, layer[i].variance); }),
                          {"R", "G", "B", "variance"}});
    };
    add_light("emission", truth.emission);
    add_light("direct", truth.direct);
    add_light("ambient", truth.ambient);
    add_light("indirect", truth.indirect);
    add_light("reflection", truth.reflection);
    add_light("transmission", truth.transmission);
    if (truth.depth.empty()) return layers;

    const auto add_share = [&](const char* name, const TruthLayer& layer) {
        layers.push_back({name,
                          texels_of(truth, [&](std::size_t i) { return Float2(layer[i].mean.x, layer[i].variance); }),
                          {"Y", "variance"}});
    };
    add_share("sun_visibility", truth.sun_visibility);
    add_share("cosine_occlusion", truth.cosine_occlusion);
    add_share("occlusion", truth.occlusion);
    layers.push_back({"depth", float_texels(truth.depth, truth.size), {"Z"}});
    layers.push_back({"normal", float_texels(truth.normal, truth.size), {"X", "Y", "Z"}});
    layers.push_back({"albedo", float_texels(truth.albedo, truth.size), {"R", "G", "B"}});
    return layers;
}

Texels truth_display(const Truth& truth) {
    return texels_of(truth, [&](std::size_t i) { return displayed({.kind = kShowLight}, truth.color[i].mean); });
}

}  // namespace twinlight

#include "compare/truth/accuracy.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "common/shading/color.h"
#include "common/support/bytes.h"
#include "compare/progress.h"
#include "compare/report.h"
#include "reference/backend.h"

namespace twinlight {
namespace {

constexpr uint kAccumulatedFrames = 16;

struct Pairing {
    const char* name;
    const char* channel;
    bool relative;
    TruthLayer Truth::*layer;
    TruthLayer Truth::*added_layer = nullptr;
};

constexpr Pairing kPairings[] = {
    {"picture", "lit", true, &Truth::color},
    {"direct", "direct", true, &Truth::direct},
    {"diffuse", "diffuse", true, &Truth::ambient, &Truth::indirect},
    {"indirect", "indirect", true, &Truth::indirect},
    {"reflection", "reflection", true, &Truth::reflection},
    {"sun_visibility", "sun_visibility", false, &Truth::sun_visibility},
    {"occlusion", "occlusion", false, &Truth::occlusion},
    {"cosine_occlusion", "occlusion", false, &Truth::cosine_occlusion},
};

TruthLayer truth_of(const Truth& truth, const Pairing& pairing) {
    TruthLayer layer = truth.*pairing.layer;
    for (std::size_t i = 0; pairing.added_layer != nullptr && i < layer.size(); ++i) {
        layer[i].mean += (truth.*pairing.added_layer)[i].mean;
        layer[i].variance += (truth.*pairing.added_layer)[i].variance;
    }
    return layer;
}

Texels render_channel(const Shot& shot, const char* channel, bool antialiased) {
    const auto backend = make_reference_backend();
    Planner planner;
    FramePlan plan;
    const uint steps = antialiased ? accumulation_steps(shot.settings, kAccumulatedFrames) : shot.frames;
    for (uint step = 0; step < steps; ++step) {
        ViewRequest view = shot.view(antialiased ? shot.frames - 1 : step);
        view.channel = channel;
        if (antialiased) view.accumulation = {kAccumulatedFrames, step};
        plan = planner.plan(shot.scene, shot.settings, view);
        backend->run_frame(plan, Timing::kNone);
    }
    return read_texels(*backend, plan, plan.find(kOutputBuffer));
}

std::string describe(const LayerAccuracy& layer) {
    const auto number = [&](double value) {
        return layer.relative ? fmt::format("{:.2f}%", 100 * value) : fmt::format("{:.4f}", value);
    };
    const LayerError& error = layer.error;
    return fmt::format("mean error {}, of which noise alone would give {}; RMS beyond noise {}; bias {}",
                       number(error.mean_absolute), number(error.noise), number(error.rms_beyond_noise),
                       number(error.bias));
}

}  // namespace

LayerError measure_error(std::span<const Float4> real_time, const TruthLayer& truth, bool relative) {
    LayerError sums;
    double light = 0;
    for (std::size_t i = 0; i < truth.size(); ++i) {
        const double difference = luminance(xyz(real_time[i])) - luminance(truth[i].mean);
        light += luminance(truth[i].mean);
        sums.mean_absolute += std::abs(difference);
        sums.noise += std::sqrt(truth[i].variance * 2 / std::numbers::pi);
        sums.rms_beyond_noise += difference * difference - truth[i].variance;
        sums.bias += difference;
    }
    const auto count = static_cast<double>(truth.size());
    const double total = relative ? light : count;
    return {sums.mean_absolute / total, sums.noise / total,
            std::sqrt(std::max(sums.rms_beyond_noise, 0.0) * count) / total, sums.bias / total};
}

std::vector<LayerAccuracy> measure_accuracy(const Shot& shot, const Truth& truth, bool antialiased) {
    std::vector<LayerAccuracy> layers;
    Progress progress("layers rendered", std::size(kPairings));
    for (const Pairing& pairing : kPairings) {
        progress.update(static_cast<double>(&pairing - kPairings));
        const TruthLayer expected = truth_of(truth, pairing);
        const bool sunless = pairing.layer == &Truth::sun_visibility && !(shot.scene.sun.intensity > 0);
        if (sunless || std::ranges::none_of(expected, [](const Estimate& e) { return luminance(e.mean) > 0; }))
            continue;

        Texels rendered = render_channel(shot, pairing.channel, antialiased);
        std::vector<Uint2> halves(rendered.count());
        copy_bytes(rendered.bytes, halves.data());
        std::vector<Float4> values;
        std::vector<Float4> means;
        for (std::size_t i = 0; i < halves.size(); ++i) {
            values.push_back(unpack_half4(halves[i]));
            means.emplace_back(expected[i].mean, values.back().w);
        }
        layers.push_back({pairing.name, pairing.relative, measure_error(values, expected, pairing.relative),
                          std::move(rendered), float_texels(means, truth.size)});
    }
    return layers;
}

std::string format_accuracy(std::span<const LayerAccuracy> layers) {
    std::string text;
    for (const LayerAccuracy& layer : layers) text += fmt::format("{:<17}{}\n", layer.name, describe(layer));
    return text;
}

Json accuracy_json(std::span<const LayerAccuracy> layers) {
    Json::Members members;
    for (const LayerAccuracy& layer : layers) {
        members.emplace_back(layer.name, Json::object({{"relative", layer.relative},
                                                       {"mean_absolute", layer.error.mean_absolute},
                                                       {"noise", layer.error.noise},
                                                       {"rms_beyond_noise", layer.error.rms_beyond_noise},
                                                       {"bias", layer.error.bias}}));
    }
    return Json::object(members);
}

std::filesystem::path write_accuracy_report(const std::filesystem::path& folder, std::string_view scene,
                                            std::span<const LayerAccuracy> layers) {
    std::vector<Json> views;
    views.reserve(layers.size());
    for (const LayerAccuracy& layer : layers)
        views.push_back(pair_view(layer.name, describe(layer), {"Real-time", layer.real_time}, {"Truth", layer.truth}));
    return write_report(folder, "Real-time against the truth",
                        {{std::string(scene), "measured", true, format_accuracy(layers), Json::array(views)}},
                        fmt::format("{} layers measured", layers.size()));
}

}  // namespace twinlight

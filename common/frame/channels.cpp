#include "common/frame/channels.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/frame/channel_view.h"
#include "common/frame/output.h"
#include "common/layout/passes/show_buffer.h"
#include "common/layout/passes/show_lighting.h"
#include "common/math/real.h"
#include "common/support/error.h"
#include "common/support/spelling.h"

namespace twinlight {
namespace {

constexpr std::string_view kSheetChannel = "sheet";
constexpr uint kSheetColumns = 5;

constexpr DisplayMapping kLight{.kind = kShowLight};
constexpr DisplayMapping kColors{.kind = kShowColors, .scale = Float3(1)};
constexpr DisplayMapping kShares{.kind = kShowNumbers, .scale = Float3(1)};
constexpr DisplayMapping kDirections{.kind = kShowNumbers, .scale = Float3(0.5f), .offset = 0.5f};
constexpr DisplayMapping kPixels{.kind = kShowNumbers, .scale = Float3(1.0f / 16), .offset = 0.5f};
constexpr DisplayMapping kLightCounts{.kind = kShowColors, .scale = {1, 1.0f / kClusterCapacity, 0.25f}};

/// Shows a buffer that the picture's passes have written, or, without one, something that `show_lighting` works out.
struct ChannelKind {
    std::string_view name;
    DisplayMapping mapping;
    std::string_view buffer;
    uint part = 0;            ///< Of the buffer, one of kPart*; otherwise one of kShown*.
    std::string_view effect;  ///< What is off when the buffer is missing.
    float when_off = 0;
    uint term = kTermAll;  ///< Any other is shown by shading the picture again.
};

constexpr ChannelKind kChannels[] = {
    {"depth", kColors, kDepthLayer, kPartFirst},
    {"normals", kDirections, kNormalLayer, kPartColor},
    {"geometric_normals", kDirections, "", kShownGeometricNormal},
    {"motion", kPixels, kMotionLayer, kPartColor},
    {"objects", kShares, kIdLayer, kPartFirst},
    {"materials", kShares, kIdLayer, kPartLast},
    {"triangles", kShares, "visibility", kPartFirst},
    {"albedo", kColors, kAlbedoLayer, kPartColor},
    {"roughness", kShares, "", kShownRoughness},
    {"metallic", kShares, "", kShownMetallic},
    {"emission", kLight, "", kShownEmission},
    {"clusters", kLightCounts, "", kShownClusters},
    {"direct", kLight, "", kShownDirect},
    {.name = "diffuse", .mapping = kLight, .term = kTermDiffuse},
    {.name = "indirect", .mapping = kLight, .term = kTermIndirect},
    {.name = "reflection", .mapping = kLight, .term = kTermReflection},
    {.name = "occlusion", .mapping = kShares, .term = kTermOcclusion},
    {"cascades", kShares, "", kShownCascades},
    {"sun_visibility", kShares, "sun_visibility", kPartFirst, "sun shadows", 1},
    {"raw_occlusion", kShares, "gathered", kPartLast, "ambient occlusion", 1},
    {"traced_reflection", kLight, "reflection_traced", kPartColor, "composite reflections"},
    {"reflection_confidence", kShares, "reflection_traced", kPartLast, "composite reflections"},
    {"lobe_reflection", kLight, "ssr_reflection", kPartColor, "lobe reflections"},
    {"lobe_share", kShares, "ssr_reflection", kPartLast, "lobe reflections"},
    {"reactive", kShares, "color", kPartLast},
    {"probes", kShares, "", kShownProbes},
    {"ambient_diffuse", kLight, "", kShownAmbientDiffuse},
    {"ambient_specular", kLight, "", kShownAmbientSpecular},
};

/// The scene's far side is white.
DisplayMapping mapping_of(const ChannelKind& kind, const Frame& frame, const World& world) {
    if (kind.buffer != kDepthLayer) return kind.mapping;
    return {.kind = kShowColors, .scale = Float3(1 / far_depth_of(frame.lens, world.instances.bounds))};
}

/// The pass has a member for each format that it can read.
void set_source(ShowBuffer& pass, BufferId id, const BufferInfo& info) {
    const auto offer = [&]<class Texel>(Bound<Texel, Access::kRead>& member) {
        if (info.format == &kFormat<Texel>) member = Buffer<Texel>{{{id, 0}, info.width, info.height}};
    };
    offer(pass.floats);
    offer(pass.half_pairs);
    offer(pass.colors);
    offer(pass.ids);
    pass.texels_per_pixel = {to_real(info.width) / to_real(pass.extent.x),
                             to_real(info.height) / to_real(pass.extent.y)};
}

/// Returns false if the channel's effect is off.
bool plan_values(const Frame& frame, const LitPicture& lit, const ChannelKind& kind, const Buffer<Rgba16f>& values) {
    PlanBuilder& builder = frame.builder;
    if (kind.term != kTermAll) {
        lit.screen_space->isolate(frame, kind.term, values);
        return true;
    }
    if (kind.buffer.empty()) {
        builder.add(ShowLighting{.gbuffer = lit.surfaces.gbuffer,
                                 .lighting = lit.lighting,
                                 .sun_share = lit.sun_share,
                                 .shown = values,
                                 .channel = kind.part,
                                 .features = lit.lighting.features});
        return true;
    }
    BufferId source = builder.find_used(frame.prefix + std::string(kind.buffer));
    if (source == 0) source = builder.find_used(frame.view_prefix + std::string(kind.buffer));
    ShowBuffer pass{.shown = values, .extent = frame.size, .part = kind.part, .missing = kind.when_off};
    set_source(pass, source, builder.info(source));
    builder.add(pass);
    return source != 0;
}

/// Every channel as it is displayed, row by row.
Buffer<Rgba16f> plan_sheet(const Frame& frame, const World& world, const LitPicture& lit,
                           const Buffer<Rgba16f>& values) {
    const auto sheet = frame.image<Rgba16f>("channel.sheet");
    constexpr uint kRows = (std::size(kChannels) + kSheetColumns - 1) / kSheetColumns;
    const auto corner = [&](uint column, uint row) {
        return Uint2(frame.size.x * column / kSheetColumns, frame.size.y * row / kRows);
    };
    for (uint tile = 0; tile < kSheetColumns * kRows; ++tile) {
        const Uint2 origin = corner(tile % kSheetColumns, tile / kSheetColumns);
        const Uint2 extent = corner(tile % kSheetColumns + 1, tile / kSheetColumns + 1) - origin;
        if (extent.x == 0 || extent.y == 0) continue;
        ShowBuffer pass{.shown = sheet, .extent = extent, .origin = origin, .part = kPartColor};
        if (tile < std::size(kChannels)) {
            plan_values(frame, lit, kChannels[tile], values);
            set_source(pass, values.id(), frame.builder.info(values.id()));
            pass.displays = 1;
            pass.mapping = mapping_of(kChannels[tile], frame, world);
        }
        frame.builder.add(pass);
    }
    return sheet;
}

}  // namespace

std::span<const std::string_view> channel_names() {
    static const auto kNames = [] {
        std::vector names = {kLitChannel};
        for (const ChannelKind& kind : kChannels) names.push_back(kind.name);
        names.push_back(kSheetChannel);
        return names;
    }();
    return kNames;
}

void check_channel(std::string_view name) {
    if (name.empty() || std::ranges::count(channel_names(), name) > 0) return;
    throw InputError(
        fmt::format("unknown channel '{}'; did you mean '{}'?", name, nearest_name(name, channel_names())));
}

ShownChannel plan_channel(const Frame& frame, const World& world, const LitPicture& lit, std::string_view name) {
    const auto values = frame.image<Rgba16f>("channel");
    plan_layers(frame, world, lit.surfaces, frame.size, 0);
    if (name == kSheetChannel) return {plan_sheet(frame, world, lit, values), kShares};
    const ChannelKind& kind = *std::ranges::find(kChannels, name, &ChannelKind::name);
    if (!plan_values(frame, lit, kind, values))
        frame.builder.note(fmt::format("the channel {} is blank: this frame has no {}", name, kind.effect));
    return {values, mapping_of(kind, frame, world)};
}

void release_channel(const Frame& frame) {
    frame.builder.release(frame.view_prefix + "channel");
    frame.builder.release(frame.view_prefix + "layer.");
}

}  // namespace twinlight

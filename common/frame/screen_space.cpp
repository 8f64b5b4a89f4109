#include "common/frame/screen_space.h"

#include <utility>

#include "common/frame/reflections.h"
#include "common/frame/screen_light.h"
#include "common/layout/passes/temporal_resolve.h"
#include "common/math/noise.h"

namespace twinlight {
namespace {

constexpr uint kJitterPhases = 64;
// The frames that temporal anti-aliasing averages. With 10, whatever gets past clipping is down to 4% in 30 frames.
constexpr float kFramesInMotion = 10;
constexpr float kFramesAtRest = 24;

ScreenEffects choose_effects(const Frame& frame) {
    const Settings& settings = frame.settings;
    if (!settings.screen_space || !frame.is_perspective()) {
        const std::string_view reason =
            settings.screen_space ? "it needs a perspective camera" : "it needs screen_space";
        if (settings.screen_space) frame.cannot_honour("screen_space", reason);
        if (settings.ambient_occlusion) frame.cannot_honour("ambient_occlusion", reason);
        if (settings.indirect_light) frame.cannot_honour("indirect_light", reason);
        if (settings.reflections != Reflections::kOff) frame.cannot_honour("reflections", reason);
        return {};
    }
    const bool is_interface = frame.kind == ViewKind::kInterface;
    const std::string_view no_history = "an interface view keeps no history";
    ScreenEffects effects{.light = settings.ambient_occlusion || (settings.indirect_light && settings.temporal),
                          .reflections = settings.reflections};
    if (settings.indirect_light && !settings.temporal)
        frame.cannot_honour("indirect_light", is_interface ? no_history : "it needs temporal");
    if (effects.reflections != Reflections::kOff && settings.samples > 1) {
        frame.cannot_honour("reflections", "they need samples = 1");
        effects.reflections = Reflections::kOff;
    }
    if (effects.reflections == Reflections::kLobe && is_interface) {
        frame.cannot_honour("reflections", no_history);
        effects.reflections = Reflections::kOff;
    }
    return effects;
}

}  // namespace

Buffer<Rgba16f> ScreenSpacePlanner::shade(const Frame& frame, const OpaqueSurfaces& surfaces, const Lighting& lighting,
                                          const Buffer<R32f>& sun_share) {
    const bool had_light = frame.age > 0 && effects_.light;
    effects_ = choose_effects(frame);
    if (frame.age == 0) resolved_ = {};
    if (hilbert_.width == 0 && (effects_.light || effects_.reflections != Reflections::kOff)) {
        hilbert_ = frame.buffer<R32Uint>("hilbert", Uint2(kHilbertSide), Role::kInput);
        frame.builder.upload(hilbert_, 0, hilbert_indices());
    }
    const ScreenInputs inputs{.frame = frame,
                              .surfaces = surfaces,
                              .reprojection = reprojection_of(frame.view, frame.previous_view),
                              .hilbert = hilbert_,
                              .previous_color = resolved_};
    const auto color = frame.image<Rgba16f>("color");
    shade_ = {.gbuffer = surfaces.gbuffer,
              .lighting = lighting,
              .sun_share = sun_share,
              .color = color,
              .inverse_stud = 1 / frame.scene.stud,
              .features = lighting.features | (sun_share.width > 0 ? kShadeSunShare : 0)};

    if (frame.settings.depth_mips && frame.settings.screen_space) plan_depth_mips(frame, surfaces.gbuffer);
    if (effects_.light) plan_screen_light(inputs, had_light, shade_);
    const bool traces_lobe = effects_.reflections == Reflections::kLobe && resolved_.width > 0;
    const bool had_lobe = std::exchange(has_lobe_history_, traces_lobe);
    if (traces_lobe) plan_lobe_reflections(inputs, had_lobe, shade_);
    if (effects_.reflections == Reflections::kComposite) {
        composite_ = plan_composite_reflections(inputs, color, shade_);
        frame.builder.add(composite_);
    } else {
        frame.builder.add(shade_);
    }
    return color;
}

void ScreenSpacePlanner::isolate(const Frame& frame, uint term, const Buffer<Rgba16f>& light) const {
    Shade shade = shade_;
    shade.color = light;
    shade.features |= term;
    frame.builder.add(shade);
    if (term == kTermReflection && effects_.reflections == Reflections::kComposite) {
        ReflectionComposite composite = composite_;
        composite.color = light;
        frame.builder.add(composite);
    }
}

Buffer<Rgba16f> ScreenSpacePlanner::resolve(const Frame& frame, const OpaqueSurfaces& surfaces,
                                            const Buffer<Rgba16f>& color) {
    // Without anti-aliasing the pass only keeps the picture, for the next frame's `lobe` reflections.
    if (!frame.settings.temporal && effects_.reflections != Reflections::kLobe) {
        resolved_ = {};
        return color;
    }
    const bool continues = frame.settings.temporal && resolved_.width > 0;
    const auto resolved = frame.history<Rgba16f>("resolved", frame.size);
    const auto state = frame.history<R32Uint>("resolved_state", frame.size);
    frame.builder.add(TemporalResolve{.color = color,
                                      .depth = surfaces.gbuffer.depth,
                                      .motion = surfaces.motion,
                                      .previous_resolved = continues ? resolved.previous : Buffer<Rgba16f>(),
                                      .previous_state = continues ? state.previous : Buffer<R32Uint>(),
                                      .resolved = resolved.current,
                                      .state = state.current,
                                      .inverse_stud = 1 / frame.scene.stud,
                                      .gain = frame.view.exposure / frame.previous_view.exposure,
                                      .most_frames = is_in_motion(frame) ? kFramesInMotion : kFramesAtRest});
    resolved_ = resolved.current;
    return resolved_;
}

Float2 temporal_jitter(uint age) { return plastic_sequence(age % kJitterPhases) - 0.5f; }

}  // namespace twinlight

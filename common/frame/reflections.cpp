#include "common/frame/reflections.h"

#include "common/layout/passes/reflection_trace.h"
#include "common/layout/passes/ssr_resolve.h"
#include "common/layout/passes/ssr_trace.h"
#include "common/math/functions.h"
#include "common/math/noise.h"

namespace twinlight {
namespace {

// A reflection can only trail while something moves. At rest its history is what keeps it from flickering.
constexpr float kReactivityInMotion = 0.5f;
constexpr float kReactivityAtRest = 0.03125f;
/// Rougher than any surface.
constexpr float kOnlyMirrorRays = 2;

float reactivity_of(const Frame& frame) { return is_in_motion(frame) ? kReactivityInMotion : kReactivityAtRest; }

}  // namespace

void plan_lobe_reflections(const ScreenInputs& inputs, bool continues, Shade& shade) {
    const Frame& frame = inputs.frame;
    const Settings& settings = frame.settings;
    const OpaqueSurfaces& surfaces = inputs.surfaces;
    const auto rays = frame.image<Rgba16f>("ssr_rays");
    const float thickness = frame.studs(settings.reflection_thickness);
    frame.builder.add(SsrTrace{.depth = surfaces.gbuffer.depth,
                               .previous_depth = surfaces.previous_depth,
                               .previous_normals = surfaces.previous_normals,
                               .previous_finish = surfaces.previous_finish,
                               .rays = rays,
                               .view = frame.view,
                               .reprojection = inputs.reprojection,
                               .noise = inputs.noise(true),
                               .steps = to_real(settings.reflection_steps),
                               .refinements = to_real(settings.reflection_refinements),
                               .thickness = thickness,
                               .inverse_thickness = 1 / thickness,
                               .roughness_cutoff = settings.reflection_roughness_cutoff});

    // The newer image of the history is also the channel that shading reads.
    const auto reflection = frame.history<Rgba16f>("ssr_reflection", frame.size);
    SsrResolve resolve{.depth = surfaces.gbuffer.depth,
                       .normals = surfaces.gbuffer.normals,
                       .finish = surfaces.gbuffer.finish,
                       .rays = rays,
                       .previous_depth = surfaces.previous_depth,
                       .previous_color = inputs.previous_color,
                       .previous_reflection = continues ? reflection.previous : Buffer<Rgba16f>(),
                       .reflection = reflection.current,
                       .view = frame.view,
                       .reprojection = inputs.reprojection,
                       .noise = inputs.noise(true),
                       .neighbours = min(settings.lobe_neighbours, kMostLobeNeighbours),
                       .intensity = settings.reflection_intensity,
                       .roughness_cutoff = settings.reflection_roughness_cutoff};
    for (uint i = 0; i < resolve.neighbours; ++i) {
        const Float2 point = lattice_point(i, 1 / to_real(resolve.neighbours));
        resolve.disc[i] = circle_point(point.y) * root(point.x);
    }
    frame.builder.add(resolve);
    shade.lobe_reflection = reflection.current;
    shade.reactivity = reactivity_of(frame);
    shade.features |= kShadeLobe;
}

ReflectionComposite plan_composite_reflections(const ScreenInputs& inputs, const Buffer<Rgba16f>& color, Shade& shade) {
    const Frame& frame = inputs.frame;
    const Settings& settings = frame.settings;
    const GBuffer& gbuffer = inputs.surfaces.gbuffer;
    const auto surface = frame.image<Rgba16Uint>("reflection_surface");
    const auto fallback = frame.image<Rgba16f>("reflection_fallback");
    const auto traced = frame.image<Rgba16f>("reflection_traced");
    shade.reflection_surface = surface;
    shade.reflection_fallback = fallback;
    shade.features |= kShadeComposite;
    frame.builder.add(shade);
    frame.builder.add(ReflectionTrace{.depth = gbuffer.depth,
                                      .normals = gbuffer.normals,
                                      .color = color,
                                      .surface = surface,
                                      .fallback = fallback,
                                      .traced = traced,
                                      .view = frame.view,
                                      .noise = inputs.noise(settings.temporal),
                                      .steps = settings.reflection_steps,
                                      .refinements = settings.reflection_refinements,
                                      .mirror_roughness = settings.temporal ? kMirrorRoughness : kOnlyMirrorRays});
    return {.depth = gbuffer.depth,
            .surface = surface,
            .fallback = fallback,
            .traced = traced,
            .color = color,
            .reactivity = reactivity_of(frame)};
}

}  // namespace twinlight

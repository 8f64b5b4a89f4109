#include "common/frame/planner.h"

#include <fmt/core.h>

#include "common/frame/blending.h"
#include "common/frame/exposure.h"
#include "common/frame/screen_space.h"
#include "common/frame/shadows.h"
#include "common/frame/sky.h"
#include "common/layout/passes/tone_map.h"
#include "common/support/error.h"
#include "common/support/parallel.h"

namespace twinlight {
namespace {

struct ViewState {
    Animator animator;
    InstanceTable instances;
    OpaquePlanner opaque;
    LocalLightPlanner lights;
    ShadowPlanner shadows;
    ScreenSpacePlanner screen_space;
    BlendPlanner blending;
    std::optional<Lens> lens;
    Double3 origin;
    Float2 jitter;
    uint age = 0;
};

std::string prefix_of(uint view) { return view == 0 ? "" : fmt::format("view{}/", view); }

}  // namespace

struct Planner::State {
    PlanBuilder builder;
    MeshTable meshes;
    MaterialTable materials;
    SkyPlanner sky;
    std::map<uint, ViewState> views;
    std::optional<float> exposure;
};

Planner::Planner() : state_(std::make_unique<State>()) {}
Planner::~Planner() = default;

FramePlan Planner::plan(const Scene& scene, const Settings& settings, const ViewRequest& request) {
    if (request.size.x == 0 || request.size.y == 0 || request.size.x > kLargestFrameSide ||
        request.size.y > kLargestFrameSide) {
        throw InputError(fmt::format("a frame is 1 to {} pixels each way, not {}x{}", kLargestFrameSide, request.size.x,
                                     request.size.y));
    }
    const ExactFloatingPoint exact;
    PlanBuilder& builder = state_->builder;
    ViewState& view = state_->views[request.id];
    const Snapshot& snapshot = view.animator.at(scene, request.time);
    const Lens lens = make_lens(request.camera.value_or(snapshot.camera), request.size, scene.stud);
    const Double3 origin = origin_near(lens.eye);
    if (!state_->exposure) state_->exposure = exposure_of(scene);
    view.age = !view.lens || view.lens->size != lens.size || request.reset_history ? 0 : view.age + 1;
    const Float2 jitter = settings.temporal ? temporal_jitter(view.age) : Float2();
    const View current = make_view(lens, origin, scene.stud, *state_->exposure, jitter);
    const Frame frame{.builder = builder,
                      .scene = scene,
                      .settings = settings,
                      .snapshot = snapshot,
                      .kind = request.kind,
                      .prefix = prefix_of(request.id),
                      .size = request.size,
                      .origin = origin,
                      .nodes_changed = view.animator.nodes_changed() || origin != view.origin,
                      .lights_changed = view.animator.lights_changed() || origin != view.origin,
                      .age = view.age,
                      .lens = lens,
                      .view = current,
                      .previous_view = view.age == 0
                                           ? current
                                           : make_view(*view.lens, origin, scene.stud, *state_->exposure, view.jitter)};
    view.lens = lens;
    view.origin = origin;
    view.jitter = jitter;

    state_->meshes.update(builder, scene);
    state_->materials.update(builder, scene, settings.max_texture_size);
    view.instances.update(frame, state_->meshes);
    const World world{state_->meshes, state_->materials, view.instances};

    Lighting lighting{.view = current, .ambient = state_->sky.plan(builder, scene.environment)};
    view.lights.plan(frame, lighting);
    const OpaqueSurfaces surfaces = view.opaque.plan(frame, world);
    lighting.features |= surfaces.lighting_features;
    const auto sun_share = view.shadows.plan(frame, world, surfaces.gbuffer, view.lights.shadowed(), lighting);
    const auto opaque = view.screen_space.shade(frame, surfaces, lighting, sun_share);
    const Blended blended = view.blending.plan(frame, world, surfaces, lighting, opaque);
    const auto color = view.screen_space.resolve(frame, surfaces, blended.color);
    builder.add(ToneMap{.color = color,
                        .depth = surfaces.gbuffer.depth,
                        .output_color = frame.image<Rgba16f>(std::string(kOutputBuffer)),
                        .display = frame.image<Rgba8>(std::string(kDisplayBuffer))});
    return builder.finish(frame.prefix);
}

void Planner::remove_view(uint id) {
    if (id != 0 && state_->views.erase(id) > 0) state_->builder.release(prefix_of(id));
}

}  // namespace twinlight

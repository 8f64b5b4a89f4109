#include "common/frame/view_planner.h"

#include <fmt/core.h>

#include <utility>

#include "common/frame/channel_view.h"
#include "common/frame/channels.h"
#include "common/frame/eyes.h"
#include "common/frame/output.h"
#include "common/math/noise.h"

namespace twinlight {
namespace {

/// The standard rotated grid of Vulkan and Direct3D, in pixels from the centre.
constexpr std::array<Float2, 4> kSamplePositions = {
    {{-0.125f, -0.375f}, {0.375f, -0.125f}, {-0.375f, 0.125f}, {0.125f, 0.375f}}};
/// Each of the four has a quarter of the pixel's width and height to itself for temporal jitter.
constexpr float kSampleSpacing = 0.25f;
/// Histories hold exposed colours. They can follow an exposure that changes by less than this factor in a frame.
constexpr float kCutExposure = 1.1f;

Settings settings_for(ViewKind kind, Settings settings) {
    if (kind == ViewKind::kInterface || kind == ViewKind::kLayers) settings.temporal = false;
    if (kind == ViewKind::kSecondary || kind == ViewKind::kInterface) settings.stereo = false;
    if (kind == ViewKind::kLayers) settings.samples = 1;
    return settings;
}

/// How many frames the mean has before this one. Those that warm up have none, and the next frame replaces them.
uint frames_before(const Settings& settings, const Accumulation& accumulation) {
    const uint warm_up = accumulation_steps(settings, 0);
    return accumulation.frames == 0 ? 0 : max(accumulation.step, warm_up) - warm_up;
}

Float2 jitter_of(const Frame& frame, const Accumulation& accumulation, uint sample) {
    const uint samples = frame.settings.samples;
    if (accumulation.frames > 0) {
        const uint index = frames_before(frame.settings, accumulation) * samples + sample;
        return lattice_point(index, 1 / to_real(accumulation.frames * samples)) - 0.5f;
    }
    const Float2 temporal = frame.settings.temporal ? temporal_jitter(frame.age) : Float2();
    return samples == 1 ? temporal : temporal * kSampleSpacing - kSamplePositions.at(sample);
}

}  // namespace

ViewPlanner::ViewPlanner(const Scene& scene, const Settings& settings, const ViewRequest& request)
    : asked_(settings),
      settings_(settings_for(request.kind, settings)),
      kind_(request.kind),
      size_(request.size),
      given_eyes_(request.eyes.size()),
      accumulating_(request.accumulation.frames > 0),
      stud_(scene.stud),
      prefix_(request.id == 0 ? "" : fmt::format("view{}/", request.id)) {}

bool ViewPlanner::suits(const Scene& scene, const Settings& settings, const ViewRequest& request) const {
    return asked_ == settings && kind_ == request.kind && size_ == request.size && stud_ == scene.stud &&
           given_eyes_ == request.eyes.size() && accumulating_ == (request.accumulation.frames > 0);
}

void ViewPlanner::aim(const Scene& scene, const ViewRequest& request) {
    snapshot_ = &animator_.at(scene, request.time);
    nodes_changed_ = nodes_changed_ || animator_.nodes_changed();
    lights_changed_ = lights_changed_ || animator_.lights_changed();
    lenses_ = lenses_of(request, snapshot_->camera, settings_.stereo, stud_);
}

void ViewPlanner::plan(PlanBuilder& builder, SharedTables& shared, const Scene& scene, const ViewRequest& request) {
    const Frame frame = begin_frame(builder, scene, request, shared.meter.exposure(scene));
    shared.meshes.update(builder, scene);
    shared.materials.update(builder, scene, settings_.max_texture_size);
    instances_.update(frame, shared.meshes);
    const World world{shared.meshes, shared.materials, instances_};

    if (kind_ == ViewKind::kLayers) {
        for (uint eye = 0; eye < lenses_.size(); ++eye) {
            const Frame picture = picture_frame(frame, request, eye, 0);
            plan_layers(picture, world, pictures_[eye].planner.opaque.plan(picture, world), size_, eye);
        }
    } else {
        Lighting lighting{.view = frame.view};
        ambient_.plan(frame, world, shared.ambient, lighting);
        plan_pictures(frame, world, request, shared.shadows, lighting);
    }
    last_exposure_ = frame.view.exposure;
}

Frame ViewPlanner::begin_frame(PlanBuilder& builder, const Scene& scene, const ViewRequest& request, float exposure) {
    const Lens lens = enclosing_lens(lenses_);
    const bool reset = !last_lens_ || request.reset_history || (accumulating_ && request.accumulation.step == 0);
    const bool cut = !reset && kind_ != ViewKind::kLayers &&
                     (is_camera_cut(*last_lens_, lens, last_step_, stud_) ||
                      max(exposure, last_exposure_) > kCutExposure * min(exposure, last_exposure_));
    age_ = reset || cut || kind_ == ViewKind::kInterface ? 0 : age_ + 1;
    last_step_ = reset ? 0 : length(lens.eye - last_lens_->eye);
    if (age_ == 0) builder.count("history_resets", 1);

    const Double3 origin = origin_near(lens.eye);
    const View view = make_view(lens, origin, stud_, exposure);
    Frame frame{.builder = builder,
                .scene = scene,
                .settings = settings_,
                .snapshot = *snapshot_,
                .kind = kind_,
                .view_id = request.id,
                .view_prefix = prefix_,
                .prefix = prefix_,
                .accumulating = accumulating_,
                .refresh_shadows = request.refresh_shadows,
                .size = lens.size,
                .origin = origin,
                .nodes_changed = nodes_changed_ || origin != origin_,
                .lights_changed = lights_changed_ || origin != origin_,
                .age = age_,
                .lens = lens,
                .view = view,
                .previous_view = age_ == 0 ? view : make_view(*last_lens_, origin, stud_, last_exposure_)};
    nodes_changed_ = lights_changed_ = false;
    last_lens_ = lens;
    origin_ = origin;
    pictures_.resize(lenses_.size() * settings_.samples);
    return frame;
}

Frame ViewPlanner::picture_frame(const Frame& whole, const ViewRequest& request, uint eye, uint sample) {
    PictureState& state = pictures_[eye * settings_.samples + sample];
    Frame frame = whole;
    if (eye > 0) frame.prefix += "right/";
    if (sample > 0) frame.prefix += fmt::format("sample{}/", sample);
    frame.lens = lenses_[eye];
    frame.view =
        make_view(frame.lens, origin_, stud_, whole.view.exposure, jitter_of(whole, request.accumulation, sample));
    frame.previous_view = age_ == 0 ? frame.view : make_view(state.lens, origin_, stud_, last_exposure_, state.jitter);
    state.lens = frame.lens;
    state.jitter = frame.view.jitter;
    return frame;
}

void ViewPlanner::plan_pictures(const Frame& whole, const World& world, const ViewRequest& request,
                                ShadowPlanner& shadows, Lighting& lighting) {
    const uint samples_before = frames_before(settings_, request.accumulation) * settings_.samples;
    const bool shows_channel = !request.channel.empty() && request.channel != kLitChannel;
    if (std::exchange(showed_channel_, shows_channel) && !shows_channel) release_channel(whole);
    ShownChannel shown{};
    Output output(whole, size_, accumulating_ || pictures_.size() > 1);
    for (uint eye = 0; eye < lenses_.size(); ++eye) {
        for (uint sample = 0; sample < settings_.samples; ++sample) {
            Frame frame = picture_frame(whole, request, eye, sample);
            // The first eye uploads the lights for both, and each has clusters of its own.
            frame.lights_changed = frame.lights_changed && eye == 0;
            if (sample == 0) lights_.plan(frame, lighting);
            if (sample == 0 && eye == 0) shadows.plan(whole, world, lights_.shadowed(), lighting);

            PicturePlanner& planner = pictures_[eye * settings_.samples + sample].planner;
            const LitPicture lit = planner.plan(frame, world, lighting);
            const auto resolved = planner.screen_space.resolve(frame, lit.surfaces, lit.color);
            shown.values = accumulating_ ? lit.color : resolved;
            if (shows_channel) shown = plan_channel(frame, world, lit, request.channel);
            output.add(lit.with(shown.values), eye, samples_before + sample);
        }
    }
    output.finish(shown.mapping);
}

}  // namespace twinlight

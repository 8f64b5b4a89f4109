#include "common/frame/probes.h"

#include <algorithm>

#include "common/frame/picture.h"
#include "common/frame/prefilter.h"
#include "common/frame/shadows.h"
#include "common/layout/passes/probe_face.h"

namespace twinlight {
namespace {

constexpr const char* kCapturePrefix = "capture/";
constexpr const char* kMapsName = "probe_maps";
// A texel of either is about as large as a pixel of a face.
constexpr uint kSunMapSide = 4 * kProbeFaceSide;
constexpr uint kLocalMapSide = kProbeFaceSide;

struct FaceAxes {
    Double3 forward;
    Double3 up;
};

constexpr std::array<FaceAxes, 6> kFaces = {{{{1, 0, 0}, {0, 1, 0}},
                                             {{-1, 0, 0}, {0, 1, 0}},
                                             {{0, 1, 0}, {0, 0, 1}},
                                             {{0, -1, 0}, {0, 0, 1}},
                                             {{0, 0, 1}, {0, 1, 0}},
                                             {{0, 0, -1}, {0, 1, 0}}}};

/// Equal boxes keep the scene's order.
std::vector<Probe> smallest_first(std::vector<Probe> probes) {
    std::ranges::stable_sort(probes, {}, [](const Probe& probe) {
        const Double3 size = probe.box.high - probe.box.low;
        return size.x * size.y * size.z;
    });
    return probes;
}

/// The same under every profile, so that views of different quality can share the probes.
Settings capture_settings(const Settings& view) {
    Settings settings = make_settings("mobile");
    settings.light_culling = LightCulling::kTree;
    settings.temporal = settings.screen_space = false;
    settings.shadow_distance = view.shadow_distance;
    settings.shadow_map_size = kSunMapSide;
    settings.local_shadow_map_size = kLocalMapSide;
    settings.max_texture_size = view.max_texture_size;
    return settings;
}

Snapshot without_moving_lights(Snapshot snapshot) {
    for (Light& light : snapshot.lights) light.visible = light.visible && light.stationary;
    return snapshot;
}

/// Renders faces with the passes of an ordinary picture. Each face in turn goes through the same buffers.
class Capture {
public:
    Capture(const Frame& view, const World& world, float exposure)
        : settings_(capture_settings(view.settings)),
          snapshot_(without_moving_lights(view.snapshot)),
          frame_{.builder = view.builder,
                 .scene = view.scene,
                 .settings = settings_,
                 .snapshot = snapshot_,
                 .kind = ViewKind::kInterface,
                 .view_id = view.view_id,
                 .view_prefix = kCapturePrefix,
                 .prefix = kCapturePrefix,
                 .stationary_only = true,
                 .size = Uint2(kProbeFaceSide)},
          world_{world.meshes, world.materials, instances_},
          exposure_(exposure) {}

    void add(const Probe& probe, uint map, const Ambient& sky, const VolumeAtlas& volumes,
             const Buffer<Rgba16f>& source) {
        const Double3 origin = origin_near(probe.position);
        frame_.nodes_changed = frame_.lights_changed = map == 0 || origin != frame_.origin;
        frame_.origin = origin;
        look(probe.position, kFaces[0]);
        frame_.lens.all_around = true;
        instances_.update(frame_, world_.meshes);
        Lighting lighting{.view = frame_.view, .ambient = sky};
        volumes.bind(volumes.records(frame_), lighting);
        lights_.plan(frame_, lighting);
        shadows_.plan(frame_, world_, lights_.shadowed(), lighting);

        for (const FaceAxes& face : kFaces) {
            look(probe.position, face);
            frame_.builder.add(ProbeFace{.color = picture_.plan(frame_, world_, lighting).color,
                                         .source = source,
                                         .extent = Uint2(kProbeMapSide + 1),
                                         .view = frame_.view,
                                         .first_row = map * source_atlas(kProbeMapSide).rows});
            frame_.nodes_changed = frame_.lights_changed = false;
        }
    }

private:
    void look(const Double3& position, const FaceAxes& face) {
        const Eye eye{.eye = position, .right = cross(face.forward, face.up), .up = face.up, .forward = face.forward};
        frame_.lens = make_lens(eye, frame_.size, frame_.scene.stud);
        frame_.view = frame_.previous_view = make_view(frame_.lens, frame_.origin, frame_.scene.stud, exposure_);
    }

    Settings settings_;
    Snapshot snapshot_;
    Frame frame_;
    InstanceTable instances_;
    World world_;
    float exposure_;
    LocalLightPlanner lights_;
    ShadowPlanner shadows_{kCapturePrefix};
    PicturePlanner picture_;
};

}  // namespace

Buffer<ProbeRecord> probe_records(const Frame& frame) {
    if (frame.scene.probes.empty()) return {};
    std::vector<ProbeRecord> records;
    for (const Probe& probe : smallest_first(frame.scene.probes)) {
        records.push_back({.zone = make_zone(frame, probe.box, probe.blend_distance),
                           .position = Float3(probe.position - probe.box.centre()),
                           .parallax = probe.parallax ? 1u : 0u});
    }
    return frame.table<ProbeRecord>("probes", std::move(records));
}

void ProbeAtlas::update(const Frame& frame, const World& world, SkyPlanner& sky, const VolumeAtlas& volumes,
                        const ProbeSubject& subject) {
    if (captured_ && captured_->key == subject.key) return;
    captured_ = subject;
    PlanBuilder& builder = frame.builder;
    const std::vector<Probe> probes = smallest_first(frame.scene.probes);
    const auto count = static_cast<uint>(probes.size());
    const auto source = builder.buffer<Rgba16f>(std::string(kCapturePrefix) + "source",
                                                size_of_maps(source_atlas(kProbeMapSide), count));
    const Ambient soft_sky = sky.plan_soft(builder, frame.scene.environment);

    // What the faces count would be taken for the view's own.
    const auto counters = builder.counters();
    Capture capture(frame, world, subject.exposure);
    for (uint map = 0; map < count; ++map) capture.add(probes[map], map, soft_sky, volumes, source);
    builder.counters() = counters;

    maps_ = builder.buffer<Rgba16f>(kMapsName, size_of_maps(filtered_atlas(kProbeMapSide), count), Role::kHistory);
    plan_prefilter(builder, source, maps_);
    builder.release(kCapturePrefix);
    builder.count("probe_captures", count);
}

void ProbeAtlas::bind(const Buffer<ProbeRecord>& records, Lighting& lighting) const {
    lighting.ambient.probes = records;
    lighting.ambient.probe_maps = maps_;
    lighting.ambient.probe_atlas = filtered_atlas(kProbeMapSide);
    lighting.ambient.probe_scale = 1 / captured_->exposure;
    lighting.features |= kLightingProbes;
}

void ProbeAtlas::clear(PlanBuilder& builder) {
    if (captured_) builder.release(kMapsName);
    *this = {};
}

}  // namespace twinlight

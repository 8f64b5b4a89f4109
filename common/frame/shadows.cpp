#include "common/frame/shadows.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "common/frame/cascades.h"
#include "common/frame/shadow_faces.h"
#include "common/layout/passes/sun_visibility.h"
#include "common/shading/projection.h"
#include "common/support/error.h"

namespace twinlight {
namespace {

/// A gibibyte, the largest allocation that every Vulkan device must grant.
constexpr std::uint64_t kMostLocalTexels = std::uint64_t{1} << 28;

}  // namespace

void ShadowPlanner::plan(const Frame& frame, const World& world, const ShadowedLights& lights, Lighting& lighting) {
    const Sun& sun = frame.snapshot.sun;
    const bool sun_shadows = sun.intensity > 0 && sun.shadow;
    lighting.sun = {.towards = -sun.direction, .illuminance = sun.color * sun.intensity};
    if (sun.intensity > 0) lighting.features |= kLightingSun;
    if (!sun_shadows && lights.empty()) return;

    casters_.update(frame, world);
    in_use_.clear();
    if (sun_shadows) {
        survey_cascades(frame, world, lighting.sun);
        lighting.features |= kLightingSunShadows | (frame.settings.soft_shadows ? kLightingSoftShadows : 0);
    }
    if (!lights.empty()) {
        survey_lights(frame, lights, lighting.local_shadows);
        lighting.features |= kLightingLocalShadows;
    }
    update_maps(frame, world);
}

void ShadowPlanner::allocate(const Frame& frame, const std::string& name, uint side, uint count, Buffer<R32f>& buffer,
                             std::vector<CachedMap>& maps) {
    if (buffer.width == side && maps.size() == count) return;
    buffer = frame.builder.buffer<R32f>(prefix_ + name, {side, side * count}, Role::kHistory);
    for (CachedMap& map : maps) map.give_back_tiles(pool_);
    maps.assign(count, {});
}

void ShadowPlanner::survey_cascades(const Frame& frame, const World& world, SunLight& sun) {
    allocate(frame, "sun_shadow_maps", frame.settings.shadow_map_size, kCascades, buffers_.sun_maps, cascades_);
    sun.maps = buffers_.sun_maps;
    fit_cascades(frame, world.instances.bounds, sun);
    const bool cached = frame.settings.shadow_cache && casters_.worth_caching && frame.kind == ViewKind::kMain;
    Candidates candidates(casters_);
    for (uint i = 0; i < kCascades; ++i) {
        cascades_[i].survey(cascade_view(sun, i), frame.origin, candidates, cached ? Reuse::kStationary : Reuse::kNever,
                            frame.refresh_shadows);
        in_use_.push_back(&cascades_[i]);
    }
}

void ShadowPlanner::assign_faces(const Frame& frame) {
    const std::vector<Light>& lights = frame.scene.lights;
    if (std::exchange(lights_revision_, frame.scene.revisions.lights) != frame.scene.revisions.lights) {
        first_faces_.clear();
        face_count_ = 0;
        for (uint i = 0; i < lights.size(); ++i) {
            if (!lights[i].shadow) continue;
            first_faces_.emplace_hint(first_faces_.end(), i, face_count_);
            face_count_ += shadow_face_count(lights[i]);
        }
    }
    const std::uint64_t side = frame.settings.local_shadow_map_size;
    if (face_count_ * side * side > kMostLocalTexels) {
        throw InputError(fmt::format(
            "{} lights with shadows need {} maps of {} x {} texels, and the 1 GiB for them holds {}; turn off the "
            "shadows of some, or lower local_shadow_map_size",
            first_faces_.size(), face_count_, side, side, kMostLocalTexels / (side * side)));
    }
}

void ShadowPlanner::survey_lights(const Frame& frame, const ShadowedLights& lights, LocalShadows& shadows) {
    const uint side = frame.settings.local_shadow_map_size;
    assign_faces(frame);
    allocate(frame, "local_shadow_maps", side, face_count_, buffers_.local_maps, faces_);
    shadows = {.maps = buffers_.local_maps, .half_side = to_real(side) / 2, .near_depth = frame.studs(kLocalNearStuds)};
    const Reuse reuse = frame.settings.shadow_cache && casters_.worth_caching ? Reuse::kStationary : Reuse::kWhole;
    std::vector<LocalShadow> records;
    uint skipped = 0;
    for (const uint index : lights) {
        const Light& light = frame.snapshot.lights[index];
        const LocalShadow& shadow = records.emplace_back(make_local_shadow(light, first_faces_.at(index), side));
        const Float3 position(light.position - frame.origin);
        const auto faces = std::span(faces_).subspan(shadow.first_face, shadow.face_count);
        Candidates candidates(casters_, Double3(position), light.range);
        for (uint face = 0; face < faces.size(); ++face) {
            faces[face].survey(face_view(shadows, shadow, position, face), frame.origin, candidates, reuse,
                               frame.refresh_shadows);
            in_use_.push_back(&faces[face]);
        }
        if (std::ranges::all_of(faces, &CachedMap::is_up_to_date)) ++skipped;
    }
    frame.builder.count("shadow_lights_skipped", skipped);
    shadows.lights = frame.table<LocalShadow>("local_shadows", std::move(records));
}

void ShadowPlanner::update_maps(const Frame& frame, const World& world) {
    std::size_t lacking = 0;
    std::size_t wanted = 0;
    for (const CachedMap* map : in_use_) {
        lacking += map->tiles_lacking();
        wanted += map->tiles_wanted();
    }
    if (!pool_.begin_frame(lacking, wanted)) {
        for (CachedMap& map : cascades_) map.forget_tiles();
        for (CachedMap& map : faces_) map.forget_tiles();
        buffers_.saved = frame.builder.buffer<R32f>(
            prefix_ + "saved_shadow_tiles", {kSavedTileSide, kSavedTileSide * pool_.capacity()}, Role::kHistory);
    }
    ShadowWork cleaning(frame, world);
    ShadowWork drawing(frame, world);
    uint reused = 0;
    for (CachedMap* map : in_use_) {
        if (map->reuses_depth()) ++reused;
        map->update(pool_, cleaning, drawing);
    }
    frame.builder.count("shadow_maps_reused", reused);
    cleaning.finish("clean_shadows", buffers_);
    drawing.finish("shadows", buffers_);
}

Buffer<R32f> plan_sun_visibility(const Frame& frame, const GBuffer& gbuffer, const Lighting& lighting) {
    if ((lighting.features & kLightingSunShadows) == 0) return {};
    const Settings& settings = frame.settings;
    const bool contact = settings.contact_shadows && settings.screen_space && frame.is_perspective();
    if (settings.contact_shadows && !contact)
        frame.cannot_honour("contact_shadows", "they need screen_space and a perspective view");
    const auto visibility = frame.image<R32f>("sun_visibility");
    frame.builder.add(SunVisibility{.depth = gbuffer.depth,
                                    .normals = gbuffer.normals,
                                    .sun = lighting.sun,
                                    .visibility = visibility,
                                    .view = frame.view,
                                    .towards_in_view = view_direction(frame.view, lighting.sun.towards),
                                    .contact_reach = frame.studs(kContactReachStuds),
                                    .contact_thickness = frame.studs(kContactThicknessStuds),
                                    .features = (settings.soft_shadows ? kSunSoft : 0) | (contact ? kSunContact : 0) |
                                                ((lighting.features & kLightingLayers) != 0 ? kSunFromBehind : 0)});
    return visibility;
}

Lighting without_sun_shadows(Lighting lighting) {
    lighting.features &= ~(kLightingSunShadows | kLightingSoftShadows);
    lighting.sun.maps = {};
    return lighting;
}

}  // namespace twinlight

// Plans the sun, the shadow maps of the sun and of local lights, and the sun's visibility in a picture.
#pragma once

#include "common/frame/local_lights.h"
#include "common/frame/shadow_cache.h"
#include "common/layout/gbuffer.h"

namespace twinlight {

/// One set of maps, which any number of views may take turns in.
class ShadowPlanner {
public:
    ShadowPlanner() = default;
    /// `prefix` starts the names of the maps.
    explicit ShadowPlanner(std::string prefix) : prefix_(std::move(prefix)) {}

    /// Fills `lighting.sun` and `lighting.local_shadows` and adds their feature bits, for all pictures of a frame.
    /// Throws InputError if the local lights' maps would take more than their share of memory.
    void plan(const Frame& frame, const World& world, const ShadowedLights& lights, Lighting& lighting);

private:
    void allocate(const Frame& frame, const std::string& name, uint side, uint count, Buffer<R32f>& buffer,
                  std::vector<CachedMap>& maps);
    void survey_cascades(const Frame& frame, const World& world, SunLight& sun);
    void assign_faces(const Frame& frame);
    void survey_lights(const Frame& frame, const ShadowedLights& lights, LocalShadows& shadows);
    void update_maps(const Frame& frame, const World& world);

    std::string prefix_;
    CasterSet casters_;
    ShadowBuffers buffers_;
    TilePool pool_;
    std::vector<CachedMap> cascades_;
    std::vector<CachedMap> faces_;
    std::vector<CachedMap*> in_use_;

    std::optional<uint> lights_revision_;
    std::map<uint, uint> first_faces_;  // Of each of the scene's lights that casts a shadow, hidden or not.
    uint face_count_ = 0;
};

/// The share of the sun that reaches each pixel's opaque surface, or no buffer if the sun casts no shadow.
Buffer<R32f> plan_sun_visibility(const Frame& frame, const GBuffer& gbuffer, const Lighting& lighting);

/// For shading opaque surfaces, whose share of the sun is known already.
Lighting without_sun_shadows(Lighting lighting);

}  // namespace twinlight

// Scenes and measures that tests share.
#pragma once

#include "tests/support/stage.h"

namespace twinlight::test {

/// A floor, a glossy ball, a box that slides along X, a sun and a lamp that both cast shadows.
void build_yard(Scene& scene);

/// Every effect of a profile, with small shadow maps.
Settings full_settings(std::string_view profile = "high", std::initializer_list<Override> overrides = {});

/// A glowing, flat triangle list in front of the default camera, against black.
void add_glowing(Scene& scene, const std::vector<Float3>& corners);

Material mirror_material(float roughness = 0);

/// A box whose top is the plane y = 0.
uint add_ground(Scene& scene, double size, const Material& material = {});

/// The world point that a pixel of the last frame shows, if the camera has no keys and there is no jitter.
std::vector<Double3> world_points(Stage& stage);
/// A channel, averaged over that many jittered frames.
std::vector<Float4> converged(Stage& stage, const std::string& channel, uint frames = 16);
/// Of the green channel, over the pixels from `low` up to `high`.
double mean_in(const Stage& stage, const std::vector<Float4>& picture, Uint2 low, Uint2 high);
/// The least and the greatest value of the green channel.
Float2 range_of(const std::vector<Float4>& picture);

std::size_t count_passes(const FramePlan& plan, std::string_view type);
std::uint64_t counter(const FramePlan& plan, const std::string& name);
std::size_t live_bytes(const FramePlan& plan);

/// Summed absolute difference of the colours over the summed colours of `expected`.
double relative_error(const std::vector<Float4>& actual, const std::vector<Float4>& expected);

}  // namespace twinlight::test

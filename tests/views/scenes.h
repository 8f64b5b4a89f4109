// Scenes and measures that the tests of views share.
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

std::size_t count_passes(const FramePlan& plan, std::string_view type);
std::uint64_t counter(const FramePlan& plan, const std::string& name);
std::size_t live_bytes(const FramePlan& plan);

/// Summed absolute difference of the colours over the summed colours of `expected`.
double relative_error(const std::vector<Float4>& actual, const std::vector<Float4>& expected);

}  // namespace twinlight::test

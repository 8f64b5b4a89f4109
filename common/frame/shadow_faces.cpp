#include "common/frame/shadow_faces.h"

#include "common/layout/passes/shadow_maps.h"
#include "common/shading/local_shadow.h"

namespace twinlight {
namespace {

/// One view of a wider cone would have too few texels at its middle.
constexpr float kWidestSingleViewDegrees = 60;
/// The back face's corners are 125 degrees from the axis, and the normal offset moves a receiver a little.
constexpr float kWidestFiveFaceDegrees = 115;
constexpr float kNarrowestViewDegrees = 0.5f;

}  // namespace

uint shadow_face_count(const Light& light) {
    if (light.type == LightType::kPoint) return kCubeFaces;
    if (light.type == LightType::kRect) return kCubeFaces - 1;
    if (light.outer_degrees <= kWidestSingleViewDegrees) return 1;
    return light.outer_degrees <= kWidestFiveFaceDegrees ? kCubeFaces - 1 : kCubeFaces;
}

LocalShadow make_local_shadow(const Light& light, uint first_face, uint side) {
    const Basis axes = basis_around(light.type == LightType::kPoint ? Float3(0, 0, 1) : light.direction);
    const uint faces = shadow_face_count(light);
    const Float2 edge = faces == 1 ? circle_point(max(light.outer_degrees, kNarrowestViewDegrees) / 360) : Float2(1, 1);
    const float texels_per_slope = (to_real(side) / 2 - kFaceBorderTexels) * edge.x / edge.y;
    return {.x_axis = axes.x,
            .first_face = first_face,
            .y_axis = axes.y,
            .face_count = faces,
            .z_axis = axes.z,
            .texels_per_slope = texels_per_slope,
            .slope_per_texel = 1 / texels_per_slope};
}

RasterView face_view(const LocalShadows& shadows, const LocalShadow& shadow, const Float3& position, uint face) {
    const auto turn = [&](const Float3& world_axis) { return on_face(face, along_light(shadow, world_axis)); };
    const Float3 x = turn({1, 0, 0});
    const Float3 y = turn({0, 1, 0});
    const Float3 z = turn({0, 0, 1});
    const auto row = [&](int axis) { return Float4(x[axis], y[axis], z[axis], 0); };
    const uint side = shadows.maps.width;
    return {.x_row = row(0) * shadow.texels_per_slope + row(2) * shadows.half_side,
            .y_row = row(1) * shadow.texels_per_slope + row(2) * shadows.half_side,
            .depth_row = {0, 0, 0, shadows.near_depth},
            .w_row = row(2),
            .eye = position,
            .flags = kViewBothSides,
            .size = Uint2(side),
            .first_texel = kFirstLocalTexel + (shadow.first_face + face) * side * side,
            .pitch = side};
}

}  // namespace twinlight

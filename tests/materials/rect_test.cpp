// Rect lights against the path tracer, and their table against its fitter.
#include <doctest/doctest.h>

#include "common/frame/lobe_tables.h"
#include "common/math/noise.h"
#include "common/math/packing.h"
#include "common/shading/polygon.h"
#include "tests/support/truths.h"
#include "tools/ltc_fit.h"

namespace twinlight::test {
namespace {

/// The mean over three lights: one above, one that the floor's horizon cuts, and a small far one.
double error_under_rects(const Material& material) {
    const std::vector<Light> lights = {
        {.type = LightType::kRect, .position = {0, 1.5, -1}, .size = {2, 1}},
        {.type = LightType::kRect, .position = {0, 0.4, -1.5}, .direction = {0, 0, 1}, .size = {1.5f, 1.6f}},
        {.type = LightType::kRect,
         .position = {0.5, 2, -3},
         .direction = unit(Float3(0, -1, 1)),
         .size = {0.3f, 0.3f}}};
    double sum = 0;
    for (const Light& light : lights) {
        Stage stage(Sides::kReference);
        add_ground(stage.scene, 20, material);
        stage.scene.camera = {.position = {0, 1.5, 2.5}};
        stage.scene.lights = {light};
        stage.view.size = {32, 24};
        sum += relative_error(stage.render(), picture_of(truth_of(stage, 1024).direct));
    }
    MESSAGE("roughness ", material.roughness, ", metallic ", material.metallic, ": ", sum / 3);
    return sum / 3;
}

TEST_CASE("rect lights are within 1% of the truth on a diffuse floor") {
    CHECK(error_under_rects({.roughness = 1, .specular = 0}) < 0.01);
}

TEST_CASE("and within 5% on a specular one from roughness 0.2 up") {
    for (const float roughness : {0.2f, 0.4f, 0.7f, 1.0f}) {
        CHECK(error_under_rects({.metallic = 1, .roughness = roughness}) < 0.05);
        CHECK(error_under_rects({.base_color = {0, 0, 0, 1}, .roughness = roughness}) < 0.05);
    }
}

/// vector_form_factor() by the midpoint rule.
Float3 summed_form_factor(const Rect& rect) {
    constexpr int kCells = 128;
    const Float3 area = cross3(rect.half_width, rect.half_height) * (4.0f / (kCells * kCells));
    const auto middle = [](int cell) { return (to_real(cell) + 0.5f) * (2.0f / kCells) - 1; };
    Float3 sum(0);
    for (int i = 0; i < kCells * kCells; ++i) {
        const Float3 point = rect.centre + rect.half_width * middle(i % kCells) + rect.half_height * middle(i / kCells);
        if (point.z > 0) sum += point * (dot3(point, area) / square(norm_squared(point)));
    }
    return sum * kInversePi;
}

TEST_CASE("form factors match their integral, wherever the horizon cuts the rect") {
    uint cut = 0;
    for (uint i = 0; i < 200; ++i) {
        const Float2 random = plastic_sequence(i);
        const Float2 tilt = circle_point(random.x * 0.5f);
        const Basis axes = basis_around(Float3(circle_point(random.y) * tilt.y, tilt.x));
        const Float2 half_size(0.2f + to_real(i % 3), 0.3f + to_real(i % 2));
        const Float3 centre(circle_point(golden_sequence(i)), 0.7f);
        const Rect rect{out_of_basis(axes, centre), axes.x * half_size.x, axes.y * half_size.y};
        cut += abs(rect.centre.z) < abs(rect.half_width.z) + abs(rect.half_height.z) ? 1 : 0;
        const Float3 expected = summed_form_factor(rect);
        CHECK(norm(vector_form_factor(rect) - expected) < 0.005f);
        CHECK(abs(aligned_form_factor(centre, half_size, into_basis(axes, {0, 0, 1})) - expected.z) < 0.0003f);
    }
    CHECK(cut > 50);
}

TEST_CASE("a rect is one-sided") {
    Stage stage(Sides::kReference);
    add_ground(stage.scene, 20);
    stage.scene.camera = {.position = {0, 1.5, 2.5}};
    stage.scene.lights = {{.type = LightType::kRect, .position = {0, 1, 0}, .direction = {0, 1, 0}}};
    CHECK(range_of(stage.render()).y == 0);
}

TEST_CASE("the fitter gives the committed table") {
    for (const Uint2 texel : {Uint2(31, 10), Uint2(9, 20), Uint2(20, 40), Uint2(3, 63)})
        CHECK(pack_half4(fit_ltc(texel.x, texel.y)) == pack_half4(ltc_table()[texel.y * kLtcSide + texel.x]));
}

}  // namespace
}  // namespace twinlight::test

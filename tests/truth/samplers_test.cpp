// Chi-square tests: each sampler draws directions with the density that it reports.
#include <doctest/doctest.h>

#include <cmath>
#include <functional>
#include <numbers>

#include "common/frame/material_table.h"
#include "reference/truth/bsdf.h"
#include "reference/truth/sampler.h"
#include "reference/truth/stage.h"
#include "tests/support/scenes.h"

namespace twinlight::test {
namespace {

using std::numbers::pi;
using truth::Sampler;

constexpr uint kBands = 12;
constexpr uint kSectors = 24;
constexpr uint kDraws = 40000;
constexpr uint kIntegrationSteps = 24;

/// A zero direction is a draw that gave nothing.
using Draw = std::function<Float3(Float2 random, float choice)>;
using Density = std::function<float(const Float3& direction)>;

/// Pearson's statistic over cells of equal solid angle, in standard deviations above what chance would give.
double misfit(const Draw& draw, const Density& density) {
    std::vector<double> seen(std::size_t{kBands} * kSectors);
    for (uint i = 0; i < kDraws; ++i) {
        const Sampler sampler(i, 0);
        const Float3 way = draw(sampler.pair(0), sampler.pair(1).x);
        if (way == Float3()) continue;
        const auto band = static_cast<uint>((1 - unit(way).z) / 2 * kBands);
        const auto sector = static_cast<uint>((std::atan2(way.y, way.x) / (2 * pi) + 1) * kSectors);
        ++seen[min(band, kBands - 1) * kSectors + sector % kSectors];
    }
    double statistic = 0;
    uint freedom = 0;
    double pooled_seen = 0;
    double pooled_expected = 0;
    const auto count = [&](double observed, double expected) {
        statistic += (observed - expected) * (observed - expected) / std::max(expected, 5.0);
        ++freedom;
    };
    for (uint cell = 0; cell < seen.size(); ++cell) {
        constexpr uint kPoints = kIntegrationSteps * kIntegrationSteps;
        double expected = 0;
        for (uint i = 0; i < kPoints; ++i) {
            const Float2 at = Float2(Uint2(cell / kSectors, cell % kSectors)) + lattice_point(i, 1.0f / kPoints);
            expected += density(truth::sample_cap(2, {at.x / kBands, at.y / kSectors}));
        }
        expected *= 4 * pi * kDraws / (static_cast<double>(seen.size()) * kPoints);
        if (expected >= 5) {
            count(seen[cell], expected);
        } else {
            pooled_seen += seen[cell];
            pooled_expected += expected;
        }
    }
    count(pooled_seen, pooled_expected);
    return (statistic - freedom) / std::sqrt(2.0 * freedom);
}

constexpr double kMostMisfit = 4;

TEST_CASE("the cosine and the cap, and the test tells them apart") {
    const Draw cosine_draw = [](Float2 random, float) { return truth::sample_cosine(random); };
    const Density hemisphere = [](const Float3& way) { return way.z > 0 ? kInverseTwoPi : 0; };
    CHECK(misfit(cosine_draw, [](const Float3& way) { return max(way.z, 0.0f) * kInversePi; }) < kMostMisfit);
    CHECK(misfit([](Float2 random, float) { return truth::sample_cap(1, random); }, hemisphere) < kMostMisfit);
    CHECK(misfit(cosine_draw, hemisphere) > 100);
}

TEST_CASE("the lobes of plain and layered materials") {
    const std::vector<Material> materials = {
        {.roughness = 0.6f},
        {.metallic = 1, .roughness = 0.45f},
        {.metallic = 1, .roughness = 0.5f, .anisotropy = 0.8f},
        {.base_color = {0.1f, 0.1f, 0.1f, 1}, .clearcoat = 1, .clearcoat_roughness = 0.5f},
        {.sheen_color = Float3(1), .sheen_roughness = 0.5f, .diffuse_transmission = 0.3f}};
    for (const Material& material : materials) {
        truth::Point point = truth::point_in_the_air({}, {0, 0, 1});
        point.surface.outgoing = unit(Float3(0.7f, 0.4f, 0.6f));
        point.surface.base_color = xyz(material.base_color);
        point.surface.roughness = material.roughness;
        point.surface.metallic = material.metallic;
        if (is_layered(material)) point.layering = untextured_layering(make_layer_record(material), {0, 0, 1});
        const truth::Bsdf bsdf(point);
        CHECK(misfit([&](Float2 random,
                         float choice) { return bsdf.sample(choice, random).value_or(truth::Bounce()).incoming; },
                     [&](const Float3& way) { return bsdf.evaluate(way).density; }) < kMostMisfit);
    }
}

TEST_CASE("the sky, the sun, a rect light and glowing triangles") {
    Scene scene;
    Panorama panorama{.width = 64, .height = 32};
    for (uint i = 0; i < 64 * 32; ++i) panorama.texels.emplace_back(square(square(unit_interval(scramble(i / 4)))));
    scene.environment = {
        .color = Float3(1), .panorama = std::make_shared<const Panorama>(panorama), .rotation_degrees = 40};
    scene.sun = {.direction = unit(Float3(1, 2, -1)), .intensity = 1, .angular_radius_degrees = 40};
    add_mesh(scene, triangle_soup({{0, 0, -1}, {2, 0, -1}, {0, 1, -1}, {-2, 0, -1}, {-1, -2, -1}, {0, -1, -0.5f}}),
             add_material(scene, {.emissive = Float3(1), .double_sided = true}));
    const truth::Stage stage(scene, snapshot_at(scene, 0), {}, 1);

    const truth::SkyLight& sky = stage.sky;
    CHECK(misfit([&](Float2 random, float) { return sky.sample(sky.powers(), random).incoming; },
                 [&](const Float3& way) { return sky.towards(sky.powers(), way).density; }) < kMostMisfit);
    CHECK(misfit([&](Float2 random, float) { return stage.sun.sample(random).incoming; },
                 [&](const Float3& way) { return stage.sun.towards(way).density; }) < kMostMisfit);

    const truth::Rectangle rectangle{{0.5f, 0.2f, -1}, basis_around(unit(Float3(0.2f, 0, 1))), {1.5f, 0.8f}};
    const truth::SeenRectangle seen(rectangle, {});
    CHECK(misfit([&](Float2 random, float) { return seen.sample(random); },
                 [&](const Float3& way) {
                     const float distance = distance_to(rectangle, {}, way);
                     return distance > 0 ? seen.density(way * distance) : 0;
                 }) < kMostMisfit);
    CHECK(misfit([&](Float2 random, float fine) { return stage.emitters.sample({}, random, fine).incoming; },
                 [&](const Float3& way) {
                     const truth::Hit hit = stage.world.nearest({.direction = way}, truth::Sight::kAll, 0);
                     return hit ? stage.emitters.density({}, hit, stage.world.point_at(hit, -way)) : 0;
                 }) < kMostMisfit);
}

}  // namespace
}  // namespace twinlight::test

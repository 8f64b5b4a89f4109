// A scene that a test builds in code, and the frames it renders of it.
#pragma once

#include <initializer_list>

#include "common/frame/planner.h"
#include "common/scene/shapes.h"
#include "tests/support/twins.h"

namespace twinlight::test {

/// The `high` profile with temporal and screen-space effects off and small shadow maps, and then these overrides.
Settings plain_settings(std::initializer_list<Override> overrides = {});

uint add_material(Scene& scene, const Material& material);

/// Each of these adds a node of its own and returns the new object.
uint add_mesh(Scene& scene, std::shared_ptr<const Mesh> mesh, uint material, const Pose& pose = {});
uint add_part(Scene& scene, Shape shape, const Double3& centre, const Double3& size, uint material);

/// Without normals, from the corners of its triangles.
std::shared_ptr<const Mesh> triangle_soup(const std::vector<Float3>& corners);

struct Stage {
    explicit Stage(Sides sides = Sides::kAll) : twins(sides) {}

    /// Runs that many frames, a sixtieth of a second apart, and returns the last one's `output`.
    std::vector<Float4> render(uint frames = 1);

    std::size_t index(uint x, uint y) const { return std::size_t{y} * view.size.x + x; }

    Scene scene;
    Settings settings = plain_settings();
    ViewRequest view{.size = {64, 48}};
    Planner planner;
    Twins twins;
};

}  // namespace twinlight::test

// What is odd but not wrong must render, the same on every backend and with no NaN.
#include <algorithm>
#include <cmath>

#include "common/math/vector.h"
#include "tests/import/helpers.h"
#include "tests/support/stage.h"

namespace twinlight::test {
namespace {

std::vector<Float4> render(Scene scene, Sides sides = Sides::kAll) {
    Stage stage(sides);
    stage.scene = std::move(scene);
    stage.view.size = {24, 16};
    std::vector<Float4> picture = stage.render();
    CHECK(std::ranges::all_of(picture, [](const Float4& texel) { return std::isfinite(texel.x + texel.y + texel.z); }));
    return picture;
}

float largest_difference(const std::vector<Float4>& a, const std::vector<Float4>& b) {
    float most = 0;
    for (std::size_t i = 0; i < a.size(); ++i) most = max(most, largest(abs(xyz(a[i]) - xyz(b[i]))));
    return most;
}

std::string room(const std::string& x) {
    return "[camera]\nposition = [" + x + ", 1, 3]\ntarget = [" + x +
           ", 0, 0]\n[environment]\ncolor = [0.2, 0.2, 0.2]\n"
           "[[light]]\nintensity = 4\nrange = 9\nposition = [" +
           x + ", 2, 1]\n[[part]]\nposition = [" + x + ", 0, 0]\n";
}

TEST_CASE("what has no area changes nothing") {
    const std::vector<Float4> plain = render(load_text(room("0")).scene);
    Scene scene =
        load_text(room("0") +
                  "[[part]]\nsize = 0\n[[part]]\nsize = [0, 9, 0]\n[[model]]\nfile = 'tangents.glb'\nscale = 0")
            .scene;
    add_mesh(scene, triangle_soup({{0, 0, 1}, {0, 0, 1}, {0, 0, 1}, {-1, 0, 1}, {0, 0, 1}, {1, 0, 1}}), 0);
    CHECK(largest_difference(render(scene), plain) == 0);
    CHECK(largest_difference(render(load_text(edited(room("0"), "[[part]]", "[[part]]\nvisible = false")).scene),
                             plain) > 0.1f);
}

TEST_CASE("a scene 100 km from the origin looks as it does there") {
    CHECK(largest_difference(render(load_text(room("100000")).scene), render(load_text(room("0")).scene)) < 0.005f);
}

TEST_CASE("an empty scene, and a camera inside a solid, show the environment") {
    for (const std::string inside : {"", "[camera]\nposition = [0, 0, 0.1]\n[[part]]\nsize = 4\n"}) {
        const std::vector<Float4> picture = render(load_text(inside + "[environment]\ncolor = [0.25, 0.5, 1]").scene);
        CHECK(largest_difference(picture, std::vector(picture.size(), Float4(0.25f, 0.5f, 1, 0))) < 0.002f);
    }
}

TEST_CASE("infinities in an environment, and a light on a surface, leave the picture finite") {
    const std::vector<Float4> picture = render(load_text(R"(
        environment = { image = 'not-finite.exr' }
        light = [{ position = [0, 0, 0.5], intensity = 1e9 }]
        part = [{ material = { roughness = 0, metallic = 1 } }, { size = [3, 0, 3] }])")
                                                   .scene,
                                               Sides::kReference);
    CHECK(std::ranges::any_of(picture, [](const Float4& texel) { return texel.x > 1; }));
}

}  // namespace
}  // namespace twinlight::test

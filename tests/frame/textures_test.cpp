#include <doctest/doctest.h>

#include "common/math/packing.h"
#include "tests/support/stage.h"

namespace twinlight::test {
namespace {

constexpr uint kBlack = 0xff000000u;
constexpr uint kWhite = 0xffffffffu;

/// A square that fills an orthographic view, with uv running from 0 at its top left to `uv_extent`.
struct Swatch : Stage {
    Swatch(Image image, TextureMap map, Float2 uv_extent, Material material = {}) {
        view.size = {16, 16};
        scene.camera.orthographic_height = 2;
        Mesh mesh{.indices = {0, 2, 3, 0, 3, 1}};
        for (const Float2 corner : {Float2(0, 0), Float2(1, 0), Float2(0, 1), Float2(1, 1)}) {
            mesh.vertices.push_back({.position = {corner.x * 2 - 1, 1 - corner.y * 2, 0},
                                     .normal = pack_direction({0, 0, 1}),
                                     .uv = corner * uv_extent});
        }
        scene.images.push_back(std::make_shared<const Image>(std::move(image)));
        material.maps = {map};
        add_mesh(scene, std::make_shared<const Mesh>(std::move(mesh)), add_material(scene, material));
    }

    std::vector<Float4> albedo() {
        render();
        return twins.read_texels("albedo");
    }
};

Image stripes(uint size, uint period) {
    Image image{.width = size, .height = size, .srgb = true};
    for (uint i = 0; i < size * size; ++i) image.texels.push_back(i % period < period / 2 ? kBlack : kWhite);
    return image;
}

TEST_CASE("mip levels average light, not codes, and keep the mean of odd sizes") {
    CHECK((halve(stripes(2, 2)).texels[0] & 0xff) == 188);
    CHECK(halve({.width = 3, .height = 1, .texels = {0, 0, 255}}).texels == std::vector<uint>{85});
    for (const Float4& texel : Swatch(stripes(256, 2), {}, {1, 1}).albedo())
        CHECK(texel.x == doctest::Approx(0.5).epsilon(0.005));
}

TEST_CASE("anisotropic taps keep detail across the long axis of a footprint") {
    Swatch swatch(stripes(16, 2), {}, {1, 4});
    const auto sharp = swatch.albedo();
    CHECK(sharp[1].x - sharp[0].x > 0.95f);
    swatch.settings.texture_taps = 1;
    const auto blurred = swatch.albedo();
    CHECK(abs(blurred[1].x - blurred[0].x) < 0.05f);
}

TEST_CASE("wrap modes repeat, clamp and mirror") {
    const auto pattern = [](uint wrap) {
        const auto texels = Swatch(stripes(2, 2), {.wrap = Uint2(wrap), .nearest = true}, {2, 1}).albedo();
        return std::vector{texels[2].x, texels[6].x, texels[10].x, texels[14].x};
    };
    CHECK(pattern(kWrapRepeat) == std::vector<float>{0, 1, 0, 1});
    CHECK(pattern(kWrapClamp) == std::vector<float>{0, 1, 1, 1});
    CHECK(pattern(kWrapMirror) == std::vector<float>{0, 1, 1, 0});
}

TEST_CASE("an alpha mask cuts pixels out at its cutoff") {
    Swatch swatch({.width = 2, .height = 1, .texels = {0x00ffffffu, kWhite}}, {.wrap = Uint2(kWrapClamp)}, {1, 1},
                  {.alpha_mode = AlphaMode::kMask, .alpha_cutoff = 0.75f});
    const auto picture = swatch.render();
    for (uint x = 0; x < 16; ++x) CHECK(picture[x].w == (x >= 10 ? 1 : 0));
}

TEST_CASE("a normal map's red leans along u and its green up the image, also when the map is mirrored") {
    const auto normal = [](uint texel, Float2 uv_extent) {
        Swatch swatch({.width = 1, .height = 1, .texels = {texel}}, {.kind = kMapNormal}, uv_extent);
        swatch.render();
        return unpack_direction(swatch.twins.read<Uint2>("normals")[0].x);
    };
    CHECK(normal(0xffff80ffu, {1, 1}).x > 0.7f);
    CHECK(normal(0xffffff80u, {1, 1}).y > 0.7f);
    CHECK(normal(0xffff80ffu, {-1, 1}).x < -0.7f);
    CHECK(normal(0xffffff80u, {-1, 1}).y > 0.7f);
}

}  // namespace
}  // namespace twinlight::test

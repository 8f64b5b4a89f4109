#include "reference/truth/sky.h"

#include "common/shading/atlas.h"
#include "common/shading/color.h"
#include "common/support/parallel.h"

namespace twinlight::truth {
namespace {

/// Floats cannot tell the directions in a smaller disc apart, so it counts as a point. This is 0.008 degrees.
constexpr float kLeastCapHeight = 1e-8f;

constexpr uint kLargestTileSide = 64;

/// The mean of the bilinear picture over each texel's square.
std::vector<float> mean_luminances(const Panorama& panorama, const Float3& tint) {
    const std::size_t width = panorama.width;
    std::vector<float> means(panorama.texels.size());
    parallel_for(panorama.height, [&](std::size_t y) {
        const auto across = [&](std::size_t row, std::size_t x) {
            const Float3* const texels = &panorama.texels[row * width];
            return texels[x] * 6.0f + texels[x == 0 ? width - 1 : x - 1] + texels[x + 1 == width ? 0 : x + 1];
        };
        const std::size_t above = y == 0 ? 0 : y - 1;
        const std::size_t below = y + 1 == panorama.height ? y : y + 1;
        for (std::size_t x = 0; x < width; ++x)
            means[y * width + x] = luminance((across(y, x) * 6.0f + across(above, x) + across(below, x)) * tint) / 64;
    });
    return means;
}

/// Over the texels that a cell of a grid of that size touches.
float mean_in_cell(const std::vector<float>& texels, Uint2 size, Uint2 cell, Uint2 grid) {
    const auto span = [](std::size_t index, std::size_t cells, std::size_t length) {
        return Uint2(index * length / cells, ((index + 1) * length + cells - 1) / cells);
    };
    const Uint2 columns = span(cell.x, grid.x, size.x);
    const Uint2 rows = span(cell.y, grid.y, size.y);
    float sum = 0;
    for (std::size_t y = rows.x; y < rows.y; ++y) {
        for (std::size_t x = columns.x; x < columns.y; ++x) sum += texels[y * size.x + x];
    }
    return sum / to_real((columns.y - columns.x) * (rows.y - rows.x));
}

}  // namespace

SkyLight::SkyLight(const Environment& environment)
    : panorama_(environment.panorama.get()),
      sky_{.scale = environment.color * environment.intensity,
           .rotation = circle_point(fraction(environment.rotation_degrees / 360))} {
    if (largest(sky_.scale) <= 0) return;
    const Uint2 size = is_even() ? Uint2(1) : Uint2(panorama_->width, panorama_->height);
    const auto texels = is_even() ? std::vector{1.0f} : mean_luminances(*panorama_, environment.color);
    tile_side_ = std::clamp(size.x / kColumns, 1u, kLargestTileSide);
    const Uint2 grid = Uint2(kColumns, kRows) * tile_side_;
    cells_.resize(kTiles);
    std::vector<float> powers(kTiles);
    parallel_for(kTiles, [&](std::size_t tile) {
        const Uint2 corner = Uint2(tile % kColumns, tile / kColumns) * tile_side_;
        std::vector<float> weights;
        for (uint y = corner.y; y < corner.y + tile_side_; ++y) {
            const float sine_ = circle_point((to_real(y) + 0.5f) / to_real(2 * grid.y)).y;
            for (uint x = corner.x; x < corner.x + tile_side_; ++x)
                weights.push_back(mean_in_cell(texels, size, {x, y}, grid) * sine_);
        }
        cells_[tile] = Distribution(weights);
        powers[tile] = static_cast<float>(cells_[tile].total());
    });
    powers_ = Distribution(powers);
}

Float3 SkyLight::radiance_at(Float2 place) const {
    if (is_even()) return sky_.scale;
    const Float2 texel = place * Float2(to_real(panorama_->width), to_real(panorama_->height));
    const Float2 corner = floor(texel - 0.5f);
    const Float2 share = texel - 0.5f - corner;
    const int width = static_cast<int>(panorama_->width);
    const int x = to_int(corner.x);
    const auto across = [&](int y) {
        const Float3* const row =
            &panorama_->texels[std::size_t{panorama_->width} * clamp(y, 0, static_cast<int>(panorama_->height) - 1)];
        return lerp(row[x < 0 ? width - 1 : x], row[x + 1 < width ? x + 1 : 0], share.x);
    };
    return lerp(across(to_int(corner.y)), across(to_int(corner.y) + 1), share.y) * sky_.scale;
}

float SkyLight::density_in(uint tile, uint cell, float sine_) const {
    return cells_[tile].probability(cell) * to_real(kTiles * tile_side_ * tile_side_) /
           (kTwoPi * kPi * max(sine_, 1e-6f));
}

LightSample SkyLight::sample_tile(uint tile, Float2 random) const {
    const uint cell = cells_[tile].choose(random.y);
    const Uint2 corner =
        Uint2(tile % kColumns, tile / kColumns) * tile_side_ + Uint2(cell % tile_side_, cell / tile_side_);
    const Float2 place =
        (Float2(corner) + random) * (Float2(1.0f / kColumns, 1.0f / kRows) * (1 / to_real(tile_side_)));
    const Float2 polar = circle_point(place.y / 2);
    const Float2 around = circle_point(place.x - 0.5f) * polar.y;
    const Sky turned_back{.rotation = {sky_.rotation.x, -sky_.rotation.y}};
    return {.incoming = unturned(turned_back, {around.x, polar.x, around.y}),
            .radiance = radiance_at(place),
            .density = density_in(tile, cell, polar.y)};
}

LightSample SkyLight::sample(const Distribution& tiles, Float2 random) const {
    const uint tile = tiles.choose(random.x);
    LightSample light = sample_tile(tile, random);
    light.density *= tiles.probability(tile);
    return light;
}

LightSample SkyLight::towards(const Distribution& tiles, const Float3& incoming) const {
    if (is_black()) return {};
    const Float3 direction = unturned(sky_, incoming);
    const float sine_ = norm(Float2(direction.x, direction.z));
    const Float2 place(saturate(arc_tangent(direction.z, direction.x) * kInverseTwoPi + 0.5f),
                       saturate(arc_tangent(sine_, direction.y) * kInversePi));
    const uint x = min(to_uint(place.x * to_real(kColumns * tile_side_)), kColumns * tile_side_ - 1);
    const uint y = min(to_uint(place.y * to_real(kRows * tile_side_)), kRows * tile_side_ - 1);
    const uint tile = y / tile_side_ * kColumns + x / tile_side_;
    return {.incoming = incoming,
            .radiance = radiance_at(place),
            .density = tiles.probability(tile) * density_in(tile, y % tile_side_ * tile_side_ + x % tile_side_, sine_)};
}

SunDisc::SunDisc(const Sun& sun)
    : frame_(basis_around(-sun.direction)),
      illuminance_(sun.color * sun.intensity),
      cap_height_(2 * square(circle_point(sun.angular_radius_degrees / 720).y)),
      shadow_(sun.shadow) {}

LightSample SunDisc::in_disc(const Float3& incoming) const {
    return {.incoming = incoming,
            .radiance = illuminance_ * (kInversePi / (cap_height_ * (2 - cap_height_))),
            .density = kInverseTwoPi / cap_height_,
            .shadow = shadow_};
}

LightSample SunDisc::sample(Float2 random) const {
    if (cap_height_ >= kLeastCapHeight) return in_disc(out_of_basis(frame_, sample_cap(cap_height_, random)));
    return {.incoming = frame_.z, .radiance = illuminance_, .density = 1, .has_extent = false, .shadow = shadow_};
}

LightSample SunDisc::towards(const Float3& incoming) const {
    // Half the squared chord is 1 - cos without the cancellation.
    if (cap_height_ < kLeastCapHeight || norm_squared(incoming - frame_.z) > 2 * cap_height_) return {};
    return in_disc(incoming);
}

}  // namespace twinlight::truth

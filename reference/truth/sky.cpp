#include "reference/truth/sky.h"

#include "common/shading/atlas.h"
#include "common/shading/color.h"
#include "common/support/parallel.h"

namespace twinlight::truth {
namespace {

/// Floats cannot tell the directions in a smaller disc apart, so it counts as a point. This is 0.008 degrees.
constexpr float kLeastCapHeight = 1e-8f;

float row_sine(const Panorama& panorama, std::size_t row) {
    return sine(kPi * (static_cast<float>(row) + 0.5f) / to_real(panorama.height));
}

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

}  // namespace

SkyLight::SkyLight(const Environment& environment)
    : panorama_(environment.panorama.get()),
      sky_{.scale = environment.color * environment.intensity,
           .rotation = circle_point(fraction(environment.rotation_degrees / 360))} {
    if (panorama_ == nullptr || is_black()) return;
    const std::size_t width = panorama_->width;
    std::vector<float> weights = mean_luminances(*panorama_, environment.color);
    double sum = 0;
    double area = 0;
    for (std::size_t y = 0; y < panorama_->height; ++y) {
        const double share = row_sine(*panorama_, y);
        for (std::size_t x = 0; x < width; ++x) sum += weights[y * width + x] * share;
        area += share * static_cast<double>(width);
    }
    for (float& weight : weights) weight = max(weight - static_cast<float>(sum / area), 0.0f);

    columns_.resize(panorama_->height);
    std::vector<float> rows(panorama_->height);
    parallel_for(rows.size(), [&](std::size_t y) {
        columns_[y] = Distribution(std::span(weights).subspan(y * width, width));
        rows[y] = static_cast<float>(columns_[y].total()) * row_sine(*panorama_, y);
    });
    rows_ = Distribution(rows);
}

Float3 SkyLight::radiance_at(Float2 texel) const {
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

float SkyLight::density_at(uint column, uint row, float sine_) const {
    if (!can_sample()) return 0;
    return rows_.probability(row) * columns_[row].probability(column) * static_cast<float>(panorama_->texels.size()) /
           (kTwoPi * kPi * max(sine_, 1e-6f));
}

LightSample SkyLight::sample(Float2 random) const {
    const uint row = rows_.choose(random.y);
    const uint column = columns_[row].choose(random.x);
    const Float2 texel = Float2(to_real(column), to_real(row)) + random;
    const Float2 polar = circle_point(texel.y / to_real(2 * panorama_->height));
    const Float2 around = circle_point(texel.x / to_real(panorama_->width) - 0.5f) * polar.y;
    const Sky turned_back{.rotation = {sky_.rotation.x, -sky_.rotation.y}};
    return {.incoming = unturned(turned_back, {around.x, polar.x, around.y}),
            .radiance = radiance_at(texel),
            .density = density_at(column, row, polar.y)};
}

LightSample SkyLight::towards(const Float3& incoming) const {
    if (panorama_ == nullptr || is_black()) return {.incoming = incoming, .radiance = sky_.scale};
    const Float3 direction = unturned(sky_, incoming);
    const float sine_ = norm(Float2(direction.x, direction.z));
    const Float2 texel(saturate(arc_tangent(direction.z, direction.x) * kInverseTwoPi + 0.5f) * to_real(panorama_->width),
                       saturate(arc_tangent(sine_, direction.y) * kInversePi) * to_real(panorama_->height));
    return {.incoming = incoming,
            .radiance = radiance_at(texel),
            .density = density_at(min(to_uint(texel.x), panorama_->width - 1),
                                  min(to_uint(texel.y), panorama_->height - 1), sine_)};
}

SunLight::SunLight(const Sun& sun)
    : frame_(basis_around(-sun.direction)),
      illuminance_(sun.color * sun.intensity),
      cap_height_(2 * square(circle_point(sun.angular_radius_degrees / 720).y)),
      shadow_(sun.shadow) {}

LightSample SunLight::in_disc(const Float3& incoming) const {
    return {.incoming = incoming,
            .radiance = illuminance_ * (kInversePi / (cap_height_ * (2 - cap_height_))),
            .density = kInverseTwoPi / cap_height_,
            .shadow = shadow_};
}

LightSample SunLight::sample(Float2 random) const {
    if (cap_height_ >= kLeastCapHeight) return in_disc(out_of_basis(frame_, sample_cap(cap_height_, random)));
    return {.incoming = frame_.z, .radiance = illuminance_, .density = 1, .has_extent = false, .shadow = shadow_};
}

LightSample SunLight::towards(const Float3& incoming) const {
    // Half the squared chord is 1 - cos without the cancellation.
    if (cap_height_ < kLeastCapHeight || norm_squared(incoming - frame_.z) > 2 * cap_height_) return {};
    return in_disc(incoming);
}

}  // namespace twinlight::truth

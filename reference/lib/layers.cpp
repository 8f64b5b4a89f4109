#include "reference/lib/layers.h"

#include "common/shading/layered_brdf.h"
#include "reference/lib/ambient.h"

BEGIN_FORMULAS

namespace {

Vec2 stretched_response(const ReadRg16Unorm& table, const Surface& surface, const Layering& layering) {
    const Cell tables = stretched_tables(surface, layering);
    const auto corner = [&](int index) { return sample_cell(table, stretched_cell(surface, tables, index)); };
    const Vec2 top = lerp(corner(0), corner(1), tables.share.x);
    const Vec2 bottom = lerp(corner(2), corner(3), tables.share.x);
    return lerp(top, bottom, tables.share.y);
}

Vec3 streak_radiance(const Lighting& lighting, const Surface& surface, const Lobes& lobes) {
    Vec4 sum(0.0f);
    for (uint i = 0; i < kStreakTaps; ++i) {
        const Vec4 tap = streak_tap(lobes, surface, i);
        sum += Vec4(ambient_radiance(lighting, surface.position, xyz(tap), streak_roughness(lobes)), 1.0f) * tap.w;
    }
    return xyz(sum) * reciprocal(sum.w);
}

}  // namespace

Brdf layered_brdf_at(const Lighting& lighting, const Surface& surface, const Layering& layering, const Vec2& response) {
    const Real coat_cosine = view_cosine_of(coat_normal_of(surface, layering), surface.outgoing);
    Responses responses{.base = response};
    if (const Mask stretched = layering.anisotropy > 0.0f; any(stretched))
        responses.base = select(stretched, stretched_response(lighting.tables.stretched, surface, layering), response);
    responses.coat = sample_cell(lighting.ambient.response, response_cell(coat_cosine, layering.clearcoat_roughness));
    // Lanes without sheen multiply this by zero.
    if (any(largest(xyz(layering.sheen)) > 0.0f)) {
        responses.sheen =
            sample_cell(lighting.tables.sheen, lobe_cell(view_cosine_of(surface), layering.sheen.w, kSheenSide));
    }
    const Brdf brdf = make_layered_brdf(surface, layering, responses);
    TRACE(responses.base);
    TRACE(responses.coat);
    TRACE(responses.sheen);
    TRACE(brdf.specular_albedo);
    TRACE(brdf.diffuse_albedo);
    return brdf;
}

Vec3 layered_response(const Brdf& brdf, const Surface& surface, const Vec3& incoming) {
    return scattered(brdf, surface, incoming);
}

Vec3 ambient_coats(const Lighting& lighting, const Surface& surface, const Brdf& brdf) {
    const Lobes& lobes = brdf.lobes;
    Vec3 coats(0.0f);
    // In each step, lanes without the lobe add zeros.
    if (any(lobes.coat_albedo > 0.0f)) {
        const Vec3 direction = lobe_direction(lobes.coat_normal, surface.outgoing, lobes.coat_roughness);
        coats += ambient_radiance(lighting, surface.position, direction, lobes.coat_roughness) * lobes.coat_albedo;
    }
    if (any(is_translucent(lobes)))
        coats += ambient_diffuse(lighting, surface.position, -surface.normal) * albedo_behind(lobes);
    if (any(is_stretched(brdf)))
        coats += streak_radiance(lighting, surface, lobes) * (brdf.specular_albedo * streak_share(lobes));
    TRACE(coats);
    return coats;
}

END_FORMULAS

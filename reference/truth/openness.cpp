#include "reference/truth/openness.h"

namespace twinlight::truth {

Openness openness_at(const Stage& stage, const Point& point, float reach, const Sampler& sampler) {
    // Shadow maps and the gather know the triangles alone.
    Point flat = point;
    const Float3 normal = flat.surface.normal = point.surface.geometric_normal;
    const auto is_open = [&](const Float3& direction, float distance) {
        return stage.world.blocked_by_opaque({flat.ray(direction).origin, direction, distance}) ? 0.0f : 1.0f;
    };
    const Float2 random = sampler.pair(1);
    Openness open{.cosine_weighted = is_open(out_of_basis(basis_around(normal), sample_cosine(random)), reach),
                  .evenly_weighted = is_open(out_of_basis(basis_around(normal), sample_cap(1, random)), reach)};
    if (!stage.sun.shines()) return open;
    const LightSample sun = stage.sun.sample(sampler.pair(2));
    if (dot3(normal, sun.incoming) <= 0) {
        open.sun = 0;
    } else if (sun.shadow) {
        open.sun = luminance(stage.world.transmittance(flat.ray(sun.incoming), sampler.bits(2)));
    }
    return open;
}

}  // namespace twinlight::truth

// Where a ray met a surface, and what the surface is like there.
#pragma once

#include <optional>

#include "common/shading/layering.h"
#include "reference/truth/rays.h"

namespace twinlight::truth {

struct Point {
    Surface surface;  ///< Its normals are on the side that the ray came from.
    Float3 emitted;
    float clearance = 0;  ///< How far from the surface a ray must start to be sure of not hitting it.
    bool behind = false;
    const Material* material = nullptr;
    std::optional<Layering> layering;
    Float3 absorption;  ///< How often each metre halves light, on the side that the ray came from.

    bool is_volume() const { return material->transmission > 0 && material->thickness > 0; }

    /// A ray that leaves on the side that the shading normal puts `direction` on. One that is then aimed into the
    /// triangle meets it again and scatters again, so no energy is lost to a bent normal.
    Ray ray(const Float3& direction) const {
        return {surface.position + surface.geometric_normal * (clearance * sign_of(dot3(surface.normal, direction))),
                direction};
    }

    /// Stops just short of `target`.
    Ray ray_to(const Float3& target) const {
        constexpr float kShortfall = 1e-4f;
        const Float3 start = ray(target - surface.position).origin;
        const float distance = norm(target - start);
        return {start, unit(target - start), distance * (1 - kShortfall)};
    }
};

inline Point point_in_the_air(const Float3& position, const Float3& normal) {
    static const Material kPlain;
    return {.surface = {.position = position, .outgoing = normal, .normal = normal, .geometric_normal = normal},
            .material = &kPlain};
}

}  // namespace twinlight::truth

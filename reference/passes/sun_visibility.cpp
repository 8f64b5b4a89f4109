#include "common/layout/passes/sun_visibility.h"

#include "common/shading/contact_shadow.h"
#include "common/shading/sun_shadow.h"
#include "reference/lib/shadows.h"

BEGIN_FORMULAS

namespace {

FORMULA Real march_to_sun(const SunVisibility& pass, const Vec2& centre, const Vec3& in_view, const Vec3& normal) {
    const ContactRay ray =
        contact_ray(pass.view, pass.towards_in_view, pass.contact_reach, in_view, view_direction(pass.view, normal));
    const Real noise = filter_noise(pass.sun, centre);
    Real contact = 1.0f;
    for (uint i = 0; i < kContactSteps; ++i) {
        const Real steps = to_real(i) + noise;
        const Vec3 sample_ = contact_sample(ray, steps);
        const Vec2 corner = contact_corner(pass.view, sample_);
        const Real depth = load(pass.depth, to_int(corner));
        contact = min(contact, contact_light(pass.view, ray, pass.contact_thickness, steps, sample_, corner, depth));
    }
    TRACE(contact);
    return contact;
}

FORMULA Real visibility_at(const SunVisibility& pass, const Pixel& pixel) {
    const Real stored_depth = load(pass.depth, pixel);
    const Mask is_sky = stored_depth >= kSkyDepth;
    if (all(is_sky)) return 1.0f;
    const Uvec2 normals = load(pass.normals, pixel);
    const Vec3 geometric = unpack_loose_direction(normals.y);
    const Vec3 shading = unpack_loose_direction(normals.x);
    const Mask active =
        !is_sky && (Mask((pass.features & kSunFromBehind) != 0) || faces_light(geometric, shading, pass.sun.towards));
    const Real unlit = select(is_sky, 1.0f, 0.0f);
    if (!any(active)) return unlit;
    const Real depth = select(active, stored_depth, 1.0f);
    const Vec2 centre = pixel_centre(pixel);
    const Vec3 in_view = view_position(pass.view, centre, depth);
    const Vec3 normal = unit(lit_side(geometric, shading, pass.sun.towards));
    Real mapped = cascade_visibility(pass.sun, pass.view, (pass.features & kSunSoft) != 0, centre, depth,
                                     world_from_view(pass.view, in_view), normal, active);
    TRACE(mapped);
    const Mask marched = active && mapped != 0.0f && dot3(geometric, pass.sun.towards) > 0.0f;
    if ((pass.features & kSunContact) != 0 && any(marched))
        mapped = select(marched, min(mapped, march_to_sun(pass, centre, in_view, normal)), mapped);
    return select(active, mapped, unlit);
}

}  // namespace

void run(const SunVisibility& pass) {
    for_each_pixel(pass.visibility,
                   [&](const Pixel& pixel) { store(pass.visibility, pixel, visibility_at(pass, pixel)); });
}

END_FORMULAS

#include "common/layout/passes/sun_visibility.h"
#include "common/shading/contact_shadow.h"
#include "lib/pass.glsl"

PIXEL_PASS(SunVisibility)

#include "lib/cascades.glsl"

float march_to_sun(vec2 centre, vec3 in_view, vec3 normal) {
    const ContactRay ray =
        contact_ray(pass.view, pass.towards_in_view, pass.contact_reach, in_view, view_direction(pass.view, normal));
    const float noise = filter_noise(pass.sun, centre);
    float contact = 1.0f;
    [[unroll]] for (uint i = 0u; i < kContactSteps; ++i) {
        const float steps = to_real(i) + noise;
        const vec3 sample_ = contact_sample(ray, steps);
        const vec2 corner = contact_corner(pass.view, sample_);
        const float depth = load(pass.depth, to_int(corner));
        contact = min(contact, contact_light(pass.view, ray, pass.contact_thickness, steps, sample_, corner, depth));
    }
    TRACE(contact);
    return contact;
}

float visibility_at(ivec2 pixel) {
    const float depth = load(pass.depth, pixel);
    const uvec2 normals = load(pass.normals, pixel);
    if (depth >= kSkyDepth) return 1.0f;
    const vec3 geometric = unpack_loose_direction(normals.y);
    const vec3 shading = unpack_loose_direction(normals.x);
    if ((kFeatures & kSunFromBehind) == 0u && !faces_light(geometric, shading, pass.sun.towards)) return 0.0f;
    const vec2 centre = pixel_centre(pixel);
    const vec3 in_view = view_position(pass.view, centre, depth);
    const vec3 normal = unit(lit_side(geometric, shading, pass.sun.towards));
    const float mapped = cascade_visibility(pass.sun, pass.view, (kFeatures & kSunSoft) != 0u, centre, depth,
                                            world_from_view(pass.view, in_view), normal);
    TRACE(mapped);
    if ((kFeatures & kSunContact) == 0u || mapped == 0.0f || dot3(geometric, pass.sun.towards) <= 0.0f) return mapped;
    return min(mapped, march_to_sun(centre, in_view, normal));
}

void run(ivec2 pixel) { store(pass.visibility, pixel, visibility_at(pixel)); }

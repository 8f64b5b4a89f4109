// Surfaces that light gets past, and how a pixel's stack of them adds up from front to back.
//
// Light gets past a surface straight, where its alpha leaves the pixel uncovered, or bent, through transmission. Both
// carry the light of the veils behind, so none is lost; only the opaque picture at the very back is shifted and
// blurred.
#pragma once

#include "common/shading/backdrop.h"
#include "common/shading/layering.h"

BEGIN_FORMULAS

struct Veil {
    Real depth;
    Real alpha;
    Vec3 light;          // Times exposure.
    Vec3 transmittance;  // Of the part that alpha covers.
    Vec2 shift;          // In pixels.
    Real blur;           // How widely it scatters what it transmits, in radians.
    Real drift;          // How far it moves in a frame against the opaque picture, in pixels.
};

struct VeilStack {
    Vec3 light;
    Real straight;
    Vec3 bent;
    Vec2 shift;
    Vec2 spread;  // The sum of the blurs squared, and the same weighed by their depths.
    Real bend_depth;
    Real reactive;
};

/// Behind veils that pass less than this, the brightest light that a buffer holds rounds to nothing.
constexpr float kLeastThroughput = 1e-13f;
/// A backdrop is read this many times to find how far behind a rough veil it is, and then once for its colour.
constexpr uint kBlurRefinements = 2u;

/// The far side of a volume is not drawn, double-sided or not, since its near side stands for the whole way through.
FORMULA Real veil_alpha(In(Instance) instance, In(MaterialRecord) material, In(LayerRecord) record, Real alpha,
                        Real side) {
    const Real uncut = select((instance.flags & kInstanceMasked) != 0u && alpha < material.alpha_cutoff, 0.0f, 1.0f);
    const Mask far_side = record.transmission > 0.0f && record.thickness > 0.0f && side < 0.0f;
    return select(far_side, 0.0f, select((material.flags & kMaterialBlended) != 0u, saturate(alpha), uncut));
}

FORMULA Surface veil_surface(In(View) view, In(Vec2) pixel, Real depth, In(Appearance) appearance,
                             In(Orientation) orientation, uint layers) {
    Surface surface = surface_at(view, pixel, depth, appearance.normal);
    surface.geometric_normal = orientation.geometric_normal;
    surface.base_color = xyz(appearance.base_color);
    surface.roughness = appearance.roughness;
    surface.metallic = appearance.metallic;
    surface.occlusion = appearance.occlusion;
    surface.layers = layers;
    return surface;
}

FORMULA Veil plain_veil(Real depth, Real alpha, In(Vec3) light, Real drift) {
    Veil veil;
    veil.depth = depth;
    veil.alpha = alpha;
    veil.light = light;
    veil.transmittance = Vec3(0.0f);
    veil.shift = Vec2(0.0f);
    veil.blur = 0.0f;
    veil.drift = drift;
    return veil;
}

/// A thickness in the mesh's own space as metres, by the root mean square of the instance's three scales.
FORMULA Real world_thickness(In(Instance) instance, Real thickness) {
    const Affine m = instance.world_from_object;
    const Real squares = norm_squared(xyz(Vec4(m.x))) + norm_squared(xyz(Vec4(m.y))) + norm_squared(xyz(Vec4(m.z)));
    return min(thickness * root(squares * 0.333333343f), 1e6f);
}

/// The ray is refracted once, runs `thickness` metres through the volume, and sees what lies behind its end.
FORMULA Veil with_transmission(In(Veil) before, In(View) view, In(Surface) surface, In(LayerRecord) record,
                               In(Vec3) clear_albedo, Real thickness) {
    const Real eta = reciprocal(record.ior);
    const Real cosine_ = dot3(surface.normal, surface.outgoing);
    const Real inner_cosine = root(1.0f - eta * eta * (1.0f - cosine_ * cosine_));
    const Vec3 ray = surface.normal * (eta * cosine_ - inner_cosine) - surface.outgoing * eta;
    const Vec3 entry = view_position(view, surface.pixel, surface.depth);
    const Vec2 shift = project(view, entry + view_direction(view, ray) * thickness) - project(view, entry);
    const Vec3 halvings = min(Vec3(record.absorption) * thickness, Vec3(40.0f));
    Veil veil = before;
    veil.transmittance =
        clear_albedo * Vec3(power_of_two(-halvings.x), power_of_two(-halvings.y), power_of_two(-halvings.z));
    veil.shift = clamp(shift, -Vec2(view.size), Vec2(view.size));
    veil.blur = square(surface.roughness) * min(2.0f * (record.ior - 1.0f), 2.0f);
    return veil;
}

FORMULA VeilStack no_veils() {
    VeilStack stack;
    stack.light = Vec3(0.0f);
    stack.straight = 1.0f;
    stack.bent = Vec3(0.0f);
    stack.shift = Vec2(0.0f);
    stack.spread = Vec2(0.0f);
    stack.bend_depth = 0.0f;
    stack.reactive = 0.0f;
    return stack;
}

FORMULA Mask is_see_through(In(VeilStack) stack) { return largest(stack.bent) + stack.straight > kLeastThroughput; }
FORMULA Mask is_bent(In(VeilStack) stack) { return largest(stack.bent) > kLeastThroughput; }

/// Puts a veil behind those of the stack.
FORMULA VeilStack with_veil(In(VeilStack) before, In(Veil) veil) {
    const Vec3 reaching = (before.bent + before.straight) * veil.alpha;
    const Vec3 passing = before.bent * (1.0f - veil.alpha);
    const Vec3 bent_here = reaching * veil.transmittance;
    VeilStack stack;
    stack.light = before.light + reaching * veil.light;
    stack.straight = before.straight * (1.0f - veil.alpha);
    stack.bent = passing + bent_here;
    // All bent light shares one shift and one blur, to which each veil adds as far as that light has come through it.
    const Real inverse_bent = reciprocal(max(largest(stack.bent), kLeastThroughput));
    const Real earlier = largest(passing + before.bent * veil.transmittance * veil.alpha) * inverse_bent;
    const Real here = largest(bent_here) * inverse_bent;
    stack.shift = before.shift * earlier + veil.shift * here;
    stack.spread = before.spread * earlier + Vec2(1.0f, veil.depth) * (square(veil.blur) * here);
    stack.bend_depth = select(largest(bent_here) > kLeastThroughput, veil.depth, before.bend_depth);
    // The opaque picture's motion is all that the temporal resolve follows, so it must let go of what moves otherwise.
    stack.reactive = before.reactive + largest(reaching - bent_here) * saturate(veil.drift);
    return stack;
}

/// Where the bent light comes from. What stands in front of the glass cannot be seen through it.
FORMULA Vec2 bent_pixel(In(VeilStack) stack, In(View) view, In(Vec2) pixel, Real nearness_there) {
    return select(nearness_there > nearness_of(stack.bend_depth, view.stud), pixel, pixel + stack.shift);
}

/// The blur in pixels of a backdrop of that nearness: none where it touches the glass, and the whole angle far away.
FORMULA Real blur_pixels(In(VeilStack) stack, In(View) view, Real nearness) {
    const Real depth = divide(stack.spread.y, stack.spread.x + 1e-12f);
    const Real pixels_per_radian = abs(view.pixel_scale.y) * select(view.perspective > 0.0f, 1.0f, depth);
    return root(stack.spread.x) * pixels_per_radian * saturate(1.0f - divide(depth * nearness, view.stud));
}

/// The pixel's colour and reactive value.
FORMULA Vec4 over_opaque(In(VeilStack) stack, In(Vec4) opaque, In(Vec3) behind_glass) {
    return Vec4(stack.light + xyz(opaque) * stack.straight + behind_glass * stack.bent,
                saturate(stack.reactive + opaque.w * (stack.straight + largest(stack.bent))));
}

END_FORMULAS

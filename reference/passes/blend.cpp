#include "common/layout/passes/blend.h"

#include "common/shading/veils.h"
#include "reference/lib/appearance.h"
#include "reference/lib/fragments.h"
#include "reference/lib/lighting.h"
#include "reference/lib/motion.h"

BEGIN_FORMULAS

namespace {

Veil veil_at(const Blend& pass, const Pixel& pixel, const Instance& instance, Uint id, Real depth, Mask active) {
    const View& view = pass.lighting.view;
    const RasterView& raster_view = element(pass.raster.views, 0);
    const Vec2 centre = pixel_centre(pixel);
    const MaterialRecord& material = element(pass.materials.records, instance.material);
    const LayerRecord& record = element(pass.materials.layers, instance.material);
    const Uvec4 indices = load_indices(pass.geometry, instance, id);
    const Triangle triangle = load_triangle(pass.geometry, instance, indices);
    const Barycentrics at = barycentrics_at(clip_position(raster_view, instance, triangle.a.position),
                                            clip_position(raster_view, instance, triangle.b.position),
                                            clip_position(raster_view, instance, triangle.c.position), centre);
    const Orientation orientation = orient(instance, triangle, at.weights, towards_viewer(view, centre));
    const Vec4 motion =
        surface_motion(pass.geometry, view, pass.previous_view, instance, indices, triangle, at.weights);
    const Real drift = norm(xy(motion) - xy(load(pass.motion, pixel)));
    const Appearance appearance = appearance_at(pass.materials, instance, triangle, at, orientation, pass.texture_taps,
                                                pass.inverse_texture_taps, active);
    const Real alpha = veil_alpha(instance, material, record, appearance.base_color.w, orientation.side);
    TRACE(alpha);
    const Mask shown = active && alpha > 0.0f;
    if ((material.flags & kMaterialUnlit) != 0 || !any(shown))
        return plain_veil(depth, alpha, xyz(appearance.base_color), drift);

    Surface surface = veil_surface(view, centre, depth, appearance, orientation, instance.layers);
    Vec3 glow = appearance.emissive;
    Real thickness = 0.0f;
    if ((material.flags & kMaterialLayered) != 0) {
        const Layering layering = layering_at(pass.materials, instance, triangle, at, orientation, pass.texture_taps,
                                              pass.inverse_texture_taps, shown);
        surface.layering = pack_layering(layering);
        glow *= glow_through_clearcoat(layering, surface.outgoing);
        thickness = world_thickness(instance, layering.thickness);
    }
    const Brdf brdf = brdf_at(pass.lighting, surface);
    const Vec3 direct = direct_light(pass.lighting, surface, brdf, 1.0f, shown);
    const AmbientLight ambient = ambient_light(pass.lighting, surface, brdf);
    const Vec3 indirect =
        ambient.diffuse * ambient.diffuse_weight + ambient.specular * ambient.specular_weight + ambient.coats;
    const Veil veil = plain_veil(depth, alpha, (direct + indirect + glow) * view.exposure, drift);
    if (record.transmission <= 0) return veil;
    return with_transmission(veil, view, surface, record, brdf.lobes.clear_albedo, thickness);
}

Vec4 sample_level(const Blend& pass, const Vec2& pixel, Int level) {
    return sample_corners(pass.backdrop, backdrop_cell(size_of(pass.opaque), pixel, level));
}

Vec4 sample_backdrop(const Blend& pass, const Vec2& pixel, Real blur) {
    const Real level = backdrop_level(blur, pass.backdrop_levels);
    const Vec4 finer = sample_level(pass, pixel, to_int(level));
    if (!any(fraction(level) > 0.0f)) return finer;
    return lerp(finer, sample_level(pass, pixel, to_int(level) + 1), fraction(level));
}

Vec3 seen_through(const Blend& pass, const VeilStack& stack, const Vec2& centre) {
    const View& view = pass.lighting.view;
    const Vec2 source = bent_pixel(stack, view, centre, sample_level(pass, centre + stack.shift, 0).w);
    Vec4 seen(0.0f);
    for (uint i = 0; i <= kBlurRefinements; ++i) seen = sample_backdrop(pass, source, blur_pixels(stack, view, seen.w));
    TRACE(source);
    TRACE(seen);
    return xyz(seen);
}

FORMULA VeilStack merge(Mask mask, const VeilStack& a, const VeilStack& b) {
    return {select(mask, a.light, b.light),      select(mask, a.straight, b.straight),
            select(mask, a.bent, b.bent),        select(mask, a.shift, b.shift),
            select(mask, a.spread, b.spread),    select(mask, a.bend_depth, b.bend_depth),
            select(mask, a.reactive, b.reactive)};
}

/// Each lane's fragment at that place in its list: the id in x and the depth's bits in y, or zeros.
Uvec2 fragments_at(std::span<const Fragments> lists, std::size_t slot) {
    std::array<uint, kLanes> ids{};
    std::array<uint, kLanes> depths{};
    for (std::size_t i = 0; i < lists.size(); ++i) {
        if (slot >= lists[i].size()) continue;
        ids[i] = static_cast<uint>(lists[i][slot]);
        depths[i] = static_cast<uint>(lists[i][slot] >> 32);
    }
    return {load_lanes(ids.data()), load_lanes(depths.data())};
}

void composite(const Blend& pass, const Pixel& pixel, std::span<const Fragments> lists) {
    VeilStack stack = no_veils();
    for (std::size_t slot = 0;; ++slot) {
        const Uvec2 fragment = fragments_at(lists, slot);
        const Mask active = fragment.y != 0u && is_see_through(stack);
        if (!any(active)) break;
        const Uint id = fragment.x;
        const Real depth = linear_depth(pass.lighting.view, pass.far_depth, select(active, as_real(fragment.y), 0.5f));
        TRACE(id);
        TRACE(depth);
        for_each_distinct(instance_of(pass.geometry, id), active, [&](uint index, Mask lanes) {
            const Instance& instance = element(pass.geometry.instances, index);
            const Veil veil = veil_at(pass, pixel, instance, select(lanes, id, instance.first_triangle), depth, lanes);
            TRACE(veil.light);
            TRACE(veil.transmittance);
            stack = merge(lanes && veil.alpha > 0.0f, with_veil(stack, veil), stack);
        });
    }
    Vec3 behind_glass(0.0f);
    if (any(is_bent(stack)))
        behind_glass = select(is_bent(stack), seen_through(pass, stack, pixel_centre(pixel)), behind_glass);
    store(pass.color, pixel, over_opaque(stack, load(pass.opaque, pixel), behind_glass));
    store(pass.coverage, pixel, 1.0f - stack.straight);
}

}  // namespace

void run(const Blend& pass) {
    for_each_pixel_with_fragments(
        pass.raster, pass.geometry, pass.visibility,
        [&](const Pixel& pixel, std::span<const Fragments> lists) { composite(pass, pixel, lists); });
}

END_FORMULAS

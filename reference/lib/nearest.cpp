#include "reference/lib/nearest.h"

#include <optional>

#include "reference/lib/textures.h"
#include "reference/lib/triangles.h"

BEGIN_FORMULAS

namespace {

/// The alpha test of one triangle.
class CutOut {
public:
    CutOut(const ScreenTriangle& screen, const RasterView& view, const Geometry& geometry, const Materials& materials)
        : materials_(materials),
          instance_(element(geometry.instances, screen.instance)),
          material_(element(materials.records, instance_.material)),
          triangle_(load_triangle(geometry, instance_, load_indices(geometry, instance_, screen.id))),
          a_(clip_position(view, instance_, triangle_.a.position)),
          b_(clip_position(view, instance_, triangle_.b.position)),
          c_(clip_position(view, instance_, triangle_.c.position)) {}

    Mask is_solid(const Ivec2& pixel) const {
        const Barycentrics at = barycentrics_at(a_, b_, c_, to_real(pixel) + 0.5f);
        Real alpha = vertex_color(instance_, triangle_, at.weights).w * material_.base_color.w;
        const MapRecord& map = element(materials_.maps, material_.first_map);
        if (material_.map_count > 0 && map.kind == kMapBaseColor) {
            const Footprint footprint =
                footprint_of(map, map_coordinates(map, triangle_, at), kCutOutTaps, kInverseCutOutTaps);
            const TexelQuad quad = cut_out_quad(map, footprint);
            const Uint level_offset = load(materials_.level_offsets, footprint.level + map.first_level);
            alpha *= filtered_alpha(load_quad(materials_, level_offset, quad), quad.share);
        }
        return alpha >= material_.alpha_cutoff;
    }

private:
    const Materials& materials_;
    const Instance& instance_;
    const MaterialRecord& material_;
    Triangle triangle_;
    Vec4 a_;
    Vec4 b_;
    Vec4 c_;
};

template <bool kMasked>
void draw(const ScreenTriangle& triangle, const Bin& bin, const Geometry& geometry, const Materials& materials,
          Nearest& nearest) {
    [[maybe_unused]] std::conditional_t<kMasked, std::optional<CutOut>, bool> cut_out{};
    scan(
        triangle, bin, [&](Int2 pixel, Mask covered, Real depth) __attribute__((always_inline)) {
            const auto at = static_cast<std::size_t>((pixel.y - bin.origin.y) * kBinSide + pixel.x - bin.origin.x);
            const Int bits(as_uint(depth));
            const Int old_bits = load_lanes(&nearest.depths[at]);
            const Uint old_id = load_lanes(&nearest.ids[at]);
            Mask wins = covered && (bits > old_bits || (bits == old_bits && old_id < triangle.id));
            if constexpr (kMasked) {
                if (!any(wins)) return;
                if (!cut_out) cut_out.emplace(triangle, *bin.view, geometry, materials);
                wins = wins && cut_out->is_solid(Ivec2(lane_index() + pixel.x, pixel.y));
            }
            store_lanes(&nearest.depths[at], select(wins, bits, old_bits));
            store_lanes(&nearest.ids[at], select(wins, triangle.id, old_id));
        });
}

}  // namespace

void draw_nearest(const Bin& bin, const Geometry& geometry, const Materials& materials, Nearest& nearest) {
    // The order changes nothing, and solid triangles first save the others' texture reads.
    for (const ScreenTriangle* triangle : bin.triangles) {
        if (!triangle->masked) draw<false>(*triangle, bin, geometry, materials, nearest);
    }
    for (const ScreenTriangle* triangle : bin.triangles) {
        if (triangle->masked) draw<true>(*triangle, bin, geometry, materials, nearest);
    }
}

END_FORMULAS

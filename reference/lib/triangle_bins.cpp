#include "reference/lib/triangle_bins.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "reference/lib/triangles.h"

BEGIN_FORMULAS

namespace {

/// Draws are taken this many at a time, which bounds the memory that waiting triangles take.
constexpr uint kBatchDraws = 2048;
constexpr uint kMostJobs = 64;

struct Snapped {
    Int2 position;
    float depth;
};

Snapped snap(const Vec4& clip) {
    const ScreenVertex vertex = to_screen(clip);
    return {{lane(vertex.position.x, 0), lane(vertex.position.y, 0)}, lane(vertex.depth, 0)};
}

Int2 bins_in(const RasterView& view) {
    return {(static_cast<int>(view.size.x) + kBinSide - 1) / kBinSide,
            (static_cast<int>(view.size.y) + kBinSide - 1) / kBinSide};
}

/// The triangles of some draws, and for each bin those that may touch it.
class Job {
public:
    Job(const Raster& raster, const Geometry& geometry, std::span<const uint> first_bins)
        : raster_(raster), geometry_(geometry), first_bins_(first_bins) {}

    void add(const Draw& draw) {
        draw_ = &draw;
        view_ = &element(raster_.views, draw.view);
        instance_ = &element(geometry_.instances, draw.instance);
        for (uint first = 0; first < draw.meshlet_count; first += kLanes) {
            const Uint slot = Uint(lane_index()) + first;
            const Vec4 sphere = unpack_float4(gather_group(raster_.meshlets, slot + draw.first_meshlet, 0));
            const Mask seen = (instance_->flags & kInstanceDeformed) != 0 ||
                              may_be_seen(*view_, instance_->world_from_object, xyz(sphere), sphere.w);
            for (uint bits = lane_bits(seen && slot < draw.meshlet_count); bits != 0; bits &= bits - 1) {
                add_meshlet(
                    element(raster_.meshlets, draw.first_meshlet + first + static_cast<uint>(std::countr_zero(bits))));
            }
        }
    }

    /// A counting sort by bin.
    void sort() {
        ends_.assign(first_bins_.back() + 1, 0);
        for (const Uint2 entry : entries_) ++ends_[entry.x + 1];
        std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
        sorted_.resize(entries_.size());
        for (const Uint2 entry : entries_) sorted_[ends_[entry.x]++] = &triangles_[entry.y];
    }

    std::span<const ScreenTriangle* const> in_bin(uint bin) const {
        return std::span(sorted_).first(ends_[bin]).subspan(bin == 0 ? 0 : ends_[bin - 1]);
    }

private:
    Vec4 clip_of(const Meshlet& meshlet, Uint slot) const {
        const Uint index = load(raster_.meshlet_vertices, slot + meshlet.first_vertex);
        return clip_position(*view_, *instance_,
                             gather(geometry_.vertices, index + instance_->first_vertex, &Vertex::position));
    }

    void add_meshlet(const Meshlet& meshlet) {
        std::array<int, kMeshletVertices> xs;
        std::array<int, kMeshletVertices> ys;
        std::array<float, kMeshletVertices> depths;
        std::array<uint, kMeshletVertices> codes;
        for (uint first = 0; first < meshlet.vertex_count; first += kLanes) {
            const Vec4 clip = clip_of(meshlet, min(Uint(lane_index()) + first, meshlet.vertex_count - 1));
            const ScreenVertex vertex = to_screen(clip);
            store_lanes(&xs[first], vertex.position.x);
            store_lanes(&ys[first], vertex.position.y);
            store_lanes(&depths[first], vertex.depth);
            store_lanes(&codes[first], outcode(*view_, clip));
        }
        for (uint i = 0; i < meshlet.triangle_count; ++i) {
            const auto [corners, source] = element(raster_.meshlet_triangles, meshlet.first_triangle + i).words;
            const uint a = corners & 0xff;
            const uint b = corners >> 8 & 0xff;
            const uint c = corners >> 16;
            if ((codes[a] & codes[b] & codes[c] & kOutsideView) != 0) continue;
            const uint id = instance_->first_triangle + source;
            if (const uint planes = (codes[a] | codes[b] | codes[c]) & kNeedsClipping; planes != 0) {
                add_clipped({clip_of(meshlet, a), clip_of(meshlet, b), clip_of(meshlet, c)}, planes, id);
            } else {
                add_triangle({{xs[a], ys[a]}, depths[a]}, {{xs[b], ys[b]}, depths[b]}, {{xs[c], ys[c]}, depths[c]}, id);
            }
        }
    }

    /// Sutherland and Hodgman's clipping, then a fan. Every lane holds the same polygon.
    void add_clipped(std::array<Vec4, kMostClippedCorners> polygon, uint planes, uint id) {
        uint count = 3;
        for (uint plane = 0; plane < kClipPlanes; ++plane) {
            // Cutting at the near plane makes corners that may lie beyond any other.
            if (plane == 0 && (planes & 1) == 0) continue;
            const auto before = polygon;
            const uint count_before = std::exchange(count, 0);
            for (uint i = 0; i < count_before; ++i) {
                const Vec4& from = before[i];
                const Vec4& to = before[(i + 1) % count_before];
                const bool from_inside = all(clip_height(plane, from) >= 0.0f);
                const bool to_inside = all(clip_height(plane, to) >= 0.0f);
                if (from_inside && count < kMostClippedCorners) polygon[count++] = from;
                if (from_inside != to_inside && count < kMostClippedCorners) {
                    polygon[count++] = from_inside ? cut_edge(plane, from, to) : cut_edge(plane, to, from);
                }
            }
        }
        for (uint i = 2; i < count; ++i) add_triangle(snap(polygon[0]), snap(polygon[i - 1]), snap(polygon[i]), id);
    }

    [[gnu::always_inline]] void add_triangle(Snapped a, Snapped b, Snapped c, uint id) {
        const Int2 ab = b.position - a.position;
        const Int2 ac = c.position - a.position;
        const std::int64_t area = std::int64_t{ab.x} * ac.y - std::int64_t{ab.y} * ac.x;
        const bool front = (area < 0) != ((instance_->flags & kInstanceMirrored) != 0);
        if (area == 0 ||
            !(front || (instance_->flags & kInstanceDoubleSided) != 0 || (view_->flags & kViewBothSides) != 0))
            return;

        const auto first_pixel = [](int p, int q, int r) {
            return max((min(p, min(q, r)) + kSubpixels / 2 - 1) >> kSubpixelBits, 0);
        };
        const auto last_pixel = [](int p, int q, int r, uint size) {
            return min((max(p, max(q, r)) - kSubpixels / 2) >> kSubpixelBits, static_cast<int>(size) - 1);
        };
        const Int2 first(first_pixel(a.position.x, b.position.x, c.position.x),
                         first_pixel(a.position.y, b.position.y, c.position.y));
        const Int2 last(last_pixel(a.position.x, b.position.x, c.position.x, view_->size.x),
                        last_pixel(a.position.y, b.position.y, c.position.y, view_->size.y));
        if (first.x > last.x || first.y > last.y) return;

        if (area < 0) std::swap(b, c);
        const int columns = bins_in(*view_).x;
        for (int y = first.y / kBinSide; y <= last.y / kBinSide; ++y) {
            for (int x = first.x / kBinSide; x <= last.x / kBinSide; ++x) {
                entries_.emplace_back(first_bins_[draw_->view] + static_cast<uint>(y * columns + x),
                                      static_cast<uint>(triangles_.size()));
            }
        }
        triangles_.push_back({{a.position, b.position, c.position},
                              {a.depth, b.depth, c.depth},
                              id,
                              draw_->instance,
                              (instance_->flags & kInstanceMasked) != 0,
                              first,
                              last});
    }

    const Raster& raster_;
    const Geometry& geometry_;
    std::span<const uint> first_bins_;
    const Draw* draw_ = nullptr;
    const RasterView* view_ = nullptr;
    const Instance* instance_ = nullptr;
    std::vector<ScreenTriangle> triangles_;
    std::vector<Uint2> entries_;  // A bin and a triangle.
    std::vector<uint> ends_;
    std::vector<const ScreenTriangle*> sorted_;
};

Bin locate(const Raster& raster, std::span<const uint> first_bins, uint index) {
    const auto view_index = static_cast<uint>(std::ranges::upper_bound(first_bins, index) - first_bins.begin() - 1);
    const RasterView& view = element(raster.views, view_index);
    const auto local = static_cast<int>(index - first_bins[view_index]);
    const Int2 origin = Int2(local % bins_in(view).x, local / bins_in(view).x) * kBinSide;
    const Int2 rest = Int2(view.size) - origin;
    return {&view, origin, {min(rest.x, kBinSide), min(rest.y, kBinSide)}, {}};
}

}  // namespace

void for_each_bin(const Raster& raster, const Geometry& geometry, const std::function<void(const Bin&)>& draw) {
    std::vector<uint> first_bins = {0};
    for (uint view = 0; view < raster.views.width; ++view) {
        const Int2 bins = bins_in(element(raster.views, view));
        first_bins.push_back(first_bins.back() + static_cast<uint>(bins.x * bins.y));
    }
    for (uint first = 0; first < raster.draws.width; first += kBatchDraws) {
        const uint count = min(raster.draws.width - first, kBatchDraws);
        std::vector<Job> jobs(min(count, kMostJobs), Job(raster, geometry, first_bins));
        parallel_for(jobs.size(), [&](std::size_t job) {
            for (std::size_t i = count * job / jobs.size(); i < count * (job + 1) / jobs.size(); ++i) {
                jobs[job].add(element(raster.draws, first + static_cast<uint>(i)));
            }
            jobs[job].sort();
        });
        parallel_for(first_bins.back(), [&](std::size_t index) {
            std::vector<const ScreenTriangle*> triangles;
            for (const Job& job : jobs) {
                const auto some = job.in_bin(static_cast<uint>(index));
                triangles.insert(triangles.end(), some.begin(), some.end());
            }
            if (triangles.empty()) return;
            Bin bin = locate(raster, first_bins, static_cast<uint>(index));
            bin.triangles = triangles;
            draw(bin);
        });
    }
}

END_FORMULAS

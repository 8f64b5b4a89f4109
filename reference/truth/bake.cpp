#include "reference/truth/bake.h"

#include <algorithm>

#include "common/frame/exposure.h"
#include "common/scene/bake_key.h"
#include "common/shading/color.h"
#include "common/support/error.h"
#include "reference/truth/path.h"
#include "reference/truth/tasks.h"
#include "reference/truth/truth.h"

namespace twinlight {
namespace {

using namespace truth;

constexpr std::array<Float3, kVolumeDirections> kAxes = {
    {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};

constexpr uint kFeelers = 64;
/// A cell that sees more backs of one-sided surfaces than this is inside something, or behind a wall.
constexpr uint kMostHiddenFeelers = kFeelers / 4;
/// A centre that lies in a surface would see both sides of it at once.
constexpr float kLeastClearanceCells = 0.01f;

struct Grid {
    Vector3<uint> cells;
    Float3 cell_size;

    std::size_t count() const { return std::size_t{cells.x} * cells.y * cells.z; }
    Vector3<uint> place(std::size_t cell) const {
        return Vector3<uint>(Vector3<std::size_t>(cell % cells.x, cell / cells.x % cells.y, cell / cells.x / cells.y));
    }
    /// Relative to the middle of the box.
    Float3 centre(std::size_t cell) const { return (Float3(place(cell)) + 0.5f - Float3(cells) * 0.5f) * cell_size; }

    std::optional<std::size_t> neighbour(std::size_t cell, uint direction) const {
        const int axis = static_cast<int>(direction / 2);
        const std::size_t stride = axis == 0 ? 1 : axis == 1 ? cells.x : std::size_t{cells.x} * cells.y;
        const uint at = place(cell)[axis];
        if (direction % 2 == 0) return at + 1 < cells[axis] ? std::optional(cell + stride) : std::nullopt;
        return at > 0 ? std::optional(cell - stride) : std::nullopt;
    }
};

/// The back of a two-sided surface can be the inside of a room, so it counts only if it hems the cell in: when backs
/// are nearly all that the cell sees, and two of them face each other across less than two cells.
bool is_buried(const World& world, const Float3& centre, const Float3& cell_size) {
    uint hidden = 0;
    uint backs = 0;
    float narrowest_cells = kFar;
    for (uint pair = 0; pair < kFeelers / 2; ++pair) {
        const Float3 direction = sample_cap(1, lattice_point(pair, 2.0f / kFeelers));
        float across = 0;
        for (const float way : {1.0f, -1.0f}) {
            const Hit hit = world.nearest({centre, direction * way}, Sight::kOpaque, 0);
            across += hit.distance;
            if (!hit) continue;
            const Point point = world.point_at(hit, direction * -way);
            if (hit.distance < kLeastClearanceCells * smallest(cell_size)) return true;
            backs += point.behind ? 1 : 0;
            hidden += point.behind && !point.material->double_sided ? 1 : 0;
        }
        narrowest_cells = min(narrowest_cells, across * norm(divide(direction, cell_size)));
    }
    return hidden > kMostHiddenFeelers || (backs > kFeelers - kMostHiddenFeelers && narrowest_cells < 2);
}

/// A surface that faces +X has the wall's cells behind it, so their +X comes from the open cell on that side. Any other
/// direction serves the surfaces that run into the wall from both sides, and takes the dimmer one: a little shade in a
/// bright corner passes for occlusion, where a glow in a dark room does not.
Float3 borrowed(const Grid& grid, const std::vector<char>& buried, const std::vector<Float3>& irradiance,
                std::size_t cell, uint direction) {
    const auto open_value = [&](uint side) -> const Float3* {
        const auto other = grid.neighbour(cell, side);
        return other && buried[*other] == 0 ? &irradiance[*other * kVolumeDirections + direction] : nullptr;
    };
    if (const Float3* ahead = open_value(direction)) return *ahead;
    const Float3* dimmest = nullptr;
    for (uint side = 0; side < kVolumeDirections; ++side) {
        const Float3* value = side / 2 == direction / 2 ? nullptr : open_value(side);
        if (value != nullptr && (dimmest == nullptr || luminance(*value) < luminance(*dimmest))) dimmest = value;
    }
    return dimmest != nullptr ? *dimmest : *open_value(direction ^ 1u);
}

/// Works inwards from the open cells, a layer at a time.
void fill_buried(const Grid& grid, std::vector<char> buried, std::vector<Float3>& irradiance) {
    std::vector<std::size_t> layer;
    for (std::size_t cell = 0; cell < grid.count(); ++cell) {
        if (buried[cell] == 0) layer.push_back(cell);
    }
    while (!layer.empty()) {
        std::vector<std::size_t> next;
        for (const std::size_t cell : layer) {
            for (uint side = 0; side < kVolumeDirections; ++side) {
                const auto other = grid.neighbour(cell, side);
                if (other && buried[*other] != 0) next.push_back(*other);
            }
        }
        std::ranges::sort(next);
        next.erase(std::unique(next.begin(), next.end()), next.end());
        for (const std::size_t cell : next) {
            for (uint direction = 0; direction < kVolumeDirections; ++direction)
                irradiance[cell * kVolumeDirections + direction] = borrowed(grid, buried, irradiance, cell, direction);
        }
        for (const std::size_t cell : next) buried[cell] = 0;
        layer = std::move(next);
    }
}

}  // namespace

Bake bake_volume(const Scene& scene, const Volume& volume, const BakeOptions& options) {
    check_sampling(options.samples, options.bounces);
    const ExactFloatingPoint exact;
    const Scene part = stationary_part(scene);
    Stage stage(part, snapshot_at(part, 0), volume.box.centre(), exposure_of(scene));
    const Vector3<uint> cells(volume.cells_x, volume.cells_y, volume.cells_z);
    const Grid grid{cells, divide(Float3(volume.box.high - volume.box.low), Float3(cells))};

    Bake bake{.irradiance = std::vector<Float3>(grid.count() * kVolumeDirections)};
    std::vector<char> buried(grid.count());
    parallel_for(grid.count(), [&](std::size_t cell) {
        buried[cell] = is_buried(stage.world, grid.centre(cell), grid.cell_size) ? 1 : 0;
    });
    stage.guide.learn(static_cast<double>(bake.irradiance.size()) * options.samples, options.bounces, [&](uint index) {
        const std::size_t cell = scramble(index) % grid.count();
        const Point meter = point_in_the_air(grid.centre(cell), kAxes[index % kVolumeDirections]);
        return buried[cell] == 0 ? std::optional(meter) : std::nullopt;
    });
    run_tasks(grid.count(), options.progress, [&](std::size_t cell) {
        if (buried[cell] != 0) return;
        PathTracer tracer(stage, options.bounces);
        for (uint direction = 0; direction < kVolumeDirections; ++direction) {
            // All cells draw the same numbers, so that neighbours err alike and the noise does not show as blotches.
            Double3 sum;
            for (uint sample = 0; sample < options.samples; ++sample)
                sum += Double3(tracer.ambient_irradiance(grid.centre(cell), kAxes[direction], {direction, sample}));
            bake.irradiance[cell * kVolumeDirections + direction] = Float3(sum * (1.0 / options.samples));
        }
    });
    bake.buried_cells = std::ranges::count(buried, 1);
    if (bake.buried_cells == grid.count())
        throw InputError("every cell of the volume is inside an object or behind a one-sided surface");
    fill_buried(grid, std::move(buried), bake.irradiance);
    return bake;
}

}  // namespace twinlight

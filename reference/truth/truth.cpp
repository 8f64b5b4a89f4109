#include "reference/truth/truth.h"

#include <fmt/core.h>

#include "common/frame/camera.h"
#include "common/frame/exposure.h"
#include "common/frame/planner.h"
#include "common/layout/passes/sector_gather.h"
#include "common/support/error.h"
#include "reference/truth/openness.h"
#include "reference/truth/path.h"
#include "reference/truth/tasks.h"

namespace twinlight {
namespace {

using namespace truth;

/// Each of Part, and then these.
enum Tally : uint { kColor = kPartCount, kSunVisibility, kCosineOcclusion, kOcclusion, kTallyCount };

constexpr std::array<TruthLayer Truth::*, kTallyCount> kLayers = {
    &Truth::emission,     &Truth::direct, &Truth::ambient,        &Truth::indirect,         &Truth::reflection,
    &Truth::transmission, &Truth::color,  &Truth::sun_visibility, &Truth::cosine_occlusion, &Truth::occlusion};

constexpr uint kTileSide = 8;
constexpr uint kMostRuns = 4;
constexpr uint kLeastSamplesForMostRuns = 64;

/// The spread of low-discrepancy samples says little about the error of their mean. So a pixel's samples come in a few
/// runs, each scrambled independently, and the runs' means give an unbiased variance.
struct Run {
    std::array<Double3, kTallyCount> sums;
    uint samples = 0;
};

Estimate estimate(std::span<const Run> runs, uint tally, uint samples, float scale) {
    Double3 sum;
    for (const Run& run : runs) sum += run.sums[tally];
    const Float3 mean(sum * (double{scale} / samples));
    if (runs.size() < 2) return {mean};
    float spread = 0;
    for (const Run& run : runs)
        spread +=
            square(luminance(Float3(run.sums[tally] * (double{scale} / run.samples)) - mean)) * to_real(run.samples);
    return {mean, spread / (static_cast<float>(runs.size() - 1) * to_real(samples))};
}

class Film {
public:
    Film(const Scene& scene, const Snapshot& snapshot, const TruthOptions& options)
        : options_(options),
          lens_(make_lens(snapshot.camera, options.size, scene.stud)),
          view_(make_view(lens_, lens_.eye, scene.stud, exposure_of(scene))),
          stage_(scene, snapshot, lens_.eye, view_.exposure),
          tallies_(options.surface_layers ? kTallyCount : kSunVisibility) {
        const std::size_t pixels = std::size_t{options.size.x} * options.size.y;
        truth_.size = options.size;
        for (uint tally = 0; tally < tallies_; ++tally) (truth_.*kLayers[tally]).resize(pixels);
        truth_.coverage.resize(pixels);
        if (!options.surface_layers) return;
        truth_.depth.resize(pixels);
        truth_.normal.resize(pixels);
        truth_.albedo.resize(pixels);
    }

    Truth expose() {
        const Uint2 size = options_.size;
        study_sky();
        const uint columns = (size.x + kTileSide - 1) / kTileSide;
        const uint tiles = columns * ((size.y + kTileSide - 1) / kTileSide);
        run_tasks(tiles, options_.progress, [&](std::size_t tile) {
            PathTracer tracer(stage_, options_.bounces, options_.clamp / view_.exposure);
            const Uint2 corner = Uint2(tile % columns, tile / columns) * kTileSide;
            for (uint y = corner.y; y < min(corner.y + kTileSide, size.y); ++y) {
                for (uint x = corner.x; x < min(corner.x + kTileSide, size.x); ++x) expose_pixel(tracer, {x, y});
            }
        });
        return std::move(truth_);
    }

private:
    Ray ray_through(Float2 place) const {
        const Float3 direction = -towards_viewer(view_, place);
        if (lens_.orthographic) return {world_from_view(view_, view_position(view_, place, 0)), direction};
        return {.direction = direction, .near = view_.near_depth / dot3(direction, view_.forward)};
    }

    void study_sky() {
        const double paths = static_cast<double>(truth_.color.size()) * options_.samples;
        stage_.guide.learn(paths, options_.bounces, [&](uint index) {
            return opaque_point(ray_through(Sampler(0, index).pair(0) * Float2(options_.size)));
        });
    }

    std::optional<Point> opaque_point(const Ray& ray) const {
        const Hit hit = stage_.world.nearest(ray, Sight::kOpaqueCamera, 0);
        return hit ? std::optional(stage_.world.point_at(hit, -ray.direction)) : std::nullopt;
    }

    void expose_pixel(PathTracer& tracer, Uint2 pixel) {
        const uint index = pixel.y * options_.size.x + pixel.x;
        const Ray centre_ray = ray_through(Float2(pixel) + 0.5f);
        const std::optional<Point> centre = options_.surface_layers ? opaque_point(centre_ray) : std::nullopt;
        if (centre) {
            truth_.depth[index] = dot3(centre->surface.position, view_.forward);
            truth_.normal[index] = centre->surface.normal;
            if (!centre->material->unlit) truth_.albedo[index] = Bsdf(*centre).diffuse_albedo();
        }

        std::array<Run, kMostRuns> runs{};
        const uint run_count = min(options_.samples >= kLeastSamplesForMostRuns ? kMostRuns : 2, options_.samples);
        uint covered = 0;
        for (uint number = 0; number < run_count; ++number) {
            Run& run = runs[number];
            run.samples = (options_.samples + number) / run_count;
            for (uint sample = 0; sample < run.samples; ++sample) {
                const Sampler sampler(scramble(options_.seed) + index * kMostRuns + number, sample);
                const Ray ray = options_.antialias ? ray_through(Float2(pixel) + sampler.pair(0)) : centre_ray;
                const PathResult path = tracer.radiance(ray, sampler);
                for (uint part = 0; part < kPartCount; ++part) run.sums[part] += Double3(path.parts[part]);
                run.sums[kColor] += Double3(path.sum());
                covered += path.covered ? 1 : 0;
                if (options_.surface_layers)
                    add_openness(options_.antialias ? opaque_point(ray) : centre, sampler, run);
            }
        }
        for (uint tally = 0; tally < tallies_; ++tally) {
            (truth_.*kLayers[tally])[index] = estimate(std::span(runs).first(run_count), tally, options_.samples,
                                                       tally <= kColor ? view_.exposure : 1);
        }
        truth_.coverage[index] = to_real(covered) / to_real(options_.samples);
    }

    void add_openness(const std::optional<Point>& point, const Sampler& sampler, Run& run) const {
        const Openness open =
            point ? openness_at(stage_, *point, kOcclusionRadiusStuds * view_.stud, sampler) : Openness();
        run.sums[kSunVisibility] += Double3(open.sun);
        run.sums[kCosineOcclusion] += Double3(open.cosine_weighted);
        run.sums[kOcclusion] += Double3(open.evenly_weighted);
    }

    const TruthOptions& options_;
    Lens lens_;
    View view_;
    Stage stage_;
    uint tallies_;
    Truth truth_;
};

}  // namespace

void check_sampling(uint samples, uint bounces) {
    if (samples < 1 || samples > kMostTruthSamples)
        throw InputError(fmt::format("the number of samples must be from 1 to {}", kMostTruthSamples));
    if (bounces > kMostTruthBounces)
        throw InputError(fmt::format("the number of bounces must be at most {}", kMostTruthBounces));
}

Truth trace_truth(const Scene& scene, const TruthOptions& options) {
    check_sampling(options.samples, options.bounces);
    if (min(options.size.x, options.size.y) < 1 || max(options.size.x, options.size.y) > kLargestFrameSide)
        throw InputError(fmt::format("each side of the picture must be from 1 to {}", kLargestFrameSide));
    if (!(options.clamp >= 0)) throw InputError("the clamp must be 0 or more");
    const ExactFloatingPoint exact;
    return Film(scene, snapshot_at(scene, options.time), options).expose();
}

}  // namespace twinlight

#include "reference/truth/path.h"

#include <numeric>

namespace twinlight::truth {
namespace {

/// Shadow rays to lamps at the first surface, where noise shows the most. Later surfaces get one.
constexpr uint kFirstLampPicks = 4;
/// A path this dim, against the first bounce's, is the first that Russian roulette may end.
constexpr float kRouletteThroughput = 0.5f;

/// What each vertex draws from the sampler.
enum Dimension : uint { kChoices, kDirection, kSky, kSun, kLightChoices, kEmitter, kLamp, kShadow, kVertexDimensions };

enum class Source { kLamp, kSky, kSurface };

}  // namespace

Float3 PathResult::sum() const { return std::accumulate(parts.begin(), parts.end(), Float3()); }

class PathTracer::Path {
public:
    Path(PathTracer& tracer, const Sampler& sampler) : tracer_(tracer), stage_(tracer.stage_), sampler_(sampler) {}

    void follow(const Ray& first_ray) {
        ray_ = first_ray;
        while (advance()) {
        }
    }

    void follow_from_meter(const Point& point) {
        metering_ = true;
        if (scatter(point, Bsdf::meter(point))) follow(ray_);
    }

    PathResult result;

private:
    Float2 pair(Dimension which) const {
        return sampler_.pair(kCallerDimensions + vertex_ * kVertexDimensions + which);
    }
    uint noise(Dimension which) const { return sampler_.bits(vertex_ * kVertexDimensions + which); }

    /// Light that the path has carried all the way to the surface at `depth`, and that leaves it with `value`.
    void add(uint depth, Source source, const Split& value, Float3 light) {
        light *= throughput_;
        if (depth > 0) {
            light *= value.sum();
            const float brightest = largest(light * first_.sum());
            if (tracer_.clamp_ > 0 && brightest > tracer_.clamp_) light *= tracer_.clamp_ / brightest;
            source = Source::kSurface;
        }
        const Split& split = depth > 0 ? first_ : value;
        auto& parts = result.parts;
        if (through_pane_) {
            parts[kTransmission] += split.sum() * light;
        } else if (source == Source::kLamp) {
            parts[kDirect] += split.sum() * light;
        } else {
            parts[source == Source::kSky ? kAmbient : kIndirect] += split.diffuse * light;
            parts[kReflection] += split.glossy * light;
            parts[kTransmission] += split.transmitted * light;
        }
    }

    /// Light that the current ray has found by itself. Light samples draw the same with `light_density`.
    void add_found(Source source, const Float3& radiance, float light_density) {
        if (depth_ == 0) {
            result.parts[through_pane_ ? kTransmission : kEmission] += radiance * throughput_;
            return;
        }
        const float weight = density_ > 0 ? mis_weight(density_, light_density) : 1;
        add(depth_ - 1, source, depth_ == 1 ? first_ : Split{Float3(1)}, radiance * weight);
    }

    void add_if_visible(Source source, const Point& point, const LightSample& light, const Split& value) {
        if (!(largest(value.sum() * light.radiance) > 0)) return;
        Float3 arriving = light.radiance;
        if (light.shadow) {
            const Ray ray = light.distance < kFar
                                ? point.ray_to(point.surface.position + light.incoming * light.distance)
                                : point.ray(light.incoming);
            arriving *= stage_.world.transmittance(ray, noise(kShadow));
        }
        add(depth_, source, value, arriving);
    }

    void add_sampled(Source source, const Point& point, const Bsdf& bsdf, const LightSample& light) {
        if (!(light.density > 0)) return;
        const Scatter scatter = bsdf.evaluate(light.incoming);
        const float weight = light.has_extent ? mis_weight(light.density, scatter.density) : 1;
        add_if_visible(source, point, light, scatter.value * (weight / light.density));
    }

    bool sees_lamps() const { return !metering_ || depth_ > 0; }

    void sample_lights(const Point& point, const Bsdf& bsdf, const Distribution& sky_tiles) {
        const Float3& position = point.surface.position;
        auto& candidates = tracer_.candidates_;
        candidates.clear();
        if (sees_lamps()) {
            stage_.lamps.gather(point.surface, bsdf.is_translucent(), depth_ == 0 ? kFirstLampPicks : 1, candidates);
            if (stage_.sun.shines()) add_sampled(Source::kLamp, point, bsdf, stage_.sun.sample(pair(kSun)));
        }
        if (!sky_tiles.empty()) add_sampled(Source::kSky, point, bsdf, stage_.sky.sample(sky_tiles, pair(kSky)));
        if (candidates.empty() && !stage_.emitters.can_sample()) return;
        const Float2 choices = pair(kLightChoices);
        if (stage_.emitters.can_sample())
            add_sampled(Source::kSurface, point, bsdf, stage_.emitters.sample(position, pair(kEmitter), choices.x));
        if (candidates.empty()) return;
        Lamps::choose(candidates, choices.y, [&, random = pair(kLamp)](const Lamps::Candidate& candidate) {
            add_sampled(Source::kLamp, point, bsdf, stage_.lamps.sample(candidate, position, random));
        });
    }

    /// The sun and rect lights are not geometry, and may ignore it, so a bounce is held against them apart.
    void meet_lamps(const Point& point, const Bounce& bounce) {
        const auto meet = [&](const LightSample& light) {
            if (!(light.density > 0)) return;
            const float weight = bounce.density > 0 ? mis_weight(bounce.density, light.density) : 1;
            add_if_visible(Source::kLamp, point, light, bounce.weight * weight);
        };
        if (stage_.sun.shines() && sees_lamps()) meet(stage_.sun.towards(bounce.incoming));
        for (const Lamps::Candidate& candidate : tracer_.candidates_)
            meet(stage_.lamps.towards(candidate, point.surface.position, bounce.incoming));
    }

    bool pass_pane(const Point& point, const Float3& share) {
        throughput_ *= share;
        through_pane_ = through_pane_ || depth_ == 0;
        ray_ = point.ray(ray_.direction);
        ++vertex_;
        return largest(share) > 0 && ++panes_ < kMostPanes;
    }

    /// Lights a surface and chooses the next ray. False ends the path.
    bool scatter(const Point& point, const Bsdf& bsdf) {
        const Distribution& sky_tiles = stage_.guide.tiles_at(point.surface.position, point.surface.geometric_normal);
        sample_lights(point, bsdf, sky_tiles);
        const Float2 choices = pair(kChoices);
        const std::optional<Bounce> bounce = bsdf.sample(choices.x, pair(kDirection));
        if (!bounce) return false;
        if (bounce->straight) return pass_pane(point, bounce->weight.sum());
        meet_lamps(point, *bounce);

        if (depth_ == 0) {
            first_ = bounce->weight;
        } else {
            throughput_ *= bounce->weight.sum();
            const float survival = largest(throughput_) / kRouletteThroughput;
            if (!(choices.y < survival)) return false;
            if (survival < 1) throughput_ *= 1 / survival;
        }
        density_ = bounce->density;
        sky_tiles_ = &sky_tiles;
        scattered_at_ = point.surface.position;
        ray_ = point.ray(bounce->incoming);
        ++depth_;
        ++vertex_;
        return true;
    }

    void add_sky(const Float3& share) {
        if (largest(share) <= 0) return;
        const LightSample sky = stage_.sky.towards(*sky_tiles_, ray_.direction);
        add_found(Source::kSky, sky.radiance * share, sky.density);
    }

    /// Traces the current ray and deals with what it meets. False ends the path.
    bool advance() {
        const World& world = stage_.world;
        const bool last = depth_ > tracer_.bounces_;
        if (last && !world.has_glow()) {
            if (!stage_.sky.is_black()) add_sky(world.transmittance(ray_, noise(kDirection)));
            return false;
        }
        const Hit hit = world.nearest(ray_, depth_ == 0 ? Sight::kCamera : Sight::kAll, noise(kDirection));
        if (!hit) {
            add_sky(Float3(1));
            return false;
        }
        result.covered = true;
        const Point point = world.point_at(hit, -ray_.direction);
        if (largest(point.absorption) > 0) {
            const Float3 halvings = point.absorption * -hit.distance;
            throughput_ *= Float3(power_of_two(halvings.x), power_of_two(halvings.y), power_of_two(halvings.z));
        }
        if (largest(point.emitted) > 0)
            add_found(Source::kSurface, point.emitted, stage_.emitters.density(scattered_at_, hit, point));
        if (point.material->unlit) return false;
        if (last) return point.material->transmission > 0 && pass_pane(point, Bsdf(point).straight_through());
        return scatter(point, Bsdf(point));
    }

    PathTracer& tracer_;
    const Stage& stage_;
    const Sampler& sampler_;
    Ray ray_;
    uint depth_ = 0;   ///< How often the path has scattered.
    uint vertex_ = 0;  ///< Counts panes too.
    uint panes_ = 0;
    Split first_;           ///< The weight of the first bounce, by lobe.
    Float3 throughput_{1};  ///< Of everything else so far.
    Float3 scattered_at_;
    float density_ = 0;
    const Distribution* sky_tiles_ = &stage_.sky.powers();
    bool through_pane_ = false;
    bool metering_ = false;
};

PathResult PathTracer::radiance(const Ray& camera_ray, const Sampler& sampler) {
    Path path(*this, sampler);
    path.follow(camera_ray);
    return path.result;
}

Float3 PathTracer::ambient_irradiance(const Float3& position, const Float3& normal, const Sampler& sampler) {
    Path path(*this, sampler);
    path.follow_from_meter(point_in_the_air(position, normal));
    return path.result.sum() * kPi;
}

}  // namespace twinlight::truth

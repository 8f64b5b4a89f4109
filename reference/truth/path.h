// The path tracer: next-event estimation on every kind of light, weighed against the surfaces' own samples.
#pragma once

#include <array>

#include "reference/truth/bsdf.h"
#include "reference/truth/stage.h"

namespace twinlight::truth {

/// See Truth for their meanings.
enum Part : uint { kEmission, kDirect, kAmbient, kIndirect, kReflection, kTransmission, kPartCount };

struct PathResult {
    std::array<Float3, kPartCount> parts;
    bool covered = false;

    Float3 sum() const;
};

/// The dimensions of a Sampler that paths leave to their caller.
constexpr uint kCallerDimensions = 4;

/// For one thread.
class PathTracer {
public:
    /// `clamp` is in nits; see TruthOptions.
    PathTracer(const Stage& stage, uint bounces, float clamp = 0) : stage_(stage), bounces_(bounces), clamp_(clamp) {}

    PathResult radiance(const Ray& camera_ray, const Sampler& sampler);

    /// On a small surface in mid-air, from everything but the sun's and the lamps' own rays.
    Float3 ambient_irradiance(const Float3& position, const Float3& normal, const Sampler& sampler);

private:
    class Path;

    const Stage& stage_;
    uint bounces_;
    float clamp_;
    std::vector<Lamps::Candidate> candidates_;
};

}  // namespace twinlight::truth

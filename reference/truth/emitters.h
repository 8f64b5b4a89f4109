// Emissive triangles, chosen by their power.
#pragma once

#include "reference/truth/distribution.h"
#include "reference/truth/light_sample.h"
#include "reference/truth/world.h"

namespace twinlight::truth {

class Emitters {
public:
    explicit Emitters(const World& world);

    bool can_sample() const { return !powers_.empty(); }
    /// `random` chooses the triangle and the point, which keeps both stratified. `fine` gives back the digits that the
    /// choice uses up.
    LightSample sample(const Float3& from, Float2 random, float fine) const;

    /// With which `sample` draws the point that a ray from `from` hit.
    float density(const Float3& from, const Hit& hit, const Point& point) const;

private:
    struct Patch {
        uint body;
        uint triangle;
        float area;
    };

    const World& world_;
    std::vector<Patch> patches_;
    std::vector<uint> first_patch_;  ///< Of each body, or kNone.
    Distribution powers_;
};

}  // namespace twinlight::truth

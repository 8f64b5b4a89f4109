// Point, spot and rect lights, found through the light tree and chosen by what each would add.
#pragma once

#include "common/frame/light_tree.h"
#include "common/scene/snapshot.h"
#include "common/shading/surface.h"
#include "reference/truth/light_sample.h"
#include "reference/truth/rectangle.h"

namespace twinlight::truth {

class Lamps {
public:
    struct Candidate {
        uint lamp = 0;
        float chance = 0;  ///< That it is among the chosen.
    };

    Lamps(const Snapshot& snapshot, const Double3& origin, float stud);

    /// Lists the lamps that reach a surface, with chances that add up to about `picks`. With more than one pick, lamps
    /// that need no ray are certain.
    void gather(const Surface& surface, bool both_sides, uint picks, std::vector<Candidate>& candidates) const;

    /// Calls `visit` for the chosen: those at whose step the running sum of chances passes `random` plus a whole
    /// number.
    static void choose(std::span<const Candidate> candidates, float random, const auto& visit) {
        for (const Candidate& candidate : candidates) {
            random += candidate.chance;
            if (random < 1) continue;
            random -= 1;
            visit(candidate);
        }
    }

    LightSample sample(const Candidate& candidate, const Float3& from, Float2 random) const;
    /// No sample unless it is a rect that lies that way.
    LightSample towards(const Candidate& candidate, const Float3& from, const Float3& incoming) const;

private:
    struct Lamp {
        LightRecord record;
        std::optional<Rectangle> rectangle;
        bool shadow = false;
    };

    float promise(const Lamp& lamp, const Surface& surface, bool both_sides) const;
    LightSample on_rectangle(const Candidate& candidate, const Float3& from, const SeenRectangle& seen,
                             const Float3& offset) const;

    std::vector<Lamp> lamps_;
    LightTree tree_;
    float greatest_falloff_;
};

}  // namespace twinlight::truth

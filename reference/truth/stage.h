// All that paths are traced through: a scene's objects and lights at one moment. Threads share it.
#pragma once

#include "reference/truth/emitters.h"
#include "reference/truth/lamps.h"
#include "reference/truth/sky_guide.h"

namespace twinlight::truth {

struct Stage {
    /// `scene` must outlive it.
    Stage(const Scene& scene, const Snapshot& snapshot, const Double3& origin, float exposure)
        : world(scene, snapshot, origin, exposure),
          emitters(world),
          lamps(snapshot, origin, scene.stud),
          sky(scene.environment),
          guide(world, sky),
          sun(snapshot.sun) {}

    World world;
    Emitters emitters;
    Lamps lamps;
    SkyLight sky;
    SkyGuide guide;
    SunDisc sun;
};

}  // namespace twinlight::truth

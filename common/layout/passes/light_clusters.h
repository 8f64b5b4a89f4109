// Lists, for each cluster within reach, the lights whose range may touch it, in tree order.
#pragma once

#include "common/layout/lights.h"
#include "common/layout/view.h"

BEGIN_LAYOUT

struct LightClusters {
    ReadLightRecord lights;
    ReadLightNode tree;
    WriteR32Uint clusters;
    ClusterGrid grid;
    View view;  // Without jitter.
};

END_LAYOUT

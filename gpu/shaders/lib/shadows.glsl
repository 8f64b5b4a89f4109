// How much of a light of `pass.lighting` reaches a surface, from 0 to 1.
#pragma once

#include "common/shading/surface.h"

float sun_visibility(const Surface surface) { return 1.0f; }

float local_visibility(const LightRecord light, const Surface surface) { return 1.0f; }

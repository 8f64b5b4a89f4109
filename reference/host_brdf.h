// The passes' own BRDF, tables and all, for code that runs outside a frame plan: the path tracer, and tests.
#pragma once

#include "common/shading/layered_brdf.h"

namespace twinlight {

Brdf brdf_on_host(const Surface& surface);
Brdf brdf_on_host(const Surface& surface, const Layering& layering);

}  // namespace twinlight

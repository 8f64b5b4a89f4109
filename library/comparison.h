// The work behind compare_backends, for callers that have a device open.
#pragma once

#include "gpu/backend.h"
#include "twinlight/compare.h"

namespace twinlight {

/// `scene` must be valid. Runs on siblings of `device`.
Comparison compare_on(const GpuBackend& device, const Scene& scene, const CompareOptions& options);

}  // namespace twinlight

#include "common/layout/passes/light_clusters.h"

#include "gpu/recorder.h"

namespace twinlight {

void record(Recorder& recorder, const LightClusters& /*pass*/) { recorder.dispatch_groups(kClusters); }

}  // namespace twinlight

// Plans the light that arrives from all around: the sky, reflection probes and irradiance volumes.
#pragma once

#include "common/frame/probe_key.h"
#include "common/frame/probes.h"

namespace twinlight {

/// What all views share.
struct AmbientTables {
    SkyPlanner sky;
    VolumeAtlas volumes;
    ProbeAtlas probes;
};

/// One view's part.
class AmbientPlanner {
public:
    /// Fills `lighting.ambient` and adds its feature bits. A frame in which nothing has changed gets no pass or upload.
    void plan(const Frame& frame, const World& world, AmbientTables& tables, Lighting& lighting);

private:
    std::optional<uint> revision_;
    Double3 origin_;
    Buffer<ProbeRecord> probes_;
    Buffer<VolumeRecord> volumes_;
    ProbeKey key_;
};

}  // namespace twinlight

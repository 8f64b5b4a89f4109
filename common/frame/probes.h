// Captures the scene's reflection probes into the one atlas that all views share.
#pragma once

#include "common/frame/drawing.h"
#include "common/frame/probe_key.h"
#include "common/frame/sky.h"
#include "common/frame/volumes.h"

namespace twinlight {

/// Uploads the records for the frame's origin.
Buffer<ProbeRecord> probe_records(const Frame& frame);

class ProbeAtlas {
public:
    /// Captures and prefilters every probe, unless the subject is the one captured last. Nothing about the view that
    /// asks shows in the result.
    void update(const Frame& frame, const World& world, SkyPlanner& sky, const VolumeAtlas& volumes,
                const ProbeSubject& subject);

    /// Fills the probes' part of `lighting` and adds their feature bit.
    void bind(const Buffer<ProbeRecord>& records, Lighting& lighting) const;

    void clear(PlanBuilder& builder);

private:
    std::optional<ProbeSubject> captured_;
    Buffer<Rgba16f> maps_;
};

}  // namespace twinlight

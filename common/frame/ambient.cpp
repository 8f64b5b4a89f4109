#include "common/frame/ambient.h"

namespace twinlight {

void AmbientPlanner::plan(const Frame& frame, const World& world, AmbientTables& tables, Lighting& lighting) {
    lighting.ambient = tables.sky.plan(frame.builder, frame.scene.environment);
    tables.volumes.update(frame.builder, frame.scene);
    if (revision_ != frame.scene.revisions.probes || origin_ != frame.origin) {
        revision_ = frame.scene.revisions.probes;
        origin_ = frame.origin;
        probes_ = probe_records(frame);
        volumes_ = tables.volumes.records(frame);
    }
    tables.volumes.bind(volumes_, lighting);

    if (frame.scene.probes.empty()) {
        key_ = {};
        tables.probes.clear(frame.builder);
        return;
    }
    const ProbeSubject subject = key_.update(frame, world.instances);
    tables.probes.update(frame, world, tables.sky, tables.volumes, subject);
    tables.probes.bind(probes_, lighting);
}

}  // namespace twinlight

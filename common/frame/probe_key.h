// Notices when what probes see has changed.
#pragma once

#include "common/frame/instance_table.h"

namespace twinlight {

struct ProbeSubject {
    std::uint64_t key = 0;  ///< Two captures with the same key have the same bits.
    float exposure = 1;     ///< To capture with.
};

class ProbeKey {
public:
    /// Call it for each of a view's frames. What moves without being stationary never changes the key.
    ProbeSubject update(const Frame& frame, const InstanceTable& instances);

private:
    void hash_objects(const Frame& frame, const InstanceTable& instances);

    std::optional<std::uint64_t> serial_;
    std::uint64_t objects_ = 0;
    std::uint64_t lights_ = 0;
    bool any_unlit_ = false;
};

}  // namespace twinlight

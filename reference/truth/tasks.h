// A parallel loop that says how far it has got.
#pragma once

#include <mutex>

#include "common/support/parallel.h"

namespace twinlight::truth {

inline void run_tasks(std::size_t count, const std::function<void(double)>& progress,
                      const std::function<void(std::size_t)>& task) {
    std::mutex reporting;
    double done = 0;
    parallel_for(count, [&](std::size_t index) {
        task(index);
        if (!progress) return;
        const std::lock_guard lock(reporting);
        progress(++done / static_cast<double>(count));
    });
}

}  // namespace twinlight::truth

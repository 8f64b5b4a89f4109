// Times a shot on one backend.
#pragma once

#include <functional>

#include "common/frame/backend.h"
#include "compare/shot.h"

namespace twinlight {

struct BenchResult {
    double median_ms = 0;
    double p99_ms = 0;
    double planner_ms = 0;  ///< The median, like the rest.
    double record_ms = 0;
    std::vector<std::pair<std::string, double>> pass_ms;  ///< In order. A frame without the pass counts as 0.
    std::map<std::string, double> counters;               ///< The mean over a frame.
    std::size_t memory_bytes = 0;
};

/// Runs the shot twice after `warm_up` frames each: once timing whole frames, and once timing each pass.
BenchResult bench_shot(const Shot& shot, uint warm_up, const std::function<std::unique_ptr<Backend>()>& make_backend);

}  // namespace twinlight

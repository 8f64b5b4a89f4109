// Threads, and the floating-point state they run under. TBB's headers stay behind this one.
#pragma once

#include <cfenv>
#include <cstddef>
#include <functional>

namespace twinlight {

/// Calls `body(i)` for each i below `count`, on any threads, all with the caller's floating-point state.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body);

/// Runs `body` with its parallel loops limited to `threads` threads; 0 means one for each core.
void with_threads(int threads, const std::function<void()>& body);

/// Round to nearest with exceptions masked for as long as it lives; then the thread's own state again.
class ExactFloatingPoint {
public:
    /// No result may depend on subnormal numbers, so they can be flushed for speed.
    explicit ExactFloatingPoint(bool flush_to_zero = true);
    ~ExactFloatingPoint();
    ExactFloatingPoint(const ExactFloatingPoint&) = delete;
    ExactFloatingPoint& operator=(const ExactFloatingPoint&) = delete;

private:
    std::fenv_t saved_{};
};

}  // namespace twinlight

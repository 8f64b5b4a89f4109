#include "common/support/parallel.h"

#include <pmmintrin.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace twinlight {

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body) {
    tbb::task_group_context context(tbb::task_group_context::bound, tbb::task_group_context::fp_settings);
    tbb::parallel_for(std::size_t{0}, count, body, context);
}

void with_threads(int threads, const std::function<void()>& body) {
    if (threads > 0) {
        tbb::task_arena(threads).execute(body);
    } else {
        body();
    }
}

ExactFloatingPoint::ExactFloatingPoint(bool flush_to_zero) {
    std::fegetenv(&saved_);
    std::fesetenv(FE_DFL_ENV);
    _MM_SET_FLUSH_ZERO_MODE(flush_to_zero ? _MM_FLUSH_ZERO_ON : _MM_FLUSH_ZERO_OFF);
    _MM_SET_DENORMALS_ZERO_MODE(flush_to_zero ? _MM_DENORMALS_ZERO_ON : _MM_DENORMALS_ZERO_OFF);
}

ExactFloatingPoint::~ExactFloatingPoint() { std::fesetenv(&saved_); }

}  // namespace twinlight

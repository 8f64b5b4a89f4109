#include "compare/bench.h"

#include <algorithm>
#include <cmath>

#include "compare/progress.h"
#include "compare/watchdog.h"

namespace twinlight {
namespace {

/// By nearest rank, so the result is always a time that was measured.
double percentile(std::vector<double> values, double fraction) {
    std::ranges::sort(values);
    return values.at(static_cast<std::size_t>(std::ceil(fraction * static_cast<double>(values.size()))) - 1);
}

double median(const std::vector<double>& values) { return percentile(values, 0.5); }

using Observer = std::function<void(const FramePlan& plan, const FrameTimes& times, double planner_ms)>;

void run_shot(const Shot& shot, uint warm_up, Backend& backend, Timing timing, const Observer& observe) {
    ShotPlanner planner(shot);
    Progress progress(timing == Timing::kFrame ? "frames timed whole" : "frames timed by pass", warm_up + shot.frames);
    for (uint frame = 0; frame < warm_up + shot.frames; ++frame) {
        const auto start = std::chrono::steady_clock::now();
        const FramePlan plan = planner.plan(frame);
        const double planner_ms = 1000 * seconds_since(start);
        if (frame == 0 && warm_up > 0) {
            run_in_steps(backend, plan);
        } else {
            const Watch watch(backend, "a whole frame");
            const FrameTimes times = backend.run_frame(plan, timing);
            if (frame >= warm_up) observe(plan, times, planner_ms);
        }
        progress.update(frame + 1);
    }
}

void time_frames(const Shot& shot, uint warm_up, Backend& backend, BenchResult& result) {
    std::vector<double> whole;
    std::vector<double> planning;
    std::vector<double> recording;
    run_shot(shot, warm_up, backend, Timing::kFrame,
             [&](const FramePlan& plan, const FrameTimes& times, double planner_ms) {
                 whole.push_back(times.frame_ms);
                 planning.push_back(planner_ms);
                 recording.push_back(times.record_ms);
                 for (const auto& [name, count] : plan.counters) result.counters[name] += static_cast<double>(count);
             });
    for (auto& [name, total] : result.counters) total /= shot.frames;
    result.median_ms = median(whole);
    result.p99_ms = percentile(whole, 0.99);
    result.planner_ms = median(planning);
    result.record_ms = median(recording);
    result.memory_bytes = backend.memory_bytes();
}

void time_passes(const Shot& shot, uint warm_up, Backend& backend, BenchResult& result) {
    std::map<std::string, std::vector<double>> samples;
    run_shot(shot, warm_up, backend, Timing::kPasses,
             [&](const FramePlan& plan, const FrameTimes& times, double /*planner_ms*/) {
                 for (std::size_t i = 0; i < plan.passes.size(); ++i) {
                     if (!samples.contains(plan.passes[i].name)) result.pass_ms.emplace_back(plan.passes[i].name, 0);
                     samples[plan.passes[i].name].push_back(times.pass_ms.at(i));
                 }
             });
    for (auto& [name, milliseconds] : result.pass_ms) {
        samples[name].resize(shot.frames);
        milliseconds = median(samples[name]);
    }
}

}  // namespace

BenchResult bench_shot(const Shot& shot, uint warm_up, const std::function<std::unique_ptr<Backend>()>& make_backend) {
    BenchResult result;
    time_frames(shot, warm_up, *make_backend(), result);
    time_passes(shot, warm_up, *make_backend(), result);
    return result;
}

}  // namespace twinlight

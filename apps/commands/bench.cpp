#include "compare/bench.h"

#include <fmt/core.h>

#include "apps/options.h"
#include "common/support/error.h"
#include "compare/json.h"
#include "reference/backend.h"

namespace twinlight {
namespace {

constexpr uint kTimedFrames = 32;

class Bench final : public Command {
public:
    Flags flags() override {
        return Flags{{"scene", "SCENE", &path_, "A scene file, a glTF file or a pack", true},
                     {"--warm-up", "N", &warm_up_, "Frames to run before those that are timed (4)"},
                     {"--queue", "compute|general", &queue_, "Which of a GPU's queues to use (compute)"},
                     {"--json", "FILE", &json_, "Write the figures as JSON"}} +
               scene_.flags() + device_.flags();
    }

    int run() override {
        if (queue_ != "compute" && queue_ != "general")
            throw InputError("--queue is compute or general, not '" + queue_ + "'");
        return device_.run([&] { return measure(); });
    }

private:
    int measure() const {
        const Shot shot = scene_.load(path_, kTimedFrames);
        std::unique_ptr<GpuBackend> gpu;
        if (device_.wants_gpu(shot.settings)) {
            GpuOptions options = device_.gpu_options(shot.settings);
            options.compute_only_queue = queue_ == "compute";
            gpu = make_gpu_backend(options);
        }
        const auto make_backend = [&]() -> std::unique_ptr<Backend> {
            return gpu ? gpu->sibling() : make_reference_backend();
        };
        const std::string device = make_backend()->device_name();
        fmt::print("{} at {}x{}, {} frames on {}\n", path_, shot.size.x, shot.size.y, shot.frames, device);
        std::fflush(stdout);
        report(shot, device, bench_shot(shot, warm_up_, make_backend));
        return kExitDone;
    }

    void report(const Shot& shot, const std::string& device, const BenchResult& result) const {
        const double memory_mb = static_cast<double>(result.memory_bytes) / 1e6;
        for (const auto& [name, milliseconds] : result.pass_ms) fmt::print("  {:<36}{:10.3f} ms\n", name, milliseconds);
        for (const auto& [name, mean] : result.counters) fmt::print("  {:<36}{:10.1f} a frame\n", name, mean);
        fmt::print("frame {:.3f} ms (p99 {:.3f}), planner {:.3f} ms, recording {:.3f} ms, memory {:.0f} MB\n",
                   result.median_ms, result.p99_ms, result.planner_ms, result.record_ms, memory_mb);
        Json::object({{"device", device},
                      {"size", Json::array({shot.size.x, shot.size.y})},
                      {"frames", shot.frames},
                      {"frame_ms", Json::object({{"median", result.median_ms}, {"p99", result.p99_ms}})},
                      {"planner_ms", result.planner_ms},
                      {"record_ms", result.record_ms},
                      {"passes", Json::object({result.pass_ms.begin(), result.pass_ms.end()})},
                      {"counters", Json::object({result.counters.begin(), result.counters.end()})},
                      {"memory_mb", memory_mb}})
            .write(json_);
    }

    std::string path_;
    std::string json_;
    std::string queue_ = "compute";
    uint warm_up_ = 4;
    SceneOptions scene_;
    DeviceOptions device_;
};

const Registration<Bench> kBench("bench", "Time whole frames and each pass");

}  // namespace
}  // namespace twinlight

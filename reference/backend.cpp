#include "reference/backend.h"

#include <sys/mman.h>

#include <chrono>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "common/support/bytes.h"
#include "common/support/parallel.h"
#include "reference/lib/trace.h"

// The build makes one table for each lane width, indexed like pass_types().
using PassFunction = void (*)(const void* parameters);
extern "C" const PassFunction twinlight_passes_one_lane[];
extern "C" const PassFunction twinlight_passes_avx2[];

namespace twinlight {
namespace {

using Clock = std::chrono::steady_clock;

thread_local std::vector<TracedValue> traced_values;

double milliseconds_since(Clock::time_point start) {
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

bool has_avx2() {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
}

/// Zeroed bytes that start on a cache line and are followed by padding for masked-off lanes to read.
class Storage {
public:
    explicit Storage(std::size_t size = 0, uint generation = 0)
        : block_(std::calloc(size + kLargestRecordBytes + 2 * kCacheLine, 1)), size_(size), generation_(generation) {
        if (!block_) throw std::bad_alloc();
        // Rays and filters stride across rows, and with small pages each row of a large picture is a page of its own.
        void* start = block_.get();
        if (std::align(kHugePage, kHugePage, start, size) != nullptr)
            madvise(start, size / kHugePage * kHugePage, MADV_HUGEPAGE);
    }

    std::span<std::byte> bytes() const {
        const std::size_t skipped = kCacheLine - reinterpret_cast<std::uintptr_t>(block_.get()) % kCacheLine;
        return {static_cast<std::byte*>(block_.get()) + skipped, size_};
    }
    uint generation() const { return generation_; }

private:
    static constexpr std::size_t kCacheLine = 64;
    static constexpr std::size_t kHugePage = std::size_t{2} << 20;
    struct Free {
        void operator()(void* block) const { std::free(block); }
    };

    std::unique_ptr<void, Free> block_;
    std::size_t size_;
    uint generation_;
};

class ReferenceBackend final : public Backend {
public:
    explicit ReferenceBackend(const ReferenceOptions& options)
        : options_(options),
          passes_(options.one_lane || !has_avx2() ? twinlight_passes_one_lane : twinlight_passes_avx2) {}

    std::string device_name() const override {
        return passes_ == twinlight_passes_avx2 ? "reference (AVX2)" : "reference (one lane)";
    }

    FrameTimes run_frame(const FramePlan& plan, Timing timing) override {
        FrameTimes times;
        const auto start = Clock::now();
        in_own_state([&] {
            prepare(plan);
            for (const Pass& pass : plan.passes) {
                const auto pass_start = Clock::now();
                execute(pass, passes_);
                if (timing == Timing::kPasses) times.pass_ms.push_back(milliseconds_since(pass_start));
            }
        });
        times.frame_ms = milliseconds_since(start);
        return times;
    }

    void begin_frame(const FramePlan& plan) override { prepare(plan); }
    void run_pass(const Pass& pass) override {
        in_own_state([&] { execute(pass, passes_); });
    }

    std::vector<TracedValue> trace_pass(const Pass& pass, Uint2 item) override {
        std::vector<TracedValue> values;
        with_threads(1, [&] {
            const ExactFloatingPoint state(options_.flush_to_zero);
            tracer = {.listening = true, .pixel = Int2(item), .item = item.y * pass.extent.x + item.x};
            execute(pass, twinlight_passes_one_lane);
            tracer = {};
            values = std::exchange(traced_values, {});
        });
        return values;
    }

    std::span<const std::byte> read(BufferId buffer) override { return storage_.at(buffer).bytes(); }

    void write(BufferId buffer, std::span<const std::byte> bytes) override {
        const auto destination = storage_.at(buffer).bytes();
        if (bytes.size() != destination.size()) throw std::logic_error("a write must fill its buffer");
        copy_bytes(bytes, destination.data());
    }

    void fill(BufferId buffer, uint word) override {
        const auto bytes = storage_.at(buffer).bytes();
        std::fill_n(reinterpret_cast<uint*>(bytes.data()), bytes.size() / sizeof word, word);
    }

    std::size_t memory_bytes() const override {
        std::size_t total = 0;
        for (const Storage& storage : storage_) total += storage.bytes().size();
        return total;
    }

private:
    void in_own_state(const std::function<void()>& body) const {
        with_threads(options_.threads, [&] {
            const ExactFloatingPoint state(options_.flush_to_zero);
            body();
        });
    }

    void prepare(const FramePlan& plan) {
        storage_.resize(plan.buffers.size());
        addresses_.resize(plan.buffers.size());
        for (std::size_t id = 0; id < storage_.size(); ++id) {
            const BufferInfo& info = plan.buffers[id];
            if (storage_[id].generation() != info.generation) storage_[id] = Storage(info.bytes(), info.generation);
            if (const auto kept = storage_[id].bytes(); kept.size() < info.bytes()) {
                Storage grown(info.bytes(), info.generation);
                copy_bytes(kept, grown.bytes().data());
                storage_[id] = std::move(grown);
            }
            addresses_[id] = reinterpret_cast<std::uintptr_t>(storage_[id].bytes().data());
        }
        for (const Upload& upload : plan.uploads) {
            copy_bytes(upload.bytes, storage_[upload.buffer].bytes().subspan(upload.offset).data());
        }
    }

    void execute(const Pass& pass, const PassFunction* passes) const {
        std::vector<std::byte> parameters(pass.parameters.size());
        bind_parameters(pass, addresses_, parameters.data());
        passes[pass.type->index](parameters.data());
    }

    ReferenceOptions options_;
    const PassFunction* passes_;
    std::vector<Storage> storage_;
    std::vector<std::uint64_t> addresses_;
};

}  // namespace

void record_trace(const char* name, const char* file, uint line, uint kind, const uint* words, uint count) {
    if (traced_values.size() == kMostTraceRecords) return;
    // The compiler's name for a file starts with wherever the checkout was.
    const std::string_view path = file;
    TracedValue value{name, std::string(path.substr(std::min(path.rfind("reference/"), path.size()))), line, kind};
    if (value.file.empty()) value.file = path;
    value.count = std::min<uint>(count, value.bits.size());
    std::copy_n(words, value.count, value.bits.begin());
    traced_values.push_back(std::move(value));
}

std::unique_ptr<Backend> make_reference_backend(const ReferenceOptions& options) {
    return std::make_unique<ReferenceBackend>(options);
}

}  // namespace twinlight

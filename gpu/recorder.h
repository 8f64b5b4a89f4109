// Turns passes into Vulkan commands.
//
// A pass is one dispatch of its shader over its extent, unless gpu/passes/NAME.cpp defines
// `void record(Recorder&, const Parameters&)` to do more. There, the buffers in the parameters are still ids.
#pragma once

#include "common/frame/plan.h"

struct VkCommandBuffer_T;

namespace twinlight {

class Resources;

/// Passes that use different scratch memories can overlap.
enum class Scratch { kPicture, kShadows };

/// Collects the dispatches of one pass.
class Recorder {
public:
    /// Memory private to this pass, at `dispatch.scratch`, with undefined contents.
    void use_scratch(Scratch which, std::size_t bytes) {
        scratch_ = static_cast<uint>(which);
        scratch_bytes_ = bytes;
    }
    /// For a PIXEL_PASS or an ITEM_PASS.
    void dispatch(Uint2 extent, uint stage = 0) { add(Shape::kExtent, extent, stage); }
    /// For a GROUP_PASS.
    void dispatch_groups(uint groups, uint stage = 0) { add(Shape::kGroups, {groups, 1}, stage); }
    /// Takes three group counts from scratch memory, where an earlier stage left them.
    void dispatch_indirect(uint scratch_offset, uint stage) { add(Shape::kIndirect, {scratch_offset, 0}, stage); }
    /// Makes the pass's dispatches so far visible to its later ones.
    void barrier() { ++wave_; }

private:
    friend class Schedule;

    enum class Shape { kExtent, kGroups, kIndirect };
    struct Step {
        Shape shape;
        Uint2 size;
        uint stage;
        uint wave;
    };

    void add(Shape shape, Uint2 size, uint stage) { steps_.push_back({shape, size, stage, wave_}); }

    std::vector<Step> steps_;
    uint scratch_ = 0;
    std::size_t scratch_bytes_ = 0;
    uint wave_ = 0;
};

/// Orders dispatches in waves with one barrier between two. A pass starts in the first wave that its buffers allow, so
/// independent passes run side by side and share their barriers.
class Schedule {
public:
    explicit Schedule(Resources& resources) : resources_(resources) {}

    /// The pass's bound parameters lie at `parameter_offset`.
    void add(const Pass& pass, uint index, uint parameter_offset);
    /// Ends with no barrier.
    void record(VkCommandBuffer_T* commands);

private:
    struct Entry {
        Recorder::Step step;
        const Pass* pass;
        uint index;
        uint parameter_offset;
        uint scratch;
    };
    /// The first waves in which a buffer may be read, and written.
    struct Readiness {
        uint to_read = 0;
        uint to_write = 0;
    };

    void record(VkCommandBuffer_T* commands, const Entry& entry);

    Resources& resources_;
    std::vector<Entry> entries_;
    std::vector<Readiness> buffers_;
    std::array<uint, 2> scratch_free_{};
};

/// Indexed like pass_types(); null for a plain dispatch. The build generates it.
using RecordFunction = void (*)(Recorder& recorder, const void* parameters);
extern const RecordFunction kRecordFunctions[];

}  // namespace twinlight

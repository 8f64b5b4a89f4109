// Turns passes into Vulkan commands.
//
// A pass is one dispatch of its shader over its extent, unless gpu/passes/NAME.cpp defines
// `void record(Recorder&, const Parameters&)` to do more. There, the buffers in the parameters are still ids.
#pragma once

#include <cstddef>

#include "common/frame/plan.h"

struct VkCommandBuffer_T;

namespace twinlight {

class Resources;

class Recorder {
public:
    Recorder(Resources& resources, VkCommandBuffer_T* commands) : resources_(resources), commands_(commands) {}

    /// Records a pass whose bound parameters lie at `parameter_offset`, after a barrier if it needs one.
    void record_pass(const Pass& pass, uint index, uint parameter_offset);

    /// Makes everything recorded so far visible to everything after.
    void barrier();
    /// A barrier if anything has been recorded since the last.
    void settle();

    /// Memory private to this pass, at `dispatch.scratch`, with undefined contents. Ask once, before any dispatch.
    void use_scratch(std::size_t bytes);

    /// For a PIXEL_PASS or an ITEM_PASS.
    void dispatch(Uint2 extent, uint stage = 0);
    /// For a GROUP_PASS.
    void dispatch_groups(uint groups, uint stage = 0);
    /// Takes three group counts from scratch memory, where an earlier stage left them before an indirect_barrier().
    void dispatch_indirect(std::size_t scratch_offset, uint stage);
    void indirect_barrier();

    /// Whether the device is a real GPU, which wants far more groups in flight than a software driver.
    bool on_hardware() const;

private:
    Uint2 bind(uint stage, Uint2 extent);

    Resources& resources_;
    VkCommandBuffer_T* commands_;
    const Pass* pass_ = nullptr;
    uint pass_index_ = 0;
    std::vector<BufferUse> unsettled_;
    bool uses_scratch_ = false;
    bool scratch_unsettled_ = false;
};

/// Indexed like pass_types(); null for a plain dispatch. The build generates it.
using RecordFunction = void (*)(Recorder& recorder, const void* parameters);
extern const RecordFunction kRecordFunctions[];

}  // namespace twinlight

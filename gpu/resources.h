// What a sequence of plans needs on a device, and the recording of a frame into any command buffer.
#pragma once

#include "common/frame/plan.h"
#include "gpu/vulkan/memory.h"
#include "gpu/vulkan/pipelines.h"
#include "gpu/vulkan/timestamps.h"

namespace twinlight {

/// One side of a global memory barrier.
struct Scope {
    VkPipelineStageFlags stages;
    VkAccessFlags access;

    constexpr Scope operator|(Scope other) const { return {stages | other.stages, access | other.access}; }
};

constexpr Scope kShaderWork{VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                            VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT};
constexpr Scope kParameterRead{VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_UNIFORM_READ_BIT};
constexpr Scope kIndirectRead{VK_PIPELINE_STAGE_DRAW_INDIRECT_BIT, VK_ACCESS_INDIRECT_COMMAND_READ_BIT};
constexpr Scope kTransfer{VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT};
constexpr Scope kHostRead{VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT};

void memory_barrier(VkCommandBuffer commands, Scope before, Scope after);

/// What one command buffer refers to, and that must therefore live until the device has run it.
struct InFlight {
    vulkan::Memory staging;
    std::vector<vulkan::Memory> retired;
    vulkan::Timestamps timestamps;
    Timing timing = Timing::kNone;
    double record_ms = 0;
    std::vector<std::string> pass_names;
};

class Resources {
public:
    Resources(const vulkan::Device& device, std::shared_ptr<vulkan::Pipelines> pipelines);

    vulkan::Scrutiny scrutiny = vulkan::Scrutiny::kNone;  ///< Of the passes that are recorded next.

    /// Starts a command buffer's work: waits for earlier commands, makes the plan's buffers and applies its uploads if
    /// there is a plan, and places the parameters of `passes`. Returns the offset of each one's parameters.
    std::vector<uint> record_inputs(VkCommandBuffer commands, InFlight& in_flight, const FramePlan* plan,
                                    std::span<const Pass> passes);

    const vulkan::Device& device() const { return device_; }
    vulkan::Pipelines& pipelines() { return *pipelines_; }
    const std::shared_ptr<vulkan::Pipelines>& shared_pipelines() const { return pipelines_; }
    VkDescriptorSet parameter_set() const { return parameter_set_; }
    const vulkan::Memory& diagnostics() const { return diagnostics_; }
    const vulkan::Memory& scratch(uint which) const { return scratch_[which]; }
    void reserve_scratch(uint which, std::size_t bytes);
    void forget_contents() noexcept;

    VkBuffer buffer(BufferId id) const { return buffers_.at(id).memory.buffer(); }
    std::size_t buffer_bytes(BufferId id) const { return buffers_.at(id).bytes; }
    const vulkan::Memory& memory(BufferId id) const { return buffers_.at(id).memory; }
    std::uint64_t address(BufferId id) const { return addresses_.at(id); }
    /// The buffer that starts at a device address, or 0.
    BufferId buffer_at(std::uint64_t address) const;
    std::size_t memory_bytes() const;

private:
    struct Slot {
        vulkan::Memory memory;
        std::size_t bytes = 0;
        uint generation = 0;
    };

    void make_buffers(VkCommandBuffer commands, const FramePlan& plan);
    void grow(VkCommandBuffer commands, Slot& slot, const BufferInfo& info);
    void replace(vulkan::Memory& memory, std::size_t bytes, const std::string& name);

    const vulkan::Device& device_;
    std::shared_ptr<vulkan::Pipelines> pipelines_;
    vulkan::Memory parameters_;
    vulkan::Memory diagnostics_;
    std::array<vulkan::Memory, 2> scratch_;
    vulkan::Owned<VkDescriptorPool> descriptor_pool_;
    VkDescriptorSet parameter_set_ = VK_NULL_HANDLE;
    std::vector<Slot> buffers_;
    std::vector<std::uint64_t> addresses_;
    InFlight* in_flight_ = nullptr;
};

}  // namespace twinlight

#include "gpu/resources.h"

#include <algorithm>
#include <utility>

#include "common/layout/dispatch.h"
#include "common/support/bytes.h"
#include "common/support/error.h"

namespace twinlight {
namespace {

using vulkan::Location;
using vulkan::Memory;

constexpr std::size_t kParameterAlignment = 256;  // The most that a device may ask of a uniform buffer's offset.
constexpr std::size_t kLargestParameters = 4096;
constexpr std::size_t kParameterBytes = std::size_t{8} << 20;
constexpr std::size_t kUploadAlignment = 16;
constexpr std::size_t kLargestInlineBytes = 16384;
constexpr std::size_t kDiagnosticsBytes = kParameterAlignment + kMostTraceRecords * sizeof(TraceRecord);
static_assert(sizeof(Diagnostics) <= kParameterAlignment);
/// Staging memory beyond this, as loading a scene needs, is given back rather than kept for the next frame.
constexpr std::size_t kLargestKeptStaging = std::size_t{64} << 20;

/// A buffer that shrinks keeps its allocation, unless that wastes more than this and three quarters of it.
constexpr std::size_t kLargestIdleBytes = std::size_t{1} << 20;

/// A generation that no planner reaches.
constexpr uint kForgotten = 0xffffffffu;

std::size_t round_up(std::size_t size, std::size_t step) { return (size + step - 1) / step * step; }

}  // namespace

void memory_barrier(VkCommandBuffer commands, Scope before, Scope after) {
    const VkMemoryBarrier barrier{
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER, .srcAccessMask = before.access, .dstAccessMask = after.access};
    vkCmdPipelineBarrier(commands, before.stages, after.stages, 0, 1, &barrier, 0, nullptr, 0, nullptr);
}

Resources::Resources(const vulkan::Device& device, std::shared_ptr<vulkan::Pipelines> pipelines)
    : device_(device),
      pipelines_(std::move(pipelines)),
      parameters_(device, kParameterBytes + kLargestParameters, Location::kDevice, "pass parameters"),
      diagnostics_(device, kDiagnosticsBytes + kLargestRecordBytes, Location::kHost, "diagnostics") {
    std::ranges::fill(diagnostics_.mapped(), std::byte{0});
    const VkDescriptorPoolSize size{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, 1};
    descriptor_pool_ = device.create(
        vkCreateDescriptorPool, vkDestroyDescriptorPool,
        {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, .maxSets = 1, .poolSizeCount = 1, .pPoolSizes = &size},
        "create a descriptor pool");
    VkDescriptorSetLayout layout = pipelines_->set_layout();
    const VkDescriptorSetAllocateInfo set{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                          .descriptorPool = descriptor_pool_.get(),
                                          .descriptorSetCount = 1,
                                          .pSetLayouts = &layout};
    vulkan::check(vkAllocateDescriptorSets(device.handle(), &set, &parameter_set_), "allocate a descriptor set");
    const VkDescriptorBufferInfo range{parameters_.buffer(), 0, kLargestParameters};
    const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                     .dstSet = parameter_set_,
                                     .descriptorCount = 1,
                                     .descriptorType = size.type,
                                     .pBufferInfo = &range};
    vkUpdateDescriptorSets(device.handle(), 1, &write, 0, nullptr);
}

std::vector<uint> Resources::record_inputs(VkCommandBuffer commands, InFlight& in_flight, const FramePlan* plan,
                                           std::span<const Pass> passes) {
    in_flight_ = &in_flight;
    memory_barrier(commands, kShaderWork | kParameterRead | kIndirectRead | kTransfer, kTransfer);
    if (plan != nullptr) make_buffers(commands, *plan);

    std::vector<uint> offsets;
    std::size_t parameter_bytes = 0;
    for (const Pass& pass : passes) {
        offsets.push_back(static_cast<uint>(parameter_bytes));
        parameter_bytes += round_up(pass.parameters.size(), kParameterAlignment);
        if (pass.parameters.size() > kLargestParameters) throw std::logic_error(pass.name + " has too many parameters");
    }
    if (parameter_bytes > kParameterBytes)
        throw InputError("the frame has more passes than the GPU backend can record");

    const auto uploads = plan != nullptr ? std::span(plan->uploads) : std::span<const Upload>();
    std::size_t needed = parameter_bytes + kUploadAlignment;
    for (const Upload& upload : uploads) needed += round_up(upload.bytes.size(), kUploadAlignment);
    Memory& staging = in_flight.staging;
    if (staging.size() < needed || staging.size() > std::max(2 * needed, kLargestKeptStaging)) {
        staging = {};
        staging = Memory(device_, needed + std::min(needed, kLargestKeptStaging), Location::kHost, "staging");
    }

    // A copy from host memory takes microseconds however short it is, so a little data goes in the command itself.
    const auto send = [&](VkBuffer target, const VkBufferCopy& copy) {
        if (copy.size <= kLargestInlineBytes) {
            vkCmdUpdateBuffer(commands, target, copy.dstOffset, copy.size, &staging.mapped()[copy.srcOffset]);
        } else {
            vkCmdCopyBuffer(commands, staging.buffer(), target, 1, &copy);
        }
    };
    for (std::size_t i = 0; i < passes.size(); ++i)
        bind_parameters(passes[i], addresses_, &staging.mapped()[offsets[i]]);
    VkBufferCopy copy{.size = parameter_bytes};
    if (parameter_bytes > 0) send(parameters_.buffer(), copy);
    for (const Upload& upload : uploads) {
        copy = {round_up(copy.srcOffset + copy.size, kUploadAlignment), upload.offset, upload.bytes.size()};
        copy_bytes(upload.bytes, &staging.mapped()[copy.srcOffset]);
        send(buffer(upload.buffer), copy);
    }
    memory_barrier(commands, kShaderWork | kTransfer, kShaderWork | kParameterRead);
    return offsets;
}

void Resources::make_buffers(VkCommandBuffer commands, const FramePlan& plan) {
    buffers_.resize(std::max(buffers_.size(), plan.buffers.size()));
    addresses_.resize(buffers_.size());
    // "No buffer" has padding like any other, so that a checked shader survives touching it.
    addresses_.at(0) = diagnostics_.address() + kDiagnosticsBytes;
    bool cleared = false;
    for (std::size_t id = 1; id < buffers_.size(); ++id) {
        const BufferInfo& info = plan.buffers[id < plan.buffers.size() ? id : 0];
        Slot& slot = buffers_[id];
        if (slot.generation == info.generation) {
            if (slot.bytes >= info.bytes()) continue;
            grow(commands, slot, info);
            addresses_[id] = slot.memory.address();
            cleared = true;
            continue;
        }
        // A table that changes size from frame to frame settles in an allocation with room to spare.
        const std::size_t needed = info.bytes() + kLargestRecordBytes;
        const std::size_t roomy =
            info.height == 1 && slot.generation != 0 ? round_up(needed + needed / 2, sizeof(uint)) : needed;
        if (slot.memory.size() < needed || slot.memory.size() > std::max(4 * needed, kLargestIdleBytes)) {
            replace(slot.memory, roomy, info.name);
        } else {
            device_.name_object(VK_OBJECT_TYPE_BUFFER, slot.memory.buffer(), info.name);
        }
        slot.bytes = info.bytes();
        slot.generation = info.generation;
        addresses_[id] = slot.memory.address();
        vkCmdFillBuffer(commands, slot.memory.buffer(), 0, needed, 0);
        cleared = true;
    }
    if (cleared) memory_barrier(commands, kTransfer, kTransfer);
}

void Resources::grow(VkCommandBuffer commands, Slot& slot, const BufferInfo& info) {
    VkBuffer before = slot.memory.buffer();
    replace(slot.memory, info.bytes() + kLargestRecordBytes, info.name);
    const VkBufferCopy copy{.size = std::exchange(slot.bytes, info.bytes())};
    if (copy.size > 0) vkCmdCopyBuffer(commands, before, slot.memory.buffer(), 1, &copy);
    vkCmdFillBuffer(commands, slot.memory.buffer(), copy.size, VK_WHOLE_SIZE, 0);
}

void Resources::replace(Memory& memory, std::size_t bytes, const std::string& name) {
    in_flight_->retired.push_back(std::exchange(memory, Memory(device_, bytes, Location::kDevice, name)));
}

void Resources::reserve_scratch(uint which, std::size_t bytes) {
    if (scratch_[which].size() < bytes) replace(scratch_[which], bytes + bytes / 4, "scratch");
}

void Resources::forget_contents() noexcept {
    for (Slot& slot : buffers_) slot.generation = kForgotten;
}

BufferId Resources::buffer_at(std::uint64_t address) const {
    const auto found = std::ranges::find(addresses_, address);
    return found == addresses_.end() ? 0 : static_cast<BufferId>(found - addresses_.begin());
}

std::size_t Resources::memory_bytes() const {
    std::size_t total = parameters_.size() + scratch_[0].size() + scratch_[1].size();
    for (const Slot& slot : buffers_) total += slot.memory.size();
    return total;
}

}  // namespace twinlight

#include "gpu/host_backend.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/frame/planner.h"
#include "common/support/error.h"

namespace twinlight {
namespace {

/// More than this means that the host is not counting its frames, and memory would grow without end.
constexpr std::ptrdiff_t kMostRecordingsInFrame = 256;

struct Target {
    const char* name;
    HostImage HostFrame::*image;
    std::string_view buffer;
    std::array<VkFormat, 2> formats;
    const char* format_name;
};

constexpr std::array<Target, 4> kTargets = {{
    {"linear", &HostFrame::linear, kOutputBuffer, {VK_FORMAT_R16G16B16A16_SFLOAT}, "R16G16B16A16_SFLOAT"},
    {"display",
     &HostFrame::display,
     kDisplayBuffer,
     {VK_FORMAT_R8G8B8A8_SRGB, VK_FORMAT_R8G8B8A8_UNORM},
     "R8G8B8A8_SRGB or _UNORM"},
    {"depth", &HostFrame::depth, "depth", {VK_FORMAT_R32_SFLOAT}, "R32_SFLOAT"},
    {"motion", &HostFrame::motion, "motion", {VK_FORMAT_R16G16B16A16_SFLOAT}, "R16G16B16A16_SFLOAT"},
}};

constexpr Scope kHostWork{VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};

void transition(VkCommandBuffer commands, const HostImage& target, Scope before, VkImageLayout from, Scope after,
                VkImageLayout to) {
    const VkImageMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                       .srcAccessMask = before.access,
                                       .dstAccessMask = after.access,
                                       .oldLayout = from,
                                       .newLayout = to,
                                       .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                       .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                       .image = target.image,
                                       .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, target.layer, 1}};
    vkCmdPipelineBarrier(commands, before.stages, after.stages, 0, 0, nullptr, 0, nullptr, 1, &barrier);
}

}  // namespace

void HostBackend::check(const HostFrame& frame, Uint2 size) const {
    if (frame.commands == VK_NULL_HANDLE) throw InputError("HostFrame::commands is null");
    if (!in_flight_.empty() && frame.number < in_flight_.back().number) {
        throw InputError(
            fmt::format("HostFrame::number went back from {} to {}", in_flight_.back().number, frame.number));
    }
    if (std::ranges::count(in_flight_, frame.number, &Recorded::number) >= kMostRecordingsInFrame) {
        throw InputError(fmt::format("frame {} has been recorded {} times; HostFrame::number must count the frames",
                                     frame.number, kMostRecordingsInFrame));
    }
    for (const Target& target : kTargets) {
        const HostImage& image = frame.*target.image;
        if (image.image == VK_NULL_HANDLE) continue;
        if (image.format == VK_FORMAT_UNDEFINED || std::ranges::count(target.formats, image.format) == 0)
            throw InputError(fmt::format("the {} image must be VK_FORMAT_{}", target.name, target.format_name));
        if (image.extent.width < size.x || image.extent.height < size.y) {
            throw InputError(fmt::format("the {} image is {}x{}, which cannot hold a frame of {}x{}", target.name,
                                         image.extent.width, image.extent.height, size.x, size.y));
        }
        if (image.final_layout == VK_IMAGE_LAYOUT_UNDEFINED || image.final_layout == VK_IMAGE_LAYOUT_PREINITIALIZED)
            throw InputError(fmt::format("the {} image cannot be left in an undefined layout", target.name));
    }
}

NamedTimes HostBackend::record_frame(const FramePlan& plan, const HostFrame& frame, Timing timing) {
    reclaim(frame.number);
    if (spare_.empty()) spare_.emplace_back();
    in_flight_.push_back({frame.number, plan.view_prefix, std::move(spare_.front())});
    spare_.pop_front();
    InFlight& work = in_flight_.back().work;
    record(frame.commands, work, &plan, plan.passes, timing);
    copy_out(plan, frame);
    resources().shared_pipelines()->save();

    NamedTimes result;
    if (auto finished = finished_times_.extract(plan.view_prefix)) result = std::move(finished.mapped());
    result.times.record_ms = work.record_ms;
    return result;
}

void HostBackend::reclaim(std::uint64_t number) {
    while (!in_flight_.empty() && number - in_flight_.front().number >= frames_in_flight()) {
        const std::string view_prefix = std::move(in_flight_.front().view_prefix);
        InFlight& work = spare_.emplace_back(std::move(in_flight_.front().work));
        in_flight_.pop_front();
        if (work.timing != Timing::kNone) finished_times_[view_prefix] = {times_of(work), work.pass_names};
        conclude(work);
    }
}

void HostBackend::copy_out(const FramePlan& plan, const HostFrame& frame) {
    const BufferInfo& output = plan.buffers[plan.find(kOutputBuffer)];
    memory_barrier(frame.commands, kShaderWork, kTransfer);
    for (const Target& target : kTargets) {
        const HostImage& image = frame.*target.image;
        if (image.image == VK_NULL_HANDLE) continue;
        const BufferId id = plan.find(target.buffer);
        if (plan.buffers[id].width != output.width || plan.buffers[id].height != output.height)
            throw InputError(fmt::format("this view has no {} image of its whole size", target.name));
        const VkBufferImageCopy copy{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, image.layer, 1},
                                     .imageExtent = {output.width, output.height, 1}};
        constexpr VkImageLayout kWritable = VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL;
        transition(frame.commands, image, kHostWork, VK_IMAGE_LAYOUT_UNDEFINED, kTransfer, kWritable);
        vkCmdCopyBufferToImage(frame.commands, resources().buffer(id), image.image, kWritable, 1, &copy);
        transition(frame.commands, image, kTransfer, kWritable, kHostWork, image.final_layout);
    }
}

std::unique_ptr<HostBackend> make_host_backend(const HostDevice& host, const GpuOptions& options) {
    const auto device = std::make_shared<const vulkan::Device>(host);
    return std::make_unique<HostBackend>(device, options, choose_rounding(device, options));
}

}  // namespace twinlight

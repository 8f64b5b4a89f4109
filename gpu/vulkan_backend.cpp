#include "gpu/vulkan_backend.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <chrono>
#include <utility>

#include "common/layout/dispatch.h"
#include "common/support/bytes.h"
#include "common/support/error.h"
#include "gpu/recorder.h"
#include "gpu/spirv.h"

namespace twinlight {

using vulkan::check;

VulkanBackend::VulkanBackend(const std::shared_ptr<const vulkan::Device>& device, const GpuOptions& options,
                             Rounding rounding)
    : VulkanBackend(device, std::make_shared<vulkan::Pipelines>(*device, options, rounding), options.timeout_s,
                    options.frames_in_flight) {}

VulkanBackend::VulkanBackend(std::shared_ptr<const vulkan::Device> device, std::shared_ptr<vulkan::Pipelines> pipelines,
                             double timeout_s, uint frames_in_flight)
    : device_(std::move(device)),
      timeout_s_(timeout_s),
      resources_(*device_, std::move(pipelines)),
      submissions_(frames_in_flight) {
    command_pool_ = device_->create(vkCreateCommandPool, vkDestroyCommandPool,
                                    {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                     .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                     .queueFamilyIndex = device_->queue_family()},
                                    "create a command pool");
    for (Submission& submission : submissions_) {
        const VkCommandBufferAllocateInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                               .commandPool = command_pool_.get(),
                                               .commandBufferCount = 1};
        check(vkAllocateCommandBuffers(device_->handle(), &info, &submission.commands), "allocate a command buffer");
        submission.done = device_->create(vkCreateFence, vkDestroyFence, {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO},
                                          "create a fence");
    }
}

VulkanBackend::~VulkanBackend() {
    // The queue may be a host's, which another thread is using.
    for (const Submission& submission : submissions_) {
        VkFence fence = submission.done.get();
        if (submission.pending) vkWaitForFences(device_->handle(), 1, &fence, VK_TRUE, UINT64_MAX);
    }
}

std::string VulkanBackend::device_name() const {
    return fmt::format("{}, {}", device_->physical().name(), device_->physical().driver);
}

FrameTimes VulkanBackend::run_frame(const FramePlan& plan, Timing timing) {
    Submission& submission = start();
    record(submission.commands, submission.work, &plan, plan.passes, timing);
    submit(submission);
    // An application may never end in an orderly way.
    resources_.pipelines().save();
    if (timing != Timing::kNone) finish();
    return times_of(submission.work);
}

FrameTimes VulkanBackend::times_of(const InFlight& work) const {
    FrameTimes times{.record_ms = work.record_ms};
    const auto stamps = work.timing == Timing::kNone ? std::nullopt : work.timestamps.milliseconds(*device_);
    if (!stamps) return times;
    times.frame_ms = stamps->back();
    for (std::size_t i = 2; i < stamps->size(); ++i) times.pass_ms.push_back((*stamps)[i] - (*stamps)[i - 1]);
    return times;
}

void VulkanBackend::begin_frame(const FramePlan& plan) {
    Submission& submission = start();
    record(submission.commands, submission.work, &plan, {}, Timing::kNone);
    submit(submission);
}

void VulkanBackend::run_pass(const Pass& pass) {
    Submission& submission = start();
    record(submission.commands, submission.work, nullptr, std::span(&pass, 1), Timing::kNone);
    submit(submission);
    finish();
}

Diagnostics& VulkanBackend::diagnostics() const {
    return *reinterpret_cast<Diagnostics*>(resources_.diagnostics().mapped().data());
}

Diagnostics VulkanBackend::run_scrutinised(const Pass& pass, vulkan::Scrutiny scrutiny) {
    resources_.scrutiny = scrutiny;
    try {
        run_pass(pass);
    } catch (...) {
        resources_.scrutiny = vulkan::Scrutiny::kNone;
        throw;
    }
    resources_.scrutiny = vulkan::Scrutiny::kNone;
    return std::exchange(diagnostics(), {});
}

std::optional<ShaderFault> VulkanBackend::check_pass(const Pass& pass) {
    finish();
    const Diagnostics report = run_scrutinised(pass, vulkan::Scrutiny::kChecked);
    if (report.fault == kFaultNone) return std::nullopt;
    ShaderFault fault{report.fault, resources_.buffer_at(std::bit_cast<std::uint64_t>(report.address)), report.index};
    const auto sites = notes_of(resources_.pipelines().module(pass.type->name)).sites;
    if (report.site - 1 < sites.size())
        fault.place = fmt::format("{}:{}", sites[report.site - 1].file, sites[report.site - 1].line);
    return fault;
}

std::vector<TracedValue> VulkanBackend::trace_pass(const Pass& pass, Uint2 item) {
    finish();
    diagnostics() = {.traced_pixel = item, .traced_item = item.y * pass.extent.x + item.x};
    const uint count = std::min(run_scrutinised(pass, vulkan::Scrutiny::kTraced).trace_count, kMostTraceRecords);
    const auto sites = notes_of(resources_.pipelines().module(pass.type->name)).sites;
    std::vector<TracedValue> values;
    for (const TraceRecord& record : std::span(reinterpret_cast<const TraceRecord*>(&diagnostics() + 1), count)) {
        const Site& site = sites.at(record.site - 1);
        values.push_back({site.expression, site.file, site.line, record.kind, record.count,
                          std::bit_cast<std::array<uint, 4>>(record.bits)});
    }
    return values;
}

std::optional<Uint2> VulkanBackend::find_writer(const Pass& pass, BufferId buffer, uint index) {
    finish();
    diagnostics() = {.sought_address = std::bit_cast<Uint2>(resources_.address(buffer)),
                     .sought_index = index,
                     .writer = Uint2(kNoWriter)};
    const Uint2 writer = run_scrutinised(pass, vulkan::Scrutiny::kTraced).writer;
    if (writer.x == kNoWriter) return std::nullopt;
    const uint width = std::max(pass.extent.x, 1u);
    return writer.y == kNoWriter ? Uint2(writer.x % width, writer.x / width) : writer;
}

std::unique_ptr<GpuBackend> VulkanBackend::sibling() const {
    return std::make_unique<VulkanBackend>(device_, resources_.shared_pipelines(), timeout_s_, frames_in_flight());
}

void VulkanBackend::use_shaders(std::shared_ptr<const ShaderSet> shaders) {
    finish();
    resources_.pipelines().use_shaders(std::move(shaders));
}

void VulkanBackend::record(VkCommandBuffer commands, InFlight& work, const FramePlan* plan,
                           std::span<const Pass> passes, Timing timing) {
    const auto started = std::chrono::steady_clock::now();
    work.timing = Timing::kNone;
    work.pass_names.clear();
    if (timing != Timing::kNone) {
        work.timestamps.reset(*device_, commands, static_cast<uint>(passes.size()) + 2);
        work.timestamps.take(commands);
    }
    const auto offsets = resources_.record_inputs(commands, work, plan, passes);
    const std::size_t together = timing == Timing::kPasses ? 1 : passes.size();
    for (uint index = 0; index < passes.size();) {
        if (index > 0) memory_barrier(commands, kShaderWork | kIndirectRead, kShaderWork);
        if (timing == Timing::kPasses) work.timestamps.take(commands);
        Schedule schedule(resources_);
        for (const std::size_t end = index + together; index < end; ++index) {
            schedule.add(passes[index], index, offsets[index]);
            work.pass_names.push_back(passes[index].name);
        }
        schedule.record(commands);
    }
    if (timing != Timing::kNone) work.timestamps.take(commands);
    memory_barrier(commands, kShaderWork, kHostRead);
    work.timing = timing;
    work.record_ms = std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - started).count();
}

std::span<const std::byte> VulkanBackend::read(BufferId buffer) {
    const VkBufferCopy copy{.size = resources_.buffer_bytes(buffer)};
    if (copy.size == 0) return {};
    const bool in_place = resources_.memory(buffer).mapped().data() != nullptr;
    if (!in_place) reserve_transfer(copy.size);
    Submission& submission = start();
    memory_barrier(submission.commands, kShaderWork | kTransfer, kTransfer);
    if (!in_place) vkCmdCopyBuffer(submission.commands, resources_.buffer(buffer), transfer_.buffer(), 1, &copy);
    memory_barrier(submission.commands, kShaderWork | kTransfer, kHostRead);
    submit(submission);
    finish();
    return (in_place ? resources_.memory(buffer) : transfer_).mapped().first(copy.size);
}

void VulkanBackend::write(BufferId buffer, std::span<const std::byte> bytes) {
    if (bytes.size() != resources_.buffer_bytes(buffer)) throw std::logic_error("a write must fill its buffer");
    if (bytes.empty()) return;
    reserve_transfer(bytes.size());
    copy_bytes(bytes, transfer_.mapped().data());
    Submission& submission = start();
    const VkBufferCopy copy{.size = bytes.size()};
    memory_barrier(submission.commands, kShaderWork | kTransfer, kTransfer);
    vkCmdCopyBuffer(submission.commands, transfer_.buffer(), resources_.buffer(buffer), 1, &copy);
    submit(submission);
    finish();
}

void VulkanBackend::fill(BufferId buffer, uint word) {
    const std::size_t bytes = resources_.buffer_bytes(buffer);
    if (bytes == 0) return;
    Submission& submission = start();
    memory_barrier(submission.commands, kShaderWork | kTransfer, kTransfer);
    vkCmdFillBuffer(submission.commands, resources_.buffer(buffer), 0, bytes, word);
    submit(submission);
}

void VulkanBackend::reserve_transfer(std::size_t bytes) {
    if (transfer_.size() < bytes) transfer_ = vulkan::Memory(*device_, bytes, vulkan::Location::kHost, "transfers");
}

VulkanBackend::Submission& VulkanBackend::start() {
    Submission& submission = submissions_[next_++ % submissions_.size()];
    wait(submission);
    submission.work.pass_names.clear();
    const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                        .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    check(vkResetCommandBuffer(submission.commands, 0), "reset a command buffer");
    check(vkBeginCommandBuffer(submission.commands, &info), "record commands");
    return submission;
}

void VulkanBackend::submit(Submission& submission) {
    check(vkEndCommandBuffer(submission.commands), "record commands");
    const VkSubmitInfo info{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &submission.commands};
    check(vkQueueSubmit(device_->queue(), 1, &info, submission.done.get()), "submit work");
    submission.pending = true;
}

void VulkanBackend::wait(Submission& submission) {
    if (!submission.pending) return;
    const auto& names = submission.work.pass_names;
    const std::string action = names.size() == 1 ? fmt::format("run the pass '{}'", names[0]) : "run the frame";
    VkFence fence = submission.done.get();
    check(vkWaitForFences(device_->handle(), 1, &fence, VK_TRUE,
                          timeout_s_ > 0 ? static_cast<uint64_t>(timeout_s_ * 1e9) : UINT64_MAX),
          action);
    check(vkResetFences(device_->handle(), 1, &fence), action);
    submission.pending = false;
    conclude(submission.work);
}

void VulkanBackend::conclude(InFlight& work) {
    work.retired.clear();
    device_->instance().throw_reported_errors();
    if (diagnostics().fault == kFaultNone || resources_.scrutiny != vulkan::Scrutiny::kNone) return;
    const Diagnostics fault = std::exchange(diagnostics(), {});
    const auto& names = work.pass_names;
    throw DeviceError(
        DeviceError::Cause::kFault,
        fmt::format("{} cut a loop of the pass '{}' short, as it does after 65,535 iterations for one pixel or item; "
                    "use the reference or another device",
                    device_->physical().name(), fault.pass_index < names.size() ? names[fault.pass_index] : "?"));
}

void VulkanBackend::finish() {
    for (std::size_t age = 0; age < submissions_.size(); ++age) wait(submissions_[(next_ + age) % submissions_.size()]);
}

}  // namespace twinlight

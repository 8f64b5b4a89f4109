#include "gpu/recorder.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "common/layout/dispatch.h"
#include "gpu/resources.h"

namespace twinlight {
namespace {

/// The least that Vulkan guarantees for each dimension of a dispatch.
constexpr uint kMostGroupsInRow = 65535;

/// Ends even if recording fails, since the command buffer may be a host's.
class Label {
public:
    Label(const vulkan::Device& device, VkCommandBuffer commands, const std::string& name)
        : device_(device), commands_(commands) {
        device.begin_label(commands, name);
    }
    ~Label() { device_.end_label(commands_); }
    Label(const Label&) = delete;
    Label& operator=(const Label&) = delete;

private:
    const vulkan::Device& device_;
    VkCommandBuffer commands_;
};

uint divide_up(uint a, uint b) { return a / b + (a % b != 0 ? 1 : 0); }

uint features_of(const Pass& pass) {
    const auto& fields = pass.type->parameters().fields;
    const auto field = std::ranges::find(fields, "features", &Field::name);
    uint features = 0;
    if (field != fields.end()) std::memcpy(&features, &pass.parameters[field->offset], sizeof features);
    return features;
}

void dispatch_in_rows(VkCommandBuffer commands, uint groups) {
    const uint rows = divide_up(groups, kMostGroupsInRow);
    if (rows > 0) vkCmdDispatch(commands, divide_up(groups, rows), rows, 1);
}

}  // namespace

void Schedule::add(const Pass& pass, uint index, uint parameter_offset) {
    Recorder recorder;
    if (const RecordFunction record = kRecordFunctions[pass.type->index]) {
        record(recorder, pass.parameters.data());
    } else {
        recorder.dispatch(pass.extent);
    }

    const uint scratch = recorder.scratch_;
    uint first = recorder.scratch_bytes_ > 0 ? scratch_free_[scratch] : 0;
    for (const BufferUse& use : pass.uses) {
        buffers_.resize(std::max<std::size_t>(buffers_.size(), use.buffer + 1));
        first = std::max(first, use.writes() ? buffers_[use.buffer].to_write : buffers_[use.buffer].to_read);
    }
    const uint end = first + recorder.wave_ + 1;
    for (const BufferUse& use : pass.uses) {
        Readiness& buffer = buffers_[use.buffer];
        buffer = {use.writes() ? end : buffer.to_read, std::max(buffer.to_write, end)};
    }
    if (recorder.scratch_bytes_ > 0) {
        resources_.reserve_scratch(scratch, recorder.scratch_bytes_);
        scratch_free_[scratch] = end;
    }
    for (Recorder::Step step : recorder.steps_) {
        step.wave += first;
        entries_.push_back({step, &pass, index, parameter_offset, scratch});
    }
}

void Schedule::record(VkCommandBuffer commands) {
    const auto wave_of = [](const Entry& entry) { return entry.step.wave; };
    const auto is_indirect = [](const Entry& entry) { return entry.step.shape == Recorder::Shape::kIndirect; };
    std::ranges::stable_sort(entries_, {}, wave_of);
    for (auto begin = entries_.begin(); begin != entries_.end();) {
        const auto end = std::ranges::upper_bound(entries_, begin->step.wave, {}, wave_of);
        if (begin != entries_.begin())
            memory_barrier(commands, kShaderWork | kIndirectRead,
                           std::any_of(begin, end, is_indirect) ? kShaderWork | kIndirectRead : kShaderWork);
        for (; begin != end; ++begin) record(commands, *begin);
    }
}

void Schedule::record(VkCommandBuffer commands, const Entry& entry) {
    const Recorder::Step& step = entry.step;
    const vulkan::Memory& scratch = resources_.scratch(entry.scratch);
    const vulkan::Pipeline& pipeline =
        resources_.pipelines().get(entry.pass->type->name, features_of(*entry.pass), step.stage, resources_.scrutiny);
    const Dispatch constants{.extent = step.size,
                             .scratch = std::bit_cast<Uint2>(scratch.address()),
                             .diagnostics = std::bit_cast<Uint2>(resources_.diagnostics().address()),
                             .pass_index = entry.index};
    VkPipelineLayout layout = resources_.pipelines().layout();
    VkDescriptorSet set = resources_.parameter_set();

    const Label label(resources_.device(), commands, entry.pass->name);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, 1, &set, 1, &entry.parameter_offset);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.handle.get());
    vkCmdPushConstants(commands, layout, VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof constants, &constants);
    const Uint2 group = pipeline.workgroup_size;
    if (step.shape == Recorder::Shape::kIndirect) {
        vkCmdDispatchIndirect(commands, scratch.buffer(), step.size.x);
    } else if (step.shape == Recorder::Shape::kGroups) {
        dispatch_in_rows(commands, step.size.x);
    } else if (group.y == 1) {
        dispatch_in_rows(commands, divide_up(step.size.x * step.size.y, group.x));
    } else {
        vkCmdDispatch(commands, divide_up(step.size.x, group.x), divide_up(step.size.y, group.y), 1);
    }
}

}  // namespace twinlight

#include "gpu/recorder.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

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

void Recorder::record_pass(const Pass& pass, uint index, uint parameter_offset) {
    const bool depends = std::ranges::any_of(pass.uses, [&](const BufferUse& use) {
        return std::ranges::any_of(unsettled_, [&](const BufferUse& earlier) {
            return earlier.buffer == use.buffer && (earlier.writes() || use.writes());
        });
    });
    if (depends) barrier();

    pass_ = &pass;
    pass_index_ = index;
    const Label label(resources_.device(), commands_, pass.name);
    VkDescriptorSet set = resources_.parameter_set();
    vkCmdBindDescriptorSets(commands_, VK_PIPELINE_BIND_POINT_COMPUTE, resources_.pipelines().layout(), 0, 1, &set, 1,
                            &parameter_offset);
    if (const RecordFunction record = kRecordFunctions[pass.type->index]) {
        record(*this, pass.parameters.data());
    } else {
        dispatch(pass.extent);
    }
    unsettled_.insert(unsettled_.end(), pass.uses.begin(), pass.uses.end());
    scratch_unsettled_ = scratch_unsettled_ || std::exchange(uses_scratch_, false);
}

void Recorder::barrier() {
    memory_barrier(commands_, kShaderWork, kShaderWork);
    unsettled_.clear();
    scratch_unsettled_ = false;
}

void Recorder::settle() {
    if (!unsettled_.empty()) barrier();
}

void Recorder::indirect_barrier() {
    memory_barrier(commands_, kShaderWork, kShaderWork | kIndirectRead);
    unsettled_.clear();
}

void Recorder::use_scratch(std::size_t bytes) {
    if (scratch_unsettled_) barrier();
    resources_.reserve_scratch(bytes);
    uses_scratch_ = true;
}

Uint2 Recorder::bind(uint stage, Uint2 extent) {
    const vulkan::Pipeline& pipeline =
        resources_.pipelines().get(pass_->type->name, features_of(*pass_), stage, resources_.scrutiny);
    vkCmdBindPipeline(commands_, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.handle.get());
    const Dispatch constants{.extent = extent,
                             .scratch = std::bit_cast<Uint2>(resources_.scratch().address()),
                             .diagnostics = std::bit_cast<Uint2>(resources_.diagnostics().address()),
                             .pass_index = pass_index_};
    vkCmdPushConstants(commands_, resources_.pipelines().layout(), VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof constants,
                       &constants);
    return pipeline.workgroup_size;
}

void Recorder::dispatch(Uint2 extent, uint stage) {
    const Uint2 group = bind(stage, extent);
    if (group.y == 1) {
        dispatch_in_rows(commands_, divide_up(extent.x * extent.y, group.x));
    } else {
        vkCmdDispatch(commands_, divide_up(extent.x, group.x), divide_up(extent.y, group.y), 1);
    }
}

void Recorder::dispatch_groups(uint groups, uint stage) {
    bind(stage, {groups, 1});
    dispatch_in_rows(commands_, groups);
}

void Recorder::dispatch_indirect(std::size_t scratch_offset, uint stage) {
    bind(stage, {});
    vkCmdDispatchIndirect(commands_, resources_.scratch().buffer(), scratch_offset);
}

bool Recorder::on_hardware() const { return resources_.device().physical().is_hardware(); }

}  // namespace twinlight

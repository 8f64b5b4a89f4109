#include "gpu/vulkan/pipelines.h"

#include <fmt/core.h>

#include <array>
#include <utility>

#include "common/layout/dispatch.h"
#include "common/support/error.h"
#include "gpu/spirv.h"
#include "gpu/vulkan/disk_cache.h"
#include "gpu/vulkan/specialise.h"

namespace twinlight::vulkan {
namespace {

constexpr const char* kCacheKind = "pipelines";
constexpr std::size_t kLargestCacheBytes = std::size_t{128} << 20;

}  // namespace

Pipelines::Pipelines(const Device& device, const GpuOptions& options, Rounding rounding)
    : device_(device), options_(options), rounding_(rounding) {
    const VkDescriptorSetLayoutBinding binding{.descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC,
                                               .descriptorCount = 1,
                                               .stageFlags = VK_SHADER_STAGE_COMPUTE_BIT};
    set_layout_ = device.create(
        vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
        {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = 1, .pBindings = &binding},
        "create a descriptor layout");
    VkDescriptorSetLayout set = set_layout();
    const VkPushConstantRange range{.stageFlags = VK_SHADER_STAGE_COMPUTE_BIT, .size = sizeof(Dispatch)};
    layout_ = device.create(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                            {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                             .setLayoutCount = 1,
                             .pSetLayouts = &set,
                             .pushConstantRangeCount = 1,
                             .pPushConstantRanges = &range},
                            "create a pipeline layout");
    std::string saved = read_cached(device.physical(), kCacheKind);
    // Pipelines of other versions and of edited shaders pile up, and all of them would be loaded at every start.
    if (saved.size() > kLargestCacheBytes) saved.clear();
    cached_bytes_ = saved.size();
    cache_ = device.create(vkCreatePipelineCache, vkDestroyPipelineCache,
                           {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                            .initialDataSize = saved.size(),
                            .pInitialData = saved.data()},
                           "create a pipeline cache");
}

Pipelines::~Pipelines() { save(); }

void Pipelines::save() {
    if (!std::exchange(unsaved_, false)) return;
    std::size_t size = 0;
    if (vkGetPipelineCacheData(device_.handle(), cache_.get(), &size, nullptr) != VK_SUCCESS || size == cached_bytes_)
        return;
    std::string data(size, '\0');
    if (vkGetPipelineCacheData(device_.handle(), cache_.get(), &size, data.data()) != VK_SUCCESS) return;
    write_cached(device_.physical(), kCacheKind, data);
    cached_bytes_ = size;
}

const Pipeline& Pipelines::get(std::string_view shader, uint features, uint stage, Scrutiny scrutiny) {
    const std::tuple key(shader, features, stage, scrutiny);
    const auto found = pipelines_.find(key);
    if (found != pipelines_.end()) return found->second;
    unsaved_ = true;
    return pipelines_[key] = build(shader, features, stage, scrutiny);
}

const Spirv& Pipelines::module(std::string_view shader) const {
    const ShaderSet& shaders = options_.shaders ? *options_.shaders : built_in_shaders();
    const auto found = shaders.find(shader);
    if (found == shaders.end()) throw InputError(fmt::format("the shaders in use have none for the pass '{}'", shader));
    return found->second;
}

void Pipelines::use_shaders(std::shared_ptr<const ShaderSet> shaders) {
    const auto before = std::exchange(options_.shaders, std::move(shaders));
    std::erase_if(pipelines_, [&](const auto& entry) {
        const std::string_view shader = std::get<0>(entry.first);
        return (before ? *before : built_in_shaders()).find(shader)->second != module(shader);
    });
}

Pipeline Pipelines::build(std::string_view shader, uint features, uint stage, Scrutiny scrutiny) const {
    Spirv spirv = options_.native_math ? allow_contraction(module(shader)) : module(shader);
    const std::string action = fmt::format("compile the shader of '{}'", shader);
    const VkPhysicalDeviceLimits& limits = device_.physical().properties.limits;
    const Uint2 group = workgroup_size(spirv);
    if (group.x * group.y > limits.maxComputeWorkGroupInvocations) {
        throw DeviceError(DeviceError::Cause::kMissingFeature,
                          fmt::format("cannot {}: {} lacks workgroups of {} threads", action, device_.physical().name(),
                                      group.x * group.y));
    }
    // In the order of the shaders' constant_id: kRounding, kFeatures, kStage, kWatchLoops, kChecked and kTracing.
    const std::array constants = {static_cast<uint>(rounding_),
                                  features,
                                  stage,
                                  device_.physical().is_hardware() ? 0u : 1u,
                                  scrutiny != Scrutiny::kNone ? 1u : 0u,
                                  scrutiny == Scrutiny::kTraced ? 1u : 0u};
    if (!device_.physical().is_hardware()) spirv = specialise(spirv, constants);
    const auto compiled = device_.create(vkCreateShaderModule, vkDestroyShaderModule,
                                         {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                          .codeSize = spirv.size() * sizeof(uint),
                                          .pCode = spirv.data()},
                                         action);

    std::array<VkSpecializationMapEntry, constants.size()> entries{};
    for (uint id = 0; id < entries.size(); ++id) entries[id] = {id, id * uint{sizeof(uint)}, sizeof(uint)};
    const VkSpecializationInfo specialisation{entries.size(), entries.data(), sizeof constants, constants.data()};
    const VkComputePipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                           .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                                     .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                                     .module = compiled.get(),
                                                     .pName = "main",
                                                     .pSpecializationInfo = &specialisation},
                                           .layout = layout()};
    VkPipeline pipeline = VK_NULL_HANDLE;
    check(vkCreateComputePipelines(device_.handle(), cache_.get(), 1, &info, nullptr, &pipeline), action);
    device_.name_object(VK_OBJECT_TYPE_PIPELINE, pipeline, std::string(shader));
    return {device_.own(pipeline, vkDestroyPipeline), group};
}

}  // namespace twinlight::vulkan

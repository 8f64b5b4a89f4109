// Compute pipelines, made on first use and kept on disk between runs.
#pragma once

#include <filesystem>
#include <tuple>

#include "common/math/plain.h"
#include "gpu/backend.h"
#include "gpu/vulkan/device.h"

namespace twinlight::vulkan {

struct Pipeline {
    Owned<VkPipeline> handle;
    Uint2 workgroup_size;
};

/// How much of gpu/shaders/lib/diagnostics.glsl a pipeline keeps. Each level includes the one before.
enum class Scrutiny { kNone, kChecked, kTraced };

/// Every pipeline has the same layout: a Dispatch as push constants, and the pass's struct in one dynamic uniform
/// buffer.
class Pipelines {
public:
    Pipelines(const Device& device, const GpuOptions& options, Rounding rounding);
    ~Pipelines();
    Pipelines(const Pipelines&) = delete;
    Pipelines& operator=(const Pipelines&) = delete;

    const Pipeline& get(std::string_view shader, uint features, uint stage, Scrutiny scrutiny);
    const Spirv& module(std::string_view shader) const;
    /// Drops the pipelines of the shaders that change.
    void use_shaders(std::shared_ptr<const ShaderSet> shaders);
    /// Writes the cache to disk if there are new pipelines in it.
    void save();
    VkPipelineLayout layout() const { return layout_.get(); }
    VkDescriptorSetLayout set_layout() const { return set_layout_.get(); }

private:
    Pipeline build(std::string_view shader, uint features, uint stage, Scrutiny scrutiny) const;

    const Device& device_;
    GpuOptions options_;
    Rounding rounding_;
    Owned<VkDescriptorSetLayout> set_layout_;
    Owned<VkPipelineLayout> layout_;
    Owned<VkPipelineCache> cache_;
    std::size_t cached_bytes_ = 0;
    bool unsaved_ = false;
    std::map<std::tuple<std::string_view, uint, uint, Scrutiny>, Pipeline> pipelines_;
};

}  // namespace twinlight::vulkan

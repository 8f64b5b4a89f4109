// The Backend that submits to a device's queue and waits for it.
#pragma once

#include <array>

#include "common/layout/dispatch.h"
#include "gpu/backend.h"
#include "gpu/resources.h"

namespace twinlight {

class VulkanBackend final : public GpuBackend {
public:
    VulkanBackend(const std::shared_ptr<const vulkan::Device>& device, const GpuOptions& options, Rounding rounding);
    VulkanBackend(std::shared_ptr<const vulkan::Device> device, std::shared_ptr<vulkan::Pipelines> pipelines,
                  double timeout_s);
    ~VulkanBackend() override;

    std::string device_name() const override;
    FrameTimes run_frame(const FramePlan& plan, Timing timing) override;
    void begin_frame(const FramePlan& plan) override;
    void run_pass(const Pass& pass) override;
    std::span<const std::byte> read(BufferId buffer) override;
    void write(BufferId buffer, std::span<const std::byte> bytes) override;
    void fill(BufferId buffer, uint word) override;
    std::vector<TracedValue> trace_pass(const Pass& pass, Uint2 item) override;
    std::optional<ShaderFault> check_pass(const Pass& pass) override;
    std::optional<Uint2> find_writer(const Pass& pass, BufferId buffer, uint index) override;
    std::unique_ptr<GpuBackend> sibling() const override;
    void use_shaders(std::shared_ptr<const ShaderSet> shaders) override;
    std::size_t memory_bytes() const override { return resources_.memory_bytes(); }

private:
    static constexpr std::size_t kFramesInFlight = 2;

    struct Submission {
        VkCommandBuffer commands = VK_NULL_HANDLE;
        vulkan::Owned<VkFence> done;
        bool pending = false;
        InFlight memory;
        std::vector<std::string> pass_names;
    };

    Diagnostics& diagnostics() const;
    Diagnostics run_scrutinised(const Pass& pass, vulkan::Scrutiny scrutiny);
    Submission& start();
    void submit(Submission& submission);
    void wait(Submission& submission);
    void finish();
    void record(Submission& submission, const FramePlan* plan, std::span<const Pass> passes, Timing timing);
    void reserve_timestamps(VkCommandBuffer commands, uint count);
    std::vector<double> timestamps_ms(uint count) const;
    void reserve_transfer(std::size_t bytes);

    std::shared_ptr<const vulkan::Device> device_;
    double timeout_s_;
    Resources resources_;
    vulkan::Owned<VkCommandPool> command_pool_;
    vulkan::Owned<VkQueryPool> timestamps_;
    uint timestamp_capacity_ = 0;
    vulkan::Memory transfer_;
    std::array<Submission, kFramesInFlight> submissions_;
    std::size_t next_ = 0;
};

}  // namespace twinlight

// The Backend that submits to a device's queue and waits for it.
#pragma once

#include "common/layout/dispatch.h"
#include "gpu/backend.h"
#include "gpu/resources.h"

namespace twinlight {

/// The way of dividing that `options` ask for, else the fastest exact one. Throws DeviceError if there is none.
Rounding choose_rounding(const std::shared_ptr<const vulkan::Device>& device, const GpuOptions& options);

class VulkanBackend : public GpuBackend {
public:
    VulkanBackend(const std::shared_ptr<const vulkan::Device>& device, const GpuOptions& options, Rounding rounding);
    VulkanBackend(std::shared_ptr<const vulkan::Device> device, std::shared_ptr<vulkan::Pipelines> pipelines,
                  double timeout_s, uint frames_in_flight);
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

    /// Treats every buffer of the next plan as new, so that a new planner can take over with frames still in flight.
    void forget_contents() noexcept { resources_.forget_contents(); }

protected:
    void record(VkCommandBuffer commands, InFlight& work, const FramePlan* plan, std::span<const Pass> passes,
                Timing timing);
    /// Once the device has run `work`: frees what it held back, and throws any fault that its shaders reported.
    void conclude(InFlight& work);
    FrameTimes times_of(const InFlight& work) const;
    const Resources& resources() const { return resources_; }
    std::size_t frames_in_flight() const { return submissions_.size(); }

private:
    struct Submission {
        VkCommandBuffer commands = VK_NULL_HANDLE;
        vulkan::Owned<VkFence> done;
        bool pending = false;
        InFlight work;
    };

    Diagnostics& diagnostics() const;
    Diagnostics run_scrutinised(const Pass& pass, vulkan::Scrutiny scrutiny);
    Submission& start();
    void submit(Submission& submission);
    void wait(Submission& submission);
    void finish();
    void reserve_transfer(std::size_t bytes);

    std::shared_ptr<const vulkan::Device> device_;
    double timeout_s_;
    Resources resources_;
    vulkan::Owned<VkCommandPool> command_pool_;
    vulkan::Memory transfer_;
    std::vector<Submission> submissions_;
    std::size_t next_ = 0;
};

}  // namespace twinlight

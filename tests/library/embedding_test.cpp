#include "examples/vulkan_host.h"
#include "tests/library/helpers.h"
#include "tests/library/vulkan_spy.h"

namespace twinlight::test {
namespace {

constexpr VkExtent2D kExtent{32, 24};

/// A host's loop, and beside it the reference with the same edits.
struct Loop {
    VulkanHost host{true};
    VulkanHost::Picture linear = host.make_picture(VK_FORMAT_R16G16B16A16_SFLOAT, 8, kExtent);
    VulkanHost::Picture display = host.make_picture(VK_FORMAT_R8G8B8A8_SRGB, 4, kExtent);
    VulkanHost::Picture depth = host.make_picture(VK_FORMAT_R32_SFLOAT, 4, kExtent);
    VulkanHost::Picture motion = host.make_picture(VK_FORMAT_R16G16B16A16_SFLOAT, 8, kExtent);
    Renderer embedded{yard(), host.device()};
    Renderer reference{yard(), kOnReference};
    uint number = 0;

    ~Loop() { host.wait_idle(); }

    HostFrame begin() {
        return {host.begin_frame(number), number, linear.target, display.target, depth.target, motion.target};
    }

    FrameReport run(Timing timing = Timing::kNone) {
        move_box(reference.edit(), number);
        reference.render(kSmallView);
        move_box(embedded.edit(), number);
        const HostFrame frame = begin();
        FrameReport report = embedded.record(frame, kSmallView, timing);
        for (const auto* picture : {&linear, &display, &depth, &motion}) VulkanHost::download(frame.commands, *picture);
        host.submit_frame(number++);
        return report;
    }

    void check_images() {
        host.wait_idle();
        CHECK(same_picture(reference.read(kOutputBuffer), linear.bytes));
        CHECK(same_picture(reference.read(kDisplayBuffer), display.bytes));
        CHECK(same_picture(reference.read("depth"), depth.bytes));
        CHECK(same_picture(reference.read("motion"), motion.bytes));
        CHECK(host.validation_errors() == 0);
    }
};

// One loop serves every part, since compiling the shaders is most of the cost.
TEST_CASE("in a host's loop") {
    Loop loop;
    {
        INFO("the host's images get the reference's bits, and debuggers see every pass and buffer by name");
        spy().labels.clear();
        spy().object_names.clear();
        CHECK(loop.run(Timing::kPasses).passes.empty());
        loop.run(Timing::kPasses);
        const FrameReport report = loop.run(Timing::kPasses);
        loop.check_images();
        CHECK(report.frame_ms > 0);
        REQUIRE_FALSE(report.passes.empty());
        for (const PassTime& pass : report.passes) CHECK_MESSAGE(spy().labels.contains(pass.name), pass.name);
        for (const BufferSummary& buffer : loop.embedded.buffers())
            CHECK_MESSAGE(spy().object_names.contains(buffer.name), buffer.name);
    }
    {
        INFO("a steady frame allocates, compiles, submits and waits for nothing");
        for (int frame = 0; frame < 3; ++frame) loop.run();
        const VulkanSpy before = spy();
        constexpr int kFrames = 8;
        for (int frame = 0; frame < kFrames; ++frame) loop.run();
        CHECK(spy().allocations == before.allocations);
        CHECK(spy().pipelines == before.pipelines);
        CHECK(spy().idle_waits == before.idle_waits);
        // The host's own.
        CHECK(spy().submissions == before.submissions + kFrames);
        CHECK(spy().fence_waits == before.fence_waits + kFrames);
    }
    {
        INFO("a bad frame is refused before anything is recorded");
        const HostFrame good = loop.begin();
        const auto check_refused = [&](const std::function<void(HostFrame&)>& spoil) {
            HostFrame frame = good;
            spoil(frame);
            CHECK_THROWS_AS(loop.embedded.record(frame, kSmallView), InputError);
        };
        check_refused([](HostFrame& frame) { frame.display.format = VK_FORMAT_B8G8R8A8_SRGB; });
        check_refused([](HostFrame& frame) { --frame.depth.extent.width; });
        check_refused([](HostFrame& frame) { frame.number = 0; });
        check_refused([](HostFrame& frame) { frame.commands = VK_NULL_HANDLE; });
        CHECK_THROWS_AS(loop.reference.record(good, kSmallView), InputError);
        loop.host.submit_frame(loop.number++);
    }
    {
        INFO("a capture reads the histories from the host's device");
        Scene captured;
        loop.embedded.capture(2, [&](Scene scene) { captured = std::move(scene); });
        loop.run();
        loop.run();
        loop.check_images();
        Renderer replayer(captured, kOnReference);
        while (replayer.replay()) continue;
        CHECK(same_picture(replayer.read(kOutputBuffer), loop.linear.bytes));
    }
    {
        INFO("when memory runs out with a frame in flight, the next frame starts afresh");
        loop.run();
        const HostFrame frame = loop.begin();
        spy().fault = "memory";
        spy().calls_before_fault = 2;
        CHECK_THROWS_AS(loop.embedded.record({frame.commands, frame.number}, {.id = 1, .size = {64, 64}}), DeviceError);
        spy().fault.clear();
        loop.host.submit_frame(loop.number++);
        loop.reference.restart();
        loop.run();
        loop.run();
        loop.check_images();
    }
}

TEST_CASE("a host's device must be whole") {
    CHECK_THROWS_AS(Renderer(yard(), HostDevice{}), InputError);
    const VulkanHost host(false);
    HostDevice device = host.device();
    device.queue_family = 99;
    CHECK_THROWS_AS(Renderer(yard(), device), InputError);
    CHECK_THROWS_AS(Renderer(yard(), host.device(), kOnReference), InputError);
}

}  // namespace
}  // namespace twinlight::test

#include "tests/library/helpers.h"
#include "tests/library/vulkan_spy.h"
#include "tests/support/environment.h"

namespace twinlight::test {
namespace {

using Cause = DeviceError::Cause;

struct Fault {
    std::string kind;
    Cause cause;
    std::string words;
};

const std::vector<Fault> kFaults = {{"memory", Cause::kOutOfMemory, "out of device memory"},
                                    {"pipeline", Cause::kOutOfMemory, "out of host memory"},
                                    {"submit", Cause::kLost, "the device was lost"},
                                    {"wait", Cause::kLost, "the device was lost"},
                                    {"feature", Cause::kMissingFeature, "lacks shaderInt64"}};

void check_fails(const Fault& fault, int calls_before, const std::function<void()>& work) {
    CAPTURE(fault.kind);
    CAPTURE(calls_before);
    spy().fault = fault.kind;
    spy().calls_before_fault = calls_before;
    try {
        work();
        FAIL_CHECK("nothing was thrown");
    } catch (const DeviceError& error) {
        CHECK(error.cause() == fault.cause);
        CHECK_MESSAGE(std::string_view(error.what()).find(fault.words) != std::string::npos, error.what());
    }
    spy().fault.clear();
}

TEST_CASE("each fault is an error that names it, after which the same renderer goes on") {
    Renderer renderer(yard(), kOnGpu);
    const auto lamp = renderer.edit().add(Light{.position = {1, 1, 2}});
    const auto draw = [&] {
        renderer.render(kSmallView);
        return renderer.read(kOutputBuffer);
    };
    for (const Fault& fault : kFaults) check_fails(fault, 0, draw);
    for (const int allocations : {1, 2, 5, 11}) check_fails(kFaults[0], allocations, draw);
    CHECK(spy().live_bytes == 0);

    renderer.edit().change(lamp, [](Light& light) { light.intensity = 3; });
    const Texels recovered = draw();
    renderer.render(kSmallView);
    check_fails(kFaults[2], 0, draw);
    CHECK(spy().live_bytes == 0);
    renderer.reopen(kOnReference);
    CHECK(same_picture(draw(), recovered.bytes));
}

TEST_CASE("each fault ends a command with its name and status 3, and with no picture") {
    const TemporaryDir folder;
    const std::string pack = folder.path() / "yard.twl";
    const std::string picture = folder.path() / "yard.raw";
    write_pack(yard(), 1, pack);
    const std::string arguments = " --frames 1 " + pack;
    const auto check_command = [&](const std::string& command, const Fault& fault) {
        const ProgramResult result = run_replay(command + arguments, fault.kind);
        INFO(command, " with ", fault.kind, ": ", result.output);
        CHECK(result.status == 3);
        CHECK(result.output.find(fault.words) != std::string::npos);
    };
    for (const Fault& fault : kFaults) check_command("render --backend gpu -o " + picture, fault);
    for (const char* command : {"verify", "bench --backend gpu", "explain"}) check_command(command, kFaults[2]);
    CHECK_FALSE(std::filesystem::exists(picture));
}

}  // namespace
}  // namespace twinlight::test

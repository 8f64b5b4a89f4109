#include <fmt/format.h>
#include <fmt/ranges.h>

#include "apps/options.h"
#include "common/support/error.h"
#include "compare/json.h"

namespace twinlight {
namespace {

/// Runs the whole self-test with each way of dividing, and not only until one passes.
std::vector<std::string> exact_ways(std::size_t number) {
    std::vector<std::string> ways;
    for (const Rounding rounding : {Rounding::kNative, Rounding::kResiduals, Rounding::kIntegers}) {
        if (rounds_correctly({.device = std::to_string(number)}, rounding)) ways.emplace_back(describe(rounding));
    }
    return ways;
}

class Devices final : public Command {
public:
    Flags flags() override {
        return {{"--json", "FILE", &json_, "Write the list as JSON"},
                {"pack", "FILE.twl", &pack_, "Ignored, so that scripts can give every command the same pack"}};
    }

    int run() override {
        return DeviceOptions().run([&] { return list(); });
    }

private:
    int list() const {
        const auto devices = list_devices();
        std::vector<Json> entries;
        bool any_exact = false;
        for (std::size_t number = 0; number < devices.size(); ++number) {
            const auto& [name, driver, hardware, missing_feature] = devices[number];
            fmt::print("{}: {}, {} ({})\n", number, name, driver, hardware ? "hardware" : "software");
            std::fflush(stdout);
            const auto ways = missing_feature.empty() ? exact_ways(number) : std::vector<std::string>();
            if (!missing_feature.empty()) {
                fmt::print("   unusable: it lacks {}\n", missing_feature);
            } else if (ways.empty()) {
                fmt::print("   not exact: it fails the arithmetic self-test with every way of dividing\n");
            } else {
                fmt::print("   exact, with {} division and roots; the self-test passes with: {}\n", ways.front(),
                           fmt::join(ways, ", "));
            }
            any_exact = any_exact || !ways.empty();
            entries.push_back(Json::object({{"name", name},
                                            {"driver", driver},
                                            {"hardware", hardware},
                                            {"missing_feature", missing_feature},
                                            {"exact", !ways.empty()},
                                            {"exact_with", Json::strings(ways)}}));
        }
        Json::object({{"devices", Json::array(entries)}}).write(json_);
        if (!any_exact)
            throw DeviceError(DeviceError::Cause::kUnavailable,
                              "there is no usable Vulkan device; only the reference can run here");
        return kExitDone;
    }

    std::string json_;
    std::string pack_;
};

const Registration<Devices> kDevices("devices", "List the Vulkan devices and test whether each is exact");

}  // namespace
}  // namespace twinlight

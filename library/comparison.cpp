#include "library/comparison.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ostream>

#include "common/scene/validate.h"
#include "compare/verify.h"

namespace twinlight {
namespace {

Shot shot_of(const Scene& scene, const CompareOptions& options) {
    Shot shot{.scene = scene,
              .settings = make_settings(scene.render.profile, scene.render.settings),
              .size = options.size.value_or(scene.render.size),
              .frames = options.frames != 0 ? options.frames : scene.render.frames};
    if (shot.frames == 0) shot.frames = kVerifiedFrames;
    if (options.repeat == 0) throw InputError("CompareOptions::repeat must be at least 1");
    if (scene.recording && options.size) throw InputError("a capture has the size that it was taken at");
    if (shot.settings.math == MathMode::kNative)
        throw InputError("math = native is not exact, so it cannot be verified");
    return shot;
}

std::string message_of(const Findings& findings, const Shot& shot, const std::string& device) {
    std::vector<std::string> lines = findings.faults;
    for (const Difference& difference : findings.differences) lines.push_back(describe(difference));
    if (!lines.empty()) return fmt::format("on {}:\n{}", device, fmt::join(lines, "\n"));
    if (findings.blank) return "every frame is blank, so their agreement proves nothing";
    return fmt::format("identical on {}: {} buffers compared over {} frame(s)", device, findings.buffers_compared,
                       shot.frames);
}

}  // namespace

std::ostream& operator<<(std::ostream& stream, const Comparison& comparison) { return stream << comparison.message; }

Comparison compare_on(const GpuBackend& device, const Scene& scene, const CompareOptions& options) {
    const Shot shot = shot_of(scene, options);
    Findings findings = verify_shot(shot, true, &device, {.repeat = options.repeat, .checked = options.checked});
    Comparison result{.identical = findings.differences.empty() && findings.faults.empty() && !findings.blank &&
                                   findings.buffers_compared > 0,
                      .message = message_of(findings, shot, device.device_name()),
                      .device = device.device_name(),
                      .buffers_compared = findings.buffers_compared,
                      .faulty_passes = std::move(findings.faulty_passes)};
    for (Difference& difference : findings.differences) {
        result.differences.push_back({difference.frame, difference.pass, difference.buffer, difference.mismatch.first,
                                      difference.mismatch.count, std::move(difference.expected),
                                      std::move(difference.actual)});
    }
    return result;
}

Comparison compare_backends(const Scene& scene, const CompareOptions& options) {
    validate(scene);
    return compare_on(*make_gpu_backend({.device = options.device, .shaders = options.shaders}), scene, options);
}

}  // namespace twinlight

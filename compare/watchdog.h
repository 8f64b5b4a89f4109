// Runs work in a second process, so that a shader that crashes or hangs ends in a message that names its pass.
// A software Vulkan driver runs shaders inside the process that uses it, where nothing could survive them.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "common/frame/backend.h"

namespace twinlight {

/// Says what a backend is doing for as long as it lives. Only a device's work is held to the time limit.
class Watch {
public:
    Watch(const Backend& backend, std::string_view activity);
    Watch(const Backend& backend, const Pass& pass);
    ~Watch();
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;
};

/// Backend::run_pass under a Watch.
void run_watched(Backend& backend, const Pass& pass);

/// A frame with the same results as Backend::run_frame, in which any fault is tied to one pass.
void run_in_steps(Backend& backend, const FramePlan& plan);

struct Outcome {
    std::vector<std::string> answer;  ///< What the job returned.
    std::string fault;                ///< Instead, how it crashed or hung.
    std::string pass;                 ///< The pass that was running then, if one was.
};

using Job = std::function<std::vector<std::string>(std::size_t index)>;

/// Runs `job`, which must not throw, for each index in turn in a child process. After a fault, a new child goes on with
/// the next. The caller must not have used Vulkan. With a `timeout_s` of 0, everything runs in this process, unwatched.
std::vector<Outcome> supervise(std::size_t count, double timeout_s, const Job& job,
                               const std::function<void(std::size_t index, const Outcome& outcome)>& on_fault = {});

}  // namespace twinlight

// The flags that several commands share.
#pragma once

#include "apps/command.h"
#include "common/scene/limits.h"
#include "compare/shot.h"
#include "gpu/backend.h"

namespace twinlight {

struct RendererOptions;

constexpr uint kMostFrames = kFrameCountLimit.most;

/// Two whole numbers around `separator`. `form` is what the flag should look like, such as "--size WxH".
Uint2 parse_pair(std::string_view text, char separator, std::string_view form);

/// "NAME=VALUE".
Override parse_assignment(const std::string& text, std::string_view form);

/// Part `index` of `count`.
struct Shard {
    uint index = 0;
    uint count = 1;
};

/// "I/N"; empty is the whole.
Shard parse_shard(std::string_view text);

/// Appends the names of the random scenes that "A:B" covers; empty is none.
void add_random_scenes(std::string_view seeds, std::vector<std::string>& paths);

struct SceneOptions {
    std::string size;
    std::optional<uint> frames;
    std::string profile;
    std::vector<std::string> settings;

    Flags flags();

    /// Prints the importer's warnings. The flags override the scene file, and that overrides `default_frames`.
    Shot load(const std::string& path, uint default_frames) const;
};

struct DeviceOptions {
    std::string backend;
    std::string device;
    std::string shaders;
    uint threads = 0;
    double timeout_s = 300;

    Flags flags();

    /// True for --backend gpu or any flag that only a GPU can obey; otherwise, whether there is a hardware one.
    bool wants_gpu(const Settings& settings) const;

    /// Compiles --shaders.
    GpuOptions gpu_options(const Settings& settings = {}) const;

    /// The same choice for the library, without the shaders.
    RendererOptions renderer_options() const;

    /// The one backend that the flags choose. Says which it is.
    std::unique_ptr<Backend> make_backend(const Settings& settings) const;

    /// Runs a command's work under the watchdog and on --threads threads.
    int run(const std::function<int()>& body) const;

    /// Throws InputError for flags that contradict each other.
    void check() const;
};

}  // namespace twinlight

#include "apps/options.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>

#include "apps/edition.h"
#include "common/support/error.h"
#include "common/support/parallel.h"
#include "compare/progress.h"
#include "compare/random_scene.h"
#include "compare/watchdog.h"
#include "reference/backend.h"
#include "twinlight/renderer.h"

namespace twinlight {
namespace {

constexpr uint kMostThreads = 1024;
constexpr uint kMostRandomScenes = 1000000;

uint seed_of(std::string_view name) {
    uint seed = 0;
    const char* const end = name.data() + name.size();
    const auto [next, error] = std::from_chars(name.data() + kRandomScenePrefix.size(), end, seed);
    if (error != std::errc() || next != end) throw InputError(fmt::format("{}: the seed must be a whole number", name));
    return seed;
}

}  // namespace

Uint2 parse_pair(std::string_view text, char separator, std::string_view form) {
    Uint2 pair;
    const char* const end = text.data() + text.size();
    const auto first = std::from_chars(text.data(), end, pair.x);
    if (first.ec == std::errc() && first.ptr != end && *first.ptr == separator) {
        const auto second = std::from_chars(first.ptr + 1, end, pair.y);
        if (second.ec == std::errc() && second.ptr == end) return pair;
    }
    throw InputError(fmt::format("expected {} with two whole numbers, not '{}'", form, text));
}

Override parse_assignment(const std::string& text, std::string_view form) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos) throw InputError(fmt::format("expected {}, not '{}'", form, text));
    return {text.substr(0, equals), text.substr(equals + 1)};
}

Shard parse_shard(std::string_view text) {
    if (text.empty()) return {};
    const Uint2 pair = parse_pair(text, '/', "--shard I/N");
    if (pair.x >= pair.y)
        throw InputError(fmt::format("--shard {}: shards count from 0, so I must be less than N", text));
    return {pair.x, pair.y};
}

void add_random_scenes(std::string_view seeds, std::vector<std::string>& paths) {
    if (seeds.empty()) return;
    const Uint2 ends = parse_pair(seeds, ':', "--random A:B");
    if (ends.x > ends.y || ends.y - ends.x >= kMostRandomScenes)
        throw InputError(
            fmt::format("--random {}: A must be at most B, for up to {} scenes", seeds, kMostRandomScenes));
    for (std::uint64_t seed = ends.x; seed <= ends.y; ++seed)
        paths.push_back(fmt::format("{}{}", kRandomScenePrefix, seed));
}

Flags SceneOptions::flags() {
    return {{"--size", "WxH", &size, "Frame size in pixels"},
            {"--frames", "N", &frames, "How many frames to run"},
            {"--profile", "NAME", &profile, fmt::format("One of {}", fmt::join(profile_names(), ", "))},
            {"--set", "KEY=VALUE", &settings, "Override a setting; repeatable"}};
}

Shot SceneOptions::load(const std::string& path, uint default_frames) const {
    // The flags are checked first, since a large scene takes a while to read.
    std::vector<Override> typed;
    for (const std::string& setting : settings) typed.push_back(parse_assignment(setting, "--set KEY=VALUE"));
    make_settings(profile.empty() ? "high" : profile, typed);
    const Uint2 chosen = size.empty() ? Uint2(1) : parse_pair(size, 'x', "--size WxH");
    if (std::min(chosen.x, chosen.y) < 1 || std::max(chosen.x, chosen.y) > kLargestFrameSide)
        throw InputError(fmt::format("--size {}: each side must be from 1 to {}", size, kLargestFrameSide));
    if (frames && (*frames < 1 || *frames > kMostFrames))
        throw InputError(fmt::format("--frames must be from 1 to {}", kMostFrames));

    Shot shot{.scene = path.starts_with(kRandomScenePrefix)
                           ? random_scene(seed_of(path))
                           : read_scene(path, size.empty() ? std::nullopt : std::optional(chosen))};
    RenderOptions& render = shot.scene.render;
    if (shot.scene.recording && !(size.empty() && profile.empty() && settings.empty())) {
        tell("note: with --size, --profile or --set, a capture's scene is rendered afresh and not replayed");
        shot.scene.recording.reset();
    }
    if (!size.empty()) render.size = chosen;
    if (!profile.empty()) render.profile = profile;
    if (frames) render.frames = *frames;
    render.settings.insert(render.settings.end(), typed.begin(), typed.end());
    shot.settings = make_settings(render.profile, render.settings);
    shot.size = render.size;
    shot.frames = render.frames != 0 ? render.frames : default_frames;
    return shot;
}

Flags DeviceOptions::flags() {
    return {{"--backend", "gpu|reference", &backend, "Which backend to run"},
            {"--device", "N|NAME|hardware", &device, "Which Vulkan device; see `devices`"},
            {"--shaders", "PATH", &shaders, "A folder of shader sources, or a file from `shaders build`"},
            {"--threads", "N", &threads, "Threads for the reference and the planner; 0 is one for each core"},
            {"--timeout", "S", &timeout_s, "Seconds that the GPU may take over one pass (300); 0 runs unwatched"}};
}

void DeviceOptions::check() const {
    if (!backend.empty() && backend != "gpu" && backend != "reference")
        throw InputError(fmt::format("--backend is gpu or reference, not '{}'", backend));
    if (backend == "reference" && !(shaders.empty() && device.empty()))
        throw InputError("--backend reference would not use --shaders or --device");
    if (threads > kMostThreads) throw InputError(fmt::format("--threads must be at most {}", kMostThreads));
}

bool DeviceOptions::wants_gpu(const Settings& settings) const {
    const bool native = settings.math == MathMode::kNative;
    if (backend == "reference" && native)
        throw InputError("math = native is a GPU's arithmetic; the reference is always exact");
    if (!backend.empty()) return backend == "gpu";
    return native || !device.empty() || !shaders.empty() || has_hardware_device();
}

GpuOptions DeviceOptions::gpu_options(const Settings& settings) const {
    return {.device = device,
            .shaders = shaders.empty() ? nullptr : std::make_shared<const ShaderSet>(read_shaders(shaders)),
            .native_math = settings.math == MathMode::kNative};
}

RendererOptions DeviceOptions::renderer_options() const {
    return {.backend = backend.empty()    ? BackendKind::kAutomatic
                       : backend == "gpu" ? BackendKind::kGpu
                                          : BackendKind::kReference,
            .device = device};
}

std::unique_ptr<Backend> DeviceOptions::make_backend(const Settings& settings) const {
    std::unique_ptr<Backend> made =
        wants_gpu(settings) ? make_gpu_backend(gpu_options(settings)) : make_reference_backend();
    tell("Using " + made->device_name());
    return made;
}

int DeviceOptions::run(const std::function<int()>& body) const {
    check();
    const Outcome outcome = supervise(1, timeout_s, [&](std::size_t /*index*/) {
                                int status = kExitDone;
                                with_threads(static_cast<int>(threads), [&] { status = run_reporting_errors(body); });
                                return std::vector{std::to_string(status)};
                            }).front();
    if (!outcome.fault.empty()) throw DeviceError(DeviceError::Cause::kFault, outcome.fault);
    return std::stoi(outcome.answer.front());
}

}  // namespace twinlight

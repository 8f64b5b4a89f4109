#include "viewer/session.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "compare/images.h"
#include "viewer/camera_rig.h"

namespace twinlight {
namespace {

/// After this many, histories have converged and the viewer rests.
constexpr uint kSettlingFrames = 32;

std::filesystem::path unused_name(std::string_view stem, std::string_view extension) {
    for (uint number = 1;; ++number) {
        std::filesystem::path name = fmt::format("{}-{}{}", stem, number, extension);
        if (!std::filesystem::exists(std::filesystem::symlink_status(name))) return name;
    }
}

bool same_choices(const RenderOptions& a, const RenderOptions& b) {
    const auto same = [](const Override& x, const Override& y) { return x.key == y.key && x.value == y.value; };
    return a.profile == b.profile && a.exposure == b.exposure && a.auto_exposure == b.auto_exposure &&
           std::ranges::equal(a.settings, b.settings, same);
}

}  // namespace

Session::Session(const ViewerOptions& options)
    : options_(options),
      renderer_options_(load_shaders()),
      renderer_(load_scene(), renderer_options_),
      loaded_options_(renderer_.scene().render) {
    disturb();
}

Scene Session::load_scene() {
    Scene scene;
    scene_files_.follow([&] { scene = options_.load_scene(); });
    return scene;
}

RendererOptions Session::load_shaders() {
    RendererOptions loaded = options_.renderer;
    if (options_.load_shaders)
        shader_files_.follow([&] { loaded.shaders = std::make_shared<const ShaderSet>(options_.load_shaders()); });
    return loaded;
}

void Session::announce(std::string text, bool bad) {
    fmt::print("{}\n", text);
    std::fflush(stdout);
    notice = {std::move(text), bad};
}

void Session::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const std::exception& error) {
        announce(fmt::format("error: {}", error.what()), true);
        frames_wanted_ = 0;
        choices.playing = false;
    }
}

void Session::disturb(bool cut) {
    const Settings& settings = renderer_.edit().settings();
    frames_wanted_ = settings.temporal || settings.screen_space ? kSettlingFrames : 1;
    stale_ = true;
    cut_ = cut_ || cut;
}

ViewRequest Session::request() {
    stale_ = false;
    return {.size = choices.size,
            .time = choices.time,
            .camera = choices.camera,
            .reset_history = std::exchange(cut_, false),
            .channel = choices.channel};
}

std::vector<std::string> Session::buffer_names() const {
    std::vector<std::string> names;
    for (BufferSummary& buffer : renderer_.buffers()) names.push_back(std::move(buffer.name));
    std::ranges::sort(names);
    return names;
}

double Session::duration_s() const {
    double duration = 0;
    for (const Track& track : renderer_.scene().tracks)
        duration = std::max({duration, track.period, track.times.back()});
    return duration;
}

void Session::advance(double elapsed_s) {
    if (choices.playing) {
        choices.time += elapsed_s;
        const bool ended = choices.time > duration_s();
        if (ended) choices.time = 0;
        disturb(ended && duration_s() > 0);
    }
    if (frames_wanted_ == 0) return;
    --frames_wanted_;
    if (frozen_) notice = {};
    frozen_.reset();
    differences_.clear();
    report_ = renderer_.render(request(), choices.time_passes ? Timing::kPasses : Timing::kFrame);
    refresh();
}

void Session::refresh() {
    if (std::ranges::count(buffer_names(), choices.buffer) == 0) choices.buffer = kDisplayBuffer;
    shown_ = renderer_.read(choices.buffer);
    preview_ = preview_of(shown_, choices.preview);
    overlay_differences(preview_, differences_);
    ++preview_version_;
}

Camera& Session::take_camera() {
    if (!choices.camera) choices.camera = snapshot_at(renderer_.scene(), choices.time).camera;
    disturb();
    return *choices.camera;
}

void Session::set_render_options(const RenderOptions& options) {
    renderer_.edit().set(options);
    notice = {};
    disturb();
}

bool Session::reload_saved_files() {
    const auto reload = [&](FileWatch& files, const char* what, std::string& error, const std::function<void()>& load) {
        if (!files.saved()) return false;
        try {
            load();
            error.clear();
            announce(fmt::format("Reloaded the {}", what));
            notice = {};
            disturb();
        } catch (const std::exception& failure) {
            error = fmt::format("{}\n", failure.what());
            announce("error: " + error);
            notice = {};
        }
        return true;
    };
    const bool shaders = reload(shader_files_, "shaders", shader_error_, [&] {
        const RendererOptions loaded = load_shaders();
        renderer_.reopen(loaded);
        renderer_options_ = loaded;
    });
    const bool scene = reload(scene_files_, "scene", scene_error_, [&] {
        Scene loaded = load_scene();
        const RenderOptions in_file = loaded.render;
        // What the user chose in the panel stays, unless the file now says something new.
        if (same_choices(in_file, loaded_options_)) loaded.render = renderer_.scene().render;
        renderer_.load(std::move(loaded));
        loaded_options_ = in_file;
    });
    return shaders || scene;
}

void Session::freeze(const std::function<void(const ViewRequest&)>& render) {
    choices.playing = false;
    frames_wanted_ = 0;
    differences_.clear();
    renderer_.capture(1, [this](Scene captured) { frozen_ = std::move(captured); });
    render(request());
    refresh();
}

void Session::verify() {
    freeze([&](const ViewRequest& view) {
        Comparison result = renderer_.verify(view);
        differences_ = std::move(result.differences);
        announce(fmt::format("Verified: {}{}", result.identical ? "" : "the backends do not agree ", result.message),
                 !result.identical);
    });
}

void Session::explain(Float2 place) {
    if (!frozen_ || is_busy()) freeze([&](const ViewRequest& view) { renderer_.render(view); });
    const Scene& captured = frozen_.value();
    const Shot shot{.scene = captured, .settings = renderer_.edit().settings(), .size = captured.render.size};
    Question question;
    Uint2 extent = shot.size;
    // A pass at another resolution is asked about by name.
    for (const BufferDifference& difference : differences_) {
        const Uint2 size(difference.gpu.width, difference.gpu.height);
        if (!question.pass.empty() || !covers_frame(size, shot.size)) continue;
        question.pass = difference.pass;
        extent = size;
    }
    question.pixel = Uint2(place * Float2(extent));

    const bool has_device = options_.renderer.backend != BackendKind::kReference && !list_devices().empty();
    if (has_device && !explaining_device_) explaining_device_ = make_gpu_backend({.device = options_.renderer.device});
    if (has_device) explaining_device_->use_shaders(renderer_options_.shaders);
    const auto gpu = has_device ? explaining_device_->sibling() : nullptr;
    const Explanation explanation = explain_shot(shot, gpu.get(), question);
    announce(fmt::format("Pixel {},{}\n{}", question.pixel->x, question.pixel->y,
                         describe(explanation, options_.find_source, kTraceRowsShown)),
             !explanation.clean());
}

void Session::save_screenshot() {
    if (stale_) advance(0);
    if (preview_.colors.empty()) throw InputError("there is no picture yet");
    const auto name = unused_name("screenshot", ".png");
    write_image(name, make_texels(kFormat<Rgba8>, preview_.size, std::as_bytes(std::span(preview_.colors))));
    announce("Wrote " + name.string());
}

void Session::save_camera() {
    const auto name = unused_name("camera", ".toml");
    const std::string table =
        camera_table(choices.camera.value_or(snapshot_at(renderer_.scene(), choices.time).camera));
    write_file(name, table);
    announce(fmt::format("Wrote {}\n{}", name.string(), table));
}

void Session::save_capture() {
    if (!frozen_ || is_busy()) freeze([&](const ViewRequest& view) { renderer_.render(view); });
    const auto name = unused_name("capture", ".twl");
    write_pack(frozen_.value(), renderer_.edit().settings().max_texture_size, name);
    announce("Wrote " + name.string());
}

}  // namespace twinlight

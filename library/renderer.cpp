#include "twinlight/renderer.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <list>

#include "common/frame/planner.h"
#include "common/frame/replay.h"
#include "common/scene/limits.h"
#include "common/support/parallel.h"
#include "common/support/spelling.h"
#include "compare/progress.h"
#include "compare/texels.h"
#include "library/backend_slot.h"
#include "library/comparison.h"

namespace twinlight {
namespace {

struct Capture {
    uint frames = 0;
    std::function<void(Scene)> receive;
    PlanRecorder recorder;
    Scene scene;  ///< As it was at the first frame.
};

using Run = std::function<NamedTimes(const FramePlan& plan)>;

FrameReport report_of(FramePlan& plan, const NamedTimes& timed, double planner_ms) {
    FrameReport report{.planner_ms = planner_ms,
                       .record_ms = timed.times.record_ms,
                       .frame_ms = timed.times.frame_ms,
                       .counters = std::move(plan.counters),
                       .notes = std::move(plan.notes)};
    for (std::size_t i = 0; i < timed.times.pass_ms.size(); ++i)
        report.passes.push_back({timed.pass_names[i], timed.times.pass_ms[i]});
    for (const Upload& upload : plan.uploads) report.uploaded_bytes += upload.bytes.size();
    return report;
}

/// So that a capture does not fail only after the frames that it was meant to keep.
void check_pack_path(const std::filesystem::path& pack) {
    if (extension_of(pack) != ".twl") throw InputError(pack.string() + ": a pack's name must end in .twl");
    check_writable(pack);
}

}  // namespace

struct Renderer::State {
    std::shared_ptr<const Recording> recording;
    std::unique_ptr<SceneEditor> editor;
    BackendSlot slot;

    // What a restart forgets.
    std::unique_ptr<Planner> planner;
    FramePlan last;  ///< Its buffers and prefix only.
    std::map<uint, std::string> prefixes;
    std::list<Capture> captures;
    std::size_t replayed = 0;

    State(Scene&& scene, const RendererOptions& options, const std::optional<HostDevice>& host)
        : recording(scene.recording),
          editor(std::make_unique<SceneEditor>(std::move(scene))),
          slot(options, host, editor->settings().math) {}

    void restart(bool after_fault) noexcept {
        slot.clear(after_fault);
        planner.reset();
        last = {};
        prefixes.clear();
        captures.remove_if([&](const Capture& capture) { return after_fault || capture.recorder.frames() > 0; });
        replayed = 0;
    }

    void use(BackendSlot opened) {
        slot = std::move(opened);
        restart(false);
    }

    /// Once a plan has not run to its end, the planner no longer knows what the backend holds.
    void guarded(const std::function<void()>& body) {
        try {
            with_threads(static_cast<int>(slot.options().threads), body);
        } catch (...) {
            restart(true);
            throw;
        }
    }

    /// A planner and a recording number their buffers each in its own way.
    void leave_other_source(bool replaying) {
        if (replaying ? planner != nullptr : replayed > 0) restart(false);
    }

    FrameReport render(const ViewRequest& view, const Run& run) {
        if (editor->settings().math != slot.math()) use(slot.with_math(editor->settings().math));
        leave_other_source(false);
        if (!planner) planner = std::make_unique<Planner>();
        const auto started = std::chrono::steady_clock::now();
        FramePlan made;
        with_threads(static_cast<int>(slot.options().threads),
                     [&] { made = planner->plan(editor->scene(), editor->settings(), view); });
        prefixes[view.id] = made.view_prefix;
        return run_plan(std::move(made), run, 1000 * seconds_since(started));
    }

    FrameReport run_plan(FramePlan made, const Run& run, double planner_ms) {
        FrameReport report;
        guarded([&] {
            for (Capture& capture : captures) add_frame(capture, made);
            report = report_of(made, run(made), planner_ms);
            last = {.buffers = std::move(made.buffers), .view_prefix = std::move(made.view_prefix)};
            deliver_captures();
        });
        return report;
    }

    Run submit(Timing timing) {
        return [this, timing](const FramePlan& made) {
            NamedTimes timed{slot.backend().run_frame(made, timing)};
            for (std::size_t i = 0; i < timed.times.pass_ms.size(); ++i)
                timed.pass_names.push_back(made.passes[i].name);
            return timed;
        };
    }

    void add_frame(Capture& capture, const FramePlan& made) {
        if (capture.recorder.frames() == 0) {
            const BufferInfo& output = made.buffers[made.find(kOutputBuffer)];
            capture.scene = editor->scene();
            capture.scene.render.size = {output.width, output.height};
            capture.scene.render.frames = capture.frames;
        }
        capture.recorder.add(made, slot.backend(), last.buffers);
    }

    void deliver_captures() {
        const auto whole = [](const Capture& capture) { return capture.recorder.frames() == capture.frames; };
        for (auto found = captures.begin(); (found = std::ranges::find_if(captures, whole)) != captures.end();) {
            Capture capture = std::move(*found);
            captures.erase(found);
            capture.scene.recording = std::make_shared<const Recording>(capture.recorder.finish());
            capture.receive(std::move(capture.scene));
        }
    }

    BufferId find(std::string_view name, std::optional<uint> view) const {
        if (last.buffers.empty()) throw InputError("there is nothing to read until a frame has been rendered");
        if (view && !prefixes.contains(*view)) throw InputError(fmt::format("view {} has not been rendered", *view));
        const FramePlan named{.buffers = last.buffers, .view_prefix = view ? prefixes.at(*view) : last.view_prefix};
        if (const BufferId id = named.find(name); id != 0) return id;
        std::vector<std::string_view> names;
        for (const BufferInfo& info : last.buffers) {
            if (info.format != nullptr) names.emplace_back(info.name);
        }
        throw InputError(fmt::format("there is no buffer '{}'; the nearest is '{}'", name, nearest_name(name, names)));
    }
};

Renderer::Renderer(Scene scene, const RendererOptions& options)
    : state_(std::make_unique<State>(std::move(scene), options, std::nullopt)) {}

Renderer::Renderer(Scene scene, const HostDevice& host, const RendererOptions& options)
    : state_(std::make_unique<State>(std::move(scene), options, host)) {}

Renderer::~Renderer() = default;
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;

SceneEditor& Renderer::edit() { return *state_->editor; }
const Scene& Renderer::scene() const { return state_->editor->scene(); }

void Renderer::load(Scene scene) {
    auto recording = scene.recording;
    state_->editor = std::make_unique<SceneEditor>(std::move(scene));
    state_->recording = std::move(recording);
    restart();
}

const std::string& Renderer::device_name() const { return state_->slot.device_name(); }
std::size_t Renderer::memory_bytes() const { return state_->slot.memory_bytes(); }

FrameReport Renderer::render(const ViewRequest& view, Timing timing) {
    return state_->render(view, state_->submit(timing));
}

FrameReport Renderer::record(const HostFrame& frame, const ViewRequest& view, Timing timing) {
    HostBackend& host = state_->slot.host();
    host.check(frame, view.size);
    return state_->render(view, [&](const FramePlan& plan) { return host.record_frame(plan, frame, timing); });
}

std::optional<FrameReport> Renderer::replay(Timing timing) {
    State& state = *state_;
    if (!state.recording) throw InputError("the renderer's scene was not a capture");
    state.leave_other_source(true);
    if (state.replayed == state.recording->frames.size()) return std::nullopt;
    return state.run_plan(recorded_plan(state.recording, state.replayed++), state.submit(timing), 0);
}

void Renderer::remove_view(uint id) {
    if (state_->prefixes.erase(id) > 0) state_->planner->remove_view(id);
}

Texels Renderer::read(std::string_view buffer, std::optional<uint> view) {
    const BufferId id = state_->find(buffer, view);
    Texels texels;
    state_->guarded([&] { texels = read_texels(state_->slot.backend(), state_->last, id); });
    return texels;
}

std::vector<BufferSummary> Renderer::buffers() const {
    std::vector<BufferSummary> result;
    for (const BufferInfo& info : state_->last.buffers) {
        if (info.format != nullptr) result.push_back({info.name, info.format, {info.width, info.height}});
    }
    return result;
}

Comparison Renderer::verify(const ViewRequest& view) {
    Scene captured;
    const Run submit = state_->submit(Timing::kNone);
    state_->render(view, [&](const FramePlan& plan) {
        capture(1, [&](Scene scene) { captured = std::move(scene); });
        state_->add_frame(state_->captures.back(), plan);
        return submit(plan);
    });
    const GpuBackend* const gpu = state_->slot.gpu();
    return gpu != nullptr ? compare_on(*gpu, captured, {}) : compare_backends(captured);
}

void Renderer::capture(const std::filesystem::path& pack, uint frames) {
    check_pack_path(pack);
    capture(frames, [path = std::filesystem::absolute(pack)](const Scene& scene) {
        write_pack(scene, make_settings(scene.render.profile, scene.render.settings).max_texture_size, path);
    });
}

void Renderer::capture(uint frames, std::function<void(Scene)> receive) {
    if (frames == 0 || !receive) throw InputError("a capture needs at least one frame, and somewhere to go");
    kFrameCountLimit.check(frames);
    state_->captures.push_back({frames, std::move(receive)});
}

void Renderer::restart() { state_->restart(false); }

void Renderer::reopen(const RendererOptions& options) {
    if (state_->slot.adapt(options)) return restart();
    state_->use({options, std::nullopt, state_->editor->settings().math});
}

void Renderer::reopen(const HostDevice& host, const RendererOptions& options) {
    state_->use({options, host, state_->editor->settings().math});
}

}  // namespace twinlight

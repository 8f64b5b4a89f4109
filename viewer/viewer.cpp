#include "viewer/viewer.h"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "compare/progress.h"
#include "viewer/camera_rig.h"
#include "viewer/panels.h"
#include "viewer/window.h"

namespace twinlight {
namespace {

using Clock = std::chrono::steady_clock;

constexpr double kFileCheckSeconds = 0.2;
/// A slow frame must not throw the camera across the scene.
constexpr double kLongestStepSeconds = 0.1;
constexpr double kTapSeconds = 1.0 / 60;
constexpr float kClickSlopPixels = 3;
/// ImGui shows what an event did a frame or two later.
constexpr uint kDrawsAfterEvent = 3;

struct FlightKey {
    int key;
    Double3 way;
};
constexpr std::array<FlightKey, 6> kFlightKeys = {{{GLFW_KEY_D, {1, 0, 0}},
                                                   {GLFW_KEY_A, {-1, 0, 0}},
                                                   {GLFW_KEY_E, {0, 1, 0}},
                                                   {GLFW_KEY_Q, {0, -1, 0}},
                                                   {GLFW_KEY_W, {0, 0, 1}},
                                                   {GLFW_KEY_S, {0, 0, -1}}}};

/// The entry of `names` that lies `step` after `name`, or after the first if `name` is none of them.
std::string neighbour(const auto& names, std::string_view name, int step) {
    if (names.empty()) return std::string(name);
    const std::size_t place = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin()) % names.size();
    return std::string(names[(place + names.size() + step) % names.size()]);
}

class Viewer {
public:
    explicit Viewer(const ViewerOptions& options) : options_(options), session_(options), window_(options.title) {
        tell("Using " + session_.renderer().device_name());
        if (!has_hardware_device() || options.renderer.backend == BackendKind::kReference)
            layout_.resolution_percent = 50;
    }

    void run() {
        Clock::time_point last_frame = Clock::now();
        Clock::time_point last_check = last_frame;
        for (draw(); window_.is_open();) {
            const bool idle = !session_.is_busy() && draws_wanted_ == 0;
            const auto events = window_.take_events(idle ? kFileCheckSeconds : 0);
            const double elapsed_s = idle ? 0 : seconds_since(last_frame);
            last_frame = Clock::now();
            fit_frame();
            for (const InputEvent& event : events) session_.attempt([&] { handle(event); });
            if (!events.empty()) draws_wanted_ = kDrawsAfterEvent;
            if (seconds_since(last_check) >= kFileCheckSeconds) {
                last_check = Clock::now();
                if (session_.reload_saved_files()) draws_wanted_ = kDrawsAfterEvent;
            }
            fly_while_held(std::min(elapsed_s, kLongestStepSeconds));
            if (session_.is_busy()) draws_wanted_ = kDrawsAfterEvent;
            session_.attempt([&] { session_.advance(elapsed_s); });
            if (draws_wanted_ > 0) draw();
        }
    }

private:
    struct Drag {
        int button = 0;
        Float2 cursor;
        bool moved = false;
    };

    void draw() {
        draws_wanted_ = std::max(draws_wanted_, 1u) - 1;
        if (std::exchange(shown_version_, session_.preview_version()) != session_.preview_version())
            window_.show(session_.preview());
        window_.begin_drawing();
        draw_panels(session_, layout_, window_.picture(), options_.size.has_value());
        window_.end_drawing();
    }

    void fit_frame() {
        const auto side = [&](float room) {
            return std::clamp(static_cast<uint>(room) * layout_.resolution_percent / 100, 2u, kLargestFrameSide) & ~1u;
        };
        const Uint2 size = options_.size.value_or(Uint2(side(layout_.stage.size.x), side(layout_.stage.size.y)));
        if (std::exchange(session_.choices.size, size) != size) session_.disturb();
    }

    void fly_while_held(double seconds) {
        const double speed = window_.is_held(GLFW_KEY_LEFT_SHIFT) ? 4 : 1;
        for (const auto& [key, way] : kFlightKeys) {
            if (!layout_.typing && window_.is_held(key)) fly(session_.take_camera(), way * (speed * seconds));
        }
    }

    void handle(const InputEvent& event) {
        const bool on_stage =
            layout_.stage.holds(event.cursor) && !layout_.messages.holds(event.cursor) && !layout_.menu_open;
        switch (event.kind) {
        case InputEvent::Kind::kKey: return layout_.typing ? void() : press(event.code);
        case InputEvent::Kind::kScroll: return on_stage ? dolly(session_.take_camera(), event.scroll) : void();
        case InputEvent::Kind::kMove: return drag_ ? drag_to(*drag_, event.cursor) : void();
        case InputEvent::Kind::kPress:
            if (on_stage) drag_ = {event.code, event.cursor};
            return;
        case InputEvent::Kind::kRelease:
            const auto drag = std::exchange(drag_, std::nullopt);
            if (drag && !drag->moved && drag->button == GLFW_MOUSE_BUTTON_LEFT) click(drag->cursor);
        }
    }

    void click(Float2 cursor) {
        if (layout_.picture.holds(cursor) && covers_frame(session_.preview().size, session_.choices.size))
            session_.explain(layout_.picture.fraction(cursor));
    }

    void drag_to(Drag& drag, Float2 cursor) {
        const Float2 step = cursor - drag.cursor;
        drag.moved = drag.moved || std::hypot(step.x, step.y) > kClickSlopPixels;
        if (!drag.moved) return;
        drag.cursor = cursor;
        const bool orbiting = drag.button == GLFW_MOUSE_BUTTON_LEFT && !layout_.flying;
        const auto move = drag.button == GLFW_MOUSE_BUTTON_MIDDLE ? pan : orbiting ? orbit : look_around;
        move(session_.take_camera(), step * (1 / layout_.stage.size.y));
    }

    void press(int key) {
        Choices& choices = session_.choices;
        const int step = key == GLFW_KEY_LEFT || key == GLFW_KEY_LEFT_BRACKET || key == GLFW_KEY_COMMA ? -1 : 1;
        if (const auto* flight = std::ranges::find(kFlightKeys, key, &FlightKey::key); flight != kFlightKeys.end())
            fly(session_.take_camera(), flight->way * kTapSeconds);
        switch (key) {
        case GLFW_KEY_V: return session_.verify();
        case GLFW_KEY_P: return session_.save_screenshot();
        case GLFW_KEY_K: return session_.save_camera();
        case GLFW_KEY_X: return session_.save_capture();
        case GLFW_KEY_F: layout_.flying = !layout_.flying; return;
        case GLFW_KEY_SPACE: choices.playing = !choices.playing; return;
        case GLFW_KEY_C: choices.camera.reset(); return session_.disturb(true);
        case GLFW_KEY_LEFT:
        case GLFW_KEY_RIGHT:
            choices.time = std::max(choices.time + step / session_.renderer().scene().render.fps, 0.0);
            return session_.disturb();
        case GLFW_KEY_COMMA:
        case GLFW_KEY_PERIOD:
            choices.channel = neighbour(channel_names(), choices.channel, step);
            return session_.disturb();
        case GLFW_KEY_LEFT_BRACKET:
        case GLFW_KEY_RIGHT_BRACKET:
            choices.buffer = neighbour(session_.buffer_names(), choices.buffer, step);
            return session_.refresh();
        case GLFW_KEY_ESCAPE:
            if (session_.notice.text.empty()) window_.close();
            session_.notice = {};
            return;
        default: return;
        }
    }

    const ViewerOptions& options_;
    Session session_;
    Window window_;
    Layout layout_;
    std::optional<Drag> drag_;
    uint draws_wanted_ = 0;
    uint shown_version_ = 0;
};

}  // namespace

void run_viewer(const ViewerOptions& options) { Viewer(options).run(); }

}  // namespace twinlight

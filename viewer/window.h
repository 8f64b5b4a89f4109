// A GLFW window with Dear ImGui in it. OpenGL only shows the finished picture, so either backend can make that.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "viewer/preview.h"

struct GLFWwindow;

namespace twinlight {

/// Queued as they happen, so that none is lost during a slow frame. Codes are GLFW's.
struct InputEvent {
    enum class Kind { kKey, kPress, kRelease, kMove, kScroll };

    Kind kind = Kind::kKey;
    int code = 0;  ///< The key or the button.
    Float2 cursor;
    float scroll = 0;
};

class Window {
public:
    /// Throws DeviceError if there is no display.
    explicit Window(const std::string& title);
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    bool is_open() const;
    void close();
    bool is_held(int key) const;

    /// Waits up to that long for something to happen.
    std::vector<InputEvent> take_events(double wait_s);

    void show(const Preview& picture);
    /// ImGui's name for the picture that was shown last.
    void* picture() const;

    /// ImGui's calls go between these two.
    void begin_drawing();
    void end_drawing();

private:
    void listen();

    GLFWwindow* window_ = nullptr;
    uint texture_ = 0;
    Float2 cursor_;
    std::vector<InputEvent> events_;
};

}  // namespace twinlight

#include "viewer/window.h"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl2.h>
#include <imgui.h>

#include <utility>

#include "common/support/error.h"

namespace twinlight {
namespace {

constexpr Int2 kFirstSize{1280, 800};

[[noreturn]] void fail() {
    const char* cause = nullptr;
    glfwGetError(&cause);
    const std::string message = std::string("cannot open a window: ") + (cause != nullptr ? cause : "unknown cause");
    glfwTerminate();
    throw DeviceError(DeviceError::Cause::kUnavailable, message);
}

}  // namespace

Window::Window(const std::string& title) {
    if (glfwInit() == GLFW_FALSE) fail();
    window_ = glfwCreateWindow(kFirstSize.x, kFirstSize.y, title.c_str(), nullptr, nullptr);
    if (window_ == nullptr) fail();
    glfwMakeContextCurrent(window_);
    glfwSwapInterval(1);
    // ImGui's own callbacks pass each event on to those that were there before.
    listen();
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplGlfw_InitForOpenGL(window_, true);
    ImGui_ImplOpenGL2_Init();

    glGenTextures(1, &texture_);
    glBindTexture(GL_TEXTURE_2D, texture_);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    for (const GLenum axis : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, axis, GL_CLAMP_TO_EDGE);
}

Window::~Window() {
    ImGui_ImplOpenGL2_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    glfwTerminate();
}

void Window::listen() {
    using Kind = InputEvent::Kind;
    static constexpr auto kOwner = [](GLFWwindow* window) {
        return static_cast<Window*>(glfwGetWindowUserPointer(window));
    };
    static constexpr auto kQueue = [](GLFWwindow* window, Kind kind, int code, double scroll = 0) {
        kOwner(window)->events_.push_back({kind, code, kOwner(window)->cursor_, static_cast<float>(scroll)});
    };
    glfwSetWindowUserPointer(window_, this);
    glfwSetKeyCallback(window_, [](GLFWwindow* window, int key, int /*scancode*/, int action, int /*modifiers*/) {
        if (action == GLFW_PRESS) kQueue(window, Kind::kKey, key);
    });
    glfwSetMouseButtonCallback(window_, [](GLFWwindow* window, int button, int action, int /*modifiers*/) {
        kQueue(window, action == GLFW_PRESS ? Kind::kPress : Kind::kRelease, button);
    });
    glfwSetCursorPosCallback(window_, [](GLFWwindow* window, double x, double y) {
        kOwner(window)->cursor_ = {static_cast<float>(x), static_cast<float>(y)};
        kQueue(window, Kind::kMove, 0);
    });
    glfwSetScrollCallback(window_,
                          [](GLFWwindow* window, double /*x*/, double y) { kQueue(window, Kind::kScroll, 0, y); });
    glfwSetWindowRefreshCallback(window_, [](GLFWwindow* window) { kQueue(window, Kind::kMove, 0); });
}

bool Window::is_open() const { return glfwWindowShouldClose(window_) == GLFW_FALSE; }
void Window::close() { glfwSetWindowShouldClose(window_, GLFW_TRUE); }
bool Window::is_held(int key) const { return glfwGetKey(window_, key) == GLFW_PRESS; }

std::vector<InputEvent> Window::take_events(double wait_s) {
    wait_s > 0 ? glfwWaitEventsTimeout(wait_s) : glfwPollEvents();
    return std::exchange(events_, {});
}

void Window::show(const Preview& picture) {
    glBindTexture(GL_TEXTURE_2D, texture_);
    // Without an alpha channel, since coverage is not transparency here.
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGB8, static_cast<int>(picture.size.x), static_cast<int>(picture.size.y), 0,
                 GL_RGBA, GL_UNSIGNED_BYTE, picture.colors.data());
}

void* Window::picture() const { return reinterpret_cast<void*>(std::uintptr_t{texture_}); }

void Window::begin_drawing() {
    ImGui_ImplOpenGL2_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
}

void Window::end_drawing() {
    ImGui::Render();
    glClearColor(0.1f, 0.1f, 0.11f, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL2_RenderDrawData(ImGui::GetDrawData());
    glfwSwapBuffers(window_);
}

}  // namespace twinlight

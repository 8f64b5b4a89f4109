// What the viewer shows and can do, apart from its window.
#pragma once

#include "common/scene/snapshot.h"
#include "viewer/file_watch.h"
#include "viewer/preview.h"
#include "viewer/viewer.h"

namespace twinlight {

/// What the user has chosen. A change shows with the next Session::advance.
struct Choices {
    Uint2 size{1, 1};
    double time = 0;
    std::optional<Camera> camera;  ///< Unset follows the scene's.
    std::string channel;
    std::string buffer{kDisplayBuffer};
    PreviewOptions preview;
    bool playing = false;
    bool time_passes = true;
};

/// Text for the pane under the picture.
struct Notice {
    std::string text;
    bool bad = false;
};

class Session {
public:
    explicit Session(const ViewerOptions& options);

    Choices choices;
    Notice notice;

    /// Runs an action. Its failure becomes the notice, and the last good picture stays.
    void attempt(const std::function<void()>& action);

    /// Call after any choice that changes the frame. With `cut`, the histories no longer apply.
    void disturb(bool cut = false);
    /// Whether there are frames left to render before the picture has settled.
    bool is_busy() const { return frames_wanted_ > 0 || choices.playing; }
    void advance(double elapsed_s);
    /// Reads the chosen buffer again.
    void refresh();

    /// The user's camera, which starts as the scene's.
    Camera& take_camera();
    void set_render_options(const RenderOptions& options);
    /// Returns whether anything was saved since the last call.
    bool reload_saved_files();

    void verify();
    /// `place` is a fraction of the picture each way.
    void explain(Float2 place);
    void save_screenshot();
    void save_camera();
    void save_capture();

    Renderer& renderer() { return renderer_; }
    const FrameReport& report() const { return report_; }
    const Texels& shown() const { return shown_; }
    const Preview& preview() const { return preview_; }
    /// Rises with each new preview.
    uint preview_version() const { return preview_version_; }
    /// In alphabetical order.
    std::vector<std::string> buffer_names() const;
    double duration_s() const;
    /// Errors in the files as they are on disk now; the picture is of the last versions without any.
    std::string file_errors() const { return scene_error_ + shader_error_; }

private:
    Scene load_scene();
    RendererOptions load_shaders();
    ViewRequest request();
    void freeze(const std::function<void(const ViewRequest&)>& render);
    void announce(std::string text, bool bad = false);

    const ViewerOptions& options_;
    FileWatch scene_files_;
    FileWatch shader_files_;
    RendererOptions renderer_options_;
    Renderer renderer_;
    RenderOptions loaded_options_;
    std::unique_ptr<GpuBackend> explaining_device_;
    std::string scene_error_;
    std::string shader_error_;

    uint frames_wanted_ = 0;
    bool stale_ = true;  ///< No frame has been rendered since the last change.
    bool cut_ = false;
    FrameReport report_;
    Texels shown_;
    Preview preview_;
    uint preview_version_ = 0;
    std::optional<Scene> frozen_;  ///< A capture of the frame on show, until anything changes.
    std::vector<BufferDifference> differences_;
};

}  // namespace twinlight

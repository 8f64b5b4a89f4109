// Renders a scene that changes from frame to frame, on either backend.
#pragma once

#include <functional>
#include <map>
#include <string_view>

#include "common/frame/channels.h"
#include "common/frame/timing.h"
#include "common/frame/view_request.h"
#include "gpu/devices.h"
#include "twinlight/compare.h"
#include "twinlight/editor.h"

namespace twinlight {

// See twinlight/vulkan.h.
struct HostDevice;
struct HostFrame;

/// kAutomatic is a hardware GPU if there is one, and else the reference. They give the same bits.
enum class BackendKind { kAutomatic, kGpu, kReference };

struct RendererOptions {
    BackendKind backend = BackendKind::kAutomatic;
    std::string device;                        ///< A number, part of a name, "hardware", or empty for the best.
    std::shared_ptr<const ShaderSet> shaders;  ///< Null for the built-in ones.
    uint threads = 0;                          ///< For the reference and the planner; 0 is one for each core.
    uint frames_in_flight = 2;                 ///< 1 to 16.
};

struct PassTime {
    std::string name;
    double milliseconds = 0;
};

struct FrameReport {
    double planner_ms = 0;
    double record_ms = 0;          ///< Host time spent recording commands for a device.
    double frame_ms = 0;           ///< On the backend; not with Timing::kNone.
    std::vector<PassTime> passes;  ///< Only with Timing::kPasses.
    std::size_t uploaded_bytes = 0;
    std::map<std::string, std::uint64_t> counters;  ///< What the planner decided.
    std::vector<std::string> notes;                 ///< What was asked for and not done, and why.
};

struct BufferSummary {
    std::string name;
    const Format* format = nullptr;
    Uint2 size;
};

/// One thread at a time may use a renderer and its editor. Different renderers are independent.
///
/// A bad request throws InputError and changes nothing. After any other exception the renderer has restarted: its
/// scene and ids are intact, and the next frame opens the device again and rebuilds everything on it.
class Renderer {
public:
    explicit Renderer(Scene scene = {}, const RendererOptions& options = {});
    Renderer(Scene scene, const HostDevice& host, const RendererOptions& options = {});
    ~Renderer();
    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;

    SceneEditor& edit();
    const Scene& scene() const;
    /// Restarts with another scene and a new editor, on the same device. A bad scene changes nothing.
    void load(Scene scene);

    const std::string& device_name() const;

    /// Renders a frame of one view. The first request with an id makes that view, and a new size resizes it.
    /// With Timing::kNone a GPU may still be working when this returns.
    FrameReport render(const ViewRequest& view, Timing timing = Timing::kNone);

    /// The same into a host's command buffer, without waiting. Device times are of the view's latest finished frame.
    FrameReport record(const HostFrame& frame, const ViewRequest& view, Timing timing = Timing::kNone);

    /// Frees a view's buffers with the next frame.
    void remove_view(uint id);

    /// Waits for the device, and copies a buffer of that view, or of the one that was rendered last.
    Texels read(std::string_view buffer, std::optional<uint> view = {});

    /// Every live buffer. `read` takes these names too.
    std::vector<BufferSummary> buffers() const;
    std::size_t memory_bytes() const;

    /// Renders as `render` does, and compares the backends on that frame, with its histories and caches.
    Comparison verify(const ViewRequest& view);

    /// Records the next `frames` frames, of whichever views, and then writes them with the scene as a pack.
    /// Throws InputError at once if the file cannot be made. A restart abandons a capture that has begun.
    void capture(const std::filesystem::path& pack, uint frames = 1);
    /// The same, without a file.
    void capture(uint frames, std::function<void(Scene)> receive);

    /// Runs the next frame of the capture that the renderer was given. Nothing once they have all run.
    std::optional<FrameReport> replay(Timing timing = Timing::kNone);

    /// Forgets everything on the backend, and with it every history.
    void restart();

    /// Restarts on another backend, device or set of shaders. If that cannot be opened, nothing changes.
    void reopen(const RendererOptions& options);
    void reopen(const HostDevice& host, const RendererOptions& options = {});

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace twinlight

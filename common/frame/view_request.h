// What a caller asks of one frame, and the buffers that answer it.
#pragma once

#include <array>

#include "common/scene/limits.h"
#include "common/scene/scene.h"

namespace twinlight {

constexpr uint kLargestFrameSide = kFrameSideLimit.most;
constexpr uint kMostAccumulatedFrames = 65536;

enum class ViewKind {
    kMain,
    kSecondary,  ///< Has histories of its own, and leaves the main view's bits alone.
    kInterface,  ///< A world shown inside a user interface: it keeps no history.
    kLayers,     ///< Lights nothing, and fills the layer buffers below instead of the picture.
};

/// A point of view with its frustum, which need not be symmetric. In world space.
struct Eye {
    Double3 eye;
    Double3 right{1, 0, 0};  ///< The three axes are of unit length and at right angles; right is forward x up.
    Double3 up{0, 1, 0};
    Double3 forward{0, 0, -1};
    /// The picture's edges along `right` and `up`: one metre ahead, or anywhere if it is orthographic.
    double left_edge = -1;
    double right_edge = 1;
    double bottom_edge = -1;
    double top_edge = 1;
    double near_depth = 0;  ///< 0 chooses one from the scene's stud. An orthographic view starts at `eye`.
    bool orthographic = false;
};

/// Column by column, as GLSL, GLM and glTF store them.
using Matrix4 = std::array<double, 16>;

/// Vulkan's and Direct3D's clip space, or OpenGL's.
enum class ClipDepth { kZeroToOne, kMinusOneToOne };

/// The eye that a host's two matrices describe. Depth may be reversed or infinite and clip Y may point either way; the
/// far plane is ignored. Throws InputError for a view that scales, shears or mirrors, and for an oblique projection.
Eye eye_from_matrices(const Matrix4& view_from_world, const Matrix4& clip_from_view,
                      ClipDepth depth = ClipDepth::kZeroToOne);

/// One of the frames that are averaged into a converged picture. Ask for the steps in order, all at the same time; each
/// leaves the mean so far.
struct Accumulation {
    uint frames = 0;  ///< How many are averaged. 0 is an ordinary frame.
    uint step = 0;    ///< Below accumulation_steps(). Step 0 resets the view's history.
};

/// The frames, and a few before them that give screen-space light a history and are not counted.
uint accumulation_steps(const Settings& settings, uint frames);

struct ViewRequest {
    uint id = 0;  ///< Each id has its own buffers and histories. Those of id n > 0 are named "view<n>/...".
    ViewKind kind = ViewKind::kMain;
    Uint2 size{1280, 720};
    double time = 0;
    std::optional<Camera> camera;  ///< In world space, instead of the scene's.
    std::vector<Eye> eyes;         ///< Instead of any camera: one, or two that share `size` side by side.
    bool reset_history = false;
    bool refresh_shadows = false;  ///< Draws every shadow map afresh. The picture is the same; only the cost is not.
    std::string channel;           ///< A debug channel to show instead of the lit picture.
    Accumulation accumulation;
};

/// The buffers that a plan ends with, for FramePlan::find.
constexpr std::string_view kOutputBuffer = "output";    ///< Rgba16f: radiance times exposure, and coverage.
constexpr std::string_view kDisplayBuffer = "display";  ///< Rgba8: tone-mapped sRGB, and coverage.

/// Those of ViewKind::kLayers: the opaque surface at each pixel's centre.
constexpr std::string_view kDepthLayer = "layer.depth";    ///< R32f: metres along the view's axis; 1e15 for the sky.
constexpr std::string_view kNormalLayer = "layer.normal";  ///< Rgba16f: the shading normal in world space.
constexpr std::string_view kAlbedoLayer = "layer.albedo";  ///< Rgba16f: the base colour.
constexpr std::string_view kMotionLayer = "layer.motion";  ///< Rg16f: pixels to where it was in the view's last frame.
constexpr std::string_view kIdLayer = "layer.id";          ///< Rg32Uint: object and material, from 1; 0 for the sky.

}  // namespace twinlight

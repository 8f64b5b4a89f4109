// The window of `twinlight view`.
#pragma once

#include "compare/explain.h"
#include "twinlight/renderer.h"

namespace twinlight {

struct ViewerOptions {
    std::string title;
    std::function<Scene()> load_scene;
    std::function<ShaderSet()> load_shaders;  ///< Unset for the built-in ones.
    SourceFinder find_source;
    RendererOptions renderer;
    std::optional<Uint2> size;  ///< Of the frame, which otherwise follows the window.
};

/// Returns when the window is closed. Throws if the first scene, the shaders, the device or the window cannot be had.
void run_viewer(const ViewerOptions& options);

}  // namespace twinlight

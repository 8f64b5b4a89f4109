// Loads a model, moves a lamp past it, and saves the last frame. Usage: headless SCENE PICTURE.png
#include <twinlight/import.h>
#include <twinlight/twinlight.h>

#include <iostream>

namespace tl = twinlight;

int main(int argc, char** argv) try {
    if (argc != 3) throw tl::InputError("usage: headless SCENE PICTURE.png");
    tl::Scene scene = tl::load_scene(argv[1]).scene;
    scene.render.profile = "low";
    tl::Renderer renderer(std::move(scene), {.backend = tl::BackendKind::kGpu});

    const auto lamp = renderer.edit().add(tl::Light{.color = {0.2f, 0.5f, 1}, .intensity = 4, .range = 5});
    for (int frame = 0; frame < 4; ++frame) {
        renderer.edit().change(lamp, [&](tl::Light& light) { light.position = {0.1 * frame, 0.6, 0.8}; });
        const tl::FrameReport report = renderer.render({.size = {160, 90}, .time = frame / 60.0}, tl::Timing::kFrame);
        std::cout << "frame " << frame << ": " << report.frame_ms << " ms on " << renderer.device_name() << '\n';
    }
    tl::save_image(argv[2], renderer.read(tl::kDisplayBuffer));
} catch (const tl::Error& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
}

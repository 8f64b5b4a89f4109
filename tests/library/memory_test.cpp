#include <malloc.h>

#include "tests/library/helpers.h"
#include "tests/library/vulkan_spy.h"

// A sanitizer has a heap of its own.
extern "C" [[gnu::weak]] std::size_t __sanitizer_get_current_allocated_bytes();

namespace twinlight::test {
namespace {

std::size_t heap_bytes() {
    if (__sanitizer_get_current_allocated_bytes != nullptr) return __sanitizer_get_current_allocated_bytes();
    const auto heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

/// Between measurements, everything that a program does: adding, changing and removing, resizing, and passing views.
void run_cycle(Renderer& renderer, uint first_frame) {
    constexpr uint kFramesInCycle = 10;
    SceneEditor& edit = renderer.edit();
    const uint side = 4 + first_frame % 13;
    const auto image = edit.add(Image{.width = side, .height = side, .texels = std::vector<uint>(side * side, ~0u)});
    const auto material = edit.add(Material{.maps = {{.image = image}}});
    const auto mesh = edit.add(terrain_mesh(std::vector<float>(side * side), side, Float3(1)));
    const auto object = edit.place(mesh, material);
    const auto light = edit.add(Light{.position = {1, 2, 1}, .shadow = true});
    const ViewRequest passing{.id = 1 + first_frame, .kind = ViewKind::kSecondary, .size = {side, side}};
    for (uint step = 0; step < kFramesInCycle; ++step) {
        move_box(edit, step);
        if (step == 1) renderer.render(passing);
        if (step == 2) renderer.remove_view(passing.id);
        if (step == 3) {
            edit.remove(light);
            edit.remove(object);
            edit.remove(mesh);
            edit.remove(material);
            edit.remove(image);
        }
        renderer.render({.size = step < 5 ? Uint2(side, 8) : Uint2(8, 8)});
    }
    renderer.read(kOutputBuffer);
    // Each passing view's buffers have new names, which only the spy keeps.
    spy().object_names.clear();
}

void check_flat(const RendererOptions& options, uint usual_frames) {
    const char* const wanted = std::getenv("TWINLIGHT_SOAK_FRAMES");
    const uint frames = wanted != nullptr ? std::stoul(wanted) : usual_frames;
    // The sizes repeat after this many frames. The largest come first, so a short run has met them too.
    constexpr uint kPeriod = 130;
    Renderer renderer(yard(), options);
    // The second round still meets shader variants that the first, with its cold caches, did not.
    for (uint round = 0; round < 2; ++round) {
        for (uint frame = 0; frame < std::min(kPeriod, frames); frame += 10) run_cycle(renderer, frame + 90);
    }
    const std::size_t heap = heap_bytes();
    const std::size_t device = spy().live_bytes;
    for (uint frame = 0; frame < frames; frame += 10) run_cycle(renderer, frame + 90);
    MESSAGE(renderer.device_name(), ", ", frames, " frames: host ", heap, " to ", heap_bytes(), " bytes, device ",
            device, " to ", spy().live_bytes);
    CHECK(heap_bytes() <= heap + heap / 50);
    CHECK(spy().live_bytes <= device + device / 50);
}

TEST_CASE("edits and resizes leave memory flat on the reference") { check_flat(kOnReference, 260); }
TEST_CASE("edits and resizes leave memory flat on the GPU") { check_flat(kOnGpu, 20); }

}  // namespace
}  // namespace twinlight::test

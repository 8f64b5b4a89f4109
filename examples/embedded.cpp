// Renders inside a host's Vulkan loop: on its device, with its matrices, into its command buffer and its image.
// Usage: embedded [--validate] >PICTURE.pam
#include <iostream>

#include "vulkan_host.h"

namespace tl = twinlight;

constexpr VkExtent2D kExtent{160, 90};

// The host's camera: 3 m back and 1 m up, with Vulkan's downward Y and an infinite, reversed depth.
constexpr tl::Matrix4 kViewFromWorld{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, -3, 1};
constexpr tl::Matrix4 kClipFromView{1.125, 0, 0, 0, 0, -2, 0, 0, 0, 0, 0, -1, 0, 0, 0.1, 0};

int main(int argc, char** argv) try {
    VulkanHost host(argc > 1 && std::string_view(argv[1]) == "--validate");
    const VulkanHost::Picture picture = host.make_picture(VK_FORMAT_R8G8B8A8_SRGB, 4, kExtent);

    tl::Renderer renderer({.render = {.profile = "low"}}, host.device(),
                          {.frames_in_flight = VulkanHost::kFramesInFlight});
    tl::SceneEditor& edit = renderer.edit();
    edit.set(tl::Environment{.color = {0.2f, 0.3f, 0.4f}});
    edit.set(tl::Sun{.direction = {1, -2, -1}, .intensity = 3});
    const auto box = edit.add(*tl::unit_mesh(tl::Shape::kBox));
    edit.place(box, edit.add(tl::Material{.base_color = {0.6f, 0.6f, 0.6f, 1}}), {.scale = {8, 0.1, 8}});
    const auto crate = edit.place(box, edit.add(tl::Material{.base_color = {0.8f, 0.2f, 0.1f, 1}}));

    for (uint64_t number = 0; number < 4; ++number) {
        const double time = static_cast<double>(number) / 60;
        edit.move(crate, {.position = {time, 0.55, 0}, .rotation = tl::rotation_from_degrees({0, 30 + 90 * time, 0})});

        VkCommandBuffer commands = host.begin_frame(number);
        renderer.record({.commands = commands, .number = number, .display = picture.target},
                        {.size = {kExtent.width, kExtent.height},
                         .time = time,
                         .eyes = {tl::eye_from_matrices(kViewFromWorld, kClipFromView)}});
        VulkanHost::download(commands, picture);
        host.submit_frame(number);
    }
    host.wait_idle();

    std::cout << "P7\nWIDTH " << kExtent.width << "\nHEIGHT " << kExtent.height
              << "\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n"
              << std::string_view(reinterpret_cast<const char*>(picture.bytes.data()), picture.bytes.size());
    return host.validation_errors() == 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
}

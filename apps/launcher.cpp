// The executable `twinlight`, which loads the rest of the program from a module.
//
// OpenImageIO brings in some 260 of the system's libraries. A Vulkan driver from outside the system, such as
// conda-forge's lavapipe, needs its own newer copies of a few of them, and gets those only if it is loaded first.
#include <dlfcn.h>
#include <vulkan/vulkan.h>

#include <cstdio>
#include <cstdlib>
#include <filesystem>

int main(int argc, char** argv) {
    if (std::getenv("VK_DRIVER_FILES") != nullptr || std::getenv("VK_ICD_FILENAMES") != nullptr) {
        uint32_t count = 0;
        vkEnumerateInstanceExtensionProperties(nullptr, &count, nullptr);
    }
    const auto path = std::filesystem::read_symlink("/proc/self/exe").parent_path() / TWINLIGHT_PROGRAM_MODULE;
    void* const module = dlopen(path.c_str(), RTLD_LAZY | RTLD_GLOBAL);
    void* const entry = module == nullptr ? nullptr : dlsym(module, "main");
    if (entry == nullptr) {
        std::fprintf(stderr, "error: %s\n", dlerror());
        return 2;
    }
    return reinterpret_cast<int (*)(int, char**)>(entry)(argc, argv);
}

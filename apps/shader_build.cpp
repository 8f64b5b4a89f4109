// The build's shader compiler: twinlight-shader-build ROOT NAME OUT.spv, which also writes OUT.spv.d for Ninja.
#include <fmt/core.h>

#include <fstream>
#include <sstream>

#include "gpu/compiler/compile.h"

int main(int argc, char** argv) try {
    if (argc != 4) throw std::invalid_argument("usage: twinlight-shader-build ROOT NAME OUT.spv");
    const std::string root = argv[1];
    const std::string output = argv[3];
    const auto shader = twinlight::compile_shader(argv[2], [&](const std::string& path) -> std::optional<std::string> {
        const std::ifstream file(root + '/' + path);
        if (!file) return std::nullopt;
        return (std::ostringstream() << file.rdbuf()).str();
    });

    std::ofstream spirv(output, std::ios::binary);
    spirv.exceptions(std::ios::failbit | std::ios::badbit);
    spirv.write(reinterpret_cast<const char*>(shader.spirv.data()),
                static_cast<std::streamsize>(shader.spirv.size() * sizeof(std::uint32_t)));
    spirv.close();

    std::ofstream dependencies(output + ".d");
    const auto write_path = [&](const std::string& path) {
        for (const char letter : path) dependencies << (letter == ' ' ? "\\" : "") << letter;
    };
    write_path(output);
    dependencies << ':';
    for (const auto& [path, text] : shader.sources) {
        dependencies << ' ';
        write_path(fmt::format("{}/{}", root, path));
    }
    dependencies << '\n';
    return 0;
} catch (const std::exception& error) {
    fmt::print(stderr, "{}\n", error.what());
    return 1;
}

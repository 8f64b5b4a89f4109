#include "compare/shaders/folder.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/support/error.h"
#include "gpu/spirv.h"
#include "scenes/files.h"

namespace twinlight {
namespace {

namespace fs = std::filesystem;

/// The text as the compiler sees it, however an editor saved it.
std::string read_source(const fs::path& file) {
    std::string text = read_file(file);
    std::erase(text, '\r');
    return text;
}

/// Messages name files from the project's root; the user's editor wants them in the folder.
std::string with_folder(std::string message, const fs::path& folder) {
    const std::string_view from = kShaderFolder;
    const std::string to = (folder / "").string();
    for (std::size_t at = message.find(from); at != std::string::npos; at = message.find(from, at + to.size()))
        message.replace(at, from.size(), to);
    return message;
}

}  // namespace

std::optional<std::string> read_built_in_source(const std::string& path) {
    const auto found = built_in_sources().find(path);
    return found == built_in_sources().end() ? std::nullopt : std::optional<std::string>(found->second);
}

fs::path place_in(const fs::path& folder, std::string_view path) {
    return folder / (path.starts_with(kShaderFolder) ? path.substr(std::string_view(kShaderFolder).size()) : path);
}

SourceReader folder_reader(const fs::path& folder) {
    return [folder, has_common = fs::exists(folder / "common")](const std::string& path) -> std::optional<std::string> {
        if (!path.starts_with(kShaderFolder) && !has_common) return read_built_in_source(path);
        const fs::path file = place_in(folder, path);
        return fs::exists(file) ? std::optional(read_source(file)) : std::nullopt;
    };
}

void export_shaders(const fs::path& folder) {
    for (const auto& [path, text] : built_in_sources()) {
        const fs::path file = place_in(folder, path);
        if (fs::exists(file) && read_source(file) != text)
            throw InputError(
                fmt::format("{} holds edits, which exporting would lose; choose another folder", file.string()));
    }
    for (const auto& [path, text] : built_in_sources()) write_file(place_in(folder, path), text);
}

ShaderSet compile_edited_shaders(const SourceReader& read) {
    ShaderSet shaders = built_in_shaders();
    const auto is_edited = [&](const std::string& path) { return read(path) != read_built_in_source(path); };
    for (auto& [name, spirv] : shaders) {
        if (std::ranges::any_of(notes_of(spirv).sources, is_edited)) spirv = compile_shader(name, read).spirv;
    }
    return shaders;
}

ShaderSet compile_shader_folder(const fs::path& folder) {
    if (!fs::is_directory(folder)) throw InputError(fmt::format("{} is not a folder", folder.string()));
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        if (entry.path().extension() == ".comp" && !built_in_shaders().contains(entry.path().stem().string()))
            throw InputError(fmt::format("{} would not be used: no pass has that name", entry.path().string()));
    }
    try {
        return compile_edited_shaders(folder_reader(folder));
    } catch (const InputError& error) {
        throw InputError(with_folder(error.what(), folder));
    }
}

}  // namespace twinlight

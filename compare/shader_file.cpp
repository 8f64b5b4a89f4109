#include "compare/shader_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "common/layout/dispatch.h"
#include "common/layout/fields.h"
#include "common/support/error.h"
#include "common/support/hash.h"
#include "scenes/files.h"

namespace twinlight {
namespace {

// The file is this line, a line with the hash of the layouts, each pass's length and words in turn, and their hash.
constexpr std::string_view kMagic = "twinlight shaders 1\n";

std::uint64_t hash_layout(const StructType& type, std::uint64_t hash) {
    for (const Field& field : type.fields) {
        hash =
            hash_values(hash_bytes(std::as_bytes(std::span(field.name)), hash), field.kind, field.offset, field.count);
        if (field.format != nullptr && field.format->record != nullptr)
            hash = hash_layout(field.format->record(), hash);
    }
    return hash;
}

std::string header() {
    std::uint64_t hash = hash_layout(struct_type<Dispatch>(), hash_layout(struct_type<Diagnostics>(), 0));
    for (const PassType& type : pass_types())
        hash = hash_layout(type.parameters(), hash_bytes(std::as_bytes(std::span(type.name)), hash));
    return fmt::format("{}{:016x}\n", kMagic, hash);
}

}  // namespace

void write_shader_file(const ShaderSet& shaders, const std::filesystem::path& path) {
    std::string contents = header();
    const auto append = [&](const auto* items, std::size_t count) {
        contents.append(reinterpret_cast<const char*>(items), count * sizeof *items);
    };
    for (const auto& [name, spirv] : shaders) {
        const std::uint64_t words = spirv.size();
        append(&words, 1);
        append(spirv.data(), words);
    }
    const std::uint64_t checksum = hash_shaders(shaders);
    append(&checksum, 1);
    write_file(path, contents);
}

ShaderSet read_shader_file(const std::filesystem::path& path) {
    const std::string contents = read_file(path);
    const auto fail = [&](std::string_view cause) { return InputError(fmt::format("{}: {}", path.string(), cause)); };
    if (!contents.starts_with(kMagic)) throw fail("this is not a file from `twinlight shaders build`");
    if (!contents.starts_with(header())) throw fail("these shaders were built for another version of the passes");
    std::string_view rest = std::string_view(contents).substr(header().size());
    const auto take = [&](auto* items, std::size_t count) {
        if (count > rest.size() / sizeof *items) throw fail("the file is cut short");
        std::copy_n(rest.data(), count * sizeof *items, reinterpret_cast<char*>(items));
        rest.remove_prefix(count * sizeof *items);
    };
    ShaderSet shaders = built_in_shaders();
    std::uint64_t number = 0;
    for (auto& [name, spirv] : shaders) {
        take(&number, 1);
        spirv.resize(std::min(number, rest.size()));
        take(spirv.data(), number);
    }
    take(&number, 1);
    if (number != hash_shaders(shaders) || !rest.empty()) throw fail("the file is damaged");
    return shaders;
}

std::uint64_t hash_shaders(const ShaderSet& shaders) {
    std::uint64_t hash = 0;
    for (const auto& [name, spirv] : shaders) hash = hash_bytes(std::as_bytes(std::span(spirv)), hash);
    return hash;
}

std::vector<std::string> edited_shaders(const ShaderSet& shaders) {
    std::vector<std::string> names;
    for (const auto& [name, spirv] : shaders) {
        if (spirv != built_in_shaders().at(name)) names.push_back(name);
    }
    return names;
}

}  // namespace twinlight

#include "scenes/import/gltf/file.h"

#include <fmt/core.h>
#include <meshoptimizer.h>

#include <algorithm>
#include <cstring>

#include "scenes/files.h"
#include "scenes/import/gltf/uri.h"

namespace twinlight::gltf {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

constexpr std::array kExtensions = {"EXT_mesh_gpu_instancing"sv,
                                    "EXT_meshopt_compression"sv,
                                    "EXT_texture_webp"sv,
                                    "KHR_draco_mesh_compression"sv,
                                    "KHR_lights_punctual"sv,
                                    "KHR_materials_anisotropy"sv,
                                    "KHR_materials_clearcoat"sv,
                                    "KHR_materials_diffuse_transmission"sv,
                                    "KHR_materials_emissive_strength"sv,
                                    "KHR_materials_ior"sv,
                                    "KHR_materials_iridescence"sv,
                                    "KHR_materials_pbrSpecularGlossiness"sv,
                                    "KHR_materials_sheen"sv,
                                    "KHR_materials_specular"sv,
                                    "KHR_materials_transmission"sv,
                                    "KHR_materials_unlit"sv,
                                    "KHR_materials_variants"sv,
                                    "KHR_materials_volume"sv,
                                    "KHR_mesh_quantization"sv,
                                    "KHR_node_visibility"sv,
                                    "KHR_texture_transform"sv,
                                    "KHR_xmp"sv,
                                    "KHR_xmp_json_ld"sv};

/// Returns the JSON of either kind of file.
std::string_view split_container(std::string_view file, const std::string& name, std::string_view& binary_chunk) {
    constexpr std::size_t kHeaderSize = 12;
    constexpr std::size_t kChunkHeaderSize = 8;
    if (!file.starts_with("glTF")) return file;
    const auto require = [&](bool condition, std::string_view cause) {
        if (!condition) throw InputError(fmt::format("{}: {}", name, cause));
    };
    const auto word = [&](std::size_t offset) {
        uint value = 0;
        require(offset + sizeof value <= file.size(), "the file is cut short");
        std::memcpy(&value, file.data() + offset, sizeof value);
        return value;
    };
    require(word(4) == 2, "only version 2 of the GLB container is supported");
    require(word(8) <= file.size(), fmt::format("the file is cut short: it has {} of {} bytes", file.size(), word(8)));
    file = file.substr(0, word(8));
    std::string_view json;
    for (std::size_t offset = kHeaderSize, chunk = 0; offset + kChunkHeaderSize <= file.size() && chunk < 2; ++chunk) {
        const std::string_view type = file.substr(offset + 4, 4);
        const std::string_view data = file.substr(offset + kChunkHeaderSize, word(offset));
        require(data.size() == word(offset), fmt::format("chunk {} runs past the end of the file", chunk));
        if (chunk == 0 && type == "JSON") json = data;
        if (chunk == 1 && type == "BIN\0"sv) binary_chunk = data;
        offset += kChunkHeaderSize + data.size();
    }
    require(!json.empty(), "its first chunk is not JSON");
    return json;
}

/// Refuses what would take long to parse only for it to be past a limit.
void screen(std::string_view json) {
    constexpr Limit kNestingLimit{"levels of JSON", 256};
    constexpr int kLightDepth = 5;  // nodes[i].extensions.KHR_lights_punctual.light
    std::size_t nodes = 0;
    std::size_t lights = 0;
    int depth = 0;
    bool in_nodes = false;
    for (std::size_t i = 0; i < json.size(); ++i) {
        if (json[i] == '"') {
            const std::size_t start = ++i;
            while (i < json.size() && json[i] != '"') i += json[i] == '\\' ? 2 : 1;
            const std::string_view word = json.substr(start, i - start);
            if (depth == 1) in_nodes = word == "nodes";
            if (depth == kLightDepth && in_nodes && word == "light") kLightLimit.check(++lights);
        } else if (json[i] == '{' || json[i] == '[') {
            if (depth == 2 && in_nodes) kNodeLimit.check(++nodes);
            kNestingLimit.check(++depth);
        } else if ((json[i] == '}' || json[i] == ']') && depth > 0) {
            --depth;
        }
    }
}

DocumentField parse(std::string_view file, const std::string& name, std::string_view& binary_chunk,
                    Assembly& assembly) {
    if (file.starts_with("version https://git-lfs"))
        throw InputError(name + ": it is a Git LFS pointer; `git lfs pull` fetches the model");
    const std::string_view json = split_container(file, name, binary_chunk);
    naming(name, [&] {
        kTextLimit.check(json.size());
        screen(json);
    });
    return assembly.adopt(parse_json(json, name));
}

bool is_under(const fs::path& path, const fs::path& folder) {
    return !folder.empty() &&
           std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first == folder.end();
}

}  // namespace

std::size_t byte_count(const DocumentField& field) { return field ? field.whole(0, kFileLimit.most) : 0; }

File::File(const fs::path& path, const fs::path& folder, Assembly& assembly)
    : path_(path),
      folder_(folder),
      contents_(read_file(path, extension_of(path) == ".gltf" ? kTextLimit : kFileLimit)),
      root_(parse(contents_, path.string(), binary_chunk_, assembly)) {
    const DocumentField asset = root_["asset"];
    if (!asset["version"].text().starts_with("2.")) asset["version"].fail("must be 2.0: only glTF 2 is supported");
    if (asset["minVersion"].text_or("2.0") != "2.0") asset["minVersion"].fail("is newer than 2.0");
    const auto lacking = [](const DocumentField& name) {
        return std::ranges::find(kExtensions, name.text()) == kExtensions.end();
    };
    for (const DocumentField& name : root_["extensionsRequired"].items()) {
        if (lacking(name)) name.fail(fmt::format("is {:.80}, which is not supported", name.text()));
    }
    for (const DocumentField& name : root_["extensionsUsed"].items()) {
        if (lacking(name))
            assembly.warn(name, fmt::format("is {:.80}, which is not supported and is left out", name.text()));
    }
}

std::string File::fetch(const DocumentField& uri, bool is_buffer) const {
    const std::string_view text = uri.text();
    return blaming(uri, [&] {
        if (is_data_uri(text)) return decode_data_uri(text);
        const fs::path relative = relative_path(text);
        // Any bytes at all make valid vertices, so only the name can tell a buffer from someone's private file.
        const std::string extension = extension_of(relative);
        if (is_buffer && extension != ".bin" && extension != ".glbin" && extension != ".glbuf")
            throw InputError(
                fmt::format("a buffer's name must end in .bin, .glbin or .glbuf, and '{:.200}' does not", text));
        const fs::path path = path_.parent_path() / relative;
        std::error_code error;
        const fs::path real = fs::canonical(path, error);
        if (error) throw InputError(fmt::format("cannot read {}: {}", path.string(), error.message()));
        // Build systems and download caches lay out a model and its files as links into one other folder.
        if (!is_under(real, fs::canonical(folder_ / ".", error)) &&
            !is_under(real, fs::canonical(path_, error).parent_path())) {
            throw InputError(
                fmt::format("'{:.200}' is outside the model's folder; to allow a wider one, give it as `root` in "
                            "a scene file's [[model]]",
                            text));
        }
        return read_file(path);
    });
}

std::string_view File::buffer(const DocumentField& buffer) {
    std::string_view bytes = binary_chunk_;
    if (buffer["uri"] || buffer.identity() != root_["buffers"].item(0).identity() || bytes.empty()) {
        if (!bytes_.contains(buffer.identity())) bytes_[buffer.identity()] = fetch(buffer["uri"], true);
        bytes = bytes_[buffer.identity()];
    }
    const std::size_t length = byte_count(buffer["byteLength"].required());
    if (length > bytes.size()) buffer.fail(fmt::format("is cut short: it has {} of {} bytes", bytes.size(), length));
    return bytes.substr(0, length);
}

std::string_view File::slice(const DocumentField& range) {
    const std::string_view bytes = buffer(at("buffers", range["buffer"]));
    const std::size_t offset = byte_count(range["byteOffset"]);
    const std::size_t length = byte_count(range["byteLength"].required());
    if (offset + length > bytes.size())
        range.fail(fmt::format("ends at byte {} of a buffer of {}", offset + length, bytes.size()));
    return bytes.substr(offset, length);
}

std::string File::decompress(const DocumentField& meshopt) {
    enum Mode : uint { kAttributes, kTriangles, kIndices };
    enum Filter : uint { kUnfiltered, kOctahedral, kQuaternion, kExponential };
    // The codecs spend at least two bits on sixteen bytes.
    constexpr std::size_t kBestRatio = 64;
    const std::string_view source = slice(meshopt);
    const std::size_t stride = meshopt["byteStride"].whole(2, 256);
    const std::size_t count = meshopt["count"].whole(1, kNone);
    const uint mode = meshopt["mode"].choice({"ATTRIBUTES", "TRIANGLES", "INDICES"});
    const uint filter =
        meshopt["filter"] ? meshopt["filter"].choice({"NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL"}) : kUnfiltered;
    const bool suits_mode =
        mode == kAttributes ? stride % 4 == 0 : (stride == 2 || stride == 4) && filter == kUnfiltered;
    const bool suits_filter = (filter != kOctahedral || stride <= 8) && (filter != kQuaternion || stride == 8);
    if (!suits_mode || !suits_filter) meshopt.fail("has a stride that does not suit its mode and filter");
    if ((mode == kTriangles && count % 3 != 0) || count * stride > source.size() * kBestRatio)
        meshopt["count"].fail("does not match the compressed data");

    std::string bytes(count * stride, '\0');
    const std::array<decltype(&meshopt_decodeVertexBuffer), 3> decoders = {
        meshopt_decodeVertexBuffer, meshopt_decodeIndexBuffer, meshopt_decodeIndexSequence};
    if (decoders.at(mode)(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(source.data()),
                          source.size()) != 0)
        meshopt.fail("holds damaged data");
    if (filter == kOctahedral) meshopt_decodeFilterOct(bytes.data(), count, stride);
    if (filter == kQuaternion) meshopt_decodeFilterQuat(bytes.data(), count, stride);
    if (filter == kExponential) meshopt_decodeFilterExp(bytes.data(), count, stride);
    return bytes;
}

std::string_view File::view(const DocumentField& view) {
    const DocumentField meshopt = view["extensions"]["EXT_meshopt_compression"];
    if (!meshopt) return slice(view);
    if (!bytes_.contains(view.identity())) bytes_[view.identity()] = decompress(meshopt);
    return bytes_[view.identity()];
}

std::shared_ptr<const ImageFile> File::image(const DocumentField& image) {
    auto& file = images_[image.identity()];
    if (file) return file;
    const DocumentField uri = image["uri"];
    const bool external = uri && !is_data_uri(uri.text());
    file = std::make_shared<const ImageFile>(
        ImageFile{.name = std::string(external ? uri.text() : image["name"].text_or("")),
                  .bytes = uri ? fetch(uri, false) : std::string(view(at("bufferViews", image["bufferView"]))),
                  .source = image});
    return file;
}

}  // namespace twinlight::gltf

#include "scenes/import/volume_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <sstream>

#include "common/layout/ambient.h"
#include "common/scene/bake_key.h"
#include "common/support/error.h"
#include "common/support/hash.h"
#include "scenes/files.h"

namespace twinlight {
namespace {

constexpr std::string_view kMagic = "twinlight-volume 1 ";
constexpr std::size_t kLongestHeader = 128;

std::uint64_t checksum_of(std::string_view data) { return hash_bytes(std::as_bytes(std::span(data))); }

void read_volume_file(Volume& volume, std::uint64_t current_key) {
    const std::string contents = read_file(volume.file);
    if (!contents.starts_with(kMagic))
        throw InputError(fmt::format("{} is not a baked volume; name another file for the volume", volume.file));
    const std::size_t end = std::min({contents.find('\n'), kLongestHeader, contents.size() - 1});
    const std::string_view data = std::string_view(contents).substr(end + 1);
    std::istringstream header(contents.substr(kMagic.size(), end + 1 - kMagic.size()));
    Vector3<uint> cells;
    std::uint64_t key = 0;
    std::uint64_t checksum = 0;
    header >> cells.x >> cells.y >> cells.z >> std::hex >> key >> checksum;
    const std::size_t values = std::size_t{cells.x} * cells.y * cells.z * kVolumeDirections;
    if (!header || checksum != checksum_of(data) || data.size() != values * sizeof(Float3))
        throw InputError(fmt::format("{} is damaged; delete it and run `twinlight bake`", volume.file));

    volume.stale = key != current_key;
    if (cells != Vector3<uint>(volume.cells_x, volume.cells_y, volume.cells_z)) return;
    volume.irradiance.resize(values);
    std::memcpy(static_cast<void*>(volume.irradiance.data()), data.data(), data.size());
}

}  // namespace

void write_volume_file(const Volume& volume, std::uint64_t key) {
    const std::string_view data(reinterpret_cast<const char*>(volume.irradiance.data()),
                                volume.irradiance.size() * sizeof(Float3));
    write_file(volume.file, fmt::format("{}{} {} {} {:016x} {:016x}\n{}", kMagic, volume.cells_x, volume.cells_y,
                                        volume.cells_z, key, checksum_of(data), data));
}

void read_volume_files(Scene& scene) {
    std::vector<std::uint64_t> keys;
    for (std::size_t i = 0; i < scene.volumes.size(); ++i) {
        std::error_code unknown;
        if (!std::filesystem::exists(scene.volumes[i].file, unknown)) continue;
        if (keys.empty()) keys = bake_keys(scene);
        read_volume_file(scene.volumes[i], keys[i]);
    }
}

}  // namespace twinlight

// What the fuzzers share. Any outcome but a valid scene or an InputError is a finding.
#pragma once

#include <unistd.h>

#include <fstream>

#include "common/scene/validate.h"
#include "common/support/error.h"
#include "scenes/import/load.h"

namespace twinlight::test {

inline std::filesystem::path data_folder() { return std::filesystem::path(__FILE__).parent_path() / "../data"; }

/// A temporary copy of the tests' data files, for inputs to refer to.
struct FuzzFolder {
    std::filesystem::path path =
        std::filesystem::temp_directory_path() / ("twinlight-fuzz-" + std::to_string(getpid()));

    FuzzFolder() { std::filesystem::copy(data_folder(), path); }
    ~FuzzFolder() { std::filesystem::remove_all(path); }
};

inline void fuzz_file(const char* name, const char* bytes, std::size_t size) {
    static const FuzzFolder kFolder;
    std::ofstream(kFolder.path / name, std::ios::binary).write(bytes, static_cast<std::streamsize>(size));
    Scene scene;
    try {
        scene = load_scene(kFolder.path / name).scene;
    } catch (const InputError&) {
        return;
    }
    validate(scene);
}

}  // namespace twinlight::test

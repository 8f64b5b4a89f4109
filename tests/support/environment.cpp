#include "tests/support/environment.h"

#include <cstdlib>
#include <fstream>

namespace twinlight::test {

namespace fs = std::filesystem;

fs::path source_dir() { return TWINLIGHT_SOURCE_DIR; }
fs::path bin_dir() { return TWINLIGHT_BIN_DIR; }

fs::path shared_dir() {
    const char* const chosen = std::getenv("TWINLIGHT_SHARED");
    return chosen != nullptr ? fs::path(chosen) : source_dir().parent_path() / "shared";
}

bool has_shared() { return fs::exists(shared_dir() / "assets"); }

TemporaryDir::TemporaryDir() {
    std::string pattern = (fs::temp_directory_path() / "twinlight-XXXXXX").string();
    if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot create " + pattern);
    path_ = pattern;
}

TemporaryDir::~TemporaryDir() {
    std::error_code ignored;
    fs::remove_all(path_, ignored);
}

fs::path TemporaryDir::write(const fs::path& name, std::string_view contents) const {
    fs::path file = path_ / name;
    fs::create_directories(file.parent_path());
    std::ofstream(file, std::ios::binary) << contents;
    return file;
}

}  // namespace twinlight::test

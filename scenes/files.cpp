#include "scenes/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cstring>
#include <fstream>
#include <locale>

#include "common/support/error.h"

namespace twinlight {

namespace fs = std::filesystem;

namespace {

[[noreturn]] void fail(std::string_view action, const fs::path& path, std::string_view cause) {
    throw InputError(fmt::format("cannot {} {}: {}", action, path.string(), cause));
}

void flush_to_disk(const fs::path& temporary, const fs::path& path) {
    const int file = open(temporary.c_str(), O_RDONLY | O_CLOEXEC);
    const int error = file < 0 || fsync(file) != 0 ? errno : 0;
    if (file >= 0) close(file);
    if (error != 0) fail("write", path, std::strerror(error));
}

}  // namespace

std::string read_file(const fs::path& path, const Limit& limit) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error) fail("read", path, error.message());
    if (!fs::is_regular_file(status)) fail("read", path, "it is not a regular file");
    const std::uintmax_t size = fs::file_size(path, error);
    if (error) fail("read", path, error.message());
    if (size > limit.most) fail("read", path, "it has " + limit.refusal(size));
    std::ifstream file(path, std::ios::binary);
    std::string contents(size, '\0');
    if (!file.read(contents.data(), static_cast<std::streamsize>(contents.size())))
        fail("read", path, std::strerror(errno));
    return contents;
}

std::string extension_of(const fs::path& path) {
    std::string extension = path.extension().string();
    for (char& letter : extension) letter = std::tolower(letter, std::locale::classic());
    return extension;
}

void replace_file(const fs::path& path, const std::function<void(const fs::path& temporary)>& write) {
    std::error_code error;
    if (fs::exists(path, error) && !fs::is_regular_file(path, error)) fail("write", path, "it is not a regular file");
    // Through a symbolic link, it is the link's target that is replaced.
    const fs::path target = fs::weakly_canonical(fs::absolute(path), error);
    if (!error) fs::create_directories(target.parent_path(), error);
    if (error) fail("write", path, error.message());

    const fs::path temporary = target.parent_path() / fmt::format(".partial-{}{}", gettid(), path.extension().string());
    try {
        write(temporary);
        flush_to_disk(temporary, path);
        fs::rename(temporary, target, error);
        if (error) fail("write", path, error.message());
    } catch (...) {
        fs::remove(temporary, error);
        throw;
    }
}

void write_file(const fs::path& path, std::string_view contents) {
    replace_file(path, [&](const fs::path& temporary) {
        std::ofstream file(temporary, std::ios::binary);
        file.write(contents.data(), static_cast<std::streamsize>(contents.size()));
        file.close();
        if (!file) fail("write", path, std::strerror(errno));
    });
}

}  // namespace twinlight

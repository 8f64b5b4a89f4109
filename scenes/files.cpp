#include "scenes/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>
#include <fstream>
#include <locale>
#include <random>

#include "common/support/error.h"

namespace twinlight {

namespace fs = std::filesystem;

namespace {

[[noreturn]] void fail(std::string_view action, const fs::path& path, std::string_view cause) {
    throw InputError(fmt::format("cannot {} {}: {}", action, path.string(), cause));
}

/// Calls on a file that is being written, which throw with the name that the user gave.
class Output {
public:
    explicit Output(const fs::path& name) : name_(name) {}
    ~Output() {
        if (file_ >= 0) close(file_);
    }
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;

    void stream(std::string_view contents) {
        check((file_ = open(name_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC)) >= 0);
        fill(contents);
    }

    /// The new file has no name until it is whole, so that a kill leaves nothing behind. Network file systems cannot do
    /// that, and there it is `temporary` from the start.
    void replace(const fs::path& target, const fs::path& temporary, std::string_view contents) {
        constexpr mode_t kAnyone = 0666;
        file_ = open(target.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, kAnyone);
        const bool unnamed = file_ >= 0;
        if (!unnamed) check((file_ = open(temporary.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, kAnyone)) >= 0);
        // Not every file system keeps permissions.
        if (struct stat old{}; stat(target.c_str(), &old) == 0) fchmod(file_, old.st_mode & ACCESSPERMS);
        fill(contents);
        check(fsync(file_) == 0);
        const std::string handle = fmt::format("/proc/self/fd/{}", file_);
        check(!unnamed || linkat(AT_FDCWD, handle.c_str(), AT_FDCWD, temporary.c_str(), AT_SYMLINK_FOLLOW) == 0);
        check(rename(temporary.c_str(), target.c_str()) == 0);
    }

private:
    void check(bool succeeded) const {
        if (!succeeded) fail("write", name_, std::strerror(errno));
    }

    void fill(std::string_view contents) const {
        while (!contents.empty()) {
            const ssize_t written = write(file_, contents.data(), contents.size());
            check(written >= 0 || errno == EINTR);
            if (written > 0) contents.remove_prefix(static_cast<std::size_t>(written));
        }
    }

    const fs::path& name_;
    int file_ = -1;
};

/// The regular file that writing to `path` replaces, through any symbolic links, with its folder made. Empty for a pipe
/// or a device.
fs::path prepare_target(const fs::path& path) {
    std::error_code error;
    if (fs::is_directory(path, error)) fail("write", path, "it is a folder");
    // /dev/stdout may lead to a regular file, which the shell has open.
    if (path == "/dev/stdout" || fs::is_other(path, error)) return {};
    fs::path target = fs::weakly_canonical(fs::absolute(path), error);
    if (!error) fs::create_directories(target.parent_path(), error);
    if (error) fail("write", path, error.message());
    if (access(target.parent_path().c_str(), W_OK) != 0 || (access(target.c_str(), W_OK) != 0 && errno != ENOENT))
        fail("write", path, std::strerror(errno));
    return target;
}

std::function<void(const fs::path&)> read_observer;

}  // namespace

ReadObserver::ReadObserver(std::function<void(const fs::path&)> hear) { read_observer = std::move(hear); }
ReadObserver::~ReadObserver() { read_observer = nullptr; }

std::string read_file(const fs::path& path, const Limit& limit) {
    if (read_observer) read_observer(path);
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

void write_file(const fs::path& path, std::string_view contents) {
    const fs::path target = prepare_target(path);
    if (target.empty()) return Output(path).stream(contents);
    // Containers that share a folder may also share process ids.
    const fs::path temporary = target.parent_path() / fmt::format(".partial-{:x}", std::random_device()());
    try {
        Output(path).replace(target, temporary, contents);
    } catch (...) {
        unlink(temporary.c_str());
        throw;
    }
}

void check_writable(const fs::path& path) { prepare_target(path); }

}  // namespace twinlight

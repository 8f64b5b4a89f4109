#include "scenes/files.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>

#include "tests/import/helpers.h"

namespace twinlight::test {
namespace {

namespace fs = std::filesystem;

/// Writes in a child process whose files cannot grow past 1,000 bytes, and returns how that ended.
int write_too_much(const fs::path& path, sighandler_t when_full) {
    const pid_t child = fork();
    if (child == 0) {
        const rlimit size{1000, 1000};
        setrlimit(RLIMIT_FSIZE, &size);
        std::signal(SIGXFSZ, when_full);
        const std::string error = error_of([&] { write_file(path, std::string(5000, 'n')); });
        _exit(error == "cannot write " + path.string() + ": File too large" ? 0 : 1);
    }
    int status = -1;
    waitpid(child, &status, 0);
    return status;
}

bool has_unnamed_files(const fs::path& folder) {
    const int file = open(folder.c_str(), O_TMPFILE | O_WRONLY, 0600);
    return file >= 0 && close(file) == 0;
}

TEST_CASE("a write that runs out of room, or is killed half way, leaves the old file and nothing else") {
    const TemporaryDir dir;
    const auto path = dir.write("scene.twl", "old");
    const auto file_count = [&] { return std::distance(fs::directory_iterator(dir.path()), {}); };
    CHECK(write_too_much(path, SIG_IGN) == 0);
    CHECK(read_file(path) == "old");
    CHECK(file_count() == 1);

    const int status = write_too_much(path, [](int /*signal*/) { raise(SIGKILL); });
    CHECK((WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL));
    CHECK(read_file(path) == "old");
    CHECK(file_count() == (has_unnamed_files(dir.path()) ? 1 : 2));
}

TEST_CASE("a write keeps links, permissions and pipes as they are") {
    const TemporaryDir dir;
    const auto target = dir.write("kept/private.json", "old");
    fs::permissions(target, fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink(target, dir.path() / "link.json");
    write_file(dir.path() / "link.json", "new");
    CHECK(read_file(target) == "new");
    CHECK(fs::is_symlink(dir.path() / "link.json"));
    CHECK(fs::status(target).permissions() == (fs::perms::owner_read | fs::perms::owner_write));

    const fs::path pipe = dir.path() / "pipe";
    REQUIRE(mkfifo(pipe.c_str(), 0600) == 0);
    const int reader = open(pipe.c_str(), O_RDONLY | O_NONBLOCK);
    write_file(pipe, "x");
    char received = 0;
    CHECK((read(reader, &received, 1) == 1 && received == 'x'));
    close(reader);

    write_file(dir.path() / "new/folders/file", "");
    CHECK(read_file(dir.path() / "new/folders/file").empty());
    CHECK_MENTIONS(error_of([&] { check_writable(dir.path() / "kept"); }), "kept: it is a folder");
}

}  // namespace
}  // namespace twinlight::test

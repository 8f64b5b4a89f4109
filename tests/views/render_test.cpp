// The render command's sequences, through the program itself.
#include <doctest/doctest.h>
#include <fmt/core.h>
#include <sys/wait.h>

#include <cstdlib>

#include "compare/images.h"
#include "scenes/files.h"
#include "tests/support/environment.h"

namespace twinlight::test {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kScene = R"(
render = { size = [32, 18], frames = 5 }
settings = { shadow_map_size = 64, shadow_distance = 10 }
camera = { position = [0, 2, 5] }
environment = { color = [0.4, 0.5, 0.6] }
sun = { direction = [-0.4, -1, -0.3] }
[[part]]
size = [8, 0.2, 8]
position = [0, -0.1, 0]
[[part]]
shape = "sphere"
key = [{ time = 0, position = [-1, 0.5, 0] }, { time = 0.1, position = [1, 0.5, 0] }]
)";

struct Folder : TemporaryDir {
    Folder() { write("scene.toml", kScene); }

    /// Runs a shell command here, with $TWINLIGHT set, and returns its exit status.
    int shell(const std::string& command) const {
        setenv("TWINLIGHT", (bin_dir() / "twinlight").c_str(), 1);
        setenv("ARRAY", (source_dir() / "scripts/slurm-array").c_str(), 1);
        setenv("FOLDER", path().c_str(), 1);
        const int status = std::system(("cd \"$FOLDER\" && " + command + " >log 2>&1").c_str());
        return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    }

    int render(std::string_view flags, std::string_view backend = "reference") const {
        return shell(fmt::format("\"$TWINLIGHT\" render scene.toml --backend {} {}", backend, flags));
    }

    std::string read(const fs::path& name) const { return read_file(path() / name); }
    bool said(std::string_view words) const { return read("log").find(words) != std::string::npos; }

    void check_same(const fs::path& a, const fs::path& b, std::size_t files) const {
        CHECK(std::distance(fs::directory_iterator(path() / a), {}) == files);
        for (const auto& entry : fs::directory_iterator(path() / a))
            CHECK((read_file(entry.path()) == read(b / entry.path().filename())));
    }
};

TEST_CASE("shards and ranges give the files of one continuous run") {
    for (const std::string mode : {"", "--accumulate 3 --layers"}) {
        CAPTURE(mode);
        const Folder folder;
        REQUIRE(folder.render(mode + " -o whole/####.exr") == 0);
        CHECK(folder.read("whole/0001.exr") != folder.read("whole/0002.exr"));
        for (const char* shard : {"1/2", "0/2"})
            REQUIRE(folder.render(mode + " -o shards/####.exr --shard " + shard) == 0);
        folder.check_same("shards", "whole", 5);
        REQUIRE(folder.render(mode + " -o range/####.exr --range 2:3 --frames 9", "gpu") == 0);
        CHECK(folder.said("Replaying frames 0 to 1") == mode.empty());
        folder.check_same("range", "whole", 2);
    }
}

TEST_CASE("a sequence resumes without rewriting finished files, and replaces broken or stale ones") {
    const Folder folder;
    REQUIRE(folder.render("-o whole/####.png") == 0);
    fs::copy(folder.path() / "whole", folder.path() / "resumed");
    fs::remove(folder.path() / "resumed/0003.png");
    const std::string whole = folder.read("whole/0001.png");
    folder.write("resumed/0001.png", whole.substr(0, whole.size() - 100));
    const auto written = fs::last_write_time(folder.path() / "resumed/0002.png");
    REQUIRE(folder.render("-o resumed/####.png") == 0);
    CHECK(folder.said("Wrote 2 frames"));
    CHECK((fs::last_write_time(folder.path() / "resumed/0002.png") == written));
    folder.check_same("resumed", "whole", 5);

    folder.write("scene.toml", std::string(kScene) + "size = [2, 2, 2]\n");
    REQUIRE(folder.render("-o resumed/####.png --range 0:1") == 0);
    CHECK(folder.said("Wrote 2 frames"));
}

TEST_CASE("layers are added to the picture and leave it as it is") {
    const Folder folder;
    REQUIRE(folder.render("-o plain.exr") == 0);
    REQUIRE(folder.render("-o layered.exr --layers") == 0);
    const Texels plain = read_image(folder.path() / "plain.exr");
    const Texels layered = read_image(folder.path() / "layered.exr");
    REQUIRE(layered.format->channels == 15);
    for (std::size_t i = 0; i < plain.count(); ++i)
        CHECK(channel_value(*layered.format, layered.texel(i), 1) == channel_value(*plain.format, plain.texel(i), 1));
    for (const char* name : {"depth.Z", "normal.X", "albedo.B", "motion.Y", "id.object", "id.material"})
        CHECK(folder.read("layered.exr").find(name) != std::string::npos);
}

TEST_CASE("bad flags are refused by name") {
    const Folder folder;
    const std::pair<const char*, const char*> cases[] = {{"-o a.png --layers", ".exr"},
                                                         {"-o a.png --accumulate 0", "--accumulate"},
                                                         {"-o a.png --channel normal", "'normals'"},
                                                         {"-o a.png --range 1:2", "####"},
                                                         {"-o a####.png --range 3:2", "--range"},
                                                         {"-o scene.toml/a####.png", "scene.toml"}};
    for (const auto& [flags, words] : cases) {
        CHECK(folder.render(flags) == 2);
        CHECK_MESSAGE(folder.said(words), folder.read("log"));
    }
}

TEST_CASE("the job-array script gives each task its shard and its own result files") {
    const Folder folder;
    const auto task = [&](std::string_view variables, std::string_view arguments) {
        return folder.shell(
            fmt::format("TWINLIGHT=echo SLURM_ARRAY_TASK_ID=3 SLURM_ARRAY_TASK_MIN=1 SLURM_ARRAY_TASK_MAX=4 "
                        "SLURM_ARRAY_TASK_COUNT=4 "
                        "SLURM_CPUS_PER_TASK=6 {} \"$ARRAY\" {}",
                        variables, arguments));
    };
    CHECK(task("", "verify a.toml --junit=out.d/r.xml --json out.d/r --report page") == 0);
    CHECK(folder.read("log") ==
          "verify a.toml --junit out.d/r.2.xml --json out.d/r.2 --report page/2 --threads 6 --shard 2/4\n");
    CHECK(task("TWINLIGHT_SHARDS=16", "render a.toml --threads 1") == 0);
    CHECK(folder.read("log") == "render a.toml --threads 1 --shard 3/16\n");
    CHECK(task("SLURM_ARRAY_TASK_MAX=9", "render a.toml") == 2);
    CHECK(task("", "render a.toml --shard 0/2") == 2);
}

}  // namespace
}  // namespace twinlight::test

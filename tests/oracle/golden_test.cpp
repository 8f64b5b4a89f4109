#include "compare/golden.h"

#include "common/support/error.h"
#include "scenes/files.h"
#include "tests/oracle/lab.h"

namespace twinlight::test {
namespace {

const std::string kCheck = "twinlight verify ball.toml --goldens g --backend reference --json r.json";
const std::string kUpdate = "twinlight verify ball.toml --goldens g --update";

}  // namespace

TEST_CASE_FIXTURE(Lab, "a golden holds on either backend, and a failure says what changed") {
    const auto fails = [&](const std::string& command, const char* status, std::string_view text) {
        expect(1, command, {text});
        CHECK(json("r.json")["scenes"][0]["status"] == status);
    };
    fails(kCheck, "golden_missing", "--update");
    expect(0, kUpdate, {"wrote g/ball.golden"});
    CHECK(read("g/ball.png").starts_with("\x89PNG"));
    const std::string golden = read("g/ball.golden");
    const std::string scene = read("ball.toml");
    expect(0, kCheck + " --threads 1");
    expect(0,
           "twinlight pack ball.toml -o ball.twl && cd g && twinlight-replay verify ../ball.twl --goldens . --backend "
           "gpu");

    fails(kCheck + " --frames 1", "golden_stale", "frames was 2 and is 1");
    fails(kCheck + " --set light_culling=tree", "golden_stale", "light_culling was clusters and is tree");
    edit("ball.toml", "sphere", "wedge");
    fails(kCheck, "golden_stale", "the imported geometry changed");
    write("ball.toml", scene);

    write("g/ball.golden", golden.substr(0, golden.rfind("1 pass")));
    fails(kCheck, "golden_stale", "cut short");
    std::string other = golden;
    write("g/ball.golden", other.replace(other.find('\n', other.find("1 pass tone_map")) - 16, 16, 16, '0'));
    write("g/ball.png", "not a picture");
    fails(kCheck + " --report report", "golden_differs", "the code of a pass changed");
    CHECK(json("r.json")["scenes"][0]["first_difference"]["pass"] == "tone_map");

    write("g/ball.golden", golden);
    edit("ball.toml", "intensity = 5", "intensity = 6");
    fails(kCheck, "golden_differs", "input buffers changed: lights");

    // An update that fails loses nothing.
    expect(2, "ulimit -f 1; " + kUpdate, {"cannot write"});
    plant("tone_map", "if (pixel.x < 2) store(pass.display, pixel, vec4(0.5f));");
    expect(1, kUpdate + kPlanted, {"the golden was left as it was"});
    CHECK(read("g/ball.golden") == golden);
    CHECK(run("ls -A g").output == "ball.golden\nball.png\n");
    expect(0, kUpdate, {"updated g/ball.golden", "passes with changed outputs: "});
    expect(0, kCheck);
}

TEST_CASE("goldens are named by the scene's path from the folder that holds them") {
    CHECK(golden_path("/p/goldens", "/p/a/room.toml") == "/p/goldens/a/room.golden");
    CHECK(golden_path("/p/goldens/", "/p/b/room.toml") == "/p/goldens/b/room.golden");
    CHECK(golden_path("/p/goldens", "/p/a/room.glb") == "/p/goldens/a/room.glb.golden");
    CHECK(golden_path("/p/goldens", "/q/room.toml") == "/p/goldens/_up/q/room.golden");
}

TEST_CASE("a golden of version 1 reads whole or not at all") {
    const std::string text = read_file(source_dir() / "tests/oracle/data/version-1.golden");
    CHECK(Golden::parse(text, "g").text() == text);
    std::string saved_on_windows = "\xef\xbb\xbf";
    for (const char letter : text) saved_on_windows += letter == '\n' ? "\r\n" : std::string(1, letter);
    CHECK(Golden::parse(saved_on_windows, "g").text() == text);
    for (std::size_t size = 0; size + 1 < text.size(); ++size)
        CHECK_THROWS_AS(Golden::parse(text.substr(0, size), "g"), InputError);

    CHECK_THROWS_WITH(Golden::parse("twinlight golden 2\nend\n", "g"), doctest::Contains("version 2"));
    for (const char* line :
         {"<<<<<<< HEAD", "0 plan 123", "x plan 0123456789abcdef", "0 pass 0123456789abcdef", "set a 1"})
        CHECK_THROWS_WITH(Golden::parse(std::string("twinlight golden 1\nset a 1\n") + line + "\nend\n", "g"),
                          doctest::Contains("g:3: "));
}

}  // namespace twinlight::test

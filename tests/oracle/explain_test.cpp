#include <algorithm>
#include <bit>

#include "common/layout/dispatch.h"
#include "compare/random_scene.h"
#include "compare/shot.h"
#include "compare/trace_table.h"
#include "reference/backend.h"
#include "tests/oracle/lab.h"

namespace twinlight::test {
namespace {

TracedValue seen(const char* name, float value) {
    return {.name = name, .kind = kTracedFloat, .count = 1, .bits = {std::bit_cast<uint>(value)}};
}

std::string line_of(const std::string& text, int number) {
    std::istringstream lines(text);
    std::string line;
    while (number-- > 0) std::getline(lines, line);
    return line;
}

}  // namespace

TEST_CASE_FIXTURE(Lab, "the command that verify prints leads to the faulty line") {
    edit("edited/tone_map.comp", "displayed(pass.mapping, value)", "displayed(pass.mapping, value * 1.05f)");
    const std::string output = expect(1, "twinlight verify ball.toml" + kPlanted).output;
    const std::size_t start = output.find("next: ") + 6;
    expect(1, output.substr(start, output.find('\n', start) - start) + " --json e.json",
           {"> shown", "First differing value: shown", "GLSL  edited/tone_map.comp:", "value * 1.05f"});
    const auto first = json("e.json")["passes"][0]["first_difference"];
    CHECK(first["reference"]["bits"] != first["gpu"]["bits"]);
    CHECK(line_of(read("edited/tone_map.comp"), first["gpu"]["line"]) == "    TRACE(shown);");
    const std::string cpp = read(source_dir() / first["reference"]["file"].get<std::string>());
    CHECK(line_of(cpp, first["reference"]["line"]).ends_with("TRACE(shown);"));
}

TEST_CASE_FIXTURE(Lab, "explain finds the pixel whose work stored a texel elsewhere") {
    edit("edited/tone_map.comp", "store(pass.display", "if (pixel != ivec2(2, 1)) store(pass.display");
    plant("tone_map", "if (pixel == ivec2(9, 5)) store(pass.display, ivec2(2, 1), vec4(0.5f));");
    expect(1, "twinlight explain ball.toml" + kPlanted, {"first at 2,1", "pass tone_map, at 9,5"});
}

TEST_CASE_FIXTURE(Lab, "with no difference, explain inspects a pixel") {
    expect(0, "twinlight explain ball.toml --pixel 16,11 --backend reference",
           {"Frame 1, pass surfaces, at 16,11", "of object 0", "material \"red\"", "cluster", "contribution #1"});
    expect(2, "twinlight explain ball.toml --backend reference --pass tone_map --pixel 32,0", {"outside the pass"});
    expect(2, "twinlight explain ball.toml --backend reference --pass nothing", {"no pass named"});
}

TEST_CASE_FIXTURE(Lab, "the traces of a pass that the GPU runs in stages line up with the reference's") {
    write("lamps.toml", R"(
        render.size = [8, 8]
        settings = { screen_space = false, temporal = false }
        camera = { position = [0, 2, 2], target = [0, 0, 0] }
        part = [{ size = [4, 0.1, 4] }]
        light = [{ position = [1, 1, 0], shadow = true },
                 { type = "rect", position = [-1, 2, 0], direction = [0, -1, 0], shadow = true }])");
    const std::string output =
        expect(0, "twinlight explain lamps.toml --pass shade --pixel 4,4 --device llvmpipe", {"point.depth #1"}).output;
    CHECK(output.find("\n* ") == std::string::npos);
}

TEST_CASE("tracing changes no bit") {
    const Scene scene = random_scene(1);
    const Shot shot{scene, make_settings(scene.render.profile, scene.render.settings), {16, 10}};
    const FramePlan plan = ShotPlanner(shot).plan(0);
    const auto plain = make_reference_backend();
    const auto traced = make_reference_backend();
    plain->run_frame(plan, Timing::kNone);
    traced->begin_frame(plan);
    std::size_t values = 0;
    for (const Pass& pass : plan.passes) values += traced->trace_pass(pass, {3, 7}).size();
    CHECK(values > 0);
    for (BufferId id = 1; id < plan.buffers.size(); ++id) CHECK(std::ranges::equal(plain->read(id), traced->read(id)));
}

TEST_CASE("an iteration that one side skips stands alone, and does not put the rest out of step") {
    const std::vector reference = {seen("a", 0.0f), seen("tap", 1), seen("tap", 2), seen("tap", 3), seen("sum", 6)};
    const std::vector gpu = {seen("a", -0.0f), seen("tap", 1), seen("tap", 3), seen("extra", 7), seen("sum", 4)};
    const auto rows = align_traces(reference, gpu);
    CHECK(first_departure(rows) == 2);
    CHECK(format_trace(rows, 2) ==
          "  value   reference  GPU\n"
          "  a       0          -0\n"
          "  tap #0  1          1\n"
          "> tap #1  2          -\n"
          "  tap #2  3          3\n"
          "* extra   -          7\n"
          "* sum     6          4    4194304 ULP\n");
}

}  // namespace twinlight::test

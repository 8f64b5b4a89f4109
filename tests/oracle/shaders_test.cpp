#include <fmt/core.h>

#include <algorithm>

#include "tests/oracle/lab.h"

namespace twinlight::test {

TEST_CASE_FIXTURE(Lab, "exported shaders are edited, built, and used by the bare program") {
    expect(0, "rm -r edited && twinlight shaders export edited && twinlight pack ball.toml -o ball.twl");
    expect(0, "twinlight shaders build edited -o same.bin", {"edited shaders: none"});
    plant("tone_map", "if (pixel.x < 2) store(pass.display, pixel, vec4(0.5f));");
    expect(2, "twinlight shaders export edited", {"tone_map.comp holds edits"});
    expect(0, "twinlight shaders build edited -o s.bin", {"edited shaders: tone_map"});
    expect(1, "twinlight-replay verify ball.twl --shaders s.bin --device llvmpipe",
           {"faulty passes: tone_map\n", "next: twinlight-replay explain ball.twl"});
    expect(2, "twinlight-replay verify ball.twl --shaders edited", {"has no compiler"});
    expect(2, "head -c 5000 s.bin >cut.bin && twinlight-replay verify ball.twl --shaders cut.bin", {"cut short"});
}

TEST_CASE_FIXTURE(Lab, "compile errors and breaches of the contract give file and line") {
    const std::string original = read("edited/tone_map.comp");
    const std::string place = fmt::format("edited/tone_map.comp:{}:", std::ranges::count(original, '\n') + 3);
    const std::pair<const char*, const char*> cases[] = {{"unknown_name", "undeclared identifier"},
                                                         {"1.5f / float(pixel.x)", "use divide()"},
                                                         {"sin(float(pixel.x))", "rounds differently"},
                                                         {"dot(vec2(pixel), vec2(pixel))", "no fixed order"},
                                                         {"float(pixel.x) + 0.1237f * 0.777f", "one literal"}};
    for (const auto& [expression, complaint] : cases) {
        write("edited/tone_map.comp", original);
        plant("tone_map", fmt::format("store(pass.display, pixel, vec4({}));", expression));
        expect(2, "twinlight shaders build edited -o s.bin", {place, complaint});
    }
    CHECK(!has("s.bin"));
}

TEST_CASE_FIXTURE(Lab, "shaders saved with a byte-order mark and CRLF compile to the same code") {
    expect(0, "sed -i -e 's/$/\\r/' -e '1s/^/\\xef\\xbb\\xbf/' edited/tone_map.comp");
    expect(0, "twinlight shaders build edited -o s.bin", {"edited shaders: none"});
}

}  // namespace twinlight::test

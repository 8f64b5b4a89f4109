#include "tests/oracle/lab.h"

namespace twinlight::test {

TEST_CASE_FIXTURE(Lab, "checked shaders find what leaves no mark in the outputs") {
    plant_for_scene("range.toml", "if (pixel == ivec2(0)) store(pass.display, 480u, vec4(0.0f));");
    plant_for_scene(
        "nan.toml",
        "if (pixel == ivec2(3, 1)) { store(pass.display, pixel, vec4(as_real(0x7fc00000u))); work(pixel); }");
    plant_for_scene("loop.toml", "for (uint i = 1u; pixel == ivec2(0) && i != pass.display.height;) i += 2u;");
    expect(1, "twinlight verify range.toml nan.toml loop.toml --checked" + kPlanted,
           {"pass tone_map went out of range in buffer display: index 480 of 480",
            "pass tone_map stored a NaN or infinity in buffer display at index 24 (pixel 3,1)",
            "pass tone_map has a runaway loop at gpu/shaders/tone_map.comp:"});
}

TEST_CASE_FIXTURE(Lab, "a shader that crashes ends in status 3 with its pass named, and the next scene still runs") {
    plant_for_scene("crash.toml", "Rgba8Memory(uvec2(pass.display.height, 0u))[pixel.x].item = 0u;");
    expect(3, "ulimit -c 0; twinlight verify crash.toml ball.toml --json r.json" + kPlanted,
           {"the pass 'tone_map' on the GPU", "ball.toml: identical"});
    CHECK(json("r.json")["scenes"][0]["faulty_passes"] == Names{"tone_map"});
}

TEST_CASE_FIXTURE(Lab, "a shader that hangs ends in status 3 with its pass named") {
    plant("tone_map", "for (uint i = 0u; i < 60000u; ++i) work(ivec2(i & 255u, pixel.y));");
    expect(
        0,
        "twinlight render ball.toml --backend reference --size 256x256 --frames 1 -o a.raw --dump d --pass tone_map");
    expect(3,
           "twinlight pass tone_map --params d/0000/tone_map/params.json --out display=b.raw --timeout 0.3" + kPlanted,
           {"the pass 'tone_map' on the GPU did not finish"});
    CHECK(!has("b.raw"));
}

}  // namespace twinlight::test

#include "tests/oracle/lab.h"

namespace twinlight::test {

TEST_CASE_FIXTURE(Lab, "verify reports each of many scenes, and the highest status wins") {
    write("dark.toml", "[render]\nsize = [8, 8]\nframes = 1\nprofile = 'low'\n[settings]\ntemporal = false\n");
    expect(2, "twinlight verify dark.toml '<a>&\"b.toml' ball.toml --json r.json --junit r.xml",
           {"every frame is blank", "1 of 3 scenes identical"});
    const auto result = json("r.json");
    CHECK(result["identical"] == false);
    CHECK(result["scenes"][0]["status"] == "error");
    CHECK(result["scenes"][1]["scene"] == "<a>&\"b.toml");
    const auto& ball = result["scenes"][2];
    CHECK(ball["status"] == "identical");
    CHECK(ball["frames"] == 2);
    CHECK(ball["buffers_compared"] > 10);
    CHECK(ball["first_difference"].is_null());
    expect(0, "xmllint --xpath 'concat(//testcase[error]/@name, count(//failure), count(//testcase))' r.xml",
           {"<a>&\"b.toml13"});
    CHECK(!expect(2, "twinlight verify a.toml b.toml c.toml d.toml --shard 1/2", {"b.toml", "d.toml"}).says("c.toml"));
}

TEST_CASE_FIXTURE(Lab, "one run blames every faulty pass and none of those downstream") {
    plant("surfaces", "if (pixel == ivec2(16, 12)) store(pass.depth, pixel, 1.0f);");
    plant("tone_map", "if (pixel.x < 2) store(pass.display, pixel, vec4(0.5f));");
    expect(1, "twinlight verify ball.toml --json r.json" + kPlanted, {"next: twinlight explain ball.toml"});
    const auto scene = json("r.json")["scenes"][0];
    CHECK(scene["status"] == "backends_differ");
    CHECK(scene["faulty_passes"] == Names{"surfaces", "tone_map"});
    CHECK(scene["first_difference"] ==
          nlohmann::json{
              {"frame", 0}, {"pass", "surfaces"}, {"buffer", "depth"}, {"x", 16}, {"y", 12}, {"differing_texels", 1}});
}

TEST_CASE_FIXTURE(Lab, "unwritten texels, faults of a whole frame and results that vary are told apart") {
    edit("edited/arithmetic.comp", "void run(", "void unused() { TRACE(1u); }\nvoid run(");
    edit("edited/tone_map.comp", "store(pass.display", "if (pixel.x != 31) store(pass.display");
    plant_for_scene("whole.toml", "if (dispatch.pass_index > 0u) store(pass.display, pixel, vec4(0.5f));");
    plant_for_scene("varies.toml",
                    "if (pixel == ivec2(0) && DiagnosticsBlock(dispatch.diagnostics).record.trace_count++ == 2u) "
                    "store(pass.display, pixel, vec4(0.5f));");
    plant_for_scene("sound.toml", "");
    expect(1, "twinlight verify ball.toml whole.toml varies.toml sound.toml --repeat 3 --json r.json" + kPlanted,
           {"Edited shaders: arithmetic, tone_map", "1 of 4 scenes identical"});
    const auto says = [&](int scene, std::string_view text) {
        return json("r.json")["scenes"][scene]["message"].get<std::string>().find(text) != std::string::npos;
    };
    CHECK(says(0, "The GPU left this texel unwritten"));
    CHECK(says(1, "right alone but the whole frame is not"));
    CHECK(says(2, "The first 2 runs from the same inputs agreed"));
    CHECK(says(3, "edited, but not run by this scene: arithmetic"));
}

TEST_CASE_FIXTURE(Lab, "verify cannot pass having compared nothing") {
    for (const char* flags :
         {"", "ball.toml --frames 0", "ball.toml --repeat 0", "ball.toml --shard 1/2", "ball.toml --backend reference",
          "ball.toml --backend gpu", "ball.toml --update", "ball.toml --set math=native", "ball.toml --shaders nowhere",
          "--random 2:1", "random:x", "ball.toml --goldens g --backend reference --shaders edited"})
        expect(2, std::string("twinlight verify ") + flags, {"error"});
    expect(2, "mkdir empty && twinlight verify ball.toml --shaders empty", {"cannot be read"});
    expect(2, "touch edited/tonemap.comp && twinlight verify ball.toml --shaders edited", {"would not be used"});
    expect(3, "twinlight verify ball.toml --device 'no such card' --json r.json");
    CHECK(json("r.json")["identical"] == false);
    expect(3, "VK_DRIVER_FILES=/dev/null VK_ICD_FILENAMES=/dev/null twinlight verify ball.toml");
}

}  // namespace twinlight::test

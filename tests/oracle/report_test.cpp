#include <unistd.h>

#include "tests/oracle/lab.h"

namespace twinlight::test {

TEST_CASE_FIXTURE(Lab, "the report works in a browser, and a scene's name stays text") {
    const std::string name = "<img src=x onerror=document.write(1)><!--<script>.toml";
    write(name, read("ball.toml"));
    plant("tone_map", "if (pixel.y < 4) store(pass.output_color, pixel, vec4(1.0f));");
    plant("surfaces",
          "if (pixel == ivec2(16, 22)) { store(pass.depth, pixel, 1.0f); store(pass.normals, pixel, uvec2(1u)); }");
    expect(1, "twinlight verify '" + name + "' --frames 1 --report report" + kPlanted, {"Report: report/index.html"});
    write("probe.html",
          read("report/index.html") + "<script>" + read(source_dir() / "tests/oracle/data/probe.js") + "</script>");
    const std::string page =
        expect(0, std::string("chromium --headless --disable-gpu --no-first-run --disable-background-networking "
                              "--disable-component-update --disable-sync --user-data-dir=profile "
                              "--window-size=1200,900 --virtual-time-budget=600000 ") +
                      (geteuid() == 0 ? "--no-sandbox " : "") + "--dump-dom \"file://$PWD/probe.html\" 2>/dev/null")
            .output;
    constexpr std::string_view kStart = R"(<script id="seen" type="application/json">)";
    REQUIRE(page.find(kStart) != std::string::npos);
    const std::size_t start = page.find(kStart) + kStart.size();
    const auto seen = nlohmann::json::parse(page.substr(start, page.rfind("</script>") - start));
    INFO(seen.dump());

    CHECK(seen["summary"] == "1 of 1 failed");
    CHECK(seen["names"] == Names{name});
    CHECK(seen["markup"] == 0);
    CHECK(seen["readings"]["depth"] == "R over its range");
    CHECK(seen["normal"][0] == "R as a direction");
    CHECK(seen["normal"][1] == "0 1 0");

    // The sky's red is 0.1, which is 89 in sRGB; as a half it lies 0x3c00 - 0x2e66 steps below 1.
    constexpr int kSky = 89;
    CHECK(seen["sides"] == std::array{kSky, 255});
    CHECK(seen["heat"] == std::array{255, 0});
    CHECK(seen["hovered"][0][0] == "At 20,2");
    CHECK(seen["hovered"][1] == Names{"R", "0.099975586 [2e66]", "1 [3c00]", "3482"});
    CHECK(seen["command"].get<std::string>().ends_with("--frame 0 --pass tone_map --pixel 9,15"));
    CHECK(seen["flip"] == std::array{kSky, 255});
    CHECK(seen["wipe"] == std::array{kSky, 255});
    CHECK(seen["darker"] == 188);
    // Zoomed in, the picked texel fills the pane.
    CHECK(seen["zoom"][1] != seen["zoom"][0]);
    CHECK(seen["zoom"][1] == seen["zoom"][2]);
}

}  // namespace twinlight::test

#include "tests/oracle/lab.h"

namespace twinlight::test {

TEST_CASE_FIXTURE(Lab, "bench times whole frames and each pass on either backend") {
    for (const std::string backend : {"reference", "gpu"}) {
        expect(0, "twinlight bench ball.toml --size 40x30 --frames 3 --warm-up 1 --json b.json --backend " + backend);
        const auto result = json("b.json");
        CHECK(result["device"].get<std::string>().starts_with("reference") == (backend == "reference"));
        CHECK(result["size"] == std::array{40, 30});
        CHECK(result["frame_ms"]["median"] > 0);
        CHECK(result["frame_ms"]["p99"] >= result["frame_ms"]["median"]);
        CHECK(result["planner_ms"] > 0);
        CHECK(result["passes"]["tone_map"] > 0);
        CHECK(result["memory_mb"] > 0);
    }
}

}  // namespace twinlight::test

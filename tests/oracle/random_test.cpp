#include "compare/random_scene.h"
#include "tests/oracle/lab.h"

namespace twinlight::test {

TEST_CASE_FIXTURE(Lab, "the backends agree on random scenes, settings and sizes") {
    expect(0, "twinlight-replay verify --random 0:3", {"4 of 4 scenes identical"});
}

TEST_CASE("every seed makes a valid scene") {
    for (uint seed = 0; seed < 300; ++seed) CHECK_NOTHROW(random_scene(seed));
}

}  // namespace twinlight::test

#include <cmath>

#include "compare/texels.h"
#include "tests/oracle/lab.h"

namespace twinlight::test {
namespace {

struct Pictures : Lab {
    /// Grey, but for one pixel.
    void picture(const char* name, float red, Uint2 size = {32, 32}) const {
        std::vector<Float4> texels(std::size_t{size.x} * size.y, Float4(0.5f));
        texels.at(size.x + 2).x = red;
        write_raw(path() / name, float_texels(texels, size));
    }
};

}  // namespace

TEST_CASE_FIXTURE(Pictures, "diff is exact unless it is given thresholds") {
    picture("a.raw", 0.5f);
    picture("near.raw", std::nextafter(std::nextafter(0.5f, 1.0f), 1.0f));
    picture("far.raw", 20);
    picture("nan.raw", NAN);
    picture("small.raw", 0.5f, {16, 64});
    expect(0, "twinlight diff a.raw a.raw", {"1 of 1 identical"});
    expect(1, "twinlight diff a.raw near.raw", {"1 of 1024 texels differ, first at 2,1"});
    expect(1, "twinlight diff a.raw near.raw --ulp 1 --absolute 0.001", {"1 differ by more than 1 ULP"});
    expect(0, "twinlight diff a.raw near.raw --ulp 2 --absolute 0.001 --perceptual --json r.json");
    CHECK(json("r.json")["identical"] == false);
    CHECK(json("r.json")["passed"] == true);
    expect(1, "twinlight diff a.raw far.raw --absolute 19 --perceptual",
           {"1 differ by more than 19", "1 differ visibly"});
    expect(1, "twinlight diff a.raw nan.raw --perceptual", {"NaN"});
    expect(1, "twinlight diff a.raw small.raw --absolute 1", {"B is 16x64"});
    expect(2, "twinlight diff a.raw ball.toml");
}

TEST_CASE_FIXTURE(Pictures, "ids that floats cannot tell apart still differ") {
    for (const uint id : {0x7f000000u, 0x7f000001u})
        write_raw(path() / (id % 2 == 0 ? "a.raw" : "b.raw"),
                  make_texels(kFormat<R32Uint>, {1, 1}, std::as_bytes(std::span(&id, 1))));
    expect(1, "twinlight diff a.raw b.raw --absolute 0.5");
}

TEST_CASE_FIXTURE(Lab, "a folder of EXR dumps from the reference equals the bare program's raw dumps from the GPU") {
    expect(0, "twinlight pack ball.toml -o ball.twl");
    expect(0, "twinlight render ball.twl --backend reference -o a.exr --dump a --frame 1 --pass surfaces");
    expect(0, "twinlight-replay render ball.twl --backend gpu -o b.raw --dump b --frame 1 --pass surfaces");
    expect(0, "twinlight diff a b && twinlight diff a.exr b.raw");
    expect(1, "mv b/0001/surfaces/out/depth.raw b/x.raw && twinlight diff a b", {"only in A", "only in B"});
    expect(2, "mkdir c d && twinlight diff c d", {"nothing to compare"});
}

}  // namespace twinlight::test

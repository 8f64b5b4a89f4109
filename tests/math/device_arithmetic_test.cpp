#include <doctest/doctest.h>

#include "common/frame/plan_builder.h"
#include "common/layout/passes/arithmetic.h"
#include "common/math/noise.h"
#include "gpu/backend.h"
#include "tests/support/twins.h"

namespace twinlight {
namespace {

void check_group(uint group, Float2 least, Float2 most) {
    const Uint2 size(251, 127);
    std::vector<Float2> operands(std::size_t{size.x} * size.y);
    for (uint i = 0; i < operands.size(); ++i) {
        operands[i] =
            least + (most - least) * Float2(unit_interval(scramble(2 * i)), unit_interval(scramble(2 * i + 1)));
    }
    PlanBuilder builder;
    const auto input = builder.buffer<Rg32f>("operands", size, Role::kInput);
    builder.upload(input, 0, operands);
    builder.add(
        Arithmetic{.operands = input, .results = builder.buffer<Rgba32Uint>("results", size), .features = group});
    test::Twins twins;
    twins.run(builder.finish());
    CHECK(twins.read<Uint4>("results").back() != Uint4());
}

TEST_CASE("every function has the same bits on lanes, on one lane and on the device") {
    check_group(kProbeRounding, {-100, 0.001f}, {100, 100});
    check_group(kProbeConversions, {-70000, 0}, {70000, 0.0002f});
    check_group(kProbeExponentials, {-20, 0.001f}, {20, 30});
    check_group(kProbeAngles, {-30, -1.1f}, {30, 1.1f});
}

TEST_CASE("the self-test finds an exact way to divide, and the integer way always is one") {
    CHECK(exact_rounding({}).has_value());
    CHECK(rounds_correctly({}, Rounding::kIntegers));
}

}  // namespace
}  // namespace twinlight

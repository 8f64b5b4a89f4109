#include "gpu/self_test.h"

#include <atomic>
#include <cstring>

#include "common/frame/plan_builder.h"
#include "common/math/noise.h"
#include "common/math/probe.h"
#include "common/support/parallel.h"

namespace twinlight {
namespace {

constexpr uint kSide = 1024;
constexpr uint kBatch = kSide * kSide;
constexpr uint kSweepBatches = 16;  // The 2^24 floats in [1, 4).
constexpr uint kHalfwayBatches = 4;
constexpr uint kOneBits = 0x3f800000u;

float with_random_significand(uint seed, int exponent) {
    return as_real(static_cast<uint>(exponent + 127) << 23 | scramble(seed) >> 9);
}

Float2 sweep(uint index) { return {with_random_significand(index, 0), as_real(kOneBits + index)}; }

/// For an odd 24-bit b, finds the odd 25-bit h with b * h = a * 2^25 -+ r for a small r: a / b then misses the
/// halfway point h / 2^25 by r parts in 2^49.
Float2 near_halfway(uint index) {
    const uint b = (scramble(index) >> 8) | 0x800001u;
    uint inverse = b;
    for (int step = 0; step < 4; ++step) inverse *= 2 - b * inverse;
    const uint r = (index & 2) + 1;
    uint h = inverse * r & 0x1ffffffu;
    if (h < 0x1000000u) h = 0x2000000u - h;
    const auto a = static_cast<uint>((std::uint64_t{b} * h + 0x1000000u) >> 25);
    return {to_real(a), to_real(b)};
}

Float2 any_exponent(uint index) {
    const uint choice = scramble(~index);
    const float a = with_random_significand(2 * index, static_cast<int>(choice % 121) - 60);
    const float b = with_random_significand(2 * index + 1, static_cast<int>((choice >> 8) % 121) - 60);
    return {index % 64 == 0 ? 0.0f : index % 2 == 0 ? a : -a, b};
}

/// Around the range of half floats, with few significand bits so that many are ties.
Float2 around_halves(uint index) {
    const auto operand = [](uint seed) {
        const float x = with_random_significand(seed, static_cast<int>(scramble(~seed) % 48) - 28);
        return seed % 4 < 2 ? x : as_real(as_uint(x) & 0xfffff000u);
    };
    return {-operand(2 * index), operand(2 * index + 1)};
}

bool batch_agrees(Backend& backend, PlanBuilder& builder, uint group, Float2 (*operands_of)(uint), uint batch) {
    const auto operands = std::make_shared<std::vector<Float2>>(kBatch);
    parallel_for(kSide, [&](std::size_t row) {
        for (uint i = static_cast<uint>(row) * kSide; i < (row + 1) * kSide; ++i)
            (*operands)[i] = operands_of(batch * kBatch + i);
    });
    const auto input = builder.buffer<Rg32f>("operands", Uint2(kSide), Role::kInput);
    const auto output = builder.buffer<Rgba32Uint>("results", Uint2(kSide));
    builder.upload(input, 0, std::span<const Float2>(*operands), operands);
    builder.add(Arithmetic{.operands = input, .results = output, .features = group});
    backend.run_frame(builder.finish(), Timing::kNone);

    const auto results = backend.read(output.id());
    std::atomic<bool> agrees = true;
    parallel_for(kSide, [&](std::size_t row) {
        for (std::size_t i = row * kSide; i < (row + 1) * kSide; ++i) {
            const Uint4 expected = probe_arithmetic(group, (*operands)[i].x, (*operands)[i].y);
            if (std::memcmp(&expected, &results[i * sizeof expected], sizeof expected) != 0) agrees = false;
        }
    });
    return agrees;
}

}  // namespace

bool passes_self_test(Backend& backend) {
    const ExactFloatingPoint state;
    PlanBuilder builder;
    const auto agrees = [&](uint group, Float2 (*operands_of)(uint), uint batches) {
        for (uint batch = 0; batch < batches; ++batch) {
            if (!batch_agrees(backend, builder, group, operands_of, batch)) return false;
        }
        return true;
    };
    return agrees(kProbeRounding, any_exponent, 1) && agrees(kProbeConversions, around_halves, 1) &&
           agrees(kProbeRounding, near_halfway, kHalfwayBatches) && agrees(kProbeRounding, sweep, kSweepBatches);
}

}  // namespace twinlight

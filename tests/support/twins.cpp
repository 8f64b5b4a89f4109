#include "tests/support/twins.h"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include <algorithm>

#include "common/frame/texel.h"
#include "compare/trace_table.h"
#include "gpu/backend.h"
#include "reference/backend.h"

namespace twinlight::test {
namespace {

std::string describe_difference(const BufferInfo& info, std::span<const std::byte> expected,
                                std::span<const std::byte> actual) {
    const auto offset =
        static_cast<std::size_t>(std::ranges::mismatch(expected, actual).in1 - expected.begin()) / 4 * 4;
    const std::size_t texel = offset / info.format->texel_bytes;
    uint words[2];
    std::memcpy(&words[0], &expected[offset], sizeof(uint));
    std::memcpy(&words[1], &actual[offset], sizeof(uint));
    return fmt::format("{} at {},{} word {}: {:08x} against {:08x}", info.name, texel % info.width, texel / info.width,
                       offset % info.format->texel_bytes / 4, words[0], words[1]);
}

/// What the TRACE points saw where a buffer first differs. A pass that updates a buffer sees its own results there.
std::string trace_difference(Backend& reference, Backend& other, const Pass& pass, BufferId buffer,
                             const BufferInfo& info) {
    const auto expected = reference.read(buffer);
    const auto index = static_cast<uint>((std::ranges::mismatch(expected, other.read(buffer)).in1 - expected.begin()) /
                                         info.format->texel_bytes);
    Uint2 place(index % info.width, index / info.width);
    auto* const gpu = dynamic_cast<GpuBackend*>(&other);
    if (gpu == nullptr) return "";
    place = gpu->find_writer(pass, buffer, index).value_or(place);
    const auto rows = align_traces(reference.trace_pass(pass, place), gpu->trace_pass(pass, place));
    return format_trace(rows, first_departure(rows));
}

}  // namespace

Twins::Twins(Sides sides) {
    backends_.push_back(make_reference_backend());
    if (sides == Sides::kReference) return;
    backends_.push_back(make_reference_backend({.threads = 1, .one_lane = true, .flush_to_zero = false}));
    backends_.push_back(make_gpu_backend());
}

void Twins::run(const FramePlan& plan) {
    plan_ = plan;
    for (const auto& backend : backends_) backend->begin_frame(plan);
    for (const Pass& pass : plan.passes) {
        for (const auto& backend : backends_) backend->run_pass(pass);
        for (const BufferUse& use : pass.uses) {
            if (!use.writes()) continue;
            const auto expected = backends_[0]->read(use.buffer);
            for (const auto& backend : std::span(backends_).subspan(1)) {
                const auto actual = backend->read(use.buffer);
                if (expected.empty() || std::memcmp(expected.data(), actual.data(), expected.size()) == 0) continue;
                const BufferInfo& info = plan.buffers[use.buffer];
                const std::string difference = describe_difference(info, expected, actual);
                FAIL(fmt::format("{} differs after {}: {}\n{}", backend->device_name(), pass.name, difference,
                                 trace_difference(*backends_[0], *backend, pass, use.buffer, info)));
            }
        }
    }
}

std::span<const std::byte> Twins::read_bytes(std::string_view name) {
    const BufferId id = plan_.find(name);
    REQUIRE_MESSAGE(id != 0, "the plan has no buffer ", std::string(name));
    return backends_[0]->read(id);
}

std::vector<Float4> Twins::read_texels(std::string_view name) {
    const auto bytes = read_bytes(name);
    const Format& format = *plan_.buffers[plan_.find(name)].format;
    std::vector<Float4> texels(bytes.size() / format.texel_bytes);
    for (std::size_t i = 0; i < texels.size(); ++i) {
        const auto channel = [&](uint c) {
            return c < format.channels ? static_cast<float>(channel_value(format, &bytes[i * format.texel_bytes], c))
                                       : 0.0f;
        };
        texels[i] = {channel(0), channel(1), channel(2), channel(3)};
    }
    return texels;
}

}  // namespace twinlight::test

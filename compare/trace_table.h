// What the TRACE points of one pass saw on two backends, side by side.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "common/frame/trace.h"

namespace twinlight {

struct TraceRow {
    std::string label;  ///< The expression, and "#N" from 0 if it was seen more than once.
    std::optional<TracedValue> reference;
    std::optional<TracedValue> gpu;
    std::string remark;

    const TracedValue& either() const;
    bool one_sided() const { return !reference || !gpu; }
    /// No result depends on subnormal numbers or on the sign of zero, so those count as equal.
    bool differs() const;
    bool holds_non_finite() const;
};

/// Pairs the sightings of each expression, in the reference's order. One that the other side lacks stands alone.
std::vector<TraceRow> align_traces(std::span<const TracedValue> reference, std::span<const TracedValue> gpu);

/// The first row that differs or stands alone.
std::optional<std::size_t> first_departure(std::span<const TraceRow> rows);

/// The shortest decimals that give the same bits.
std::string describe(const TracedValue& value);

/// How many representable numbers apart two floats of `width` bits are.
std::uint64_t ulp_distance(uint a, uint b, uint width = 32);

constexpr std::size_t kTraceRowsShown = 60;

/// A table in which `>` stands before the row `marked` and `*` before others that depart. Of more than `most_rows`, it
/// has those around the mark and the last.
std::string format_trace(std::span<const TraceRow> rows, std::optional<std::size_t> marked,
                         std::size_t most_rows = kTraceRowsShown);

}  // namespace twinlight

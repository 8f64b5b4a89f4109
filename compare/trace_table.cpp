#include "compare/trace_table.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <map>

#include "common/layout/dispatch.h"

namespace twinlight {
namespace {

constexpr uint kExponent = 0x7f800000u;
constexpr std::size_t kUnpaired = SIZE_MAX;
/// How far ahead a sighting looks for its equal, which keeps pairing linear.
constexpr std::size_t kLookAhead = 256;

uint canonical(const TracedValue& value, uint component) {
    const uint bits = value.bits.at(component);
    return value.kind == kTracedFloat && (bits & kExponent) == 0 ? 0 : bits;
}

bool same(const TracedValue& a, const TracedValue& b) {
    for (uint c = 0; c < std::min(a.count, b.count); ++c) {
        if (canonical(a, c) != canonical(b, c)) return false;
    }
    return a.count == b.count;
}

using Sightings = std::vector<const TracedValue*>;

/// For each of the `few`, its partner among the `many`, in order. Those left over are chosen so that equals meet.
std::vector<const TracedValue*> partners_of(const Sightings& few, const Sightings& many) {
    std::vector<const TracedValue*> partners;
    auto next = many.begin();
    for (const TracedValue* value : few) {
        const std::size_t spare = static_cast<std::size_t>(many.end() - next) - (few.size() - partners.size());
        const auto last = next + static_cast<std::ptrdiff_t>(std::min(spare, kLookAhead)) + 1;
        const auto equal = std::find_if(next, last, [&](const TracedValue* other) { return same(*value, *other); });
        if (equal != last) next = equal;
        partners.push_back(*next++);
    }
    return partners;
}

/// The two languages' formatters break lines in different places.
std::string key_of(const TracedValue& value) {
    std::string key = value.name;
    std::erase_if(key, [](char letter) { return letter == ' ' || letter == '\n'; });
    return key;
}

void number_repeats(std::vector<TraceRow>& rows) {
    std::map<std::string, std::pair<uint, uint>> seen_and_total;
    for (const TraceRow& row : rows) ++seen_and_total[row.either().name].second;
    for (TraceRow& row : rows) {
        auto& [seen, total] = seen_and_total[row.either().name];
        row.label = total > 1 ? fmt::format("{} #{}", row.either().name, seen++) : row.either().name;
    }
}

std::string remark_on(const TraceRow& row) {
    if (!row.reference || !row.gpu || !row.differs() || row.gpu->kind != kTracedFloat) return row.remark;
    std::uint64_t most = 0;
    for (uint c = 0; c < row.gpu->count; ++c)
        most = std::max(most, ulp_distance(canonical(*row.reference, c), canonical(*row.gpu, c)));
    return fmt::format("{} ULP {}", most, row.remark);
}

}  // namespace

const TracedValue& TraceRow::either() const {
    if (reference) return *reference;
    if (gpu) return *gpu;
    throw std::logic_error("a row of a trace has no value");
}

bool TraceRow::differs() const { return reference && gpu && !same(*reference, *gpu); }

bool TraceRow::holds_non_finite() const {
    const auto test = [](const std::optional<TracedValue>& value) {
        return value && value->kind == kTracedFloat &&
               std::any_of(value->bits.begin(), value->bits.begin() + value->count,
                           [](uint bits) { return (bits & kExponent) == kExponent; });
    };
    return test(reference) || test(gpu);
}

std::vector<TraceRow> align_traces(std::span<const TracedValue> reference, std::span<const TracedValue> gpu) {
    std::map<std::string, std::pair<Sightings, Sightings>> by_name;
    for (const TracedValue& value : reference) by_name[key_of(value)].first.push_back(&value);
    for (const TracedValue& value : gpu) by_name[key_of(value)].second.push_back(&value);
    std::vector<std::size_t> row_of_gpu(gpu.size(), kUnpaired);
    for (const auto& [name, sides] : by_name) {
        const bool reference_has_fewer = sides.first.size() <= sides.second.size();
        const Sightings& few = reference_has_fewer ? sides.first : sides.second;
        const auto partners = partners_of(few, reference_has_fewer ? sides.second : sides.first);
        for (std::size_t i = 0; i < few.size(); ++i) {
            row_of_gpu[(reference_has_fewer ? partners[i] : few[i]) - gpu.data()] =
                (reference_has_fewer ? few[i] : partners[i]) - reference.data();
        }
    }

    std::vector<std::optional<TracedValue>> partner(reference.size());
    std::vector<std::vector<TraceRow>> gpu_alone_before(reference.size() + 1);
    std::size_t next_row = 0;
    for (std::size_t i = 0; i < gpu.size(); ++i) {
        if (row_of_gpu[i] == kUnpaired) {
            gpu_alone_before[next_row].push_back({.gpu = gpu[i]});
        } else {
            partner[row_of_gpu[i]] = gpu[i];
            next_row = row_of_gpu[i] + 1;
        }
    }
    std::vector<TraceRow> rows;
    for (std::size_t row = 0; row <= reference.size(); ++row) {
        rows.insert(rows.end(), gpu_alone_before[row].begin(), gpu_alone_before[row].end());
        if (row < reference.size()) rows.push_back({.reference = reference[row], .gpu = partner[row]});
    }
    number_repeats(rows);
    return rows;
}

std::optional<std::size_t> first_departure(std::span<const TraceRow> rows) {
    const auto found = std::ranges::find_if(rows, [](const TraceRow& row) { return row.one_sided() || row.differs(); });
    return found == rows.end() ? std::nullopt : std::optional<std::size_t>(found - rows.begin());
}

std::string describe(const TracedValue& value) {
    std::vector<std::string> numbers;
    for (const uint bits : std::span(value.bits).first(value.count)) {
        numbers.push_back(value.kind == kTracedFloat  ? fmt::format("{}", std::bit_cast<float>(bits))
                          : value.kind == kTracedInt  ? fmt::format("{}", std::bit_cast<int>(bits))
                          : value.kind == kTracedBool ? fmt::format("{}", bits != 0)
                                                      : fmt::format("{}", bits));
    }
    return fmt::format("{}", fmt::join(numbers, " "));
}

std::uint64_t ulp_distance(uint a, uint b, uint width) {
    const uint sign = 1u << (width - 1);
    const auto rank = [&](uint bits) { return (bits & sign) != 0 ? -std::int64_t{bits ^ sign} : std::int64_t{bits}; };
    return static_cast<std::uint64_t>(std::abs(rank(a) - rank(b)));
}

std::string format_trace(std::span<const TraceRow> rows, std::optional<std::size_t> marked, std::size_t most_rows) {
    const bool has_gpu = std::ranges::any_of(rows, [](const TraceRow& row) { return row.gpu.has_value(); });
    const std::size_t tail = most_rows / 4;
    const std::size_t begin = marked.value_or(0) - std::min(marked.value_or(0), most_rows / 2);
    const auto is_shown = [&](std::size_t i) {
        return rows.size() <= most_rows || (i >= begin && i < begin + most_rows - tail) || i + tail >= rows.size();
    };
    const auto cell = [](const std::optional<TracedValue>& value) { return value ? describe(*value) : "-"; };

    std::vector<std::array<std::string, 5>> lines = {{"", "value", "reference", has_gpu ? "GPU" : "", ""}};
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const TraceRow& row = rows[i];
        if (is_shown(i)) {
            const bool departs = row.differs() || (has_gpu && row.one_sided());
            lines.push_back({i == marked ? ">"
                             : departs   ? "*"
                                         : "",
                             row.label, cell(row.reference), has_gpu ? cell(row.gpu) : "", remark_on(row)});
        } else if (i == 0 || is_shown(i - 1)) {
            lines.push_back({"", "..."});
        }
    }
    const auto width = [&](std::size_t column) {
        return std::ranges::max(lines, {}, [&](const auto& line) { return line[column].size(); })[column].size();
    };
    const std::array widths = {width(1), width(2), width(3)};
    std::string text;
    for (const auto& line : lines) {
        text += fmt::format("{:2}{:{}}  {:{}}  {:{}}  {}", line[0], line[1], widths[0], line[2], widths[1], line[3],
                            widths[2], line[4]);
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

}  // namespace twinlight

#include "scenes/import/field.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "common/support/error.h"
#include "common/support/spelling.h"

namespace twinlight {
namespace {

using Handle = Document::Handle;
using Kind = Document::Kind;

/// No reader looks this deep, so the search for a place need not either.
constexpr int kDeepestField = 12;
constexpr std::size_t kLongestQuote = 80;

constexpr std::array<std::string_view, 6> kKindNames = {"true or false", "a number", "text in quotes",
                                                        "a list",        "a table",  "a date or null"};

std::optional<std::string> find_path(const Document& document, Handle from, Handle wanted, int depth) {
    if (from == wanted) return "";
    if (depth == kDeepestField) return {};
    const Kind kind = document.kind(from);
    if (kind == Kind::kList) {
        for (std::size_t i = 0; i < document.size(from); ++i) {
            if (const auto rest = find_path(document, document.item(from, i), wanted, depth + 1))
                return fmt::format("[{}]{}", i, *rest);
        }
    } else if (kind == Kind::kTable) {
        for (const std::string_view key : document.keys(from)) {
            if (const auto rest = find_path(document, document.member(from, key), wanted, depth + 1))
                return fmt::format(".{}{}", key.substr(0, kLongestQuote), *rest);
        }
    }
    return {};
}

}  // namespace

DocumentField DocumentField::child(Handle value) const {
    DocumentField field = *this;
    field.value_ = value;
    return field;
}

DocumentField DocumentField::operator[](std::string_view key) const {
    if (value_ == nullptr) return *this;
    expect(Kind::kTable);
    DocumentField field = child(document_->member(value_, key));
    field.owner_ = value_;
    field.missing_key_ = key;
    return field;
}

std::vector<std::string_view> DocumentField::keys() const {
    if (value_ == nullptr) return {};
    expect(Kind::kTable);
    return document_->keys(value_);
}

void DocumentField::allow(std::span<const std::string_view> known) const {
    for (const std::string_view key : keys()) {
        if (std::ranges::find(known, key) != known.end()) continue;
        (*this)[key].fail(
            fmt::format("is an unknown key; did you mean '{}'?", nearest_name(key.substr(0, kLongestQuote), known)));
    }
}

std::size_t DocumentField::size() const {
    if (value_ == nullptr) return 0;
    expect(Kind::kList);
    return document_->size(value_);
}

DocumentField DocumentField::item(std::size_t index) const {
    if (index >= required().size()) fail(fmt::format("needs at least {} entries", index + 1));
    return child(document_->item(value_, index));
}

std::vector<DocumentField> DocumentField::items() const {
    std::vector<DocumentField> all;
    for (std::size_t i = 0, count = size(); i < count; ++i) all.push_back(child(document_->item(value_, i)));
    return all;
}

bool DocumentField::flag() const {
    expect(Kind::kFlag);
    return document_->number(value_) != 0;
}

std::string_view DocumentField::text() const {
    expect(Kind::kText);
    return document_->text(value_);
}

double DocumentField::number(const Interval& interval) const {
    expect(Kind::kNumber);
    const double value = document_->number(value_);
    if (!interval.holds(value)) fail(interval.refusal(value));
    // Adding zero turns -0 into 0.
    return value + 0.0;
}

double DocumentField::number_or(double fallback, const Interval& interval) const {
    return value_ != nullptr ? number(interval) : fallback;
}

std::uint64_t DocumentField::whole(std::uint64_t least, std::uint64_t most) const {
    expect(Kind::kNumber);
    const double value = document_->number(value_);
    if (value != std::floor(value) || !Interval{static_cast<double>(least), static_cast<double>(most)}.holds(value))
        fail(fmt::format("must be a whole number from {} to {}, not {}", least, most, value));
    return static_cast<std::uint64_t>(value);
}

void DocumentField::numbers(std::span<double> numbers, const Interval& interval) const {
    if (!required().is(Kind::kList) || size() != numbers.size())
        fail(fmt::format("must be a list of {} numbers", numbers.size()));
    for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = child(document_->item(value_, i)).number(interval);
}

uint DocumentField::choice(std::span<const std::string_view> names) const {
    constexpr std::size_t kMostListed = 20;
    const auto found = std::ranges::find(names, text());
    if (found != names.end()) return static_cast<uint>(found - names.begin());
    const std::string_view typed = text().substr(0, kLongestQuote);
    if (names.empty()) fail(fmt::format("is '{}', but there are none to choose from", typed));
    if (names.size() > kMostListed)
        fail(fmt::format("is '{}', which is unknown; did you mean '{}'?", typed, nearest_name(typed, names)));
    fail(fmt::format("must be one of '{}', not '{}'", fmt::join(names, "', '"), typed));
}

uint DocumentField::index_in(const DocumentField& list) const {
    const std::uint64_t index = whole(0, kNone - 1);
    if (index >= list.size()) fail(fmt::format("is {}, but there are only {} to choose from", index, list.size()));
    return static_cast<uint>(index);
}

const DocumentField& DocumentField::required() const {
    if (value_ == nullptr) fail("is missing");
    return *this;
}

std::string DocumentField::describe(std::string_view predicate) const {
    const Handle place = value_ != nullptr ? value_ : owner_;
    std::string path = find_path(*document_, document_->root(), place, 0).value_or("");
    if (value_ == nullptr) path += fmt::format(".{}", missing_key_);
    const std::size_t line = document_->line(place);
    return fmt::format("{}{}: {} {}", document_->file(), line > 0 ? fmt::format(":{}", line) : "",
                       path.empty() ? "the file" : path.substr(1), predicate);
}

void DocumentField::fail(std::string_view predicate) const { throw InputError(describe(predicate)); }

void DocumentField::check(const Limit& limit, std::uint64_t count) const {
    if (count > limit.most) fail("makes " + limit.refusal(count));
}

void DocumentField::expect(Kind kind) const {
    if (required().is(kind)) return;
    fail(fmt::format("must be {}, not {}", kKindNames.at(static_cast<std::size_t>(kind)),
                     kKindNames.at(static_cast<std::size_t>(document_->kind(value_)))));
}

}  // namespace twinlight

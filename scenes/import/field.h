// Checked access to a parsed TOML or JSON file. Whatever is wrong, the error names the file, the place and the cause.
#pragma once

#include <array>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "common/scene/validate.h"

namespace twinlight {

/// A parser's tree, behind which its heavy headers stay.
class Document {
public:
    using Handle = const void*;
    enum class Kind { kFlag, kNumber, kText, kList, kTable, kOther };

    explicit Document(std::string file) : file_(std::move(file)) {}
    virtual ~Document() = default;

    const std::string& file() const { return file_; }

    virtual Handle root() const = 0;
    virtual Kind kind(Handle value) const = 0;
    /// Of a number, or 0 or 1 for a flag.
    virtual double number(Handle value) const = 0;
    virtual std::string_view text(Handle value) const = 0;
    virtual std::size_t size(Handle list) const = 0;
    virtual Handle item(Handle list, std::size_t index) const = 0;
    virtual std::vector<std::string_view> keys(Handle table) const = 0;
    /// Null if there is none.
    virtual Handle member(Handle table, std::string_view key) const = 0;
    /// 0 if the parser does not keep lines.
    virtual std::size_t line(Handle value) const = 0;

private:
    std::string file_;
};

/// Both throw InputError for bad syntax.
std::unique_ptr<Document> parse_toml(std::string_view text, const std::string& file);
std::unique_ptr<Document> parse_json(std::string_view text, const std::string& file);

/// A value in a document, or the absence of one. An absent table has no members and an absent list no items; asking for
/// anything else that is absent or of another type throws InputError.
class DocumentField {
public:
    using Kind = Document::Kind;

    explicit DocumentField(const Document& document) : document_(&document), value_(document.root()) {}

    explicit operator bool() const { return value_ != nullptr; }
    bool is(Kind kind) const { return value_ != nullptr && document_->kind(value_) == kind; }
    /// The same for the same place in the same document.
    Document::Handle identity() const { return value_; }

    /// `key` must outlive the result.
    DocumentField operator[](std::string_view key) const;
    std::vector<std::string_view> keys() const;
    /// Refuses any other key, and suggests the nearest of these.
    void allow(std::span<const std::string_view> known) const;
    void allow(std::initializer_list<std::string_view> known) const { allow(std::span(known.begin(), known.end())); }

    std::size_t size() const;
    DocumentField item(std::size_t index) const;
    std::vector<DocumentField> items() const;

    bool flag() const;
    bool flag_or(bool fallback) const { return value_ != nullptr ? flag() : fallback; }
    std::string_view text() const;
    std::string_view text_or(std::string_view fallback) const { return value_ != nullptr ? text() : fallback; }
    double number(const Interval& interval = kAnyValue) const;
    double number_or(double fallback, const Interval& interval = kAnyValue) const;
    std::uint64_t whole(std::uint64_t least, std::uint64_t most) const;
    /// Fills `numbers` from a list of just that length.
    void numbers(std::span<double> numbers, const Interval& interval = kAnyValue) const;
    /// The place of this text among `names`.
    uint choice(std::span<const std::string_view> names) const;
    uint choice(std::initializer_list<std::string_view> names) const {
        return choice(std::span(names.begin(), names.end()));
    }
    /// This number, as a place in `list`.
    uint index_in(const DocumentField& list) const;
    DocumentField item_of(const DocumentField& list) const { return list.item(index_in(list)); }

    /// Sets a number or a vector, unless this is absent.
    template <class T>
    void read(T& value, const Interval& interval = kAnyValue) const {
        if (value_ == nullptr) return;
        if constexpr (std::is_arithmetic_v<T>) {
            value = static_cast<T>(number(interval));
        } else {
            std::array<double, sizeof value / sizeof value.x> components{};
            numbers(components, interval);
            const double* next = components.data();
            for_each_component(value,
                               [&]<class Number>(Number& component) { component = static_cast<Number>(*next++); });
        }
    }

    /// Throws if this is absent.
    const DocumentField& required() const;
    /// "FILE:LINE: PATH " and then `predicate`. It searches the document, so it is for reports only.
    std::string describe(std::string_view predicate) const;
    [[noreturn]] void fail(std::string_view predicate) const;
    /// Throws if `count`, which this is the cause of, is too many.
    void check(const Limit& limit, std::uint64_t count) const;

private:
    void expect(Kind kind) const;
    DocumentField child(Document::Handle value) const;

    const Document* document_;
    Document::Handle value_;
    Document::Handle owner_ = nullptr;  ///< If absent: the nearest table that exists, and the key that it lacks.
    std::string_view missing_key_;
};

}  // namespace twinlight

// Compiled here, since the packaged library reads numbers through streams and takes twice as long over a large scene.
#define TOML_FLOAT_CHARCONV 1
#define TOML_ENABLE_FORMATTERS 0
#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>

#include "common/support/error.h"
#include "scenes/import/field.h"

namespace twinlight {
namespace {

class TomlDocument final : public Document {
public:
    TomlDocument(std::string_view text, const std::string& file) : Document(file), root_(toml::parse(text)) {}

    Handle root() const override { return static_cast<const toml::node*>(&root_); }

    Kind kind(Handle value) const override {
        switch (node(value).type()) {
        case toml::node_type::boolean: return Kind::kFlag;
        case toml::node_type::integer:
        case toml::node_type::floating_point: return Kind::kNumber;
        case toml::node_type::string: return Kind::kText;
        case toml::node_type::array: return Kind::kList;
        case toml::node_type::table: return Kind::kTable;
        default: return Kind::kOther;
        }
    }

    double number(Handle value) const override {
        if (const auto* real = node(value).as_floating_point()) return real->get();
        if (const auto* whole = node(value).as_integer()) return static_cast<double>(whole->get());
        return node(value).as_boolean()->get() ? 1 : 0;
    }

    std::string_view text(Handle value) const override { return node(value).as_string()->get(); }
    std::size_t size(Handle list) const override { return node(list).as_array()->size(); }
    Handle item(Handle list, std::size_t index) const override { return node(list).as_array()->get(index); }

    std::vector<std::string_view> keys(Handle table) const override {
        std::vector<std::string_view> all;
        all.reserve(node(table).as_table()->size());
        for (const auto& entry : *node(table).as_table()) all.push_back(entry.first.str());
        return all;
    }

    Handle member(Handle table, std::string_view key) const override { return node(table).as_table()->get(key); }
    std::size_t line(Handle value) const override { return node(value).source().begin.line; }

private:
    static const toml::node& node(Handle value) { return *static_cast<const toml::node*>(value); }

    toml::table root_;
};

/// The place of the last character of the string or comment that starts at `start`.
std::size_t end_of_quote(std::string_view text, std::size_t start) {
    const char mark = text[start];
    if (mark == '#') return std::min(text.find('\n', start), text.size()) - 1;
    const std::string triple(3, mark);
    const std::size_t width = text.substr(start, 3) == triple ? 3 : 1;
    std::size_t i = start + width;
    while (i < text.size() && text.substr(i, width) != triple.substr(0, width))
        i += mark == '"' && text[i] == '\\' ? 2 : 1;
    return width == 1 ? i : std::min(text.find_first_not_of(mark, i), text.size()) - 1;
}

/// Refuses what toml++ would overflow the stack on, or take long to parse only for it to be past a limit.
void screen(std::string_view text, const std::string& file) {
    constexpr Limit kKeyPartLimit{"parts in a dotted key", 16};
    std::size_t parts = 1;
    std::size_t lights = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto check = [&](const Limit& limit, std::size_t count) {
            if (count <= limit.most) return;
            const auto line = std::ranges::count(text.substr(0, i), '\n') + 1;
            throw InputError(fmt::format("{}:{}: this makes {}", file, line, limit.refusal(count)));
        };
        switch (text[i]) {
        case '#':
        case '"':
        case '\'': i = end_of_quote(text, i); break;
        case '.': check(kKeyPartLimit, ++parts); break;
        case '[': check(kLightLimit, lights += text.substr(i).starts_with("[[light]]") ? 1 : 0); break;
        case '=':
        case ',':
        case '\n': parts = 1; break;
        default: break;
        }
    }
}

}  // namespace

std::unique_ptr<Document> parse_toml(std::string_view text, const std::string& file) {
    if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"))
        throw InputError(file + ":1: the file is UTF-16; save it as UTF-8");
    screen(text, file);
    try {
        return std::make_unique<TomlDocument>(text, file);
    } catch (const toml::parse_error& error) {
        throw InputError(fmt::format("{}:{}: {}", file, error.source().begin.line, error.description()));
    }
}

}  // namespace twinlight

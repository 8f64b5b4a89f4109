#include <fmt/core.h>
#include <toml++/toml.h>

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

}  // namespace

std::unique_ptr<Document> parse_toml(std::string_view text, const std::string& file) {
    try {
        return std::make_unique<TomlDocument>(text, file);
    } catch (const toml::parse_error& error) {
        throw InputError(fmt::format("{}:{}: {}", file, error.source().begin.line, error.description()));
    }
}

}  // namespace twinlight

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "common/support/error.h"
#include "scenes/import/field.h"

namespace twinlight {
namespace {

using Json = nlohmann::json;

class JsonDocument final : public Document {
public:
    JsonDocument(std::string_view text, const std::string& file) : Document(file), root_(Json::parse(text)) {}

    Handle root() const override { return &root_; }

    Kind kind(Handle value) const override {
        if (json(value).is_boolean()) return Kind::kFlag;
        if (json(value).is_number()) return Kind::kNumber;
        if (json(value).is_string()) return Kind::kText;
        if (json(value).is_array()) return Kind::kList;
        return json(value).is_object() ? Kind::kTable : Kind::kOther;
    }

    double number(Handle value) const override {
        if (json(value).is_boolean()) return json(value).get<bool>() ? 1 : 0;
        return json(value).get<double>();
    }

    std::string_view text(Handle value) const override { return json(value).get_ref<const std::string&>(); }
    std::size_t size(Handle list) const override { return json(list).size(); }
    Handle item(Handle list, std::size_t index) const override { return &json(list)[index]; }

    std::vector<std::string_view> keys(Handle table) const override {
        std::vector<std::string_view> all;
        for (const auto& [key, value] : json(table).get_ref<const Json::object_t&>()) {
            if (!value.is_null()) all.emplace_back(key);
        }
        return all;
    }

    /// Some exporters write null for what they leave out.
    Handle member(Handle table, std::string_view key) const override {
        const auto found = json(table).find(key);
        return found == json(table).end() || found->is_null() ? nullptr : &*found;
    }

    std::size_t line(Handle /*value*/) const override { return 0; }

private:
    static const Json& json(Handle value) { return *static_cast<const Json*>(value); }

    Json root_;
};

}  // namespace

std::unique_ptr<Document> parse_json(std::string_view text, const std::string& file) {
    try {
        return std::make_unique<JsonDocument>(text, file);
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();
        throw InputError(fmt::format("{}: {:.300}", file, message.substr(message.find("] ") + 2)));
    }
}

}  // namespace twinlight

#include "compare/json.h"

#include <nlohmann/json.hpp>

#include "scenes/files.h"

namespace twinlight {

Json::Json(double value) : text_(nlohmann::json(value).dump()) {}

Json::Json(std::string_view value) : text_() {
    for (const char letter : nlohmann::json(value).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)) {
        text_.append(letter == '<' ? "\\u003c" : std::string_view(&letter, 1));
    }
}

Json Json::object(const Members& members) {
    std::string text = "{";
    for (const auto& [name, value] : members)
        text += (text.size() > 1 ? "," : "") + Json(name).text_ + ':' + value.text_;
    return from_text(text + '}');
}

Json Json::array(const std::vector<Json>& items) {
    std::string text = "[";
    for (const Json& item : items) text += (text.size() > 1 ? "," : "") + item.text_;
    return from_text(text + ']');
}

Json Json::from_text(std::string text) {
    Json json;
    json.text_ = std::move(text);
    return json;
}

void Json::write(const std::filesystem::path& path) const {
    if (!path.empty()) write_file(path, nlohmann::ordered_json::parse(text_).dump(2) + '\n');
}

std::string valid_utf8(std::string_view text) { return nlohmann::json::parse(Json(text).text()); }

}  // namespace twinlight

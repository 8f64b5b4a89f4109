// Builds JSON. The library that does the quoting stays behind this header.
#pragma once

#include <concepts>
#include <filesystem>
#include <string>
#include <vector>

namespace twinlight {

class Json {
public:
    using Members = std::vector<std::pair<std::string, Json>>;

    Json() = default;  ///< null
    Json(bool value) : text_(value ? "true" : "false") {}
    Json(std::integral auto value) : text_(std::to_string(value)) {}
    Json(double value);
    Json(std::string_view value);
    Json(const char* value) : Json(std::string_view(value)) {}
    Json(const std::string& value) : Json(std::string_view(value)) {}

    static Json object(const Members& members);
    static Json array(const std::vector<Json>& items);
    static Json strings(const std::vector<std::string>& items) { return array({items.begin(), items.end()}); }
    /// `text` must have come from text().
    static Json from_text(std::string text);

    /// On one line, and with no `<`, so that it can stand inside a script element.
    const std::string& text() const { return text_; }

    /// Indented, whole or not at all. Does nothing for an empty path.
    void write(const std::filesystem::path& path) const;

private:
    std::string text_ = "null";
};

/// With each byte that is not UTF-8 replaced.
std::string valid_utf8(std::string_view text);

}  // namespace twinlight

#include "scenes/import/gltf/uri.h"

#include <fmt/core.h>

#include <array>
#include <charconv>

#include "scenes/import/assembly.h"

namespace twinlight::gltf {
namespace {

bool is_blank(char letter) { return static_cast<unsigned char>(letter) <= ' '; }

std::string_view trimmed(std::string_view uri) {
    while (!uri.empty() && is_blank(uri.front())) uri.remove_prefix(1);
    while (!uri.empty() && is_blank(uri.back())) uri.remove_suffix(1);
    return uri;
}

/// Calls `visit` on each byte that the text stands for. Line breaks and tabs are dropped, as the specification advises.
/// A percent sign that starts no escape is kept, as exporters that escape nothing mean it.
void for_each_byte(std::string_view text, const auto& visit) {
    for (std::size_t i = 0; i < text.size(); ++i) {
        auto byte = static_cast<unsigned char>(text[i]);
        if (byte == '\t' || byte == '\n' || byte == '\r') continue;
        const char* const digits = text.data() + i + 1;
        unsigned char escaped = 0;
        if (byte == '%' && i + 2 < text.size() && std::from_chars(digits, digits + 2, escaped, 16).ptr == digits + 2) {
            byte = escaped;
            i += 2;
        }
        visit(byte);
    }
}

std::string unescape(std::string_view text) {
    std::string bytes;
    for_each_byte(text, [&](unsigned char byte) { bytes += static_cast<char>(byte); });
    return bytes;
}

std::string decode_base64(std::string_view text) {
    static constexpr auto kValuesPlusOne = [] {
        constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::array<std::uint8_t, 256> values{};
        for (std::size_t i = 0; i < kDigits.size(); ++i) values[static_cast<unsigned char>(kDigits[i])] = i + 1;
        return values;
    }();
    std::string bytes(text.size() * 3 / 4, '\0');
    char* next = bytes.data();
    uint bits = 0;
    uint count = 0;
    for_each_byte(text, [&](unsigned char digit) {
        if (digit == '=' || digit == ' ') return;
        if (kValuesPlusOne[digit] == 0) throw InputError("its data is not base64");
        bits = bits << 6 | (kValuesPlusOne[digit] - 1);
        if ((count += 6) >= 8) *next++ = static_cast<char>(bits >> (count -= 8));
    });
    bytes.resize(next - bytes.data());
    return bytes;
}

}  // namespace

bool is_data_uri(std::string_view uri) { return trimmed(uri).starts_with("data:"); }

std::string decode_data_uri(std::string_view uri) {
    const std::size_t comma = uri.find(',');
    if (comma == std::string_view::npos) throw InputError("it holds no data");
    const std::string_view data = uri.substr(comma + 1);
    return uri.substr(0, comma).ends_with(";base64") ? decode_base64(data) : unescape(data);
}

std::filesystem::path relative_path(std::string_view uri) {
    std::filesystem::path path = portable_path(unescape(trimmed(uri)));
    if (path.is_absolute() || uri.substr(0, uri.find('/')).find(':') != std::string_view::npos)
        throw InputError(fmt::format("'{:.200}' is a URL or an absolute path, and only relative paths are read", uri));
    return path;
}

}  // namespace twinlight::gltf

#include "compare/report.h"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>

#include "common/layout/lights.h"
#include "compare/embed.h"
#include "scenes/files.h"

TWINLIGHT_EMBED_TEXT(report_page, TWINLIGHT_REPORT_FOLDER "/page.html")
TWINLIGHT_EMBED_TEXT(report_texels, TWINLIGHT_REPORT_FOLDER "/texels.js")
TWINLIGHT_EMBED_TEXT(report_viewer, TWINLIGHT_REPORT_FOLDER "/viewer.js")

namespace twinlight {
namespace {

constexpr std::size_t kMostBytesShown = std::size_t{1920} * 1080 * 8;
constexpr uint kLongestSideShown = 16384;

struct Window {
    Uint2 origin;
    Uint2 size;
};

Window window_around(const Texels& texels, Uint2 centre) {
    // The page folds a single row.
    Uint2 size(texels.height == 1 ? texels.width : std::min(texels.width, kLongestSideShown),
               std::min(texels.height, kLongestSideShown));
    while (std::size_t{size.x} * size.y * texels.format->texel_bytes > kMostBytesShown)
        (size.x > size.y ? size.x : size.y) /= 2;
    const auto start = [](uint middle, uint length, uint total) {
        return std::min(middle - std::min(middle, length / 2), total - length);
    };
    return {{start(centre.x, size.x, texels.width), start(centre.y, size.y, texels.height)}, size};
}

std::string base64(std::span<const Bytef> bytes) {
    constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string text;
    for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
        const uint pair = uint{bytes[bit / 8]} << 8 | (bit / 8 + 1 < bytes.size() ? bytes[bit / 8 + 1] : 0u);
        text += kDigits[pair >> (10 - bit % 8) & 63];
    }
    return text;
}

Json side(std::string_view name, const Texels& texels, const Window& window) {
    const Format& format = *texels.format;
    std::vector<std::byte> rows;
    for (uint row = 0; row < window.size.y; ++row) {
        const std::byte* const first = texels.texel(window.origin + Uint2(0, row));
        rows.insert(rows.end(), first, first + std::size_t{window.size.x} * format.texel_bytes);
    }
    uLongf size = compressBound(rows.size());
    std::vector<Bytef> deflated(size);
    if (compress2(deflated.data(), &size, reinterpret_cast<const Bytef*>(rows.data()), rows.size(), Z_BEST_SPEED) !=
        Z_OK)
        throw std::bad_alloc();

    constexpr std::array kTypes = {"float32", "uint32", "float16", "unorm16", "uint16", "unorm8"};
    constexpr std::array kRecordTypes = {"float32", "uint32", "int32", "uint32"};
    std::vector<Json> channels;
    for (const ChannelInfo& channel : channels_of(format)) {
        channels.push_back(Json::object(
            {{"name", channel.name},
             {"type", format.channel == Channel::kRecord ? kRecordTypes.at(static_cast<std::size_t>(channel.kind))
                                                         : kTypes.at(static_cast<std::size_t>(format.channel))}}));
    }
    return Json::object({{"name", name},
                         {"format", format.name},
                         {"record", format.channel == Channel::kRecord},
                         {"channels", Json::array(channels)},
                         {"width", window.size.x},
                         {"height", window.size.y},
                         {"data", Json::from_text('"' + base64(std::span(deflated).first(size)) + '"')}});
}

Json whole_side(std::string_view name, const Texels& texels) {
    return side(name, texels, window_around(texels, {texels.width / 2, texels.height / 2}));
}

}  // namespace

Json difference_view(const Difference& difference, std::string_view first_name, std::string_view second_name,
                     const std::string& command) {
    const auto& [frame, pass, buffer, mismatch, expected, actual, note, at_work_items] = difference;
    const Window window = window_around(expected, mismatch.first);
    const bool cropped = window.size != Uint2(expected.width, expected.height);
    return Json::object(
        {{"title", pass.empty() ? buffer : fmt::format("{} after {}, frame {}", buffer, pass, frame)},
         {"buffer", buffer},
         {"note", fmt::format("{} of {} texels differ{}. {}", mismatch.count, expected.count(),
                              cropped ? "; the part around the first is shown" : "", note)},
         {"command", command},
         {"at_work_items", at_work_items},
         {"origin", Json::array({window.origin.x, window.origin.y})},
         {"first", Json::array({mismatch.first.x, mismatch.first.y})},
         {"sides", Json::array({side(first_name, expected, window), side(second_name, actual, window)})}});
}

Json pair_view(std::string_view title, std::string_view note, const NamedPicture& first, const NamedPicture& second) {
    return Json::object(
        {{"title", title},
         {"note", note},
         {"sides", Json::array({whole_side(first.name, first.texels), whole_side(second.name, second.texels)})}});
}

Json picture_view(std::string_view title, const Texels& picture) {
    return Json::object({{"title", title}, {"sides", Json::array({whole_side("Picture", picture)})}});
}

std::filesystem::path write_report(const std::filesystem::path& folder, std::string_view title,
                                   const std::vector<ReportSection>& sections, std::string_view summary) {
    std::vector<Json> entries;
    for (const auto& [name, status, passed, message, views] : sections)
        entries.push_back(Json::object(
            {{"name", name}, {"status", status}, {"passed", passed}, {"message", message}, {"views", views}}));
    // Every name travels as JSON and is put in the page as text, so none can become markup.
    const Json data = Json::object({{"title", title},
                                    {"summary", summary},
                                    {"cluster_grid", Json::array({kClusterColumns, kClusterRows, kClusterSlices})},
                                    {"sections", Json::array(entries)}});
    std::filesystem::path path = folder / "index.html";
    write_file(
        path, fmt::format("{}<script>\nconst report = {};\n{}{}</script>\n", TWINLIGHT_EMBEDDED_TEXT(report_page),
                          data.text(), TWINLIGHT_EMBEDDED_TEXT(report_texels), TWINLIGHT_EMBEDDED_TEXT(report_viewer)));
    return path;
}

}  // namespace twinlight

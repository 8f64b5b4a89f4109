// The report: one HTML page that needs no network. It carries buffers as they are stored, and decodes them itself.
#pragma once

#include "compare/json.h"
#include "compare/lockstep.h"

namespace twinlight {

/// The two sides of a difference, with a command to paste if there is one. Of a large buffer, the part around the
/// first differing texel.
Json difference_view(const Difference& difference, std::string_view first_name, std::string_view second_name,
                     const std::string& command = "");

struct NamedPicture {
    std::string_view name;
    const Texels& texels;
};
Json pair_view(std::string_view title, std::string_view note, const NamedPicture& first, const NamedPicture& second);
Json picture_view(std::string_view title, const Texels& picture);

struct ReportSection {
    std::string name;
    std::string status;
    bool passed = false;
    std::string message;
    Json views;  ///< An array, or null.
};

/// Writes index.html in `folder`, and returns its path. Without a `summary` it says how many sections passed.
std::filesystem::path write_report(const std::filesystem::path& folder, std::string_view title,
                                   const std::vector<ReportSection>& sections, std::string_view summary = "");

}  // namespace twinlight

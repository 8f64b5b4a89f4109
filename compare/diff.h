// Compares two pictures, or two folders of pictures and dumps.
#pragma once

#include "compare/report.h"

namespace twinlight {

/// With none set, pictures must hold the same numbers. Each one that is set must hold. Ids and records get none.
struct Tolerance {
    std::optional<double> absolute;
    std::optional<uint> ulps;  ///< In the coarser of the two formats; for 8-bit and 16-bit fractions, codes.
    bool perceptual = false;

    bool any() const { return absolute || ulps || perceptual; }
};

struct FileDiff {
    std::string name;
    bool passed = false;
    std::string message;
    std::size_t differing_texels = 0;
    Json view;  ///< For the report, if asked for.
};

/// In folders, a raw file and a picture with the same stem are a pair, and a file without a partner is a difference.
/// Throws InputError if a file cannot be read or there is nothing to compare.
std::vector<FileDiff> diff_paths(const std::filesystem::path& a, const std::filesystem::path& b,
                                 const Tolerance& tolerance, bool with_views);

}  // namespace twinlight

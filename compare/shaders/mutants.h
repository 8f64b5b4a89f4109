// Small faults that can be planted in a shader's source.
#pragma once

#include <string>
#include <vector>

#include "gpu/compiler/compile.h"

namespace twinlight {

struct Mutant {
    std::string path;
    std::string name;  ///< "FILE:LINE:COLUMN:KIND", with the file counted from gpu/shaders.
    std::size_t offset = 0;
    std::string before;
    std::string after;

    /// The built-in sources with this fault in them.
    SourceReader reader() const;
};

/// Every fault that one file can be given, by its text alone: some will not compile. The kinds are "operator",
/// "comparison", "constant", "index", "statement" and "barrier".
std::vector<Mutant> mutants_of(const std::string& path, std::string_view text);

/// Those of every file in gpu/shaders but the diagnostics and the device's self-test, in an order that `seed` chooses.
std::vector<Mutant> shuffled_mutants(std::uint32_t seed);

}  // namespace twinlight

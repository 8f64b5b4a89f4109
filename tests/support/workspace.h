// Runs the real programs in a temporary folder, as a user's shell does.
#pragma once

#include <string>

#include "tests/support/environment.h"

namespace twinlight::test {

struct Ran {
    int status = 0;
    std::string output;  ///< Standard output and standard error.

    bool says(std::string_view text) const { return output.find(text) != std::string::npos; }
};

class Workspace : public TemporaryDir {
public:
    /// A shell command, with `twinlight` and `twinlight-replay` on its path.
    Ran run(const std::string& command) const;

    /// The same, failing the test unless it ends with `status` and prints each of `texts`.
    Ran expect(int status, const std::string& command, std::initializer_list<std::string_view> texts = {}) const;

    std::string read(const std::filesystem::path& name) const;
    bool has(const std::filesystem::path& name) const { return std::filesystem::exists(path() / name); }

    /// Replaces the first `from` in a file, which must have one.
    void edit(const std::filesystem::path& name, std::string_view from, std::string_view to) const;
};

}  // namespace twinlight::test

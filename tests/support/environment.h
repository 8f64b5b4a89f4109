// Where tests find files and programs.
#pragma once

#include <filesystem>

namespace twinlight::test {

std::filesystem::path source_dir();

/// Holds `twinlight` and `twinlight-replay`.
std::filesystem::path bin_dir();

/// Public models and environments, in a folder `shared` beside the checkout or at $TWINLIGHT_SHARED. Mark the tests
/// that use them `* doctest::skip(!has_shared())`, in a file of their own: a file whose tests are all skipped is
/// reported so.
std::filesystem::path shared_dir();
bool has_shared();

/// An empty folder that is removed with everything in it.
class TemporaryDir {
public:
    TemporaryDir();
    ~TemporaryDir();
    TemporaryDir(const TemporaryDir&) = delete;
    TemporaryDir& operator=(const TemporaryDir&) = delete;

    const std::filesystem::path& path() const { return path_; }
    /// Creates a file, and the folders above it.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view contents) const;

private:
    std::filesystem::path path_;
};

}  // namespace twinlight::test

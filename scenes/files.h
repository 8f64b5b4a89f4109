// Whole files in and out.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "common/scene/limits.h"

namespace twinlight {

/// Throws InputError, naming the file and the cause, unless it is a readable regular file within the limit.
std::string read_file(const std::filesystem::path& path, const Limit& limit = kFileLimit);

/// With its dot, in lower case.
std::string extension_of(const std::filesystem::path& path);

/// Has `write` fill a temporary file with the same extension, then moves it into place, so that `path` is always either
/// its old contents or all of the new. Creates the folders above it. A failure throws InputError.
void replace_file(const std::filesystem::path& path,
                  const std::function<void(const std::filesystem::path& temporary)>& write);

void write_file(const std::filesystem::path& path, std::string_view contents);

}  // namespace twinlight

// Whole files in and out.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include "common/scene/limits.h"
#include "common/support/error.h"

namespace twinlight {

/// Throws InputError, naming the file and the cause, unless it is a readable regular file within the limit.
std::string read_file(const std::filesystem::path& path, const Limit& limit = kFileLimit);

/// The result of `work`. If that throws InputError, the file's name is put before the message.
auto naming(const std::filesystem::path& file, const auto& work) {
    try {
        return work();
    } catch (const InputError& error) {
        throw InputError(file.string() + ": " + error.what());
    }
}

/// While one lives, it hears of every file that `read_file` is asked for, on whichever thread reads it.
/// There may be one at a time, made and destroyed while nothing is being read.
class ReadObserver {
public:
    explicit ReadObserver(std::function<void(const std::filesystem::path&)> hear);
    ~ReadObserver();
    ReadObserver(const ReadObserver&) = delete;
    ReadObserver& operator=(const ReadObserver&) = delete;
};

/// With its dot, in lower case.
std::string extension_of(const std::filesystem::path& path);

/// Whatever happens, `path` holds either its old contents or all of the new. Creates the folders above it, and writes
/// straight into a pipe or a device such as /dev/stdout. A failure throws InputError.
void write_file(const std::filesystem::path& path, std::string_view contents);

/// Throws now what `write_file` would for a path that cannot be written, before long work is done for it.
void check_writable(const std::filesystem::path& path);

}  // namespace twinlight

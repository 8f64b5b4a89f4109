#include "viewer/file_watch.h"

#include <mutex>
#include <utility>

#include "scenes/files.h"

namespace twinlight {
namespace {

/// A missing file has a time too: the earliest.
std::filesystem::file_time_type stamp_of(const std::filesystem::path& path) {
    std::error_code missing;
    return std::filesystem::last_write_time(path, missing);
}

}  // namespace

void FileWatch::follow(const std::function<void()>& load) {
    loaded_.clear();
    std::mutex mutex;
    const ReadObserver observer([&](const std::filesystem::path& path) {
        const std::scoped_lock lock(mutex);
        loaded_.emplace(path, stamp_of(path));
    });
    load();
}

bool FileWatch::saved() {
    Stamps now = loaded_;
    for (auto& [path, stamp] : now) stamp = stamp_of(path);
    return std::exchange(seen_, now) == now && now != loaded_;
}

}  // namespace twinlight

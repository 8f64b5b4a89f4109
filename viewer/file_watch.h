// Notices when a file that something was loaded from is saved.
#pragma once

#include <filesystem>
#include <functional>
#include <map>

namespace twinlight {

class FileWatch {
public:
    /// From now on watches the files that `load` reads or tries to, whether or not it throws.
    void follow(const std::function<void()>& load);

    /// True once a file has changed and has then stayed the same from one call to the next, as it does when saved.
    bool saved();

private:
    using Stamps = std::map<std::filesystem::path, std::filesystem::file_time_type>;

    Stamps loaded_;
    Stamps seen_;
};

}  // namespace twinlight

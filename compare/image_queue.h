// Encodes and writes pictures on other threads, while the next frames render.
#pragma once

#include <deque>
#include <future>

#include "compare/images.h"

namespace twinlight {

class ImageQueue {
public:
    /// `threads` files may be under way at once; 0 is one for each core.
    explicit ImageQueue(uint threads);

    /// As write_image. It waits while too many files or bytes are under way, and throws what an earlier write threw.
    void add(std::filesystem::path path, std::vector<Layer> layers, std::string stamp);

    /// Waits for every file. The destructor does too, but keeps errors to itself.
    void finish();

private:
    struct Job {
        std::future<void> done;
        std::size_t bytes = 0;
    };

    void finish_oldest();

    std::size_t most_jobs_;
    std::size_t bytes_ = 0;
    std::deque<Job> jobs_;
};

}  // namespace twinlight

#include "compare/image_queue.h"

#include <algorithm>
#include <thread>

namespace twinlight {
namespace {

constexpr std::size_t kMostWaitingBytes = std::size_t{1} << 30;

}  // namespace

ImageQueue::ImageQueue(uint threads)
    : most_jobs_(std::max(threads != 0 ? threads : std::thread::hardware_concurrency(), 1u)) {}

void ImageQueue::add(std::filesystem::path path, std::vector<Layer> layers, std::string stamp) {
    std::size_t bytes = 0;
    for (const Layer& layer : layers) bytes += layer.texels.bytes.size();
    while (!jobs_.empty() && (jobs_.size() >= most_jobs_ || bytes_ + bytes > kMostWaitingBytes)) finish_oldest();
    bytes_ += bytes;
    jobs_.push_back({std::async(std::launch::async, [path = std::move(path), layers = std::move(layers),
                                                     stamp = std::move(stamp)] { write_image(path, layers, stamp); }),
                     bytes});
}

void ImageQueue::finish() {
    while (!jobs_.empty()) finish_oldest();
}

void ImageQueue::finish_oldest() {
    Job job = std::move(jobs_.front());
    jobs_.pop_front();
    bytes_ -= job.bytes;
    job.done.get();
}

}  // namespace twinlight

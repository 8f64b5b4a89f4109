#include "common/frame/arena.h"

#include <algorithm>

namespace twinlight {

ArenaRange Arena::take(std::size_t count) {
    if (count == 0) return {};
    const auto gap = std::ranges::find_if(gaps_, [&](const auto& entry) { return entry.second >= count; });
    if (gap == gaps_.end()) {
        end_ += count;
        return {end_ - count, count};
    }
    const auto [first, room] = *gap;
    gaps_.erase(gap);
    if (room > count) gaps_[first + count] = room - count;
    return {first, count};
}

void Arena::give_back(const ArenaRange& range) {
    if (range.count == 0) return;
    std::size_t first = range.first;
    std::size_t end = range.first + range.count;
    if (const auto after = gaps_.extract(end)) end += after.mapped();
    if (auto before = gaps_.lower_bound(first); before != gaps_.begin() && (--before)->first + before->second == first)
        first = gaps_.extract(before).key();
    if (end == end_) {
        end_ = first;
    } else {
        gaps_[first] = end - first;
    }
}

uint Arena::reserve() {
    // A scene that is never edited gets no more than it needs.
    if (end_ > capacity_) capacity_ = std::max(end_, std::min<std::size_t>(capacity_ + capacity_ / 4, UINT32_MAX));
    return static_cast<uint>(capacity_);
}

}  // namespace twinlight

// Room in a one-row buffer for things that come and go, so that an edit uploads only what it adds.
#pragma once

#include <map>

#include "common/frame/plan_builder.h"

namespace twinlight {

struct ArenaRange {
    std::size_t first = 0;
    std::size_t count = 0;
};

class Arena {
public:
    /// The first gap that is large enough, else the end.
    ArenaRange take(std::size_t count);
    void give_back(const ArenaRange& range);

    /// One past the last item in use.
    std::size_t end() const { return end_; }

    /// The buffer, grown to hold every range and with its contents kept. end() must fit 32 bits.
    template <class Texel>
    Buffer<Texel> buffer(PlanBuilder& builder, const std::string& name, Role role = Role::kInput) {
        return {builder.grow(name, kFormat<Texel>, reserve(), role)};
    }

private:
    uint reserve();

    std::map<std::size_t, std::size_t> gaps_;  ///< From first to count. No two touch, and none touches the end.
    std::size_t end_ = 0;
    std::size_t capacity_ = 0;
};

}  // namespace twinlight

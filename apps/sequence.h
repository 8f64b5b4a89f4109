// The files of a render: which frames they hold, what they are called, and which of them are finished already.
#pragma once

#include "apps/options.h"

namespace twinlight {

class Sequence {
public:
    /// `output` with #### in it names every frame of `range` ("A:B"; empty is all) that belongs to `shard`. Without, it
    /// names one frame, by default the last. `limit` is the first frame that may not be asked for.
    Sequence(std::string output, std::string_view range, std::string_view shard, uint frames, uint limit);

    bool is_numbered() const;
    uint begin() const { return begin_; }
    uint end() const { return end_; }
    std::string file(uint frame) const;

    /// From now on, stamps say that a file shows `shot`, and `recipe`, a hash of whatever else decides its bytes.
    void identify(const Shot& shot, std::uint64_t recipe);
    std::string stamp(uint frame) const;

    /// Whether the frame's file has its stamp and reads to the end.
    bool is_finished(uint frame) const;

private:
    std::string output_;
    uint begin_ = 0;
    uint end_ = 0;
    std::optional<std::uint64_t> identity_;
};

}  // namespace twinlight

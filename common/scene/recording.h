// Frames as an application's planner planned them, in a form that packs can store. See common/frame/replay.h.
//
// Packs store these structs member by member, by name. Add members freely; never rename one or change its meaning.
#pragma once

#include <string>
#include <vector>

#include "common/math/plain.h"

namespace twinlight {

struct RecordedBuffer {
    std::string name;
    std::string format;  ///< Empty for an id that no recorded frame has used yet.
    Uint2 size;
    uint role = 0;
    uint generation = 0;
};

struct RecordedUpload {
    uint buffer = 0;
    std::uint64_t first_word = 0;
    std::vector<uint> words;
};

struct RecordedPass {
    std::string type;
    std::string name;
    std::uint64_t layout = 0;  ///< A hash of the pass's fields and records, which other versions may arrange otherwise.
    std::vector<uint> parameters;
};

struct RecordedFrame {
    std::string view_prefix;
    std::vector<RecordedBuffer> buffers;
    std::vector<RecordedUpload> uploads;  ///< With whatever earlier, unrecorded frames left that this one reads.
    std::vector<RecordedPass> passes;
};

struct Recording {
    std::vector<RecordedFrame> frames;
};

}  // namespace twinlight

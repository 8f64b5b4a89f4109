// Follows one pixel or work item through passes, on both backends.
#pragma once

#include <functional>

#include "compare/json.h"
#include "compare/lockstep.h"
#include "compare/shot.h"
#include "compare/trace_table.h"

namespace twinlight {

/// Whatever is left open is that of the first difference. Without one, it is the last frame, every pass that works on
/// the frame's pixels, and the middle.
struct Question {
    std::optional<uint> frame;
    std::string pass;
    std::optional<Uint2> pixel;
    std::optional<uint> item;
    bool checked = false;
};

struct ExplainedPass {
    struct Output {
        std::string buffer;
        std::string reference;
        std::string gpu;
    };

    uint frame = 0;
    std::string pass;
    Uint2 place;
    std::vector<TraceRow> rows;
    std::optional<std::size_t> marked;  ///< The row where things first go wrong.
    std::vector<Output> outputs;        ///< What was stored at `place`, in the buffers that are as large as the pass.
    std::vector<std::string> findings;  ///< The differences and faults of the whole pass.
};

struct Explanation {
    std::vector<ExplainedPass> passes;
    std::vector<std::string> also_faulty;  ///< Passes that were not asked about.

    bool clean() const;
};

/// Without a `gpu`, the reference runs alone. Throws InputError if the shot has no such pass or place.
Explanation explain_shot(const Shot& shot, GpuBackend* gpu, const Question& question);

struct ShaderSource {
    std::string path;  ///< Where the user finds it.
    std::string text;  ///< Empty if it is not at hand.
};

/// From a path as the shader compiler knows it.
using SourceFinder = std::function<ShaderSource(const std::string& path)>;

std::string describe(const Explanation& explanation, const SourceFinder& find_source, std::size_t most_rows);
Json to_json(const Explanation& explanation);

}  // namespace twinlight

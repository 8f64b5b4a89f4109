// A golden: the hash of every declared buffer after every pass of a shot, and of what went into them.
#pragma once

#include <filesystem>
#include <optional>

#include "compare/shot.h"

namespace twinlight {

/// A line of the file: "KEY VALUE", where the value is the last word.
struct GoldenLine {
    std::string key;
    std::string value;

    bool operator==(const GoldenLine&) const = default;
};

/// The keys, in the order of the lines:
///   set NAME                  the size, the number of frames, the profile and each setting
///   scene geometry|textures   what was imported
///   FRAME input BUFFER        what the planner uploaded
///   FRAME plan                the passes and their parameters
///   FRAME pass PASS BUFFER    what a pass wrote
class Golden {
public:
    Golden() = default;
    explicit Golden(const Shot& shot);

    void add_plan(uint frame, const FramePlan& plan);
    void add_output(uint frame, const Pass& pass, const BufferInfo& buffer, std::span<const std::byte> bytes);

    const std::vector<GoldenLine>& lines() const { return lines_; }
    std::string text() const;
    /// Throws InputError, naming the line, unless `text` is a whole golden of this version.
    static Golden parse(std::string_view text, const std::string& file_name);

private:
    std::vector<GoldenLine> lines_;
};

struct GoldenChanges {
    std::vector<std::string> settings;  ///< Such as "size was 64x48 and is 32x32".
    std::vector<std::string> imports;   ///< "geometry" and "textures".
    std::vector<std::string> inputs;    ///< Names of uploaded buffers.
    bool plan = false;
    std::vector<std::string> passes;  ///< Whose outputs changed, or that came or went, in order.
    std::size_t outputs_compared = 0;

    struct Output {
        uint frame = 0;
        std::string pass;
        std::string buffer;
    };
    std::optional<Output> first;

    bool any() const { return !settings.empty() || !imports.empty() || !inputs.empty() || plan || first; }
};

GoldenChanges compare_goldens(const Golden& stored, const Golden& current);

/// What changed, from causes to effects, a line each.
std::string describe(const GoldenChanges& changes);

/// Where a scene's golden is: its path from the folder that holds `goldens`, under `goldens`, ending in ".golden".
std::filesystem::path golden_path(const std::filesystem::path& goldens, const std::filesystem::path& scene);

}  // namespace twinlight

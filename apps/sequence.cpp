#include "apps/sequence.h"

#include <fmt/core.h>

#include "common/support/error.h"
#include "common/support/hash.h"
#include "compare/images.h"
#include "scenes/pack/serial.h"

namespace twinlight {
namespace {

constexpr std::string_view kFrameMark = "####";

std::uint64_t hash_text(std::string_view text, std::uint64_t seed) {
    return hash_bytes(std::as_bytes(std::span(text)), seed);
}

}  // namespace

Sequence::Sequence(std::string output, std::string_view range, std::string_view shard, uint frames, uint limit)
    : output_(std::move(output)) {
    Uint2 ends(is_numbered() ? 0 : frames - 1, frames - 1);
    if (!range.empty()) {
        ends = parse_pair(range, ':', "--range A:B");
        if (ends.x > ends.y || ends.y >= limit)
            throw InputError(fmt::format("--range {}: A must be at most B, and B less than {}", range, limit));
    }
    if (!is_numbered() && (ends.x != ends.y || !shard.empty()))
        throw InputError(fmt::format("{} has no {} for the frame numbers", output_, kFrameMark));
    const Shard part = parse_shard(shard);
    const auto boundary = [&](std::uint64_t index) {
        return ends.x + static_cast<uint>(index * (ends.y + 1 - ends.x) / part.count);
    };
    begin_ = boundary(part.index);
    end_ = boundary(part.index + 1);
}

bool Sequence::is_numbered() const { return output_.find(kFrameMark) != std::string::npos; }

std::string Sequence::file(uint frame) const {
    if (!is_numbered()) return output_;
    const std::size_t end = output_.rfind(kFrameMark) + kFrameMark.size();
    const std::size_t begin = output_.find_last_not_of('#', end - 1) + 1;
    return std::string(output_).replace(begin, end - begin, fmt::format("{:0{}}", frame, end - begin));
}

void Sequence::identify(const Shot& shot, std::uint64_t recipe) {
    // A frame is the same however many follow it, and wherever the scene's files lie.
    Scene scene = shot.scene;
    scene.render.frames = 0;
    for (Volume& volume : scene.volumes) volume.file.clear();
    identity_ = hash_text(serialise(scene), hash_text(shot.channel, hash_text(TWINLIGHT_VERSION, recipe)));
}

std::string Sequence::stamp(uint frame) const {
    return identity_ ? fmt::format("{:016x}", hash_values(*identity_, frame)) : "";
}

bool Sequence::is_finished(uint frame) const {
    if (!identity_ || read_stamp(file(frame)) != stamp(frame)) return false;
    // This program writes a file whole or not at all, but a copy or a full disk may have cut it since.
    try {
        read_image(file(frame));
    } catch (const InputError&) {
        return false;
    }
    return true;
}

}  // namespace twinlight

// A scene as bytes, arranged to compress well.
//
// Numbers are little-endian. A struct is its members in order, and the first struct of each type is preceded by their
// names, so members that were added after the bytes were written keep their defaults. A list of shared assets (meshes,
// images) is cut into pieces, which are compressed and read in parallel.
#pragma once

#include <string_view>

#include "common/scene/scene.h"

namespace twinlight {

enum class Compression { kNone, kZstandard };

/// Throws InputError if `deserialise` would find the result too large.
std::string serialise(const Scene& scene, Compression compression = Compression::kNone);

/// Throws InputError unless the bytes are a whole scene that passes `validate`.
Scene deserialise(std::string_view bytes);

}  // namespace twinlight

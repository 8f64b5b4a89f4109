// A scene as bytes, arranged to compress well.
//
// Numbers are little-endian. A struct is its members in order, and the first struct of each type is preceded by their
// names, so members that were added after the bytes were written keep their defaults.
#pragma once

#include <string_view>

#include "common/scene/scene.h"

namespace twinlight {

std::string serialise(const Scene& scene);

/// Throws InputError unless the bytes are a whole scene that passes `validate`.
Scene deserialise(std::string_view bytes);

}  // namespace twinlight

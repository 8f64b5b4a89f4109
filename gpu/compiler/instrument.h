// Prepares GLSL for lib/diagnostics.glsl, since its preprocessor can neither count nor quote.
#pragma once

#include <string_view>

#include "gpu/spirv.h"

namespace twinlight {

/// The text with its comments replaced by spaces, so that every other letter keeps its place.
std::string without_comments(std::string_view text);

/// The place of the `)` that closes the `(` at `open`, or npos.
std::size_t closing_parenthesis(std::string_view code, std::size_t open);

/// Numbers each TRACE point and guards each loop, adding them to `sites`. No line moves.
std::string instrument(const std::string& path, std::string_view text, std::vector<Site>& sites);

}  // namespace twinlight

// The arithmetic self-test, which holds a device's results against the host's IEEE operators.
#pragma once

#include "common/frame/backend.h"

namespace twinlight {

/// Raise it when the test or common/math/real.glsl changes, so that remembered verdicts are dropped.
constexpr int kSelfTestVersion = 1;

/// Tries every root and reciprocal in [1, 4), four million quotients that lie as near halfway between two floats as any
/// can, random operands over the whole range of exponents, and the conversions. Random operands alone would miss the
/// handful of inputs on which a refinement can fail.
bool passes_self_test(Backend& backend);

}  // namespace twinlight

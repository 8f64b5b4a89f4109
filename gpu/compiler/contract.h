// The two steps that make a shader's arithmetic the same on every device. Both work on unoptimised SPIR-V with lines.
#pragma once

#include "gpu/compiler/compile.h"

namespace twinlight {

/// Throws InputError listing, by file and line, each instruction whose result Vulkan leaves open and each constant
/// that the compiler worked out itself, which it does in double precision.
void reject_loose_arithmetic(const CompiledShader& shader);

/// Marks every floating-point operation NoContraction.
Spirv forbid_contraction(const Spirv& module);

}  // namespace twinlight

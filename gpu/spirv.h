// Just enough reading of SPIR-V for the runtime and the shader compiler.
#pragma once

#include <span>
#include <spirv/unified1/spirv.hpp>

#include "common/math/plain.h"
#include "gpu/shader_set.h"

namespace twinlight {

constexpr std::size_t kSpirvHeaderWords = 5;

struct Instruction {
    spv::Op op;
    std::span<const std::uint32_t> words;  ///< The first holds the opcode and the length.
};

/// Throws InputError if the module is not well formed.
std::vector<Instruction> instructions_of(const Spirv& module);

Uint2 workgroup_size(const Spirv& module);

/// A TRACE point or a loop.
struct Site {
    std::string file;
    uint line = 0;
    std::string expression;  ///< Empty for a loop.
};

/// What the shader compiler leaves in a module for the debugger.
struct ShaderNotes {
    std::vector<std::string> sources;  ///< Every file that went into it.
    std::vector<Site> sites;           ///< Shaders number them from 1.
};

/// Notes are OpSourceExtension strings, which drivers ignore.
Spirv with_notes(const Spirv& module, const ShaderNotes& notes);
ShaderNotes notes_of(const Spirv& module);

/// The module as a driver would like it: free to fuse and reorder arithmetic.
Spirv allow_contraction(const Spirv& module);

}  // namespace twinlight

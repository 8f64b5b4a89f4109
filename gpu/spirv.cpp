#include "gpu/spirv.h"

#include "common/support/error.h"

namespace twinlight {

std::vector<Instruction> instructions_of(const Spirv& module) {
    if (module.size() < kSpirvHeaderWords || module[0] != spv::MagicNumber) throw InputError("a shader is not SPIR-V");
    std::vector<Instruction> instructions;
    for (auto rest = std::span(module).subspan(kSpirvHeaderWords); !rest.empty();) {
        const std::size_t length = rest[0] >> spv::WordCountShift;
        if (length == 0 || length > rest.size()) throw InputError("a shader's SPIR-V is cut short");
        instructions.push_back({static_cast<spv::Op>(rest[0] & spv::OpCodeMask), rest.first(length)});
        rest = rest.subspan(length);
    }
    return instructions;
}

Uint2 workgroup_size(const Spirv& module) {
    for (const auto& [op, words] : instructions_of(module)) {
        if (op == spv::OpExecutionMode && words.size() == 6 && words[2] == spv::ExecutionModeLocalSize)
            return {words[3], words[4]};
    }
    throw InputError("a shader has no workgroup size");
}

Spirv allow_contraction(const Spirv& module) {
    const auto instructions = instructions_of(module);
    Spirv result(module.begin(), module.begin() + kSpirvHeaderWords);
    for (const auto& [op, words] : instructions) {
        if (op == spv::OpDecorate && words.size() == 3 && words[2] == spv::DecorationNoContraction) continue;
        result.insert(result.end(), words.begin(), words.end());
    }
    return result;
}

}  // namespace twinlight

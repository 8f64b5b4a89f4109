#include "gpu/compiler/contract.h"

#include <fmt/core.h>
#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>
#include <set>

#include "common/support/error.h"
#include "gpu/spirv.h"

namespace twinlight {
namespace {

constexpr std::string_view kMathLayer = "common/math/real.glsl";

bool is_rounded_operation(spv::Op op) {
    return op == spv::OpFAdd || op == spv::OpFSub || op == spv::OpFMul || op == spv::OpFDiv ||
           op == spv::OpVectorTimesScalar;
}

/// Why a core instruction is refused, or null.
const char* objection(spv::Op op) {
    if (op == spv::OpFDiv) return "`/` rounds differently on each device; use divide() or reciprocal()";
    if (op == spv::OpDot) return "dot() adds in no fixed order; use dot2() or dot3()";
    if (op == spv::OpFMod || op == spv::OpFRem) return "mod() rounds differently on each device; use fraction()";
    if (op >= spv::OpMatrixTimesScalar && op <= spv::OpOuterProduct)
        return "matrix products add in no fixed order; use apply_row()";
    if (op >= spv::OpSampledImage && op <= spv::OpImageQuerySamples)
        return "samplers round differently on each device; use buffers";
    if (op == spv::OpGroupNonUniformFAdd || op == spv::OpGroupNonUniformFMul || op == spv::OpAtomicFAddEXT) {
        return "this sum of floats has no fixed order";
    }
    return nullptr;
}

bool is_exact_built_in(std::uint32_t instruction) {
    static const std::set<std::uint32_t> kExact = {
        GLSLstd450RoundEven,     GLSLstd450Trunc,    GLSLstd450FAbs,     GLSLstd450SAbs,     GLSLstd450SSign,
        GLSLstd450Floor,         GLSLstd450Ceil,     GLSLstd450FMin,     GLSLstd450UMin,     GLSLstd450SMin,
        GLSLstd450FMax,          GLSLstd450UMax,     GLSLstd450SMax,     GLSLstd450FClamp,   GLSLstd450UClamp,
        GLSLstd450SClamp,        GLSLstd450FindILsb, GLSLstd450FindSMsb, GLSLstd450FindUMsb, GLSLstd450PackHalf2x16,
        GLSLstd450UnpackHalf2x16};
    return kExact.contains(instruction);
}

/// The magnitude of every number that is written in the sources, as C++ reads it.
std::set<float> literals_in(const CompiledShader& shader) {
    std::set<float> literals;
    for (const auto& [path, text] : shader.sources) {
        const char* const end = text.data() + text.size();
        for (const char* at = text.data(); at != end;) {
            float value = 0;
            const auto [next, error] = std::from_chars(at, end, value);
            if (error == std::errc()) literals.insert(std::fabs(value));
            at = std::max(next, at + 1);
        }
    }
    return literals;
}

/// The operands of an instruction in a function that can be float constants, leaving out those that are plain numbers.
std::span<const std::uint32_t> value_operands(const Instruction& instruction) {
    const auto [op, words] = instruction;
    if (op == spv::OpStore) return words.subspan(2, 1);
    if (op == spv::OpReturnValue) return words.subspan(1);
    if (op == spv::OpExtInst) return words.subspan(5);
    const bool takes_values = (op >= spv::OpConvertFToU && op <= spv::OpFUnordGreaterThanEqual) ||
                              op == spv::OpFunctionCall || op == spv::OpCompositeConstruct ||
                              op == spv::OpConstantComposite || op == spv::OpPhi;
    return takes_values ? words.subspan(3) : std::span<const std::uint32_t>();
}

class Inspector {
public:
    explicit Inspector(const CompiledShader& shader) : literals_(literals_in(shader)) {}

    void inspect(const Instruction& instruction) {
        const auto [op, words] = instruction;
        if (op == spv::OpString) strings_[words[1]] = reinterpret_cast<const char*>(&words[2]);
        if (op == spv::OpLine) {
            file_ = strings_[words[1]];
            line_ = words[2];
        }
        if (op == spv::OpTypeFloat) {
            float_types_.insert(words[1]);
            if (words[2] != 32) complain("only 32-bit floats are exact");
        }
        if (op == spv::OpConstant && float_types_.contains(words[1])) {
            const float value = std::fabs(std::bit_cast<float>(words[3]));
            if (!literals_.contains(value) && value != std::floor(value)) folded_.insert(words[2]);
        }
        if (std::ranges::any_of(value_operands(instruction), [&](std::uint32_t id) { return folded_.contains(id); })) {
            if (op == spv::OpConstantComposite) {
                folded_.insert(words[2]);
            } else {
                complain("the compiler combined constants in double precision; write the result as one literal");
            }
        }
        if (file_ == kMathLayer) return;
        if (const char* reason = objection(op)) complain(reason);
        if (op == spv::OpExtInst && !is_exact_built_in(words[4])) {
            complain("this built-in function rounds differently on each device; use its counterpart in common/math");
        }
    }

    const std::string& complaints() const { return complaints_; }

private:
    void complain(std::string_view reason) {
        const std::string line = fmt::format("{}:{}: {}\n", file_, line_, reason);
        if (complaints_.find(line) == std::string::npos) complaints_ += line;
    }

    std::set<float> literals_;
    std::map<std::uint32_t, std::string> strings_;
    std::set<std::uint32_t> float_types_;
    std::set<std::uint32_t> folded_;
    std::string file_;
    std::uint32_t line_ = 0;
    std::string complaints_;
};

}  // namespace

void reject_loose_arithmetic(const CompiledShader& shader) {
    Inspector inspector(shader);
    for (const Instruction& instruction : instructions_of(shader.spirv)) inspector.inspect(instruction);
    if (!inspector.complaints().empty()) throw InputError(inspector.complaints());
}

Spirv forbid_contraction(const Spirv& module) {
    const auto instructions = instructions_of(module);
    Spirv decorations;
    for (const auto& [op, words] : instructions) {
        if (is_rounded_operation(op) || (op == spv::OpExtInst && words[4] == GLSLstd450Fma)) {
            decorations.insert(decorations.end(),
                               {3u << spv::WordCountShift | spv::OpDecorate, words[2], spv::DecorationNoContraction});
        }
    }
    // Every compute shader decorates its workgroup size or an invocation id, so there is a place for more.
    const auto first = std::ranges::find(instructions, spv::OpDecorate, &Instruction::op);
    if (first == instructions.end()) throw InputError("a shader has no entry point from lib/pass.glsl");
    Spirv result = module;
    result.insert(result.begin() + (first->words.data() - module.data()), decorations.begin(), decorations.end());
    return result;
}

}  // namespace twinlight

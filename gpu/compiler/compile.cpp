#include "gpu/compiler/compile.h"

#include <fmt/core.h>
#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <list>
#include <spirv-tools/optimizer.hpp>

#include "common/support/error.h"
#include "gpu/compiler/contract.h"
#include "gpu/compiler/instrument.h"

namespace twinlight {
namespace {

constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
constexpr int kGlslVersion = 460;
constexpr const char* kPreamble = R"(
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_atomic_int64 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_vote : require
)";

/// Paths that start with "common/" are from the project's root, the rest from the shader folder. Every file is
/// included at most once, which is what `#pragma once` means in C++.
class Includer final : public glslang::TShader::Includer {
public:
    Includer(const SourceReader& read, std::map<std::string, std::string>& sources, ShaderNotes& notes)
        : read_(read), sources_(sources), notes_(notes) {}

    /// The file as the compiler is to see it, or null.
    const std::string* open(const std::string& path) {
        auto text = read_(path);
        if (!text) return nullptr;
        if (text->starts_with(kByteOrderMark)) text->erase(0, kByteOrderMark.size());
        notes_.sources.push_back(path);
        const std::string& kept = sources_[path] = std::move(*text);
        return &opened_.emplace_back(path == kDiagnosticsShader ? kept : instrument(path, kept, notes_.sites));
    }

    IncludeResult* includeLocal(const char* name, const char* /*includer*/, std::size_t /*depth*/) override {
        const std::string path =
            std::string_view(name).starts_with("common/") ? name : kShaderFolder + std::string(name);
        if (sources_.contains(path)) return new IncludeResult(path, "", 0, nullptr);
        const std::string* const text = open(path);
        return text == nullptr ? nullptr : new IncludeResult(path, text->data(), text->size(), nullptr);
    }

    void releaseInclude(IncludeResult* result) override { delete result; }

private:
    const SourceReader& read_;
    std::map<std::string, std::string>& sources_;
    ShaderNotes& notes_;
    std::list<std::string> opened_;
};

CompiledShader translate(const std::string& path, const SourceReader& read, ShaderNotes& notes) {
    static const bool kReady = glslang::InitializeProcess();
    CompiledShader result;
    Includer includer(read, result.sources, notes);
    const std::string* const text = includer.open(path);
    if (!kReady || text == nullptr) throw InputError(fmt::format("{}: cannot be read", path));

    const char* const source = text->c_str();
    const char* const name = path.c_str();
    glslang::TShader shader(EShLangCompute);
    shader.setStringsWithLengthsAndNames(&source, nullptr, &name, 1);
    shader.setPreamble(kPreamble);
    shader.setEnvInput(glslang::EShSourceGlsl, EShLangCompute, glslang::EShClientVulkan, 100);
    shader.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_2);
    shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_5);

    const auto messages = static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules | EShMsgSuppressWarnings);
    if (!shader.parse(GetDefaultResources(), kGlslVersion, ECoreProfile, false, false, messages, includer)) {
        throw InputError(shader.getInfoLog());
    }
    glslang::TProgram program;
    program.addShader(&shader);
    if (!program.link(messages)) throw InputError(fmt::format("{}: {}", path, program.getInfoLog()));

    glslang::SpvOptions options;
    options.generateDebugInfo = true;
    options.disableOptimizer = true;
    glslang::GlslangToSpv(*program.getIntermediate(EShLangCompute), result.spirv, &options);
    return result;
}

/// Drivers inline and optimise for themselves, after specialisation, so this only validates and removes dead weight.
Spirv tidy(const std::string& path, const Spirv& module) {
    spvtools::Optimizer optimizer(SPV_ENV_VULKAN_1_2);
    std::string log;
    optimizer.SetMessageConsumer(
        [&](auto /*level*/, auto /*source*/, auto /*position*/, const char* message) { log += message; });
    optimizer.RegisterPass(spvtools::CreateStripDebugInfoPass())
        .RegisterPass(spvtools::CreateLocalSingleBlockLoadStoreElimPass())
        .RegisterPass(spvtools::CreateLocalSingleStoreElimPass())
        .RegisterPass(spvtools::CreateAggressiveDCEPass());
    spvtools::ValidatorOptions validation;
    validation.SetScalarBlockLayout(true);
    Spirv result;
    if (!optimizer.Run(module.data(), module.size(), &result, validation, false))
        throw InputError(fmt::format("{}: {}", path, log));
    return result;
}

}  // namespace

CompiledShader compile_shader(const std::string& name, const SourceReader& read) {
    const std::string path = kShaderFolder + name + ".comp";
    ShaderNotes notes;
    CompiledShader shader = translate(path, read, notes);
    reject_loose_arithmetic(shader);
    shader.spirv = with_notes(tidy(path, forbid_contraction(shader.spirv)), notes);
    return shader;
}

}  // namespace twinlight

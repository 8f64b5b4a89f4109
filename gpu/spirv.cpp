#include "gpu/spirv.h"

#include <algorithm>
#include <cstring>
#include <sstream>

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

Spirv with_notes(const Spirv& module, const ShaderNotes& notes) {
    Spirv added;
    const auto add = [&](const std::string& text) {
        const auto words = static_cast<uint>(text.size() / sizeof(uint) + 1);
        added.push_back((words + 1) << spv::WordCountShift | spv::OpSourceExtension);
        added.resize(added.size() + words);
        std::memcpy(&added[added.size() - words], text.data(), text.size());
    };
    for (const std::string& source : notes.sources) add("source\t" + source);
    for (const Site& site : notes.sites)
        add("site\t" + site.file + '\t' + std::to_string(site.line) + ' ' + site.expression);

    const auto instructions = instructions_of(module);
    const auto mode =
        std::ranges::find(instructions.rbegin(), instructions.rend(), spv::OpExecutionMode, &Instruction::op);
    if (mode == instructions.rend()) throw InputError("a shader has no workgroup size");
    Spirv result = module;
    result.insert(result.begin() + (std::to_address(mode->words.end()) - module.data()), added.begin(), added.end());
    return result;
}

ShaderNotes notes_of(const Spirv& module) {
    ShaderNotes notes;
    for (const auto& [op, words] : instructions_of(module)) {
        if (op != spv::OpSourceExtension) continue;
        const auto* const letters = reinterpret_cast<const char*>(words.subspan(1).data());
        std::istringstream text(std::string(letters, strnlen(letters, words.subspan(1).size_bytes())));
        std::string kind;
        Site site;
        std::getline(std::getline(text, kind, '\t'), site.file, '\t');
        if (kind == "source") notes.sources.push_back(site.file);
        if (kind != "site") continue;
        std::getline(text >> site.line >> std::ws, site.expression, '\0');
        notes.sites.push_back(std::move(site));
    }
    return notes;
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

#include "gpu/vulkan/specialise.h"

#include <spirv-tools/optimizer.hpp>

#include "common/support/error.h"

namespace twinlight::vulkan {

Spirv specialise(const Spirv& module, std::span<const uint> constants) {
    std::unordered_map<uint, std::vector<uint>> values;
    for (uint id = 0; id < constants.size(); ++id) values[id] = {constants[id]};
    spvtools::Optimizer optimizer(SPV_ENV_VULKAN_1_2);
    optimizer.RegisterPass(spvtools::CreateSetSpecConstantDefaultValuePass(values))
        .RegisterPass(spvtools::CreateFreezeSpecConstantValuePass())
        .RegisterPass(spvtools::CreateFoldSpecConstantOpAndCompositePass())
        .RegisterPass(spvtools::CreateDeadBranchElimPass())
        .RegisterPass(spvtools::CreateSimplificationPass())
        .RegisterPass(spvtools::CreateDeadBranchElimPass())
        .RegisterPass(spvtools::CreateEliminateDeadFunctionsPass())
        .RegisterPass(spvtools::CreateBlockMergePass());
    Spirv result;
    if (!optimizer.Run(module.data(), module.size(), &result, {}, true))
        throw InputError("a shader is not valid SPIR-V");
    return result;
}

}  // namespace twinlight::vulkan

// The scene's materials as records, which all views share.
#pragma once

#include "common/frame/texture_table.h"

namespace twinlight {

/// Whether the opaque passes draw it.
bool is_opaque(const Material& material);

struct MaterialTable {
    TextureTable textures;
    Materials buffers;
    std::optional<uint> revision;

    void update(PlanBuilder& builder, const Scene& scene, uint max_texture_size);
};

}  // namespace twinlight

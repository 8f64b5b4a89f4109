// The scene's materials as records, which all views share.
#pragma once

#include "common/frame/texture_table.h"

namespace twinlight {

bool is_transmissive(const Material& material);

/// Whether the opaque passes draw it. The blend pass draws the rest.
bool is_opaque(const Material& material);

/// Whether it is more than glTF's core model.
bool is_layered(const Material& material);

/// All but where its maps are.
MaterialRecord make_material_record(const Material& material);

/// All but its `tangent_map`.
LayerRecord make_layer_record(const Material& material);

struct MaterialTable {
    TextureTable textures;
    Materials buffers;
    std::optional<uint> revision;

    void update(PlanBuilder& builder, const Scene& scene, uint max_texture_size);
};

}  // namespace twinlight

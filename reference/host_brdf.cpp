#include "reference/host_brdf.h"

#include "common/frame/lobe_tables.h"
#include "common/frame/response_table.h"
#include "reference/lib/atlas.h"
#include "reference/lib/layers.h"

namespace twinlight {
namespace {

ReadRg16Unorm bind(const std::vector<uint>& table, uint side) {
    return Buffer<Rg16Unorm>{{std::bit_cast<std::array<uint, 2>>(table.data()), side, side}};
}

Float2 response_of(const Surface& surface) {
    return sample_cell(bind(response_table(), kResponseSide),
                       response_cell(view_cosine_of(surface), surface.roughness));
}

}  // namespace

Brdf brdf_on_host(const Surface& surface) { return make_brdf(surface, response_of(surface)); }

Brdf brdf_on_host(const Surface& surface, const Layering& layering) {
    Lighting lighting{};
    lighting.ambient.response = bind(response_table(), kResponseSide);
    if (largest(xyz(layering.sheen)) > 0) lighting.tables.sheen = bind(sheen_table(), kSheenSide);
    if (layering.anisotropy > 0) lighting.tables.stretched = bind(stretched_table(), kStretchedSide * kStretchedSide);
    return layered_brdf_at(lighting, surface, layering, response_of(surface));
}

}  // namespace twinlight

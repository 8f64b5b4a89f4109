#include "common/layout/passes/export_layers.h"

#include "reference/lib/picture.h"

BEGIN_FORMULAS

void run(const ExportLayers& pass) {
    for_each_pixel(pass.extent, [&](const Pixel& pixel) {
        const Pixel place = shifted(pixel, pass.first_column);
        const Real depth = load(pass.gbuffer.depth, pixel);
        const Mask solid = depth < kSkyDepth;
        const Uint object = load(pass.geometry.block_instances, load(pass.visibility, pixel).x >> kTriangleBlockBits);
        const Vec3 normal = select(solid, unpack_direction(load(pass.gbuffer.normals, pixel).x), Vec3(0.0f));
        const Uvec2 ids(select(solid, object + 1u, 0u),
                        select(solid, gather(pass.geometry.instances, object, &Instance::material) + 1u, 0u));
        TRACE(normal);
        store(pass.depth_layer, place, depth);
        store(pass.normal_layer, place, Vec4(normal, 0.0f));
        store(pass.albedo_layer, place, Vec4(xyz(load(pass.gbuffer.albedo, pixel)), 0.0f));
        store(pass.motion_layer, place, xy(load(pass.motion, pixel)));
        store(pass.id_layer, place, ids);
    });
}

END_FORMULAS

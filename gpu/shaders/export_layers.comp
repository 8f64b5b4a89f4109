#include "common/layout/passes/export_layers.h"
#include "lib/pass.glsl"

PIXEL_PASS(ExportLayers)

void run(ivec2 pixel) {
    const ivec2 place = pixel + ivec2(pass.first_column, 0);
    const float depth = load(pass.gbuffer.depth, pixel);
    vec3 normal = vec3(0.0f);
    uvec2 ids = uvec2(0u);
    if (depth < kSkyDepth) {
        const uint object = load(pass.geometry.block_instances, load(pass.visibility, pixel).x >> kTriangleBlockBits);
        normal = unpack_direction(load(pass.gbuffer.normals, pixel).x);
        ids = uvec2(object, element(pass.geometry.instances, object).material) + 1u;
    }
    TRACE(normal);
    store(pass.depth_layer, place, depth);
    store(pass.normal_layer, place, vec4(normal, 0.0f));
    store(pass.albedo_layer, place, vec4(load(pass.gbuffer.albedo, pixel).rgb, 0.0f));
    store(pass.motion_layer, place, load(pass.motion, pixel).xy);
    store(pass.id_layer, place, ids);
}

#include "compare/random_assets.h"

#include "common/math/packing.h"
#include "common/scene/shapes.h"

namespace twinlight {
namespace {

/// The ends of a range are where formulas break, so they come up often.
float fraction(Random& random) { return random.one_in(4) ? random.one_of({0.0f, 1.0f}) : random.real(0, 1); }

Float3 colour(Random& random) { return {fraction(random), fraction(random), fraction(random)}; }

TextureMap random_map(Random& random, uint kind, std::size_t images) {
    TextureMap map{.kind = kind,
                   .image = random.below(images),
                   .second_uv = random.one_in(4),
                   .wrap = {random.below(kWrapMirror + 1), random.below(kWrapMirror + 1)},
                   .nearest = random.one_in(4),
                   .mipmapped = !random.one_in(4)};
    if (random.one_in(2)) {
        map.u_from_uv = random.triple(-4, 4);
        map.v_from_uv = random.triple(-4, 4);
    }
    return map;
}

void add_layers(Random& random, Material& material) {
    if (random.one_in(2)) {
        material.ior = random.one_in(8) ? 1 : random.real(1, 2.5f);
        material.specular = fraction(random);
        material.specular_color = colour(random);
    }
    for (float* weight : {&material.clearcoat, &material.anisotropy, &material.transmission,
                          &material.diffuse_transmission, &material.subsurface, &material.iridescence}) {
        if (random.one_in(3)) *weight = fraction(random);
    }
    if (random.one_in(3)) material.sheen_color = colour(random);
    material.clearcoat_roughness = fraction(random);
    material.clearcoat_normal_scale = random.real(-1, 2);
    material.sheen_roughness = fraction(random);
    material.anisotropy_rotation = random.real(-7, 7);
    material.thickness = fraction(random);
    material.attenuation_distance = fraction(random);
    material.attenuation_color = colour(random);
    material.diffuse_transmission_color = colour(random);
    material.subsurface_color = colour(random);
    material.iridescence_ior = random.real(1, 2.5f);
    material.iridescence_thickness = {random.real(0, 400), random.real(0, 1200)};
}

/// Triangles that share corners at random, so some are slivers, points, repeated, or far larger than the view.
Mesh random_soup(Random& random) {
    Mesh mesh{.has_normals = random.one_in(2), .has_tangents = random.one_in(2)};
    mesh.vertices.resize(random.whole(3, 40));
    for (Vertex& vertex : mesh.vertices) {
        const float reach = random.one_in(24) ? 100 : 0.6f;
        vertex = {.position = random.triple(-reach, reach),
                  .normal = pack_direction(random.triple(-1, 1)),
                  .uv = {random.real(-2, 2), random.real(-2, 2)},
                  .tangent = pack_direction(random.triple(-1, 1))};
    }
    mesh.indices.resize(std::size_t{3} * random.whole(1, 40));
    for (uint& index : mesh.indices) index = random.below(mesh.vertices.size());
    return mesh;
}

Mesh random_terrain(Random& random) {
    const uint columns = random.whole(2, 24);
    std::vector<float> heights(std::size_t{columns} * random.whole(2, 24));
    for (float& height : heights) height = random.real(0, 1);
    return terrain_mesh(heights, columns, {2, 0.2f, 2});
}

}  // namespace

Image random_image(Random& random) {
    Image image{.width = random.whole(1, 40), .height = random.whole(1, 40), .srgb = random.one_in(2)};
    image.texels.resize(std::size_t{image.width} * image.height);
    for (uint& texel : image.texels) texel = random.word();
    return image;
}

Panorama random_panorama(Random& random) {
    Panorama panorama{.width = random.whole(1, 32), .height = random.whole(1, 16)};
    panorama.texels.resize(std::size_t{panorama.width} * panorama.height);
    for (Float3& texel : panorama.texels) texel = random.triple(0, random.one_in(50) ? 1000 : 1);
    return panorama;
}

Material random_material(Random& random, std::size_t images, bool layered) {
    Material material{
        .base_color = {fraction(random), fraction(random), fraction(random), fraction(random)},
        .metallic = fraction(random),
        .roughness = fraction(random),
        .emissive = random.one_in(4) ? random.triple(0, 20) : Float3(),
        .normal_scale = random.real(-1, 2),
        .occlusion_strength = fraction(random),
        .alpha_mode = random.one_in(4) ? random.one_of({AlphaMode::kMask, AlphaMode::kBlend}) : AlphaMode::kOpaque,
        .alpha_cutoff = fraction(random),
        .double_sided = random.one_in(2),
        .unlit = random.one_in(12)};
    if (layered) add_layers(random, material);
    for (uint kind = 0; images > 0 && kind < (layered ? kMapKinds : kMapEmissive + 1); ++kind) {
        if (random.one_in(3)) material.maps.push_back(random_map(random, kind, images));
    }
    return material;
}

Mesh random_mesh(Random& random, uint joints, uint morph_targets) {
    Mesh mesh = random.one_in(4)   ? random_soup(random)
                : random.one_in(5) ? random_terrain(random)
                                   : *unit_mesh(static_cast<Shape>(random.below(kShapeNames.size())));
    mesh.has_colors = random.one_in(4);
    const bool second_uvs = random.one_in(3);
    for (Vertex& vertex : mesh.vertices) {
        if (mesh.has_colors) vertex.color = random.word();
        if (second_uvs) mesh.second_uvs.emplace_back(vertex.position.x * 3, vertex.position.y - vertex.position.z);
        if (joints == 0) continue;
        const float first = fraction(random);
        mesh.influences.push_back(
            {{random.below(joints), random.below(joints), random.below(joints), random.below(joints)},
             Float4(first, 1 - first, first * 0.5f, 1 - first * 0.5f) * 0.5f});
    }
    mesh.morph_targets.resize(morph_targets);
    for (MorphTarget& target : mesh.morph_targets) {
        for (auto* offsets : {&target.positions, &target.normals, &target.tangents}) {
            if (offsets == &target.positions || random.one_in(2)) offsets->resize(mesh.vertices.size());
            for (Float3& offset : *offsets) offset = random.triple(-0.1f, 0.1f);
        }
    }
    return mesh;
}

}  // namespace twinlight

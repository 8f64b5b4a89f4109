#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <fmt/core.h>
#include <meshoptimizer.h>

#include "common/math/packing.h"
#include "common/scene/snapshot.h"
#include "common/scene/validate.h"
#include "tests/import/helpers.h"

namespace twinlight::test {
namespace {

using Indices = std::vector<uint>;

/// Textures 0 to 2 are a PNG with a sampler, a WebP, and a KTX2 with no fallback.
LoadedScene load_material(std::string_view material) {
    return ModelWriter().load(fmt::format(R"({}, "materials": [{}],
        "images": [{{"uri": "rgba.png"}}, {{"uri": "rgba.webp"}}, {{"uri": "never-read.ktx2"}}],
        "samplers": [{{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728, "minFilter": 9729}}],
        "textures": [{{"source": 0, "sampler": 0}}, {{"extensions": {{"EXT_texture_webp": {{"source": 1}}}}}},
                     {{"extensions": {{"KHR_texture_basisu": {{"source": 2}}}}}}])",
                                          kSquare, material));
}

TEST_CASE("lists, strips and fans wind as glTF says, and keep only the vertices in use") {
    ModelWriter model;
    model.array<std::uint8_t>({3, 1, 2}, 5121, 1);
    model.array<uint>({0, 999, 1}, 5125, 1);
    model.accessor(R"({"componentType": 5126, "count": 1000, "type": "VEC3"})");
    CHECK(model.load_mesh(R"("attributes": {"POSITION": 0})").indices == Indices{0, 1, 2});
    CHECK(model.load_mesh(R"("attributes": {"POSITION": 0}, "mode": 5)").indices == Indices{0, 1, 2, 1, 3, 2});
    CHECK(model.load_mesh(R"("attributes": {"POSITION": 0}, "mode": 6)").indices == Indices{1, 2, 0, 2, 3, 0});
    CHECK(model.load_mesh(R"("attributes": {"POSITION": 3}, "indices": 2)").indices == Indices{0, 2, 1});
    const Mesh part = model.load_mesh(R"("attributes": {"POSITION": 0}, "indices": 1)");
    CHECK(part.vertices.size() == 3);
    CHECK(part.vertices.at(part.indices[0]).position == Float3(1, 1, 0));
    CHECK((!part.has_normals && !part.has_tangents && !part.has_colors));
}

TEST_CASE("interleaved, quantised and sparse accessors") {
    ModelWriter model;
    model.view<std::int16_t>({1, 2, 3, 0, -32768, 32767, 4, 5, 6, 0, 0, 0, -7, 8, 9, 0, 32767, 0},
                             R"(, "byteStride": 12)");
    model.accessor(R"({"bufferView": 1, "componentType": 5122, "count": 3, "type": "VEC3"})");
    model.accessor(
        R"({"bufferView": 1, "byteOffset": 8, "componentType": 5122, "normalized": true, "count": 3, "type": "VEC2"})");
    model.array<std::uint8_t>({255, 0, 51, 0, 0, 0, 0, 0, 0}, 5121, 3, R"(, "normalized": true)");
    model.view<std::uint16_t>({2});
    model.view<float>({7, 8, 9});
    const std::string sparse = R"("componentType": 5126, "count": 4, "type": "VEC3",
        "sparse": {"count": 1, "indices": {"bufferView": 3, "componentType": 5123}, "values": {"bufferView": 4}}})";
    model.accessor(R"({"bufferView": 0, )" + sparse);
    model.accessor("{" + sparse);

    const Mesh mesh =
        model.load_mesh(R"("attributes": {"POSITION": 1, "TEXCOORD_0": 2, "TEXCOORD_1": 2, "COLOR_0": 3})");
    CHECK(mesh.vertices.at(2).position == Float3(-7, 8, 9));
    CHECK(mesh.vertices[0].uv == Float2(-1, 1));
    CHECK(mesh.second_uvs.at(2) == Float2(1, 0));
    CHECK(mesh.vertices[0].color == 0xff3300ffu);
    const Mesh patched = model.load_mesh(R"("attributes": {"POSITION": 4}, "targets": [{"POSITION": 5}])");
    CHECK(patched.vertices.at(1).position == Float3(1, 0, 0));
    CHECK(patched.vertices.at(2).position == Float3(7, 8, 9));
    CHECK(patched.morph_targets.at(0).positions == std::vector<Float3>{{}, {}, {7, 8, 9}});
}

TEST_CASE("normals and tangents of no length are mended") {
    ModelWriter model;
    model.floats({0, 0, 0, 0, 9, 0, 0, 0, 1}, 3);
    model.floats({0, 0, 0, 1, 1, 0, 0, -1, 1, 0, 0, 1}, 4);
    model.floats({0, 0, 0, 1, 0, 0, 0, 1, 0}, 3);
    const Mesh mesh = model.load_mesh(R"("attributes": {"POSITION": 3, "NORMAL": 1, "TANGENT": 2})");
    CHECK(near(unpack_direction(mesh.vertices.at(0).normal), {0, 0, 1}));
    CHECK(near(unpack_direction(mesh.vertices[1].normal), {0, 1, 0}));
    CHECK(abs(unpack_direction(mesh.vertices[0].tangent).z) < 1e-4f);
    CHECK(((mesh.vertices[1].tangent & 1) == 1 && (mesh.vertices[2].tangent & 1) == 0));
}

TEST_CASE("meshopt and Draco data are decoded") {
    const std::vector<float> corners = {0, 0, 0, 2, 0, 0, 0, 3, 0};
    ModelWriter model;
    std::vector<unsigned char> packed(meshopt_encodeVertexBufferBound(3, 12));
    packed.resize(meshopt_encodeVertexBuffer(packed.data(), packed.size(), corners.data(), 3, 12));
    model.view(packed, fmt::format(R"(, "extensions": {{"EXT_meshopt_compression": {{"buffer": 0, "byteOffset": 48,
        "byteLength": {}, "byteStride": 12, "count": 3, "mode": "ATTRIBUTES"}}}})",
                                   packed.size()));
    model.accessor(R"({"bufferView": 1, "componentType": 5126, "count": 3, "type": "VEC3"})");

    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    const int position = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    builder.SetAttributeValuesForFace(position, draco::FaceIndex(0), corners.data(), &corners[3], &corners[6]);
    draco::EncoderBuffer encoded;
    REQUIRE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &encoded).ok());
    model.view(*encoded.buffer());
    model.accessor(R"({"componentType": 5126, "count": 3, "type": "VEC3"})");

    const std::string draco = R"("attributes": {"POSITION": 2},
        "extensions": {"KHR_draco_mesh_compression": {"bufferView": 2, "attributes": {"POSITION": 0}}})";
    for (const Mesh& mesh : {model.load_mesh(R"("attributes": {"POSITION": 1})"), model.load_mesh(draco)}) {
        const auto at = [&](int corner) { return mesh.vertices.at(mesh.indices.at(corner)).position; };
        CHECK(cross3(at(1) - at(0), at(2) - at(0)) == Float3(0, 0, 6));
    }
    CHECK_MENTIONS(error_of([&] { model.load_mesh(edited(draco, R"(View": 2)", R"(View": 0)")); }),
                   "holds damaged data");
}

TEST_CASE("material extensions") {
    const Material m = load_material(R"({"alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true,
        "pbrMetallicRoughness": {"roughnessFactor": 1.5}, "emissiveFactor": [1, 0.5, 0], "extensions": {
        "KHR_materials_emissive_strength": {"emissiveStrength": 8}, "KHR_materials_ior": {"ior": 2},
        "KHR_materials_specular": {"specularFactor": 0.5, "specularColorFactor": [2, 1, 0]},
        "KHR_materials_clearcoat": {"clearcoatFactor": 1, "clearcoatRoughnessFactor": 0.125, "clearcoatNormalTexture": {"index": 0, "scale": 3}},
        "KHR_materials_sheen": {"sheenColorFactor": [0, 1, 0], "sheenRoughnessFactor": 0.75, "sheenColorTexture": {"index": 1}},
        "KHR_materials_anisotropy": {"anisotropyStrength": 0.5, "anisotropyRotation": 2},
        "KHR_materials_transmission": {"transmissionFactor": 0.25},
        "KHR_materials_volume": {"thicknessFactor": 4, "attenuationDistance": 3.4e38, "attenuationColor": [0, 0, 1]},
        "KHR_materials_diffuse_transmission": {"diffuseTransmissionFactor": 0.5, "diffuseTransmissionColorFactor": [1, 0, 1]},
        "KHR_materials_iridescence": {"iridescenceFactor": 1, "iridescenceIor": 1.75, "iridescenceThicknessMaximum": 800}}})")
                           .scene.materials.at(0);
    CHECK((m.alpha_mode == AlphaMode::kMask && m.alpha_cutoff == 0.25f && m.double_sided));
    CHECK((m.metallic == 1 && m.roughness == 1 && m.emissive == Float3(8, 4, 0)));
    CHECK((m.ior == 2 && m.specular == 0.5f && m.specular_color == Float3(2, 1, 0)));
    CHECK((m.clearcoat == 1 && m.clearcoat_roughness == 0.125f && m.clearcoat_normal_scale == 3));
    CHECK((m.sheen_color == Float3(0, 1, 0) && m.sheen_roughness == 0.75f));
    CHECK((m.anisotropy == 0.5f && m.anisotropy_rotation == 2));
    CHECK((m.transmission == 0.25f && m.thickness == 4 && m.attenuation_distance == 0 &&
           m.attenuation_color == Float3(0, 0, 1)));
    CHECK((m.diffuse_transmission == 0.5f && m.diffuse_transmission_color == Float3(1, 0, 1)));
    CHECK((m.iridescence == 1 && m.iridescence_ior == 1.75f && m.iridescence_thickness == Float2(100, 800)));
    CHECK((m.maps.at(0).kind == kMapClearcoatNormal && m.maps.at(1).kind == kMapSheenColor));
    CHECK(load_material(R"({"extensions": {"KHR_materials_unlit": {}}})").scene.materials.at(0).unlit);
}

TEST_CASE("specular and glossiness become the same surface") {
    const Scene scene =
        load_material(R"({"extensions": {"KHR_materials_pbrSpecularGlossiness": {"diffuseFactor": [1, 0, 0, 1],
        "specularFactor": [1, 0.5, 0.04], "glossinessFactor": 0.5, "specularGlossinessTexture": {"index": 0}}}})")
            .scene;
    const Material& m = scene.materials.at(0);
    CHECK((m.base_color == Float4(1, 0, 0, 1) && m.metallic == 0 && m.roughness == 1));
    CHECK(near(m.specular_color * square((m.ior - 1) / (m.ior + 1)), {1, 0.5f, 0.04f}));
    CHECK(m.maps.at(1).kind == kMapSpecularColor);
    // The image's alphas are 128 and 0.
    CHECK(scene.images[m.maps[0].image]->texels == std::vector<uint>{0xffffbfffu, 0xffffffffu});
}

TEST_CASE("samplers and texture transforms") {
    const TextureMap map = load_material(R"({"occlusionTexture": {"index": 0, "extensions": {"KHR_texture_transform":
        {"offset": [5, 6], "rotation": 1.5707963, "scale": [2, 3], "texCoord": 1}}}})")
                               .scene.materials.at(0)
                               .maps.at(0);
    CHECK((map.wrap == Uint2(kWrapClamp, kWrapMirror) && map.nearest && !map.mipmapped && map.second_uv));
    CHECK(near(map.u_from_uv, {0, 3, 5}));
    CHECK(near(map.v_from_uv, {-2, 0, 6}));
}

TEST_CASE("what is left out is named in a warning") {
    const LoadedScene ktx = load_material(R"({"emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 2}})");
    CHECK_MENTIONS(ktx.warnings.at(0), "textures[2] has only a KTX2 image");
    CHECK(ktx.scene.materials.at(0).emissive == Float3());
    const LoadedScene odd =
        ModelWriter().load(R"("extensionsUsed": ["KHR_materials_dispersion"], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 0}, {"attributes": {"POSITION": 0}, "mode": 3}]}])");
    CHECK_MENTIONS(odd.warnings.at(0), "KHR_materials_dispersion");
    CHECK_MENTIONS(odd.warnings.at(1), "primitives[0] is made of points");
    CHECK_MENTIONS(odd.warnings.at(2), "primitives[1] is made of lines");
    CHECK(odd.scene.objects.empty());
}

TEST_CASE("the default scene, with instances under a matrix and a chosen variant") {
    ModelWriter model;
    const Scene scene = model
                            .load(R"("scene": 1, "scenes": [{"nodes": [2]}, {"nodes": [1]}],
        "nodes": [{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}},
                  {"children": [0], "matrix": [0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 7, 8, 9, 1]}, {"mesh": 0}],
        "materials": [{"name": "plain"}, {"name": "shiny"}],
        "extensions": {"KHR_materials_variants": {"variants": [{"name": "day"}, {"name": "night"}]}},
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0,
                    "extensions": {"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [1]}]}}}]}])")
                            .scene;
    REQUIRE(scene.objects.size() == 4);
    CHECK(snapshot_at(scene, 0).nodes[scene.objects[1].node].world.origin == Double3(7, 10, 9));
    const auto material_for = [&](const std::string& variant) {
        const auto path = model.dir().write("variant.toml", "[[model]]\nfile = 'model.gltf'\nvariant = " + variant);
        return load_scene(path).scene.materials.at(0).name;
    };
    CHECK(material_for("'night'") == "shiny");
    CHECK(material_for("0") == "plain");
}

TEST_CASE("the four strongest joints are kept and their weights sum to 1") {
    ModelWriter model;
    model.array(std::vector<std::uint8_t>{0, 1, 2, 3, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, 5121, 4);
    model.array(std::vector<std::uint8_t>(16, 4), 5121, 4);
    model.floats({1, 0.5f, 1, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, 4);
    model.floats({4, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, 4);
    const Mesh mesh = model.load_mesh(
        R"("attributes": {"POSITION": 0, "JOINTS_0": 1, "JOINTS_1": 2, "WEIGHTS_0": 3, "WEIGHTS_1": 4})");
    CHECK(mesh.influences.at(0).joints == Uint4(4, 3, 2, 0));
    CHECK(mesh.influences[0].weights == Float4(0.5f, 0.25f, 0.125f, 0.125f));
    CHECK(mesh.influences[1].weights == Float4(1, 0, 0, 0));
}

TEST_CASE("an animation steps, eases and loops as a whole") {
    ModelWriter model;
    model.floats({0, 1}, 1);
    model.floats({0, 4}, 1);
    model.floats({0, 0, 0, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0}, 3);
    model.floats({1, 1, 1, 3, 3, 3}, 3);
    const Scene scene = model
                            .load(R"("nodes": [{}, {}], "animations": [{
        "samplers": [{"input": 1, "output": 3, "interpolation": "CUBICSPLINE"}, {"input": 2, "output": 4, "interpolation": "STEP"}],
        "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}, {"sampler": 1, "target": {"node": 1, "path": "scale"}}]}])")
                            .scene;
    CHECK(snapshot_at(scene, 0.5).nodes[0].world.origin == Double3(1, 1, 0));
    CHECK(snapshot_at(scene, 3.5).nodes[0].world.origin == Double3(0, 2, 0));
    CHECK(snapshot_at(scene, 4.5).nodes[0].world.origin == Double3(1, 1, 0));
    CHECK(snapshot_at(scene, 3.5).nodes[1].world.x.x == 1);
}

// Blender 3.4 exported a crate at (1, 2, 3) with a shape key, a cone on a bone that slides 2 m in a second, a 60 degree
// spot that points down, a sun that shines along Y, and a camera at (0, -10, 1). Its Z is up.
TEST_CASE("a file from Blender") {
    const Scene scene = load_scene(data_file("blender.glb")).scene;
    const Snapshot half = snapshot_at(scene, 0.5);
    const Object& crate = scene.objects.at(0);
    const Material& paint = scene.materials[crate.material];
    CHECK(near(half.nodes[crate.node].world.origin, {1, 3, -2}));
    CHECK(half.nodes[crate.node].morph_weights.at(0) == doctest::Approx(0.5));
    CHECK((paint.clearcoat == 0.75f && paint.emissive == Float3(4, 2, 0) && paint.maps.at(0).kind == kMapNormal));
    const Skin& skin = scene.skins.at(scene.objects.at(1).skin);
    CHECK(near(half.nodes[skin.joints.at(0)].world.point(skin.joint_from_mesh[0].point({0, 1, 0})), {1, 1, 0}));
    CHECK(near(half.lights.at(0).direction, {0, -1, 0}));
    CHECK(half.lights[0].outer_degrees == doctest::Approx(30));
    CHECK(near(half.sun.direction, {0, 0, -1}));
    CHECK(near(half.camera.target - half.camera.position, {0, 0, -1}));
}

TEST_CASE("embedded data, and every extension at once") {
    const auto [scene, warnings] = load_scene(data_file("everything.gltf"));
    CHECK(warnings.empty());
    CHECK((scene.objects.size() == 3 && scene.tracks.size() == 3 && scene.camera.orthographic_height == 8));
    CHECK(scene.meshes.at(0)->vertices.at(3).position == Float3(1, 1, 0));
}

TEST_CASE("the studio keeps up with a bare model's own lights") {
    const auto studio_under = [](const std::string& lux) {
        return ModelWriter()
            .load(R"("nodes": [{"extensions": {"KHR_lights_punctual": {"light": 0}}}],
            "extensions": {"KHR_lights_punctual": {"lights": [{"type": "directional", "intensity": )" +
                  lux + "}]}}")
            .scene.environment.intensity;
    };
    CHECK(studio_under("1") == 1);
    CHECK((studio_under("100000") > 2000 && studio_under("100000") < 8000));
}

TEST_CASE("a bare model is framed, lit and given a stud for its size") {
    for (const double scale : {0.001, 10.0, 1000.0}) {
        const std::string members =
            edited(std::string(kSquare), R"({"mesh")", fmt::format(R"({{"scale": [{0}, {0}, {0}], "mesh")", scale));
        const Scene scene = ModelWriter().load(members + R"(, "materials": [{}])").scene;
        CHECK(error_of([&] { validate(scene); }) == "no error");
        CHECK(frame_reach(scene).y == doctest::Approx(0.9).epsilon(0.01));
        CHECK((scene.render.auto_exposure && scene.environment.panorama));
        CHECK((scale / scene.stud > 10 && scale / scene.stud < 120));
    }
}

}  // namespace
}  // namespace twinlight::test

#include <algorithm>
#include <numeric>

#include "common/frame/meshlets.h"
#include "common/math/noise.h"
#include "common/math/packing.h"
#include "common/scene/shapes.h"
#include "scenes/import/tangents.h"
#include "tests/import/helpers.h"

namespace twinlight::test {
namespace {

Float3 tangent_of(const Vertex& vertex) { return unpack_direction(vertex.tangent & ~1u); }

// A coarse sphere with a sheared and mirrored mapping, which Blender 3.4 exported with its MikkTSpace tangents.
TEST_CASE("the tangents that are made are Blender's") {
    const Mesh exported = *load_scene(data_file("tangents.glb")).scene.meshes.at(0);
    REQUIRE(exported.has_tangents);
    Mesh made = exported;
    made.has_tangents = false;
    for (Vertex& vertex : made.vertices) vertex.tangent = 0;
    add_tangents(made, {});
    float least_cosine = 1;
    uint mirrored = 0;
    for (std::size_t i = 0; i < made.indices.size(); ++i) {
        const Vertex& ours = made.vertices[made.indices[i]];
        const Vertex& theirs = exported.vertices[exported.indices[i]];
        least_cosine = min(least_cosine, dot3(tangent_of(ours), tangent_of(theirs)));
        CHECK((ours.tangent & 1) == (theirs.tangent & 1));
        mirrored += ours.tangent & 1;
    }
    CHECK(least_cosine > 0.99999f);
    CHECK((mirrored > 0 && mirrored < made.indices.size()));
}

TEST_CASE("tangents follow the normal map, split at a mirror, and are made only where they are needed") {
    ModelWriter model;
    model.floats({0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1}, 3);
    model.floats({0, 1, 1, 1, 0, 0, 0, 1}, 2);
    const std::string primitive =
        R"({"mode": 5, "attributes": {"POSITION": 0, "NORMAL": 1, "TEXCOORD_0": 2}, "targets": [{"POSITION": 0}], "material": )";
    const Scene scene =
        model
            .load(R"("nodes": [{"mesh": 0}], "images": [{"uri": "rgba.png"}], "textures": [{"source": 0}],
        "materials": [{"normalTexture": {"index": 0}}, {}, {"doubleSided": true},
                      {"normalTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"rotation": 1.5707963}}}}],
        "meshes": [{"primitives": [)" +
                  primitive + "0}," + primitive + "1}," + primitive + "2}," + primitive + "3}]}]")
            .scene;
    const auto mesh = [&](std::size_t object) -> const Mesh& { return *scene.meshes[scene.objects.at(object).mesh]; };
    CHECK((mesh(0).vertices.size() == 6 && mesh(0).morph_targets[0].positions.size() == 6));
    const Vertex& first = mesh(0).vertices[mesh(0).indices[1]];
    const Vertex& second = mesh(0).vertices[mesh(0).indices[3]];
    CHECK(first.position == second.position);
    CHECK((near(tangent_of(first), {1, 0, 0}) && (first.tangent & 1) == 0));
    CHECK((near(tangent_of(second), {0, -1, 0}) && (second.tangent & 1) == 1));
    CHECK((!mesh(1).has_tangents && &mesh(1) == &mesh(2)));
    CHECK(near(tangent_of(mesh(3).vertices[0]), {0, -1, 0}));
}

TEST_CASE("meshlets hold each triangle once, under its own number, however the mesh is ordered") {
    constexpr uint kSide = 140;
    Mesh mesh = terrain_mesh(std::vector<float>(std::size_t{kSide} * kSide), kSide, {kSide, 1, kSide});
    const auto count = static_cast<uint>(mesh.indices.size() / 3);
    const auto triangle = [&](std::size_t i) { return mesh.indices.begin() + static_cast<std::ptrdiff_t>(3 * i); };
    for (uint i = 1; i < count; ++i) std::swap_ranges(triangle(i), triangle(i + 1), triangle(scramble(i) % i));
    mesh.indices.insert(mesh.indices.end(), {0, 1, kSide, 0, 1, kSide, 5, 5, 6});

    const MeshletSet set = build_meshlets(mesh);
    std::vector<uint> times_seen(count + 3);
    uint faults = 0;
    double radii = 0;
    for (const Meshlet& meshlet : set.meshlets) {
        faults += meshlet.vertex_count > kMeshletVertices || meshlet.triangle_count > kMeshletTriangles ? 1 : 0;
        radii += meshlet.radius;
        for (const Uint2& entry : std::span(set.triangles).subspan(meshlet.first_triangle, meshlet.triangle_count)) {
            ++times_seen.at(entry.y);
            for (uint k = 0; k < 3; ++k) {
                const uint vertex = set.vertices.at(meshlet.first_vertex + (entry.x >> 8 * k & 0xff));
                const double distance = length(Double3(mesh.vertices[vertex].position - meshlet.centre));
                faults += vertex != triangle(entry.y)[k] || distance > meshlet.radius * 1.00001 ? 1 : 0;
            }
        }
    }
    CHECK(faults == 0);
    CHECK((times_seen.back() == 0 && std::ranges::count(times_seen, 1u) == count + 2));
    // A square of 96 of these triangles has a radius of 5.
    CHECK(radii / static_cast<double>(set.meshlets.size()) < 7);
    CHECK(set.meshlets.size() < count / 80);
}

TEST_CASE("a mip level is the mean in linear light, at even and odd sizes") {
    const auto mean = [](uint width, uint height, bool srgb, std::vector<uint> texels) {
        return halve({.width = width, .height = height, .srgb = srgb, .texels = std::move(texels)}).texels.at(0);
    };
    // Half of white is 188 in sRGB, and a third is 156.
    CHECK(mean(2, 2, true, {0xff0040ffu, 0x00ff4000u, 0xff0040ffu, 0x00ff4000u}) == 0x80bc40bcu);
    CHECK(mean(2, 1, true, {0xff0040ffu, 0x00ff4000u}) == 0x80bc40bcu);
    CHECK(mean(2, 2, false, {0xff0040ffu, 0x00ff4000u, 0xff0040ffu, 0x00014000u}) == 0x80404080u);
    CHECK(mean(3, 1, true, {0, 0xffffffffu, 0}) == 0x559c9c9cu);
}

}  // namespace
}  // namespace twinlight::test

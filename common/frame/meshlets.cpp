#include "common/frame/meshlets.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <span>

#include "common/support/parallel.h"

namespace twinlight {
namespace {

/// Larger meshes are cut into patches, which are worked on in parallel and bound the cost of awkward ones.
constexpr std::size_t kPatchTriangles = 32768;

Meshlet enclose(const Mesh& mesh, std::span<const uint> vertices) {
    Bounds bounds;
    for (const uint index : vertices) bounds.add(Double3(mesh.vertices[index].position));
    Meshlet meshlet{.centre = Float3(bounds.centre())};
    for (const uint index : vertices) {
        meshlet.radius =
            std::max(meshlet.radius,
                     static_cast<float>(length(Double3(mesh.vertices[index].position) - Double3(meshlet.centre))));
    }
    return meshlet;
}

/// The library does not say which triangle went where, so each is found again by its vertices.
class TriangleFinder {
public:
    TriangleFinder(std::span<const uint> indices, std::size_t vertex_count)
        : first_(vertex_count + 1), entries_(indices.size() / 3) {
        for (std::size_t i = 0; i < entries_.size(); ++i) ++first_[indices[3 * i] + 1];
        std::partial_sum(first_.begin(), first_.end(), first_.begin());
        std::vector<uint> next = first_;
        for (uint i = 0; i < entries_.size(); ++i) {
            const uint* const corners = &indices[3 * std::size_t{i}];
            entries_[next[corners[0]]++] = {corners[1], corners[2], i, 0};
        }
        for (std::size_t vertex = 0; vertex < vertex_count; ++vertex) std::ranges::sort(around(vertex));
    }

    /// Identical triangles are handed out one after another.
    uint take(uint a, uint b, uint c) {
        const auto found = std::ranges::lower_bound(around(a), Entry{b, c, 0, 0});
        return found[(*found)[3]++][2];
    }

private:
    using Entry = std::array<uint, 4>;  // The other two vertices, the triangle, and how many like it were taken.

    std::span<Entry> around(std::size_t vertex) {
        return std::span(entries_).first(first_[vertex + 1]).subspan(first_[vertex]);
    }

    std::vector<uint> first_;
    std::vector<Entry> entries_;
};

/// The triangles that have three different vertices; if they make several patches, along a space-filling curve.
std::vector<uint> drawn_triangles(const Mesh& mesh) {
    std::vector<uint> triangles;
    for (uint i = 0; i < mesh.indices.size() / 3; ++i) {
        const uint* const t = &mesh.indices[3 * std::size_t{i}];
        if (t[0] != t[1] && t[1] != t[2] && t[2] != t[0]) triangles.push_back(i);
    }
    if (triangles.size() <= kPatchTriangles) return triangles;
    std::vector<Float3> centres(triangles.size());
    for (std::size_t i = 0; i < 3 * triangles.size(); ++i)
        centres[i / 3] += mesh.vertices[mesh.indices[3 * std::size_t{triangles[i / 3]} + i % 3]].position;
    std::vector<uint> places(triangles.size());
    meshopt_spatialSortRemap(places.data(), &centres[0].x, centres.size(), sizeof(Float3));
    std::vector<uint> sorted(triangles.size());
    for (std::size_t i = 0; i < triangles.size(); ++i) sorted[places[i]] = triangles[i];
    return sorted;
}

MeshletSet build_patch(const Mesh& mesh, std::span<const uint> triangles) {
    // The library's work grows with the number of vertices, so the patch's own are numbered afresh.
    std::vector<uint> sources(3 * triangles.size());
    for (std::size_t i = 0; i < sources.size(); ++i)
        sources[i] = mesh.indices[3 * std::size_t{triangles[i / 3]} + i % 3];
    std::vector<uint> indices(sources.size());
    std::vector<uint> mesh_vertices(meshopt_generateVertexRemap(indices.data(), nullptr, sources.size(), sources.data(),
                                                                sources.size(), sizeof(uint)));
    for (std::size_t i = 0; i < sources.size(); ++i) mesh_vertices[indices[i]] = sources[i];
    std::vector<Float3> positions(mesh_vertices.size());
    for (std::size_t i = 0; i < positions.size(); ++i) positions[i] = mesh.vertices[mesh_vertices[i]].position;

    std::vector<meshopt_Meshlet> parts(meshopt_buildMeshletsBound(indices.size(), kMeshletVertices, kMeshletTriangles));
    std::vector<unsigned char> corners(parts.size() * kMeshletTriangles * 3);
    MeshletSet set{.vertices = std::vector<uint>(parts.size() * kMeshletVertices)};
    parts.resize(meshopt_buildMeshlets(parts.data(), set.vertices.data(), corners.data(), indices.data(),
                                       indices.size(), &positions[0].x, positions.size(), sizeof(Float3),
                                       kMeshletVertices, kMeshletTriangles, 0));
    set.vertices.resize(parts.back().vertex_offset + parts.back().vertex_count);

    TriangleFinder finder(indices, positions.size());
    for (const meshopt_Meshlet& part : parts) {
        const auto vertices = std::span(set.vertices).subspan(part.vertex_offset, part.vertex_count);
        const auto first_triangle = static_cast<uint>(set.triangles.size());
        for (std::size_t i = 0; i < part.triangle_count; ++i) {
            const unsigned char* const t = &corners[part.triangle_offset + 3 * i];
            set.triangles.emplace_back(t[0] | t[1] << 8 | t[2] << 16,
                                       triangles[finder.take(vertices[t[0]], vertices[t[1]], vertices[t[2]])]);
        }
        for (uint& vertex : vertices) vertex = mesh_vertices[vertex];
        Meshlet& meshlet = set.meshlets.emplace_back(enclose(mesh, vertices));
        meshlet.first_vertex = part.vertex_offset;
        meshlet.first_triangle = first_triangle;
        meshlet.vertex_count = part.vertex_count;
        meshlet.triangle_count = part.triangle_count;
    }
    return set;
}

}  // namespace

MeshletSet build_meshlets(const Mesh& mesh) {
    const std::vector<uint> triangles = drawn_triangles(mesh);
    std::vector<MeshletSet> patches((triangles.size() + kPatchTriangles - 1) / kPatchTriangles);
    parallel_for(patches.size(), [&](std::size_t i) {
        const auto rest = std::span(triangles).subspan(i * kPatchTriangles);
        patches[i] = build_patch(mesh, rest.first(std::min(rest.size(), kPatchTriangles)));
    });
    MeshletSet set;
    set.triangles.reserve(triangles.size());
    for (const MeshletSet& patch : patches) {
        for (Meshlet meshlet : patch.meshlets) {
            meshlet.first_vertex += static_cast<uint>(set.vertices.size());
            meshlet.first_triangle += static_cast<uint>(set.triangles.size());
            set.meshlets.push_back(meshlet);
        }
        set.vertices.insert(set.vertices.end(), patch.vertices.begin(), patch.vertices.end());
        set.triangles.insert(set.triangles.end(), patch.triangles.begin(), patch.triangles.end());
    }
    return set;
}

}  // namespace twinlight

#include "common/frame/meshlets.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <span>

namespace twinlight {
namespace {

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
    explicit TriangleFinder(const Mesh& mesh) : first_(mesh.vertices.size() + 1), entries_(mesh.indices.size() / 3) {
        for (std::size_t i = 0; i < entries_.size(); ++i) ++first_[mesh.indices[3 * i] + 1];
        std::partial_sum(first_.begin(), first_.end(), first_.begin());
        std::vector<uint> next = first_;
        for (uint i = 0; i < entries_.size(); ++i) {
            const uint* const corners = &mesh.indices[3 * std::size_t{i}];
            entries_[next[corners[0]]++] = {corners[1], corners[2], i, 0};
        }
        for (std::size_t vertex = 0; vertex < mesh.vertices.size(); ++vertex) std::ranges::sort(around(vertex));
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

}  // namespace

MeshletSet build_meshlets(const Mesh& mesh) {
    // A triangle that repeats a vertex has no area.
    std::vector<uint> indices;
    indices.reserve(mesh.indices.size());
    for (std::size_t i = 0; i + 2 < mesh.indices.size(); i += 3) {
        const uint* const t = &mesh.indices[i];
        if (t[0] != t[1] && t[1] != t[2] && t[2] != t[0]) indices.insert(indices.end(), t, t + 3);
    }
    if (indices.empty()) return {};

    std::vector<meshopt_Meshlet> parts(meshopt_buildMeshletsBound(indices.size(), kMeshletVertices, kMeshletTriangles));
    std::vector<unsigned char> corners(parts.size() * kMeshletTriangles * 3);
    MeshletSet set{.vertices = std::vector<uint>(parts.size() * kMeshletVertices)};
    parts.resize(meshopt_buildMeshlets(parts.data(), set.vertices.data(), corners.data(), indices.data(),
                                       indices.size(), &mesh.vertices[0].position.x, mesh.vertices.size(),
                                       sizeof(Vertex), kMeshletVertices, kMeshletTriangles, 0));
    set.vertices.resize(parts.back().vertex_offset + parts.back().vertex_count);

    TriangleFinder finder(mesh);
    for (const meshopt_Meshlet& part : parts) {
        const auto vertices = std::span(set.vertices).subspan(part.vertex_offset, part.vertex_count);
        Meshlet& meshlet = set.meshlets.emplace_back(enclose(mesh, vertices));
        meshlet.first_vertex = part.vertex_offset;
        meshlet.first_triangle = static_cast<uint>(set.triangles.size());
        meshlet.vertex_count = part.vertex_count;
        meshlet.triangle_count = part.triangle_count;
        for (std::size_t i = 0; i < part.triangle_count; ++i) {
            const unsigned char* const t = &corners[part.triangle_offset + 3 * i];
            set.triangles.emplace_back(t[0] | t[1] << 8 | t[2] << 16,
                                       finder.take(vertices[t[0]], vertices[t[1]], vertices[t[2]]));
        }
    }
    return set;
}

}  // namespace twinlight

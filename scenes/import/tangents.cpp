// The weighting is that of Mikkelsen, "Simulation of Wrinkled Surfaces Revisited" (2008), which glTF prescribes.
#include "scenes/import/tangents.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <array>

#include "common/math/functions.h"
#include "common/math/packing.h"
#include "scenes/import/assembly.h"

namespace twinlight {
namespace {

/// What two vertices must have in common to share a tangent.
struct Site {
    Float3 position;
    uint normal;
    Float2 uv;
};

enum Side : std::uint8_t { kUnmirrored, kMirrored, kEither };

Double3 flattened(const Double3& v, const Double3& normal) { return normalized(v - normal * dot(v, normal)); }

std::vector<Site> sites_of(const Mesh& mesh, const TextureMap& map) {
    std::vector<Site> sites;
    sites.reserve(mesh.vertices.size());
    for (const Vertex& vertex : mesh.vertices) {
        const Float2 uv = map.second_uv ? mesh.second_uvs[sites.size()] : vertex.uv;
        sites.push_back({vertex.position, vertex.normal, {dot2(xy(map.u_from_uv), uv), dot2(xy(map.v_from_uv), uv)}});
    }
    return sites;
}

uint copy_vertex(Mesh& mesh, uint vertex) {
    const auto copy = [&](auto& values) {
        if (!values.empty()) append(values, values[vertex]);
    };
    copy(mesh.second_uvs);
    copy(mesh.influences);
    for (MorphTarget& target : mesh.morph_targets) {
        copy(target.positions);
        copy(target.normals);
    }
    return append(mesh.vertices, mesh.vertices[vertex]);
}

void set_tangent(Vertex& vertex, const Float3& sum, Side side) {
    const Float3 along =
        sum == Float3() ? basis_around(unpack_direction(vertex.normal)).x : Float3(normalized(Double3(sum)));
    vertex.tangent = pack_tangent(along, side == kMirrored ? -1.0f : 1.0f);
}

}  // namespace

void add_tangents(Mesh& mesh, const TextureMap& map) {
    if (mesh.has_tangents || !mesh.has_normals || mesh.indices.empty() || (map.second_uv && mesh.second_uvs.empty()))
        return;
    const std::vector<Site> sites = sites_of(mesh, map);
    std::vector<uint> welded(sites.size());
    std::vector<std::array<Float3, 2>> sums(
        meshopt_generateVertexRemap(welded.data(), nullptr, sites.size(), sites.data(), sites.size(), sizeof(Site)));

    std::vector<Side> sides(mesh.indices.size() / 3, kEither);
    for (std::size_t triangle = 0; triangle < sides.size(); ++triangle) {
        const uint* const corners = &mesh.indices[3 * triangle];
        const auto edge = [&](int from, int to) {
            return Double3(sites[corners[to % 3]].position) - Double3(sites[corners[from]].position);
        };
        const Float2 ab = sites[corners[1]].uv - sites[corners[0]].uv;
        const Float2 ac = sites[corners[2]].uv - sites[corners[0]].uv;
        const double area = double{ab.x} * ac.y - double{ab.y} * ac.x;
        if (area == 0) continue;
        // v grows down the image, so an unmirrored map winds against the triangle.
        const Side side = sides[triangle] = area < 0 ? kUnmirrored : kMirrored;
        const Double3 along_u = (edge(0, 1) * double{ac.y} - edge(0, 2) * double{ab.y}) * (area < 0 ? -1.0 : 1.0);
        for (int k = 0; k < 3; ++k) {
            const Double3 normal(unpack_direction(sites[corners[k]].normal));
            const double cosine = dot(flattened(edge(k, k + 1), normal), flattened(edge(k, k + 2), normal));
            sums[welded[corners[k]]][side] +=
                Float3(flattened(along_u, normal)) * arc_cosine(static_cast<float>(cosine));
        }
    }
    if (std::ranges::all_of(sides, [](Side side) { return side == kEither; })) return;

    // The first triangle to use a vertex keeps it, and any of the other side share a copy.
    std::vector<std::array<uint, 2>> versions(sites.size(), {kNone, kNone});
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        const uint vertex = mesh.indices[i];
        const Side side = sides[i / 3] == kMirrored ? kMirrored : kUnmirrored;
        uint& version = versions[vertex][side];
        if (version == kNone) {
            version = versions[vertex][1 - side] == kNone ? vertex : copy_vertex(mesh, vertex);
            set_tangent(mesh.vertices[version], sums[welded[vertex]][side], side);
        }
        mesh.indices[i] = version;
    }
    mesh.has_tangents = true;
}

std::optional<TextureMap> tangent_map(const Material& material) {
    for (const uint kind : {kMapNormal, kMapClearcoatNormal, kMapAnisotropy}) {
        const auto found = std::ranges::find(material.maps, kind, &TextureMap::kind);
        if (found != material.maps.end()) return *found;
    }
    return material.anisotropy > 0 ? std::optional(TextureMap()) : std::nullopt;
}

}  // namespace twinlight

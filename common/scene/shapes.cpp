#include "common/scene/shapes.h"

#include "common/math/functions.h"
#include "common/math/packing.h"

namespace twinlight {
namespace {

constexpr uint kSegments = 64;
constexpr uint kSphereRings = 32;
constexpr uint kWhite = 0xffffffffu;

/// Seen from the front with `tangent` to the right, v grows downwards, as in glTF.
Vertex make_vertex(const Float3& position, const Float3& normal, const Float3& tangent, const Float2& uv) {
    return {position, pack_direction(normal), uv, pack_tangent(tangent, 1.0f), kWhite};
}

/// Leaves out the triangles that a pole collapses.
void add_triangle(Mesh& mesh, uint a, uint b, uint c) {
    const auto same = [&](uint i, uint j) { return mesh.vertices[i].position == mesh.vertices[j].position; };
    if (!same(a, b) && !same(b, c) && !same(c, a)) mesh.indices.insert(mesh.indices.end(), {a, b, c});
}

/// Columns run to the right and rows downwards, seen from the front.
void add_grid(Mesh& mesh, uint columns, uint rows, const auto& vertex_at) {
    const auto first = static_cast<uint>(mesh.vertices.size());
    for (uint row = 0; row <= rows; ++row) {
        for (uint column = 0; column <= columns; ++column) {
            const Float2 uv(to_real(column) / to_real(columns), to_real(row) / to_real(rows));
            mesh.vertices.push_back(vertex_at(uv, column, row));
        }
    }
    for (uint row = 0; row < rows; ++row) {
        for (uint column = 0; column < columns; ++column) {
            const uint above = first + row * (columns + 1) + column;
            const uint below = above + columns + 1;
            add_triangle(mesh, above, below, below + 1);
            add_triangle(mesh, above, below + 1, above + 1);
        }
    }
}

/// A flat convex face whose corners, counter-clockwise, are given as texture coordinates.
void add_face(Mesh& mesh, const Float3& centre, const Float3& right, const Float3& up,
              std::span<const Float2> corners) {
    const auto first = static_cast<uint>(mesh.vertices.size());
    for (const Float2& uv : corners) {
        const Float3 position = centre + right * (uv.x - 0.5f) + up * (0.5f - uv.y);
        mesh.vertices.push_back(make_vertex(position, cross3(right, up), right, uv));
    }
    for (uint i = 2; i < corners.size(); ++i) add_triangle(mesh, first, first + i - 1, first + i);
}

constexpr std::array<Float2, 4> kSquare = {{{0, 0}, {0, 1}, {1, 1}, {1, 0}}};
constexpr Float3 kX{1, 0, 0};
constexpr Float3 kY{0, 1, 0};
constexpr Float3 kZ{0, 0, 1};

/// A face that lies in a side of the unit cube.
void add_side(Mesh& mesh, const Float3& right, const Float3& up, std::span<const Float2> corners = kSquare) {
    add_face(mesh, cross3(right, up) * 0.5f, right, up, corners);
}

/// The horizontal direction `u` of the way round, starting from the back, so that the seam is seldom seen.
Float3 around(float u) {
    const Float2 point = circle_point(u);
    return {-point.y, 0, -point.x};
}

void add_box(Mesh& mesh) {
    for (const Float3& right : {kX, -kZ, -kX, kZ}) add_side(mesh, right, kY);
    add_side(mesh, kX, -kZ);
    add_side(mesh, kX, kZ);
}

void add_sphere(Mesh& mesh) {
    add_grid(mesh, kSegments, kSphereRings, [](const Float2& uv, uint /*column*/, uint /*row*/) {
        const Float2 latitude = circle_point(uv.y * 0.5f);
        const Float3 normal = around(uv.x) * latitude.y + kY * latitude.x;
        return make_vertex(normal * 0.5f, normal, cross3(kY, around(uv.x)), uv);
    });
}

void add_cylinder(Mesh& mesh) {
    // Rounded to what the caps' texture coordinates hold exactly, so that the rims meet.
    const auto rim = [](float u) { return around(u) * 0.5f + 1.0f - 1.0f; };
    add_grid(mesh, kSegments, 1, [&](const Float2& uv, uint /*column*/, uint /*row*/) {
        return make_vertex(rim(uv.x) + kY * (0.5f - uv.y), around(uv.x), cross3(kY, around(uv.x)), uv);
    });
    for (const float side : {1.0f, -1.0f}) {
        std::array<Float2, kSegments> corners;
        for (uint i = 0; i < kSegments; ++i) {
            const Float3 point = rim(to_real(side > 0 ? i : kSegments - i) / kSegments);
            corners[i] = Float2(point.x, side * point.z) + 0.5f;
        }
        add_side(mesh, kX, -kZ * side, corners);
    }
}

void add_wedge(Mesh& mesh) {
    add_side(mesh, kX, kZ);
    add_side(mesh, -kX, kY);
    add_side(mesh, kZ, kY, std::span(kSquare).first(3));
    add_side(mesh, -kZ, kY, std::span(kSquare).last(3));
    add_face(mesh, {}, kX, kY - kZ, kSquare);
}

std::shared_ptr<const Mesh> build(Shape shape, void (*add)(Mesh&)) {
    Mesh mesh{.name = std::string(kShapeNames[static_cast<uint>(shape)]), .has_tangents = true};
    add(mesh);
    return std::make_shared<const Mesh>(std::move(mesh));
}

}  // namespace

std::shared_ptr<const Mesh> unit_mesh(Shape shape) {
    static const std::array kMeshes = {build(Shape::kBox, add_box), build(Shape::kSphere, add_sphere),
                                       build(Shape::kCylinder, add_cylinder), build(Shape::kWedge, add_wedge)};
    return kMeshes.at(static_cast<uint>(shape));
}

Mesh terrain_mesh(std::span<const float> heights, uint columns, const Float3& size) {
    const Uint2 last(columns - 1, static_cast<uint>(heights.size() / columns) - 1);
    const auto point = [&](uint x, uint z) {
        return size * Float3(to_real(x) / to_real(last.x) - 0.5f, heights[std::size_t{z} * columns + x],
                             to_real(z) / to_real(last.y) - 0.5f);
    };
    Mesh mesh{.name = "terrain", .has_tangents = true};
    mesh.vertices.reserve(heights.size());
    mesh.indices.reserve(heights.size() * 6);
    add_grid(mesh, last.x, last.y, [&](const Float2& uv, uint x, uint z) {
        const Float3 along_x = rescale(point(min(x + 1, last.x), z) - point(max(x, 1u) - 1, z));
        const Float3 along_z = rescale(point(x, min(z + 1, last.y)) - point(x, max(z, 1u) - 1));
        return make_vertex(point(x, z), cross3(along_z, along_x), along_x, uv);
    });
    return mesh;
}

}  // namespace twinlight

#include "scenes/import/gltf/primitive.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/math/packing.h"
#include "scenes/import/gltf/draco.h"

namespace twinlight::gltf {
namespace {

enum Mode : uint { kTriangles = 4, kStrip, kFan };

uint mode_of(const DocumentField& primitive) {
    return primitive["mode"] ? static_cast<uint>(primitive["mode"].whole(0, kFan)) : kTriangles;
}

std::size_t triangle_count(uint mode, std::size_t corners) {
    return mode == kTriangles ? corners / 3 : std::max<std::size_t>(corners, 2) - 2;
}

Float3 float3(const Double4& v) { return Float3(Double3(v.x, v.y, v.z)); }
Float2 float2(const Double4& v) { return xy(Float4(v)); }
Float3 direction(const Double4& v) { return Float3(normalized({v.x, v.y, v.z})); }

class PrimitiveReader {
public:
    PrimitiveReader(File& file, const DocumentField& primitive, Assembly& assembly)
        : file_(file), primitive_(primitive), assembly_(assembly) {
        if (const DocumentField draco = primitive["extensions"]["KHR_draco_mesh_compression"])
            draco_ = decode_draco(file, primitive, draco);
    }

    Mesh read() {
        const Accessor positions = attribute("POSITION", 3, 3).value();
        vertex_count_ = positions.count();
        mesh_.indices = draco_ ? std::move(draco_->indices) : read_indices();
        keep_used_vertices();
        mesh_.vertices.resize(used_.size(), {.normal = pack_direction({0, 1, 0}), .color = kNone});
        for (std::size_t i = 0; i < used_.size(); ++i) mesh_.vertices[i].position = float3(positions.vector(used_[i]));
        read_surface();
        read_influences();
        read_morph_targets();
        return std::move(mesh_);
    }

private:
    std::optional<Accessor> attribute(std::string_view name, uint least_width, uint most_width) {
        const DocumentField index = primitive_["attributes"][name];
        if (!index) return {};
        const bool compressed = draco_ && draco_->attributes.contains(name);
        Accessor accessor = compressed ? draco_->attributes.at(name)
                                       : Accessor(file_, file_.at("accessors", index), least_width, most_width);
        if (accessor.width() < least_width || accessor.width() > most_width)
            index.fail("has the wrong number of components");
        if (accessor.count() < vertex_count_)
            index.fail(fmt::format("has {} elements for {} positions", accessor.count(), vertex_count_));
        return accessor;
    }

    /// Calls `store(vertex, value)` for each vertex, and returns whether there is such an attribute.
    bool each_value(std::string_view name, uint least_width, uint most_width, const auto& store) {
        const std::optional<Accessor> accessor = attribute(name, least_width, most_width);
        for (std::size_t i = 0; accessor && i < used_.size(); ++i) store(i, accessor->vector(used_[i], {0, 0, 0, 1}));
        return accessor.has_value();
    }

    std::vector<uint> read_indices() {
        std::optional<Accessor> listed;
        if (primitive_["indices"]) listed.emplace(file_, file_.at("accessors", primitive_["indices"]), 1, 1);
        const uint mode = mode_of(primitive_);
        std::vector<uint> indices(3 * triangle_count(mode, listed ? listed->count() : vertex_count_));
        for (std::size_t i = 0; i < indices.size() / 3; ++i) {
            std::array corners = {3 * i, 3 * i + 1, 3 * i + 2};
            if (mode == kStrip) corners = {i, i + 1 + i % 2, i + 2 - i % 2};
            if (mode == kFan) corners = {i + 1, i + 2, 0};
            for (std::size_t k = 0; k < 3; ++k)
                indices[3 * i + k] = listed ? listed->index(corners[k]) : static_cast<uint>(corners[k]);
        }
        return indices;
    }

    /// Many primitives may each use a little of one large accessor.
    void keep_used_vertices() {
        if (mesh_.indices.empty()) return;
        const auto [first, last] = std::ranges::minmax(mesh_.indices);
        if (last >= vertex_count_)
            primitive_["indices"].fail(fmt::format("names vertex {} of only {}", last, vertex_count_));
        constexpr std::size_t kSparsestTable = 16;
        if (last - first > kSparsestTable * mesh_.indices.size()) {
            const std::set<uint> distinct(mesh_.indices.begin(), mesh_.indices.end());
            used_.assign(distinct.begin(), distinct.end());
            for (uint& index : mesh_.indices)
                index = static_cast<uint>(std::ranges::lower_bound(used_, index) - used_.begin());
            return;
        }
        std::vector<uint> places(last - first + 1, kNone);
        for (const uint index : mesh_.indices) places[index - first] = 0;
        for (uint i = 0; i < places.size(); ++i) {
            if (places[i] != kNone) places[i] = append(used_, first + i);
        }
        for (uint& index : mesh_.indices) index = places[index - first];
    }

    void read_surface() {
        auto& vertices = mesh_.vertices;
        std::vector<bool> lacks_normal(vertices.size());
        mesh_.has_normals = each_value("NORMAL", 3, 3, [&](std::size_t i, const Double4& normal) {
            lacks_normal[i] = direction(normal) == Float3();
            vertices[i].normal = pack_direction(direction(normal));
        });
        if (std::find(lacks_normal.begin(), lacks_normal.end(), true) != lacks_normal.end()) mend_normals(lacks_normal);
        mesh_.has_tangents =
            mesh_.has_normals && each_value("TANGENT", 3, 4, [&](std::size_t i, const Double4& tangent) {
                const Float3 along = direction(tangent) == Float3()
                                         ? basis_around(unpack_direction(vertices[i].normal)).x
                                         : direction(tangent);
                vertices[i].tangent = pack_tangent(along, static_cast<float>(tangent.w));
            });
        each_value("TEXCOORD_0", 2, 2, [&](std::size_t i, const Double4& uv) { vertices[i].uv = float2(uv); });
        each_value("TEXCOORD_1", 2, 2,
                   [&](std::size_t /*i*/, const Double4& uv) { mesh_.second_uvs.push_back(float2(uv)); });
        mesh_.has_colors = each_value("COLOR_0", 3, 4, [&](std::size_t i, const Double4& color) {
            vertices[i].color = pack_unorm8x4(Float4(color));
        });
    }

    /// A normal of no length becomes the mean of the triangles around it.
    void mend_normals(const std::vector<bool>& lacks_normal) {
        std::vector<Double3> sums(mesh_.vertices.size());
        for (std::size_t i = 0; i < mesh_.indices.size(); i += 3) {
            const auto corner = [&](std::size_t k) { return Double3(mesh_.vertices[mesh_.indices[i + k]].position); };
            const Double3 area = cross(corner(1) - corner(0), corner(2) - corner(0));
            for (std::size_t k = 0; k < 3; ++k) sums[mesh_.indices[i + k]] += area;
        }
        for (std::size_t i = 0; i < sums.size(); ++i) {
            if (lacks_normal[i]) mesh_.vertices[i].normal = pack_direction(Float3(normalized(sums[i])));
        }
    }

    void read_influences() {
        std::vector<std::pair<Accessor, Accessor>> sets;
        while (const auto joints = attribute(fmt::format("JOINTS_{}", sets.size()), 4, 4)) {
            const auto weights = attribute(fmt::format("WEIGHTS_{}", sets.size()), 4, 4);
            if (!weights) primitive_["attributes"].fail("has joints without weights");
            sets.emplace_back(*joints, *weights);
        }
        if (sets.empty()) return;
        bool dropped = false;
        std::vector<std::pair<double, uint>> pulls;
        for (const uint vertex : used_) {
            pulls.clear();
            for (const auto& [joints, weights] : sets) {
                for (uint k = 0; k < 4; ++k) {
                    if (weights.at(vertex, k) > 0) pulls.emplace_back(weights.at(vertex, k), joints.index(vertex, k));
                }
            }
            std::ranges::sort(pulls, std::greater());
            dropped = dropped || pulls.size() > 4;
            if (pulls.empty()) pulls.emplace_back(1, 0);
            pulls.resize(4, {0, pulls.front().second});
            const double total = pulls[0].first + pulls[1].first + pulls[2].first + pulls[3].first;
            const auto share = [&](int k) { return static_cast<float>(pulls[k].first / total); };
            mesh_.influences.push_back({{pulls[0].second, pulls[1].second, pulls[2].second, pulls[3].second},
                                        {share(0), share(1), share(2), share(3)}});
        }
        if (dropped) assembly_.warn(primitive_, "has vertices with more than four joints; the weakest are left out");
    }

    void read_morph_targets() {
        for (const DocumentField& target : primitive_["targets"].items()) {
            const auto offsets = [&](std::string_view name, bool wanted) {
                std::vector<Float3> values;
                if (!wanted || !target[name]) return values;
                const Accessor accessor(file_, file_.at("accessors", target[name]), 3, 4);
                for (const uint vertex : used_) values.push_back(float3(accessor.vector(vertex)));
                return values;
            };
            mesh_.morph_targets.push_back({offsets("POSITION", true), offsets("NORMAL", mesh_.has_normals),
                                           offsets("TANGENT", mesh_.has_tangents)});
            mesh_.morph_targets.back().positions.resize(used_.size());
            if (target["TEXCOORD_0"] || target["TEXCOORD_1"] || target["COLOR_0"])
                assembly_.warn(primitive_, "morphs colours or texture coordinates, which is left out");
        }
    }

    File& file_;
    DocumentField primitive_;
    Assembly& assembly_;
    std::optional<DracoMesh> draco_;
    std::size_t vertex_count_ = 0;
    std::vector<uint> used_;  ///< The file's number for each vertex that is kept.
    Mesh mesh_;
};

}  // namespace

Demand measure_primitive(const File& file, const DocumentField& primitive, Assembly& assembly) {
    const uint mode = mode_of(primitive);
    const DocumentField positions = primitive["attributes"]["POSITION"];
    if (mode < kTriangles || !positions) {
        assembly.warn(primitive, !positions  ? "has no positions and is left out"
                                 : mode == 0 ? "is made of points, which are left out"
                                             : "is made of lines, which are left out");
        return {};
    }
    const std::size_t vertices = Accessor::declared_count(file.at("accessors", positions));
    const std::size_t corners =
        primitive["indices"] ? Accessor::declared_count(file.at("accessors", primitive["indices"])) : vertices;
    const std::size_t targets = primitive["targets"].size();
    primitive.check(kMorphTargetLimit, targets);
    return {.triangles = triangle_count(mode, corners), .vertices = std::min(vertices, corners) * (1 + targets)};
}

std::string geometry_key(const DocumentField& primitive) {
    const DocumentField draco = primitive["extensions"]["KHR_draco_mesh_compression"];
    std::string key = fmt::format("{} {} {}", mode_of(primitive), primitive["indices"].number_or(-1),
                                  draco["bufferView"].number_or(-1));
    const auto add = [&](const DocumentField& accessors) {
        key += '\n';
        for (const std::string_view name : accessors.keys())
            key += fmt::format("{}:{} {},", name.size(), name, accessors[name].number());
    };
    add(primitive["attributes"]);
    add(draco["attributes"]);
    for (const DocumentField& target : primitive["targets"].items()) add(target);
    return key;
}

Mesh read_primitive(File& file, const DocumentField& primitive, Assembly& assembly) {
    return PrimitiveReader(file, primitive, assembly).read();
}

}  // namespace twinlight::gltf

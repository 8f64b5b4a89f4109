// Meshes, images and materials: what objects in a scene are made of.
//
// Packs store these structs member by member, by name. Add members freely; never rename one or change its meaning.
#pragma once

#include <string>
#include <vector>

#include "common/layout/material.h"
#include "common/scene/transform.h"

namespace twinlight {

/// Stands for "none" wherever a scene refers to an entry of one of its lists.
constexpr uint kNone = 0xffffffffu;

/// Up to four joints of the object's skin and their weights, which sum to 1.
struct Influence {
    Uint4 joints;
    Float4 weights;
};

/// Offsets for every vertex. `normals` and `tangents` may be empty.
struct MorphTarget {
    std::vector<Float3> positions;
    std::vector<Float3> normals;
    std::vector<Float3> tangents;
};

/// Triangles, counter-clockwise from the front.
struct Mesh {
    std::string name;
    std::vector<Vertex> vertices;
    std::vector<uint> indices;
    bool has_normals = true;    ///< Without them it is shaded flat.
    bool has_tangents = false;  ///< Without them, they follow each triangle's texture coordinates.
    bool has_colors = false;
    std::vector<Float2> second_uvs;     ///< Empty, or one for each vertex.
    std::vector<Influence> influences;  ///< Empty, or one for each vertex.
    std::vector<MorphTarget> morph_targets;
};

/// RGBA, a byte each with red lowest, top row first. The planner makes the mip levels.
struct Image {
    std::string name;
    uint width = 0;
    uint height = 0;
    bool srgb = false;  ///< Of the colour channels; alpha is always linear.
    std::vector<uint> texels;
};

/// Linear radiance over latitude and longitude, top row up. Its centre looks along +X and u grows towards +Z.
struct Panorama {
    uint width = 0;
    uint height = 0;
    std::vector<Float3> texels;
};

struct TextureMap {
    uint kind = kMapBaseColor;
    uint image = 0;
    bool second_uv = false;
    Float3 u_from_uv{1, 0, 0};  ///< The rows of a 2 x 3 matrix.
    Float3 v_from_uv{0, 1, 0};
    Uint2 wrap{kWrapRepeat, kWrapRepeat};
    bool nearest = false;
    bool mipmapped = true;
};

enum class AlphaMode : uint { kOpaque, kMask, kBlend };

/// glTF's metal-roughness material and its extensions, with their meanings.
struct Material {
    std::string name;
    Float4 base_color{1, 1, 1, 1};
    float metallic = 0;
    float roughness = 0.5f;
    Float3 emissive;  ///< In nits, with any emissive strength multiplied in.
    float normal_scale = 1;
    float occlusion_strength = 1;
    AlphaMode alpha_mode = AlphaMode::kOpaque;
    float alpha_cutoff = 0.5f;
    bool double_sided = false;
    bool unlit = false;
    float ior = 1.5f;
    float specular = 1;
    Float3 specular_color{1, 1, 1};
    float clearcoat = 0;
    float clearcoat_roughness = 0;
    float clearcoat_normal_scale = 1;
    Float3 sheen_color;
    float sheen_roughness = 0;
    float anisotropy = 0;
    float anisotropy_rotation = 0;  ///< Radians.
    float transmission = 0;
    float thickness = 0;             ///< In the mesh's own space; 0 is a thin wall.
    float attenuation_distance = 0;  ///< Metres; 0 is no absorption.
    Float3 attenuation_color{1, 1, 1};
    float diffuse_transmission = 0;
    Float3 diffuse_transmission_color{1, 1, 1};
    float subsurface = 0;
    Float3 subsurface_color{1, 1, 1};
    float iridescence = 0;
    float iridescence_ior = 1.3f;
    Float2 iridescence_thickness{100, 400};  ///< Nanometres, least and most.
    std::vector<TextureMap> maps;            ///< At most one of each kind.
};

Bounds bounds_of(const Mesh& mesh);

/// The next mip level: half the size, rounded down, averaged in linear light.
Image halve(const Image& image);

}  // namespace twinlight

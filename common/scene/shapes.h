// Meshes that need no model file.
#pragma once

#include <array>
#include <memory>
#include <span>

#include "common/scene/assets.h"

namespace twinlight {

/// A cylinder stands along Y. A wedge is a ramp that rises from its +Z edge to its -Z face.
enum class Shape : uint { kBox, kSphere, kCylinder, kWedge };

constexpr std::array<std::string_view, 4> kShapeNames = {"box", "sphere", "cylinder", "wedge"};

/// Fills the cube from -0.5 to 0.5, with normals, tangents and texture coordinates. Every call shares one mesh.
std::shared_ptr<const Mesh> unit_mesh(Shape shape);

/// A vertex for each of `heights`, whose rows of `columns` run along +X and follow one another along +Z. The mesh is
/// centred on X and Z, and a height of 1 is `size.y`. There must be at least two rows and two columns.
Mesh terrain_mesh(std::span<const float> heights, uint columns, const Float3& size);

}  // namespace twinlight

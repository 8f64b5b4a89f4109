// The conditions under which the planner and the backends can trust a scene.
#pragma once

#include <variant>

#include "common/scene/limits.h"
#include "common/scene/scene.h"

namespace twinlight {

/// Throws InputError, naming the element, unless every index, size and number is in range and no limit is passed.
void validate(const Scene& scene);

using SceneEntry = std::variant<const RenderOptions*, const Camera*, const Environment*, const Sun*, const Image*,
                                const Material*, const Mesh*, const Node*, const Skin*, const Object*, const Light*,
                                const Probe*, const Volume*, const Track*>;

/// The checks that `validate` makes on one entry for a valid scene, except for a node's parent and the scene's totals.
void validate_entry(const Scene& scene, const SceneEntry& entry);

/// Calls `visit(name, member, interval)` for each number and vector of a material, under its name in a scene file.
void for_each_value(auto& material, const auto& visit) {
    visit("base_color", material.base_color, kFraction);
    visit("metallic", material.metallic, kFraction);
    visit("roughness", material.roughness, kFraction);
    visit("emissive", material.emissive, kNonNegative);
    visit("normal_scale", material.normal_scale, kAnyValue);
    visit("occlusion_strength", material.occlusion_strength, kFraction);
    visit("alpha_cutoff", material.alpha_cutoff, kNonNegative);
    visit("ior", material.ior, kRefractiveIndex);
    visit("specular", material.specular, kFraction);
    visit("specular_color", material.specular_color, kNonNegative);
    visit("clearcoat", material.clearcoat, kFraction);
    visit("clearcoat_roughness", material.clearcoat_roughness, kFraction);
    visit("clearcoat_normal_scale", material.clearcoat_normal_scale, kAnyValue);
    visit("sheen_color", material.sheen_color, kFraction);
    visit("sheen_roughness", material.sheen_roughness, kFraction);
    visit("anisotropy", material.anisotropy, kFraction);
    visit("anisotropy_rotation", material.anisotropy_rotation, Interval{-1e6, 1e6});
    visit("transmission", material.transmission, kFraction);
    visit("thickness", material.thickness, kNonNegative);
    visit("attenuation_distance", material.attenuation_distance, kNonNegative);
    visit("attenuation_color", material.attenuation_color, kFraction);
    visit("diffuse_transmission", material.diffuse_transmission, kFraction);
    visit("diffuse_transmission_color", material.diffuse_transmission_color, kFraction);
    visit("subsurface", material.subsurface, kFraction);
    visit("subsurface_color", material.subsurface_color, kFraction);
    visit("iridescence", material.iridescence, kFraction);
    visit("iridescence_ior", material.iridescence_ior, kRefractiveIndex);
    visit("iridescence_thickness", material.iridescence_thickness, kNonNegative);
}

/// Calls `visit` on a number, or on each component of a vector.
void for_each_component(auto& value, const auto& visit) {
    if constexpr (requires { value.x; }) {
        visit(value.x);
        visit(value.y);
        if constexpr (requires { value.z; }) visit(value.z);
        if constexpr (requires { value.w; }) visit(value.w);
    } else {
        visit(value);
    }
}

/// What each key of a track holds.
struct KeyShape {
    std::size_t width;  ///< 0 for morph weights, of which the node gives the number.
    Interval interval;
};
KeyShape key_shape(Property property);

}  // namespace twinlight

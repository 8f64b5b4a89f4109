// Quality settings: a profile, and any values that override it.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "common/math/plain.h"

namespace twinlight {

enum class LightCulling { kClusters, kTree, kNone };
enum class Reflections { kOff, kComposite, kLobe };
enum class MathMode { kExact, kNative };

/// A setting as a user types it.
struct Override {
    std::string key;
    std::string value;
};

/// The defaults are the `high` profile.
struct Settings {
    LightCulling light_culling = LightCulling::kClusters;
    bool shadow_cache = true;
    bool soft_shadows = true;
    bool contact_shadows = true;
    bool ambient_occlusion = true;
    bool indirect_light = true;
    bool temporal = true;
    bool screen_space = true;
    Reflections reflections = Reflections::kComposite;
    float shadow_distance = 100;  ///< Metres.
    uint shadow_map_size = 2048;
    uint local_shadow_map_size = 512;
    uint max_texture_size = 16384;
    float reflection_intensity = 1;
    float reflection_thickness = 0.6f;  ///< Studs.
    float reflection_roughness_cutoff = 0.5f;
    uint samples = 1;
    MathMode math = MathMode::kExact;

    // Budgets that only the profile chooses.
    uint occlusion_slices = 3;
    uint occlusion_steps = 4;
    uint reflection_steps = 32;
    uint reflection_refinements = 5;
    uint lobe_neighbours = 8;
    uint texture_taps = 4;
    bool depth_mips = true;
    bool stereo = false;

    std::string profile = "high";
    std::vector<std::string>
        overridden;  ///< The keys that the user set, so that the planner can say when it cannot comply.

    bool operator==(const Settings&) const = default;
};

std::span<const std::string_view> profile_names();
std::span<const std::string_view> setting_names();

/// Later overrides win. Throws InputError for an unknown profile or key, or a value that the key does not take.
Settings make_settings(std::string_view profile, std::span<const Override> overrides = {});

/// Every setting that a user can type, with its value.
std::vector<Override> list_settings(const Settings& settings);

}  // namespace twinlight

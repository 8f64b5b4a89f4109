#include "common/scene/settings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "common/scene/setting_choices.h"
#include "common/support/error.h"
#include "common/support/spelling.h"

namespace twinlight {
namespace {

constexpr std::array<std::string_view, 6> kProfiles = {"low", "medium", "high", "ultra", "headset", "mobile"};

Settings profile_settings(std::string_view name) {
    if (std::ranges::find(kProfiles, name) == kProfiles.end()) {
        throw InputError(fmt::format("unknown profile '{}'; the profiles are {}", name, fmt::join(kProfiles, ", ")));
    }
    Settings s{.profile = std::string(name)};
    if (name == "high") return s;
    if (name == "ultra") {
        s.shadow_map_size = 4096;
        s.local_shadow_map_size = 1024;
        s.occlusion_slices = 4;
        s.occlusion_steps = 8;
        s.reflection_steps = 64;
        s.reflection_refinements = 6;
        s.lobe_neighbours = 12;
        s.texture_taps = 8;
        return s;
    }
    const bool medium = name == "medium";
    const bool headset = name == "headset";
    s.shadow_map_size = 1024;
    s.local_shadow_map_size = medium ? 512 : 256;
    s.soft_shadows = s.contact_shadows = s.indirect_light = false;
    s.ambient_occlusion = medium || headset;
    s.occlusion_slices = medium ? 2 : 1;
    s.reflections = Reflections::kOff;
    s.reflection_steps = medium ? 16 : 12;
    s.reflection_refinements = medium ? 4 : 3;
    s.lobe_neighbours = 4;
    s.texture_taps = medium || headset ? 2 : 1;
    s.temporal = !headset;
    s.samples = headset ? 4 : 1;
    s.stereo = headset;
    s.depth_mips = !headset && name != "mobile";
    s.shadow_cache = name != "mobile";
    return s;
}

/// A value named by a word; the word's place in the list is the value's number, unless `values` gives the numbers.
struct Words {
    std::vector<std::string_view> names;
    std::vector<uint> values;

    template <class T>
    void parse(std::string_view key, std::string_view text, T& value) const {
        const auto found = std::ranges::find(names, text);
        if (found == names.end())
            throw InputError(fmt::format("{} is one of {}, not '{}'", key, fmt::join(names, ", "), text));
        const auto place = static_cast<uint>(found - names.begin());
        value = static_cast<T>(values.empty() ? place : values[place]);
    }

    template <class T>
    std::string print(T value) const {
        return values.empty() ? std::string(names.at(static_cast<std::size_t>(value)))
                              : std::to_string(static_cast<uint>(value));
    }
};

struct Range {
    double least;
    double most;

    template <class T>
    void parse(std::string_view key, std::string_view text, T& value) const {
        double number = 0;
        const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
        const bool whole = !std::is_integral_v<T> || number == std::floor(number);
        if (error != std::errc() || end != text.data() + text.size() || !whole ||
            !(number >= least && number <= most)) {
            throw InputError(fmt::format("{} is a {}number from {} to {}, not '{}'", key,
                                         std::is_integral_v<T> ? "whole " : "", least, most, text));
        }
        value = static_cast<T>(number);
    }

    std::string print(auto value) const { return fmt::format("{}", value); }
};

void for_each_setting(auto& s, const auto& visit) {
    const Words yes_or_no{{"false", "true"}};
    visit("light_culling", s.light_culling, Words{{"clusters", "tree", "none"}});
    visit("shadow_cache", s.shadow_cache, yes_or_no);
    visit("soft_shadows", s.soft_shadows, yes_or_no);
    visit("contact_shadows", s.contact_shadows, yes_or_no);
    visit("ambient_occlusion", s.ambient_occlusion, yes_or_no);
    visit("indirect_light", s.indirect_light, yes_or_no);
    visit("temporal", s.temporal, yes_or_no);
    visit("screen_space", s.screen_space, yes_or_no);
    visit("reflections", s.reflections, Words{{"off", "composite", "lobe"}});
    visit("shadow_distance", s.shadow_distance, Range{0.001, 100000});
    visit("shadow_map_size", s.shadow_map_size, Range{64, 8192});
    visit("local_shadow_map_size", s.local_shadow_map_size, Range{16, 4096});
    visit("max_texture_size", s.max_texture_size, Range{1, 16384});
    visit("reflection_intensity", s.reflection_intensity, Range{0, 1});
    visit("reflection_thickness", s.reflection_thickness, Range{0.001, 1000});
    visit("reflection_roughness_cutoff", s.reflection_roughness_cutoff, Range{0, 1});
    visit("samples", s.samples, Words{{"1", "4"}, {1, 4}});
    visit("math", s.math, Words{{"exact", "native"}});
}

}  // namespace

std::span<const std::string_view> profile_names() { return kProfiles; }

std::span<const std::string_view> setting_names() {
    static const auto kNames = [] {
        std::vector<std::string_view> names;
        const Settings settings;
        for_each_setting(settings,
                         [&](std::string_view key, auto /*value*/, const auto& /*kind*/) { names.push_back(key); });
        return names;
    }();
    return kNames;
}

std::vector<std::string_view> setting_choices(std::string_view key) {
    std::vector<std::string_view> choices;
    const Settings settings;
    for_each_setting(settings, [&]<class Kind>(std::string_view name, auto /*value*/, const Kind& kind) {
        if constexpr (std::is_same_v<Kind, Words>) {
            if (name == key) choices = kind.names;
        }
    });
    return choices;
}

Settings make_settings(std::string_view profile, std::span<const Override> overrides) {
    Settings settings = profile_settings(profile);
    for (const Override& entry : overrides) {
        const std::string_view nearest = nearest_name(entry.key, setting_names());
        if (nearest != entry.key)
            throw InputError(fmt::format("unknown setting '{}'; did you mean '{}'?", entry.key, nearest));
        for_each_setting(settings, [&](std::string_view key, auto& value, const auto& kind) {
            if (key == entry.key) kind.parse(key, entry.value, value);
        });
        settings.overridden.push_back(entry.key);
    }
    return settings;
}

std::vector<Override> list_settings(const Settings& settings) {
    std::vector<Override> list;
    for_each_setting(settings, [&](std::string_view key, auto value, const auto& kind) {
        list.push_back({std::string(key), kind.print(value)});
    });
    return list;
}

}  // namespace twinlight

#include "scenes/import/scene_file/lighting.h"

#include "scenes/files.h"
#include "scenes/import/defaults.h"
#include "scenes/import/images.h"
#include "scenes/import/scene_file/values.h"

namespace twinlight::scene_file {
namespace {

namespace fs = std::filesystem;

constexpr float kDefaultSunLux = 3;
constexpr uint kDefaultVolumeCells = 8;

Environment read_environment(const DocumentField& table, const fs::path& folder) {
    table.allow({"color", "image", "studio", "intensity", "rotation_degrees"});
    Environment environment{.color = {1, 1, 1}};
    table["color"].read(environment.color, kNonNegative);
    table["intensity"].read(environment.intensity, kNonNegative);
    table["rotation_degrees"].read(environment.rotation_degrees);
    if (table["studio"].flag_or(false)) environment.panorama = studio_panorama();
    if (const DocumentField image = table["image"]) {
        if (environment.panorama) image.fail("cannot be used together with `studio`");
        const fs::path path = read_path(image, folder);
        environment.panorama =
            std::make_shared<const Panorama>(blaming(image, [&] { return decode_panorama(read_file(path)); }));
    }
    return environment;
}

void read_sun(const DocumentField& table, Assembly& assembly) {
    table.allow({"direction", "intensity", "color", "angular_radius_degrees", "shadow", "key", "period"});
    Sun& sun = assembly.scene.sun = {.intensity = kDefaultSunLux, .shadow = table["shadow"].flag_or(true)};
    read_direction(initial(table, "direction"), sun.direction);
    initial(table, "color").read(sun.color, kNonNegative);
    initial(table, "intensity").read(sun.intensity, kNonNegative);
    table["angular_radius_degrees"].read(sun.angular_radius_degrees, kSunRadiusDegrees);
    read_keys(table,
              {{"direction", Property::kSunDirection},
               {"color", Property::kSunColor},
               {"intensity", Property::kSunIntensity}},
              assembly);
    assembly.has_sun = true;
}

/// Hangs a light on a node at its position, which can then turn it.
void mount(Light& light, const DocumentField& rotation, Assembly& assembly) {
    Double3 degrees;
    rotation.read(degrees);
    assembly.reserve(rotation, {.nodes = 1});
    light.node = append(assembly.scene.nodes, {.pose = {light.position, rotation_from_degrees(degrees)}});
    light.position = {};
}

/// Most likely, `type` was forgotten.
void warn_of_unused_keys(const DocumentField& table, LightType type, Assembly& assembly) {
    const auto needs = [&](std::string_view key, bool used, std::string_view types) {
        if (table[key] && !used) assembly.warn(table[key], "has no effect unless type is " + std::string(types));
    };
    needs("direction", type != LightType::kPoint, "'spot' or 'rect'");
    needs("inner_degrees", type == LightType::kSpot, "'spot'");
    needs("outer_degrees", type == LightType::kSpot, "'spot'");
    needs("size", type == LightType::kRect, "'rect'");
}

void add_light(const DocumentField& table, Assembly& assembly) {
    table.allow({"type", "position", "intensity", "range", "color", "direction", "inner_degrees", "outer_degrees",
                 "size", "shadow", "rotation_degrees", "layers", "visible", "stationary", "key", "period", "name"});
    Light light{
        .range = kUnlimitedRange, .shadow = table["shadow"].flag_or(false), .visible = table["visible"].flag_or(true)};
    if (table["type"]) light.type = static_cast<LightType>(table["type"].choice({"point", "spot", "rect"}));
    warn_of_unused_keys(table, light.type, assembly);
    table["position"].read(light.position);
    read_direction(table["direction"], light.direction);
    table["color"].read(light.color, kNonNegative);
    table["intensity"].read(light.intensity, kNonNegative);
    table["range"].read(light.range, kPositive);
    table["outer_degrees"].read(light.outer_degrees, kConeDegrees);
    table["inner_degrees"].read(light.inner_degrees, kConeDegrees);
    if (light.inner_degrees > light.outer_degrees) table["inner_degrees"].fail("must not be more than outer_degrees");
    read_uniform(table["size"], light.size, kPositive);
    read_layers(table["layers"], light.layers);
    light.stationary = table["stationary"].flag_or(true);
    // Only checked: nothing refers to a light by name.
    table["name"].text_or("");
    if (const DocumentField rotation = initial(table, "rotation_degrees")) mount(light, rotation, assembly);

    const uint index = append(assembly.scene.lights, light);
    const bool mounted = light.node != kNone;
    read_keys(table,
              {{"position", mounted ? Property::kNodePosition : Property::kLightPosition, mounted ? light.node : index},
               {"rotation_degrees", Property::kNodeDegrees, light.node},
               {"direction", Property::kLightDirection, index},
               {"color", Property::kLightColor, index},
               {"intensity", Property::kLightIntensity, index},
               {"range", Property::kLightRange, index},
               {"visible", Property::kLightVisible, index}},
              assembly);
}

Bounds read_box(const DocumentField& table) {
    Bounds box;
    table["min"].required().read(box.low);
    table["max"].required().read(box.high);
    for (int axis = 0; axis < 3; ++axis) {
        if (box.high[axis] <= box.low[axis]) table["max"].fail("must be above min on every axis");
    }
    return box;
}

Probe read_probe(const DocumentField& table) {
    table.allow({"min", "max", "position", "parallax", "blend_distance"});
    Probe probe{.box = read_box(table), .parallax = table["parallax"].flag_or(true)};
    probe.position = probe.box.centre();
    table["position"].read(probe.position);
    table["blend_distance"].read(probe.blend_distance, kNonNegative);
    return probe;
}

Volume read_volume(const DocumentField& table, const fs::path& folder) {
    table.allow({"min", "max", "resolution", "file", "blend_distance"});
    std::array cells = {kDefaultVolumeCells, kDefaultVolumeCells, kDefaultVolumeCells};
    if (table["resolution"]) cells = read_counts(table["resolution"], kVolumeSideLimit.most);
    Volume volume{.box = read_box(table), .cells_x = cells[0], .cells_y = cells[1], .cells_z = cells[2]};
    table["blend_distance"].read(volume.blend_distance, kNonNegative);
    if (table["file"]) volume.file = read_path(table["file"], folder).string();
    return volume;
}

}  // namespace

void read_lighting(const DocumentField& root, const fs::path& folder, Assembly& assembly) {
    Scene& scene = assembly.scene;
    const auto limited = [&](std::string_view name, const Limit& limit) {
        std::vector<DocumentField> all = tables(root[name]);
        root[name].check(limit, all.size());
        return all;
    };
    if (root["sun"]) read_sun(root["sun"], assembly);
    for (const DocumentField& table : limited("light", kLightLimit)) add_light(table, assembly);
    for (const DocumentField& table : limited("probe", kProbeLimit)) scene.probes.push_back(read_probe(table));
    for (const DocumentField& table : limited("volume", kVolumeLimit))
        scene.volumes.push_back(read_volume(table, folder));
    if (root["environment"]) scene.environment = read_environment(root["environment"], folder);
}

}  // namespace twinlight::scene_file

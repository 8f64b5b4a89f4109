#include "scenes/import/scene_file/scene_file.h"

#include <fmt/core.h>

#include "common/frame/channels.h"
#include "common/scene/snapshot.h"
#include "scenes/files.h"
#include "scenes/import/scene_file/lighting.h"
#include "scenes/import/scene_file/objects.h"
#include "scenes/import/scene_file/values.h"

namespace twinlight {
namespace scene_file {
namespace {

constexpr uint kVersion = 1;

void read_render(const DocumentField& table, RenderOptions& render) {
    table.allow({"size", "profile", "frames", "fps", "exposure", "channel"});
    if (const DocumentField size = table["size"]) {
        if (!size.is(DocumentField::Kind::kList) || size.size() != 2)
            size.fail("must be a list of a width and a height");
        const auto side = [&](std::size_t axis) {
            return static_cast<uint>(size.item(axis).whole(1, kFrameSideLimit.most));
        };
        render.size = {side(0), side(1)};
    }
    if (table["profile"]) render.profile = profile_names()[table["profile"].choice(profile_names())];
    if (table["frames"]) render.frames = static_cast<uint>(table["frames"].whole(1, kFrameCountLimit.most));
    if (table["channel"]) render.channel = channel_names()[table["channel"].choice(channel_names())];
    table["fps"].read(render.fps, kFramesPerSecond);
    const DocumentField exposure = table["exposure"];
    render.auto_exposure = exposure.is(DocumentField::Kind::kText);
    if (render.auto_exposure && exposure.text() != "auto") exposure.fail("must be a number of stops or \"auto\"");
    if (!render.auto_exposure) exposure.read(render.exposure, kExposureStops);
}

void read_settings(const DocumentField& table, RenderOptions& render) {
    table.allow(setting_names());
    for (const std::string_view key : table.keys()) {
        const DocumentField value = table[key];
        const Override entry{std::string(key), value.is(DocumentField::Kind::kFlag) ? fmt::format("{}", value.flag())
                                               : value.is(DocumentField::Kind::kNumber)
                                                   ? fmt::format("{}", value.number())
                                                   : std::string(value.text())};
        blaming(value, [&] { make_settings(render.profile, {&entry, 1}); });
        render.settings.push_back(entry);
    }
}

/// A table that says nothing of where the camera is leaves that to a model or to framing, and sets only the lens.
void read_viewpoint(const DocumentField& table, Assembly& assembly) {
    table.allow({"position", "target", "up", "fov_degrees", "orthographic_height", "near_distance", "key", "period"});
    Camera& camera = assembly.scene.camera;
    assembly.has_camera = initial(table, "position") || initial(table, "target");
    initial(table, "position").read(camera.position);
    initial(table, "target").read(camera.target);
    Float3 up(camera.up);
    read_direction(table["up"], up);
    camera.up = Double3(up);
    read_keys(table,
              {{"position", Property::kCameraPosition},
               {"target", Property::kCameraTarget},
               {"fov_degrees", Property::kCameraFov}},
              assembly);

    if (camera.position == camera.target) table.fail("stands on its target");
    Animator animator;
    for (const DocumentField& key : table["key"].items()) {
        const Camera& placed = animator.at(assembly.scene, key["time"].number()).camera;
        if (placed.position == placed.target) key.fail("puts the camera on its target");
    }
}

void read_lens(const DocumentField& table, Camera& camera) {
    if (table["fov_degrees"] && table["orthographic_height"])
        table["orthographic_height"].fail("cannot be used together with fov_degrees");
    if (table["fov_degrees"]) camera.orthographic_height = 0;
    initial(table, "fov_degrees").read(camera.fov_degrees, kFieldOfViewDegrees);
    table["orthographic_height"].read(camera.orthographic_height, kPositive);
    table["near_distance"].read(camera.near_distance, kPositive);
}

}  // namespace
}  // namespace scene_file

void read_scene_file(const std::filesystem::path& path, Assembly& assembly) {
    using namespace scene_file;
    const DocumentField root = assembly.adopt(parse_toml(read_file(path, kTextLimit), path.string()));
    if (root["version"].number_or(kVersion) != kVersion)
        root["version"].fail(
            fmt::format("is {}, and this program reads version {}", root["version"].number(), kVersion));
    root.allow({"version", "stud", "render", "settings", "camera", "environment", "sun", "material", "part", "model",
                "light", "probe", "volume", "terrain"});
    Scene& scene = assembly.scene;
    root["stud"].read(scene.stud, kStudMetres);
    read_render(root["render"], scene.render);
    read_settings(root["settings"], scene.render);
    read_viewpoint(root["camera"], assembly);
    read_lighting(root, path.parent_path(), assembly);
    read_objects(root, path.parent_path(), assembly);
    read_lens(root["camera"], scene.camera);
}

}  // namespace twinlight

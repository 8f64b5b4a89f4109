#include "compare/random_scene.h"

#include "common/scene/shapes.h"
#include "common/scene/validate.h"
#include "compare/random_assets.h"

namespace twinlight {
namespace {

constexpr uint kJoints = 3;
constexpr uint kIrradianceDirections = 6;

class SceneMaker {
public:
    explicit SceneMaker(uint seed) : random_(seed) {}

    Scene make() {
        if (random_.one_in(6)) centre_ = Double3(random_.triple(-1e5f, 1e5f));
        if (random_.one_in(4)) scene_.stud = random_.one_of({0.05f, 1.0f});
        moving_ = !random_.one_in(3);
        choose_settings();
        place_camera();
        add_materials();
        add_floor();
        for (uint count = random_.whole(1, 10); count > 0; --count) add_object();
        add_sky();
        // A crowd of lights overflows the clusters' lists.
        for (uint count = random_.one_in(12) ? 200 : random_.below(12); count > 0; --count) add_light();
        for (uint count = random_.one_in(8) ? random_.whole(1, 2) : 0; count > 0; --count) add_probe();
        for (uint count = random_.one_in(5) ? random_.whole(1, 2) : 0; count > 0; --count) add_volume();
        return std::move(scene_);
    }

private:
    Double3 place(float reach) { return centre_ + Double3(random_.triple(-reach, reach)); }
    Float3 direction() {
        return random_.one_in(6) ? Float3(0, -1, 0)
                                 : Float3{random_.real(-1, 1), random_.real(-1, -0.01f), random_.real(-1, 1)};
    }
    uint layers() { return random_.one_in(4) ? random_.whole(1, 7) : 1; }

    void choose_settings() {
        RenderOptions& render = scene_.render;
        render.profile = profile_names()[random_.below(profile_names().size())];
        const uint longest = random_.one_of({8u, 70u, 70u, 140u});
        render.size = {random_.whole(1, longest), random_.whole(1, std::min(longest, 70u))};
        // Two eyes share the width.
        if (make_settings(render.profile).stereo) render.size.x += render.size.x % 2;
        render.frames = random_.whole(2, 4);
        render.fps = 10;
        render.exposure = random_.real(-3, 2);
        render.auto_exposure = random_.one_in(6);
        const auto set = [&](const char* key, std::initializer_list<const char*> values) {
            render.settings.push_back({key, random_.one_of(values)});
        };
        const auto maybe_set = [&](const char* key, std::initializer_list<const char*> values) {
            if (random_.one_in(3)) set(key, values);
        };
        set("shadow_map_size", {"64", "128", "256"});
        set("local_shadow_map_size", {"16", "64", "128"});
        for (const char* key : {"shadow_cache", "soft_shadows", "contact_shadows", "ambient_occlusion",
                                "indirect_light", "temporal", "screen_space"})
            maybe_set(key, {"true", "true", "false"});
        maybe_set("light_culling", {"tree", "none"});
        maybe_set("reflections", {"off", "composite", "lobe", "lobe"});
        maybe_set("shadow_distance", {"3", "20"});
        maybe_set("max_texture_size", {"1", "9"});
        maybe_set("reflection_intensity", {"0", "0.6"});
        maybe_set("reflection_thickness", {"0.05", "5"});
        maybe_set("reflection_roughness_cutoff", {"0", "0.2", "1"});
        maybe_set("samples", {"1", "1", "4"});
    }

    /// Gives a property keys at the start and the end of the shot.
    void animate(Property property, std::size_t target, const Double3& from, const Double3& to) {
        scene_.tracks.push_back({.property = property,
                                 .target = static_cast<uint>(target),
                                 .interpolation = random_.one_in(5) ? Interpolation::kStep : Interpolation::kLinear,
                                 .times = {0, 0.2},
                                 .values = {from.x, from.y, from.z, to.x, to.y, to.z}});
    }

    void maybe_move(Property property, std::size_t target, const Double3& from) {
        if (moving_ && random_.one_in(3)) animate(property, target, from, from + Double3(random_.triple(-0.4f, 0.4f)));
    }

    void place_camera() {
        Camera& camera = scene_.camera;
        camera.target = place(0.5f);
        camera.position = random_.one_in(6) ? place(2) : place(2) + Double3(0, 2, 4);
        camera.fov_degrees = random_.one_in(8) ? random_.real(2, 170) : random_.real(40, 80);
        if (random_.one_in(7)) camera.orthographic_height = random_.real(1, 10);
        maybe_move(Property::kCameraPosition, 0, camera.position);
        maybe_move(Property::kCameraTarget, 0, camera.target);
    }

    void add_materials() {
        for (uint count = random_.below(4); count > 0; --count)
            scene_.images.push_back(std::make_shared<const Image>(random_image(random_)));
        const bool layered = random_.one_in(3);
        for (uint count = random_.whole(1, 5); count > 0; --count)
            scene_.materials.push_back(random_material(random_, scene_.images.size(), layered));
    }

    uint add_node(const Pose& pose) {
        scene_.nodes.push_back({.pose = pose});
        return static_cast<uint>(scene_.nodes.size() - 1);
    }

    void add_floor() {
        scene_.meshes.push_back(unit_mesh(Shape::kBox));
        scene_.objects.push_back({.node = add_node({.position = centre_ - Double3(0, 1.5, 0), .scale = {30, 0.5, 30}}),
                                  .static_world = random_.one_in(2)});
    }

    uint add_skin(const Double3& position) {
        Skin skin;
        for (uint joint = 0; joint < kJoints; ++joint) {
            const Double3 at = position + Double3(random_.triple(-0.1f, 0.1f));
            skin.joints.push_back(add_node({.position = at}));
            skin.joint_from_mesh.push_back(
                to_transform({.rotation = rotation_from_degrees(Double3(random_.triple(-9, 9)))}));
            maybe_move(Property::kNodePosition, skin.joints.back(), at);
        }
        scene_.skins.push_back(std::move(skin));
        return static_cast<uint>(scene_.skins.size() - 1);
    }

    void add_object() {
        const Double3 position = place(2);
        const Double3 degrees = random_.one_in(3) ? Double3() : Double3(random_.triple(-180, 180));
        Double3 scale(random_.triple(0.3f, 2.5f));
        if (random_.one_in(6)) scale.x *= random_.one_of({-1.0, -1.0, 0.0, 1e-4, 50.0});
        const uint node = add_node({position, rotation_from_degrees(degrees), scale});
        maybe_move(Property::kNodePosition, node, position);
        if (moving_ && random_.one_in(5)) animate(Property::kNodeDegrees, node, degrees, degrees + Double3(0, 20, 5));
        if (moving_ && random_.one_in(10))
            scene_.tracks.push_back({Property::kNodeVisible, node, Interpolation::kStep, 0.2, {0, 0.1}, {1, 0}});

        const uint skin = random_.one_in(8) ? add_skin(position) : kNone;
        const uint morph_targets = random_.one_in(8) ? 3 : 0;
        if (morph_targets > 0) {
            scene_.nodes[node].morph_weights = {random_.real(-1, 1), 0, 1};
            if (moving_) animate(Property::kNodeWeights, node, {0, 0.5, 1}, {1, 0, 0.2});
        }
        const Mesh& last = *scene_.meshes.back();
        const bool can_share = skin == kNone && morph_targets == 0 && last.morph_targets.empty();
        if (!can_share || !random_.one_in(3))
            scene_.meshes.push_back(
                std::make_shared<const Mesh>(random_mesh(random_, skin != kNone ? kJoints : 0, morph_targets)));
        scene_.objects.push_back({.node = node,
                                  .mesh = static_cast<uint>(scene_.meshes.size() - 1),
                                  .material = random_.below(scene_.materials.size()),
                                  .skin = skin,
                                  .layers = layers()});
    }

    void add_sky() {
        scene_.environment = {.color = random_.triple(0.02f, 1), .rotation_degrees = random_.real(-180, 180)};
        if (random_.one_in(4)) scene_.environment.panorama = std::make_shared<const Panorama>(random_panorama(random_));
        if (random_.one_in(4)) return;
        scene_.sun = {.direction = direction(),
                      .color = random_.triple(0, 1),
                      .intensity = random_.one_in(10) ? 1e5f : random_.real(0.5f, 5),
                      .angular_radius_degrees = random_.one_of({0.0f, 0.27f, 3.0f, 20.0f}),
                      .shadow = !random_.one_in(5)};
        if (moving_ && random_.one_in(4))
            animate(Property::kSunDirection, 0, Double3(scene_.sun.direction), {0.3, -1, 0});
    }

    void add_light() {
        const float outer_degrees = random_.real(1, random_.one_in(5) ? 180 : 80);
        scene_.lights.push_back({.type = random_.one_of({LightType::kPoint, LightType::kSpot, LightType::kRect}),
                                 .position = place(3),
                                 .direction = direction(),
                                 .color = random_.triple(0, 1),
                                 .intensity = random_.real(0, 20),
                                 .range = random_.real(0.1f, 14),
                                 .inner_degrees = outer_degrees * random_.one_of({0.0f, 0.6f, 1.0f}),
                                 .outer_degrees = outer_degrees,
                                 .size = {random_.real(0.01f, 3), random_.real(0.01f, 3)},
                                 .layers = layers(),
                                 .shadow = scene_.lights.size() < 12 && random_.one_in(4),
                                 .visible = !random_.one_in(12)});
        maybe_move(Property::kLightPosition, scene_.lights.size() - 1, scene_.lights.back().position);
    }

    Bounds box() {
        const Double3 middle = place(1);
        const Double3 half(random_.triple(0.5f, 4));
        return {middle - half, middle + half};
    }

    void add_probe() {
        const Bounds bounds = box();
        scene_.probes.push_back({bounds, bounds.centre(), !random_.one_in(3), random_.one_of({0.0f, 0.5f, 2.0f})});
    }

    void add_volume() {
        Volume volume{box(), random_.whole(1, 4), random_.whole(1, 4), random_.whole(1, 4),
                      random_.one_of({0.0f, 1.0f})};
        volume.irradiance.resize(std::size_t{kIrradianceDirections} * volume.cells_x * volume.cells_y * volume.cells_z);
        for (Float3& irradiance : volume.irradiance) irradiance = random_.triple(0, 4);
        scene_.volumes.push_back(std::move(volume));
    }

    Random random_;
    Scene scene_;
    Double3 centre_;
    bool moving_ = false;
};

}  // namespace

Scene random_scene(uint seed) {
    Scene scene = SceneMaker(seed).make();
    validate(scene);
    return scene;
}

}  // namespace twinlight

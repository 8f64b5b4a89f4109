#include "tests/library/helpers.h"

#include <sys/wait.h>

#include <algorithm>

#include "compare/random_assets.h"
#include "library/entries.h"

namespace twinlight::test {
namespace {

constexpr std::size_t kMostOfKind = 6;

Pose random_pose(Random& random) {
    return {.position = Double3(random.triple(-1.5f, 1.5f)),
            .rotation = rotation_from_degrees(Double3(random.triple(0, 360))),
            .scale = Double3(random.triple(0.5f, 1.5f))};
}

template <class T>
Id<T> any(const SceneEditor& editor, Random& random) {
    const auto ids = editor.ids<T>();
    return ids.empty() ? Id<T>{} : ids[random.below(ids.size())];
}

/// An entry that is still in use, or that refers to nothing, is refused; that too must leave no trace.
template <class T>
void edit_one(SceneEditor& editor, Random& random, T entry, std::size_t most = kMostOfKind) try {
    const uint choice = random.below(4);
    if (choice < 2 && editor.ids<T>().size() < most) {
        editor.add(std::move(entry));
    } else if (choice < 3) {
        editor.set(any<T>(editor, random), std::move(entry));
    } else {
        editor.remove(any<T>(editor, random));
    }
} catch (const InputError&) {
    return;
}

Material material_for(const SceneEditor& editor, Random& random) {
    const auto images = editor.ids<Image>();
    Material material = random_material(random, images.size(), random.one_in(3));
    for (TextureMap& map : material.maps) map.image = images[map.image];
    return material;
}

Light random_light(const SceneEditor& editor, Random& random) {
    return {.type = random.one_of({LightType::kPoint, LightType::kSpot, LightType::kRect}),
            .node = random.one_in(4) ? any<Node>(editor, random).index : kNone,
            .position = Double3(random.triple(-2, 3)),
            .color = random.triple(0, 1),
            .intensity = random.real(1, 10),
            .range = random.real(2, 8),
            .shadow = random.one_in(3)};
}

template <class T>
uint renumbered(const SceneEditor& editor, uint index) {
    const auto ids = editor.ids<T>();
    return index == kNone ? kNone : static_cast<uint>(std::ranges::find(ids, index, &Id<T>::index) - ids.begin());
}

template <class... T>
void copy_live(const SceneEditor& editor, Scene& scene) {
    const auto copy = [&]<class U>(const std::vector<Id<U>>& ids) {
        for (const Id<U> id : ids) (scene.*kKind<U>.list).push_back(wrap(editor.get(id)));
    };
    (copy(editor.ids<T>()), ...);
}

}  // namespace

Scene yard(const std::string& profile) {
    SceneEditor editor({.render = {.size = kSmallView.size,
                                   .profile = profile,
                                   .settings = {{"shadow_map_size", "64"}, {"local_shadow_map_size", "32"}}},
                        .camera = {.position = {2, 2, 4}},
                        .environment = {.color = {0.2f, 0.3f, 0.4f}},
                        .sun = {.direction = {1, -2, -1}, .intensity = 2}});
    const auto box = editor.add(*unit_mesh(Shape::kBox));
    const auto floor =
        editor.place(box, editor.add(Material{.roughness = 0.2f}), {.position = {0, -1, 0}, .scale = {8, 1, 8}});
    editor.change(floor, [](Object& object) { object.static_world = true; });
    editor.place(box, editor.add(Material{.base_color = {0.8f, 0.2f, 0.1f, 1}}));
    editor.add(Light{.position = {-1, 1.5, 1}, .intensity = 4, .shadow = true});
    return editor.scene();
}

void move_box(SceneEditor& editor, uint frame) {
    editor.move(Id<Object>{1}, {.position = {0.02 * (frame % 50), 0, 0}});
}

void edit_at_random(SceneEditor& editor, Random& random) {
    switch (random.below(11)) {
    case 0: return edit_one(editor, random, random_mesh(random, 0, 0));
    case 1: return edit_one(editor, random, random_image(random));
    case 2: return edit_one(editor, random, material_for(editor, random));
    case 3: return edit_one(editor, random, random_light(editor, random));
    case 4: {
        const Node node{.parent = random.one_in(2) ? any<Node>(editor, random).index : kNone,
                        .pose = random_pose(random),
                        .visible = !random.one_in(8)};
        return edit_one(editor, random, node);
    }
    case 5:
    case 6: {
        const Object object{.node = any<Node>(editor, random),
                            .mesh = any<Mesh>(editor, random),
                            .material = any<Material>(editor, random),
                            .static_world = random.one_in(3)};
        return edit_one(editor, random, object);
    }
    case 7:
        if (!random.one_in(8)) return;
        return edit_one(editor, random,
                        Probe{.box = {Double3(-3), Double3(3)}, .position = Double3(random.triple(-2, 2))}, 1);
    case 8: return editor.set(Sun{.direction = random.triple(-1, 1) - Float3(0, 2, 0), .intensity = random.real(1, 4)});
    default:
        if (const auto object = any<Object>(editor, random); object != Id<Object>{})
            editor.move(object, random_pose(random));
    }
}

Scene rebuilt(const SceneEditor& editor) {
    const Scene& edited = editor.scene();
    Scene scene{edited.stud, edited.render, edited.camera, edited.environment, edited.sun};
    copy_live<Mesh, Image, Material, Node, Skin, Object, Light, Probe, Volume, Track>(editor, scene);
    const auto renumber_node = [&](uint& node) { node = renumbered<Node>(editor, node); };
    renumber_node(scene.camera.node);
    renumber_node(scene.sun.node);
    for (Node& node : scene.nodes) renumber_node(node.parent);
    for (Light& light : scene.lights) renumber_node(light.node);
    for (Skin& skin : scene.skins) std::ranges::for_each(skin.joints, renumber_node);
    for (Material& material : scene.materials) {
        for (TextureMap& map : material.maps) map.image = renumbered<Image>(editor, map.image);
    }
    for (Object& object : scene.objects) {
        renumber_node(object.node);
        object.mesh = renumbered<Mesh>(editor, object.mesh);
        object.material = renumbered<Material>(editor, object.material);
        object.skin = renumbered<Skin>(editor, object.skin);
    }
    for (Track& track : scene.tracks)
        for_each_reference(track, [&]<class T>(Id<T> id) { track.target = renumbered<T>(editor, id); });
    return scene;
}

bool same_picture(const Texels& expected, std::span<const std::byte> actual) {
    const std::size_t texel = expected.format->texel_bytes;
    REQUIRE_FALSE(std::equal(expected.bytes.begin() + texel, expected.bytes.end(), expected.bytes.begin()));
    return std::ranges::equal(expected.bytes, actual);
}

ProgramResult run_replay(const std::string& arguments, const std::string& fault) {
    const std::string command = "TWINLIGHT_TEST_FAULT=" + fault + " '" TWINLIGHT_SPIED_REPLAY "' 2>&1 " + arguments;
    std::FILE* const pipe = popen(command.c_str(), "r");
    REQUIRE(pipe != nullptr);
    ProgramResult result;
    for (int letter = 0; (letter = std::fgetc(pipe)) != EOF;) result.output += static_cast<char>(letter);
    const int status = pclose(pipe);
    result.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    return result;
}

}  // namespace twinlight::test

#include <cmath>

#include "common/scene/validate.h"
#include "compare/random_scene.h"
#include "scenes/pack/serial.h"
#include "tests/library/helpers.h"

namespace twinlight::test {
namespace {

/// The edit must throw an InputError that holds `words`, and leave the scene as it was.
void check_refused(const SceneEditor& editor, std::string_view words, const std::function<void()>& edit) {
    const std::string before = serialise(editor.scene());
    std::string message = "(it was accepted)";
    try {
        edit();
    } catch (const InputError& error) {
        message = error.what();
    }
    CHECK_MESSAGE(message.find(words) != std::string::npos, message);
    CHECK(serialise(editor.scene()) == before);
}

TEST_CASE("ids outlive the removal of other entries, and never name a successor") {
    SceneEditor editor;
    const auto first = editor.add(Light{.intensity = 1});
    const auto second = editor.add(Light{.intensity = 2});
    editor.remove(first);
    const auto third = editor.add(Light{.intensity = 3});
    CHECK(third.index == first.index);
    CHECK(editor.get(second).intensity == 2);
    CHECK(editor.get(third).intensity == 3);
    CHECK(editor.ids<Light>() == std::vector{third, second});
    check_refused(editor, "light 0 has been removed", [&] { editor.remove(first); });
    check_refused(editor, "there is no light 7", [&] { editor.get(Id<Light>{7}); });
}

TEST_CASE("removing a probe makes room for another") {
    SceneEditor editor;
    std::vector<Id<Probe>> probes;
    const auto probe = [](double x) { return Probe{.box = {Double3(-20), Double3(20)}, .position = {x, 0, 0}}; };
    for (uint i = 0; i < kProbeLimit.most; ++i) probes.push_back(editor.add(probe(i)));
    check_refused(editor, "probes", [&] { editor.add(probe(0)); });
    editor.remove(probes[2]);
    const auto last = editor.add(probe(-1));
    CHECK(editor.get(probes[3]).position.x == 3);
    CHECK(editor.get(last).position.x == -1);
    CHECK(editor.scene().probes.size() == kProbeLimit.most);
}

TEST_CASE("a bad edit names its cause and changes nothing") {
    SceneEditor editor(yard());
    const Id<Object> box{1};
    check_refused(editor, "mesh 0 is still used in 2", [&] { editor.remove(Id<Mesh>{0}); });
    check_refused(editor, "light: range", [&] { editor.add(Light{.range = -1}); });
    check_refused(editor, "node: position", [&] { editor.move(box, {.position = {NAN, 0, 0}}); });
    check_refused(editor, "vertex 5 does not exist", [&] { editor.add(Mesh{.indices = {5, 5, 5}}); });
    check_refused(editor, "there is no image 0", [&] { editor.add(Material{.maps = {{}}}); });
    check_refused(editor, "there is no material 9", [&] { editor.place(Id<Mesh>{0}, Id<Material>{9}); });
    check_refused(editor, "parent must come before", [&] { editor.set(Id<Node>{0}, {.parent = 1}); });
    check_refused(editor, "stands on its target", [&] { editor.set(Camera{.position = {}}); });
    check_refused(editor, "ultra", [&] { editor.set(RenderOptions{.profile = "ultr"}); });
    check_refused(editor, "one weight for each morph target", [&] {
        editor.change(Id<Mesh>{0}, [](Mesh& mesh) {
            mesh.morph_targets.push_back({.positions = std::vector<Float3>(mesh.vertices.size())});
        });
    });

    const auto unused = editor.add(Material{});
    editor.remove(unused);
    check_refused(editor, "material 2 has been removed",
                  [&] { editor.change(box, [&](Object& object) { object.material = unused; }); });
}

TEST_CASE("a placed object takes its node with it") {
    SceneEditor editor(yard());
    const auto nodes = editor.ids<Node>();
    editor.remove(editor.place(Id<Mesh>{0}, Id<Material>{0}));
    CHECK(editor.ids<Node>() == nodes);
}

TEST_CASE("no sequence of edits makes a scene invalid, or its lists grow") {
    for (uint seed = 0; seed < 4; ++seed) {
        SceneEditor editor(random_scene(seed));
        const std::size_t objects = editor.scene().objects.size();
        Random random(seed);
        for (int edit = 0; edit < 1000; ++edit) {
            edit_at_random(editor, random);
            if (edit % 20 == 0) REQUIRE_NOTHROW(validate(editor.scene()));
        }
        CHECK_NOTHROW(validate(rebuilt(editor)));
        CHECK(editor.scene().objects.size() <= std::max<std::size_t>(objects, 6));
    }
}

}  // namespace
}  // namespace twinlight::test

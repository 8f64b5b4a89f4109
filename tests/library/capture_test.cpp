#include <algorithm>

#include "common/scene/recording.h"
#include "common/scene/validate.h"
#include "compare/random_assets.h"
#include "compare/texels.h"
#include "tests/library/helpers.h"
#include "tests/support/environment.h"

namespace twinlight::test {
namespace {

TEST_CASE("a capture taken at frame 500 of an edited run replays with the application's bits") {
    const TemporaryDir folder;
    const std::string pack = folder.path() / "defect.twl";
    Renderer application(yard(), kOnReference);
    SceneEditor& edit = application.edit();
    Random random(500);
    const auto lamp = edit.add(Light{.position = {1, 2, 2}});
    const ViewRequest mirror{
        .id = 1, .kind = ViewKind::kSecondary, .size = {16, 12}, .camera = {{.position = {-3, 1, 0}}}};
    std::vector<Texels> pictures;
    for (uint frame = 0; frame < 503; ++frame) {
        if (frame == 500) application.capture(pack, 6);
        move_box(edit, frame);
        edit.change(lamp, [&](Light& light) { light.color = random.triple(0, 1); });
        if (frame % 167 == 0)
            edit.place(edit.add(random_mesh(random, 0, 0)), Id<Material>{0}, {.position = {-1, 0, 0}});
        for (const ViewRequest& view : {kSmallView, mirror}) {
            if (frame < 495 && view.id != 0) continue;
            application.render(view);
            if (frame >= 500) pictures.push_back(application.read(kOutputBuffer));
        }
    }

    const Scene captured = read_pack(pack);
    for (const RendererOptions& options : {kOnReference, kOnGpu}) {
        Renderer replayer(captured, options);
        for (const Texels& picture : pictures) {
            REQUIRE(replayer.replay());
            CHECK(same_picture(picture, replayer.read(kOutputBuffer).bytes));
        }
        CHECK_FALSE(replayer.replay());
    }

    const std::string raw = folder.path() / "last.raw";
    CHECK(run_replay("render --backend reference " + pack + " -o " + raw).status == 0);
    CHECK(same_picture(pictures.back(), read_raw(raw).bytes));
    const ProgramResult verified = run_replay("verify " + pack);
    CHECK_MESSAGE(verified.status == 0, verified.output);
    CHECK(run_replay("explain --backend reference --frame 1 --pass tone_map " + pack).status == 0);
    CHECK(run_replay("explain --backend reference --frame 6 " + pack).status == 2);
}

TEST_CASE("a capture holds the histories and caches of every effect") {
    Renderer application(yard("high"), kOnReference);
    Scene captured;
    for (uint frame = 0; frame < 6; ++frame) {
        if (frame == 5) application.capture(1, [&](Scene scene) { captured = std::move(scene); });
        move_box(application.edit(), frame);
        application.render(kSmallView);
    }
    Renderer replayer(captured, kOnReference);
    replayer.replay();
    CHECK(same_picture(application.read(kOutputBuffer), replayer.read(kOutputBuffer).bytes));
    // Its scene alone has no history, and so shows that the recording made the difference.
    replayer.render(kSmallView);
    CHECK_FALSE(same_picture(application.read(kOutputBuffer), replayer.read(kOutputBuffer).bytes));
}

TEST_CASE("a capture that cannot be written is refused at once") {
    const TemporaryDir folder;
    Renderer renderer(yard(), kOnReference);
    CHECK_THROWS_AS(renderer.capture(folder.write("file", "") / "under.twl"), InputError);
    CHECK_THROWS_AS(renderer.capture(folder.path() / "capture.png"), InputError);
    CHECK_THROWS_AS(renderer.capture(folder.path() / "capture.twl", 0), InputError);
    CHECK_THROWS_AS(renderer.replay(), InputError);
}

TEST_CASE("a recording that does not fit this program or its own buffers is refused") {
    Renderer renderer(yard(), kOnReference);
    Scene scene;
    renderer.capture(1, [&](Scene captured) { scene = std::move(captured); });
    renderer.render(kSmallView);
    const Recording whole = *scene.recording;
    CHECK_NOTHROW(validate(scene));

    const std::vector<std::function<void(RecordedFrame&)>> damages = {
        [](RecordedFrame& frame) { ++frame.passes[0].layout; },
        [](RecordedFrame& frame) { frame.passes[0].type = "unheard_of"; },
        [](RecordedFrame& frame) { frame.passes[0].name += "/../elsewhere"; },
        [](RecordedFrame& frame) { frame.passes[0].parameters.pop_back(); },
        [](RecordedFrame& frame) { frame.uploads[0].first_word = UINT64_MAX; },
        [](RecordedFrame& frame) { frame.uploads[0].buffer = 100000; },
        [](RecordedFrame& frame) { frame.buffers.resize(2); },
        [](RecordedFrame& frame) { frame.buffers[frame.uploads[0].buffer].generation = 0; },
        [](RecordedFrame& frame) { --std::ranges::find(frame.buffers, "depth", &RecordedBuffer::name)->size.y; },
    };
    for (const auto& damage : damages) {
        Recording damaged = whole;
        damage(damaged.frames[0]);
        scene.recording = std::make_shared<const Recording>(damaged);
        CHECK_THROWS_AS(validate(scene), InputError);
    }
}

}  // namespace
}  // namespace twinlight::test

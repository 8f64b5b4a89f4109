#include <fmt/core.h>

#include <set>

#include "compare/dump.h"
#include "compare/lockstep.h"
#include "compare/random_scene.h"
#include "compare/shot.h"
#include "reference/backend.h"
#include "tests/oracle/lab.h"

namespace twinlight::test {

TEST_CASE_FIXTURE(Lab, "pass runs on a dump, and on a user's own pictures") {
    expect(0, "twinlight render ball.toml --backend reference -o a.exr --frames 1 --dump d --pass tone_map");
    const std::string pass = "twinlight pass tone_map --params d/0000/tone_map/params.json ";
    expect(0, pass + "--backend gpu --out display=same.exr && twinlight diff same.exr d/0000/tone_map/out/display.exr");

    expect(0, "oiiotool --pattern constant:color=0.25,0.5,2 32x24 3 -d float -o mine.exr");
    expect(0, pass + "--in color=mine.exr --out output_color=out.raw");
    const Texels out = read_raw(path() / "out.raw");
    CHECK(channel_value(*out.format, out.texel(Uint2(5, 5)), 2) == 2);

    expect(2, pass + "--in colour=mine.exr --out display=x.exr", {"picture.color", "not 'colour'"});
    expect(2, "oiiotool mine.exr --resize 8x8 -o small.exr && " + pass + "--in color=small.exr --out display=x.exr",
           {"small.exr is 8 x 8"});
    edit("d/0000/tone_map/params.json", "\"inverse_count\"", "\"inverse_cont\"");
    expect(2, pass + "--out display=x.exr", {"did you mean 'inverse_count'"});
    expect(2, "twinlight pass tonemap --params p.json --out display=x.exr", {"did you mean 'tone_map'"});
    CHECK(!has("x.exr"));
}

TEST_CASE_FIXTURE(Lab, "every pass of some random scenes gives the same bits from its dump") {
    std::set<const PassType*> tried;
    for (uint seed = 0; seed < 12; ++seed) {
        const Scene scene = random_scene(seed);
        const Shot shot{scene, make_settings(scene.render.profile, scene.render.settings), {12, 10}};
        const FramePlan plan = ShotPlanner(shot).plan(0);
        const auto backend = make_reference_backend();
        backend->begin_frame(plan);
        for (const Pass& pass : plan.passes) {
            if (!tried.insert(pass.type).second) {
                backend->run_pass(pass);
                continue;
            }
            const auto folder = path() / pass.type->name;
            dump_pass(*backend, plan, pass, folder);
            const FramePlan alone = plan_from_files(*pass.type, folder / "params.json", {});
            const auto again = make_reference_backend();
            again->run_frame(alone, Timing::kNone);
            for (const BufferUse& use : pass.uses) {
                if (!use.writes()) continue;
                CHECK_MESSAGE(std::ranges::equal(backend->read(use.buffer), again->read(alone.find(use.field->name))),
                              pass.name, " ", use.field->name);
            }
        }
    }
    CHECK(tried.size() > pass_types().size() / 2);
}

TEST_CASE_FIXTURE(Lab, "passes lists every kind, or what a scene runs") {
    expect(0, "twinlight passes --json all.json");
    CHECK(json("all.json")["passes"].size() == pass_types().size());
    for (const auto all = json("all.json"); const auto& pass : all["passes"])
        CHECK_MESSAGE(pass["summary"] != "", pass["name"]);
    expect(0, "twinlight passes --pass tone_map", {"struct ToneMap {"});
    expect(0, "twinlight passes ball.toml --json frame.json", {"tone_map  32x24"});
    CHECK(json("frame.json")["passes"].back()["name"] == "tone_map");
}

}  // namespace twinlight::test

#include <set>

#include "compare/shaders/mutants.h"
#include "tests/oracle/lab.h"

namespace twinlight::test {

TEST_CASE("mutants are of every kind, and leave comments, includes and trace points alone") {
    std::set<std::string> found;
    for (const Mutant& mutant : mutants_of("gpu/shaders/x.comp",
                                           "#include \"lib/a2.glsl\"\n"
                                           "void f() {\n"
                                           "    uint list[n];  // a + 1\n"
                                           "    for (uint i = s; i < n; ++i) {\n"
                                           "        if (v.x > 0.25f) list[i] = -i + 7u;\n"
                                           "        TRACE(i + 1);\n"
                                           "        barrier();\n"
                                           "    }\n"
                                           "    return r;\n"
                                           "}\n"))
        found.insert(mutant.name + ' ' + mutant.after);
    CHECK(found == std::set<std::string>{"x.comp:4:24:comparison <=", "x.comp:5:9:statement ", "x.comp:5:14:index .y",
                                         "x.comp:5:17:comparison <=", "x.comp:5:19:constant 0.5f",
                                         "x.comp:5:30:index [(i) + 1]", "x.comp:5:39:operator -",
                                         "x.comp:5:41:constant 8u", "x.comp:7:9:barrier "});
}

TEST_CASE_FIXTURE(Lab, "planted faults are caught and blamed on their own pass") {
    expect(0,
           "twinlight mutate ball.toml --device llvmpipe --count 2 --picture-gate --json m.json --only "
           "'tone_map.comp:*:statement'",
           {"2 of 2 faults caught, 0 of them blamed on an innocent pass"});
    std::set<bool> gate;
    for (const auto result = json("m.json"); const auto& mutant : result["mutants"]) {
        CHECK(mutant["faulty_passes"] == Names{"tone_map"});
        gate.insert(mutant["picture_gate"].get<bool>());
    }
    CHECK(gate == std::set{false, true});
}

TEST_CASE_FIXTURE(Lab, "a fault in a pass that no scene runs survives") {
    expect(1, "twinlight mutate ball.toml --device llvmpipe --count 1 --only 'prefilter.comp:*:statement'",
           {"survived", "0 of 1 faults caught"});
}

}  // namespace twinlight::test

#include <doctest/doctest.h>

#include <set>

#include "common/support/error.h"
#include "gpu/compiler/compile.h"
#include "gpu/spirv.h"
#include "scenes/files.h"
#include "tests/support/environment.h"

namespace twinlight::test {
namespace {

/// Compiles a pass whose line 5 is `statement`, given floats `a` and `b` and a result `r`.
Spirv compile_statement(const std::string& statement) {
    const std::string shader =
        "#include \"common/layout/passes/arithmetic.h\"\n"
        "#include \"lib/pass.glsl\"\n"
        "PIXEL_PASS(Arithmetic)\n"
        "void run(ivec2 pixel) { float a = load(pass.operands, pixel).x, b = load(pass.operands, pixel).y, r;\n" +
        statement + "\nstore(pass.results, pixel, uvec4(as_uint(r))); }\n";
    const auto read = [&](const std::string& path) -> std::optional<std::string> {
        if (path == "gpu/shaders/arithmetic.comp") return shader;
        if (!std::filesystem::exists(source_dir() / path)) return std::nullopt;
        return read_file(source_dir() / path);
    };
    return compile_shader("arithmetic", read).spirv;
}

TEST_CASE("arithmetic that devices round differently is refused with its file and line") {
    for (const char* statement :
         {"r = a / b;", "r = sqrt(a);", "r = inversesqrt(a);", "r = fma(a, b, a);", "r = pow(a, b);", "r = sin(a);",
          "r = mix(a, b, a);", "r = mod(a, b);", "r = dot(vec2(a, b), vec2(b));", "r = normalize(vec2(a, b)).x;",
          "r = (mat2(a) * vec2(b)).x;", "r = subgroupAdd(a);", "r = a * (0.123f * 0.457f);"}) {
        CAPTURE(statement);
        std::string message;
        try {
            compile_statement(statement);
        } catch (const InputError& error) {
            message = error.what();
        }
        CHECK(message.find("arithmetic.comp:5") != std::string::npos);
    }
}

TEST_CASE("every sum and product is barred from fusing, and none is merged with another") {
    const Spirv spirv = compile_statement("r = (vec2(a, b) * b).x + ((a + 1.0f) + 0.1f) * b;");
    std::set<uint> barred;
    int sums = 0;
    for (const auto& [op, words] : instructions_of(spirv)) {
        if (op == spv::OpDecorate && words[2] == spv::DecorationNoContraction) barred.insert(words[1]);
        if (op == spv::OpFAdd || op == spv::OpFMul || op == spv::OpVectorTimesScalar) CHECK(barred.contains(words[2]));
        sums += op == spv::OpFAdd ? 1 : 0;
    }
    CHECK(sums == 3);
}

}  // namespace
}  // namespace twinlight::test

#include "common/layout/passes/probe_face.h"
#include "common/shading/probes.h"
#include "lib/atlas.glsl"
#include "lib/pass.glsl"

PIXEL_PASS(ProbeFace)

void run(ivec2 pixel) {
    if (!looks_through_face(pass.view, to_real(pixel))) return;
    vec3 sum = vec3(0.0f);
    for (uint i = 0u; i < kFaceSamples; ++i)
        sum += sample_cell(pass.color, face_cell(pass.view, to_real(pixel), i)).rgb;
    TRACE(sum);
    store(pass.source, pixel + ivec2(0, pass.first_row), vec4(sum * 0.25f, 1.0f));
}

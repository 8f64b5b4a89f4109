#include "common/layout/passes/probe_face.h"

#include "common/shading/probes.h"
#include "reference/lib/atlas.h"

BEGIN_FORMULAS

void run(const ProbeFace& pass) {
    for_each_pixel(pass.extent, [&](const Pixel& pixel) {
        const Mask through = looks_through_face(pass.view, to_real(pixel));
        if (!any(through)) return;
        Vec3 sum(0.0f);
        for (uint i = 0; i < kFaceSamples; ++i)
            sum += xyz(sample_cell(pass.color, face_cell(pass.view, to_real(pixel), i)));
        TRACE(sum);
        const Pixel place(pixel.column, pixel.row + pass.first_row, pass.extent.x);
        store(pass.source, place, select(through, Vec4(sum * 0.25f, 1.0f), load(pass.source, place)));
    });
}

END_FORMULAS

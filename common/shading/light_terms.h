// The parts of a lit pixel, once screen-space light has had its say. All are radiance times exposure.
#pragma once

#include "common/layout/passes/shade.h"
#include "common/shading/brdf.h"
#include "common/shading/screen_light.h"

BEGIN_FORMULAS

struct LightTerms {
    Vec3 direct;
    Vec3 diffuse;
    Vec3 reflection;
    Vec3 coats;
    Vec3 indirect;  // The part of `diffuse` that was gathered from the screen.
    Vec3 traced;    // The part of `reflection` that was traced.
    Real visibility;
};

/// A rough lobe is as wide as the hemisphere and is hidden like it; of a mirror's one direction, occlusion says
/// nothing.
FORMULA LightTerms light_terms(In(Vec3) direct, In(AmbientLight) ambient, In(Vec4) screen_light, Real roughness,
                               float exposure) {
    const Vec3 specular = ambient.specular * exposure;
    const Real lobe_width = min(2.0f * roughness * roughness, 1.0f);
    LightTerms terms;
    terms.direct = direct * exposure;
    terms.diffuse = occluded(ambient.diffuse * exposure, screen_light) * ambient.diffuse_weight;
    terms.reflection = lerp(specular, occluded(specular, screen_light), lobe_width) * ambient.specular_weight;
    terms.coats = ambient.coats * (screen_light.w * exposure);
    terms.indirect = xyz(screen_light) * ambient.diffuse_weight;
    terms.traced = Vec3(0.0f);
    terms.visibility = screen_light.w;
    return terms;
}

/// Traced light takes the environment's place in the share of the lobe that the screen answered.
FORMULA LightTerms with_lobe_reflection(In(LightTerms) terms, In(Vec4) reflection, In(Vec3) specular_weight) {
    LightTerms next = terms;
    next.traced = xyz(reflection) * reflection.w * specular_weight;
    next.reflection = terms.reflection * (1.0f - reflection.w) + next.traced;
    return next;
}

FORMULA Vec3 shown_light(In(LightTerms) terms, In(Vec3) emission, uint term) {
    if (term == kTermDirect) return terms.direct;
    if (term == kTermDiffuse) return terms.diffuse;
    if (term == kTermReflection) return terms.reflection;
    if (term == kTermOcclusion) return Vec3(terms.visibility);
    if (term == kTermIndirect) return terms.indirect;
    return emission + (terms.direct + terms.diffuse + terms.reflection + terms.coats);
}

END_FORMULAS

// The lobes of layered materials: their tables, and what they take of ambient light.
#pragma once

#include "common/layout/lighting.h"
#include "common/shading/brdf.h"

BEGIN_FORMULAS

struct Layering;

/// `response` is that of the specular lobe without anisotropy.
Brdf layered_brdf_at(const Lighting& lighting, const Surface& surface, const Layering& layering, const Vec2& response);

/// scattered(), kept out of line so that the loop over plain lights stays small.
Vec3 layered_response(const Brdf& brdf, const Surface& surface, const Vec3& incoming);

/// The ambient light of the lobes that neither the diffuse nor the mirror direction stands for, in nits.
Vec3 ambient_coats(const Lighting& lighting, const Surface& surface, const Brdf& brdf);

END_FORMULAS

// The views from which a local light's shadow is drawn.
#pragma once

#include "common/layout/raster.h"
#include "common/layout/shadows.h"
#include "common/scene/scene.h"

namespace twinlight {

/// Casters nearer to the light than this cast no shadow.
constexpr float kLocalNearStuds = 0.05f;

/// 1, 5 or 6.
uint shadow_face_count(const Light& light);

/// `light` is in world space, and its maps are `side` texels across.
LocalShadow make_local_shadow(const Light& light, uint first_face, uint side);

/// `position` is the light's, relative to the frame's origin.
RasterView face_view(const LocalShadows& shadows, const LocalShadow& shadow, const Float3& position, uint face);

}  // namespace twinlight

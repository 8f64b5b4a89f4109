// The ways in which a user moves a camera. Drags are in heights of the picture, with Y down.
#pragma once

#include "common/scene/scene.h"

namespace twinlight {

/// Swings the camera around its target.
void orbit(Camera& camera, Float2 drag);
/// Swings the target around the camera.
void look_around(Camera& camera, Float2 drag);
/// Slides both, so that the target follows the cursor.
void pan(Camera& camera, Float2 drag);
/// Positive steps go towards the target.
void dolly(Camera& camera, float steps);
/// Right, up and forward, in distances to the target.
void fly(Camera& camera, const Double3& way);

/// A scene file's [camera] table.
std::string camera_table(const Camera& camera);

}  // namespace twinlight

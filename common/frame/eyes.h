// The one or two lenses of a view.
#pragma once

#include <span>

#include "common/frame/camera.h"

namespace twinlight {

/// From left to right. Two each get half the width, rounded up. `camera` serves if the request brings nothing else, and
/// `stereo` turns a camera into a headset's pair of eyes.
std::vector<Lens> lenses_of(const ViewRequest& request, const Camera& camera, bool stereo, float stud);

/// A lens that sees all that these do, for the work that they share.
Lens enclosing_lens(std::span<const Lens> lenses);

}  // namespace twinlight

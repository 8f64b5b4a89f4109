// Plans the passes that show a debug channel of one picture.
#pragma once

#include "common/frame/picture.h"
#include "common/layout/passes/tone_map.h"

namespace twinlight {

struct ShownChannel {
    Buffer<Rgba16f> values;
    DisplayMapping mapping;
};

/// `name` is one of channel_names() other than kLitChannel. It only reads what the picture's passes have left.
ShownChannel plan_channel(const Frame& frame, const World& world, const LitPicture& lit, std::string_view name);

/// Frees what plan_channel() declared.
void release_channel(const Frame& frame);

}  // namespace twinlight

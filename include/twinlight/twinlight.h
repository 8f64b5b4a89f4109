// Everything in libtwinlight that needs no Vulkan header. See also twinlight/vulkan.h and twinlight/import.h.
#pragma once

#include "twinlight/compare.h"
#include "twinlight/editor.h"
#include "twinlight/renderer.h"
#include "twinlight/scene.h"

// What a host needs in order to run a Renderer on its own VkDevice: HostDevice, HostFrame and the features to enable.
#pragma once

#include "gpu/host.h"
#include "twinlight/renderer.h"

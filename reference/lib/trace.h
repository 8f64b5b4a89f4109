// TRACE(value) names an intermediate value of a pass, for comparison with the same trace point in its shader.
#pragma once

#define TRACE(value) static_cast<void>(0)

// Lets a shared formula skip work that none of its lanes needs. The skipped work must leave such lanes as they were.
#pragma once

#include "common/math/real.h"

BEGIN_FORMULAS

#ifdef __cplusplus
FORMULA bool any_lane(Mask mask) { return any(mask); }
#else
bool any_lane(bool mask) { return mask; }
#endif

END_FORMULAS

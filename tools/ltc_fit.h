// Fits the linearly transformed cosines of common/frame/ltc_table.inc.
#pragma once

#include "common/math/plain.h"

namespace twinlight {

/// One texel of the table, rounded to half floats. It depends on no other, and is the same on every machine.
Float4 fit_ltc(uint column, uint row);

}  // namespace twinlight

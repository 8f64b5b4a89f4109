// Prints common/frame/ltc_table.inc.
#include <fmt/core.h>

#include "common/layout/lobe_tables.h"
#include "tools/ltc_fit.h"

int main() {
    using namespace twinlight;
    fmt::print("// Printed by twinlight-fit-ltc. ltc_cell() gives the order, and ltc_matrix() the four numbers.\n");
    for (uint row = 0; row < 2 * kLtcSide; ++row) {
        for (uint column = 0; column < kLtcSide; ++column) {
            const Float4 fit = fit_ltc(column, row);
            fmt::print("{{{:#.5g}f, {:#.5g}f, {:#.5g}f, {:#.5g}f}},{}", fit.x, fit.y, fit.z, fit.w,
                       column % 2 == 0 ? ' ' : '\n');
        }
    }
}

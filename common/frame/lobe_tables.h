// Makes the tables of common/layout/lobe_tables.h, and uploads those that a scene needs.
#pragma once

#include "common/frame/frame.h"
#include "common/layout/lobe_tables.h"

namespace twinlight {

/// Integrated on first use, as pack_unorm16x2 texels.
const std::vector<uint>& sheen_table();
const std::vector<uint>& stretched_table();

/// Committed, since fitting it takes a second; tools/ltc_fit.h makes its entries.
std::span<const Float4> ltc_table();

class LobeTablePlanner {
public:
    const LobeTables& plan(const Frame& frame, bool has_rect_lights);

private:
    LobeTables tables_;
    std::optional<uint> materials_revision_;
};

}  // namespace twinlight

// Tables that describe lobes. Each exists only in a scene that needs it.
#pragma once

#include "common/layout/buffer.h"

BEGIN_LAYOUT

// Like the response table, these run across with the root of the view's cosine and down with roughness.
constexpr uint kLtcSide = 32u;
constexpr uint kSheenSide = 32u;
/// The anisotropic response is this many tables each way, each of this side: across, the cosine of the view's azimuth
/// from the tangent; down, anisotropy squared.
constexpr uint kStretchedSide = 12u;

struct LobeTables {
    ReadRgba16f ltc;          // See ltc_cell() and ltc_matrix().
    ReadRg16Unorm sheen;      // x: the sheen's albedo. y: the factor on its lobe that keeps that from exceeding 1.
    ReadRg16Unorm stretched;  // As the response table.
};

END_LAYOUT

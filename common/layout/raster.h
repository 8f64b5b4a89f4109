// What the rasteriser draws: meshlets of instances, into any number of views.
#pragma once

#include "common/layout/geometry.h"

BEGIN_LAYOUT

constexpr int kSubpixelBits = 8;
constexpr int kSubpixels = 256;
// Triangles are clipped to these pixel coordinates, which bounds the edge functions.
constexpr float kGuardBandLow = -8192.0f;
constexpr float kGuardBandHigh = 16384.0f;

constexpr uint kViewClampsDepth = 1u;  // What lies before the near plane is drawn on it instead of being clipped.
constexpr uint kViewBothSides = 2u;    // Back faces are drawn whatever their material.

/// The four rows take a world position minus `eye` to (pixel * w, depth * w, w). Depth is reversed: 1 at the near
/// plane, and nothing at or beyond 0 is drawn. A front face is counter-clockwise with the pixel's Y pointing down the
/// screen.
struct RasterView {
    Float4 x_row;
    Float4 y_row;
    Float4 depth_row;
    Float4 w_row;
    Float3 eye;
    uint flags;
    Uint2 size;
    uint first_texel;  // Where its top left pixel lies in the target.
    uint pitch;        // The target's texels from one of its rows to the next.
};
RECORD_BUFFER(RasterView)

constexpr uint kMeshletVertices = 64u;
constexpr uint kMeshletTriangles = 96u;

struct Meshlet {
    Float3 centre;
    float radius;
    uint first_vertex;
    uint first_triangle;
    uint vertex_count;
    uint triangle_count;
};
RECORD_BUFFER(Meshlet)

constexpr uint kDrawMeshlets = 16u;

/// Up to kDrawMeshlets consecutive meshlets of one instance in one view.
struct Draw {
    uint instance;
    uint view;
    uint first_meshlet;
    uint meshlet_count;
};
RECORD_BUFFER(Draw)

/// A bit of `features` in a pass that rasterises: some of its instances are alpha-masked.
constexpr uint kRasterMasked = 1u;

struct Raster {
    ReadRasterView views;
    ReadDraw draws;
    ReadMeshlet meshlets;
    ReadR32Uint meshlet_vertices;  // Indices into the mesh's vertices.
    ReadRg32Uint
        meshlet_triangles;  // x: three indices into the meshlet's vertices, a byte each. y: its place in the mesh.
};

END_LAYOUT

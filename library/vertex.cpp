#include "common/math/packing.h"
#include "common/support/parallel.h"
#include "twinlight/scene.h"

namespace twinlight {

Vertex make_vertex(const Float3& position, const Float3& normal, const Float2& uv, const Float4& tangent,
                   const Float4& linear_color) {
    const ExactFloatingPoint exact;
    return {position, pack_direction(normal), uv, pack_tangent({tangent.x, tangent.y, tangent.z}, tangent.w),
            pack_unorm8x4(linear_color)};
}

}  // namespace twinlight

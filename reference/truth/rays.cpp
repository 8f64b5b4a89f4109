#include "reference/truth/rays.h"

#if TWINLIGHT_EMBREE_VERSION >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif
#include <fmt/core.h>

#include <map>

#include "common/shading/raster.h"
#include "common/support/error.h"

namespace twinlight::truth {
namespace {

/// Rays are faster through one tree than through instances, so a mesh is copied until its copies pass this size.
constexpr std::size_t kMostCopiedTriangles = 250000;
/// Embree asserts on coordinates beyond about 1.8e18.
constexpr float kLargestCoordinate = 1e18f;

#if TWINLIGHT_EMBREE_VERSION >= 4
struct Query : RTCRayQueryContext {
    explicit Query(HitFilter& chosen) : RTCRayQueryContext(), hit_filter(chosen) { rtcInitRayQueryContext(this); }
    void intersect(RTCScene scene, RTCRayHit& ray) {
        RTCIntersectArguments arguments;
        rtcInitIntersectArguments(&arguments);
        arguments.context = this;
        rtcIntersect1(scene, &ray, &arguments);
    }
    void occlude(RTCScene scene, RTCRay& ray) {
        RTCOccludedArguments arguments;
        rtcInitOccludedArguments(&arguments);
        arguments.context = this;
        rtcOccluded1(scene, &ray, &arguments);
    }
    HitFilter& hit_filter;
};
#else
struct Query : RTCIntersectContext {
    explicit Query(HitFilter& chosen) : RTCIntersectContext(), hit_filter(chosen) { rtcInitIntersectContext(this); }
    void intersect(RTCScene scene, RTCRayHit& ray) { rtcIntersect1(scene, this, &ray); }
    void occlude(RTCScene scene, RTCRay& ray) { rtcOccluded1(scene, this, &ray); }
    HitFilter& hit_filter;
};
#endif

template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, void (*)(Handle)>;

/// Copies and instances alike are attached under their body's number.
Hit hit_of(const RTCHit& hit, float distance) {
    return {
        hit.instID[0] != RTC_INVALID_GEOMETRY_ID ? hit.instID[0] : hit.geomID, hit.primID, {hit.u, hit.v}, distance};
}

void filter_hit(const RTCFilterFunctionNArguments* arguments) {
    const Hit hit = hit_of(rtcGetHitFromHitN(arguments->hit, 1, 0), RTCRayN_tfar(arguments->ray, 1, 0));
    if (!static_cast<const Query*>(arguments->context)->hit_filter.accepts(hit)) arguments->valid[0] = 0;
}

bool is_traceable(const Ray& ray) {
    return norm_squared(ray.origin) < square(kLargestCoordinate) && norm_squared(ray.direction) < kFar &&
           ray.near <= ray.far;
}

RTCRay to_embree(const Ray& ray) {
    return {ray.origin.x,
            ray.origin.y,
            ray.origin.z,
            ray.near,
            ray.direction.x,
            ray.direction.y,
            ray.direction.z,
            0,
            ray.far,
            ~0u,
            0,
            0};
}

}  // namespace

struct RayScene::Handles {
    Owned<RTCDevice> device{rtcNewDevice(nullptr), rtcReleaseDevice};
    Owned<RTCScene> scene = new_scene();

    void check() const {
        const RTCError error = rtcGetDeviceError(device.get());
        if (error == RTC_ERROR_OUT_OF_MEMORY) throw InputError("there is not enough memory to trace this scene");
        if (error != RTC_ERROR_NONE) throw Error(fmt::format("Embree failed with error {}", static_cast<int>(error)));
    }

    Owned<RTCScene> new_scene() const {
        check();
        Owned<RTCScene> made(rtcNewScene(device.get()), rtcReleaseScene);
        // Without this, rays slip between the triangles that share an edge.
        rtcSetSceneFlags(made.get(), RTC_SCENE_FLAG_ROBUST);
        rtcSetSceneBuildQuality(made.get(), RTC_BUILD_QUALITY_HIGH);
        return made;
    }

    void add_triangles(RTCScene target, uint id, const Body& body) const {
        const Owned<RTCGeometry> geometry(rtcNewGeometry(device.get(), RTC_GEOMETRY_TYPE_TRIANGLE), rtcReleaseGeometry);
        const Mesh& mesh = *body.mesh;
        auto* positions = static_cast<Float3*>(rtcSetNewGeometryBuffer(
            geometry.get(), RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, sizeof(Float3), mesh.vertices.size()));
        check();
        for (const Vertex& vertex : mesh.vertices) *positions++ = transform_point(body.placement, vertex.position, {});
        rtcSetSharedGeometryBuffer(geometry.get(), RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, mesh.indices.data(), 0,
                                   3 * sizeof(uint), mesh.indices.size() / 3);
        if (body.filter_nearest) rtcSetGeometryIntersectFilterFunction(geometry.get(), filter_hit);
        if (body.filter_blocked) rtcSetGeometryOccludedFilterFunction(geometry.get(), filter_hit);
        rtcCommitGeometry(geometry.get());
        rtcAttachGeometryByID(target, geometry.get(), id);
    }

    void add_instance(uint id, RTCScene prototype, const Affine& placement) const {
        const Owned<RTCGeometry> geometry(rtcNewGeometry(device.get(), RTC_GEOMETRY_TYPE_INSTANCE), rtcReleaseGeometry);
        rtcSetGeometryInstancedScene(geometry.get(), prototype);
        rtcSetGeometryTransform(geometry.get(), 0, RTC_FORMAT_FLOAT3X4_ROW_MAJOR, &placement);
        rtcCommitGeometry(geometry.get());
        rtcAttachGeometryByID(scene.get(), geometry.get(), id);
    }
};

RayScene::RayScene(std::span<const Body> bodies) : handles_(std::make_unique<Handles>()) {
    std::map<const Mesh*, std::size_t> uses;
    for (const Body& body : bodies) ++uses[body.mesh];
    std::map<std::tuple<const Mesh*, bool, bool>, Owned<RTCScene>> prototypes;
    for (uint id = 0; id < bodies.size(); ++id) {
        const Body& body = bodies[id];
        const Affine& m = body.placement;
        const bool invertible = abs(dot3(cross3(xyz(m.x), xyz(m.y)), xyz(m.z))) > 1e-30f;
        if (!invertible || (uses[body.mesh] - 1) * (body.mesh->indices.size() / 3) <= kMostCopiedTriangles) {
            handles_->add_triangles(handles_->scene.get(), id, body);
            continue;
        }
        const std::tuple key(body.mesh, body.filter_nearest, body.filter_blocked);
        auto& prototype = prototypes.try_emplace(key, nullptr, rtcReleaseScene).first->second;
        if (!prototype) {
            prototype = handles_->new_scene();
            handles_->add_triangles(prototype.get(), 0,
                                    {body.mesh, to_affine({}, {}), body.filter_nearest, body.filter_blocked});
            rtcCommitScene(prototype.get());
        }
        handles_->add_instance(id, prototype.get(), body.placement);
    }
    rtcCommitScene(handles_->scene.get());
    handles_->check();
}

RayScene::~RayScene() = default;

Hit RayScene::nearest(const Ray& ray, HitFilter& filter) const {
    if (!is_traceable(ray)) return {};
    RTCRayHit traced{.ray = to_embree(ray)};
    traced.hit.geomID = traced.hit.instID[0] = RTC_INVALID_GEOMETRY_ID;
    Query(filter).intersect(handles_->scene.get(), traced);
    return traced.hit.geomID == RTC_INVALID_GEOMETRY_ID ? Hit() : hit_of(traced.hit, traced.ray.tfar);
}

bool RayScene::blocked(const Ray& ray, HitFilter& filter) const {
    if (!is_traceable(ray)) return false;
    RTCRay traced = to_embree(ray);
    Query(filter).occlude(handles_->scene.get(), traced);
    return traced.tfar < 0;
}

}  // namespace twinlight::truth

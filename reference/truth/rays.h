// Rays against triangles. Embree, in version 3 or 4, stays behind this header.
#pragma once

#include <functional>
#include <memory>
#include <span>

#include "common/scene/assets.h"

namespace twinlight::truth {

constexpr float kFar = 1e30f;

struct Ray {
    Float3 origin;
    Float3 direction;
    float far = kFar;
    float near = 0;
};

struct Hit {
    uint body = kNone;
    uint triangle = 0;
    Float2 weights;  ///< Of the second and third corners.
    float distance = kFar;

    explicit operator bool() const { return body != kNone; }
};

/// Decides whether a candidate hit on a filtered body counts. Candidates come in any order, and may come twice.
class HitFilter {
public:
    virtual bool accepts(const Hit& hit) = 0;

protected:
    ~HitFilter() = default;
};

class RayScene {
public:
    struct Body {
        const Mesh* mesh = nullptr;  ///< Must outlive the scene.
        Affine placement;
        bool filter_nearest = false;
        bool filter_blocked = false;
    };

    explicit RayScene(std::span<const Body> bodies);
    ~RayScene();
    RayScene(const RayScene&) = delete;
    RayScene& operator=(const RayScene&) = delete;

    Hit nearest(const Ray& ray, HitFilter& filter) const;
    bool blocked(const Ray& ray, HitFilter& filter) const;

private:
    struct Handles;
    std::unique_ptr<Handles> handles_;
};

}  // namespace twinlight::truth

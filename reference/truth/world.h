// A scene's objects at one moment, ready for rays. Positions are relative to an origin near whoever is looking.
#pragma once

#include "common/scene/snapshot.h"
#include "common/shading/material.h"
#include "reference/truth/point.h"
#include "reference/truth/textures.h"

namespace twinlight::truth {

/// Which surfaces a ray can meet. Cut-out parts never count, and blended ones count as often as their alpha says.
enum class Sight {
    kAll,
    kCamera,        ///< Not the backs of one-sided surfaces, which the rasteriser culls.
    kOpaqueCamera,  ///< Nor what is blended or transmissive: what a depth buffer holds.
    kOpaque,
};

/// Light that would pass more panes than this is lost.
constexpr uint kMostPanes = 64;

class World {
public:
    struct Body {
        std::shared_ptr<const Mesh> mesh;
        Instance instance;
    };

    /// Unlit materials show their colour at any exposure, so they glow with that colour over `exposure`.
    World(const Scene& scene, const Snapshot& snapshot, const Double3& origin, float exposure);

    /// `noise` decides about blended surfaces.
    Hit nearest(const Ray& ray, Sight sight, uint noise) const;
    bool blocked_by_opaque(const Ray& ray) const;

    /// The share of light that gets along the whole ray, through any panes of smooth, thin glass.
    Float3 transmittance(const Ray& ray, uint noise) const;

    /// `outgoing` points back along the ray.
    Point point_at(const Hit& hit, const Float3& outgoing) const;

    /// 1 for opaque, 0 for cut out.
    float opacity(const Hit& hit) const;

    const std::vector<Body>& bodies() const { return bodies_; }
    const Material& material_of(uint body) const { return *paints_[bodies_[body].instance.material].material; }
    Triangle triangle_of(const Hit& hit) const;
    bool has_glow() const { return has_glow_; }

private:
    struct Paint {
        const Material* material = nullptr;
        MaterialRecord record;
        std::optional<LayerRecord> layers;
        std::vector<Texture> textures;
        bool may_be_pane = false;
    };
    class Filter;

    static Layering layering_at(const Paint& paint, const Instance& instance, const Triangle& triangle,
                                const Float3& weights, const Orientation& orientation);

    std::vector<Paint> paints_;
    std::vector<Body> bodies_;
    std::optional<RayScene> rays_;
    float unlit_glow_;
    bool has_glow_ = false;
};

}  // namespace twinlight::truth

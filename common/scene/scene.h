// A scene in memory: plain data in metres, Y up, right-handed. Importers fill it; the planner and the path tracer read
// it.
//
// Packs store these structs member by member, by name. Add members freely; never rename one or change its meaning.
#pragma once

#include <memory>
#include <optional>

#include "common/scene/assets.h"
#include "common/scene/settings.h"

namespace twinlight {

constexpr uint kAllLayers = 0xffffffffu;

/// A place in the hierarchy. A parent comes before its children in Scene::nodes.
struct Node {
    std::string name;
    uint parent = kNone;
    Pose pose;
    std::optional<Transform> matrix;  ///< Stands in for `pose`.
    bool visible = true;              ///< Hiding a node hides everything under it.
    std::vector<float> morph_weights;
};

struct Skin {
    std::vector<uint> joints;  ///< Nodes.
    std::vector<Transform> joint_from_mesh;
};

enum class Mobility : uint { kInferred, kStationary, kMoving };

/// A mesh with a material at a node.
struct Object {
    uint node = 0;
    uint mesh = 0;
    uint material = 0;
    uint skin = kNone;  ///< A skinned object is placed by its joints alone.
    uint layers = 1;    ///< Lit by the local lights that share a bit with this.
    Mobility mobility = Mobility::kInferred;
    bool static_world =
        false;  ///< Terrain or part of a static bundle, either of which makes sun shadows worth caching.
};

enum class LightType : uint { kPoint, kSpot, kRect };

struct Light {
    LightType type = LightType::kPoint;
    uint node = kNone;  ///< If set, `position` and `direction` are relative to it.
    Double3 position;
    Float3 direction{0, -1, 0};
    Float3 color{1, 1, 1};
    float intensity = 1;  ///< Candela; nits for a rect.
    float range = 10;
    float inner_degrees = 0;
    float outer_degrees = 45;
    Float2 size{1, 1};
    uint layers = kAllLayers;
    bool shadow = false;
    bool visible = true;
    bool stationary = true;  ///< Probes see it, and so are captured again whenever it changes.
};

struct Sun {
    uint node = kNone;           ///< If set, `direction` is relative to it.
    Float3 direction{0, -1, 0};  ///< The way the light travels.
    Float3 color{1, 1, 1};
    float intensity = 0;  ///< Lux; 0 is no sun.
    float angular_radius_degrees = 0.27f;
    bool shadow = true;
};

struct Environment {
    Float3 color;  ///< Multiplies `panorama` if there is one.
    std::shared_ptr<const Panorama> panorama;
    float intensity = 1;
    float rotation_degrees = 0;  ///< About +Y.
};

struct Camera {
    uint node = kNone;  ///< If set, `position`, `target` and `up` are relative to it.
    Double3 position{0, 0, 5};
    Double3 target;
    Double3 up{0, 1, 0};
    double fov_degrees = 60;         ///< Vertical.
    double orthographic_height = 0;  ///< Above 0, the view is orthographic.
    double near_distance = 0;        ///< 0 chooses one from the scene's stud.
};

struct Probe {
    Bounds box;
    Double3 position;
    bool parallax = true;
    float blend_distance = 0.5f;
};

/// The irradiance from each of the six axis directions (+X, -X, +Y, -Y, +Z, -Z) at the centres of a grid of cells.
struct Volume {
    Bounds box;
    uint cells_x = 1;
    uint cells_y = 1;
    uint cells_z = 1;
    float blend_distance = 0.5f;
    std::string file;
    std::vector<Float3> irradiance;  ///< Lux; direction fastest, then x, y, z. Empty until it is baked.
    bool stale = false;              ///< Its file was baked from a scene that has changed since.
};

enum class Property : uint {
    kNodePosition,
    kNodeRotation,  ///< A quaternion.
    kNodeDegrees,   ///< Angles about X, Y and Z, which can describe several turns between two keys.
    kNodeScale,
    kNodeWeights,
    kNodeVisible,
    kLightPosition,
    kLightDirection,
    kLightColor,
    kLightIntensity,
    kLightRange,
    kLightVisible,
    kSunDirection,
    kSunColor,
    kSunIntensity,
    kCameraPosition,
    kCameraTarget,
    kCameraFov,
};

enum class Interpolation : uint { kStep, kLinear, kCubic };

/// One property over time, held at its ends.
struct Track {
    Property property = Property::kNodePosition;
    uint target = 0;  ///< The node or light.
    Interpolation interpolation = Interpolation::kLinear;
    double period = 0;           ///< Above 0, time wraps at this.
    std::vector<double> times;   ///< Seconds, never decreasing.
    std::vector<double> values;  ///< The same count for each time; for kCubic, in-tangents, values, out-tangents.
};

/// What the scene file says about how to render it.
struct RenderOptions {
    Uint2 size{1280, 720};
    std::string profile = "high";
    std::vector<Override> settings;
    uint frames = 0;  ///< 0 leaves it to the command.
    double fps = 60;
    float exposure = 0;  ///< Stops.
    bool auto_exposure = false;
    std::string channel;  ///< A debug channel for the commands to show.
};

/// Whoever changes a scene that a planner has seen raises the matching number. The rest is read afresh every frame.
struct Revisions {
    uint meshes = 0;
    uint materials = 0;  ///< And images.
    uint objects = 0;    ///< And nodes, skins and tracks.
    uint lights = 0;
    uint probes = 0;  ///< And volumes.
};

struct Recording;

struct Scene {
    float stud = 0.28f;  ///< The metres in the unit that effect radii and the like are given in.
    RenderOptions render;
    Camera camera;
    Environment environment;
    Sun sun;
    std::vector<std::shared_ptr<const Mesh>> meshes;
    std::vector<std::shared_ptr<const Image>> images;
    std::vector<Material> materials;
    std::vector<Node> nodes;
    std::vector<Skin> skins;
    std::vector<Object> objects;
    std::vector<Light> lights;
    std::vector<Probe> probes;
    std::vector<Volume> volumes;
    std::vector<Track> tracks;
    Revisions revisions;
    std::shared_ptr<const Recording> recording;  ///< In a capture: the frames that an application rendered.
};

}  // namespace twinlight

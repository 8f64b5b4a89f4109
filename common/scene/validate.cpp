#include "common/scene/validate.h"

#include <fmt/core.h>

#include <algorithm>
#include <bitset>

#include "common/frame/replay.h"
#include "common/scene/snapshot.h"
#include "common/support/error.h"

namespace twinlight {
namespace {

void require(bool condition, std::string_view complaint) {
    if (!condition) throw InputError(std::string(complaint));
}

template <class T>
void check(std::string_view name, const T& value, const Interval& interval = kAnyValue) {
    for_each_component(value, [&]<class Number>(Number number) {
        // The ends round as the value did when it was stored.
        if (number >= static_cast<Number>(interval.least) && number <= static_cast<Number>(interval.most)) return;
        throw InputError(fmt::format("{} {}", name, interval.refusal(number)));
    });
}

template <class T>
void check(std::string_view name, const std::vector<T>& values, const Interval& interval = kAnyValue) {
    for (const T& value : values) check(name, value, interval);
}

void check(std::string_view name, const Transform& transform) {
    for (const Double3& column : {transform.x, transform.y, transform.z, transform.origin}) check(name, column);
}

void check(const Bounds& box) {
    check("min", box.low);
    check("max", box.high);
    require(box.low.x < box.high.x && box.low.y < box.high.y && box.low.z < box.high.z, "min must be below max");
}

void check_index(std::string_view name, std::size_t index, std::size_t count) {
    if (index >= count) throw InputError(fmt::format("{} {} does not exist: there are {}", name, index, count));
}

void check_direction(const Float3& direction) {
    check("direction", direction);
    require(direction != Float3(), "direction must not be zero");
}

template <class T>
const T& entry(const T& value) {
    return value;
}

template <class T>
const T& entry(const std::shared_ptr<const T>& pointer) {
    require(pointer != nullptr, "it is missing");
    return *pointer;
}

class Validator {
public:
    explicit Validator(const Scene& scene) : scene_(scene) {}

    void run() {
        kLightLimit.check(scene_.lights.size());
        kNodeLimit.check(scene_.nodes.size());
        kObjectLimit.check(scene_.objects.size());
        kProbeLimit.check(scene_.probes.size());
        kVolumeLimit.check(scene_.volumes.size());
        check("stud", scene_.stud, kStudMetres);
        one("render", scene_.render);
        one("camera", scene_.camera);
        one("environment", scene_.environment);
        one("sun", scene_.sun);
        each("images", scene_.images);
        each("materials", scene_.materials);
        each("meshes", scene_.meshes);
        each("nodes", scene_.nodes);
        each("skins", scene_.skins);
        each("objects", scene_.objects);
        each("lights", scene_.lights);
        each("probes", scene_.probes);
        each("volumes", scene_.volumes);
        each("tracks", scene_.tracks);
        each("nodes", snapshot_at(scene_, 0).nodes);
        if (scene_.recording) validate(*scene_.recording);
    }

    template <class Entry>
    void run_alone(const Entry& value) {
        inspect(value);
    }

    void run_alone(Node node) {
        node.parent = kNone;
        inspect(node);
    }

    void run_alone(const Object& object) {
        if (object.skin != kNone) {
            last_joints_.resize(object.mesh);
            inspect(*scene_.meshes.at(object.mesh));
        }
        inspect(object);
    }

private:
    void one(std::string_view name, const auto& value) {
        try {
            inspect(value);
        } catch (const InputError& error) {
            throw InputError(fmt::format("{}: {}", name, error.what()));
        }
    }

    void each(std::string_view name, const auto& list) {
        for (std::size_t i = 0; i < list.size(); ++i) {
            try {
                inspect(entry(list[i]));
            } catch (const InputError& error) {
                throw InputError(fmt::format("{}[{}]: {}", name, i, error.what()));
            }
        }
    }

    void check_mount(uint node) const {
        if (node != kNone) check_index("node", node, scene_.nodes.size());
    }

    static void check_image_size(const auto& image) {
        kImageSideLimit.check(std::max(image.width, image.height));
        require(!image.texels.empty() && image.texels.size() == std::size_t{image.width} * image.height,
                "the image's texels do not match its size");
    }

    static void inspect(const RenderOptions& render) {
        require(render.size.x > 0 && render.size.y > 0, "size must not be zero");
        kFrameSideLimit.check(std::max(render.size.x, render.size.y));
        kFrameCountLimit.check(render.frames);
        check("fps", render.fps, kFramesPerSecond);
        check("exposure", render.exposure, kExposureStops);
        make_settings(render.profile, render.settings);
    }

    void inspect(const Camera& camera) const {
        check_mount(camera.node);
        check("position", camera.position);
        check("target", camera.target);
        check("up", camera.up);
        check("fov_degrees", camera.fov_degrees, kFieldOfViewDegrees);
        check("orthographic_height", camera.orthographic_height, kNonNegative);
        check("near_distance", camera.near_distance, kNonNegative);
        require(camera.position != camera.target, "it stands on its target");
        require(camera.up != Double3(), "up must not be zero");
    }

    static void inspect(const Environment& environment) {
        check("color", environment.color, kNonNegative);
        check("intensity", environment.intensity, kNonNegative);
        check("rotation_degrees", environment.rotation_degrees);
        if (!environment.panorama) return;
        check_image_size(*environment.panorama);
        check("a texel", environment.panorama->texels, kNonNegative);
    }

    void inspect(const Sun& sun) const {
        check_mount(sun.node);
        check_direction(sun.direction);
        check("color", sun.color, kNonNegative);
        check("intensity", sun.intensity, kNonNegative);
        check("angular_radius_degrees", sun.angular_radius_degrees, kSunRadiusDegrees);
    }

    void inspect(const Image& image) {
        check_image_size(image);
        kTexelLimit.check(texels_ += image.texels.size());
    }

    void inspect(const Material& material) const {
        for_each_value(material, [](auto name, const auto& value, auto interval) { check(name, value, interval); });
        require(material.alpha_mode <= AlphaMode::kBlend, "unknown alpha mode");
        std::bitset<kMapKinds> seen;
        for (const TextureMap& map : material.maps) {
            check_index("map kind", map.kind, kMapKinds);
            require(!seen[map.kind], "it has two maps of one kind");
            seen.set(map.kind);
            check_index("image", map.image, scene_.images.size());
            check("a texture transform", map.u_from_uv);
            check("a texture transform", map.v_from_uv);
            require(map.wrap.x <= kWrapMirror && map.wrap.y <= kWrapMirror, "unknown wrap mode");
        }
    }

    void inspect(const Mesh& mesh) {
        const std::size_t count = mesh.vertices.size();
        kMorphTargetLimit.check(mesh.morph_targets.size());
        kVertexLimit.check(vertices_ += count * (1 + mesh.morph_targets.size()));
        require(mesh.indices.size() % 3 == 0, "its indices are not whole triangles");
        for (const uint index : mesh.indices) check_index("vertex", index, count);
        for (const Vertex& vertex : mesh.vertices) {
            check("a position", vertex.position);
            check("a texture coordinate", vertex.uv);
        }
        const auto check_extra = [&](std::string_view name, const auto& values) {
            require(values.empty() || values.size() == count, "an attribute does not have one value for each vertex");
            check(name, values);
        };
        check_extra("a texture coordinate", mesh.second_uvs);
        for (const MorphTarget& target : mesh.morph_targets) {
            require(target.positions.size() == count, "a morph target does not have one offset for each vertex");
            for (const auto* offsets : {&target.positions, &target.normals, &target.tangents})
                check_extra("a morph offset", *offsets);
        }
        require(mesh.influences.empty() || mesh.influences.size() == count, "some vertices have no joints");
        uint last_joint = 0;
        for (const Influence& influence : mesh.influences) {
            check("a joint's weight", influence.weights, kFraction);
            for_each_component(influence.joints, [&](uint joint) { last_joint = std::max(last_joint, joint); });
        }
        last_joints_.push_back(last_joint);
    }

    void inspect(const Node& node) {
        require(node.parent == kNone || node.parent < depths_.size(), "its parent must come before it");
        depths_.push_back(node.parent == kNone ? 1 : depths_[node.parent] + 1);
        kDepthLimit.check(depths_.back());
        check("position", node.pose.position);
        check("rotation", node.pose.rotation);
        check("scale", node.pose.scale);
        if (node.matrix) check("matrix", *node.matrix);
        check("a morph weight", node.morph_weights);
    }

    static void inspect(const NodeState& state) { check("its world transform", state.world); }

    void inspect(const Skin& skin) const {
        kJointLimit.check(skin.joints.size());
        require(skin.joints.size() == skin.joint_from_mesh.size(), "it needs one matrix for each joint");
        for (const uint joint : skin.joints) check_index("node", joint, scene_.nodes.size());
        for (const Transform& matrix : skin.joint_from_mesh) check("a joint's matrix", matrix);
    }

    void inspect(const Object& object) {
        check_index("node", object.node, scene_.nodes.size());
        check_index("mesh", object.mesh, scene_.meshes.size());
        check_index("material", object.material, scene_.materials.size());
        require(object.mobility <= Mobility::kMoving, "unknown mobility");
        const Mesh& mesh = *scene_.meshes[object.mesh];
        kTriangleLimit.check(triangles_ += mesh.indices.size() / 3);
        require(
            mesh.morph_targets.empty() || mesh.morph_targets.size() == scene_.nodes[object.node].morph_weights.size(),
            "its node needs one weight for each morph target");
        if (object.skin != kNone || !mesh.morph_targets.empty())
            kDeformedVertexLimit.check(deformed_ += mesh.vertices.size());
        if (object.skin == kNone) return;
        check_index("skin", object.skin, scene_.skins.size());
        require(mesh.influences.size() == mesh.vertices.size(), "it has a skin, but its mesh has no joints");
        check_index("joint", last_joints_[object.mesh], scene_.skins[object.skin].joints.size());
    }

    void inspect(const Light& light) const {
        require(light.type <= LightType::kRect, "unknown type");
        check_mount(light.node);
        check("position", light.position);
        check_direction(light.direction);
        check("color", light.color, kNonNegative);
        check("intensity", light.intensity, kNonNegative);
        check("range", light.range, kPositive);
        check("outer_degrees", light.outer_degrees, kConeDegrees);
        check("inner_degrees", light.inner_degrees, {0, light.outer_degrees});
        check("size", light.size, kPositive);
    }

    static void inspect(const Probe& probe) {
        check(probe.box);
        check("position", probe.position);
        check("blend_distance", probe.blend_distance, kNonNegative);
    }

    void inspect(const Volume& volume) {
        constexpr std::size_t kDirections = 6;
        check(volume.box);
        kVolumeSideLimit.check(std::max({volume.cells_x, volume.cells_y, volume.cells_z}));
        const std::size_t cells = std::size_t{volume.cells_x} * volume.cells_y * volume.cells_z;
        require(cells > 0, "it has no cells");
        kVolumeCellLimit.check(cells_ += cells);
        require(volume.irradiance.empty() || volume.irradiance.size() == cells * kDirections,
                "its irradiance does not match its resolution");
        check("irradiance", volume.irradiance, kNonNegative);
        check("blend_distance", volume.blend_distance, kNonNegative);
    }

    void inspect(const Track& track) {
        require(track.property <= Property::kCameraFov, "unknown property");
        require(track.interpolation <= Interpolation::kCubic, "unknown interpolation");
        if (track.property <= Property::kNodeVisible) {
            check_index("node", track.target, scene_.nodes.size());
        } else if (track.property <= Property::kLightVisible) {
            check_index("light", track.target, scene_.lights.size());
        }
        auto [width, interval] = key_shape(track.property);
        if (track.property == Property::kNodeWeights) width = scene_.nodes[track.target].morph_weights.size();
        const bool cubic = track.interpolation == Interpolation::kCubic;
        kKeyLimit.check(key_values_ += track.values.size());
        require(!track.values.empty() && track.values.size() == track.times.size() * width * (cubic ? 3 : 1),
                "its values do not match its times");
        if (track.period != 0) check("period", track.period, kPositive);
        check("a time", track.times);
        require(std::ranges::is_sorted(track.times), "its times must not decrease");
        // A cubic can overshoot its keys, so it may only drive what takes any value.
        require(!cubic || interval.least == kAnyValue.least, "this property cannot be cubic");
        check("a value", track.values, interval);
    }

    const Scene& scene_;
    std::vector<uint> depths_;
    std::vector<uint> last_joints_;
    std::uint64_t texels_ = 0;
    std::uint64_t vertices_ = 0;
    std::uint64_t deformed_ = 0;
    std::uint64_t triangles_ = 0;
    std::uint64_t cells_ = 0;
    std::uint64_t key_values_ = 0;
};

}  // namespace

KeyShape key_shape(Property property) {
    switch (property) {
    case Property::kNodeRotation: return {4, kAnyValue};
    case Property::kNodeWeights: return {0, kAnyValue};
    case Property::kNodeVisible:
    case Property::kLightVisible: return {1, kFraction};
    case Property::kLightColor:
    case Property::kSunColor: return {3, kNonNegative};
    case Property::kLightIntensity:
    case Property::kSunIntensity: return {1, kNonNegative};
    case Property::kLightRange: return {1, kPositive};
    case Property::kCameraFov: return {1, kFieldOfViewDegrees};
    default: return {3, kAnyValue};
    }
}

void validate(const Scene& scene) { Validator(scene).run(); }

void validate_entry(const Scene& scene, const SceneEntry& entry) {
    std::visit([&](const auto* value) { Validator(scene).run_alone(*value); }, entry);
}

}  // namespace twinlight

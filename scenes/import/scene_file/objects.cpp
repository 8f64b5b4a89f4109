#include "scenes/import/scene_file/objects.h"

#include <algorithm>

#include "common/scene/shapes.h"
#include "scenes/files.h"
#include "scenes/import/gltf/model.h"
#include "scenes/import/images.h"
#include "scenes/import/scene_file/materials.h"
#include "scenes/import/scene_file/values.h"

namespace twinlight::scene_file {
namespace {

namespace fs = std::filesystem;

/// Allows what everything that is placed takes, and `own`.
void allow_placed(const DocumentField& table, std::vector<std::string_view> own) {
    own.insert(own.end(), {"name", "position", "rotation_degrees", "layers", "visible", "stationary", "static_world",
                           "key", "period"});
    table.allow(own);
}

Node read_node(const DocumentField& table) {
    Node node{.name = std::string(table["name"].text_or("")), .visible = table["visible"].flag_or(true)};
    table["position"].read(node.pose.position);
    Double3 degrees;
    table["rotation_degrees"].read(degrees);
    node.pose.rotation = rotation_from_degrees(degrees);
    return node;
}

Object read_style(const DocumentField& table, bool static_world = false) {
    Object object{.static_world = table["static_world"].flag_or(static_world)};
    read_layers(table["layers"], object.layers);
    if (table["stationary"]) object.mobility = table["stationary"].flag() ? Mobility::kStationary : Mobility::kMoving;
    return object;
}

/// The place in a model's list that a field gives by name or by number.
uint pick(const DocumentField& field, const DocumentField& list) {
    if (field.is(DocumentField::Kind::kNumber)) return field.index_in(list);
    std::vector<std::string_view> names;
    for (const DocumentField& entry : list.items()) names.push_back(entry["name"].text_or(""));
    return field.choice(names);
}

class ObjectReader {
public:
    ObjectReader(const DocumentField& root, const fs::path& folder, Assembly& assembly)
        : folder_(folder),
          assembly_(assembly),
          scene_(assembly.scene),
          materials_(root["material"], folder, assembly) {}

    void add_part(const DocumentField& table) {
        allow_placed(table, {"shape", "size", "material", "instances", "grid"});
        Object object = read_style(table);
        object.mesh = mesh_of(table["shape"] ? static_cast<Shape>(table["shape"].choice(kShapeNames)) : Shape::kBox);
        object.material = materials_.choose(table["material"]);
        Double3 size(1);
        read_uniform(table["size"], size, kNonNegative);
        if (table["instances"] || table["grid"]) return add_batch(table, object, size);
        reserve(table, object, 1);
        object.node = add_node(table, "size", size);
        scene_.objects.push_back(object);
    }

    void add_model(const DocumentField& table) {
        allow_placed(table, {"file", "root", "scale", "animation", "variant", "material", "camera", "light_shadows"});
        gltf::Model& model = open_model(table);
        Double3 scale(1);
        read_uniform(table["scale"], scale, kAnyValue);
        gltf::Placement placement{.parent = add_node(table, "scale", scale),
                                  .scale = largest_stretch(to_transform({.scale = scale})),
                                  .style = read_style(table),
                                  .light_shadows = table["light_shadows"].flag_or(false)};
        if (const DocumentField animation = table["animation"]; animation.is(DocumentField::Kind::kFlag)) {
            if (animation.flag()) placement.animations = model.compatible_animations();
        } else if (animation) {
            placement.animations = {pick(animation, model.animations())};
        }
        if (table["variant"]) placement.variant = pick(table["variant"], model.variants());
        if (table["material"]) placement.material = materials_.choose(table["material"]);
        if (table["camera"]) placement.camera = pick(table["camera"], model.cameras());
        blaming(table["file"], [&] { model.place(placement); });
    }

    void add_terrain(const DocumentField& table) {
        allow_placed(table, {"heightmap", "size", "material"});
        Float3 size;
        table["size"].required().read(size, kNonNegative);
        if (size.x == 0 || size.z == 0) table["size"].fail("must have a width and a depth");
        const DocumentField heightmap = table["heightmap"];
        const fs::path path = read_path(heightmap, folder_);
        const std::string file = blaming(heightmap, [&] { return read_file(path); });
        const Uint2 pixels = blaming(heightmap, [&] { return image_size(file); });
        if (pixels.x < 2 || pixels.y < 2) heightmap.fail("must be at least 2 pixels each way");
        assembly_.reserve(heightmap, {.objects = 1,
                                      .triangles = std::uint64_t{2} * (pixels.x - 1) * (pixels.y - 1),
                                      .vertices = std::uint64_t{pixels.x} * pixels.y});
        const std::vector<float> heights = blaming(heightmap, [&] { return decode_heights(file); });
        Object object = read_style(table, true);
        object.mesh = append(scene_.meshes, std::make_shared<const Mesh>(terrain_mesh(heights, pixels.x, size)));
        object.material = materials_.choose(table["material"]);
        object.node = add_node(table, "scale", Double3(1));
        scene_.objects.push_back(object);
    }

private:
    uint mesh_of(Shape shape) {
        if (!shapes_.contains(shape)) shapes_[shape] = append(scene_.meshes, unit_mesh(shape));
        return shapes_[shape];
    }

    void reserve(const DocumentField& cause, const Object& object, std::uint64_t copies, std::uint64_t nodes = 0) {
        cause.check(kObjectLimit, copies);
        assembly_.reserve(
            cause,
            {.nodes = nodes, .objects = copies, .triangles = copies * scene_.meshes[object.mesh]->indices.size() / 3});
    }

    /// The table's own node, with its tracks.
    uint add_node(const DocumentField& table, std::string_view scale_key, const Double3& scale) {
        assembly_.reserve(table, {.nodes = 1});
        const uint node = append(scene_.nodes, read_node(table));
        scene_.nodes[node].pose.scale = scale;
        read_keys(table,
                  {{"position", Property::kNodePosition, node},
                   {"rotation_degrees", Property::kNodeDegrees, node},
                   {scale_key, Property::kNodeScale, node},
                   {"visible", Property::kNodeVisible, node}},
                  assembly_);
        return node;
    }

    /// Copies of a part, placed relative to it.
    void add_batch(const DocumentField& table, const Object& object, const Double3& size) {
        const uint parent = add_node(table, "scale", Double3(1));
        const auto add = [&](Node node, uint material) {
            node.parent = parent;
            Object& copy = scene_.objects.emplace_back(object);
            copy.node = append(scene_.nodes, std::move(node));
            copy.material = material;
        };
        const DocumentField instances = table["instances"];
        reserve(instances, object, instances.size(), instances.size());
        for (const DocumentField& instance : instances.items()) {
            if (!instance.is(DocumentField::Kind::kTable)) {
                Node node{.pose = {.scale = size}};
                instance.read(node.pose.position);
                add(std::move(node), object.material);
                continue;
            }
            instance.allow({"position", "rotation_degrees", "size", "material", "visible", "name"});
            Node node = read_node(instance);
            node.pose.scale = size;
            read_uniform(instance["size"], node.pose.scale, kNonNegative);
            add(std::move(node), instance["material"] ? materials_.choose(instance["material"]) : object.material);
        }
        for (const Double3& position : read_grid(table["grid"], object))
            add({.pose = {.position = position, .scale = size}}, object.material);
    }

    /// Positions centred on the origin, X fastest.
    std::vector<Double3> read_grid(const DocumentField& grid, const Object& object) {
        if (!grid) return {};
        grid.allow({"count", "spacing"});
        const auto [nx, ny, nz] = read_counts(grid["count"], kObjectLimit.most);
        grid.check(kObjectLimit, std::uint64_t{nx} * ny);
        const std::uint64_t count = std::uint64_t{nx} * ny * nz;
        reserve(grid, object, count, count);
        Double3 spacing;
        read_uniform(grid["spacing"].required(), spacing, kAnyValue);
        const Double3 middle = Double3(Vector3<uint>(nx - 1, ny - 1, nz - 1)) * 0.5;
        std::vector<Double3> positions;
        for (uint i = 0; i < count; ++i)
            positions.push_back((Double3(Vector3<uint>(i % nx, i / nx % ny, i / nx / ny)) - middle) * spacing);
        return positions;
    }

    gltf::Model& open_model(const DocumentField& table) {
        const fs::path path = read_path(table["file"], folder_);
        const fs::path root = table["root"] ? read_path(table["root"], folder_) : path.parent_path();
        if (extension_of(path) != ".gltf" && extension_of(path) != ".glb")
            table["file"].fail("must end in .gltf or .glb");
        auto& model = models_[{path, root}];
        if (!model)
            model = blaming(table["file"], [&] { return std::make_unique<gltf::Model>(path, root, assembly_); });
        return *model;
    }

    fs::path folder_;
    Assembly& assembly_;
    Scene& scene_;
    Materials materials_;
    std::map<Shape, uint> shapes_;
    std::map<std::pair<fs::path, fs::path>, std::unique_ptr<gltf::Model>> models_;
};

}  // namespace

void read_objects(const DocumentField& root, const fs::path& folder, Assembly& assembly) {
    ObjectReader reader(root, folder, assembly);
    for (const DocumentField& table : tables(root["part"])) reader.add_part(table);
    for (const DocumentField& table : tables(root["model"])) reader.add_model(table);
    if (root["terrain"]) reader.add_terrain(root["terrain"]);
}

}  // namespace twinlight::scene_file

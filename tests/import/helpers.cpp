#include "tests/import/helpers.h"

#include <fmt/core.h>

#include <cmath>

#include "common/scene/snapshot.h"
#include "common/support/error.h"

namespace twinlight::test {

std::filesystem::path data_file(std::string_view name) { return source_dir() / "tests/import/data" / name; }

LoadedScene load_text(std::string_view text) {
    const TemporaryDir dir;
    std::filesystem::copy(data_file(""), dir.path());
    return load_scene(dir.write("scene.toml", text));
}

std::string error_of(const std::function<void()>& work) {
    try {
        work();
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

std::string edited(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

bool near(const Double3& a, const Double3& b, double tolerance) { return length(a - b) <= tolerance; }

Float2 frame_reach(const Scene& scene) {
    const Snapshot snapshot = snapshot_at(scene, 0);
    const Camera& camera = snapshot.camera;
    const Double3 forward = normalized(camera.target - camera.position);
    const Double3 right = normalized(cross(forward, camera.up));
    const double top = std::tan(camera.fov_degrees * M_PI / 360);
    const double side = top * scene.render.size.x / scene.render.size.y;
    Float2 reach;
    for (const Object& object : scene.objects) {
        for (const Vertex& vertex : scene.meshes[object.mesh]->vertices) {
            const Double3 ray = snapshot.nodes[object.node].world.point(Double3(vertex.position)) - camera.position;
            const double depth = std::max(dot(ray, forward), 1e-20);
            reach.x = std::max(reach.x, static_cast<float>(std::abs(dot(ray, right)) / depth / side));
            reach.y = std::max(reach.y, static_cast<float>(std::abs(dot(ray, cross(right, forward))) / depth / top));
        }
    }
    return reach;
}

ModelWriter::ModelWriter() {
    std::filesystem::copy(data_file(""), dir_.path());
    floats({0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}, 3);
}

void ModelWriter::add_view(std::string_view bytes, std::string_view members) {
    views_ += fmt::format(R"({}{{"buffer": 0, "byteOffset": {}, "byteLength": {}{}}})", view_count_++ > 0 ? "," : "",
                          buffer_.size(), bytes.size(), members);
    buffer_ += bytes;
    buffer_.resize((buffer_.size() + 3) / 4 * 4);
}

void ModelWriter::accessor(std::string_view json) {
    accessors_ += fmt::format("{}{}", accessors_.empty() ? "" : ",", json);
}

void ModelWriter::add_array(std::size_t count, int component, uint width, std::string_view members) {
    const std::string type = width == 1 ? "SCALAR" : width == 16 ? "MAT4" : fmt::format("VEC{}", width);
    accessor(fmt::format(R"({{"bufferView": {}, "componentType": {}, "count": {}, "type": "{}"{}}})", view_count_ - 1,
                         component, count, type, members));
}

std::string ModelWriter::json(std::string_view members) const {
    return fmt::format(R"({{"asset": {{"version": "2.0"}}, "buffers": [{{"uri": "data.bin", "byteLength": {}}}],
                           "bufferViews": [{}], "accessors": [{}], {}}})",
                       buffer_.size(), views_, accessors_, members);
}

LoadedScene ModelWriter::load_json(std::string_view json) const {
    dir_.write("data.bin", buffer_);
    return load_scene(dir_.write("model.gltf", json));
}

Mesh ModelWriter::load_mesh(std::string_view primitive) const {
    return *load(fmt::format(R"("nodes": [{{"mesh": 0}}], "meshes": [{{"primitives": [{{{}}}]}}])", primitive))
                .scene.meshes.at(0);
}

}  // namespace twinlight::test

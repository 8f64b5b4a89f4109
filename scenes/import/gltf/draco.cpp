#include "scenes/import/gltf/draco.h"

#include <draco/compression/decode.h>

#include <cstring>

namespace twinlight::gltf {
namespace {

Component component_of(const draco::PointAttribute& attribute, const DocumentField& id) {
    switch (attribute.data_type()) {
    case draco::DT_INT8: return Component::kByte;
    case draco::DT_UINT8: return Component::kUnsignedByte;
    case draco::DT_INT16: return Component::kShort;
    case draco::DT_UINT16: return Component::kUnsignedShort;
    case draco::DT_INT32:
    case draco::DT_UINT32: return Component::kUnsignedInt;
    case draco::DT_FLOAT32: return Component::kFloat;
    default: id.fail("has a type that glTF does not allow");
    }
}

Accessor unpack(const draco::Mesh& mesh, const DocumentField& id, const DocumentField& accessor) {
    const draco::PointAttribute* const attribute = mesh.GetAttributeByUniqueId(static_cast<uint>(id.whole(0, kNone)));
    if (attribute == nullptr || attribute->num_components() == 0) id.fail("is not in the compressed data");
    const Component component = component_of(*attribute, id);
    const uint width = attribute->num_components();
    const std::size_t size = size_of(component) * width;
    std::string elements(size * mesh.num_points(), '\0');
    for (draco::PointIndex point(0); point < mesh.num_points(); ++point) {
        const draco::AttributeValueIndex place = attribute->mapped_index(point);
        if (place.value() >= attribute->size()) id.fail("is damaged");
        std::memcpy(&elements[point.value() * size], attribute->GetAddress(place), size);
    }
    return {accessor, component, width, std::move(elements)};
}

}  // namespace

DracoMesh decode_draco(File& file, const DocumentField& primitive, const DocumentField& extension) {
    const std::string_view bytes = file.view(file.at("bufferViews", extension["bufferView"]));
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    const auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) extension.fail("holds damaged data: " + decoded.status().error_msg_string());
    const draco::Mesh& mesh = *decoded.value();
    extension.check(kVertexLimit, mesh.num_points());

    DracoMesh result;
    for (draco::FaceIndex face(0); face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex& corner : mesh.face(face)) result.indices.push_back(corner.value());
    }
    for (const std::string_view name : extension["attributes"].keys()) {
        const DocumentField accessor = primitive["attributes"][name];
        if (accessor)
            result.attributes.emplace(name,
                                      unpack(mesh, extension["attributes"][name], file.at("accessors", accessor)));
    }
    return result;
}

}  // namespace twinlight::gltf

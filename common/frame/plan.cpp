#include "common/frame/plan.h"

#include <algorithm>
#include <cstring>

namespace twinlight {

Pass make_pass(const PassType& type, std::span<const std::byte> parameters) {
    Pass pass{.type = &type, .name = std::string(type.name), .parameters = {parameters.begin(), parameters.end()}};
    bool sized = false;
    for (const Field& field : type.parameters().fields) {
        if (field.name == "extent") {
            std::memcpy(static_cast<void*>(&pass.extent), &parameters[field.offset], sizeof pass.extent);
            sized = true;
        }
        if (field.kind != Field::Kind::kBuffer) continue;
        BufferRef buffer;
        std::memcpy(static_cast<void*>(&buffer), &parameters[field.offset], sizeof buffer);
        if (buffer.id() == 0) continue;
        pass.uses.push_back({buffer.id(), &field});
        if (!sized && pass.uses.back().writes()) {
            pass.extent = {buffer.width, buffer.height};
            sized = true;
        }
    }
    return pass;
}

void bind_parameters(const Pass& pass, std::span<const std::uint64_t> addresses, std::byte* destination) {
    const std::size_t size = pass.parameters.size();
    std::memcpy(destination, pass.parameters.data(), size);
    for (const Field& field : pass.type->parameters().fields) {
        if (field.kind != Field::Kind::kBuffer) continue;
        BufferId id = 0;
        std::memcpy(&id, &pass.parameters[field.offset], sizeof id);
        std::memcpy(destination + field.offset, &addresses[id], sizeof(std::uint64_t));
    }
}

BufferId FramePlan::find(std::string_view name) const {
    for (const std::string& candidate : {view_prefix + std::string(name), std::string(name)}) {
        const auto found = std::ranges::find(buffers, candidate, &BufferInfo::name);
        if (found != buffers.end()) return static_cast<BufferId>(found - buffers.begin());
    }
    return 0;
}

}  // namespace twinlight

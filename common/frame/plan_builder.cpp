#include "common/frame/plan_builder.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace twinlight {

BufferRef PlanBuilder::declare(const std::string& name, const Format& format, Uint2 size, Role role) {
    BufferId& id = ids_[name];
    if (id == 0) {
        const auto unused = std::ranges::find(buffers_.begin() + 1, buffers_.end(), nullptr, &BufferInfo::format);
        id = static_cast<BufferId>(unused - buffers_.begin());
        if (unused == buffers_.end()) buffers_.emplace_back();
    }
    BufferInfo& info = buffers_[id];
    if (info.format != &format || info.width != size.x || info.height != size.y) {
        info = {name, &format, size.x, size.y, role, ++generation_};
    }
    return {{id, 0}, size.x, size.y};
}

void PlanBuilder::swap_names(const std::string& a, const std::string& b) {
    const auto first = ids_.find(a);
    const auto second = ids_.find(b);
    if (first == ids_.end() || second == ids_.end()) return;
    std::swap(buffers_[first->second].name, buffers_[second->second].name);
    std::swap(first->second, second->second);
}

void PlanBuilder::release(std::string_view prefix) {
    std::erase_if(ids_, [&](const auto& entry) {
        const bool matches = entry.first.starts_with(prefix);
        if (matches) buffers_[entry.second] = {};
        return matches;
    });
}

void PlanBuilder::add(Pass pass) { plan_.passes.push_back(std::move(pass)); }

void PlanBuilder::add_upload(Upload upload) {
    if (upload.offset + upload.bytes.size() > buffers_.at(upload.buffer).bytes()) {
        throw std::logic_error("an upload runs past the end of " + buffers_[upload.buffer].name);
    }
    if (upload.bytes.empty()) return;
    // Uploads are not ordered among themselves, so one that fills a buffer replaces any planned before it.
    if (upload.bytes.size() == buffers_[upload.buffer].bytes()) {
        std::erase_if(plan_.uploads, [&](const Upload& earlier) { return earlier.buffer == upload.buffer; });
    }
    plan_.uploads.push_back(std::move(upload));
}

FramePlan PlanBuilder::finish(std::string view_prefix) {
    std::vector<uint> total(pass_types().size());
    std::vector<uint> seen(total.size());
    for (const Pass& pass : plan_.passes) ++total[pass.type->index];
    for (Pass& pass : plan_.passes) {
        if (total[pass.type->index] > 1) pass.name += '[' + std::to_string(seen[pass.type->index]++) + ']';
    }
    plan_.buffers = buffers_;
    plan_.view_prefix = std::move(view_prefix);
    return std::exchange(plan_, {});
}

}  // namespace twinlight

#include "common/frame/plan_builder.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

namespace twinlight {

BufferRef PlanBuilder::declare(const std::string& name, const Format& format, Uint2 size, Role role) {
    return define(ids_[name], name, format, size, role);
}

BufferRef PlanBuilder::grow(const std::string& name, const Format& format, uint width, Role role) {
    if (const auto found = ids_.find(name); found != ids_.end()) {
        BufferInfo& known = buffers_[found->second];
        known.width = std::max(known.width, width);
        known.role = role;
    }
    return declare(name, format, {width, 1}, role);
}

BufferRef PlanBuilder::declare_table(const std::string& name, const Format& format, Uint2 size, Role role) {
    BufferId& id = ids_[name];
    set_aside(id);
    return define(id, name, format, size, role);
}

BufferRef PlanBuilder::define(BufferId& id, const std::string& name, const Format& format, Uint2 size, Role role) {
    const BufferInfo& known = buffers_[id];
    if (known.format == &format && known.width == size.x && known.height == size.y) return {{id, 0}, size.x, size.y};
    set_aside(id);
    if (id == 0) {
        const auto unused = std::ranges::find(buffers_.begin() + 1, buffers_.end(), nullptr, &BufferInfo::format);
        id = static_cast<BufferId>(unused - buffers_.begin());
        if (unused == buffers_.end()) buffers_.emplace_back();
        slots_.resize(buffers_.size());
    }
    buffers_[id] = {name, &format, size.x, size.y, role, ++generation_};
    return {{id, 0}, size.x, size.y};
}

/// Leaves a buffer to the passes that already use it, under a numbered name.
void PlanBuilder::set_aside(BufferId& id) {
    if (!slots_[id].used) return;
    buffers_[id].name += '#' + std::to_string(set_aside_++);
    retire(std::exchange(id, 0));
}

void PlanBuilder::retire(BufferId id) {
    slots_[id].retired = true;
    if (slots_[id].used) return;
    std::erase_if(plan_.uploads, [&](const Upload& upload) { return upload.buffer == id; });
    buffers_[id] = {};
    slots_[id] = {};
}

BufferId PlanBuilder::find_used(const std::string& name) const {
    const auto found = ids_.find(name);
    return found != ids_.end() && slots_[found->second].used ? found->second : 0;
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
        if (matches) retire(entry.second);
        return matches;
    });
}

void PlanBuilder::release_view(uint view) {
    std::erase_if(ids_, [&](const auto& entry) {
        const bool matches = slots_[entry.second].view == view;
        if (matches) retire(entry.second);
        return matches;
    });
}

void PlanBuilder::start_over() {
    // Backends tell a new buffer from the last one with its id by the generation, so that goes on counting.
    const uint generation = generation_;
    const std::size_t count = buffers_.size();
    *this = {};
    generation_ = generation;
    buffers_.resize(count);
    slots_.resize(count);
}

void PlanBuilder::add(Pass pass) {
    for (const BufferUse& use : pass.uses) slots_.at(use.buffer).used = true;
    plan_.passes.push_back(std::move(pass));
}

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

void PlanBuilder::note(std::string text) {
    if (std::ranges::find(plan_.notes, text) == plan_.notes.end()) plan_.notes.push_back(std::move(text));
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
    FramePlan plan = std::exchange(plan_, {});
    plan_.passes.reserve(plan.passes.size());
    set_aside_ = 0;
    for (BufferId id = 1; id < slots_.size(); ++id) {
        slots_[id].used = false;
        if (slots_[id].retired) retire(id);
    }
    return plan;
}

}  // namespace twinlight

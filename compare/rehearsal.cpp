#include "compare/rehearsal.h"

#include <algorithm>

#include "common/support/error.h"
#include "common/support/hash.h"
#include "compare/lockstep.h"
#include "compare/watchdog.h"
#include "reference/backend.h"

namespace twinlight {
namespace {

constexpr int kGateCodes = 2;
constexpr double kGateShare = 0.01;

}  // namespace

Rehearsal::Rehearsal(Shot shot) : shot_(std::move(shot)) {
    const auto reference = make_reference_backend({.threads = 1});
    std::map<std::uint64_t, Bytes> seen;
    const auto keep = [&](BufferId buffer) {
        const auto bytes = reference->read(buffer);
        Bytes& kept = seen[hash_bytes(bytes)];
        return kept ? kept : kept = std::make_shared<const std::vector<std::byte>>(bytes.begin(), bytes.end());
    };
    ShotPlanner planner(shot_);
    for (uint frame = 0; frame < shot_.frames; ++frame) {
        plans_.push_back(planner.plan(frame));
        const FramePlan& plan = plans_.back();
        reference->begin_frame(plan);
        steps_.emplace_back();
        for (const Pass& pass : plan.passes) {
            Step& step = steps_.back().emplace_back();
            for (const BufferUse& use : pass.uses) {
                if (use.field->access != Access::kWrite) step.before[use.buffer] = keep(use.buffer);
            }
            reference->run_pass(pass);
            for (const BufferId buffer : declared_outputs(plan, pass)) step.after[buffer] = keep(buffer);
        }
    }
    picture_ = read_texels(*reference, plans_.back(), plans_.back().find(kDisplayBuffer)).bytes;
}

std::optional<Rehearsal::Departure> Rehearsal::try_passes(const GpuBackend& device,
                                                          const std::vector<std::string>& kinds) const {
    const auto is_tried = [&](const Pass& pass) { return std::ranges::count(kinds, pass.type->name) > 0; };
    const auto has_tried = [&](const FramePlan& plan) { return std::ranges::any_of(plan.passes, is_tried); };
    if (std::ranges::none_of(plans_, has_tried)) return std::nullopt;
    const auto gpu = device.sibling();
    for (uint frame = 0; frame < plans_.size(); ++frame) {
        gpu->begin_frame(plans_[frame]);
        for (std::size_t index = 0; index < steps_[frame].size(); ++index) {
            const Pass& pass = plans_[frame].passes[index];
            if (!is_tried(pass)) continue;
            const Step& step = steps_[frame][index];
            for (const auto& [buffer, bytes] : step.after) gpu->fill(buffer, kGpuGarbage);
            for (const auto& [buffer, bytes] : step.before) gpu->write(buffer, *bytes);
            try {
                run_watched(*gpu, pass);
            } catch (const DeviceError&) {
                return Departure{frame, pass.name, true};
            }
            for (const auto& [buffer, bytes] : step.after) {
                const BufferInfo& info = plans_[frame].buffers[buffer];
                if (find_mismatch(*info.format, info.width, *bytes, gpu->read(buffer)).count > 0)
                    return Departure{frame, pass.name};
            }
        }
    }
    return std::nullopt;
}

bool Rehearsal::fails_picture_gate(const GpuBackend& device) const {
    const auto gpu = device.sibling();
    const Watch watch(*gpu, "a whole shot");
    for (const FramePlan& plan : plans_) gpu->run_frame(plan, Timing::kNone);
    const auto picture = gpu->read(plans_.back().find(kDisplayBuffer));
    std::size_t differing = 0;
    for (std::size_t at = 0; at < picture.size(); at += sizeof(Rgba8)) {
        const auto apart = [&](std::size_t c) {
            return std::abs(std::to_integer<int>(picture[at + c]) - std::to_integer<int>(picture_[at + c]));
        };
        differing += std::max({apart(0), apart(1), apart(2)}) > kGateCodes ? 1 : 0;
    }
    return static_cast<double>(differing * sizeof(Rgba8)) > kGateShare * static_cast<double>(picture.size());
}

}  // namespace twinlight

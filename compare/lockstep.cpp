#include "compare/lockstep.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "common/layout/dispatch.h"
#include "compare/watchdog.h"

namespace twinlight {
namespace {

bool is_private(const FramePlan& plan, BufferId buffer) { return plan.buffers[buffer].role == Role::kPrivate; }

/// Whether the pass defines every byte of the buffer without looking at any.
bool only_written(const Pass& pass, BufferId buffer) {
    return std::ranges::none_of(
        pass.uses, [&](const BufferUse& use) { return use.buffer == buffer && use.field->access != Access::kWrite; });
}

bool holds_word(const Texels& texels, Uint2 place, uint word) {
    const std::span words(reinterpret_cast<const uint*>(texels.texel(place)), texels.format->texel_bytes / sizeof word);
    return std::ranges::find(words, word) != words.end();
}

std::string place_in(const BufferInfo& buffer, std::size_t index) {
    if (buffer.height <= 1 || index >= std::size_t{buffer.width} * buffer.height) return fmt::format("index {}", index);
    return fmt::format("index {} (pixel {},{})", index, index % buffer.width, index / buffer.width);
}

}  // namespace

std::string describe(const Difference& difference) {
    const auto& [frame, pass, buffer, mismatch, expected, actual, note, at_work_items] = difference;
    const std::byte* const a = expected.texel(mismatch.first);
    const std::byte* const b = actual.texel(mismatch.first);
    return fmt::format(
        "frame {}, pass {}, buffer {}: {} of {} texels differ, first at {},{}\n  reference {}\n  GPU       {}{}{}",
        frame, pass, buffer, mismatch.count, expected.count(), mismatch.first.x, mismatch.first.y,
        describe_texel(*expected.format, a, b), describe_texel(*actual.format, b, a), note.empty() ? "" : "\n  ", note);
}

std::vector<BufferId> declared_outputs(const FramePlan& plan, const Pass& pass) {
    std::vector<BufferId> outputs;
    for (const BufferUse& use : pass.uses) {
        if (use.writes() && !is_private(plan, use.buffer) && std::ranges::count(outputs, use.buffer) == 0)
            outputs.push_back(use.buffer);
    }
    return outputs;
}

std::optional<std::string> run_checked(GpuBackend& gpu, const FramePlan& plan, const Pass& pass, ShaderFault* details) {
    const Watch watch(gpu, pass);
    const auto found = gpu.check_pass(pass);
    if (!found) return std::nullopt;
    const ShaderFault& fault = *found;
    if (details != nullptr) *details = fault;
    const BufferInfo& buffer = plan.buffers.at(fault.buffer);
    const std::string start = fmt::format("the shader of pass {}", pass.name);
    if (fault.kind == kFaultLoopCut || fault.kind == kFaultRunaway) {
        return fmt::format("{} has a runaway loop{}{}: {}", start, fault.place.empty() ? "" : " at ", fault.place,
                           fault.kind == kFaultLoopCut
                               ? "the driver cut it short after 65,535 iterations"
                               : fmt::format("it was stopped after {} iterations", kMostIterations));
    }
    const std::string after = fault.place.empty() ? "" : ", after passing " + fault.place;
    if (fault.kind == kFaultNotFinite)
        return fmt::format("{} stored a NaN or infinity in buffer {} at {}{}", start, buffer.name,
                           place_in(buffer, fault.index), after);
    if (fault.buffer == 0)
        return fmt::format("{} went out of range, into a buffer that it was not given{}", start, after);
    return fmt::format("{} went out of range in buffer {}: index {} of {}{}", start, buffer.name, fault.index,
                       std::size_t{buffer.width} * buffer.height, after);
}

Lockstep::Lockstep(Backend* reference, GpuBackend* gpu, const LockstepOptions& options)
    : reference_(reference), gpu_(gpu), options_(options) {}

void Lockstep::begin_frame(const FramePlan& plan, uint frame) {
    plan_ = &plan;
    frame_ = frame;
    if (reference_ != nullptr) reference_->begin_frame(plan);
    if (gpu_ != nullptr) gpu_->begin_frame(plan);
}

PassFindings Lockstep::run_pass(const Pass& pass) {
    pass_ = &pass;
    before_.clear();
    // Copying a shadow map costs more than updating it. So the checked run after the very first difference starts from
    // what the pass left, which serves as well for finding a bad index or loop.
    const bool may_run_again = options_.traceable || options_.repeat > 1 || isolating_;
    for (const BufferId buffer : declared_outputs(*plan_, pass)) {
        if (!may_run_again || only_written(pass, buffer)) continue;
        const auto bytes = lead().read(buffer);
        before_[buffer].assign(bytes.begin(), bytes.end());
    }
    if (isolating_) feed_gpu(false);

    PassFindings findings;
    if (reference_ != nullptr) {
        prepare(*reference_, false);
        run_watched(*reference_, pass);
    }
    for (uint run = 0; gpu_ != nullptr && run < options_.repeat && findings.clean(); ++run) {
        prepare(*gpu_, run > 0);
        if (options_.checked) {
            check_pass(findings);
        } else {
            run_watched(*gpu_, pass);
        }
        if (reference_ != nullptr) compare_outputs(findings, run);
    }
    if (!findings.differences.empty()) {
        isolating_ = true;
        if (!options_.checked) {
            prepare(*gpu_, true);
            check_pass(findings);
        }
        feed_gpu(true);
    }
    find_non_finite_outputs(findings);
    return findings;
}

std::vector<TracedValue> Lockstep::trace_last_pass(Backend& backend, Uint2 item) {
    prepare(backend, true);
    const Watch watch(backend, *pass_);
    return backend.trace_pass(*pass_, item);
}

std::optional<Uint2> Lockstep::find_writer(BufferId buffer, uint index) {
    if (gpu_ == nullptr) return std::nullopt;
    prepare(*gpu_, true);
    const Watch watch(*gpu_, *pass_);
    return gpu_->find_writer(*pass_, buffer, index);
}

void Lockstep::prepare(Backend& backend, bool again) {
    for (const BufferId buffer : declared_outputs(*plan_, *pass_)) {
        if (only_written(*pass_, buffer)) {
            backend.fill(buffer, &backend == reference_ ? kReferenceGarbage : kGpuGarbage);
        } else if (again && before_.contains(buffer)) {
            backend.write(buffer, before_[buffer]);
        }
    }
}

void Lockstep::feed_gpu(bool outputs) {
    for (const BufferUse& use : pass_->uses) {
        const bool wanted = outputs ? use.writes() : use.field->access != Access::kWrite;
        if (wanted && !is_private(*plan_, use.buffer)) gpu_->write(use.buffer, reference_->read(use.buffer));
    }
}

void Lockstep::check_pass(PassFindings& findings) {
    ShaderFault details;
    if (const auto fault = run_checked(*gpu_, *plan_, *pass_, &details))
        findings.faults.push_back(fmt::format("frame {}: {}", frame_, *fault));
    if (details.kind == kFaultNotFinite && !findings.first_bad) findings.first_bad = {details.buffer, details.index};
}

void Lockstep::compare_outputs(PassFindings& findings, uint run) {
    for (const BufferId buffer : declared_outputs(*plan_, *pass_)) {
        const BufferInfo& info = plan_->buffers[buffer];
        const auto expected = reference_->read(buffer);
        const auto actual = gpu_->read(buffer);
        if (run == 0 && !expected.empty()) ++findings.buffers_compared;
        const Mismatch mismatch = find_mismatch(*info.format, info.width, expected, actual);
        if (mismatch.count == 0) continue;
        if (!findings.first_bad) findings.first_bad = {buffer, mismatch.first.y * info.width + mismatch.first.x};
        const Uint2 size(info.width, info.height);
        Difference difference{frame_,
                              pass_->name,
                              info.name,
                              mismatch,
                              make_texels(*info.format, size, expected),
                              make_texels(*info.format, size, actual)};
        difference.at_work_items = size == pass_->extent;
        if (run > 0)
            difference.note = fmt::format("The first {} runs from the same inputs agreed, so this is a race. ", run);
        if (holds_word(difference.expected, mismatch.first, kReferenceGarbage))
            difference.note += "The reference left this texel unwritten. ";
        if (holds_word(difference.actual, mismatch.first, kGpuGarbage))
            difference.note += "The GPU left this texel unwritten. ";
        if (!difference.note.empty()) difference.note.pop_back();
        findings.differences.push_back(std::move(difference));
    }
}

void Lockstep::find_non_finite_outputs(PassFindings& findings) const {
    for (const BufferId buffer : declared_outputs(*plan_, *pass_)) {
        const BufferInfo& info = plan_->buffers[buffer];
        if (!holds_floats(*info.format)) continue;
        if (const auto index = find_non_finite(*info.format, lead().read(buffer))) {
            if (!findings.first_bad) findings.first_bad = {buffer, static_cast<uint>(*index)};
            findings.faults.push_back(fmt::format("frame {}: pass {} left a NaN or infinity in buffer {} at {}", frame_,
                                                  pass_->name, info.name, place_in(info, *index)));
        }
    }
}

}  // namespace twinlight

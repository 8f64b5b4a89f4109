#include "common/frame/replay.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <utility>

#include "common/frame/planner.h"
#include "common/scene/limits.h"
#include "common/support/bytes.h"
#include "common/support/error.h"
#include "common/support/hash.h"

namespace twinlight {
namespace {

constexpr Limit kBufferLimit{"bytes in a recorded buffer", std::uint64_t{1} << 34};

std::vector<uint> words_of(std::span<const std::byte> bytes) {
    std::vector<uint> words(bytes.size() / sizeof(uint));
    copy_bytes(bytes, words.data());
    return words;
}

std::uint64_t hash_layout(const StructType& type, std::uint64_t hash = 0) {
    for (const Field& field : type.fields) {
        hash = hash_values(hash_bytes(std::as_bytes(std::span(field.name)), hash), field.kind, field.offset,
                           field.count, field.access);
        if (field.format == nullptr) continue;
        hash = hash_values(hash, field.format->texel_bytes, field.format->channel);
        if (field.format->record != nullptr) hash = hash_layout(field.format->record(), hash);
    }
    return hash;
}

/// Null unless some pass takes a buffer of that format.
const Format* find_format(std::string_view name) {
    static const auto kFormats = [] {
        std::map<std::string_view, const Format*> formats;
        for (const PassType& type : pass_types()) {
            for (const Field& field : type.parameters().fields) {
                if (field.format != nullptr) formats[field.format->name] = field.format;
            }
        }
        return formats;
    }();
    const auto found = kFormats.find(name);
    return found == kFormats.end() ? nullptr : found->second;
}

const PassType* find_type(std::string_view name) {
    const auto types = pass_types();
    const auto found = std::ranges::find(types, name, &PassType::name);
    return found == types.end() ? nullptr : &*found;
}

enum class Need { kNothing, kStorage, kContents };

std::vector<Need> needs_of(const FramePlan& plan) {
    std::vector<Need> needs(plan.buffers.size());
    for (const Pass& pass : plan.passes) {
        for (const BufferUse& use : pass.uses) {
            if (needs[use.buffer] == Need::kNothing && use.field->access != Access::kWrite)
                needs[use.buffer] = Need::kContents;
        }
        for (const BufferUse& use : pass.uses) needs[use.buffer] = std::max(needs[use.buffer], Need::kStorage);
    }
    for (const Upload& upload : plan.uploads) {
        if (needs[upload.buffer] == Need::kNothing && find_format(plan.buffers[upload.buffer].format->name) != nullptr)
            needs[upload.buffer] = Need::kContents;
    }
    return needs;
}

std::vector<BufferInfo> buffers_of(const RecordedFrame& frame) {
    std::vector<BufferInfo> buffers;
    buffers.reserve(frame.buffers.size());
    for (const auto& [name, format, size, role, generation] : frame.buffers)
        buffers.push_back({name, find_format(format), size.x, size.y, static_cast<Role>(role), generation});
    return buffers;
}

void require(bool condition, const char* complaint) {
    if (!condition) throw InputError(complaint);
}

void check_pass(const RecordedPass& pass, std::span<const BufferInfo> buffers) {
    const PassType* const type = find_type(pass.type);
    if (type == nullptr || hash_layout(type->parameters()) != pass.layout) {
        throw InputError(fmt::format(
            "its pass '{:.64}' is not this program's; replay it with the version of Twinlight that captured it",
            pass.type));
    }
    require(pass.parameters.size() * sizeof(uint) == type->parameters().bytes, "a pass's parameters are cut short");
    // Names become those of dumped folders.
    require(pass.name.starts_with(pass.type) &&
                pass.name.find_first_not_of("[0123456789]", pass.type.size()) == std::string::npos,
            "a pass is misnamed");
    for (const Field& field : type->parameters().fields) {
        if (field.kind != Field::Kind::kBuffer) continue;
        BufferRef bound;
        std::memcpy(static_cast<void*>(&bound), &pass.parameters[field.offset / sizeof(uint)], sizeof bound);
        require(bound.id() < buffers.size() && (bound.id() == 0 || buffers[bound.id()].format != nullptr) &&
                    bound.count() <= buffers[bound.id()].bytes() / field.format->texel_bytes,
                "a pass reaches outside its buffers");
    }
}

/// By id and generation, within which a buffer may only grow.
using StorageSizes = std::map<std::pair<std::size_t, uint>, std::size_t>;

void check_frame(const RecordedFrame& frame, StorageSizes& sizes) {
    const FramePlan plan{.buffers = buffers_of(frame), .view_prefix = frame.view_prefix};
    require(!plan.buffers.empty() && plan.buffers[0].format == nullptr, "its list of buffers is damaged");
    for (const RecordedPass& pass : frame.passes) check_pass(pass, plan.buffers);
    for (std::size_t id = 0; id < plan.buffers.size(); ++id) {
        const BufferInfo& info = plan.buffers[id];
        kBufferLimit.check(std::size_t{info.width} * info.height);
        kBufferLimit.check(info.bytes());
        require(frame.buffers[id].role <= static_cast<uint>(Role::kHistory) &&
                    (info.format == nullptr) == (info.generation == 0) &&
                    std::exchange(sizes[{id, info.generation}], info.bytes()) <= info.bytes(),
                "its list of buffers is damaged");
    }
    for (const RecordedUpload& upload : frame.uploads) {
        const std::size_t room = upload.buffer < plan.buffers.size() ? plan.buffers[upload.buffer].bytes() / 4 : 0;
        require(!upload.words.empty() && upload.first_word <= room && upload.words.size() <= room - upload.first_word,
                "an upload runs past the end of its buffer");
    }
    const BufferInfo& output = plan.buffers[plan.find(kOutputBuffer)];
    const BufferInfo& display = plan.buffers[plan.find(kDisplayBuffer)];
    require(output.format == &kFormat<Rgba16f> && display.format == &kFormat<Rgba8> && display.bytes() > 0 &&
                output.width == display.width && output.height == display.height,
            "it ends without a picture");
}

}  // namespace

void PlanRecorder::add(const FramePlan& plan, Backend& backend, std::span<const BufferInfo> earlier) {
    const std::vector<Need> needs = needs_of(plan);
    recorded_generations_.resize(plan.buffers.size());
    RecordedFrame frame{.view_prefix = plan.view_prefix, .buffers = std::vector<RecordedBuffer>(plan.buffers.size())};
    std::map<BufferId, std::vector<uint>> inherited;
    for (BufferId id = 1; id < plan.buffers.size(); ++id) {
        const BufferInfo& info = plan.buffers[id];
        const bool known = recorded_generations_[id] == info.generation;
        if (info.format == nullptr || (!known && needs[id] == Need::kNothing)) continue;
        frame.buffers[id] = {
            info.name, info.format->name, {info.width, info.height}, static_cast<uint>(info.role), info.generation};
        recorded_generations_[id] = info.generation;
        const bool kept = id < earlier.size() && earlier[id].generation == info.generation;
        if (known || !kept || needs[id] != Need::kContents || info.bytes() == 0) continue;
        inherited[id] = words_of(backend.read(id));
        inherited[id].resize(info.bytes() / sizeof(uint));
    }
    for (const Upload& upload : plan.uploads) {
        // Uploads must not overlap, so those to an inherited buffer are applied here.
        if (const auto found = inherited.find(upload.buffer); found != inherited.end()) {
            copy_bytes(upload.bytes, reinterpret_cast<std::byte*>(found->second.data()) + upload.offset);
        } else if (!frame.buffers[upload.buffer].format.empty()) {
            frame.uploads.push_back({upload.buffer, upload.offset / sizeof(uint), words_of(upload.bytes)});
        }
    }
    for (auto& [id, words] : inherited) frame.uploads.push_back({id, 0, std::move(words)});
    for (const Pass& pass : plan.passes) {
        frame.passes.push_back(
            {std::string(pass.type->name), pass.name, hash_layout(pass.type->parameters()), words_of(pass.parameters)});
    }
    recording_.frames.push_back(std::move(frame));
}

void validate(const Recording& recording) {
    require(!recording.frames.empty(), "the capture has no frames");
    StorageSizes sizes;
    for (std::size_t frame = 0; frame < recording.frames.size(); ++frame) {
        try {
            check_frame(recording.frames[frame], sizes);
        } catch (const InputError& error) {
            throw InputError(fmt::format("captured frame {}: {}", frame, error.what()));
        }
    }
}

FramePlan recorded_plan(const std::shared_ptr<const Recording>& recording, std::size_t frame) {
    const RecordedFrame& recorded = recording->frames.at(frame);
    FramePlan plan{.buffers = buffers_of(recorded), .view_prefix = recorded.view_prefix};
    for (const auto& [buffer, first_word, words] : recorded.uploads)
        plan.uploads.push_back({buffer, first_word * sizeof(uint), std::as_bytes(std::span(words)), recording});
    for (const RecordedPass& pass : recorded.passes) {
        plan.passes.push_back(make_pass(*find_type(pass.type), std::as_bytes(std::span(pass.parameters))));
        plan.passes.back().name = pass.name;
    }
    return plan;
}

}  // namespace twinlight

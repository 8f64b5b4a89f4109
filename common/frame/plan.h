// A frame, described once: its buffers, the bytes to put in them, and the passes to run in order.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/layout/fields.h"

namespace twinlight {

enum class Role {
    kInput,    ///< Filled by the planner.
    kPrivate,  ///< Filled by the planner with data whose arrangement no result depends on, such as meshlets.
    kFrame,    ///< Written and consumed within a frame.
    kHistory,  ///< Written by passes and read again in later frames.
};

struct BufferInfo {
    std::string name;
    const Format* format = nullptr;  ///< Null for an id that is not in use.
    uint width = 0;
    uint height = 0;
    Role role = Role::kFrame;
    /// When it changes, the backend gives the buffer new, zeroed storage. Until then it may grow, and keeps its bytes.
    uint generation = 0;

    std::size_t bytes() const { return format == nullptr ? 0 : std::size_t{width} * height * format->texel_bytes; }
};

struct Upload {
    BufferId buffer = 0;
    std::size_t offset = 0;
    std::span<const std::byte> bytes;
    std::shared_ptr<const void> owner;  ///< Keeps `bytes` alive.
};

struct BufferUse {
    BufferId buffer = 0;
    const Field* field = nullptr;  ///< Its name, place and access in the pass's parameters.

    bool writes() const { return field->access != Access::kRead; }
};

struct Pass {
    const PassType* type = nullptr;
    std::string name;  ///< The type's name; "name[i]" when the frame runs that type more than once.
    std::vector<std::byte> parameters;
    std::vector<BufferUse> uses;
    Uint2 extent;  ///< Work items: the size of the first buffer that it writes, unless a field `extent` says otherwise.
};

/// A pass from the bytes of its parameter struct, whose buffer fields hold ids.
Pass make_pass(const PassType& type, std::span<const std::byte> parameters);

/// The pass's parameters with each buffer's id replaced by `addresses[id]`.
void bind_parameters(const Pass& pass, std::span<const std::uint64_t> addresses, std::byte* destination);

struct FramePlan {
    std::vector<BufferInfo> buffers;  ///< Indexed by id: every live buffer, used by this frame or not.
    std::vector<Upload> uploads;      ///< Applied before the first pass. Backends must see every plan, in order.
    std::vector<Pass> passes;
    std::string view_prefix;                        ///< What the names of this view's buffers start with.
    std::map<std::string, std::uint64_t> counters;  ///< What the planner decided, for benchmarks and tests.
    std::vector<std::string> notes;                 ///< For the user: what was asked for and not done, and why.

    /// This view's buffer of that name, else the shared one, else 0.
    BufferId find(std::string_view name) const;
};

}  // namespace twinlight

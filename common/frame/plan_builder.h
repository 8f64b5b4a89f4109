// Names buffers and collects passes. One builder serves a sequence of frames, so a name keeps its storage.
#pragma once

#include <optional>
#include <unordered_map>

#include "common/frame/plan.h"

namespace twinlight {

/// A buffer that carries a result from frame to frame: "name" is this frame's, "name.previous" the last one's.
template <class Texel>
struct History {
    Buffer<Texel> previous;
    Buffer<Texel> current;
};

class PlanBuilder {
public:
    /// The buffer of that name. It keeps its contents while its format and size stay; otherwise it starts as zeros.
    template <class Texel>
    Buffer<Texel> buffer(const std::string& name, Uint2 size, Role role = Role::kFrame) {
        return {declare(name, kFormat<Texel>, size, role)};
    }

    /// Swaps the pair's names, so ask once a frame. Whether `previous` means anything is the caller's to know.
    template <class Texel>
    History<Texel> history(const std::string& name, Uint2 size) {
        swap_names(name, name + ".previous");
        return {buffer<Texel>(name + ".previous", size, Role::kHistory), buffer<Texel>(name, size, Role::kHistory)};
    }

    /// A one-row buffer holding `items`, which must have the size of a Texel each. Uploads come before all passes, so
    /// if a pass of this plan has used the name already, that pass keeps the old buffer and the name gets a new one.
    template <class Texel, class Item>
    Buffer<Texel> table(const std::string& name, std::vector<Item> items, Role role = Role::kInput) {
        const Buffer<Texel> result{declare_table(name, kFormat<Texel>, {static_cast<uint>(items.size()), 1}, role)};
        upload(result, 0, std::move(items));
        return result;
    }

    /// The same, in rows of `width`.
    template <class Texel, class Item>
    Buffer<Texel> table(const std::string& name, std::vector<Item> items, uint width) {
        const Uint2 size(width, static_cast<uint>(items.size() / width));
        const Buffer<Texel> result{declare_table(name, kFormat<Texel>, size, Role::kInput)};
        upload(result, 0, std::move(items));
        return result;
    }

    template <class Texel, class Item>
    void upload(const Buffer<Texel>& destination, std::size_t first, std::vector<Item> items) {
        const auto owner = std::make_shared<const std::vector<Item>>(std::move(items));
        upload(destination, first, std::span<const Item>(*owner), owner);
    }

    /// Uploads without a copy; `owner` keeps `items` alive and unchanged.
    template <class Texel, class Item>
    void upload(const Buffer<Texel>& destination, std::size_t first, std::span<const Item> items,
                std::shared_ptr<const void> owner) {
        static_assert(sizeof(Item) == sizeof(Texel));
        add_upload({destination.id(), first * sizeof(Texel), std::as_bytes(items), std::move(owner)});
    }

    template <class Parameters>
    void add(const Parameters& parameters) {
        add(make_pass(pass_type<Parameters>(), std::as_bytes(std::span(&parameters, 1))));
    }

    void add(Pass pass);
    void add_upload(Upload upload);
    BufferRef declare(const std::string& name, const Format& format, Uint2 size, Role role);
    /// A one-row buffer that keeps its contents when it is asked for with a greater width.
    BufferRef grow(const std::string& name, const Format& format, uint width, Role role);

    /// Marks a buffer for release_view().
    template <class Texel>
    Buffer<Texel> owned(uint view, const Buffer<Texel>& buffer) {
        slots_[buffer.id()].view = view;
        return buffer;
    }

    /// The buffer of that name if a pass of this plan uses it, else 0.
    BufferId find_used(const std::string& name) const;
    const BufferInfo& info(BufferId buffer) const { return buffers_[buffer]; }

    /// Frees every buffer whose name starts with `prefix`. One that this plan uses lasts until the next.
    void release(std::string_view prefix);
    void release_view(uint view);

    /// Forgets every buffer, and whatever was added since the last plan.
    void start_over();

    void count(const std::string& counter, std::uint64_t amount) { plan_.counters[counter] += amount; }
    auto& counters() { return plan_.counters; }
    /// Several pictures may have the same thing to say; it is said once.
    void note(std::string text);

    /// Hands over what was added since the last call.
    FramePlan finish(std::string view_prefix = "");

private:
    struct Slot {
        std::optional<uint> view;
        bool used = false;  ///< By a pass of the plan that is being built.
        bool retired = false;
    };

    BufferRef declare_table(const std::string& name, const Format& format, Uint2 size, Role role);
    BufferRef define(BufferId& id, const std::string& name, const Format& format, Uint2 size, Role role);
    void swap_names(const std::string& a, const std::string& b);
    void set_aside(BufferId& id);
    void retire(BufferId id);

    std::vector<BufferInfo> buffers_{1};
    std::vector<Slot> slots_{1};
    uint set_aside_ = 0;
    std::unordered_map<std::string, BufferId> ids_;
    uint generation_ = 0;
    FramePlan plan_;
};

}  // namespace twinlight

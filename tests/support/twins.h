// Runs plans on several backends at once and demands the same bytes from all of them.
#pragma once

#include <cstring>

#include "common/frame/backend.h"

namespace twinlight::test {

enum class Sides {
    kReference,  ///< For tests of what the picture is, where parity is shown elsewhere.
    kAll,        ///< The reference, the one-lane reference on one thread without flush-to-zero, and Vulkan.
};

class Twins {
public:
    explicit Twins(Sides sides = Sides::kAll);

    /// Fails the test at the first buffer that differs after a pass.
    void run(const FramePlan& plan);

    /// A buffer of the last plan, by name, as the reference has it.
    template <class T>
    std::vector<T> read(std::string_view name) {
        const auto bytes = read_bytes(name);
        std::vector<T> items(bytes.size() / sizeof(T));
        std::memcpy(static_cast<void*>(items.data()), bytes.data(), bytes.size());
        return items;
    }

    /// The same, decoded: the channels of a texel format as floats, missing ones 0.
    std::vector<Float4> read_texels(std::string_view name);

    const FramePlan& plan() const { return plan_; }

    std::span<const std::byte> read_bytes(std::string_view name);

private:
    std::vector<std::unique_ptr<Backend>> backends_;
    FramePlan plan_;
};

}  // namespace twinlight::test

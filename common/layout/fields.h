// What is known at run time about the structs in common/layout: enough to bind, hash, print and parse any of them.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "common/layout/buffer.h"

namespace twinlight {

/// A member of a struct. Members of nested structs are listed flat, as "outer.inner".
struct Field {
    enum class Kind { kFloat, kUint, kInt, kBuffer };

    std::string name;
    Kind kind = Kind::kFloat;
    uint offset = 0;
    uint count = 1;                  ///< Components of a vector, or of an array of numbers or vectors.
    Access access = Access::kRead;   ///< Buffers only.
    const Format* format = nullptr;  ///< Buffers only.
};

struct StructType {
    std::string name;
    uint bytes = 0;
    std::vector<Field> fields;
};

/// A kind of pass. Its name is the stem of its header, its reference source and its shader.
struct PassType {
    std::string_view name;
    uint index = 0;  ///< Its place in pass_types(), and in each backend's table.
    const StructType& (*parameters)() = nullptr;
};

std::span<const PassType> pass_types();

template <class Parameters>
const PassType& pass_type();

}  // namespace twinlight

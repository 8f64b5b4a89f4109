// Builds a StructType from the generated `visit_fields`. Only the generated table of layouts includes this.
#pragma once

#include <stdexcept>

#include "common/layout/fields.h"

namespace twinlight {

class FieldCollector {
public:
    FieldCollector(const void* base, std::vector<Field>& fields, std::string prefix = "")
        : base_(static_cast<const std::byte*>(base)), fields_(fields), prefix_(std::move(prefix)) {}

    template <class T>
    void operator()(const char* name, T& member) const {
        using Element = std::remove_all_extents_t<T>;
        if constexpr (std::is_base_of_v<BufferRef, T>) {
            add_buffer(name, member);
        } else if constexpr (requires(Element element) { kind_of(element); }) {
            const std::size_t bytes = sizeof(T);
            add(name, &member, kind_of(Element{})).count = bytes / sizeof(uint);
        } else if constexpr (std::is_array_v<T>) {
            for (std::size_t i = 0; i < std::extent_v<T>; ++i) {
                (*this)((name + ('[' + std::to_string(i) + ']')).c_str(), member[i]);
            }
        } else {
            visit_fields(member, FieldCollector(base_, fields_, prefix_ + name + '.'));
        }
    }

private:
    static Field::Kind kind_of(float /*number*/) { return Field::Kind::kFloat; }
    static Field::Kind kind_of(uint /*number*/) { return Field::Kind::kUint; }
    static Field::Kind kind_of(int /*number*/) { return Field::Kind::kInt; }
    static auto kind_of(const auto& vector) -> decltype(vector + vector, Field::Kind{}) { return kind_of(vector.x); }

    template <class Texel, Access kAccess>
    void add_buffer(const char* name, const Bound<Texel, kAccess>& member) const {
        Field& field = add(name, &member, Field::Kind::kBuffer);
        field.access = kAccess;
        field.format = &kFormat<Texel>;
    }

    Field& add(const char* name, const void* member, Field::Kind kind) const {
        const auto offset = static_cast<uint>(static_cast<const std::byte*>(member) - base_);
        return fields_.emplace_back(Field{.name = prefix_ + name, .kind = kind, .offset = offset});
    }

    const std::byte* base_;
    std::vector<Field>& fields_;
    std::string prefix_;
};

template <class T>
StructType describe(const char* name) {
    static_assert(std::is_trivially_copyable_v<T> && alignof(T) == 4, "Layouts hold only 32-bit fields");
    T instance{};
    StructType type{.name = name, .bytes = sizeof(T), .fields = {}};
    visit_fields(instance, FieldCollector(&instance, type.fields));
    uint covered = 0;
    for (const Field& field : type.fields)
        covered += field.kind == Field::Kind::kBuffer ? sizeof(BufferRef) : field.count * sizeof(uint);
    if (covered != sizeof(T))
        throw std::logic_error(type.name + " has a member that cmake/visit_fields.cmake cannot read");
    return type;
}

}  // namespace twinlight

#include "scenes/import/gltf/accessor.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace twinlight::gltf {
namespace {

Component component_of(const DocumentField& field) {
    const auto component = static_cast<Component>(field.whole(0, kNone));
    if (size_of(component) == 0) field.fail("is not a component type of glTF");
    return component;
}

uint width_of(const DocumentField& type) {
    constexpr std::array<uint, 5> kWidths = {1, 2, 3, 4, 16};
    return kWidths.at(type.choice({"SCALAR", "VEC2", "VEC3", "VEC4", "MAT4"}));
}

template <class T>
double load(const char* bytes) {
    T value;
    std::memcpy(&value, bytes, sizeof value);
    return value;
}

/// The value that stands for 1 in a normalised accessor.
double full_scale(Component component) {
    switch (component) {
    case Component::kByte: return 127;
    case Component::kUnsignedByte: return 255;
    case Component::kShort: return 32767;
    case Component::kUnsignedShort: return 65535;
    default: return kNone;
    }
}

}  // namespace

std::size_t size_of(Component component) {
    switch (component) {
    case Component::kByte:
    case Component::kUnsignedByte: return 1;
    case Component::kShort:
    case Component::kUnsignedShort: return 2;
    case Component::kUnsignedInt:
    case Component::kFloat: return 4;
    }
    return 0;
}

std::size_t Accessor::declared_count(const DocumentField& accessor) { return accessor["count"].whole(0, kNone); }

Accessor::Accessor(File& file, const DocumentField& accessor, uint least_width, uint most_width)
    : source_(accessor),
      component_(component_of(accessor["componentType"])),
      width_(width_of(accessor["type"])),
      normalised_(accessor["normalized"].flag_or(false)),
      count_(declared_count(accessor)) {
    if (width_ < least_width || width_ > most_width)
        accessor["type"].fail(fmt::format("is {}, which does not suit its use", accessor["type"].text()));
    if (accessor["bufferView"]) locate(file, accessor);
    if (accessor["sparse"]) apply_sparse(file, accessor["sparse"]);
}

Accessor::Accessor(const DocumentField& accessor, Component component, uint width, std::string elements)
    : source_(accessor),
      component_(component),
      width_(width),
      normalised_(accessor["normalized"].flag_or(false)),
      count_(elements.size() / (size_of(component) * width)),
      stride_(size_of(component) * width),
      owned_(std::make_shared<std::string>(std::move(elements))) {
    data_ = owned_->data();
}

void Accessor::locate(File& file, const DocumentField& place) {
    constexpr std::size_t kLongestStride = 256;
    const DocumentField view = file.at("bufferViews", place["bufferView"]);
    const std::string_view bytes = file.view(view);
    const std::size_t size = size_of(component_) * width_;
    stride_ = byte_count(view["byteStride"]) > 0 ? view["byteStride"].whole(size, kLongestStride) : size;
    const std::size_t offset = byte_count(place["byteOffset"]);
    const std::size_t end = offset + (count_ > 0 ? (count_ - 1) * stride_ + size : 0);
    if (end > bytes.size()) place.fail(fmt::format("ends at byte {} of a buffer view of {}", end, bytes.size()));
    data_ = bytes.data() + offset;
}

void Accessor::apply_sparse(File& file, const DocumentField& sparse) {
    Accessor values = *this;
    values.count_ = sparse["count"].whole(0, count_);
    values.locate(file, sparse["values"]);
    Accessor places(sparse["indices"], component_of(sparse["indices"]["componentType"]), 1, "");
    places.count_ = values.count_;
    places.locate(file, sparse["indices"]);

    for (std::size_t i = 0; i < places.count_; ++i) {
        const uint place = places.index(i);
        if (place >= count_) sparse["indices"].fail(fmt::format("names element {} of only {}", place, count_));
        replacements_.push_back({place, values.data_ + i * values.stride_});
    }
    std::ranges::stable_sort(replacements_, {}, &Replacement::element);
}

const char* Accessor::find(std::size_t element) const {
    if (element >= count_) source_.fail(fmt::format("has {} elements, but element {} is needed", count_, element));
    const auto replaced = std::ranges::lower_bound(replacements_, element, {}, &Replacement::element);
    if (replaced != replacements_.end() && replaced->element == element) return replaced->bytes;
    return data_ == nullptr ? nullptr : data_ + element * stride_;
}

double Accessor::raw(std::size_t element, uint component) const {
    const char* const start = find(element);
    if (start == nullptr) return 0;
    const char* const bytes = start + component * size_of(component_);
    switch (component_) {
    case Component::kByte: return load<std::int8_t>(bytes);
    case Component::kUnsignedByte: return load<std::uint8_t>(bytes);
    case Component::kShort: return load<std::int16_t>(bytes);
    case Component::kUnsignedShort: return load<std::uint16_t>(bytes);
    case Component::kUnsignedInt: return load<uint>(bytes);
    default: return load<float>(bytes);
    }
}

double Accessor::at(std::size_t element, uint component) const {
    const double value = raw(element, component);
    if (normalised_ && component_ != Component::kFloat) return std::max(value / full_scale(component_), -1.0);
    if (!kAnyValue.holds(value)) source_.fail(fmt::format("element {} {}", element, kAnyValue.refusal(value)));
    return value;
}

Double4 Accessor::vector(std::size_t element, Double4 fallback) const {
    uint next = 0;
    for_each_component(fallback, [&](double& value) {
        if (next < width_) value = at(element, next++);
    });
    return fallback;
}

uint Accessor::index(std::size_t element, uint component) const {
    if (component_ != Component::kUnsignedByte && component_ != Component::kUnsignedShort &&
        component_ != Component::kUnsignedInt)
        source_["componentType"].fail("must be an unsigned integer type");
    return static_cast<uint>(raw(element, component));
}

}  // namespace twinlight::gltf

#include "scenes/pack/serial.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>
#include <map>
#include <set>
#include <typeindex>

#include "common/scene/validate.h"
#include "common/support/error.h"
#include "pack_fields.h"
#include "scenes/pack/filters.h"

namespace twinlight {
namespace {

static_assert(std::endian::native == std::endian::little);

template <class T>
concept Number = std::is_arithmetic_v<T> || std::is_enum_v<T>;

template <class T>
concept SmallVector = requires(T value) {
    value.x + value.y;
}
&&Number<decltype(T::x)>;

/// Lists of these are stored as their bytes, so their layout is part of the format.
template <class T>
concept Plain = Number<T> || SmallVector<T> || std::is_same_v<T, Vertex> || std::is_same_v<T, Influence>;
static_assert(sizeof(Vertex) == 32 && sizeof(Influence) == 32);

class Writer {
public:
    std::string bytes;

    template <class T>
    void put(const T& value) {
        if constexpr (Number<T> || SmallVector<T>) {
            bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
        } else {
            // The generated visitors take mutable references; nothing here writes through them.
            T& members = const_cast<T&>(value);
            if (described_.insert(typeid(T)).second) {
                std::vector<std::string> names;
                visit_fields(members, [&](const char* name, const auto& /*member*/) { names.emplace_back(name); });
                put(names);
            }
            visit_fields(members, [&](const char* /*name*/, const auto& member) { put(member); });
        }
    }

    void put(const std::string& text) {
        put(std::uint64_t{text.size()});
        bytes += text;
    }

    template <class T>
    void put(const std::vector<T>& list) {
        put(std::uint64_t{list.size()});
        if constexpr (Plain<T>) {
            const auto elements = std::as_bytes(std::span(list));
            const std::size_t start = bytes.size();
            bytes.resize(start + elements.size());
            split_planes(elements, sizeof(T), !in_image_, reinterpret_cast<std::byte*>(bytes.data() + start));
        } else {
            for (const T& value : list) put(value);
        }
    }

    template <class T>
    void put(const std::optional<T>& value) {
        put(value.has_value());
        if (value) put(*value);
    }

    template <class T>
    void put(const std::shared_ptr<const T>& pointer) {
        put(pointer != nullptr);
        if (pointer) put(*pointer);
    }

    void put(const Image& image) {
        Image residuals = image;
        subtract_predictions(residuals.texels, image.width);
        in_image_ = true;
        put<Image>(residuals);
        in_image_ = false;
    }

private:
    std::set<std::type_index> described_;
    bool in_image_ = false;
};

class Reader {
public:
    explicit Reader(std::string_view bytes) : rest_(bytes) {}

    bool finished() const { return rest_.empty(); }

    template <class T>
    void get(T& value) {
        if constexpr (Number<T>) {
            std::memcpy(&value, take(sizeof value).data(), sizeof value);
            if constexpr (std::is_floating_point_v<T>) {
                if (!std::isfinite(value)) throw InputError("it holds a number that is not finite");
            }
        } else if constexpr (SmallVector<T>) {
            for_each_component(value, [&](auto& component) { get(component); });
        } else {
            for (const std::size_t wanted : stored_members(value)) {
                std::size_t place = 0;
                visit_fields(value, [&](const char* /*name*/, auto& member) {
                    if (place++ == wanted) get(member);
                });
            }
        }
    }

    void get(bool& value) { value = take(1)[0] != 0; }
    void get(std::string& text) { text = take(count(1)); }

    template <class T>
    void get(std::vector<T>& list) {
        list.clear();
        if constexpr (Plain<T>) {
            list.resize(count(sizeof(T)));
            const auto elements = std::as_writable_bytes(std::span(list));
            join_planes(reinterpret_cast<const std::byte*>(take(elements.size()).data()), sizeof(T), !in_image_,
                        elements);
        } else {
            const std::size_t size = count(1);
            // No list of structs can be longer than that of the nodes.
            Limit{"entries in a list", kNodeLimit.most}.check(size);
            while (list.size() < size) get(list.emplace_back());
        }
    }

    template <class T>
    void get(std::optional<T>& value) {
        if (take(1)[0] != 0) get(value.emplace());
    }

    template <class T>
    void get(std::shared_ptr<const T>& pointer) {
        std::optional<T> value;
        get(value);
        if (value) pointer = std::make_shared<const T>(std::move(*value));
    }

    void get(Image& image) {
        in_image_ = true;
        get<Image>(image);
        in_image_ = false;
        // `validate` refuses the others.
        if (image.texels.size() == std::size_t{image.width} * image.height) add_predictions(image.texels, image.width);
    }

private:
    [[noreturn]] static void fail_short() { throw InputError("its contents end early"); }

    std::string_view take(std::size_t size) {
        if (size > rest_.size()) fail_short();
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return taken;
    }

    /// The length of a list, which is believed only if the bytes for it are there.
    std::size_t count(std::size_t bytes_each) {
        std::uint64_t size = 0;
        get(size);
        if (size > rest_.size() / bytes_each) fail_short();
        return size;
    }

    std::vector<std::size_t> read_members(std::span<const std::string_view> known) {
        std::vector<std::string> names;
        get(names);
        if (names.empty()) throw InputError("it describes a record without members");
        std::vector<std::size_t> places;
        for (const std::string& name : names) {
            const auto found = std::ranges::find(known, name);
            if (found == known.end())
                throw InputError(fmt::format("it holds '{:.64}', which needs a newer Twinlight", name));
            places.push_back(static_cast<std::size_t>(found - known.begin()));
        }
        return places;
    }

    /// Where each stored member of a type is among the members that it has now.
    template <class T>
    const std::vector<std::size_t>& stored_members(T& value) {
        std::vector<std::size_t>& places = members_[typeid(T)];
        if (places.empty()) {
            std::vector<std::string_view> known;
            visit_fields(value, [&](const char* name, const auto& /*member*/) { known.emplace_back(name); });
            places = read_members(known);
        }
        return places;
    }

    std::string_view rest_;
    std::map<std::type_index, std::vector<std::size_t>> members_;
    bool in_image_ = false;
};

}  // namespace

std::string serialise(const Scene& scene) {
    Writer writer;
    writer.put(scene);
    return std::move(writer.bytes);
}

Scene deserialise(std::string_view bytes) {
    Reader reader(bytes);
    Scene scene;
    reader.get(scene);
    if (!reader.finished()) throw InputError("there are bytes after its contents");
    validate(scene);
    return scene;
}

}  // namespace twinlight

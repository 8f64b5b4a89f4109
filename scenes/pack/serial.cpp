#include "scenes/pack/serial.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <cstring>
#include <map>
#include <set>
#include <typeindex>

#include "common/scene/validate.h"
#include "common/support/error.h"
#include "common/support/parallel.h"
#include "pack_fields.h"
#include "scenes/pack/compression.h"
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

/// Counts the memory that reading a pack takes, before it is taken: a small file can describe any amount.
class Budget {
public:
    void spend(std::uint64_t bytes) { kUnpackedLimit.check(spent_ += bytes); }

private:
    std::atomic<std::uint64_t> spent_ = 0;
};

/// A list of assets is cut into at most this many pieces. Fewer would leave cores idle, and more would hide from the
/// compressor what neighbouring meshes share.
constexpr std::size_t kMostPieces = 24;

class Writer {
public:
    template <class T>
    static std::string piece(std::span<const T> values, Compression compression, Budget& budget) {
        Writer writer(compression, budget);
        writer.put_each(values);
        budget.spend(writer.bytes_.size());
        return compression == Compression::kNone ? std::move(writer.bytes_) : compress(writer.bytes_);
    }

private:
    Writer(Compression compression, Budget& budget) : compression_(compression), budget_(budget) {}

    template <class T>
    void put(const T& value) {
        if constexpr (Number<T> || SmallVector<T>) {
            bytes_.append(reinterpret_cast<const char*>(&value), sizeof value);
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
        bytes_ += text;
    }

    template <class T>
    void put(const std::vector<T>& list) {
        put_each(std::span(list));
    }

    template <class T>
    void put_each(std::span<const T> list) {
        put(std::uint64_t{list.size()});
        if constexpr (Plain<T>) {
            const auto elements = std::as_bytes(std::span(list));
            split_planes(elements, sizeof(T), extend(elements.size()));
        } else {
            budget_.spend(list.size() * sizeof(T));
            for (const T& value : list) put(value);
        }
    }

    template <class T>
    void put(const std::vector<std::shared_ptr<const T>>& assets) {
        std::vector<std::string> pieces(std::min(assets.size(), kMostPieces));
        parallel_for(pieces.size(), [&](std::size_t i) {
            const auto batch = std::span(assets)
                                   .first((i + 1) * assets.size() / pieces.size())
                                   .subspan(i * assets.size() / pieces.size());
            pieces[i] = piece(batch, compression_, budget_);
        });
        put(pieces);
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

    /// The texels follow the other members, since they cannot be predicted without the width.
    void put(const Image& image) {
        put<Image>({.name = image.name, .width = image.width, .height = image.height, .srgb = image.srgb});
        put(std::uint64_t{image.texels.size()});
        split_texels(image.texels, image.width, extend(split_texels_size(image.texels.size())));
    }

    std::byte* extend(std::size_t size) {
        bytes_.resize(bytes_.size() + size);
        return reinterpret_cast<std::byte*>(bytes_.data() + bytes_.size() - size);
    }

    Compression compression_;
    Budget& budget_;
    std::string bytes_;
    std::set<std::type_index> described_;
};

class Reader {
public:
    template <class T>
    static void piece(std::string_view bytes, std::vector<T>& values, Budget& budget) {
        std::unique_ptr<char[]> decompressed;
        if (is_compressed(bytes)) {
            budget.spend(decompressed_size(bytes));
            decompressed = decompress(bytes);
            bytes = {decompressed.get(), decompressed_size(bytes)};
        }
        Reader reader(bytes, budget);
        reader.get_each(values);
        if (!reader.rest_.empty()) throw InputError("there are bytes after its contents");
    }

private:
    Reader(std::string_view bytes, Budget& budget) : rest_(bytes), budget_(budget) {}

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
        get_each(list);
    }

    template <class T>
    void get_each(std::vector<T>& list) {
        list.clear();
        if constexpr (Plain<T>) {
            list.resize(count(sizeof(T)));
            const auto elements = std::as_writable_bytes(std::span(list));
            join_planes(take_bytes(elements.size()), sizeof(T), elements);
        } else {
            const std::size_t size = count(1);
            budget_.spend(size * sizeof(T));
            list.reserve(size);
            while (list.size() < size) get(list.emplace_back());
        }
    }

    template <class T>
    void get(std::vector<std::shared_ptr<const T>>& assets) {
        const std::size_t piece_count = count(sizeof(std::uint64_t));
        Limit{"pieces in a list", kMostPieces}.check(piece_count);
        std::vector<std::string_view> pieces(piece_count);
        for (std::string_view& bytes : pieces) bytes = take(count(1));
        std::vector<std::vector<std::shared_ptr<const T>>> batches(piece_count);
        parallel_for(piece_count, [&](std::size_t i) { piece(pieces[i], batches[i], budget_); });
        for (const auto& batch : batches) assets.insert(assets.end(), batch.begin(), batch.end());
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
        get<Image>(image);
        if (image.width == 0) throw InputError("it holds an image without a width");
        image.texels.resize(count(sizeof(uint)));
        join_texels(take_bytes(split_texels_size(image.texels.size())), image.width, image.texels);
    }

    [[noreturn]] static void fail_short() { throw InputError("its contents end early"); }

    std::string_view take(std::size_t size) {
        if (size > rest_.size()) fail_short();
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(size);
        return taken;
    }

    const std::byte* take_bytes(std::size_t size) { return reinterpret_cast<const std::byte*>(take(size).data()); }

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
            const auto place = static_cast<std::size_t>(found - known.begin());
            if (std::ranges::find(places, place) != places.end()) throw InputError("it names a member twice");
            places.push_back(place);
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
    Budget& budget_;
    std::map<std::type_index, std::vector<std::size_t>> members_;
};

}  // namespace

std::string serialise(const Scene& scene, Compression compression) {
    Budget budget;
    return Writer::piece(std::span(&scene, 1), compression, budget);
}

Scene deserialise(std::string_view bytes) {
    Budget budget;
    std::vector<Scene> scenes;
    Reader::piece(bytes, scenes, budget);
    if (scenes.size() != 1) throw InputError("it does not hold exactly one scene");
    validate(scenes.front());
    return std::move(scenes.front());
}

}  // namespace twinlight

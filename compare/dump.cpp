#include "compare/dump.h"

#include <fmt/core.h>

#include <cstring>
#include <nlohmann/json.hpp>

#include "common/frame/plan_builder.h"
#include "common/frame/texel.h"
#include "common/math/packing.h"
#include "common/support/error.h"
#include "common/support/spelling.h"
#include "compare/images.h"
#include "compare/watchdog.h"
#include "scenes/files.h"

namespace twinlight {
namespace {

namespace fs = std::filesystem;
using Value = nlohmann::ordered_json;

constexpr double kMostBufferBytes = 4e9;

Value number_at(const Pass& pass, const Field& field, uint index) {
    uint bits = 0;
    std::memcpy(&bits, &pass.parameters[field.offset + index * sizeof bits], sizeof bits);
    if (field.kind == Field::Kind::kUint) return bits;
    if (field.kind == Field::Kind::kInt) return std::bit_cast<int>(bits);
    // The shortest decimal that gives the same float.
    return std::isfinite(as_real(bits)) ? Value::parse(fmt::format("{:#}", as_real(bits))) : Value();
}

Value parameters_of(const FramePlan& plan, const Pass& pass) {
    Value object = Value::object();
    for (const Field& field : pass.type->parameters().fields) {
        Value& value = object[field.name];
        if (field.kind == Field::Kind::kBuffer) continue;
        for (uint i = 0; i < field.count; ++i) (field.count == 1 ? value : value[i]) = number_at(pass, field, i);
    }
    for (const auto& [id, field] : pass.uses) {
        const BufferInfo& buffer = plan.buffers[id];
        object[field->name] = {
            {"buffer", buffer.name}, {"format", buffer.format->name}, {"size", {buffer.width, buffer.height}}};
    }
    return object;
}

void dump_buffer(Backend& backend, const FramePlan& plan, const BufferUse& use, const fs::path& folder) {
    Texels texels = read_texels(backend, plan, use.buffer);
    const bool picture =
        has_image_library() && texels.format->channel != Channel::kRecord && texels.height > 1 && texels.width > 0;
    write_image(folder / (use.field->name + (picture ? ".exr" : ".raw")), std::move(texels));
}

uint parse_word(const Field& field, const Value& value) {
    if (field.kind == Field::Kind::kFloat && value.is_number() && std::fabs(value.get<double>()) < 0x1.ffffffp127)
        return as_uint(value.get<float>());
    const double number = value.is_number() ? value.get<double>() : 0.5;
    const bool fits = field.kind == Field::Kind::kInt ? number >= INT32_MIN && number <= INT32_MAX
                                                      : number >= 0 && number <= UINT32_MAX;
    if (field.kind == Field::Kind::kFloat || number != std::floor(number) || !fits)
        throw InputError(fmt::format("'{}' cannot hold {}", field.name, value.dump()));
    return static_cast<uint>(static_cast<std::int64_t>(number));
}

uint encode_channel(Channel channel, double value) {
    const auto whole = [&](double scale, double most) {
        return static_cast<uint>(std::round(value > 0 ? std::min(value * scale, most) : 0));
    };
    switch (channel) {
    case Channel::kFloat32: return as_uint(static_cast<float>(value));
    case Channel::kFloat16: return pack_half2(Float2(static_cast<float>(value), 0));
    case Channel::kUnorm16: return whole(65535, 65535);
    case Channel::kUnorm8: return whole(255, 255);
    case Channel::kUint16: return whole(1, 65535);
    default: return whole(1, UINT32_MAX);
    }
}

/// Channels are taken in order. An RGB picture gets an alpha of 1, and a buffer of one channel takes the first.
Texels read_as(const fs::path& file, const Format& format) {
    Texels source = read_image(file);
    const Format& from = *source.format;
    if (&from == &format) return source;
    const bool adds_alpha = from.channels == 3 && format.channels == 4;
    if (from.channel == Channel::kRecord || format.channel == Channel::kRecord ||
        (from.channels < format.channels && !adds_alpha))
        throw InputError(fmt::format("{}: its {} channels of {} cannot fill a buffer of {}", file.string(),
                                     from.channels, from.name, format.name));
    Texels result{&format, source.width, source.height};
    for (std::size_t index = 0; index < source.count(); ++index) {
        for (uint c = 0; c < format.channels; ++c) {
            const uint bits =
                encode_channel(format.channel, c < from.channels ? channel_value(from, source.texel(index), c) : 1);
            std::copy_n(reinterpret_cast<const std::byte*>(&bits), format.texel_bytes / format.channels,
                        std::back_inserter(result.bytes));
        }
    }
    return result;
}

class PassReader {
public:
    PassReader(const fs::path& parameters, const std::map<std::string, fs::path>& inputs)
        : folder_(parameters.parent_path() / "in"), inputs_(inputs) {}

    FramePlan read(const PassType& type, const Value& object) {
        const StructType& layout = type.parameters();
        std::vector<std::string_view> names;
        for (const Field& field : layout.fields) names.push_back(field.name);
        for (const auto& item : object.items()) {
            const std::string_view nearest = nearest_name(item.key(), names);
            if (nearest != item.key())
                throw InputError(
                    fmt::format("{} has no parameter '{}'; did you mean '{}'?", type.name, item.key(), nearest));
        }
        std::vector<std::byte> bytes(layout.bytes);
        for (const Field& field : layout.fields) {
            if (!object.contains(field.name))
                throw InputError(fmt::format("the parameter '{}' is missing", field.name));
            const Value& value = object[field.name];
            if (field.kind == Field::Kind::kBuffer) {
                const BufferRef buffer = read_buffer(field, value);
                std::memcpy(&bytes[field.offset], &buffer, sizeof buffer);
                continue;
            }
            if (field.count > 1 && !(value.is_array() && value.size() == field.count))
                throw InputError(fmt::format("'{}' is a list of {} numbers", field.name, field.count));
            for (uint i = 0; i < field.count; ++i) {
                const uint word = parse_word(field, field.count == 1 ? value : value[i]);
                std::memcpy(&bytes[field.offset + i * sizeof word], &word, sizeof word);
            }
        }
        builder_.add(make_pass(type, bytes));
        return builder_.finish();
    }

private:
    fs::path input_file(const Field& field) const {
        if (inputs_.contains(field.name)) return inputs_.at(field.name);
        for (const char* extension : {".exr", ".raw"}) {
            if (fs::exists(folder_ / (field.name + extension))) return folder_ / (field.name + extension);
        }
        throw InputError(fmt::format("the pass reads '{0}'; give it with --in {0}=FILE", field.name));
    }

    BufferRef read_buffer(const Field& field, const Value& value) {
        if (value.is_null() && inputs_.contains(field.name))
            throw InputError(fmt::format("'{}' is null, so the file given for it would not be used", field.name));
        if (value.is_null()) return {};
        const Field side{.name = field.name + ".size", .kind = Field::Kind::kUint};
        const Uint2 size(parse_word(side, value.at("size").at(0)), parse_word(side, value.at("size").at(1)));
        if (static_cast<double>(size.x) * size.y * field.format->texel_bytes > kMostBufferBytes)
            throw InputError(fmt::format("'{}' would be larger than {} GB", field.name, kMostBufferBytes / 1e9));
        const BufferRef buffer = builder_.declare(field.name, *field.format, size, Role::kFrame);
        if (field.access == Access::kWrite) return buffer;

        const fs::path file = input_file(field);
        const auto texels = std::make_shared<const Texels>(read_as(file, *field.format));
        if (Uint2(texels->width, texels->height) != size) {
            throw InputError(fmt::format("{} is {} x {}, but the size of '{}' is {} x {}", file.string(), texels->width,
                                         texels->height, field.name, size.x, size.y));
        }
        builder_.add_upload({buffer.id(), 0, texels->bytes, texels});
        return buffer;
    }

    fs::path folder_;
    const std::map<std::string, fs::path>& inputs_;
    PlanBuilder builder_;
};

}  // namespace

bool selects(std::string_view wanted, const Pass& pass) {
    return wanted.empty() || wanted == pass.name || wanted == pass.type->name;
}

const PassType& find_pass_type(std::string_view name) {
    std::vector<std::string_view> names;
    for (const PassType& type : pass_types()) {
        if (type.name == name.substr(0, name.find('['))) return type;
        names.push_back(type.name);
    }
    throw InputError(fmt::format("there is no pass '{}'; did you mean '{}'?", name, nearest_name(name, names)));
}

void dump_pass(Backend& backend, const FramePlan& plan, const Pass& pass, const fs::path& folder) {
    write_file(folder / "params.json", parameters_of(plan, pass).dump(2) + '\n');
    for (const BufferUse& use : pass.uses) {
        if (use.field->access != Access::kWrite) dump_buffer(backend, plan, use, folder / "in");
    }
    run_watched(backend, pass);
    for (const BufferUse& use : pass.uses) {
        if (use.writes()) dump_buffer(backend, plan, use, folder / "out");
    }
}

FramePlan plan_from_files(const PassType& type, const fs::path& parameters,
                          const std::map<std::string, fs::path>& inputs) {
    const std::string text = read_file(parameters);
    try {
        return PassReader(parameters, inputs).read(type, Value::parse(text));
    } catch (const Value::exception& error) {
        throw InputError(fmt::format("{}: {}", parameters.string(), error.what()));
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", parameters.string(), error.what()));
    }
}

}  // namespace twinlight

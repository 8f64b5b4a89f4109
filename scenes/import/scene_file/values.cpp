#include "scenes/import/scene_file/values.h"

#include <cmath>

namespace twinlight::scene_file {
namespace {

bool is_switch(Property property) { return property == Property::kNodeVisible || property == Property::kLightVisible; }

void add_key(Track& track, double time, const DocumentField& field) {
    const auto [width, interval] = key_shape(track.property);
    Double3 value;
    if (is_switch(track.property)) {
        value.x = field.flag_or(true) ? 1 : 0;
    } else if (width == 1) {
        field.read(value.x, interval);
    } else if (track.property == Property::kLightDirection || track.property == Property::kSunDirection) {
        // Keys of different lengths would turn unevenly.
        Float3 direction;
        read_direction(field, direction);
        value = normalized(Double3(direction));
    } else if (track.property == Property::kNodeScale) {
        read_uniform(field, value, interval);
    } else {
        field.read(value, interval);
    }
    track.times.push_back(time);
    for (std::size_t axis = 0; axis < width; ++axis) track.values.push_back(value[static_cast<int>(axis)]);
}

}  // namespace

std::vector<DocumentField> tables(const DocumentField& array) {
    if (array.is(DocumentField::Kind::kTable))
        array.fail("must be a list of tables: write its name in [[double brackets]]");
    return array.items();
}

void read_direction(const DocumentField& field, Float3& direction) {
    field.read(direction);
    if (direction == Float3()) field.fail("must not be zero");
}

std::array<uint, 3> read_counts(const DocumentField& field, std::uint64_t most) {
    const bool uniform = field.required().is(DocumentField::Kind::kNumber);
    if (!uniform && field.size() != 3) field.fail("must be a list of 3 whole numbers");
    const auto count = [&](std::size_t axis) {
        return static_cast<uint>((uniform ? field : field.item(axis)).whole(1, most));
    };
    return {count(0), count(1), count(2)};
}

void read_layers(const DocumentField& field, uint& layers) {
    constexpr uint kLastLayer = 31;
    if (field) layers = 0;
    for (const DocumentField& layer : field.items()) layers |= 1u << layer.whole(0, kLastLayer);
}

std::filesystem::path read_path(const DocumentField& field, const std::filesystem::path& folder) {
    const std::string text(field.text());
    if (text.empty()) field.fail("must not be empty");
    if (text.find("://") != std::string::npos) field.fail("is a URL, and only local files are read");
    return folder / blaming(field, [&] { return portable_path(text); });
}

void read_keys(const DocumentField& table, std::initializer_list<Keyed> keyed, Assembly& assembly) {
    const double period = table["period"].number_or(0, kPositive);
    const std::vector<DocumentField> keys = tables(table["key"]);
    if (keys.empty()) return;
    std::vector<std::string_view> names = {"time"};
    for (const Keyed& each : keyed) names.push_back(each.name);
    double previous = kAnyValue.least;
    for (const DocumentField& key : keys) {
        key.allow(names);
        if (key["time"].number() < previous) key["time"].fail("is earlier than the key before it");
        previous = key["time"].number();
    }
    for (const auto& [name, property, target] : keyed) {
        Track track{property, target, is_switch(property) ? Interpolation::kStep : Interpolation::kLinear, period};
        for (const DocumentField& key : keys) {
            if (!key[name]) continue;
            // Until the first key shows or hides it, a thing is as its table says.
            if (is_switch(property) && track.times.empty()) add_key(track, key["time"].number(), table[name]);
            add_key(track, key["time"].number(), key[name]);
        }
        assembly.reserve(table["key"], {.key_values = track.values.size()});
        if (!track.times.empty()) assembly.scene.tracks.push_back(std::move(track));
    }
}

DocumentField initial(const DocumentField& table, std::string_view name) {
    if (table[name]) return table[name];
    for (const DocumentField& key : tables(table["key"])) {
        if (key[name]) return key[name];
    }
    return table[name];
}

}  // namespace twinlight::scene_file

// The kinds of value that several tables of a scene file share.
#pragma once

#include "scenes/import/assembly.h"

namespace twinlight::scene_file {

/// The tables of an array such as [[light]].
std::vector<DocumentField> tables(const DocumentField& array);

/// Like DocumentField::read, but one number also stands for the same on every axis.
template <class Vector>
void read_uniform(const DocumentField& field, Vector& value, const Interval& interval) {
    if (!field.is(DocumentField::Kind::kNumber)) return field.read(value, interval);
    value = Vector(static_cast<decltype(value.x)>(field.number(interval)));
}

/// Refuses a vector of no length.
void read_direction(const DocumentField& field, Float3& direction);

/// Three whole numbers from 1 to `most`, or one for all three axes.
std::array<uint, 3> read_counts(const DocumentField& field, std::uint64_t most);

/// A list of layer numbers as a mask.
void read_layers(const DocumentField& field, uint& layers);

/// A file's path, which the field gives relative to `folder`.
std::filesystem::path read_path(const DocumentField& field, const std::filesystem::path& folder);

/// A name that a table's keys may set, and what it drives.
struct Keyed {
    std::string_view name;
    Property property;
    uint target = 0;
};

/// Adds a track for each of `keyed` that any of the table's keys sets.
void read_keys(const DocumentField& table, std::initializer_list<Keyed> keyed, Assembly& assembly);

/// The table's own value for `name`, or else that of the first key to set it.
DocumentField initial(const DocumentField& table, std::string_view name);

}  // namespace twinlight::scene_file

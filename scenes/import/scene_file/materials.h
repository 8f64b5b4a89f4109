// The [material.NAME] tables.
#pragma once

#include "scenes/import/assembly.h"

namespace twinlight::scene_file {

class Materials {
public:
    /// Adds every material in `tables`, in order of name.
    Materials(const DocumentField& tables, std::filesystem::path folder, Assembly& assembly);

    /// The number of the material that a `material` key names or spells out, or of the default if it is absent.
    uint choose(const DocumentField& field);

private:
    uint add(const DocumentField& table, std::string_view name);
    TextureMap read_map(const DocumentField& field, uint kind, const Float2& uv_scale);

    std::filesystem::path folder_;
    Assembly& assembly_;
    std::vector<std::string_view> names_;
    uint first_;
    uint default_ = kNone;
    std::map<std::filesystem::path, std::shared_ptr<const ImageFile>> files_;
};

}  // namespace twinlight::scene_file

// A workspace that holds a small scene, ball.toml, and can plant faults in a copy of the shaders.
#pragma once

#include <doctest/doctest.h>

#include <nlohmann/json.hpp>

#include "tests/support/workspace.h"

namespace twinlight::test {

using Names = std::vector<std::string>;

/// Faults are planted only for the software driver, where they can harm nothing but our own process.
inline const std::string kPlanted = " --shaders edited --device llvmpipe";

class Lab : public Workspace {
public:
    Lab();

    /// Has the shader of a pass over pixels, in the folder `edited`, run `code` after its work on each `pixel`.
    void plant(const std::string& pass, const std::string& code) const;

    /// The same in tone_map, but only for a copy of the scene, `name`, which gets a width of its own. Starting a driver
    /// costs far more than a scene does, so one run takes several of these.
    void plant_for_scene(const std::string& name, const std::string& code);

    nlohmann::json json(const std::filesystem::path& name) const;

private:
    int next_width_ = 20;
};

}  // namespace twinlight::test

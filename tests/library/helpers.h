// Scenes and edits for the library's tests.
#pragma once

#include <doctest/doctest.h>

#include "compare/random.h"
#include "twinlight/twinlight.h"

namespace twinlight::test {

inline const RendererOptions kOnReference{.backend = BackendKind::kReference};
inline const RendererOptions kOnGpu{.backend = BackendKind::kGpu};
inline const ViewRequest kSmallView{.size = {32, 24}};

/// A floor and a box under a sun and a lamp, with histories and small shadow maps. Object 1 is the box.
Scene yard(const std::string& profile = "low");

/// Moves the box of a yard() to where it is in that frame.
void move_box(SceneEditor& editor, uint frame);

/// Adds, changes or removes one entry of any kind, keeping each list short.
void edit_at_random(SceneEditor& editor, Random& random);

/// The editor's live entries alone, renumbered, as a program would build them that had never made an edit.
Scene rebuilt(const SceneEditor& editor);

/// Whether the pictures have the same bytes. Fails the test if `expected` is one flat colour.
bool same_picture(const Texels& expected, std::span<const std::byte> actual);

struct ProgramResult {
    int status = 0;
    std::string output;  ///< With its errors.
};

/// Runs twinlight-replay with a VulkanSpy::fault.
ProgramResult run_replay(const std::string& arguments, const std::string& fault = "");

}  // namespace twinlight::test

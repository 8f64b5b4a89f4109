// A pass with its parameters and buffers as files, and the same files run again.
#pragma once

#include "compare/texels.h"

namespace twinlight {

/// Whether `wanted` is empty, the pass's name, or the name of its kind.
bool selects(std::string_view wanted, const Pass& pass);

/// The kind of pass that NAME or NAME[i] is. Throws InputError with the nearest name.
const PassType& find_pass_type(std::string_view name);

/// Runs a pass and fills `folder` with params.json, in/FIELD for each buffer that it reads, and out/FIELD for each that
/// it writes. Pictures are EXR where that is exact and available; everything else is raw.
void dump_pass(Backend& backend, const FramePlan& plan, const Pass& pass, const std::filesystem::path& folder);

/// A plan of that one pass. `parameters` is a params.json; `inputs` are files by the name of their field. An input that
/// is not named comes from the folder in/ beside `parameters`. Each buffer is named after its field.
FramePlan plan_from_files(const PassType& type, const std::filesystem::path& parameters,
                          const std::map<std::string, std::filesystem::path>& inputs);

}  // namespace twinlight

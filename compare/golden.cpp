#include "compare/golden.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <sstream>

#include "common/support/error.h"
#include "common/support/hash.h"
#include "scenes/files.h"

namespace twinlight {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kTitle = "twinlight golden";
constexpr std::string_view kVersion = "1";
constexpr std::size_t kMostNamesListed = 8;

std::string hex(std::uint64_t hash) { return fmt::format("{:016x}", hash); }

template <class Range>
std::uint64_t hash_range(const Range& items, std::uint64_t seed) {
    return hash_bytes(std::as_bytes(std::span(items)), hash_values(seed, std::uint64_t{items.size()}));
}

std::uint64_t hash_geometry(const Scene& scene) {
    std::uint64_t hash = 0;
    for (const auto& mesh : scene.meshes) {
        hash = hash_range(mesh->influences,
                          hash_range(mesh->second_uvs, hash_range(mesh->indices, hash_range(mesh->vertices, hash))));
        for (const MorphTarget& target : mesh->morph_targets)
            hash = hash_range(target.tangents, hash_range(target.normals, hash_range(target.positions, hash)));
    }
    return hash;
}

std::uint64_t hash_textures(const Scene& scene) {
    std::uint64_t hash = 0;
    for (const auto& image : scene.images)
        hash = hash_range(image->texels, hash_values(hash, image->width, image->srgb));
    const auto& panorama = scene.environment.panorama;
    return panorama ? hash_range(panorama->texels, hash_values(hash, panorama->width)) : hash;
}

/// Buffers count by name, since their ids are an accident of the order in which they were made.
std::uint64_t hash_passes(const FramePlan& plan, std::uint64_t hash) {
    for (const Pass& pass : plan.passes) {
        hash = hash_range(pass.name, hash);
        const bool uses_private = std::ranges::any_of(
            pass.uses, [&](const BufferUse& use) { return plan.buffers[use.buffer].role == Role::kPrivate; });
        for (const Field& field : pass.type->parameters().fields) {
            // The extent of such a pass may be the size of the private buffer.
            if (field.kind == Field::Kind::kBuffer || (uses_private && field.name == "extent")) continue;
            hash = hash_bytes(std::span(pass.parameters).subspan(field.offset, field.count * sizeof(uint)), hash);
        }
        for (const BufferUse& use : pass.uses) {
            const BufferInfo& buffer = plan.buffers[use.buffer];
            if (buffer.role != Role::kPrivate)
                hash = hash_values(hash_range(buffer.name, hash_range(use.field->name, hash)), buffer.width,
                                   buffer.height);
        }
    }
    return hash;
}

std::map<std::string, std::uint64_t> hash_uploads(const FramePlan& plan) {
    std::map<std::string, std::uint64_t> hashes;
    for (const Upload& upload : plan.uploads) {
        const BufferInfo& buffer = plan.buffers[upload.buffer];
        if (buffer.role == Role::kPrivate) continue;
        std::uint64_t& hash = hashes[buffer.name];
        hash = hash_bytes(upload.bytes, hash_values(hash, std::uint64_t{upload.offset}));
    }
    return hashes;
}

/// Whether a line has one of the forms that golden.h lists.
bool is_well_formed(const GoldenLine& line) {
    std::istringstream stream(line.key);
    const std::vector<std::string> words(std::istream_iterator<std::string>(stream), {});
    const auto only = [](const std::string& text, const char* letters) {
        return text.find_first_not_of(letters) == std::string::npos;
    };
    if (words.size() < 2) return false;
    if (words[0] == "set") return words.size() == 2;
    if (line.value.size() != hex(0).size() || !only(line.value, "0123456789abcdef")) return false;
    if (words[0] == "scene") return words.size() == 2;
    return only(words[0], "0123456789") &&
           ((words[1] == "plan" && words.size() == 2) || (words[1] == "input" && words.size() > 2) ||
            (words[1] == "pass" && words.size() > 3));
}

void add_once(std::vector<std::string>& names, const std::string& name) {
    if (std::ranges::find(names, name) == names.end()) names.push_back(name);
}

/// `before` or `after` is empty for a line that only one golden has.
void note_change(GoldenChanges& changes, const std::string& key, const std::string& before, const std::string& after) {
    std::istringstream words(key);
    std::string first;
    std::string second;
    words >> first >> second;
    std::string rest;
    if (first == "set") {
        changes.settings.push_back(fmt::format("{} was {} and is {}", second, before.empty() ? "absent" : before,
                                               after.empty() ? "absent" : after));
    } else if (first == "scene") {
        add_once(changes.imports, second);
    } else if (second == "input") {
        std::getline(words >> std::ws, rest);
        add_once(changes.inputs, rest);
    } else if (second == "pass") {
        GoldenChanges::Output output;
        std::istringstream(first) >> output.frame;
        std::getline(words >> output.pass >> std::ws, output.buffer);
        add_once(changes.passes, output.pass);
        if (!changes.first) changes.first = output;
    } else {
        changes.plan = true;
    }
}

std::string some_of(const std::vector<std::string>& names) {
    const auto shown = std::span(names).first(std::min(names.size(), kMostNamesListed));
    return fmt::format("{}{}", fmt::join(shown, ", "),
                       shown.size() < names.size() ? fmt::format(" and {} more", names.size() - shown.size()) : "");
}

}  // namespace

Golden::Golden(const Shot& shot)
    : lines_{{"set size", fmt::format("{}x{}", shot.size.x, shot.size.y)},
             {"set frames", std::to_string(shot.frames)},
             {"set profile", shot.settings.profile}} {
    for (const auto& [key, value] : list_settings(shot.settings)) lines_.push_back({"set " + key, value});
    lines_.push_back({"scene geometry", hex(hash_geometry(shot.scene))});
    lines_.push_back({"scene textures", hex(hash_textures(shot.scene))});
}

void Golden::add_plan(uint frame, const FramePlan& plan) {
    for (const auto& [name, hash] : hash_uploads(plan))
        lines_.push_back({fmt::format("{} input {}", frame, name), hex(hash)});
    lines_.push_back({fmt::format("{} plan", frame), hex(hash_passes(plan, 0))});
}

void Golden::add_output(uint frame, const Pass& pass, const BufferInfo& buffer, std::span<const std::byte> bytes) {
    lines_.push_back({fmt::format("{} pass {} {}", frame, pass.name, buffer.name), hex(hash_bytes(bytes))});
}

std::string Golden::text() const {
    std::string text = fmt::format("{} {}\n", kTitle, kVersion);
    for (const auto& [key, value] : lines_) text += fmt::format("{} {}\n", key, value);
    return text + "end\n";
}

Golden Golden::parse(std::string_view text, const std::string& file_name) {
    if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
    std::istringstream stream{std::string(text)};
    Golden golden;
    std::set<std::string> keys;
    std::size_t number = 0;
    const auto fail = [&](std::string_view cause) {
        return InputError(fmt::format("{}:{}: {}", file_name, std::max<std::size_t>(number, 1), cause));
    };
    for (std::string line; std::getline(stream, line);) {
        ++number;
        line.erase(line.find_last_not_of(" \t\r") + 1);
        if (line == "end" && number > 1) {
            if (stream >> line) throw fail("the golden goes on after its end");
            return golden;
        }
        const std::size_t space = line.rfind(' ');
        const GoldenLine entry{line.substr(0, space), line.substr(space + 1)};
        if (number == 1 && entry.key != kTitle) throw fail("this is not a golden");
        if (number == 1 && entry.value != kVersion)
            throw fail(
                fmt::format("this golden is of version {}, and this program reads version {}", entry.value, kVersion));
        if ((number > 1 && !is_well_formed(entry)) || !keys.insert(entry.key).second)
            throw fail("this line of the golden is damaged or repeated");
        if (number > 1) golden.lines_.push_back(entry);
    }
    throw fail("the golden is cut short");
}

GoldenChanges compare_goldens(const Golden& stored, const Golden& current) {
    std::map<std::string, std::string> unmatched;
    for (const auto& [key, value] : stored.lines()) unmatched[key] = value;
    GoldenChanges changes;
    for (const auto& [key, value] : current.lines()) {
        const auto before = unmatched.extract(key);
        if (before && key.find(" pass ") != std::string::npos) ++changes.outputs_compared;
        if (!before || before.mapped() != value) note_change(changes, key, before ? before.mapped() : "", value);
    }
    for (const auto& [key, value] : stored.lines()) {
        if (unmatched.contains(key)) note_change(changes, key, value, "");
    }
    return changes;
}

std::string describe(const GoldenChanges& changes) {
    std::vector<std::string> lines;
    if (!changes.settings.empty()) lines.push_back("settings changed: " + some_of(changes.settings));
    if (!changes.imports.empty())
        lines.push_back(fmt::format("the imported {} changed", fmt::join(changes.imports, " and ")));
    if (!changes.inputs.empty()) lines.push_back("the planner's input buffers changed: " + some_of(changes.inputs));
    if (changes.plan) lines.emplace_back("the plan changed: its passes or their parameters");
    if (lines.empty() && changes.first)
        lines.emplace_back("settings, geometry, textures and plan are unchanged, so the code of a pass changed");
    if (changes.first) {
        lines.push_back(fmt::format("first changed output: frame {}, pass {}, buffer {}", changes.first->frame,
                                    changes.first->pass, changes.first->buffer));
        lines.push_back("passes with changed outputs: " + some_of(changes.passes));
    }
    return fmt::format("{}", fmt::join(lines, "\n"));
}

fs::path golden_path(const fs::path& goldens, const fs::path& scene) {
    // The scene's own name is kept even if it is a link, so that two links to one file have two goldens.
    const fs::path file = fs::weakly_canonical(fs::absolute(scene).parent_path()) / scene.filename();
    const fs::path base = fs::weakly_canonical(fs::absolute(goldens) / "x").parent_path().parent_path();
    fs::path path = goldens;
    for (const fs::path& part : file.lexically_relative(base)) path /= part == ".." ? "_up" : part;
    // A pack stands for the scene file that it was made from.
    if (extension_of(path) == ".toml" || extension_of(path) == ".twl") path.replace_extension();
    return path += ".golden";
}

}  // namespace twinlight

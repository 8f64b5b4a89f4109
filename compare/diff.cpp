#include "compare/diff.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <set>

#include "common/math/packing.h"
#include "common/support/error.h"
#include "compare/images.h"
#include "compare/trace_table.h"

namespace twinlight {
namespace {

namespace fs = std::filesystem;

bool holds_ids(const Format& format) {
    return format.channel == Channel::kUint32 || format.channel == Channel::kUint16 ||
           format.channel == Channel::kRecord;
}

/// An EXR keeps fractions as the nearest floats, so that is the precision in which formats meet.
double number_at(const Texels& texels, std::size_t index, uint channel) {
    const double value = channel_value(*texels.format, texels.texel(index), channel);
    return holds_ids(*texels.format) ? value : static_cast<float>(value);
}

double steps_between(double a, double b, Channel first, Channel second) {
    const auto either_is = [&](Channel channel) { return first == channel || second == channel; };
    if (!std::isfinite(a) || !std::isfinite(b)) return a == b || (std::isnan(a) && std::isnan(b)) ? 0 : INFINITY;
    if (either_is(Channel::kUnorm8)) return std::round(std::fabs(a - b) * 255);
    if (either_is(Channel::kUnorm16)) return std::round(std::fabs(a - b) * 65535);
    const Float2 pair(static_cast<float>(a), static_cast<float>(b));
    // Halves cannot tell apart what lies beyond their range.
    if (!either_is(Channel::kFloat16) || std::max(std::fabs(a), std::fabs(b)) > kLargestHalf)
        return static_cast<double>(ulp_distance(as_uint(pair.x), as_uint(pair.y)));
    const uint halves = pack_half2(pair);
    return static_cast<double>(ulp_distance(halves & 0xffffu, halves >> 16, 16));
}

/// The texels with a channel for which `differs(a, b)`.
Mismatch find_texels(const Texels& a, const Texels& b, const auto& differs) {
    Mismatch mismatch;
    for (std::size_t index = 0; index < a.count(); ++index) {
        bool found = false;
        for (uint c = 0; c < a.format->channels; ++c)
            found = found || differs(number_at(a, index, c), number_at(b, index, c));
        if (found && mismatch.count++ == 0)
            mismatch.first = {static_cast<uint>(index % a.width), static_cast<uint>(index / a.width)};
    }
    return mismatch;
}

/// How two pictures that are not the same fare against each tolerance.
bool is_tolerable(const Texels& a, const Texels& b, const Tolerance& tolerance, std::vector<std::string>& lines) {
    const ImageComparison measured = compare_images(a, b, static_cast<float>(tolerance.absolute.value_or(0)));
    lines.push_back(fmt::format("largest error {:.6g}, RMS error {:.6g}", measured.largest_error, measured.rms_error));
    bool tolerable = tolerance.any();
    const auto judge = [&](std::size_t failures, const std::string& how) {
        lines.push_back(fmt::format("{} differ {}", failures, how));
        tolerable = tolerable && failures == 0;
    };
    const auto apart = [&](double x, double y) { return steps_between(x, y, a.format->channel, b.format->channel); };
    if (tolerance.absolute) judge(measured.over_threshold, fmt::format("by more than {}", *tolerance.absolute));
    if (const auto ulps = tolerance.ulps)
        judge(find_texels(a, b, [&](double x, double y) { return apart(x, y) > *ulps; }).count,
              fmt::format("by more than {} ULP", *ulps));
    if (tolerance.perceptual) judge(count_visible_differences(a, b), "visibly");
    // No metric means anything on these.
    const std::size_t lost = find_texels(a, b, [&](double x, double y) { return std::isinf(apart(x, y)); }).count;
    if (lost > 0) judge(lost, "by a NaN or infinity");
    return tolerable;
}

FileDiff diff_pictures(const std::string& name, Texels a, Texels b, const Tolerance& tolerance, bool with_view) {
    const auto shape = [](const Texels& texels) {
        return fmt::format("{}x{} with {} channels", texels.width, texels.height, texels.format->channels);
    };
    if (shape(a) != shape(b)) return {name, false, fmt::format("A is {}, and B is {}", shape(a), shape(b))};
    const Mismatch mismatch =
        a.format == b.format
            ? find_mismatch(*a.format, a.width, a.bytes, b.bytes)
            : find_texels(a, b, [](double x, double y) { return x != y && !(std::isnan(x) && std::isnan(y)); });
    if (mismatch.count == 0) return {name, true, fmt::format("identical, {}", shape(a))};

    const std::byte* const first_a = a.texel(mismatch.first);
    const std::byte* const first_b = b.texel(mismatch.first);
    const bool alike = a.format == b.format;
    std::vector<std::string> lines = {fmt::format("{} of {} texels differ, first at {},{}", mismatch.count, a.count(),
                                                  mismatch.first.x, mismatch.first.y),
                                      "  A " + describe_texel(*a.format, first_a, alike ? first_b : nullptr),
                                      "  B " + describe_texel(*b.format, first_b, alike ? first_a : nullptr)};
    FileDiff diff{.name = name, .differing_texels = mismatch.count};
    diff.passed = !holds_ids(*a.format) && !holds_ids(*b.format) && is_tolerable(a, b, tolerance, lines);
    diff.message = fmt::format("{}", fmt::join(lines, "\n"));
    if (with_view) {
        diff.view = difference_view({.buffer = fs::path(name).stem().string(),
                                     .mismatch = mismatch,
                                     .expected = std::move(a),
                                     .actual = std::move(b)},
                                    "A", "B");
    }
    return diff;
}

bool is_picture(const fs::path& file) {
    static const std::set<std::string> kExtensions = {".bmp", ".exr", ".hdr", ".jpeg", ".jpg",  ".pfm", ".png",
                                                      ".ppm", ".raw", ".tga", ".tif",  ".tiff", ".webp"};
    return kExtensions.contains(extension_of(file));
}

/// Every file under a folder, by its path from there. Raw files go by the name of the EXR that they stand for.
std::map<std::string, fs::path> files_under(const fs::path& folder) {
    std::map<std::string, fs::path> files;
    for (const fs::directory_entry& entry :
         fs::recursive_directory_iterator(folder, fs::directory_options::follow_directory_symlink)) {
        if (entry.is_directory()) continue;
        fs::path name = entry.path().lexically_relative(folder);
        if (extension_of(name) == ".raw" && !fs::exists(fs::path(entry.path()).replace_extension(".exr")))
            name.replace_extension(".exr");
        files[name.string()] = entry.path();
    }
    return files;
}

}  // namespace

std::vector<FileDiff> diff_paths(const fs::path& a, const fs::path& b, const Tolerance& tolerance, bool with_views) {
    for (const fs::path& path : {a, b}) {
        if (!fs::exists(path)) throw InputError(fmt::format("there is no {}", path.string()));
    }
    if (fs::is_directory(a) != fs::is_directory(b)) throw InputError("give two files or two folders");
    if (!fs::is_directory(a))
        return {diff_pictures(a.filename().string(), read_image(a), read_image(b), tolerance, with_views)};

    std::vector<FileDiff> diffs;
    auto unmatched = files_under(b);
    for (const auto& [key, file] : files_under(a)) {
        const std::string name = file.lexically_relative(a).string();
        const auto partner = unmatched.extract(key);
        if (!partner) {
            diffs.push_back({name, false, "only in A"});
        } else if (is_picture(file)) {
            diffs.push_back(diff_pictures(name, read_image(file), read_image(partner.mapped()), tolerance, with_views));
        } else {
            const bool same = read_file(file) == read_file(partner.mapped());
            diffs.push_back({name, same, same ? "identical" : "the files differ"});
        }
    }
    for (const auto& [key, file] : unmatched)
        diffs.push_back({file.lexically_relative(b).string(), false, "only in B"});
    if (diffs.empty()) throw InputError("both folders are empty, so there is nothing to compare");
    return diffs;
}

}  // namespace twinlight

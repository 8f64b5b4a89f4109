#include "scenes/import/assembly.h"

#include <algorithm>
#include <cmath>
#include <exception>

#include "common/math/functions.h"
#include "common/math/packing.h"
#include "common/support/parallel.h"
#include "scenes/import/tangents.h"
#include "scenes/import/textures.h"

namespace twinlight {
namespace {

constexpr std::size_t kMostWarnings = 50;

bool holds_color(uint map_kind) {
    return map_kind == kMapBaseColor || map_kind == kMapEmissive || map_kind == kMapSpecularColor ||
           map_kind == kMapSheenColor || map_kind == kMapDiffuseTransmissionColor;
}

}  // namespace

void Assembly::reserve(const DocumentField& cause, const Demand& demand) {
    cause.check(kObjectLimit, total_.objects += demand.objects);
    cause.check(kNodeLimit, total_.nodes += demand.nodes);
    cause.check(kTriangleLimit, total_.triangles += demand.triangles);
    cause.check(kVertexLimit, total_.vertices += demand.vertices);
    cause.check(kKeyLimit, total_.key_values += demand.key_values);
}

void Assembly::warn(const DocumentField& place, std::string_view predicate) {
    if (warnings_.size() > kMostWarnings || !warned_.emplace(place.identity(), predicate).second) return;
    warnings_.push_back(warnings_.size() < kMostWarnings ? place.describe(predicate)
                                                         : "further warnings are not shown");
}

uint Assembly::use_image(const std::shared_ptr<const ImageFile>& file, uint map_kind) {
    return use(file, {.srgb = holds_color(map_kind)});
}

uint Assembly::use_glossiness(const std::shared_ptr<const ImageFile>& file, float glossiness) {
    return use(file, {.srgb = false, .glossiness = glossiness});
}

uint Assembly::use(const std::shared_ptr<const ImageFile>& file, ImageUse wanted) {
    const auto [place, is_new] = pending_places_.try_emplace(file.get(), pending_.size());
    if (is_new) pending_.push_back({file, blaming(file->source, [&] { return texture_size(file->bytes); })});
    PendingImage& pending = pending_[place->second];
    for (const ImageUse& known : pending.uses) {
        if (known.srgb == wanted.srgb && known.glossiness == wanted.glossiness) return known.image;
    }
    file->source.check(kTexelLimit, texels_ += std::uint64_t{pending.size.x} * pending.size.y);
    wanted.image = append(scene.images, nullptr);
    pending.uses.push_back(wanted);
    return wanted.image;
}

uint Assembly::add_mesh(Mesh mesh, const std::optional<TextureMap>& tangent_map) {
    const auto shared = std::make_shared<Mesh>(std::move(mesh));
    if (tangent_map) lacking_tangents_.emplace_back(shared, *tangent_map);
    return append(scene.meshes, shared);
}

DocumentField Assembly::adopt(std::unique_ptr<Document> document) {
    return DocumentField(*documents_.emplace_back(std::move(document)));
}

void Assembly::decode(const PendingImage& pending) {
    const auto store = [&](const ImageUse& use, Image image) {
        image.name = pending.file->name;
        image.srgb = use.srgb;
        if (use.glossiness) {
            for (uint& texel : image.texels)
                texel = pack_unorm8x4({1, 1 - unpack_unorm8x4(texel).w * *use.glossiness, 1, 1});
        }
        scene.images[use.image] = std::make_shared<const Image>(std::move(image));
    };
    Image decoded = blaming(pending.file->source, [&] { return decode_texture(pending.file->bytes); });
    for (const ImageUse& use : std::span(pending.uses).subspan(1)) store(use, decoded);
    store(pending.uses.front(), std::move(decoded));
}

LoadedScene Assembly::finish() {
    // Of several bad images, it is always the first that is reported.
    std::vector<std::exception_ptr> failures(pending_.size());
    parallel_for(pending_.size(), [&](std::size_t i) {
        try {
            decode(pending_[i]);
        } catch (...) {
            failures[i] = std::current_exception();
        }
    });
    for (const std::exception_ptr& failure : failures) {
        if (failure) std::rethrow_exception(failure);
    }
    parallel_for(lacking_tangents_.size(),
                 [&](std::size_t i) { add_tangents(*lacking_tangents_[i].first, lacking_tangents_[i].second); });
    return {std::move(scene), std::move(warnings_)};
}

void set_uv_transform(TextureMap& map, const Float2& scale, double turns, const Float2& offset) {
    const Float2 turn = circle_point(static_cast<float>(turns - std::floor(turns)));
    map.u_from_uv = {turn.x * scale.x, turn.y * scale.y, offset.x};
    map.v_from_uv = {0 - turn.y * scale.x, turn.x * scale.y, offset.y};
}

std::filesystem::path portable_path(std::string text) {
    if (text.find('\0') != std::string::npos) throw InputError("a file name cannot hold a null character");
    std::ranges::replace(text, '\\', '/');
    return text;
}

}  // namespace twinlight

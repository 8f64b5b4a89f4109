// What the editor knows about each kind of entry in a scene.
#pragma once

#include "twinlight/editor.h"

namespace twinlight {

template <class Stored>
struct EntryKind {
    const char* name;
    std::vector<Stored> Scene::*list;
    uint Revisions::*revision;
    /// Nothing refers to these by index, and hidden ones would count against small limits, so removal closes the gap.
    bool packed = false;
};

template <class T>
inline constexpr auto kKind = nullptr;

// clang-format off
template <> inline constexpr EntryKind<std::shared_ptr<const Mesh>> kKind<Mesh>{"mesh", &Scene::meshes, &Revisions::meshes};
template <> inline constexpr EntryKind<std::shared_ptr<const Image>> kKind<Image>{"image", &Scene::images, &Revisions::materials};
template <> inline constexpr EntryKind<Material> kKind<Material>{"material", &Scene::materials, &Revisions::materials};
template <> inline constexpr EntryKind<Node> kKind<Node>{"node", &Scene::nodes, &Revisions::objects};
template <> inline constexpr EntryKind<Skin> kKind<Skin>{"skin", &Scene::skins, &Revisions::objects};
template <> inline constexpr EntryKind<Object> kKind<Object>{"object", &Scene::objects, &Revisions::objects};
template <> inline constexpr EntryKind<Light> kKind<Light>{"light", &Scene::lights, &Revisions::lights};
template <> inline constexpr EntryKind<Probe> kKind<Probe>{"probe", &Scene::probes, &Revisions::probes, true};
template <> inline constexpr EntryKind<Volume> kKind<Volume>{"volume", &Scene::volumes, &Revisions::probes, true};
template <> inline constexpr EntryKind<Track> kKind<Track>{"track", &Scene::tracks, &Revisions::objects, true};
// clang-format on

template <class T>
const T& unwrap(const T& entry) {
    return entry;
}

template <class T>
const T& unwrap(const std::shared_ptr<const T>& entry) {
    return *entry;
}

template <class T>
auto wrap(T entry) {
    if constexpr (OneOf<T, Mesh, Image>) {
        return std::make_shared<const T>(std::move(entry));
    } else {
        return entry;
    }
}

/// Calls `visit` with an Id, of unknown generation, for everything that the entry refers to.
template <class T, class Visit>
void for_each_reference(const T& entry, const Visit& visit) {
    if constexpr (std::is_same_v<T, Object>) {
        visit(Id<Node>{entry.node});
        visit(Id<Mesh>{entry.mesh});
        visit(Id<Material>{entry.material});
        if (entry.skin != kNone) visit(Id<Skin>{entry.skin});
    } else if constexpr (std::is_same_v<T, Material>) {
        for (const TextureMap& map : entry.maps) visit(Id<Image>{map.image});
    } else if constexpr (std::is_same_v<T, Node>) {
        if (entry.parent != kNone) visit(Id<Node>{entry.parent});
    } else if constexpr (std::is_same_v<T, Skin>) {
        for (const uint joint : entry.joints) visit(Id<Node>{joint});
    } else if constexpr (std::is_same_v<T, Track>) {
        if (entry.property <= Property::kNodeVisible) {
            visit(Id<Node>{entry.target});
        } else if (entry.property <= Property::kLightVisible) {
            visit(Id<Light>{entry.target});
        }
    } else if constexpr (OneOf<T, Light, Sun, Camera>) {
        if (entry.node != kNone) visit(Id<Node>{entry.node});
    }
}

}  // namespace twinlight

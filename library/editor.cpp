#include "twinlight/editor.h"

#include <fmt/core.h>

#include <set>
#include <tuple>
#include <utility>

#include "common/scene/validate.h"
#include "library/entries.h"

namespace twinlight {
namespace {

struct Slot {
    uint position = kNone;  ///< In the scene's list; kNone once it is removed.
    uint generation = 0;
    uint users = 0;
    bool placed = false;  ///< A node that `place` made, which goes with its last object.
};

template <class T>
struct Slots {
    std::vector<Slot> all;
    std::set<uint> vacant;
};

/// What the scene's limits count.
struct Totals {
    std::uint64_t triangles = 0;
    std::uint64_t vertices = 0;
    std::uint64_t texels = 0;

    Totals replacing(const Totals& before, const Totals& after) const {
        const Totals result{triangles - before.triangles + after.triangles, vertices - before.vertices + after.vertices,
                            texels - before.texels + after.texels};
        kTriangleLimit.check(result.triangles);
        kVertexLimit.check(result.vertices);
        kTexelLimit.check(result.texels);
        return result;
    }
};

template <class T>
void check_count(std::size_t count) {
    if (std::is_same_v<T, Light>) kLightLimit.check(count);
    if (std::is_same_v<T, Node>) kNodeLimit.check(count);
    if (std::is_same_v<T, Object>) kObjectLimit.check(count);
    if (std::is_same_v<T, Probe>) kProbeLimit.check(count);
    if (std::is_same_v<T, Volume>) kVolumeLimit.check(count);
}

}  // namespace

struct SceneEditor::State {
    Scene scene;
    Settings settings;
    std::tuple<Slots<Mesh>, Slots<Image>, Slots<Material>, Slots<Node>, Slots<Skin>, Slots<Object>, Slots<Light>,
               Slots<Probe>, Slots<Volume>, Slots<Track>>
        all_slots;
    Totals totals;
    std::optional<Object> vacant_object;

    template <class T>
    Slots<T>& slots() {
        return std::get<Slots<T>>(all_slots);
    }

    template <class T>
    auto& list() {
        return scene.*kKind<T>.list;
    }

    template <class T>
    Slot& slot(Id<T> id, bool any_generation = false) {
        std::vector<Slot>& all = slots<T>().all;
        if (id.index >= all.size()) throw InputError(fmt::format("there is no {} {}", kKind<T>.name, id.index));
        if (all[id.index].position == kNone || !(any_generation || all[id.index].generation == id.generation))
            throw InputError(fmt::format("{} {} has been removed", kKind<T>.name, id.index));
        return all[id.index];
    }

    template <class T>
    void count_references(const T& entry, int step) {
        for_each_reference(entry, [&]<class U>(Id<U> id) { slots<U>().all[id.index].users += step; });
    }

    template <class T>
    void check(const T& entry, const char* name) {
        try {
            for_each_reference(entry, [&](auto id) { slot(id, true); });
            validate_entry(scene, &entry);
        } catch (const InputError& error) {
            throw InputError(fmt::format("{}: {}", name, error.what()));
        }
    }

    template <class T>
    Totals weight(const T& entry, uint users = 0) const {
        if constexpr (std::is_same_v<T, Mesh>) {
            return {.triangles = entry.indices.size() / 3 * users,
                    .vertices = entry.vertices.size() * (1 + entry.morph_targets.size())};
        } else if constexpr (std::is_same_v<T, Object>) {
            return {.triangles = scene.meshes[entry.mesh]->indices.size() / 3};
        } else if constexpr (std::is_same_v<T, Image>) {
            return {.texels = entry.texels.size()};
        } else {
            return {};
        }
    }

    template <class T>
    void adopt(Slots<T>& own) {
        for (const auto& entry : list<T>()) {
            own.all.push_back({.position = static_cast<uint>(own.all.size())});
            totals = totals.replacing({}, weight(unwrap(entry)));
        }
    }

    template <class T>
    void count_all_references(Slots<T>& /*kind*/) {
        for (const auto& entry : list<T>()) count_references(unwrap(entry), 1);
    }

    /// Objects and tracks must fit the joints, morph targets and weights of what they refer to.
    template <class User, class T>
    void check_users(Id<T> id) {
        for (const User& user : list<User>()) {
            for_each_reference(user, [&]<class U>(Id<U> used) {
                if (std::is_same_v<U, T> && used.index == id.index) check(user, kKind<User>.name);
            });
        }
    }

    /// An entry that no id names.
    template <class T>
    uint add_vacant() {
        list<T>().push_back(wrap(vacant<T>()));
        slots<T>().all.emplace_back();
        ++(scene.revisions.*kKind<T>.revision);
        return static_cast<uint>(list<T>().size() - 1);
    }

    /// What stands in a list in place of a removed entry.
    template <class T>
    T vacant() {
        if constexpr (OneOf<T, Node, Light>) {
            return {.visible = false};
        } else if constexpr (std::is_same_v<T, Image>) {
            return {.width = 1, .height = 1, .texels = {0}};
        } else if constexpr (std::is_same_v<T, Object>) {
            if (!vacant_object)
                vacant_object = {
                    .node = add_vacant<Node>(), .mesh = add_vacant<Mesh>(), .material = add_vacant<Material>()};
            return *vacant_object;
        } else {
            return {};
        }
    }

    template <class T>
    void set_single(T& current, const T& entry, const char* name) {
        check(entry, name);
        count_references(current, -1);
        count_references(entry, 1);
        current = entry;
    }
};

SceneEditor::SceneEditor(Scene scene) : state_(std::make_unique<State>()) {
    validate(scene);
    state_->settings = make_settings(scene.render.profile, scene.render.settings);
    state_->scene = std::move(scene);
    state_->scene.recording.reset();
    std::apply([&](auto&... kinds) { (state_->adopt(kinds), ...); }, state_->all_slots);
    std::apply([&](auto&... kinds) { (state_->count_all_references(kinds), ...); }, state_->all_slots);
    state_->count_references(state_->scene.camera, 1);
    state_->count_references(state_->scene.sun, 1);
}

SceneEditor::~SceneEditor() = default;

const Scene& SceneEditor::scene() const { return state_->scene; }
const Settings& SceneEditor::settings() const { return state_->settings; }

template <Listed T>
Id<T> SceneEditor::add(T entry) {
    State& state = *state_;
    state.check(entry, kKind<T>.name);
    auto& [all, vacant] = state.slots<T>();
    auto& list = state.list<T>();
    auto reused = vacant.begin();
    if constexpr (std::is_same_v<T, Node>) {
        if (entry.parent != kNone) reused = vacant.upper_bound(entry.parent);
    }
    const bool appends = kKind<T>.packed || reused == vacant.end();
    check_count<T>(list.size() + (appends ? 1 : 0));
    state.totals = state.totals.replacing({}, state.weight(entry));

    const auto index = static_cast<uint>(reused != vacant.end() ? vacant.extract(reused).value() : all.size());
    if (index == all.size()) all.emplace_back();
    if (appends) list.emplace_back();
    all[index].position = appends ? static_cast<uint>(list.size() - 1) : index;
    state.count_references(entry, 1);
    list[all[index].position] = wrap(std::move(entry));
    ++(state.scene.revisions.*kKind<T>.revision);
    return {index, all[index].generation};
}

template <Listed T>
const T& SceneEditor::get(Id<T> id) const {
    return unwrap(state_->list<T>()[state_->slot(id).position]);
}

template <Listed T>
void SceneEditor::set(Id<T> id, std::type_identity_t<T> entry) {
    State& state = *state_;
    const Slot& slot = state.slot(id);
    auto& stored = state.list<T>()[slot.position];
    state.check(entry, kKind<T>.name);
    bool concerns_users = OneOf<T, Mesh, Skin>;
    if constexpr (std::is_same_v<T, Node>) {
        if (entry.parent != kNone && entry.parent >= id.index) throw InputError("node: its parent must come before it");
        concerns_users = entry.morph_weights.size() != stored.morph_weights.size();
    }
    const Totals totals =
        state.totals.replacing(state.weight(unwrap(stored), slot.users), state.weight(entry, slot.users));

    auto before = std::exchange(stored, wrap(std::move(entry)));
    try {
        if (concerns_users && slot.users > 0) {
            state.check_users<Object>(id);
            state.check_users<Track>(id);
        }
    } catch (const InputError&) {
        stored = std::move(before);
        throw;
    }
    state.totals = totals;
    state.count_references(unwrap(before), -1);
    state.count_references(unwrap(stored), 1);
    ++(state.scene.revisions.*kKind<T>.revision);
}

template <Listed T>
void SceneEditor::remove(Id<T> id) {
    State& state = *state_;
    if (const uint users = state.slot(id).users; users > 0)
        throw InputError(fmt::format("{} {} is still used in {} place(s)", kKind<T>.name, id.index, users));
    auto& list = state.list<T>();
    const uint position = std::exchange(state.slot(id), {.generation = id.generation + 1}).position;
    state.slots<T>().vacant.insert(id.index);
    const auto before = std::exchange(list[position], wrap(state.vacant<T>()));
    state.totals = state.totals.replacing(state.weight(unwrap(before)), {});
    state.count_references(unwrap(before), -1);
    ++(state.scene.revisions.*kKind<T>.revision);

    if constexpr (kKind<T>.packed) {
        list.erase(list.begin() + position);
        for (Slot& other : state.slots<T>().all) {
            if (other.position != kNone && other.position > position) --other.position;
        }
    } else if constexpr (std::is_same_v<T, Object>) {
        const Slot& node = state.slots<Node>().all[before.node];
        if (node.placed && node.users == 0) remove(Id<Node>{before.node, node.generation});
    }
}

template <Listed T>
std::vector<Id<T>> SceneEditor::ids() const {
    std::vector<Id<T>> result(state_->list<T>().size());
    const std::vector<Slot>& all = state_->slots<T>().all;
    for (uint index = 0; index < all.size(); ++index) {
        if (all[index].position != kNone) result[all[index].position] = {index, all[index].generation};
    }
    std::erase(result, Id<T>{});
    return result;
}

Id<Object> SceneEditor::place(Id<Mesh> mesh, Id<Material> material, const Pose& pose) {
    state_->slot(mesh);
    state_->slot(material);
    const Id<Node> node = add(Node{.pose = pose, .morph_weights = std::vector<float>(get(mesh).morph_targets.size())});
    state_->slot(node).placed = true;
    try {
        return add(Object{.node = node, .mesh = mesh, .material = material});
    } catch (const InputError&) {
        remove(node);
        throw;
    }
}

void SceneEditor::move(Id<Object> object, const Pose& pose) {
    const uint node = get(object).node;
    change(Id<Node>{node, state_->slots<Node>().all[node].generation}, [&](Node& entry) {
        entry.pose = pose;
        entry.matrix.reset();
    });
}

void SceneEditor::set(const Camera& camera) { state_->set_single(state_->scene.camera, camera, "camera"); }
void SceneEditor::set(const Sun& sun) { state_->set_single(state_->scene.sun, sun, "sun"); }

void SceneEditor::set(const Environment& environment) {
    Environment& current = state_->scene.environment;
    Environment checked = environment;
    if (checked.panorama == current.panorama) checked.panorama.reset();
    state_->check(checked, "environment");
    current = environment;
}

void SceneEditor::set(const RenderOptions& options) {
    state_->set_single(state_->scene.render, options, "render");
    state_->settings = make_settings(options.profile, options.settings);
}

#define TWINLIGHT_INSTANTIATE(T)                     \
    template Id<T> SceneEditor::add(T);              \
    template const T& SceneEditor::get(Id<T>) const; \
    template void SceneEditor::set<T>(Id<T>, T);     \
    template void SceneEditor::remove(Id<T>);        \
    template std::vector<Id<T>> SceneEditor::ids() const;

TWINLIGHT_INSTANTIATE(Mesh)
TWINLIGHT_INSTANTIATE(Image)
TWINLIGHT_INSTANTIATE(Material)
TWINLIGHT_INSTANTIATE(Node)
TWINLIGHT_INSTANTIATE(Skin)
TWINLIGHT_INSTANTIATE(Object)
TWINLIGHT_INSTANTIATE(Light)
TWINLIGHT_INSTANTIATE(Probe)
TWINLIGHT_INSTANTIATE(Volume)
TWINLIGHT_INSTANTIATE(Track)

}  // namespace twinlight

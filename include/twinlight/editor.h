// Changes a scene between frames.
#pragma once

#include <concepts>

#include "twinlight/scene.h"

namespace twinlight {

template <class T, class... Kinds>
concept OneOf = (std::same_as<T, Kinds> || ...);

/// What a scene keeps lists of.
template <class T>
concept Listed = OneOf<T, Mesh, Image, Material, Node, Skin, Object, Light, Probe, Volume, Track>;

/// Names an entry for as long as it exists. `Id<Light>{3}` is what was `lights[3]` when the editor got the scene.
template <Listed T>
struct Id {
    uint index = kNone;
    uint generation = 0;  ///< Tells it from an entry that had the same index and was removed.

    /// For the members by which entries refer to each other, such as Object::mesh.
    operator uint() const { return index; }
    bool operator==(const Id&) const = default;
};

/// Keeps a scene valid, and tells the planner what has changed. An edit checks only what it touches. One that is
/// refused throws InputError and changes nothing. One thread at a time may use an editor.
class SceneEditor {
public:
    explicit SceneEditor(Scene scene = {});
    ~SceneEditor();
    SceneEditor(const SceneEditor&) = delete;
    SceneEditor& operator=(const SceneEditor&) = delete;

    /// A removed entry that others come after stays in its list, empty and hidden, until its index is used again.
    const Scene& scene() const;
    /// What the scene's profile and overrides come to.
    const Settings& settings() const;

    template <Listed T>
    Id<T> add(T entry);

    /// The reference lasts until the next edit.
    template <Listed T>
    const T& get(Id<T> id) const;

    template <Listed T>
    void set(Id<T> id, std::type_identity_t<T> entry);

    /// Calls `edit` on a copy of the entry, and sets that.
    template <Listed T, class Edit>
    void change(Id<T> id, const Edit& edit) {
        T entry = get(id);
        edit(entry);
        set(id, std::move(entry));
    }

    /// Refuses an entry that another still refers to.
    template <Listed T>
    void remove(Id<T> id);

    /// In the scene's order.
    template <Listed T>
    std::vector<Id<T>> ids() const;

    /// Adds an object with a node of its own, which is removed with it.
    Id<Object> place(Id<Mesh> mesh, Id<Material> material, const Pose& pose = {});
    /// Sets the pose of the object's node.
    void move(Id<Object> object, const Pose& pose);

    void set(const Camera& camera);
    void set(const Sun& sun);
    void set(const Environment& environment);
    void set(const RenderOptions& options);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace twinlight

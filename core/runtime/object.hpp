// The things of a running game: its objects, and the scenes that they are in.
#pragma once

#include "core/document/record.hpp"

namespace troupe::runtime {

/// Counts from 1 in the order of making, and is never given out twice in one run. Keep this rather than a pointer.
enum class Serial : std::uint64_t { none };

struct RunningScene;

/// Change one only through its World. A pointer is good until `System::removed` has been told of it.
struct Object {
  Serial serial = Serial::none;
  /// In `World::model`, with its values as they are now, but for the pose. Its id is that in the project; inside an
  /// instance it is `INSTANCE.PATH`, and for an instance that was spawned, `spawn-N`.
  const Record* record = nullptr;
  Pose pose;
  /// Null for the root of a scene.
  Object* parent = nullptr;
  std::vector<Object*> children;
  RunningScene* scene = nullptr;
  /// For an instance. Its record names no prefab, since what it shows stands under it as objects.
  RecordId prefab;
  /// By its own key or that of something above it.
  bool ignores_pause = false;
  /// Fixed to the screen, by its own anchor or one above it. Its "scene" coordinates are then the screen's.
  bool anchored = false;
  /// Destroyed in this step, and gone after it.
  bool dying = false;
  /// Set by a system that wants `System::moved` for it.
  bool watched = false;

  const RecordId& id() const { return record->id; }
  bool is(std::string_view kind) const { return record->is(kind); }
  template <class T>
  auto get(const Property<T>& property) const {
    return record->get(property);
  }
  /// From its own coordinates to its scene's.
  Transform world() const;
  /// Neither it nor anything above it is hidden.
  bool visible() const;
  /// The nearest of this kind among it and those above it, or null.
  Object* nearest(std::string_view kind);

  // The World's own.
  Vec2 anchor_offset;
  bool posed = false;
};

struct RunningScene {
  /// Its record is the scene's, so gravity and the background are its values.
  Object* root = nullptr;
  bool paused = false;
  /// The World's step count when it was loaded.
  std::uint64_t loaded_at = 0;
};

/// An instance stays where it was placed, so for one that shows a body this gives the body.
Object& mover_of(Object& object);

/// Visits `top` and what is under it, parents first. `visit` must not add or remove objects.
void for_each_under(Object& top, const std::function<void(Object&)>& visit);

}  // namespace troupe::runtime

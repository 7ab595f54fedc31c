// The objects of a World, and the Model that holds their values. Private to the runtime.
#pragma once

#include "core/runtime/system.hpp"
#include "core/scene/stage.hpp"

namespace troupe::runtime {

struct Member : Object {
  /// Its values as the project last gave them, so that an edit can be told from what the game changed.
  JsonObject source;
  /// That of the record that they came from, for its cells.
  std::uint64_t source_revision = 0;
  std::size_t depth = 0;
  std::size_t weight = 0;
  bool spawned = false;
  bool painted = false;
};

class Population {
 public:
  /// Copies the settings and the assets.
  Population(const Model& given, std::size_t most_weight);

  /// The root alone. It takes the id from any root that has it, which must then be removed.
  Object& add_root(const Record& scene, RunningScene& running);
  /// These records of the project and what is under them, but for any whose id is in use.
  void add(std::span<const Record* const> tops, Object& parent);
  Object& spawn(const RecordId& prefab, Object& parent, const Pose& pose);
  /// Removes those that are `dying`.
  void reap();
  void mark_dying(Object& top);
  /// Hangs an object under the root of a scene, where it stands now.
  void rehome(Object& top, Object& root);

  /// Stores one key, or with null removes it, and tells the systems.
  void write(Object& object, std::string_view key, const Json& value);
  void note_posed(Object& object);
  void tell_moved(Object& object);
  /// See `World::follow`.
  void follow(const Model& edited);

  Member* find(const RecordId& id) const;
  /// Past `WorldOptions::most_weight`, no more objects are made.
  bool full() const { return weight_ > most_weight_; }

  Model model;
  const Model* project;
  std::vector<System*> systems;
  std::unordered_map<Serial, Member> members;
  std::vector<Object*> order;
  std::vector<Object*> dying;
  /// Those that no longer stand where their records say.
  std::vector<Object*> posed;
  Previews shown;
  /// How many objects there are that no scene brought.
  std::size_t spawned = 0;

 private:
  /// New objects, whose records are written together.
  struct Batch {
    std::vector<Model::Write> writes;
    std::vector<Object*> objects;
    std::vector<RecordId> ids;
  };
  Member* make(Batch& batch, const Record& source, const RecordId& parent, bool inner);
  void make_inner(Batch& batch, const Record& instance);
  void finish(Batch& batch);
  void inherit(Object& top);

  // following.cpp
  std::vector<RecordId> follow_assets(std::span<const RecordId> changed);
  void follow_object(const RecordId& id);
  void follow_instance(Member& instance);
  void follow_values(Member& member, const Record& source);
  void drop(Object& object);

  std::unordered_map<RecordId, Member*> by_id_;
  /// What the game has destroyed in the running scenes, which an edit does not bring back.
  std::unordered_set<RecordId> departed_;
  std::uint64_t serials_ = 0;
  std::uint64_t spawns_ = 0;
  std::uint64_t followed_revision_;
  std::size_t weight_ = 0;
  std::size_t most_weight_;
};

/// Whether a World keeps a copy of it from the start: all but comments and what is in scenes.
bool is_shared(const Record& record);
/// A record to `expand`, for an instance that is in no project.
Record loose_instance(const RecordId& id, const RecordId& prefab);

}  // namespace troupe::runtime

// Objects as behaviours see them. An instance of a prefab that holds a single object, or a single body, is that object:
// it has the instance's name too, and destroying it destroys the instance.
#pragma once

#include <map>

#include "core/graphs/value.hpp"
#include "core/runtime/object.hpp"
#include "core/tiles/tileset.hpp"

namespace troupe::runtime {

class World;

/// In its scene's coordinates.
Vec2 scene_position(const Object& object);
double scene_rotation(const Object& object);
/// A point of the scene in the coordinates of `space`.
Vec2 point_in(const Object& space, Vec2 point);
/// The pose that puts `object` at this place of its scene, or turns it to this angle there.
Pose placed_at(const Object& object, Vec2 point);
Pose turned_to(const Object& object, double degrees);
bool is_within(const Object* object, const Object& top);

class Things {
 public:
  explicit Things(World& world) : world_(world) {}

  /// The object that `object` stands for: itself, unless it is an instance around a single one.
  Object& subject(Object& object) const;
  /// `object` with the instances that are only around it.
  Object& whole(Object& object) const;
  graphs::ObjectOf object_of(const Object& from) const;
  graphs::IdOf id_of() const;

  /// Those that go by a name, in the order of making, dying ones too. An object goes by its own name and class, its
  /// prefab's name, and those of the graphs that it runs.
  std::span<Object* const> called(std::string_view name);
  /// Also if it stands directly in an instance that goes by the name.
  bool is_called(Object& object, std::string_view name);

  /// A key that `object` lacks is that of the first object under it that has it. NAME stands for `property/NAME`.
  Result<graphs::Value> get(Object& object, std::string_view key);
  Result<> set(Object& object, std::string_view key, const graphs::Value& value);
  /// How many objects `get` and `set` have looked through since this was last asked.
  std::size_t take_work() { return std::exchange(work_, 0); }

  /// Counts the tweens of a property that have started, so that an earlier one can tell that it is replaced.
  std::uint64_t& tweens(const Object& object, std::string_view key) { return note(object, key).tweens; }
  /// Adds to `weight` for as long as the object lives.
  void add_weight(const Object& object, std::size_t weight);
  /// Of the long values and the tiles that behaviours have put into objects.
  std::size_t weight() const { return weight_; }
  Tilesets& tilesets() { return tilesets_; }

  void added(std::span<Object* const> objects);
  void removed(std::span<Object* const> objects);
  void forget_names() { indexed_ = false; }

 private:
  struct Note {
    std::uint64_t tweens = 0;
    std::size_t weight = 0;
  };
  struct Holder {
    Object* object = nullptr;
    std::string key;
    const Field* field = nullptr;
  };
  Note& note(const Object& object, std::string_view key);
  Holder holder(Object& object, std::string_view key);
  graphs::Type type_in(const Holder& holder) const;
  void index(std::span<Object* const> objects);

  World& world_;
  /// For each instance around a single object, that object.
  std::unordered_map<Serial, Object*> inner_;
  /// Made when a behaviour first asks for a name.
  std::map<std::string, std::vector<Object*>, std::less<>> by_name_;
  bool indexed_ = false;
  std::unordered_map<Serial, std::map<std::string, Note, std::less<>>> notes_;
  std::size_t weight_ = 0;
  std::size_t work_ = 0;
  Tilesets tilesets_;
};

}  // namespace troupe::runtime

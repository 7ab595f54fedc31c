// The variables that a project declares, and the values of those that no single behaviour owns.
#pragma once

#include <deque>
#include <map>

#include "core/runtime/behaviours/things.hpp"
#include "core/runtime/system.hpp"

namespace troupe::runtime {

struct Variable {
  enum class Scope : std::uint8_t { behaviour, object, scene, run };
  RecordId id;
  /// Its place among `Variables::all`.
  std::size_t number = 0;
  /// False once its record is gone.
  bool live = false;
  std::string name;
  graphs::Type type;
  Json initial;
  Scope scope = Scope::behaviour;
  bool exposed = false;
  bool saved = false;
  /// It stands in a `variables` asset, so it is there even if no graph uses it.
  bool shared = false;
};

/// What a variable holds after an edit to its declaration. It takes a new starting value if it is exposed or still held
/// the old one, and otherwise keeps what it had.
graphs::Value carried_over(World& world, const Things& things, const Object& from, const graphs::Value& held,
                           const Variable& before, const Variable& after);

/// What copies of a text, a list or a struct share.
const void* content_of(const graphs::Value& value);

/// Hashes values, and what several of them share only once.
class ValueHasher {
 public:
  void add(StateHash& hash, const graphs::Value& value);

 private:
  void add_content(StateHash& hash, const graphs::Value& value);
  std::unordered_map<const void*, std::string> digests_;
};

class Variables {
 public:
  Variables(World& world, const Things& things) : world_(world), things_(things) {}

  /// Reads every declaration again. What `declared` gave stays good.
  void refresh();
  /// Null if that is no live variable.
  const Variable* declared(const RecordId& id);
  const std::deque<Variable>& all() const { return all_; }

  /// The value that `object` sees of one whose scope is not a behaviour. Good until `refresh` or `forget`.
  graphs::Value& at(const Variable& variable, const Object& object);
  /// The same, but it leaves no trace.
  graphs::Value peek(const Variable& variable, const Object& object) const;
  /// Drops those of an object, or of a scene by its root.
  void forget(Serial holder);

  JsonObject saved() const;
  void note_saved() { ++saved_revision_; }
  std::uint64_t saved_revision() const { return saved_revision_; }

  /// By their object or the root of their scene, with none for the run, and then by number.
  using Key = std::pair<Serial, std::size_t>;
  const std::map<Key, graphs::Value>& held() const { return held_; }

 private:
  static Key key_of(const Variable& variable, const Object& object);
  graphs::Value first_value(const Variable& variable, const Object& object) const;
  void read(Variable& variable) const;

  World& world_;
  const Things& things_;
  std::deque<Variable> all_;
  std::unordered_map<RecordId, Variable*> by_id_;
  std::map<Key, graphs::Value> held_;
  std::uint64_t saved_revision_ = 0;
};

}  // namespace troupe::runtime

// A part of a running game that keeps state of its own about objects, such as physics.
#pragma once

#include <bit>

#include "core/runtime/object.hpp"

namespace troupe::runtime {

class World;

/// Sums up a game's state. Equal runs give equal hashes; it is no defence against forgery.
class StateHash {
 public:
  void add(std::uint64_t bits);
  void add(double number) { add(std::bit_cast<std::uint64_t>(number + 0.0)); }
  void add(Vec2 vector) { add(vector.x), add(vector.y); }
  void add_text(std::string_view text);
  void add_json(const Json& value);
  /// Sixteen hex digits.
  std::string text() const;

 private:
  std::uint64_t state_ = 0x9e3779b97f4a7c15;
};

/// The World tells each system of every object, and each picks the kinds that concern it. Whatever decides what happens
/// next must be walked in an order that the run alone fixes, such as by Serial, and never by address or in a hash
/// table.
class System {
 public:
  System() = default;
  System(const System&) = delete;
  System& operator=(const System&) = delete;
  virtual ~System() = default;

  /// A scene's objects, root first, or a subtree that was spawned or that an edit added: parents first, and all linked.
  /// It may come in the middle of any system's step. Run no behaviour here.
  virtual void added(std::span<Object* const>) {}
  /// Children first, between steps. For a scene the root comes last.
  virtual void removed(std::span<Object* const>) {}
  /// A kept object and those under it, parents first, have gone over to another scene, whose root has been `added`.
  virtual void rehomed(std::span<Object* const>) {}
  /// A key other than the pose's has another value, by a behaviour, an animation or an edit. For a tile layer it may be
  /// `cells_key`.
  virtual void changed(Object&, std::string_view /*key*/) {}
  /// The pose of a `watched` object, or of something above it, was set by other than `World::settle`.
  virtual void moved(Object&) {}
  /// Edits have reached these assets, or their parts, or the settings. Drop every pointer to their Records.
  virtual void assets_changed(std::span<const RecordId>) {}

  /// For a key that the system knows better than the record does, such as a body's velocity.
  virtual std::optional<Json> value_of(const Object&, std::string_view /*key*/) const { return std::nullopt; }
  virtual void hash(StateHash&) const {}
};

}  // namespace troupe::runtime

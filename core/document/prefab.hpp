// What an instance shows: its prefab's objects with its overrides laid over them. None of that is ever stored.
#pragma once

#include <deque>

#include "core/document/model.hpp"

namespace troupe {

/// An instance keeps an override as `override/PATH/KEY`. PATH is the id of an object of its prefab; for an object of an
/// instance inside the prefab, that instance's id, a dot, and the path within it.
struct OverrideKey {
  std::string_view path;
  std::string_view key;

  static std::optional<OverrideKey> parse(std::string_view whole);
  std::string text() const;
  /// `whole` with each id of its path put through `rename`, if it is an override.
  static std::string renamed(std::string_view whole, const std::function<RecordId(std::string_view)>& rename);
};

/// One object that an instance shows.
struct InnerObject {
  /// With merged values, and the id `INSTANCE.PATH`. Its `parent` leads up to the instance and on to the scene, and it
  /// has no `children`.
  Record record;
  /// In the prefab that declares it.
  const Record* original = nullptr;
  std::string path;
  /// From 1, for those that stand directly in the instance.
  std::size_t depth = 0;
};

struct Expansion {
  /// Parents first, in drawing order. They point at each other, so move this and never copy it.
  std::deque<InnerObject> objects;
  /// Every prefab that was looked for, found or not. The Expansion is stale once one of these, or a record in one,
  /// changes.
  std::unordered_set<RecordId> prefabs;
  /// An instance of a prefab inside that same prefab shows nothing. Two people's edits can bring that about.
  bool cycle = false;
  /// It has more objects than were allowed, or is deeper than the tree may be.
  bool cut_short = false;
  /// Of all its objects.
  std::size_t weight = 0;
};

/// How many objects one with these values counts as against a limit: one, and one more for each 1,000 bytes.
std::size_t weight_of(const JsonObject& values);

inline constexpr std::size_t most_inner_objects = 20'000;

/// Keys to lay over a stored record's, such as a drag in flight; null if there are none.
using KeysOver = std::function<const JsonObject*(const RecordId&)>;

/// Empty unless `instance` is an instance of a live prefab.
Expansion expand(const Model& model, const Record& instance, const KeysOver& over = {},
                 std::size_t most = most_inner_objects);

/// The stored record that an override's path leads to; null if it leads nowhere.
const Record* overridden_record(const Model& model, const Record& instance, std::string_view path);

/// The field that checks `key` on `record`: one of its kind's, or for an override that of the object in the prefab.
const Field* field_of(const Model& model, const Record& record, std::string_view key);

/// What `key` reads as while the record leaves it out: its prefab's value, else its asset's, else the default. Null for
/// a key with no field that nothing supplies.
const Json& inherited_value(const Model& model, const Record& record, std::string_view key);

/// What `key` reads as: the record's own value if that has the right shape, else the inherited one.
const Json& value_of(const Model& model, const Record& record, std::string_view key);

/// Whether an instance of `prefab` inside `holder`, a scene or a prefab, would show itself.
bool would_nest_itself(const Model& model, const Record& prefab, const Record& holder);

}  // namespace troupe

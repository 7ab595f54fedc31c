// One edit as data: the keys that it wrote, with their values before and after.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/id.hpp"
#include "core/base/json.hpp"

namespace troupe {

struct KeyChange {
  std::string key;
  /// Nothing where the key is left out.
  std::optional<Json> before;
  std::optional<Json> after;
  /// Only writes down what the reader already showed, so undo passes over it.
  bool repair = false;
};

struct RecordChange {
  RecordId id;
  bool created = false;
  std::vector<KeyChange> keys;
};

struct Change {
  /// A sentence such as "Move 3 objects".
  std::string label;
  std::vector<RecordChange> records;
  /// Records to remove for good. Only the server does this, and such a Change is not kept.
  std::vector<RecordId> purged;

  bool empty() const { return records.empty() && purged.empty(); }
  Json json() const;
  static Result<Change> from_json(const Json& json);
};

}  // namespace troupe

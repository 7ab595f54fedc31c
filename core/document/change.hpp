// One edit as data: the keys and cells that it wrote, with their values before and after.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/base/id.hpp"
#include "core/base/json.hpp"

namespace troupe {

class Grid;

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
  /// The cells that it wrote, with no stamps; null if none.
  std::shared_ptr<const Grid> cells;
  /// What those held before, less the empty ones; null if that leaves none.
  std::shared_ptr<const Grid> cells_before;

  /// Makes a record with `stored` as its keys and cells.
  static RecordChange creation(RecordId id, const JsonObject& stored);
  /// Whether it does more than write down the reader's repairs.
  bool edits() const;
};

struct Change {
  /// A sentence such as "Move 3 objects".
  std::string label;
  std::vector<RecordChange> records;
  /// Records to remove for good. Only the server does this, and such a Change is not kept.
  std::vector<RecordId> purged;
  /// Records whose small patches are to be folded into one. Only the server does this too.
  std::vector<RecordId> folded;

  bool empty() const { return records.empty() && purged.empty() && folded.empty(); }
  Json json() const;
  static Result<Change> from_json(const Json& json);
};

}  // namespace troupe

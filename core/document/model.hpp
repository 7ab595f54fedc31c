// The project as a tree of records. It reads any content without throwing, and every replica reads the same tree.
#pragma once

#include <deque>
#include <optional>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "core/document/record.hpp"

namespace troupe {

/// The one settings record. Its id is fixed, so that no project can get two.
RecordId settings_id();

/// A pointer to a Record stays good until that record is purged, which changes `tree_revision`.
class Model {
 public:
  Model() = default;
  Model(Model&&) = default;
  Model& operator=(Model&&) = default;
  /// From `{id: {key: value}}`, with no y-crdt behind it.
  static Model from_json(const JsonObject& records);

  /// Finds deleted records too.
  const Record* find(const RecordId& id) const;
  const Record* find_live(const RecordId& id) const;
  /// Top-level records not marked as deleted: settings, scenes, assets, and whatever is lost.
  const Siblings& top_level() const { return top_level_; }
  /// The live records of one family that stand at the top level or in folders, in order.
  std::vector<const Record*> listed(Family family) const;
  /// Every record, deleted ones too, in no order.
  const std::unordered_map<RecordId, Record>& records() const { return records_; }
  /// The records that do not stand where their `place` says.
  const std::unordered_set<RecordId>& repaired() const { return repaired_; }

  /// `walk` over every live record.
  void walk_live(const std::function<void(const Record&)>& visit) const;
  /// `{id: {key: value}}` of the live records as stored, with `place` repaired, parents first.
  JsonObject live_json() const;
  /// SHA-256 of every record, deleted ones too. Equal on replicas that have converged.
  std::string hash() const;

  /// Grows with every change.
  std::uint64_t revision() const { return revision_; }
  /// The revision at which a record last came, went, moved, or changed its kind or deletion.
  std::uint64_t tree_revision() const { return tree_revision_; }
  /// The records changed after `revision`, some perhaps twice or gone; nothing if that was too long ago.
  std::optional<std::vector<RecordId>> changed_since(std::uint64_t revision) const;

  /// A record's new content, in canonical form; none if it is gone. Without the key of its cells, it keeps them.
  struct Write {
    RecordId id;
    std::optional<JsonObject> values;
  };
  /// For Document and Draft, with each id at most once. Costs what it touches, plus the standing repairs.
  void write(std::vector<Write> writes);
  /// For Document and Draft: lets `change` alter the record's grid, if it has one.
  void paint(const RecordId& id, const std::function<void(Grid&)>& change);

 private:
  Siblings& siblings_of(const Record& record);
  void remember(const RecordId& id);
  void settle(std::unordered_set<Record*>& loose);
  void cut_cycles(std::unordered_set<Record*>& loose);
  Record* stated_parent(const Record& record);
  const Record* refuge(const Record& record);

  std::unordered_map<RecordId, Record> records_;
  Siblings top_level_;
  Siblings deleted_top_level_;
  std::unordered_set<RecordId> repaired_;
  std::deque<RecordId> recent_;
  std::uint64_t revision_ = 0;
  std::uint64_t tree_revision_ = 0;
};

}  // namespace troupe

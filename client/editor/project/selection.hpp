// The records that this person has selected, in the order of choosing.
#pragma once

#include <unordered_set>
#include <vector>

#include "core/document/model.hpp"

namespace troupe::editor {

class Selection {
 public:
  const std::vector<RecordId>& ids() const { return ids_; }
  bool empty() const { return ids_.empty(); }
  bool contains(const RecordId& id) const { return members_.contains(id); }
  /// Changes whenever the selection does.
  std::uint64_t version() const { return version_; }

  void set(std::vector<RecordId> ids);
  void toggle(const RecordId& id);

  /// The selected objects that are not under another of them, in drawing order.
  std::vector<const Record*> top_objects(const Model& model) const;

 private:
  std::vector<RecordId> ids_;
  std::unordered_set<RecordId> members_;
  std::uint64_t version_ = 0;
};

/// Something that can stand in a scene. A kind from a later version is taken to be one if it is in a scene.
inline bool is_object(const Record& record) {
  return record.is(Family::object) || (record.kind == nullptr && record.parent != nullptr);
}

}  // namespace troupe::editor

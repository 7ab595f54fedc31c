// Where a record may stand in the tree, and the `place` that puts it there.
#pragma once

#include "core/document/draft.hpp"

namespace troupe {

/// Going by kinds alone.
bool belongs_under(const Kind& kind, const Record* parent);

/// Whether a new record of `kind` may stand under `parent`, which is null for the top level.
Result<> check_parent(const Kind* kind, const Record* parent);

/// Whether `record` may move under `parent`: no cycle, the right kinds, and not too deep.
Result<> check_move(const Record& record, const Record* parent);

const Siblings& children_of(const Model& model, const Record* parent);

/// The place under `parent` just before its child `before`, or last if that is null. Siblings that share an order, as
/// those made at once by two people do, are first given their own.
Place place_before(Draft& draft, const Record* parent, const Record* before);

/// The sibling after `record`, or null.
const Record* next_sibling(const Model& model, const Record& record);

/// `name`, or else that name with the lowest number after it that none of `taken` has.
class FreeNames {
 public:
  explicit FreeNames(const Siblings& taken);
  std::string take(std::string_view name);

 private:
  std::unordered_set<std::string> taken_;
  std::unordered_map<std::string, std::size_t> last_number_;
};

}  // namespace troupe

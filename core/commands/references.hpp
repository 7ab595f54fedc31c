// The ids that a record names, wherever they stand: in its values, in the keys of its overrides, or in its cells.
#pragma once

#include "core/document/model.hpp"

namespace troupe {

/// Visits each text of `record` that may be an id, with the key that holds it. Look it up to know whether it is one.
void for_each_reference(const Record& record, const std::function<void(std::string_view key, const RecordId&)>& visit);

struct Use {
  const Record* user;
  std::string key;
};
/// The live records, other than comments, that name one of `used` or something under one, and do not stand there
/// themselves. In tree order, and each once.
std::vector<Use> uses_of(const Model& model, std::span<const Record* const> used);

using NewIds = std::unordered_map<RecordId, RecordId>;
/// `stored`, as `Record::stored` gives it, naming the new ids in place of the old. `place` is left as it is.
JsonObject with_new_ids(const JsonObject& stored, const NewIds& ids);

/// Takes from a node's keys its wires to the nodes that are `left_behind` when it is copied.
void drop_wires(JsonObject& stored, const std::function<bool(const RecordId&)>& left_behind);

/// Drops the keys by which an importer or an exporter knows the original, since a copy is not that record.
void forget_source(JsonObject& stored);

}  // namespace troupe

#include "core/document/change.hpp"

namespace troupe {

Json Change::json() const {
  JsonObject by_id;
  for (const RecordChange& record : records) {
    JsonObject keys;
    for (const KeyChange& change : record.keys) {
      JsonObject& entry = keys[change.key].emplace_object();
      if (change.before) entry["before"] = *change.before;
      if (change.after) entry["after"] = *change.after;
      if (change.repair) entry["repair"] = true;
    }
    JsonObject& entry = by_id[record.id.text()].emplace_object();
    if (record.created) entry["created"] = true;
    entry["keys"] = std::move(keys);
  }
  JsonObject change;
  change["label"] = label;
  change["records"] = std::move(by_id);
  return change;
}

Result<Change> Change::from_json(const Json& json) {
  const Json* by_id = member(json, "records");
  if (by_id == nullptr || !by_id->is_object()) return fail("A change needs an object \"records\".");
  const auto value = [](const Json* stored) { return stored ? std::optional(canonical(*stored)) : std::nullopt; };
  Change change{.label = std::string(text_at(json, "label"))};
  for (const auto& [id, entry] : by_id->get_object()) {
    RecordChange& record = change.records.emplace_back(RecordId(id), flag_at(entry, "created"));
    for (const auto& [key, values] : object_at(entry, "keys")) {
      record.keys.push_back({std::string(key), value(member(values, "before")), value(member(values, "after")),
                             flag_at(values, "repair")});
    }
  }
  return change;
}

}  // namespace troupe

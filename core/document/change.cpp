#include "core/document/change.hpp"

#include <algorithm>
#include <boost/json/monotonic_resource.hpp>

#include "core/document/change_text.hpp"
#include "core/document/grid_json.hpp"
#include "core/schema/kind.hpp"

namespace troupe {
namespace {

std::shared_ptr<const Grid> patch_at(const Json& entry, std::string_view key) {
  const Json* stored = member(entry, key);
  auto patch = stored != nullptr ? patch_from_json(*stored) : std::nullopt;
  return patch ? std::make_shared<const Grid>(std::move(*patch)) : nullptr;
}

JsonObject entry_of(const RecordChange& record, const boost::json::storage_ptr& memory = {}) {
  JsonObject keys(memory);
  for (const KeyChange& change : record.keys) {
    JsonObject& entry = keys[change.key].emplace_object();
    if (change.before) entry["before"] = *change.before;
    if (change.after) entry["after"] = *change.after;
    if (change.repair) entry["repair"] = true;
  }
  JsonObject entry(memory);
  if (record.created) entry["created"] = true;
  entry["keys"] = std::move(keys);
  if (record.cells) entry["cells"] = patch_json(*record.cells);
  if (record.cells_before) entry["cellsBefore"] = patch_json(*record.cells_before);
  return entry;
}

}  // namespace

RecordChange RecordChange::creation(RecordId id, const JsonObject& stored) {
  const Kind* kind = find_kind(read(stored.if_contains("kind"), Property<Text>{}));
  RecordChange change{std::move(id), true};
  for (const auto& [key, value] : stored) {
    if (std::string_view(key) != cells_key || kind == nullptr || !kind->has_grid) {
      change.keys.push_back({key, {}, value});
    } else if (Grid cells = Grid().patch_to(cells_from_json(value)); cells.written() > 0) {
      change.cells = std::make_shared<const Grid>(std::move(cells));
    }
  }
  return change;
}

bool RecordChange::edits() const {
  return created || cells != nullptr || !std::ranges::all_of(keys, &KeyChange::repair);
}

Json Change::json() const {
  JsonObject by_id;
  for (const RecordChange& record : records) by_id[record.id.text()] = entry_of(record);
  JsonObject change;
  change["label"] = label;
  change["records"] = std::move(by_id);
  return change;
}

std::string change_text(std::string_view label, std::span<const RecordChange> records) {
  std::string text = R"({"label":)" + to_text(Json(label)) + R"(,"records":{)";
  // Each record's JSON is made in the same memory, as far as that reaches.
  std::array<unsigned char, 4096> scratch;
  for (const RecordChange& record : records) {
    boost::json::monotonic_resource memory(scratch.data(), scratch.size());
    if (&record != records.data()) text += ',';
    append_quoted(text, record.id.text());
    text += ':';
    append_text(text, entry_of(record, &memory));
  }
  return std::move(text) + "}}";
}

Result<Change> Change::from_json(const Json& json) {
  const Json* by_id = member(json, "records");
  if (by_id == nullptr || !by_id->is_object()) return fail("A change needs an object \"records\".");
  const auto value = [](const Json* stored) { return stored ? std::optional(canonical(*stored)) : std::nullopt; };
  Change change{.label = std::string(text_at(json, "label"))};
  for (const auto& [id, entry] : by_id->get_object()) {
    RecordChange& record = change.records.emplace_back(RecordId(id), flag_at(entry, "created"));
    record.cells = patch_at(entry, "cells");
    record.cells_before = patch_at(entry, "cellsBefore");
    for (const auto& [key, values] : object_at(entry, "keys")) {
      record.keys.push_back({std::string(key), value(member(values, "before")), value(member(values, "after")),
                             flag_at(values, "repair")});
    }
  }
  return change;
}

}  // namespace troupe

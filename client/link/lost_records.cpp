#include "client/link/lost_records.hpp"

#include <map>

#include "core/base/bytes.hpp"
#include "core/base/text.hpp"

namespace troupe::client {
namespace {

constexpr std::string_view deleted_key = "deleted";
constexpr std::string_view place_key = "place";

/// From a purged record's id to its copy's.
using Copies = std::map<RecordId, RecordId>;

bool is_edit(const RecordChange& record) { return !std::ranges::all_of(record.keys, &KeyChange::repair); }

std::unordered_set<RecordId> deleted_by(std::span<const Change> changes) {
  std::unordered_set<RecordId> deleted;
  for (const Change& change : changes) {
    for (const RecordChange& record : change.records) {
      const auto key = std::ranges::find(record.keys, deleted_key, &KeyChange::key);
      if (key == record.keys.end()) continue;
      deleted.erase(record.id);
      if (key->after) deleted.insert(record.id);
    }
  }
  return deleted;
}

Copies choose_copies(const Model& before, const Model& now, std::span<const Change> mine, std::string_view seed) {
  const auto deleted = deleted_by(mine);
  const auto given_up = [&](const Record* record) {
    while (record != nullptr && !deleted.contains(record->id)) record = record->parent;
    return record != nullptr;
  };
  Copies copies;
  const auto copy = [&](const Record& record, std::size_t /*depth*/) {
    if (now.find(record.id) != nullptr) return false;
    return copies.emplace(record.id, RecordId(sha256(std::string(seed) + record.id.text()).substr(0, 12))).second;
  };
  for (const Change& change : mine) {
    for (const RecordChange& touched : change.records) {
      const Record* record = before.find(touched.id);
      if (record != nullptr && is_edit(touched) && !given_up(record)) walk(*record, copy);
    }
  }
  return copies;
}

void follow_copies(Json& value, const Copies& copies) {
  if (const auto* text = value.if_string()) {
    if (const auto copy = copies.find(RecordId(*text)); copy != copies.end()) value = copy->second.text();
  } else if (auto* array = value.if_array()) {
    for (Json& item : *array) follow_copies(item, copies);
  } else if (auto* object = value.if_object()) {
    for (auto& entry : *object) follow_copies(entry.value(), copies);
  }
}

Json place_among(const Record& record, const Copies& copies) {
  const auto copy_of = [&](const Record* other) {
    const auto found = other == nullptr ? copies.end() : copies.find(other->id);
    return found == copies.end() ? RecordId() : found->second;
  };
  const RecordId parent = copy_of(record.parent);
  return Place{parent, record.place.order, parent ? copy_of(record.home()) : RecordId()}.json();
}

}  // namespace

bool touches_missing(const Model& now, std::span<const Change> mine) {
  return std::ranges::any_of(mine, [&](const Change& change) {
    return std::ranges::any_of(change.records, [&](const auto& record) { return now.find(record.id) == nullptr; });
  });
}

Change remake_purged(const Model& before, const Model& now, std::span<const Change> mine, std::string_view seed) {
  const Copies copies = choose_copies(before, now, mine, seed);
  Change change;
  std::size_t made = 0;
  for (const auto& [id, copy] : copies) {
    if (now.find(copy) != nullptr) continue;
    ++made;
    const Record& record = *before.find(id);
    RecordChange remade{copy, true, {{std::string(place_key), {}, place_among(record, copies)}}};
    for (const auto& [key, stored] : record.values) {
      if (std::string_view(key) == deleted_key || std::string_view(key) == place_key) continue;
      Json value = stored;
      follow_copies(value, copies);
      remade.keys.push_back({key, {}, std::move(value)});
    }
    change.records.push_back(std::move(remade));

    // What was made or moved under it meanwhile is still there, as an orphan.
    for (const Record* child : record.children) {
      const Record* orphan = now.find(child->id);
      if (orphan == nullptr || orphan->place.parent != id) continue;
      change.records.push_back(
          {child->id, false, {{std::string(place_key), orphan->place.json(), place_among(*child, copies)}}});
    }
  }
  change.label = fmt::format("Recover {}", counted(made, "record"));
  return change;
}

}  // namespace troupe::client

#include "client/link/lost_records.hpp"

#include <map>

#include "core/base/bytes.hpp"
#include "core/base/text.hpp"
#include "core/commands/references.hpp"

namespace troupe::client {
namespace {

constexpr std::string_view deleted_key = "deleted";
constexpr std::string_view place_key = "place";

/// From a purged record's id to its copy's.
using Copies = NewIds;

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
      if (record != nullptr && touched.edits() && !given_up(record)) walk(*record, copy);
    }
  }
  return copies;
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
  for (const auto& [id, copy] : std::map<RecordId, RecordId>(copies.begin(), copies.end())) {
    if (now.find(copy) != nullptr) continue;
    ++made;
    const Record& record = *before.find(id);
    JsonObject values = with_new_ids(record.stored(), copies);
    values.erase(deleted_key);
    values[place_key] = place_among(record, copies);
    change.records.push_back(RecordChange::creation(copy, values));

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

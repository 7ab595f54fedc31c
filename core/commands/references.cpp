#include "core/commands/references.hpp"

#include "core/document/grid_json.hpp"
#include "core/document/prefab.hpp"
#include "core/tiles/tile.hpp"

namespace troupe {
namespace {

/// A name or a text is never an id, however much it looks like one.
bool may_hold_ids(const Kind* kind, std::string_view key) {
  const Field* field = kind != nullptr ? kind->field(key) : nullptr;
  if (field != nullptr) return field->type == ValueType::reference || field->type == ValueType::data;
  return !is_structural(key) && key != props::name.key;
}

template <class Value, class Visit>
void for_each_text(Value& value, const Visit& visit) {
  if (auto* text = value.if_string()) {
    visit(*text);
  } else if (auto* items = value.if_array()) {
    for (auto& item : *items) for_each_text(item, visit);
  } else if (auto* members = value.if_object()) {
    for (auto& entry : *members) for_each_text(entry.value(), visit);
  }
}

std::string renamed(const RecordId& id, const NewIds& ids) {
  const auto found = ids.find(id);
  return (found != ids.end() ? found->second : id).text();
}

Json renamed_cells(const Json& cells, const NewIds& ids) {
  return cells_json(cells_from_json(cells).repainted([&](std::string& value, Paint&) {
    auto stack = parse_tiles(value);
    if (!stack) return;
    for (Tile& tile : *stack) tile.source = RecordId(renamed(tile.source, ids));
    value = tiles_text(*stack);
  }));
}

}  // namespace

void for_each_reference(const Record& record, const std::function<void(std::string_view, const RecordId&)>& visit) {
  for (const auto& [key, value] : record.values) {
    if (!(value.is_string() || value.is_structured()) || !may_hold_ids(record.kind, key)) continue;
    for_each_text(value, [&](std::string_view text) { visit(key, RecordId(text)); });
  }
  if (record.grid == nullptr) return;
  std::set<RecordId> sources;
  for (const std::string_view value : record.grid->values_in_use()) {
    for (const Tile& tile : parse_tiles(value).value_or(TileStack())) sources.insert(tile.source);
  }
  for (const RecordId& source : sources) visit(cells_key, source);
}

std::vector<Use> uses_of(const Model& model, std::span<const Record* const> used) {
  std::unordered_set<RecordId> ids;
  for (const Record* top : used) {
    walk(*top, [&](const Record& record, std::size_t) { return ids.insert(record.id).second; });
  }
  std::vector<Use> uses;
  model.walk_live([&](const Record& record) {
    if (record.is(Family::comment) || ids.contains(record.id)) return;
    for_each_reference(record, [&](std::string_view key, const RecordId& id) {
      if (ids.contains(id) && (uses.empty() || uses.back().user != &record))
        uses.push_back({&record, std::string(key)});
    });
  });
  return uses;
}

void forget_source(JsonObject& stored) {
  for (const std::string_view key : {"source/key", "source/path", "source/id"}) stored.erase(key);
}

JsonObject with_new_ids(const JsonObject& stored, const NewIds& ids) {
  const Kind* kind = find_kind(read(stored.if_contains("kind"), Property<Text>{}));
  JsonObject copy;
  for (const auto& [key, value] : stored) {
    if (kind != nullptr && kind->has_grid && std::string_view(key) == cells_key) {
      copy[key] = renamed_cells(value, ids);
      continue;
    }
    Json& kept =
        copy[OverrideKey::renamed(key, [&](std::string_view id) { return RecordId(renamed(RecordId(id), ids)); })] =
            value;
    if (may_hold_ids(kind, key)) for_each_text(kept, [&](auto& text) { text = renamed(RecordId(text), ids); });
  }
  return copy;
}

}  // namespace troupe

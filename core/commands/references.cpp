#include "core/commands/references.hpp"

#include "core/art/pixels/pixel_art.hpp"
#include "core/document/grid_json.hpp"
#include "core/document/prefab.hpp"
#include "core/graphs/graph.hpp"
#include "core/schema/asset_properties.hpp"
#include "core/schema/graph_properties.hpp"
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

bool is_wire(const Kind* kind, std::string_view key) {
  return kind != nullptr && kind->name == "node" && (key.starts_with(in_prefix) || key.starts_with(next_prefix));
}

/// The port that a key of a node or a behaviour is for, which may be a record's id. Empty for any other key.
std::string_view port_in(std::string_view key) {
  if (const auto inner = OverrideKey::parse(key)) key = inner->key;
  for (const std::string_view prefix : {value_prefix, in_prefix, next_prefix}) {
    if (key.starts_with(prefix)) return key.substr(prefix.size());
  }
  return {};
}

/// The value of a struct has the ids of its fields as its keys.
void rename_fields(Json& value, const NewIds& ids) {
  if (JsonArray* items = value.if_array()) {
    for (Json& item : *items) rename_fields(item, ids);
  } else if (JsonObject* members = value.if_object()) {
    JsonObject fields;
    for (auto& entry : *members)
      rename_fields(fields[renamed(RecordId(entry.key()), ids)] = std::move(entry.value()), ids);
    *members = std::move(fields);
  }
}

Json renamed_cells(const Kind& kind, const Json& cells, const NewIds& ids) {
  return cells_json(cells_from_json(cells).repainted([&](std::string& value, Paint&) {
    if (kind.name == "cel") {
      const art::Pixel pixel = art::Pixel::read(value);
      if (!pixel.swatch.empty()) value = art::Pixel{pixel.color, renamed(RecordId(pixel.swatch), ids)}.text();
      return;
    }
    auto stack = parse_tiles(value);
    if (!stack) return;
    for (Tile& tile : *stack) tile.source = RecordId(renamed(tile.source, ids));
    value = tiles_text(*stack);
  }));
}

}  // namespace

void for_each_reference(const Record& record, const std::function<void(std::string_view, const RecordId&)>& visit) {
  for (const auto& [key, value] : record.values) {
    if (const std::string_view port = port_in(key); !port.empty()) visit(key, RecordId(port));
    if (is_wire(record.kind, key)) {
      // A node is not used by those that it is wired to.
      if (const auto link = graphs::Link::read(&value)) visit(key, RecordId(link->port));
      continue;
    }
    if (!(value.is_string() || value.is_structured()) || !may_hold_ids(record.kind, key)) continue;
    for_each_text(value, [&](std::string_view text) { visit(key, RecordId(text)); });
  }
  if (record.grid == nullptr) return;
  std::set<RecordId> sources;
  for (const std::string_view value : record.grid->values_in_use()) {
    if (!record.is("cel")) {
      for (const Tile& tile : parse_tiles(value).value_or(TileStack())) sources.insert(tile.source);
    } else if (const Text swatch = art::Pixel::read(value).swatch; !swatch.empty()) {
      sources.emplace(swatch);
    }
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
    if (record.is(Family::comment) || record.is("cel") || ids.contains(record.id)) return;
    // Deleting one end of such an animation only shortens it.
    if (record.is("animation") && record.parent != nullptr && record.parent->is("pixelart") &&
        ids.contains(record.get(props::first_frame)) != ids.contains(record.get(props::last_frame)))
      return;
    for_each_reference(record, [&](std::string_view key, const RecordId& id) {
      if (ids.contains(id) && (uses.empty() || uses.back().user != &record))
        uses.push_back({&record, std::string(key)});
    });
  });
  return uses;
}

void drop_wires(JsonObject& stored, const std::function<bool(const RecordId&)>& left_behind) {
  const Kind* kind = find_kind(read(stored.if_contains("kind"), Property<Text>{}));
  for (auto entry = stored.begin(); entry != stored.end();) {
    const auto link = is_wire(kind, entry->key()) ? graphs::Link::read(&entry->value()) : std::nullopt;
    entry = link && left_behind(link->node) ? stored.erase(entry) : entry + 1;
  }
}

void forget_source(JsonObject& stored) {
  for (const std::string_view key : {"source/key", "source/path", "source/id"}) stored.erase(key);
}

JsonObject with_new_ids(const JsonObject& stored, const NewIds& ids) {
  const Kind* kind = find_kind(read(stored.if_contains("kind"), Property<Text>{}));
  JsonObject copy;
  for (const auto& [key, value] : stored) {
    if (kind != nullptr && kind->has_grid && std::string_view(key) == cells_key) {
      copy[key] = renamed_cells(*kind, value, ids);
      continue;
    }
    std::string new_key =
        OverrideKey::renamed(key, [&](std::string_view id) { return RecordId(renamed(RecordId(id), ids)); });
    const std::string_view port = port_in(key);
    if (!port.empty()) new_key.replace(new_key.size() - port.size(), port.size(), renamed(RecordId(port), ids));
    Json& kept = copy[new_key] = value;
    if (!port.empty() || new_key == value_key) rename_fields(kept, ids);
    if (may_hold_ids(kind, key)) for_each_text(kept, [&](auto& text) { text = renamed(RecordId(text), ids); });
  }
  return copy;
}

}  // namespace troupe

#include "core/commands/graphs/sketch.hpp"
#include "core/commands/graphs/writing.hpp"
#include "core/commands/placement.hpp"
#include "core/document/storable.hpp"
#include "core/graphs/layout.hpp"
#include "core/runtime/nodes/table.hpp"
#include "core/schema/graph_properties.hpp"

namespace troupe::graphs {
namespace {

JsonObject keys_of(const Sketch& sketch, std::uint32_t index, std::span<const RecordId> ids) {
  const Node& node = sketch.nodes[index];
  JsonObject keys = sketch.values[index];
  keys[props::node_type.key] = node.kind->name;
  for (const auto& [port, source] : std::views::zip(node.inputs, node.sources)) {
    if (source)
      keys[std::string(in_prefix) + port.key] =
          Link{ids[source->node], sketch.nodes[source->node].outputs[source->port].key}.json();
  }
  for (const auto& [port, target] : std::views::zip(node.outputs, node.targets)) {
    if (target)
      keys[std::string(next_prefix) + port.key] =
          Link{ids[target->node], sketch.nodes[target->node].inputs[target->port].key}.json();
  }
  return keys;
}

void rewrite(Step& step, const Record& node, const JsonObject& wanted) {
  std::vector<Draft::Key> keys;
  for (const auto& entry : node.values) {
    const std::string_view key = entry.key();
    // The text cannot show a constant that lies under a wire.
    const bool covered = key.starts_with(value_prefix) &&
                         wanted.contains(std::string(in_prefix).append(key.substr(value_prefix.size())));
    const bool written = key == props::name.key || key.starts_with(value_prefix) || key.starts_with(in_prefix) ||
                         key.starts_with(next_prefix);
    if (written && !covered && !wanted.contains(key)) keys.emplace_back(key, std::nullopt);
  }
  for (const auto& [key, value] : wanted) {
    const Json* had = node.values.if_contains(key);
    if (had == nullptr || *had != canonical(value)) keys.emplace_back(key, value);
  }
  if (!keys.empty()) step.draft().set(node, std::move(keys));
}

Vec2 size_for(std::string_view note) {
  constexpr std::size_t letters_a_line = 28;
  const auto lines = 1 + note.size() / letters_a_line + static_cast<std::size_t>(std::ranges::count(note, '\n'));
  return {props::note_size.initial.x, layout_grid * static_cast<double>(std::min<std::size_t>(3 + lines * 5 / 4, 64))};
}

/// A new one stands to the left of everything, level with its event.
void write_notes(Step& step, const Record& graph, const Sketch& sketch, std::span<const RecordId> ids) {
  std::multimap<std::string, const Record*> had;
  for (const Record* note : parts_of(graph, "note")) had.emplace(note->get(props::note_text), note);
  std::vector<const Sketch::Note*> fresh;
  for (const Sketch::Note& note : sketch.notes) {
    const auto [same, end] = had.equal_range(note.text);
    same != end ? void(had.erase(same)) : fresh.push_back(&note);
  }
  delete_records(step, std::ranges::to<Records>(had | std::views::values));
  Box taken{{}, {}};
  for (const Record* part : graph.children) {
    if (part->is("node") || part->is("state")) taken.add(part->get(props::graph_position));
  }
  double free_from = -std::numeric_limits<double>::infinity();
  for (const Sketch::Note* note : fresh) {
    const Vec2 size = size_for(note->text);
    const double level = note->beside  ? step.model().find(ids[*note->beside])->get(props::graph_position).y
                         : ids.empty() ? taken.min.y
                                       : taken.max.y + layout_grid;
    const Vec2 at{taken.min.x - size.x - 2 * layout_grid, std::max(level, free_from)};
    free_from = at.y + size.y + layout_grid;
    add_record(step, &graph, "note", {{"text", note->text}, {"position", to_json(at)}, {"size", to_json(size)}});
  }
}

}  // namespace

const Record* add_record(Step& step, const Record* parent, std::string_view kind, JsonObject values,
                         const RecordId& id) {
  values["kind"] = kind;
  values["place"] = place_before(step.draft(), parent, nullptr).json();
  return &step.draft().create(id ? id : step.new_id(), values);
}

void delete_records(Step& step, const Records& records) {
  for (const Record* record : records) step.draft().set(*record, "deleted", Json(true));
}

void put_in_order(Step& step, const Records& records) {
  for (std::size_t i = 1; i < records.size(); ++i) {
    if (SiblingOrder()(records[i], records[i - 1]))
      step.draft().set(*records[i], "place", place_before(step.draft(), records[i]->parent, nullptr).json());
  }
}

Result<> write_nodes(Step& step, Constants& constants, const Record& graph, std::span<const text::Statement> statements,
                     std::vector<text::Mistake>& mistakes) {
  const NodeTable& table = runtime::nodes_for(graph);
  const Sketch sketch = sketch_of(step.model(), table, constants, graph, statements, mistakes);
  if (!mistakes.empty()) return {};
  std::size_t bytes = 0;
  for (const JsonObject& values : sketch.values) bytes += 200 + stored_size(values);
  TROUPE_TRY(step.make_room_for_copies(sketch.nodes.size(), bytes));
  const Graph before = read_graph(step.model(), table, graph);
  step.draft().count_reads(before.nodes.size() * 64);
  const auto twins = match(sketch, before);
  std::vector<RecordId> ids;
  ids.reserve(twins.size());
  for (const auto& twin : twins) ids.push_back(twin ? before.nodes[*twin].record->id : step.new_id());

  std::unordered_set<RecordId> kept;
  for (std::uint32_t node = 0; node < twins.size(); ++node) {
    if (twins[node]) {
      kept.insert(ids[node]);
      rewrite(step, *before.nodes[*twins[node]].record, keys_of(sketch, node, ids));
    } else {
      add_record(step, &graph, "node", keys_of(sketch, node, ids), ids[node]);
    }
  }
  // The text cannot show a node of a later version, so it does not take one away.
  for (const Node& node : before.nodes) {
    if (node.kind != nullptr && !kept.contains(node.record->id)) delete_records(step, {node.record});
  }
  Records events;
  for (const std::uint32_t root : sketch.roots) {
    const Node& node = sketch.nodes[root];
    if (!node.pure() || node.kind->name == known::nested) events.push_back(step.model().find(ids[root]));
  }
  put_in_order(step, events);

  const Graph after = read_graph(step.model(), table, graph);
  std::vector<std::optional<Vec2>> places;
  for (const Node& node : after.nodes) {
    const bool stays = node.kind == nullptr || kept.contains(node.record->id);
    places.push_back(stays ? std::optional(node.record->get(props::graph_position)) : std::nullopt);
  }
  const std::vector<Vec2> positions = filled_positions(after, places);
  for (const auto& [node, place, position] : std::views::zip(after.nodes, places, positions)) {
    if (!place) move_to(step, *node.record, position);
  }
  write_notes(step, graph, sketch, ids);
  return {};
}

}  // namespace troupe::graphs

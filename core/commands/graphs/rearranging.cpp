// Tidying a graph, and making a nested graph of some of its nodes.
#include "core/base/text.hpp"
#include "core/commands/graphs/writing.hpp"
#include "core/commands/placement.hpp"
#include "core/graphs/layout.hpp"
#include "core/runtime/nodes/table.hpp"
#include "core/schema/graph_properties.hpp"

namespace troupe::graphs {
namespace {

struct Move {
  const Record* record;
  Vec2 to;
  Vec2 size;
  Vec2 from = record->get(props::graph_position);
};

/// `graph` with only the chosen nodes, and the wires among them.
Graph part_of(const Graph& graph, const std::unordered_set<const Record*>& chosen) {
  Graph part{graph.record};
  for (const Node& node : graph.nodes) {
    if (!chosen.contains(node.record)) continue;
    part.index.emplace(node.record->id, static_cast<std::uint32_t>(part.nodes.size()));
    part.nodes.push_back(node);
  }
  for (Node& node : part.nodes) {
    for (auto* ends : {&node.sources, &node.targets}) {
      for (std::optional<End>& end : *ends) {
        const auto found = end ? part.index.find(graph.nodes[end->node].record->id) : part.index.end();
        end = found != part.index.end() ? std::optional(End{found->second, end->port}) : std::nullopt;
      }
    }
  }
  return part;
}

std::vector<Move> tidy_moves(const Model& model, const Record& holder, const Records& only) {
  const std::unordered_set chosen(only.begin(), only.end());
  std::vector<Move> moves;
  if (holder.is("machine")) {
    const Machine machine = read_machine(model, holder);
    for (const std::vector<Vec2> positions = tidy_positions(machine);
         const auto& [state, to] : std::views::zip(machine.states, positions)) {
      if (only.empty() || chosen.contains(state)) moves.push_back({state, to, state_size});
    }
    return moves;
  }
  Graph graph = read_graph(model, runtime::nodes_for(holder), holder);
  if (!only.empty()) graph = part_of(graph, chosen);
  const std::vector<Vec2> positions = tidy_positions(graph);
  for (const auto& [node, to] : std::views::zip(graph.nodes, positions))
    moves.push_back({node.record, to, node_size(node)});
  return moves;
}

/// A group closes around the nodes that it held.
void refit(Step& step, const Record& group, std::span<const Move> moves) {
  const Vec2 at = group.get(props::graph_position);
  const Box frame{at, at + group.get(props::group_size)};
  Box held;
  for (const Move& move : moves) {
    if (frame.contains(move.from)) held.add({move.to, move.to + move.size});
  }
  if (held.empty()) return;
  held = held.grown(layout_grid);
  held.min.y -= 2 * layout_grid;
  move_to(step, group, held.min);
  step.draft().set(group, props::group_size.key, to_json(held.size()));
}

/// Notes go to the left of everything, each level with the leftmost of the first nodes that were not above it.
void move_notes(Step& step, const Record& holder, std::span<const Move> moves, double left) {
  std::map<std::pair<double, double>, double> rows;
  for (const Move& move : moves) rows.emplace(std::pair{move.from.y, move.from.x}, move.to.y);
  std::multimap<double, const Record*> levels;
  for (const Record* note : parts_of(holder, "note")) {
    const auto row = rows.lower_bound({note->get(props::graph_position).y, -std::numeric_limits<double>::infinity()});
    levels.emplace((row != rows.end() ? row : std::prev(row))->second, note);
  }
  double free_from = -std::numeric_limits<double>::infinity();
  for (const auto& [level, note] : levels) {
    const Vec2 size = note->get(props::note_size);
    move_to(step, *note, {left - size.x - 2 * layout_grid, std::max(level, free_from)});
    free_from = std::max(level, free_from) + size.y + layout_grid;
  }
}

/// Gives each wire that crosses the edge of the chosen nodes a port of the nested graph.
class Extractor {
 public:
  Extractor(Step& step, const Graph& graph, const Records& nodes, const Record& nested)
      : step_(step), graph_(graph), chosen_(nodes.begin(), nodes.end()), nested_(nested) {}

  const Record& run() {
    for (std::uint32_t index = 0; index < graph_.nodes.size(); ++index) {
      const Node& node = graph_.nodes[index];
      if (inside(index))
        bounds_.add(
            {node.record->get(props::graph_position), node.record->get(props::graph_position) + node_size(node)});
      for (const auto& [port, source] : std::views::zip(node.inputs, node.sources)) {
        if (source && inside(index) != inside(source->node)) cross_value(index, port, *source);
      }
      for (const auto& [port, target] : std::views::zip(node.outputs, node.targets)) {
        if (target && inside(index) != inside(target->node)) cross_control(index, port, *target);
      }
    }
    for (const Node& node : graph_.nodes) {
      if (chosen_.contains(node.record))
        step_.draft().set(*node.record, "place", place_before(step_.draft(), &nested_, nullptr).json());
    }
    constexpr Vec2 beside{16 * layout_grid, 0};
    if (has_inputs_) add(nested_, inputs_, known::inputs, bounds_.min - beside);
    if (has_outputs_) add(nested_, outputs_, known::outputs, Vec2{bounds_.max.x, bounds_.min.y} + beside / 4);
    outer_.keys["value/graph"] = nested_.id.text();
    return add(*graph_.record, outer_, known::nested, bounds_.min);
  }

 private:
  struct Planned {
    RecordId id;
    JsonObject keys;
  };

  bool inside(std::uint32_t node) const { return chosen_.contains(graph_.nodes[node].record); }

  const Record& add(const Record& parent, Planned& node, std::string_view kind, Vec2 at) {
    node.keys[props::node_type.key] = kind;
    const Record& record = *add_record(step_, &parent, "node", node.keys, node.id);
    move_to(step_, record, at);
    return record;
  }

  /// One for all the wires that share their far end.
  const std::string& port_for(End far, const Port& like, bool input) {
    const auto [entry, fresh] = ports_.try_emplace({far.node, far.port, like.is_flow()});
    if (!fresh) return entry->second;
    (input ? has_inputs_ : has_outputs_) = true;
    const std::string_view stem = !like.is_flow() ? std::string_view(like.word()) : input ? "in" : "then";
    JsonObject values{{"name", (input ? input_names_ : output_names_).take(stem)}};
    if (!input) values[props::port_side.key] = "output";
    const std::string type = type_text(step_.model(), {like.type.sort, false, like.type.kind});
    if (!like.is_flow()) values[props::port_type.key] = std::ranges::contains(props::port_types, type) ? type : "any";
    if (like.type.list) values[props::is_list.key] = true;
    if (like.type.structure) values[props::struct_type.key] = like.type.structure.text();
    return entry->second = add_record(step_, &nested_, "port", values)->id.text();
  }

  void cross_value(std::uint32_t reader, const Port& input, End source) {
    const Node& from = graph_.nodes[source.node];
    const bool entering = inside(reader);
    const std::string& port = port_for(source, from.outputs[source.port], entering);
    (entering ? outer_ : outputs_).keys[std::string(in_prefix) + port] =
        Link{from.record->id, from.outputs[source.port].key}.json();
    step_.draft().set(*graph_.nodes[reader].record, std::string(in_prefix) + input.key,
                      Link{(entering ? inputs_ : outer_).id, port}.json());
  }

  void cross_control(std::uint32_t passer, const Port& output, End target) {
    const Node& to = graph_.nodes[target.node];
    const bool entering = !inside(passer);
    const std::string& port = port_for(target, output, entering);
    (entering ? inputs_ : outer_).keys[std::string(next_prefix) + port] =
        Link{to.record->id, to.inputs[target.port].key}.json();
    step_.draft().set(*graph_.nodes[passer].record, std::string(next_prefix) + output.key,
                      Link{(entering ? outer_ : outputs_).id, port}.json());
  }

  Step& step_;
  const Graph& graph_;
  std::unordered_set<const Record*> chosen_;
  const Record& nested_;
  Planned outer_{step_.new_id()};
  Planned inputs_{step_.new_id()};
  Planned outputs_{step_.new_id()};
  bool has_inputs_ = false;
  bool has_outputs_ = false;
  std::map<std::tuple<std::uint32_t, std::uint32_t, bool>, std::string> ports_;
  FreeNames input_names_{Siblings()};
  FreeNames output_names_{Siblings()};
  Box bounds_;
};

std::size_t count_problems(const Graph& graph) {
  std::size_t count = 0;
  for (const Node& node : graph.nodes) count += node.problems.size();
  return count;
}

}  // namespace

void move_to(Step& step, const Record& part, Vec2 position) {
  const Range range = props::graph_position.range;
  position = {std::clamp(position.x, range.min, range.max), std::clamp(position.y, range.min, range.max)};
  if (position != part.get(props::graph_position)) step.draft().set(part, props::graph_position.key, to_json(position));
}

void tidy(Step& step, const Record& graph, const Records& only) {
  std::vector<Move> moves = tidy_moves(step.model(), graph, only);
  const Records groups = parts_of(graph, "node_group");
  step.draft().count_reads(graph.children.size() * 16 + moves.size() * (graph.children.size() - moves.size()) / 16);
  if (moves.empty()) return;
  Box before;
  Box after;
  for (const Move& move : moves) before.add(move.from), after.add(move.to);
  const Vec2 corner =
      Vec2{std::round(before.min.x / layout_grid), std::round(before.min.y / layout_grid)} * layout_grid;
  for (Move& move : moves) {
    move.to = move.to + corner - after.min;
    move_to(step, *move.record, move.to);
  }
  if (!only.empty()) return;
  for (const Record* group : groups) refit(step, *group, moves);
  move_notes(step, graph, moves, corner.x);
}

Result<const Record*> extract(Step& step, const Records& nodes, const Record& nested) {
  const NodeTable& table = runtime::behaviour_nodes();
  const Record& holder = *nodes.front()->parent;
  for (const Record* node : nodes) {
    const Text type = node->get(props::node_type);
    if (type == known::inputs || type == known::outputs)
      return fail("The inputs and outputs of a graph cannot be moved into another. Leave them out.");
  }
  const Graph before = read_graph(step.model(), table, holder);
  step.draft().count_reads(before.nodes.size() * 16);
  const Record& node = Extractor(step, before, nodes, nested).run();
  if (count_problems(read_graph(step.model(), table, holder)) +
          count_problems(read_graph(step.model(), table, nested)) >
      count_problems(before)) {
    return fail(
        "These nodes cannot be one node, since a value leaves them and comes back. Choose the nodes between them too.");
  }
  return &node;
}

}  // namespace troupe::graphs

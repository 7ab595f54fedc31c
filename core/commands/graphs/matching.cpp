// Finds which nodes of a rewritten graph are those that it had, so that they keep their ids and their places.
#include "core/commands/graphs/sketch.hpp"
#include "core/graphs/value.hpp"
#include "core/schema/graph_properties.hpp"

namespace troupe::graphs {
namespace {

using Mark = std::uint64_t;

Mark mixed(Mark a, Mark b) {
  const Mark both = (a ^ (a >> 31)) * 0x9e3779b97f4a7c15 + b;
  return (both ^ (both >> 29)) * 0xbf58476d1ce4e5b9;
}

Mark mark_of(std::string_view text) { return std::hash<std::string_view>{}(text); }

/// The text spells out the zero that an input with no constant stands for, so the two are alike.
Mark mark_of(const Type& type, const Json& constant) {
  if (!constant.is_null()) return mark_of(to_text(canonical(constant)));
  if (type.list) return mark_of("[]");
  if (type.is(Sort::structure)) return mark_of("{}");
  if (type.is(Sort::any) || type.is(Sort::object) || type.is(Sort::asset) || type.is(Sort::flow)) return 0;
  static const Model no_records;
  return mark_of(to_text(canonical(stored_json(value_from(no_records, type, constant), type))));
}

// What a node is told by, from the least to the most. Past `by_constants`, each adds one more ring of neighbours.
constexpr std::size_t by_label = 0;
constexpr std::size_t by_settings = 1;
constexpr std::size_t by_constants = 2;
constexpr std::size_t levels = 6;

struct Likeness {
  /// 0 at `by_label` for a node with none.
  std::array<Mark, levels> marks{};
  /// The two ports of each wire and its direction, with the node at its other end.
  std::vector<std::pair<Mark, std::uint32_t>> wires;
  std::optional<std::uint32_t> twin;
};

template <class Nodes>
std::vector<Likeness> likenesses(const Nodes& nodes, const std::function<const JsonObject&(std::size_t)>& values_of) {
  std::vector<Likeness> all(nodes.size());
  for (std::uint32_t index = 0; index < nodes.size(); ++index) {
    const Node& node = nodes[index];
    const JsonObject& values = values_of(index);
    auto& marks = all[index].marks;
    const Mark kind = mark_of(node.kind != nullptr ? node.kind->name : "");
    if (const Text name = read(values.if_contains(props::name.key), props::name); !name.empty())
      marks[by_label] = mixed(kind, mark_of(name));
    marks[by_settings] = marks[by_constants] = kind;
    const auto wire = [&](const Port& own, const Port& far, std::uint32_t other) {
      const Mark ports = mixed(mark_of(own.key), mark_of(far.key));
      all[index].wires.emplace_back(ports, other);
      all[other].wires.emplace_back(~ports, index);
    };
    for (const auto& [port, source] : std::views::zip(node.inputs, node.sources)) {
      if (source) wire(port, nodes[source->node].outputs[source->port], source->node);
      const Json* stored = source ? nullptr : values.if_contains(std::string(value_prefix) + port.key);
      const Mark constant = mark_of(port.type, stored != nullptr ? *stored : port.initial);
      if (port.setting && port.name.empty()) marks[by_settings] = mixed(marks[by_settings], constant);
      marks[by_constants] = mixed(marks[by_constants], constant);
    }
    for (const auto& [port, target] : std::views::zip(node.outputs, node.targets)) {
      if (target) wire(port, nodes[target->node].inputs[target->port], target->node);
    }
  }
  for (std::size_t level = by_constants + 1; level < levels; ++level) {
    for (Likeness& one : all) {
      Mark around = 0;
      for (const auto& [ports, other] : one.wires) around += mixed(ports, all[other].marks[level - 1]);
      one.marks[level] = mixed(one.marks[level - 1], around);
    }
  }
  return all;
}

class Matcher {
 public:
  Matcher(const Sketch& sketch, const Graph& graph)
      : sketch_(sketch),
        graph_(graph),
        wanted_(likenesses(sketch.nodes, [&](std::size_t node) -> const JsonObject& { return sketch.values[node]; })),
        had_(likenesses(graph.nodes,
                        [&](std::size_t node) -> const JsonObject& { return graph.nodes[node].record->values; })) {}

  std::vector<std::optional<std::uint32_t>> twins() && {
    pair_by(by_label, true);
    for (std::size_t level = levels - 1; level >= by_constants; --level) pair_by(level, true);
    for (std::size_t level = levels - 1; level > by_constants; --level) pair_by(level, false);
    // What is left was changed, or moved elsewhere.
    spread(0, by_settings);
    pair_by(by_constants, false);
    spread(0, by_settings);
    return std::ranges::to<std::vector>(wanted_ | std::views::transform(&Likeness::twin));
  }

 private:
  void pair(std::uint32_t wanted, std::uint32_t had) {
    if (wanted_[wanted].twin || had_[had].twin || sketch_.nodes[wanted].kind != graph_.nodes[had].kind) return;
    wanted_[wanted].twin = had;
    had_[had].twin = wanted;
    paired_.push_back(wanted);
  }

  /// Pairs the nodes that are alike at `level`: with `only_lone`, just where each side has one such.
  void pair_by(std::size_t level, bool only_lone) {
    struct Alike {
      std::size_t wanted = 0;
      std::deque<std::uint32_t> had;
    };
    std::unordered_map<Mark, Alike> groups;
    for (std::uint32_t node = 0; node < had_.size(); ++node) {
      if (!had_[node].twin && had_[node].marks[level] != 0) groups[had_[node].marks[level]].had.push_back(node);
    }
    for (const Likeness& one : wanted_) {
      if (const auto group = groups.find(one.marks[level]); group != groups.end() && !one.twin) ++group->second.wanted;
    }
    const std::size_t first = paired_.size();
    for (std::uint32_t node = 0; node < wanted_.size(); ++node) {
      const auto group = groups.find(wanted_[node].marks[level]);
      if (group == groups.end() || (only_lone && (group->second.wanted != 1 || group->second.had.size() != 1)))
        continue;
      std::deque<std::uint32_t>& had = group->second.had;
      while (!had.empty() && had_[had.front()].twin) had.pop_front();
      const std::size_t before = paired_.size();
      if (!had.empty()) pair(node, had.front());
      // A guess settles its neighbours before the next guess can take them.
      if (!only_lone) spread(before, by_constants);
    }
    if (only_lone && level != by_label) spread(first, by_constants);
  }

  /// From the pairs that were made since the `first`, along wires that both have, to nodes that are alike at `level`.
  void spread(std::size_t first, std::size_t level) {
    for (std::size_t next = first; next < paired_.size(); ++next) {
      const Likeness& wanted = wanted_[paired_[next]];
      // Of several along wires of one sort, those whose surroundings are alike too go first.
      for (const std::size_t at : {levels - 1, level}) {
        std::multimap<Mark, std::uint32_t> free;
        for (const auto& [ports, node] : had_[*wanted.twin].wires) {
          if (!had_[node].twin) free.emplace(mixed(ports, had_[node].marks[at]), node);
        }
        for (const auto& [ports, node] : wanted.wires) {
          const auto [found, end] = free.equal_range(mixed(ports, wanted_[node].marks[at]));
          if (found == end || wanted_[node].twin) continue;
          pair(node, found->second);
          free.erase(found);
        }
      }
    }
  }

  const Sketch& sketch_;
  const Graph& graph_;
  std::vector<Likeness> wanted_;
  std::vector<Likeness> had_;
  std::vector<std::uint32_t> paired_;
};

}  // namespace

std::vector<std::optional<std::uint32_t>> match(const Sketch& sketch, const Graph& graph) {
  return Matcher(sketch, graph).twins();
}

}  // namespace troupe::graphs

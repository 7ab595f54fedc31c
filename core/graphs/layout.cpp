#include "core/graphs/layout.hpp"

#include <map>

namespace troupe::graphs {
namespace {

constexpr Vec2 gap{32, 16};
constexpr double lane_gap = 32;
constexpr double event_gap = 64;
/// What a node reads starts this far down, which leaves the control wire a clear way in.
constexpr double under_the_wire = 64;
constexpr std::uint32_t nobody = ~std::uint32_t{0};

double snapped(double length) { return std::ceil(length / layout_grid) * layout_grid; }

double box_width(const Node& node, std::uint32_t input) {
  const Type& type = node.inputs[input].type;
  if (type.is(Sort::flow) || node.sources[input]) return 0;
  const Json& constant = node.constant(input);
  if (type.is(Sort::flag)) return 24;
  if (type.is(Sort::color)) return 40;
  if (type.is(Sort::number) || constant.is_number()) return 64;
  if (type.is(Sort::vector) || as_vec2(&constant)) return 112;
  const std::size_t letters = constant.is_string() ? constant.get_string().size() : constant.is_structured() ? 18 : 0;
  return 32 + 7 * static_cast<double>(std::clamp<std::size_t>(letters, 6, 18));
}

/// How far down each stretch of the x axis is taken.
class Skyline {
 public:
  /// Takes the stretch down to `height` below its lowest point or `top`, and returns where that starts.
  double take(double left, double right, double top, double height) {
    const auto end = depths_.try_emplace(right, std::prev(depths_.upper_bound(right))->second).first;
    const auto begin = depths_.try_emplace(left, std::prev(depths_.upper_bound(left))->second).first;
    for (auto at = begin; at != end; ++at) top = std::max(top, at->second);
    depths_.erase(begin, end);
    depths_[left] = top + height;
    return top;
  }

 private:
  std::map<double, double> depths_{{-std::numeric_limits<double>::infinity(), 0}};
};

/// Each event starts a lane of the nodes that follow each other. Every other way out of a node starts a lane below.
class Tidier {
 public:
  Tidier(const Graph& graph) : graph_(graph), spots_(graph.nodes.size()) {
    for (const auto& [node, spot] : std::views::zip(graph.nodes, spots_)) {
      spot.size = node_size(node);
      spot.pure = node.pure();
      for (const std::optional<End>& end : node.sources) {
        if (end && graph.nodes[end->node].pure()) spots_[end->node].led_to = true;
      }
      for (const std::optional<End>& end : node.targets) {
        if (end) spots_[end->node].led_to = true;
      }
    }
  }

  std::vector<Vec2> positions() && {
    for (const bool rings_too : {false, true}) {
      for (std::uint32_t node = 0; node < spots_.size(); ++node) {
        if (!spots_[node].taken && (rings_too || !spots_[node].led_to)) lay_out_from(node);
      }
    }
    return std::ranges::to<std::vector>(spots_ | std::views::transform(&Spot::at));
  }

 private:
  struct Spot {
    Vec2 size;
    Vec2 at;
    bool pure = false;
    bool led_to = false;
    bool taken = false;
    /// The next in its lane.
    std::uint32_t next = nobody;
    /// The node from which it was first reached.
    std::uint32_t before = nobody;
    /// Its place in the order in which the walk from its event left the nodes, from 1.
    std::size_t left_as = 0;
    /// The pure nodes that stand with it, and the room that they and theirs take.
    std::vector<std::uint32_t> read;
    Vec2 room;
    /// How far below its top they start.
    double drop = under_the_wire;
  };

  /// The nodes that control reaches from `root` and that have no place yet, each before those that it leads to.
  std::vector<std::uint32_t> reach(std::uint32_t root) {
    std::vector<std::uint32_t> order;
    spots_[root].taken = true;
    for (std::vector<End> path{{root, 0}}; !path.empty();) {
      const End at{path.back().node, path.back().port++};
      const auto& targets = graph_.nodes[at.node].targets;
      if (at.port == targets.size()) {
        order.push_back(at.node);
        spots_[at.node].left_as = ++left_;
        path.pop_back();
      } else if (targets[at.port] && !std::exchange(spots_[targets[at.port]->node].taken, true)) {
        const std::uint32_t target = targets[at.port]->node;
        spots_[target].before = at.node;
        if (spots_[at.node].next == nobody) spots_[at.node].next = target;
        path.push_back({target, 0});
      }
    }
    std::ranges::reverse(order);
    return order;
  }

  void gather(std::uint32_t node) {
    Spot& spot = spots_[node];
    for (const std::optional<End>& source : graph_.nodes[node].sources) {
      if (!source || !spots_[source->node].pure || std::exchange(spots_[source->node].taken, true)) continue;
      gather(source->node);
      const Spot& inner = spots_[source->node];
      spot.room.x = std::max(spot.room.x, inner.room.x + inner.size.x + gap.x);
      spot.room.y += std::max(inner.room.y, inner.size.y) + (spot.read.empty() ? 0 : gap.y);
      spot.read.push_back(source->node);
    }
  }

  /// Whether one of the pure nodes that stand with `reader` reads `source`.
  bool reads(std::uint32_t reader, std::uint32_t source) const {
    return std::ranges::any_of(spots_[reader].read, [&](std::uint32_t node) {
      const auto is_source = [&](const std::optional<End>& end) { return end && end->node == source; };
      return std::ranges::any_of(graph_.nodes[node].sources, is_source) || reads(node, source);
    });
  }

  void place_read(const Spot& spot, double top) {
    for (const std::uint32_t node : spot.read) {
      Spot& inner = spots_[node];
      inner.at = {spot.at.x - gap.x - inner.size.x, top};
      place_read(inner, top);
      top += std::max(inner.room.y, inner.size.y) + gap.y;
    }
  }

  void spread(std::span<const std::uint32_t> order) {
    const std::size_t first = spots_[order.back()].left_as;
    for (const std::uint32_t node : order) {
      gather(node);
      if (spots_[node].before == nobody) spots_[node].at.x = spots_[node].room.x;
      if (spots_[node].pure) spots_[node].drop = 0;
    }
    for (const std::uint32_t node : order) {
      const Spot& spot = spots_[node];
      const auto& targets = graph_.nodes[node].targets;
      const bool one_way = std::ranges::count_if(targets, [](const auto& end) { return end.has_value(); }) == 1;
      for (const std::optional<End>& target : targets) {
        Spot* after = target ? &spots_[target->node] : nullptr;
        if (after == nullptr || after->left_as < first || after->left_as >= spot.left_as) continue;
        // What the next node reads may stand under this one, if no wire comes down from it.
        const bool tucked = one_way && spot.next == target->node && after->room.x > 0 && !reads(target->node, node);
        if (tucked) after->drop = std::max(under_the_wire, spot.size.y + gap.y);
        const double beside = spot.at.x + spot.size.x + gap.x;
        after->at.x = std::max({after->at.x, beside, (tucked ? spot.at.x : beside) + after->room.x});
      }
    }
  }

  void lay_out_from(std::uint32_t root) {
    spread(reach(root));
    Skyline skyline;
    double bottom = top_;
    for (std::vector heads{root}; !heads.empty();) {
      const std::uint32_t head = heads.back();
      heads.pop_back();
      const std::uint32_t before = spots_[head].before;
      double right = 0;
      double height = 0;
      for (std::uint32_t node = head; node != nobody; node = spots_[node].next) {
        const Spot& spot = spots_[node];
        right = spot.at.x + spot.size.x + gap.x;
        height = std::max({height, spot.size.y, spot.read.empty() ? 0 : spot.drop + spot.room.y});
      }
      const double left = spots_[head].at.x - spots_[head].room.x;
      const double top = skyline.take(left, right, before != nobody ? spots_[before].at.y : top_, height + lane_gap);
      bottom = std::max(bottom, top + height);
      for (std::uint32_t node = head; node != nobody; node = spots_[node].next) {
        spots_[node].at.y = top;
        place_read(spots_[node], top + spots_[node].drop);
        // The lanes of later nodes come first, so that no wire crosses another.
        for (const std::optional<End>& end : graph_.nodes[node].targets | std::views::reverse) {
          if (end && spots_[end->node].before == node && spots_[node].next != end->node &&
              laned_.insert(end->node).second)
            heads.push_back(end->node);
        }
      }
    }
    top_ = bottom + event_gap;
  }

  const Graph& graph_;
  std::vector<Spot> spots_;
  std::unordered_set<std::uint32_t> laned_;
  std::size_t left_ = 0;
  double top_ = 0;
};

/// Boxes, found by the squares that they touch.
class Floor {
 public:
  void add(const Box& box) {
    bounds.add(box);
    for_squares(box, [&](std::vector<Box>& boxes) { boxes.push_back(box); });
  }

  /// The first free place straight down from `at`.
  Vec2 free_below(Vec2 at, Vec2 size) {
    for (int tries = 0; tries < 32; ++tries) {
      const Box wanted = Box{at, at + size}.grown(gap.y / 2);
      double below = at.y;
      for_squares(wanted, [&](const std::vector<Box>& boxes) {
        for (const Box& box : boxes) below = box.overlaps(wanted) ? std::max(below, snapped(box.max.y + gap.y)) : below;
      });
      if (below == at.y) return at;
      at.y = below;
    }
    return {at.x, snapped(bounds.max.y + gap.y)};
  }

  Box bounds;

 private:
  void for_squares(const Box& box, const std::function<void(std::vector<Box>&)>& visit) {
    const auto square = [](double at) { return std::lround(std::floor(at / 256)); };
    for (long x = square(box.min.x); x <= square(box.max.x); ++x) {
      for (long y = square(box.min.y); y <= square(box.max.y); ++y) visit(squares_[{x, y}]);
    }
  }

  std::map<std::pair<long, long>, std::vector<Box>> squares_;
};

std::vector<std::vector<std::uint32_t>> neighbours_of(const Graph& graph) {
  std::vector<std::vector<std::uint32_t>> neighbours(graph.nodes.size());
  for (std::uint32_t node = 0; node < graph.nodes.size(); ++node) {
    for (const auto* ends : {&graph.nodes[node].sources, &graph.nodes[node].targets}) {
      for (const std::optional<End>& end : *ends) {
        if (!end) continue;
        neighbours[node].push_back(end->node);
        neighbours[end->node].push_back(node);
      }
    }
  }
  return neighbours;
}

}  // namespace

bool is_folded(const Node& node, std::uint32_t input) {
  if (node.kind == nullptr || node.title == node.kind->label || node.sources[input]) return false;
  const Port& port = node.inputs[input];
  if (port.setting) return port.key == "variable" || port.key == "graph" || port.key == "property";
  const std::string_view name = node.kind->name;
  return port.key == "object" && node.constant(input).is_null() &&
         (name == known::get_variable || name == known::set_variable || name == known::get_property);
}

Look look_of(const Node& node) {
  if (node.kind == nullptr || !node.pure() || node.outputs.size() != 1 || node.kind->name == known::inputs)
    return Look::card;
  if (!node.kind->symbol.empty()) return Look::sign;
  for (std::uint32_t input = 0; input < node.inputs.size(); ++input) {
    if (!is_folded(node, input)) return Look::card;
  }
  return Look::chip;
}

Vec2 node_size(const Node& node) {
  const Look look = look_of(node);
  const auto width_of = [&](const Port& port) {
    const bool bare = look == Look::sign || (port.is_flow() && port.key == "in");
    return 26 + (bare ? 0 : 7 * static_cast<double>(std::min<std::size_t>(port.word().size(), 64)));
  };
  const double title = 56 + 7.5 * static_cast<double>(std::min<std::size_t>(node.title.size(), 80));
  if (look == Look::chip) return {snapped(node.title.starts_with("Get ") ? title - 24 : title + 8), 32};
  double inputs = 0;
  double outputs = 0;
  std::size_t rows = 0;
  for (std::uint32_t input = 0; input < node.inputs.size(); ++input) {
    if (is_folded(node, input)) continue;
    inputs = std::max(inputs, width_of(node.inputs[input]) + box_width(node, input));
    ++rows;
  }
  for (const Port& output : node.outputs) outputs = std::max(outputs, width_of(output));
  const double height = 24 * static_cast<double>(std::max(rows, node.outputs.size()));
  if (look == Look::sign) return {snapped(inputs + outputs + 28), snapped(6 + height)};
  return {snapped(std::max(title, inputs + outputs + 16)), snapped(36 + height)};
}

std::vector<Vec2> tidy_positions(const Graph& graph) { return Tidier(graph).positions(); }

std::vector<Vec2> filled_positions(const Graph& graph, std::span<const std::optional<Vec2>> kept) {
  std::vector<Vec2> tidy = tidy_positions(graph);
  if (std::ranges::none_of(kept, &std::optional<Vec2>::has_value)) return tidy;
  const auto neighbours = neighbours_of(graph);
  std::vector<std::optional<Vec2>> found(kept.begin(), kept.end());
  std::deque<std::uint32_t> waiting;
  Floor floor;
  const auto put = [&](std::uint32_t node, Vec2 at) {
    const Vec2 size = node_size(graph.nodes[node]);
    if (!found[node]) found[node] = floor.free_below(at, size);
    floor.add({*found[node], *found[node] + size});
    waiting.push_back(node);
  };
  const auto put_neighbours = [&] {
    for (; !waiting.empty(); waiting.pop_front()) {
      const std::uint32_t placed = waiting.front();
      for (const std::uint32_t node : neighbours[placed]) {
        if (!found[node]) put(node, *found[placed] + tidy[node] - tidy[placed]);
      }
    }
  };
  for (std::uint32_t node = 0; node < kept.size(); ++node) {
    if (kept[node]) put(node, {});
  }
  put_neighbours();
  const double left = floor.bounds.min.x;
  for (const bool pure : {false, true}) {
    for (std::uint32_t node = 0; node < kept.size(); ++node) {
      if (found[node] || graph.nodes[node].pure() != pure) continue;
      put(node, {snapped(left + tidy[node].x), snapped(floor.bounds.max.y + event_gap)});
      put_neighbours();
    }
  }
  return std::ranges::to<std::vector>(found | std::views::transform([](const auto& at) { return *at; }));
}

std::vector<Vec2> tidy_positions(const Machine& machine) {
  constexpr Vec2 pitch{384, 160};
  std::vector<std::vector<std::uint32_t>> onward(machine.states.size());
  for (const Transition& transition : machine.transitions) {
    if (transition.from) onward[*transition.from].push_back(transition.to);
  }
  std::vector<Vec2> positions(machine.states.size());
  std::vector<bool> seen(machine.states.size());
  std::vector<std::size_t> heights;
  for (std::size_t nth = 0; nth < machine.states.size(); ++nth) {
    const std::size_t first = (machine.start + nth) % machine.states.size();
    if (seen[first]) continue;
    seen[first] = true;
    for (std::deque<std::pair<std::size_t, std::size_t>> waiting{{first, 0}}; !waiting.empty(); waiting.pop_front()) {
      const auto [state, column] = waiting.front();
      heights.resize(std::max(heights.size(), column + 1));
      // Every other column stands lower, so that a transition over one does not run through its state.
      const double row = static_cast<double>(heights[column]++) + (column % 2 == 1 ? 0.7 : 0);
      positions[state] = {pitch.x * static_cast<double>(column), snapped(pitch.y * row)};
      for (const std::uint32_t next : onward[state]) {
        if (!seen[next]) waiting.emplace_back(next, column + 1);
        seen[next] = true;
      }
    }
  }
  return positions;
}

}  // namespace troupe::graphs

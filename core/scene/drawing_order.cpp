#include "core/scene/drawing_order.hpp"

namespace troupe {
namespace {

/// Items that are next to each other in the tree's order.
struct Run {
  double foot;
  std::size_t first;
  std::size_t end;
};

/// In its own coordinates.
double sort_line(const Item& item) {
  const auto* sprite = std::get_if<SpriteLook>(&item.look);
  if (sprite == nullptr) return 0;
  const Picture& picture = sprite->texture->pictures.front();
  return picture.sort_line * item.local.size().y / picture.size.y;
}

/// Where it meets the ground. An instance does so with the first of its sprites that has a sort line.
double foot_of(ItemTree& tree, const Node& node) {
  const Item* standing = &node;
  if (node.end > node.index + 1 && node.record->is("instance")) {
    const auto under = tree.order().subspan(node.index, node.end - node.index);
    const auto lined = std::ranges::find_if(under, [](const Item* item) { return sort_line(*item) != 0; });
    if (lined != under.end()) standing = *lined;
  }
  const double foot = standing->world.point({0, sort_line(*standing)}).y - standing->shift.y;
  return std::isfinite(foot) ? foot : 0;
}

/// Adds the runs from `first` to `end`, which are the children of an item with `sortY`, front first.
void push_sorted(ItemTree& tree, std::size_t first, std::size_t end, std::vector<Run>& waiting) {
  const auto start = std::ssize(waiting);
  for (std::size_t index = first; index < end; index = waiting.back().end) {
    const Node& child = tree.at(index);
    waiting.push_back({foot_of(tree, child), index, child.own.sort_y ? index + 1 : child.end});
  }
  std::sort(waiting.begin() + start, waiting.end(),
            [](const Run& a, const Run& b) { return a.foot != b.foot ? a.foot > b.foot : a.first > b.first; });
}

}  // namespace

std::vector<const Item*> drawing_order_of(ItemTree& tree) {
  std::vector<std::pair<double, const Item*>> placed;
  placed.reserve(tree.order().size());
  for (std::vector<Run> waiting{{0, 0, tree.order().size()}}; !waiting.empty();) {
    const Run run = waiting.back();
    waiting.pop_back();
    for (std::size_t index = run.first; index < run.end; ++index) {
      const Node& node = tree.at(index);
      placed.emplace_back(node.z, &node);
      if (!node.own.sort_y) continue;
      const std::size_t end = std::min(node.end, run.end);
      waiting.push_back({0, end, run.end});
      push_sorted(tree, index + 1, end, waiting);
      break;
    }
  }
  const auto z_of = [](const auto& entry) { return entry.first; };
  if (!std::ranges::is_sorted(placed, {}, z_of)) std::ranges::stable_sort(placed, {}, z_of);
  return std::ranges::to<std::vector>(placed | std::views::values);
}

}  // namespace troupe

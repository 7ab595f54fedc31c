// What the nodes of lists share.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Port list_port() { return port::required(port::list_of(port::generic("list"))); }
inline Port index_port() { return port::number("index", 0, "From 0; -1 is the last."); }
inline Port list_variable_port() { return port::setting(port::asset("variable", "variable")); }

/// Gives the port "item" the type of the items of the list in the setting "variable".
inline void item_ports(graphs::Shaping& node) {
  const Record* variable = node.record("variable");
  if (variable == nullptr) return;
  node.title = fmt::format("{} ({})", node.title, variable->title());
  for (std::vector<Port>* side : {&node.inputs, &node.outputs}) {
    const auto item = std::ranges::find(*side, "item", &Port::key);
    if (item != side->end()) item->type = graphs::type_of(*variable).element();
  }
}

/// Nothing, and a mistake, if a list of this size has no such index.
inline std::optional<std::size_t> place_in(Call& call, std::int64_t index, std::size_t size) {
  const std::int64_t place = index < 0 ? index + static_cast<std::int64_t>(size) : index;
  if (place >= 0 && std::cmp_less(place, size)) return static_cast<std::size_t>(place);
  call.mistake(fmt::format("A list of {} has no index {}.", counted(size, "item"), index));
  return std::nullopt;
}

/// The list's size if the item is not in it.
inline std::size_t search(Call& call, const Value& list, const Value& item) {
  const auto items = list.items();
  const auto place = static_cast<std::size_t>(std::ranges::find(items, item) - items.begin());
  call.charge(std::min(place * item.weight(), list.weight()) / 4);
  return place;
}

}  // namespace troupe::runtime::nodes

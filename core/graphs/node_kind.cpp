#include "core/graphs/node_kind.hpp"

#include "core/graphs/graph.hpp"
#include "core/schema/graph_properties.hpp"

namespace troupe::graphs {

std::string Port::label() const {
  if (!name.empty()) return name;
  std::string words = key;
  std::ranges::replace(words, '_', ' ');
  if (words == "color") return "Colour";
  if (!words.empty() && words.front() >= 'a' && words.front() <= 'z') words.front() -= 'a' - 'A';
  return words;
}

const Json& Shaping::setting(std::string_view key) const {
  static const Json none;
  const auto port = std::ranges::find(inputs, key, &Port::key);
  if (port == inputs.end()) return none;
  const Json* stored = values.if_contains(std::string(value_prefix).append(key));
  return stored != nullptr && accepts(*port, *stored) ? *stored : port->initial;
}

const Record* Shaping::record(std::string_view key) const {
  const auto port = std::ranges::find(inputs, key, &Port::key);
  if (port == inputs.end()) return nullptr;
  const Record* named = model.find_live(read(&setting(key), Property<Reference>{}));
  return named != nullptr && named->fits({.target = port->type.kind}) ? named : nullptr;
}

NodeTable::NodeTable(std::vector<const NodeKind*> kinds, Check further) : check(further), kinds_(std::move(kinds)) {
  for (const NodeKind* kind : kinds_) by_name_.emplace(kind->name, kind);
}

const NodeKind* NodeTable::find(std::string_view name) const {
  const auto found = by_name_.find(name);
  return found != by_name_.end() ? found->second : nullptr;
}

}  // namespace troupe::graphs

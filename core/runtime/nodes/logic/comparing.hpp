// What the comparisons share.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline NodeKind comparison(NodeKind kind) {
  kind.inputs = {port::generic("a", 0.0), port::generic("b", 0.0)};
  kind.outputs = {port::flag("value")};
  return kind;
}

/// An object that has gone, or no object or asset, is the same as nothing.
inline void compare(Call& call, std::string_view test) {
  const Value nothing;
  const auto operand = [&](PortKey key) -> const Value& {
    const Value& value = call.raw(key);
    const bool missing =
        value.is(Sort::object) ? call.object_if_any(key) == nullptr : value.is(Sort::asset) && !value.id();
    return missing ? nothing : value;
  };
  const Value& a = operand("a");
  const Value& b = operand("b");
  call.charge(std::min(a.weight(), b.weight()) / 16);
  call.give(graphs::passes(a, test, b));
}

}  // namespace troupe::runtime::nodes

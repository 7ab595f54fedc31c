// What the nodes that find objects by name share.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Port name_port() {
  return port::required(
      port::text("name", "", "An object's name or class, or the name of its prefab or of a graph that it runs."));
}

/// Visits those that go by the input "name" and are not destroyed, in the order of making, until `visit` returns false.
template <class Visit>
void for_each_called(Call& call, Visit visit) {
  std::size_t seen = 0;
  for (Object* object : call.things().called(call.text("name"))) {
    ++seen;
    if (!object->dying && !visit(*object)) break;
  }
  call.charge(2 + seen / 2);
}

}  // namespace troupe::runtime::nodes

// The behaviour node `enable`.
#pragma once

#include "core/runtime/nodes/node.hpp"
#include "core/schema/graph_properties.hpp"

namespace troupe::runtime::nodes {

inline Definition enable_node() {
  return action({.name = "enable",
                 .label = "Enable behaviour",
                 .help = "Switches an object's behaviour on or off.",
                 .inputs = {port::required(port::asset("graph", "graph")), port::flag("enabled", true), port::object()},
                 .keywords = "disable activate"},
                [](Call& call) {
                  Object* object = call.object();
                  if (object == nullptr) return;
                  const bool enabled = call.flag("enabled");
                  const RecordId& graph = call.asset("graph");
                  bool found = false;
                  for (const Object* holder = object; holder != call.things().whole(*object).parent;
                       holder = holder->parent) {
                    call.charge(holder->children.size());
                    for (Object* child : holder->children) {
                      if (!child->is("behaviour") || child->get(props::behaviour_graph) != graph) continue;
                      found = call.check(call.world().set(*child, props::behaviour_enabled.key, enabled));
                    }
                  }
                  if (!found) call.mistake("The object has no such behaviour.");
                });
}

}  // namespace troupe::runtime::nodes

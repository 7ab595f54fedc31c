// The behaviour node `get_property`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition get_property_node() {
  return pure({.name = "get_property",
               .help = "Any property of an object, or of the first object under it that has it.",
               .inputs = {port::setting(port::name("property", Names::property)), port::object()},
               .outputs = {port::any("value")},
               .shape = graphs::property_ports},
              [](Call& call) {
                Object* object = call.object();
                if (object == nullptr) return;
                Result<Value> value = call.things().get(*object, call.raw("property").text());
                if (call.check(value)) call.give(call.made(*std::move(value)));
              });
}

}  // namespace troupe::runtime::nodes

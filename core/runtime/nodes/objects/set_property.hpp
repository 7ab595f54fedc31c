// The behaviour node `set_property`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition set_property_node() {
  return action({.name = "set_property",
                 .help = "Changes any property of an object, or of the first object under it that has it.",
                 .inputs = {port::setting(port::name("property", Names::property)), port::any("value"), port::object()},
                 .shape = graphs::property_ports,
                 .keywords = "show hide text visible flip"},
                [](Call& call) {
                  const Value& value = call.raw("value");
                  if (Object* object = call.object())
                    call.check(call.things().set(*object, call.raw("property").text(), value));
                  call.charge(8);
                  call.grew(value.weight());
                });
}

}  // namespace troupe::runtime::nodes

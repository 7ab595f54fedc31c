// The behaviour node `with_field`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition with_field_node() {
  return pure(
      {.name = "with_field",
       .help = "A copy of a struct with one field changed.",
       .inputs = {port::setting(port::asset("field", "field")), port::required(port::any("value")), port::any("item")},
       .outputs = {port::any("value")},
       .shape = graphs::field_ports,
       .keywords = "set struct"},
      [](Call& call) {
        Value value = call.value("value");
        value.set_field(call.asset("field"), call.value("item"));
        call.give(call.made(std::move(value)));
      });
}

}  // namespace troupe::runtime::nodes

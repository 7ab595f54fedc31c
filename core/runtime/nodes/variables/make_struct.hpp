// The behaviour node `make_struct`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition make_struct_node() {
  return pure({.name = "make_struct",
               .help = "A struct from its fields.",
               .inputs = {port::setting(port::asset("struct", "struct"))},
               .outputs = {port::any("value")},
               .shape = graphs::make_struct_ports},
              [](Call& call) {
                Value::Fields fields;
                for (std::size_t at = 1; at < call.input_count(); ++at)
                  fields.emplace_back(RecordId(call.input_key(at)), call.value_at(at));
                call.give(call.made(Value::of_struct(call.asset("struct"), std::move(fields))));
              });
}

}  // namespace troupe::runtime::nodes

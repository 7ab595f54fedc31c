// The behaviour node `split_struct`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition split_struct_node() {
  return pure({.name = "split_struct",
               .help = "The fields of a struct.",
               .inputs = {port::setting(port::asset("struct", "struct")), port::required(port::any("value"))},
               .shape = graphs::split_struct_ports,
               .keywords = "get field break"},
              [](Call& call) {
                const Value& value = call.raw("value");
                for (std::size_t at = 0; at < call.output_count(); ++at) {
                  if (const Value* field = value.field(RecordId(call.output_key(at)))) call.give_at(at, *field);
                }
              });
}

}  // namespace troupe::runtime::nodes

// The behaviour node `child`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition child_node() {
  return pure({.name = "child",
               .help = "The first object under another that has a name, or is of a kind such as \"sprite\".",
               .inputs = {port::required(port::text("name")), port::object()},
               .outputs = {port::object("child")},
               .keywords = "find part"},
              [](Call& call) {
                Object* object = call.object();
                if (object == nullptr) return;
                const std::string name = call.text("name");
                std::vector<Object*> below = call.things().whole(*object).children;
                for (std::size_t next = 0; next < below.size(); ++next) {
                  Object* one = below[next];
                  call.charge(2);
                  if (one != object && !one->dying && (one->get(props::name) == name || one->is(name)))
                    return call.give(call.value_of(one));
                  below.insert(below.end(), one->children.begin(), one->children.end());
                }
              });
}

}  // namespace troupe::runtime::nodes

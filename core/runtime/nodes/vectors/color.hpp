// The behaviour node `color`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition color_node() {
  return pure(
      {.name = "color",
       .label = "Colour",
       .help = "A colour from its parts, each from 0 to 1.",
       .inputs = {port::number("red", 1), port::number("green", 1), port::number("blue", 1), port::number("alpha", 1)},
       .outputs = {port::color("value")},
       .keywords = "rgb color"},
      [](Call& call) {
        const auto part = [&](PortKey key) {
          return static_cast<std::uint8_t>(std::lround(std::clamp(call.number(key), 0.0, 1.0) * 255));
        };
        call.give(Color{part("red"), part("green"), part("blue"), part("alpha")});
      });
}

}  // namespace troupe::runtime::nodes

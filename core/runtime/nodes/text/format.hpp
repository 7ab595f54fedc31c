// The behaviour node `format`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition format_node() {
  return pure({.name = "format",
               .label = "Format number",
               .help = "A number with fixed decimals and leading zeros, such as 007 or 1.50.",
               .inputs = {port::number("number"), port::number("decimals"),
                          port::number("digits", 1, "At least this many before the point.")},
               .outputs = {port::text("value")},
               .keywords = "pad score"},
              [](Call& call) {
                const double number = call.number("number");
                const std::int64_t decimals = std::clamp<std::int64_t>(call.whole("decimals"), 0, 15);
                const std::int64_t width =
                    std::clamp<std::int64_t>(call.whole("digits"), 1, 64) + (decimals > 0 ? decimals + 1 : 0);
                const std::string digits = fmt::format("{:0{}.{}f}", std::abs(number), width, decimals);
                const bool negative = number < 0 && digits.find_first_not_of("0.") != digits.npos;
                call.give(call.made_text(negative ? "-" + digits : digits));
              });
}

}  // namespace troupe::runtime::nodes

// Arithmetic that works on numbers, and on each part of vectors.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline NodeKind of_one(NodeKind kind) {
  kind.inputs = {port::generic("a", 0.0)};
  kind.outputs = {port::generic("value")};
  return kind;
}

inline NodeKind of_two(NodeKind kind, double b = 0) {
  kind.inputs = {port::generic("a", 0.0), port::generic("b", b)};
  kind.outputs = {port::generic("value")};
  return kind;
}

/// Gives `work` of the operands: a vector if any of them is one, and else a number.
template <class Work, class... Values>
void calculate(Call& call, Work work, const Values&... operands) {
  if ((operands.is(Sort::vector) || ...)) {
    const auto both = [](const Value& one) {
      return one.is(Sort::vector) ? one.vector() : Vec2{one.number(), one.number()};
    };
    return call.give(Vec2{work(both(operands).x...), work(both(operands).y...)});
  }
  call.give(static_cast<double>(work(operands.number()...)));
}

/// The same of the inputs "a" and "b", which are read in that order.
template <class Work>
void calculate_two(Call& call, Work work) {
  const Value& a = call.raw("a");
  calculate(call, work, a, call.raw("b"));
}

}  // namespace troupe::runtime::nodes

// What the tweens share.
#pragma once

#include "core/runtime/animation/easing.hpp"
#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Port easing_port() { return port::choice("easing", props::easings); }
inline Port curve_port() { return port::asset("curve", "curve", "In place of the easing."); }

/// From `from` at 0 to `to` at 1. What is no number, vector or colour changes at the end.
inline Value mixed(const Value& from, const Value& to, double share) {
  if (from.is(Sort::color) || to.is(Sort::color)) return blend(from.color(), to.color(), share);
  if (from.is(Sort::vector) || to.is(Sort::vector)) return from.vector() + (to.vector() - from.vector()) * share;
  if (from.is(Sort::number) || to.is(Sort::number)) return from.number() + (to.number() - from.number()) * share;
  return share < 1 ? from : to;
}

inline bool is_over(const Frame& tween) { return tween.elapsed + 1e-9 >= tween.seconds; }

/// The value that the node's frame has come to, by its inputs "easing" and "curve".
inline Value tweened(Call& call) {
  const Easing easing = Easing::of(call.world().model(), call.text("easing"), call.asset("curve"));
  const Frame& tween = call.frame();
  const double share = easing(is_over(tween) ? 1 : tween.elapsed / tween.seconds);
  call.charge(8);
  return share == 1 ? tween.to : mixed(tween.from, tween.to, share);
}

}  // namespace troupe::runtime::nodes

// The behaviour node `tween`.
#pragma once

#include "core/runtime/nodes/flow/tweening.hpp"

namespace troupe::runtime::nodes {

inline Definition tween_node() {
  return action(
      {.name = "tween",
       .help =
           "Takes a property to a value over time, and then goes on. A later tween of the same property takes over.",
       .inputs = {port::setting(port::name("property", Names::property)), port::any("to"), port::number("seconds", 1),
                  easing_port(), curve_port(), port::object()},
       .shape = graphs::property_ports,
       .keywords = "animate fade slide"},
      [](Call& call) {
        const std::string& key = call.raw("property").text();
        Frame& tween = call.frame();
        Object* object = call.again() ? call.world().find(tween.object) : call.object();
        if (object == nullptr) return;
        if (call.again()) {
          if (call.things().tweens(*object, key) != tween.count) return;
          tween.elapsed += call.world().delta();
        } else {
          const Result<Value> from = call.things().get(*object, key);
          if (!call.check(from)) return;
          tween.count = ++call.things().tweens(*object, key);
          tween.seconds = call.number("seconds");
          tween.object = object->serial;
          tween.from = *from;
          tween.to = call.value("to");
        }
        if (call.check(call.things().set(*object, key, tweened(call))) && !is_over(tween)) call.sleep();
      });
}

}  // namespace troupe::runtime::nodes

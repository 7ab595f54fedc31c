// The behaviour node `on_button`.
#pragma once

#include "core/runtime/nodes/node.hpp"

namespace troupe::runtime::nodes {

inline Definition on_button_node() {
  return event(Event::button,
               {.name = "on_button",
                .help = "When a button is pressed, by pointer, key or gamepad.",
                .inputs = {port::text("name", "", "A button of its scene; with none, its own object or any under it.")},
                .outputs = {port::object("button")},
                .keywords = "menu click"},
               [](Call& call) {
                 Object* button = call.world().find(call.happening().object);
                 if (button == nullptr || button->scene != call.self().scene) return;
                 const std::string name = call.text("name");
                 if (name.empty() ? !is_within(button, call.things().whole(call.self()))
                                  : !call.things().is_called(*button, name))
                   return;
                 call.give(call.value_of(button));
                 call.go();
               });
}

}  // namespace troupe::runtime::nodes

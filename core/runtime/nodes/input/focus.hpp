// The behaviour node `focus`.
#pragma once

#include "core/runtime/nodes/node.hpp"
#include "core/runtime/pointing.hpp"

namespace troupe::runtime::nodes {

inline Definition focus_node() {
  return action({.name = "focus",
                 .label = "Focus button",
                 .help = "Chooses the button that \"accept\" presses.",
                 .inputs = {port::object("button")},
                 .keywords = "menu select"},
                [](Call& call) {
                  const Object* button = call.object("button");
                  if (button == nullptr) return;
                  if (!button->is("button"))
                    return call.mistake(fmt::format("{} is no button.", in_quotes(button->record->title())));
                  call.world().pointing().set_focus(*button);
                });
}

}  // namespace troupe::runtime::nodes

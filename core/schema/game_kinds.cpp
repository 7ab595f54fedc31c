#include "core/schema/declaring.hpp"
#include "core/schema/game_properties.hpp"

namespace troupe::declaring {

std::vector<Kind> game_kinds() {
  using namespace props;
  return {
      kind_with(
          {.name = "action",
           .label = "Input action",
           .family = Family::part,
           .help = "A name for keys and buttons, which behaviours ask for. It replaces a standard action of that name.",
           .example = R"({"controls": ["F", "mouse:left", "pad:x"]})",
           .part_of = "settings"},
          controls),
      kind_with(
          {"button", "Button", Family::object, "Pressed by pointer, key or gamepad. A text under it is its label.",
           R"({"anchor": "center", "size": [160, 40]})"},
          button_size, pivot, button_radius, button_fill, focus_fill, pressed_fill, takes_focus, disabled),
  };
}

}  // namespace troupe::declaring

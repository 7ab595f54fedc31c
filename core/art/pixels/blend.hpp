// How a layer's colours mix with those under it, as in Aseprite.
#pragma once

#include "core/base/image.hpp"

namespace troupe::art {

/// In the order of `props::blends`, which is that of an Aseprite file.
enum class Blend : std::uint8_t {
  normal,
  multiply,
  screen,
  overlay,
  darken,
  lighten,
  color_dodge,
  color_burn,
  hard_light,
  soft_light,
  difference,
  exclusion,
  hue,
  saturation,
  color,
  luminosity,
  addition,
  subtract,
  divide
};

/// `top`, faded by `opacity`, laid over `under`. Where `under` is clear, every mode is the normal one.
Color blended(Color under, Color top, std::uint8_t opacity, Blend mode);

}  // namespace troupe::art

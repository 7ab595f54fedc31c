// Aseprite's blend modes.
#pragma once

#include "core/formats/aseprite/sprite.hpp"

namespace troupe::aseprite {

/// `top`, faded by `opacity`, laid over `under`. Where `under` is clear, every mode is the normal one.
Color blended(Color under, Color top, std::uint8_t opacity, Blend mode);

}  // namespace troupe::aseprite

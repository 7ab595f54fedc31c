// Pixel art written as text.
#pragma once

#include "core/base/image.hpp"

namespace troupe {

/// Each line of `rows` is a row, and each letter a colour of the starters' palette, drawn as a square of three pixels.
/// A dot is clear.
Image paint_art(std::string_view rows);

}  // namespace troupe

// Palettes as text: GIMP's GPL files, and lists of hex colours.
#pragma once

#include <span>
#include <vector>

#include "core/base/color.hpp"
#include "core/base/result.hpp"

namespace troupe::art {

struct NamedColor {
  Color color;
  std::string name;
};

/// Reads either, with up to `most_swatches` colours. An error names the line, and reads well after a file's name and a
/// colon.
Result<std::vector<NamedColor>> read_palette(std::string_view text);
std::string gpl_text(std::string_view name, std::span<const NamedColor> colors);

/// What new pixel art starts with, as a list of hex colours.
extern const std::string_view first_palette;

}  // namespace troupe::art

// What a new project can start from. Their art is built into the program.
#pragma once

#include <span>

#include "core/formats/import.hpp"

namespace troupe {

struct Starter {
  std::string_view id;
  std::string_view title;
  /// One line.
  std::string_view description;
  /// With fresh ids. The start scene is the first of `Import::scenes`.
  Import (*make)(const ImportTarget& into);
};

/// The games "platformer", "top-down" and "physics", and the scenes "meadow", "cottage" and "empty".
std::span<const Starter> all_starters();
const Starter* find_starter(std::string_view id);

}  // namespace troupe

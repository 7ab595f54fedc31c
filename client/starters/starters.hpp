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
  /// One scene and its textures, with fresh ids. It names no start scene: that is the first of `Import::scenes`.
  Import (*make)(const ImportTarget& into);
};

/// "meadow", "cottage" and "empty". The first is the one to show a newcomer.
std::span<const Starter> all_starters();
const Starter* find_starter(std::string_view id);

}  // namespace troupe

// The starters that are whole games. Each is a plan in games/, which takes its art and behaviours from the library.
#pragma once

#include "core/formats/import.hpp"

namespace troupe {

/// From games/FOLDER/plan.json. Its scenes come in the plan's order, and its settings with it.
Import make_game(std::string_view folder, const ImportTarget& into);

}  // namespace troupe

// The scenes behind the table of starters.
#pragma once

#include "core/formats/import.hpp"

namespace troupe {

class ImportBuilder;

Import make_meadow(const ImportTarget& into);
Import make_cottage(const ImportTarget& into);
/// A tileset with a 47-blob of earth and a row of plain tiles, for the meadow.
void add_meadow_tiles(ImportBuilder& builder);

}  // namespace troupe

// The scenes behind the table of starters.
#pragma once

#include "core/formats/import.hpp"

namespace troupe {

Import make_meadow(const ImportTarget& into);
Import make_cottage(const ImportTarget& into);

}  // namespace troupe

// Brings back the records that the server purged while this editor had unsent edits to them.
#pragma once

#include <span>

#include "core/document/change.hpp"
#include "core/document/model.hpp"

namespace troupe::client {

/// Whether any of the changes wrote to a record that `now` lacks.
bool touches_missing(const Model& now, std::span<const Change> mine);

/// The Change that makes those records again, with what was under them, as they were in `before`. Objects go under
/// "Lost and found". What the changes themselves deleted stays gone.
///
/// The copies have ids of their own, since two editors may each do this. They follow from `seed`, so doing it again
/// with the same seed adds nothing.
Change remake_purged(const Model& before, const Model& now, std::span<const Change> mine, std::string_view seed);

}  // namespace troupe::client

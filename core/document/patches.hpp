// The shared list of patches that holds a record's cells.
#pragma once

#include "core/document/grid.hpp"
#include "core/document/yrs.hpp"

namespace troupe::patches {

/// Whether the shared map is a record of a kind with a grid.
bool has_grid(const Branch* record, YTransaction* transaction);

Grid read(const Branch* record, YTransaction* transaction);

/// The patches that an event on the list added; nothing if it also removed some, and the list must be read again.
std::optional<std::vector<Bytes>> added_by(const YArrayEvent& event);

/// Makes the list if the record has none, and adds `patch` unless it has no bytes.
void append(const Branch* record, YTransaction* transaction, ByteView patch);

bool worth_folding(const Branch* record, YTransaction* transaction);
/// Replaces the small patches by one that keeps each cell's stamp, and the empties.
void fold(const Branch* record, YTransaction* transaction);

}  // namespace troupe::patches

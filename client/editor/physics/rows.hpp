// The inspector's rows for physics: layers and masks, and what a body or a sprite can be given in one step.
#pragma once

#include "core/document/record.hpp"

namespace troupe::editor {

struct Desk;

/// Whether `draw_physics_rows` draws this field, so that the inspector leaves it out of the record's own rows.
bool is_physics_row(const Record& record, const Field& field);
void draw_physics_rows(Desk& desk, const Record& record);

}  // namespace troupe::editor

// The control for the colours of a gradient.
#pragma once

#include "client/editor/panels/field_control.hpp"

namespace troupe::editor {

std::optional<FieldEdit> stops_control(Desk& desk, const Field& field, const SharedValue& shared, float width);

}  // namespace troupe::editor

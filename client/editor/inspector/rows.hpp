// The parts that every row of properties shares.
#pragma once

#include "client/editor/kit/theme.hpp"
#include "client/editor/panels/field_control.hpp"

namespace troupe::editor {

void draw_section(std::string_view title);

/// Draws a row's name, and leaves the cursor where its control goes. Returns the control's width, which leaves room
/// for one button after it. An `overridden` name is marked.
float draw_row_name(std::string_view name, std::string_view help, bool overridden = false);

/// What `key` reads as, with this person's preview laid over it.
const Json& shown_value(Desk& desk, const Record& record, std::string_view key);

/// Shows the keys at once. The project screen stores them as one undo step once the control is let go.
void preview_keys(Desk& desk, const Previews& keys);

/// The button after an override's control, which offers to reset it or to apply it to the prefab.
void draw_override_menu(Desk& desk, const Record& instance, std::string_view key, std::string_view label);

}  // namespace troupe::editor

// Widgets for pages of settings and lists: tabs, labelled fields, tables, meters and secrets.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "client/editor/kit/widgets.hpp"

namespace troupe::editor {

/// An underlined tab, which scripts know as "tab:" and `title`. Returns whether it was pressed.
bool page_tab(std::string_view title, bool current, std::string_view glyph = {});
/// A ruled row of tabs that sets `current`. Returns whether one was pressed.
bool page_tabs(std::span<const std::string_view> titles, std::size_t& current);

/// A text field under its title. Returns true on Enter.
bool titled_field(std::string_view title, std::string& text, bool focus = false, ImGuiInputTextFlags flags = 0,
                  std::string_view hint = {});
/// A checkbox and its title, either of which flips `value`. Returns whether it did.
bool switch_row(std::string_view title, bool& value, std::string_view help = {});
/// A dropdown that sets `current`, an index into `titles`. Returns whether it changed.
bool choice(std::string_view name, std::span<const std::string_view> titles, std::size_t& current, float width);
/// A refusal in the server's words, which scripts know as "refusal:" and those words. Nothing if it is empty.
void refusal(std::string_view sentence);
/// A tinted plate with a paragraph on it, which scripts know as `name`.
void banner(std::string_view name, std::string_view glyph, std::string_view text, ImU32 color);
/// A small tinted word. It follows the last widget on its line.
void badge(std::string_view text, ImU32 color);
/// A bar as high as a button, filled to `fraction`.
void meter(float fraction, ImU32 color, float width);
/// Copies `text`, and reads "Copied" until the pointer leaves it.
void copy_button(std::string_view title, const std::string& text, Tone tone = Tone::primary);
/// Text that is shown only once, in a field that it can be selected in, with Copy beside it.
void secret_field(std::string_view name, std::string text);

struct Column {
  std::string_view title;
  /// In units. With zero it shares the room that the others leave.
  float width = 0;
};
/// Draws the rows that are in sight, each a button high. `row` calls `next_cell` before each of its cells. With a
/// `height` in pixels the rows scroll under the titles once they pass it.
void table(const char* id, std::initializer_list<Column> columns, std::size_t rows,
           const std::function<void(std::size_t)>& row, float height = 0);
void next_cell();
/// A label that shows all of itself in a tooltip when it is cut.
void cell_text(std::string_view text, ImU32 color = shade::muted);

}  // namespace troupe::editor

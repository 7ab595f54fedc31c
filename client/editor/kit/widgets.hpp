// The widget kit. Text passes through it as text: nothing here reads "%" or "##" in a name as markup.
#pragma once

#include <string_view>

#include "client/editor/kit/theme.hpp"

namespace troupe::editor {

/// Scopes the ids of widgets until it goes.
class WithId {
 public:
  explicit WithId(std::string_view name) { ImGui::PushID(name.begin(), name.end()); }
  explicit WithId(int index) { ImGui::PushID(index); }
  WithId(const WithId&) = delete;
  WithId& operator=(const WithId&) = delete;
  ~WithId() { ImGui::PopID(); }
};

/// Lets a script find the last widget, or an area, as `prefix` and `name` together.
void name_item(std::string_view name, std::string_view prefix = {});
void name_area(std::string_view name, ImVec2 min, ImVec2 max);

/// Whether a menu, a dialog or a control has the keys.
bool keys_taken();

/// With its first letter in upper case, if that is an ASCII one.
std::string capitalized(std::string_view word);
float text_width(std::string_view text);
/// Paints one line, cut with an ellipsis at `max_width`, without moving the cursor.
void paint_text(ImVec2 top_left, std::string_view text, ImU32 color, float max_width = FLT_MAX);
void paint_centered(ImVec2 center, std::string_view text, ImU32 color);
void paint_avatar(ImVec2 center, float radius, std::string_view name, ImU32 color);
/// Square where a person's is round, and with a robot in place of an initial.
void paint_agent_avatar(ImVec2 center, float radius, ImU32 color);

/// One line, as high as a button and cut at the right edge.
void label(std::string_view text, ImU32 color = shade::text);
void paragraph(std::string_view text, ImU32 color = shade::muted);
void heading(std::string_view text, float size = 0);
void gap(float units);
/// Puts the next widget on this line, so that `width` pixels from there reach the right edge.
void align_right(float width);
/// For the last widget.
void tooltip(std::string_view text, std::string_view shortcut = {});
/// Beside the last widget, so that it covers none of the buttons on that.
void row_tooltip(std::string_view text);
/// Fills what is left of the window with what to do next.
void empty_state(std::string_view glyph, std::string_view title, std::string_view advice);

enum class Tone { plain, primary, quiet, danger };
struct ButtonLook {
  Tone tone = Tone::plain;
  std::string_view glyph;
  /// Zero fits the label.
  float width = 0;
  bool enabled = true;
};
bool button(std::string_view text, const ButtonLook& look = {});
float button_width(std::string_view text, bool with_glyph = false);

struct IconLook {
  std::string_view shortcut;
  ImU32 color = shade::muted;
  bool enabled = true;
};
/// A square button whose `name` is its tooltip.
bool icon_button(std::string_view glyph, std::string_view name, const IconLook& look = {});

/// As wide as the space left unless SetNextItemWidth says otherwise.
bool text_field(std::string_view name, std::string& text, std::string_view hint = {}, ImGuiInputTextFlags flags = 0);
/// Gives the next field the keys as its menu opens, and back after an Enter that chose nothing.
void keep_keys_here();
/// Several lines that wrap, growing with its text. Returns true on Enter; Shift+Enter starts a line. Escape leaves it
/// and keeps the text.
bool text_area(std::string_view name, std::string& text, std::string_view hint);
bool checkbox(std::string_view name, bool checked, bool mixed = false);

/// The two buttons that end a question, at the right of a new line.
enum class Answer { none, yes, no };
Answer answer_buttons(std::string_view yes, const ButtonLook& look, std::string_view no = "Cancel");

struct ListRow {
  ImVec2 at;
  ImVec2 size;
  bool clicked = false;
  /// Also while the pointer is on a button inside it.
  bool hovered = false;
};
/// A clickable plate as wide as the window, to paint on and to put buttons on. Scripts know it as `prefix` and `name`.
ListRow list_row(std::string_view prefix, std::string_view name, float height, bool selected = false);

struct MenuLook {
  std::string_view glyph;
  std::string_view hint;
  bool enabled = true;
  bool highlighted = false;
  /// Whether choosing it closes the popup that it is in.
  bool closes = true;
  /// For a switch, which then has a tick in place of its glyph while it is on.
  std::optional<bool> checked;
};
bool menu_item(std::string_view text, const MenuLook& look = {});
/// An item that opens a menu beside it. If it returns true, call ImGui::EndMenu.
bool begin_submenu(std::string_view text, std::string_view glyph = {});
/// A popup that Escape closes. If it returns true, call ImGui::EndPopup.
bool begin_menu(const char* id);
/// `begin_menu`, hanging from the last widget and opening when `open` is true.
bool begin_menu_below(const char* id, bool open);
/// A box that shows `current` and opens a menu. If it returns true, call ImGui::EndPopup.
bool begin_dropdown(std::string_view name, std::string_view current, float width);

/// A modal window that is open while `open` is, which Escape and its cross clear. If it returns true, call
/// ImGui::EndPopup.
bool begin_dialog(const char* title, bool& open, float width);

}  // namespace troupe::editor

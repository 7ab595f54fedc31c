#include "client/editor/kit/forms.hpp"

#include "core/base/text.hpp"

namespace troupe::editor {

bool page_tab(std::string_view title, bool current, std::string_view glyph) {
  const WithId id(title);
  const bool pressed = ImGui::InvisibleButton("", {button_width(title, !glyph.empty()), px(34)});
  name_item(title, "tab:");
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  const ImU32 color = current || ImGui::IsItemHovered() ? shade::text : shade::muted;
  paint_text(min + px(12, 5), glyph, current ? shade::accent : color);
  paint_text(min + px(glyph.empty() ? 12 : 33, 5), title, color);
  if (current) ImGui::GetWindowDrawList()->AddRectFilled({min.x, max.y - px(2)}, max, shade::accent);
  return pressed;
}

bool page_tabs(std::span<const std::string_view> titles, std::size_t& current) {
  const ImVec2 at = ImGui::GetCursorScreenPos() + px(0, 33);
  ImGui::GetWindowDrawList()->AddRectFilled(at, at + ImVec2(ImGui::GetContentRegionAvail().x, px(1)), shade::line);
  bool pressed = false;
  for (std::size_t i = 0; i < titles.size(); ++i) {
    if (i > 0) ImGui::SameLine(0, 0);
    if (!page_tab(titles[i], i == current)) continue;
    current = i;
    pressed = true;
  }
  gap(2);
  return pressed;
}

bool titled_field(std::string_view title, std::string& text, bool focus, ImGuiInputTextFlags flags,
                  std::string_view hint) {
  paragraph(title);
  if (focus) ImGui::SetKeyboardFocusHere();
  const bool entered =
      text_field(title, text, hint, flags | ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  gap(0);
  return entered;
}

bool switch_row(std::string_view title, bool& value, std::string_view help) {
  bool pressed = checkbox(title, value);
  ImGui::SameLine(0, px(8));
  label(title);
  pressed |= ImGui::IsItemClicked();
  if (!help.empty()) {
    ImGui::SameLine(0, px(10));
    cell_text(help, shade::faint);
  }
  if (pressed) value = !value;
  return pressed;
}

bool choice(std::string_view name, std::span<const std::string_view> titles, std::size_t& current, float width) {
  if (!begin_dropdown(name, titles[current], width)) return false;
  const std::size_t before = current;
  for (std::size_t i = 0; i < titles.size(); ++i) {
    if (menu_item(titles[i], {i == before ? icon::check : ""})) current = i;
  }
  ImGui::EndPopup();
  return current != before;
}

void refusal(std::string_view sentence) {
  if (sentence.empty()) return;
  paragraph(sentence, shade::error);
  name_item("Refusal");
  name_item(sentence, "refusal:");
}

void banner(std::string_view name, std::string_view glyph, std::string_view text, ImU32 color) {
  const float width = std::max(px(60), ImGui::GetContentRegionAvail().x);
  const float wrap = width - px(48);
  const ImVec2 at = ImGui::GetCursorScreenPos();
  ImGui::Dummy({width, ImGui::CalcTextSize(text.begin(), text.end(), false, wrap).y + px(18)});
  name_item(name);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(at, ImGui::GetItemRectMax(), shade::with_alpha(color, 30), px(6));
  paint_text(at + px(12, 9), glyph, color);
  list.AddText(nullptr, 0, at + px(36, 9), shade::text, text.begin(), text.end(), wrap);
}

void badge(std::string_view text, ImU32 color) {
  const float height = ImGui::GetFrameHeight();
  ImGui::SameLine(0, px(8));
  ImGui::PushFont(nullptr, 14);
  ImGui::Dummy({text_width(text) + px(14), height});
  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  ImGui::GetWindowDrawList()->AddRectFilled(min + px(0, 4), max - px(0, 4), shade::with_alpha(color, 40), px(9));
  paint_centered((min + max) / 2, text, color);
  ImGui::PopFont();
}

void meter(float fraction, ImU32 color, float width) {
  ImGui::Dummy({width, ImGui::GetFrameHeight()});
  const ImVec2 at = ImGui::GetItemRectMin() + px(0, 11);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(at, at + ImVec2(width, px(6)), shade::hover, px(3));
  if (fraction > 0)
    list.AddRectFilled(at, at + ImVec2(std::clamp(width * fraction, px(4), width), px(6)), color, px(3));
}

void copy_button(std::string_view title, const std::string& text, Tone tone) {
  const WithId id(title);
  ImGuiStorage& state = *ImGui::GetStateStorage();
  const ImGuiID key = ImGui::GetID("copied");
  const bool copied = state.GetBool(key);
  const float width = std::max(button_width(title, true), button_width("Copied", true));
  const bool pressed = button(copied ? "Copied" : title, {tone, copied ? icon::check : icon::copy, width});
  if (pressed) ImGui::SetClipboardText(text.c_str());
  state.SetBool(key, pressed || (copied && ImGui::IsItemHovered()));
}

void secret_field(std::string_view name, std::string text) {
  ImGui::SetNextItemWidth(-button_width("Copied", true) - px(6));
  text_field(name, text, {}, ImGuiInputTextFlags_ReadOnly | ImGuiInputTextFlags_AutoSelectAll);
  ImGui::SameLine();
  copy_button("Copy", text);
}

void table(const char* id, std::initializer_list<Column> columns, std::size_t rows,
           const std::function<void(std::size_t)>& row, float height) {
  const float row_height = ImGui::GetFrameHeight() + 2 * px(4);
  const bool scrolls = height > 0 && row_height * static_cast<float>(rows + 1) > height;
  const ImGuiTableFlags flags = ImGuiTableFlags_BordersInnerH | ImGuiTableFlags_PadOuterX |
                                ImGuiTableFlags_NoSavedSettings | (scrolls ? ImGuiTableFlags_ScrollY : 0);
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, px(6, 4));
  ImGui::PushStyleColor(ImGuiCol_TableBorderLight, shade::field);
  if (ImGui::BeginTable(id, static_cast<int>(columns.size()), flags, {0, scrolls ? height : 0})) {
    ImGui::TableSetupScrollFreeze(0, 1);
    for (const Column& column : columns) {
      ImGui::TableSetupColumn("",
                              column.width > 0 ? ImGuiTableColumnFlags_WidthFixed : ImGuiTableColumnFlags_WidthStretch,
                              column.width > 0 ? px(column.width) : 1);
    }
    for (const Column& column : columns) {
      next_cell();
      label(column.title, shade::faint);
    }
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(rows), row_height);
    while (clipper.Step()) {
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
        const WithId row_id(i);
        ImGui::TableNextRow(0, row_height);
        row(static_cast<std::size_t>(i));
      }
    }
    ImGui::EndTable();
  }
  ImGui::PopStyleColor();
  ImGui::PopStyleVar();
}

void next_cell() { ImGui::TableNextColumn(); }

void cell_text(std::string_view text, ImU32 color) {
  const bool cut = text_width(text) > ImGui::GetContentRegionAvail().x;
  label(text, color);
  if (cut) tooltip(printable(text, 2000));
}

}  // namespace troupe::editor

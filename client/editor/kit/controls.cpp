#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include "client/editor/kit/widgets.hpp"

namespace troupe::editor {
namespace {

/// A pressable area, painted `resting` or lighter as the pointer demands.
bool pressable(std::string_view name, ImVec2 size, ImU32 resting) {
  const WithId id(name);
  const bool pressed = ImGui::InvisibleButton("", size);
  name_item(name);
  const auto fill = [](ImU32 color) {
    ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                              ImGui::GetColorU32(color), ImGui::GetStyle().FrameRounding);
  };
  fill(resting);
  if (ImGui::IsItemHovered()) fill(ImGui::IsItemActive() ? shade::pressed : shade::hover);
  return pressed;
}

ImVec2 item_center() { return (ImGui::GetItemRectMin() + ImGui::GetItemRectMax()) / 2; }

bool escape_pressed_here() {
  return ImGui::IsKeyPressed(ImGuiKey_Escape, false) && GImGui->OpenPopupStack.Size == GImGui->BeginPopupStack.Size;
}

}  // namespace

bool keys_taken() { return ImGui::IsAnyItemActive() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup); }

float button_width(std::string_view text, bool with_glyph) { return text_width(text) + px(with_glyph ? 45 : 24); }

bool button(std::string_view text, const ButtonLook& look) {
  const float fitted = button_width(text, !look.glyph.empty());
  const float width = look.width > 0 ? look.width : fitted;
  constexpr std::array<ImU32, 4> fills{shade::field, shade::primary, 0, shade::danger};
  const ImU32 resting = fills.at(static_cast<std::size_t>(look.tone));
  const bool filled = look.tone == Tone::primary || look.tone == Tone::danger;
  ImGui::BeginDisabled(!look.enabled);
  const bool pressed = pressable(text, {width, ImGui::GetFrameHeight()}, resting);
  ImVec2 at =
      ImGui::GetItemRectMin() + ImVec2(px(12) + std::max(0.F, width - fitted) / 2, ImGui::GetStyle().FramePadding.y);
  if (!look.glyph.empty()) {
    paint_text(at, look.glyph, filled ? IM_COL32_WHITE : shade::muted);
    at.x += px(21);
  }
  paint_text(at, text, filled ? IM_COL32_WHITE : shade::text, ImGui::GetItemRectMax().x - at.x - px(6));
  ImGui::EndDisabled();
  return pressed;
}

bool icon_button(std::string_view glyph, std::string_view name, const IconLook& look) {
  ImGui::BeginDisabled(!look.enabled);
  const bool pressed = pressable(name, {ImGui::GetFrameHeight(), ImGui::GetFrameHeight()}, 0);
  paint_centered(item_center(), glyph, ImGui::IsItemHovered() && look.color == shade::muted ? shade::text : look.color);
  ImGui::EndDisabled();
  tooltip(name, look.shortcut);
  return pressed;
}

bool text_field(std::string_view name, std::string& text, std::string_view hint, ImGuiInputTextFlags flags) {
  const WithId id(name);
  if ((GImGui->NextItemData.HasFlags & ImGuiNextItemDataFlags_HasWidth) == 0) ImGui::SetNextItemWidth(-FLT_MIN);
  const bool changed = ImGui::InputTextWithHint("##text", std::string(hint).c_str(), &text, flags);
  name_item(name);
  if (ImGui::IsItemActive()) {
    ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), shade::accent,
                                        ImGui::GetStyle().FrameRounding);
  }
  return changed;
}

void keep_keys_here() {
  const bool dropped =
      !ImGui::IsAnyItemActive() && (ImGui::IsKeyReleased(ImGuiKey_Enter) || ImGui::IsKeyReleased(ImGuiKey_KeypadEnter));
  if (ImGui::IsWindowAppearing() || dropped) ImGui::SetKeyboardFocusHere();
}

bool text_area(std::string_view name, std::string& text, std::string_view hint) {
  const WithId id(name);
  const ImGuiStyle& style = ImGui::GetStyle();
  const float width = ImGui::GetContentRegionAvail().x - px(1);
  const float wrap = width - 2 * style.FramePadding.x - style.ScrollbarSize;
  const float line = ImGui::GetFontSize();
  const float needed = ImGui::CalcTextSize((text + ' ').c_str(), nullptr, false, wrap).y;
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const ImVec2 size{width, std::clamp(needed, 2 * line, 8 * line) + 2 * style.FramePadding.y + px(2)};
  // On Escape, ImGui puts back what the field held when it was entered.
  const auto kept = ImGui::IsKeyPressed(ImGuiKey_Escape) ? std::optional(text) : std::nullopt;
  const bool entered = ImGui::InputTextMultiline(
      "##text", &text, size,
      ImGuiInputTextFlags_WordWrap | ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CtrlEnterForNewLine);
  if (kept) {
    text = *kept;
    GImGui->InputTextDeactivatedState.ID = 0;
  }
  name_area(name, at, at + size);
  if (text.empty()) paint_text(at + style.FramePadding, hint, shade::faint, wrap);
  if (ImGui::IsItemActive()) {
    ImGui::GetWindowDrawList()->AddRect(at - px(1, 1), at + size + px(1, 1), shade::accent, style.FrameRounding);
  }
  return entered;
}

Answer answer_buttons(std::string_view yes, const ButtonLook& look, std::string_view no) {
  ImGui::Dummy({0, 0});
  align_right(button_width(no) + button_width(yes, !look.glyph.empty()) + px(6));
  const bool declined = button(no);
  ImGui::SameLine();
  return button(yes, look) ? Answer::yes : declined ? Answer::no : Answer::none;
}

ListRow list_row(std::string_view prefix, std::string_view name, float height, bool selected) {
  ListRow row{ImGui::GetCursorScreenPos(), {std::max(1.F, ImGui::GetContentRegionAvail().x), height}};
  ImGui::SetNextItemAllowOverlap();
  row.clicked = ImGui::InvisibleButton("row", row.size);
  name_item(name, prefix);
  row.hovered = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                ImRect(row.at, row.at + row.size).Contains(ImGui::GetMousePos());
  if (selected || row.hovered) {
    ImGui::GetWindowDrawList()->AddRectFilled(row.at, row.at + row.size, selected ? shade::selected : shade::field,
                                              px(5));
  }
  return row;
}

bool checkbox(std::string_view name, bool checked, bool mixed) {
  const WithId id(name);
  const bool pressed = ImGui::InvisibleButton("", {px(20), ImGui::GetFrameHeight()});
  name_item(name);
  const ImU32 fill = checked || mixed ? shade::primary : ImGui::IsItemHovered() ? shade::pressed : shade::hover;
  ImGui::GetWindowDrawList()->AddRectFilled(item_center() - px(9, 9), item_center() + px(9, 9),
                                            ImGui::GetColorU32(fill), px(4));
  if (checked || mixed) paint_centered(item_center(), mixed ? icon::minus : icon::check, IM_COL32_WHITE);
  return pressed;
}

bool menu_item(std::string_view text, const MenuLook& look) {
  const float hint_width = look.hint.empty() ? 0 : text_width(look.hint) + px(28);
  const float needed = std::min(text_width(text), px(320)) + px(44) + hint_width;
  const float width = std::max(needed, ImGui::GetContentRegionAvail().x);
  const float limit = ImGui::GetCurrentWindow()->DC.CursorMaxPos.x;
  ImGui::BeginDisabled(!look.enabled);
  const bool pressed = pressable(text, {width, ImGui::GetFrameHeight()}, look.highlighted ? shade::selected : 0);
  // A menu is as wide as its items need, not as wide as they were stretched.
  ImGui::GetCurrentWindow()->DC.CursorMaxPos.x = std::max(limit, ImGui::GetItemRectMin().x + needed);
  const ImVec2 at = ImGui::GetItemRectMin() + ImGui::GetStyle().FramePadding;
  if (look.checked == true) {
    ImGui::GetWindowDrawList()->AddRectFilled(at - px(3, 1), at + ImVec2(px(19), ImGui::GetFontSize() + px(1)),
                                              ImGui::GetColorU32(shade::primary), px(4));
    name_item(text, "on:");
  }
  paint_text(at, look.checked == true ? icon::check : look.glyph, look.checked == true ? IM_COL32_WHITE : shade::muted);
  paint_text(at + px(24, 0), text, shade::text, width - px(40) - hint_width);
  paint_text({ImGui::GetItemRectMax().x - px(8) - text_width(look.hint), at.y}, look.hint,
             look.highlighted ? shade::muted : shade::faint);
  ImGui::EndDisabled();
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - ImGui::GetStyle().ItemSpacing.y + px(1));
  ImGui::GetCurrentWindow()->DC.IsSetPos = false;
  if (pressed && look.closes) ImGui::CloseCurrentPopup();
  return pressed;
}

// ImGui's own menu item, unseen, under one of the kit's: it knows when a pointer is on its way to the open menu.
bool begin_submenu(std::string_view text, std::string_view glyph) {
  ImGuiWindow& window = *ImGui::GetCurrentWindow();
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const ImVec2 at = ImGui::GetCursorScreenPos();
  const float needed = text_width(text) + px(72);
  const ImVec2 end = at + ImVec2(std::max(needed, ImGui::GetContentRegionAvail().x), ImGui::GetFrameHeight());
  const std::string id = fmt::format("##{}", text);
  if (ImGui::IsPopupOpen(id.c_str()))
    window.DrawList->AddRectFilled(at, end, shade::hover, ImGui::GetStyle().FrameRounding);
  paint_text(at + padding, glyph, shade::muted);
  paint_text(at + padding + px(24, 0), text, shade::text);
  paint_text({end.x - px(22), at.y + padding.y}, icon::chevron_right, shade::muted);
  name_area(fmt::format("menu:{}", text), at, end);

  window.DC.CursorPos.y += padding.y;
  for (const ImGuiCol color : {ImGuiCol_Text, ImGuiCol_Header, ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive}) {
    ImGui::PushStyleColor(color, IM_COL32_BLACK_TRANS);
  }
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 2 * padding.y});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(6, 6));
  ImGui::SetNextWindowSizeConstraints(px(150, 0), {FLT_MAX, ImGui::GetIO().DisplaySize.y * 0.9F});
  const bool open = ImGui::BeginMenu(id.c_str());
  GImGui->NextWindowData.ClearFlags();
  ImGui::PopStyleVar(2);
  ImGui::PopStyleColor(4);
  window.DC.CursorPos = {at.x, end.y + px(1)};
  window.DC.CursorMaxPos = ImMax(window.DC.CursorMaxPos, {at.x + needed, end.y});
  if (open && escape_pressed_here()) ImGui::CloseCurrentPopup();
  return open;
}

bool begin_menu(const char* id) {
  ImGui::SetNextWindowSizeConstraints(px(150, 0), {FLT_MAX, ImGui::GetIO().DisplaySize.y * 0.9F});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(6, 6));
  const bool open = ImGui::BeginPopup(id, ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  if (open && escape_pressed_here()) ImGui::CloseCurrentPopup();
  return open;
}

bool begin_menu_below(const char* id, bool open) {
  if (open) {
    ImGui::OpenPopup(id);
    // ImGui keeps a popup on the screen only when it chooses the place itself, from this point.
    GImGui->OpenPopupStack.back().OpenPopupPos = {ImGui::GetItemRectMin().x, ImGui::GetItemRectMax().y + px(3)};
  }
  return begin_menu(id);
}

bool begin_dropdown(std::string_view name, std::string_view current, float width) {
  const bool pressed = pressable(name, {width, ImGui::GetFrameHeight()}, shade::field);
  const ImVec2 at = ImGui::GetItemRectMin() + ImGui::GetStyle().FramePadding;
  paint_text(at, current, shade::text, width - px(34));
  paint_text({ImGui::GetItemRectMax().x - px(22), at.y}, icon::chevron_down, shade::muted);
  return begin_menu_below(std::string(name).c_str(), pressed);
}

bool begin_dialog(const char* title, bool& open, float width) {
  if (open && !ImGui::IsPopupOpen(title)) ImGui::OpenPopup(title);
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  // It hangs from its top, so that its fields stay put as it grows, and moves up only to fit.
  const ImGuiWindow* last = ImGui::FindWindowByName(title);
  const float top = std::min(screen.y * 0.2F, screen.y - px(16) - (last != nullptr ? last->Size.y : 0));
  ImGui::SetNextWindowPos({screen.x / 2, std::max(0.F, top)}, ImGuiCond_Always, {0.5F, 0});
  ImGui::SetNextWindowSize({std::min(px(width), screen.x), 0});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(20, 16));
  const bool shown = ImGui::BeginPopupModal(title, nullptr, ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  if (!shown) return false;
  GImGui->DimBgRatio = 1;  // Fading in would take a run of frames.
  heading(title, 21);
  align_right(ImGui::GetFrameHeight());
  if (icon_button(icon::x, "Close", {.shortcut = "Esc"}) || escape_pressed_here()) open = false;
  if (open) return true;
  ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
  return false;
}

}  // namespace troupe::editor

#include "client/editor/kit/theme.hpp"

#include "core/scene/fonts.hpp"

namespace troupe::embedded {
ByteView icon_font();
}

namespace troupe::editor {
namespace {

constexpr float font_size = 17;

ImFont* add_font(ByteView bytes, ImFontConfig config, float size) {
  config.FontDataOwnedByAtlas = false;
  return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(bytes.data()), static_cast<int>(bytes.size()),
                                                    size, &config);
}

ImFont* add_font_with_icons(ByteView bytes) {
  static constexpr ImWchar private_use[] = {0xE000, 0xF8FF, 0};
  ImFontConfig letters;
  letters.GlyphExcludeRanges = private_use;
  ImFont* font = add_font(bytes, letters, font_size);
  ImFontConfig icons;
  icons.MergeMode = true;
  icons.GlyphOffset.y = 3;
  add_font(embedded::icon_font(), icons, 15);
  return font;
}

void set_colors(ImGuiStyle& style) {
  const auto set = [&](ImU32 color, std::initializer_list<ImGuiCol> slots) {
    for (const ImGuiCol slot : slots) style.Colors[slot] = ImGui::ColorConvertU32ToFloat4(color);
  };
  set(shade::text, {ImGuiCol_Text, ImGuiCol_InputTextCursor});
  set(shade::faint, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
  set(shade::window, {ImGuiCol_WindowBg});
  set(shade::raised, {ImGuiCol_PopupBg});
  set(shade::line, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab});
  set(shade::field, {ImGuiCol_FrameBg, ImGuiCol_Button});
  set(shade::hover, {ImGuiCol_FrameBgHovered, ImGuiCol_ButtonHovered, ImGuiCol_HeaderHovered});
  set(shade::pressed, {ImGuiCol_FrameBgActive, ImGuiCol_ButtonActive, ImGuiCol_HeaderActive});
  set(shade::selected, {ImGuiCol_Header});
  set(shade::with_alpha(shade::accent, 110), {ImGuiCol_TextSelectedBg, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
  set(shade::accent, {ImGuiCol_CheckMark, ImGuiCol_NavCursor, ImGuiCol_DragDropTarget});
  set(IM_COL32(0, 0, 0, 0), {ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg});
  set(IM_COL32(0, 0, 0, 128), {ImGuiCol_ModalWindowDimBg});
}

}  // namespace

Kit& kit() { return *static_cast<Kit*>(ImGui::GetIO().UserData); }

void install_kit(Kit& shared) {
  ImGuiIO& io = ImGui::GetIO();
  io.UserData = &shared;
  io.IniFilename = nullptr;
  io.ConfigInputTextCursorBlink = false;  // A blinking caret would keep an idle editor drawing.
  io.ConfigDragClickToInputText = true;
  io.ConfigDebugHighlightIdConflicts = false;
  io.MouseDragThreshold = 4;
  add_font_with_icons(embedded::regular_font());
  shared.strong = add_font_with_icons(embedded::semibold_font());
}

void apply_theme(float scale) {
  ImGuiStyle style;
  style.WindowPadding = {8, 8};
  style.FramePadding = {8, 5};
  style.ItemSpacing = {6, 6};
  style.ItemInnerSpacing = {4, 4};
  style.ScrollbarSize = 10;
  style.WindowBorderSize = 0;
  style.FrameRounding = 5;
  style.GrabRounding = 4;
  style.WindowRounding = 8;
  style.PopupRounding = 8;
  style.DisabledAlpha = 0.45F;
  style.HoverFlagsForTooltipMouse = ImGuiHoveredFlags_DelayNormal | ImGuiHoveredFlags_AllowWhenDisabled;
  set_colors(style);
  style.ScaleAllSizes(scale);
  style.FontSizeBase = font_size;
  style.FontScaleDpi = scale;
  ImGui::GetStyle() = style;
  kit().scale = scale;
}

void redraw_in(double seconds) {
  const double when = ImGui::GetTime() + seconds;
  kit().redraw_at = std::min(kit().redraw_at.value_or(when), when);
}

}  // namespace troupe::editor

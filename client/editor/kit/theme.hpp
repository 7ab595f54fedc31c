// The editor's one theme: its colours, fonts and scale.
#pragma once

#include <imgui.h>

#include <icons.hpp>
#include <map>
#include <string>

#include "core/base/color.hpp"
#include "core/base/geometry.hpp"

namespace troupe::editor {

namespace shade {
inline constexpr ImU32 window = IM_COL32(19, 20, 25, 255);
inline constexpr ImU32 panel = IM_COL32(29, 31, 38, 255);
inline constexpr ImU32 raised = IM_COL32(43, 46, 57, 255);
inline constexpr ImU32 field = IM_COL32(255, 255, 255, 15);
inline constexpr ImU32 hover = IM_COL32(255, 255, 255, 24);
inline constexpr ImU32 pressed = IM_COL32(255, 255, 255, 36);
inline constexpr ImU32 line = IM_COL32(62, 66, 80, 255);
inline constexpr ImU32 text = IM_COL32(230, 232, 238, 255);
inline constexpr ImU32 muted = IM_COL32(164, 170, 186, 255);
inline constexpr ImU32 faint = IM_COL32(124, 130, 147, 255);
inline constexpr ImU32 accent = IM_COL32(112, 142, 255, 255);
inline constexpr ImU32 primary = IM_COL32(78, 106, 232, 255);
inline constexpr ImU32 danger = IM_COL32(196, 62, 70, 255);
inline constexpr ImU32 selected = IM_COL32(112, 142, 255, 62);
inline constexpr ImU32 good = IM_COL32(96, 204, 148, 255);
inline constexpr ImU32 warning = IM_COL32(244, 186, 84, 255);
inline constexpr ImU32 error = IM_COL32(255, 122, 122, 255);
inline constexpr ImU32 proposal = IM_COL32(200, 150, 255, 255);

constexpr ImU32 with_alpha(ImU32 color, unsigned alpha) {
  return (color & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
}
constexpr ImU32 of(Color color) { return IM_COL32(color.r, color.g, color.b, color.a); }
}  // namespace shade

/// What the widgets share. It hangs on the ImGui context.
struct Kit {
  float scale = 1;
  ImFont* strong = nullptr;
  /// When, on ImGui's clock, something next needs a frame with no input.
  std::optional<double> redraw_at;
  /// What has been typed into the menu that is open.
  std::string menu_text;
  /// Where each named widget was drawn in this frame. Kept only while a script runs.
  std::optional<std::map<std::string, Box, std::less<>>> landmarks;
};

Kit& kit();
/// Loads the fonts into the current ImGui context, and hangs `shared` on it.
void install_kit(Kit& shared);
void apply_theme(float scale);

/// A length in the interface's units, as whole pixels.
inline float px(float units) { return std::round(units * kit().scale); }
inline ImVec2 px(float x, float y) { return {px(x), px(y)}; }
inline ImVec2 im(Vec2 v) { return {static_cast<float>(v.x), static_cast<float>(v.y)}; }
inline Vec2 vec(ImVec2 v) { return {v.x, v.y}; }

void redraw_in(double seconds);

/// Uses the heavy weight, at `size` units if given, until it goes.
class Strong {
 public:
  explicit Strong(float size = 0) { ImGui::PushFont(kit().strong, size); }
  Strong(const Strong&) = delete;
  Strong& operator=(const Strong&) = delete;
  ~Strong() { ImGui::PopFont(); }
};

}  // namespace troupe::editor

#include "client/editor/inspector/rows.hpp"

#include <imgui_internal.h>

#include "client/editor/kit/widgets.hpp"
#include "core/document/prefab.hpp"

namespace troupe::editor {

void draw_section(std::string_view title) {
  gap(2);
  ImGui::Separator();
  ImGui::SetCursorPosX(px(6));
  heading(title);
}

float draw_row_name(std::string_view name, std::string_view help, bool overridden) {
  const float width = std::floor(std::clamp(ImGui::GetWindowWidth() * 0.33F, px(56), px(130)));
  const ImVec2 at = ImGui::GetCursorScreenPos();
  if (overridden) {
    ImGui::GetWindowDrawList()->AddRectFilled(at + px(0, 4), at + ImVec2(px(3), ImGui::GetFrameHeight() - px(4)),
                                              shade::accent, px(1));
  }
  paint_text(at + px(6, 5), name, overridden ? shade::accent : shade::muted, width - px(8));
  ImGui::Dummy({width, ImGui::GetFrameHeight()});
  tooltip(text_width(name) > width - px(8) && name != help ? fmt::format("{}: {}", name, help) : std::string(help));
  ImGui::SameLine(0, 0);
  return std::max(px(40), ImGui::GetContentRegionAvail().x - ImGui::GetFrameHeight());
}

const Json& shown_value(Desk& desk, const Record& record, std::string_view key) {
  const Previews& previews = desk.workspace.previews();
  const auto found = previews.find(record.id);
  const Json* previewed = found != previews.end() ? found->second.if_contains(key) : nullptr;
  if (previewed == nullptr) return value_of(desk.workspace.model(), record, key);
  return previewed->is_null() ? inherited_value(desk.workspace.model(), record, key) : *previewed;
}

void preview_keys(Desk& desk, const Previews& keys) {
  if (ImGui::IsKeyPressed(ImGuiKey_Escape)) return;
  if (desk.previewing_control != ImGui::GetActiveID() && ImGui::GetActiveID() != 0) desk.workspace.commit_previews();
  Previews previews = desk.workspace.previews();
  for (const auto& [id, values] : keys) {
    for (const auto& [key, value] : values) previews[id][key] = value;
  }
  desk.workspace.preview(std::move(previews));
  desk.previewing_control = ImGui::GetActiveID();
}

void draw_override_menu(Desk& desk, const Record& instance, std::string_view key, std::string_view label) {
  align_right(ImGui::GetFrameHeight());
  const bool pressed =
      icon_button(icon::ellipsis, "Overridden here: reset it, or apply it to the prefab", {.color = shade::accent});
  name_item(label, "override:");
  if (!begin_menu_below("override", pressed)) return;
  const std::string id = instance.id.text();
  if (menu_item("Reset to the prefab's value", {icon::rotate_ccw})) {
    desk.workspace.run(plan_of({{"command", "set"}, {"id", id}, {"values", JsonObject{{key, nullptr}}}}));
  } else if (menu_item("Apply to the prefab", {icon::arrow_up_to_line})) {
    desk.workspace.run(plan_of({{"command", "apply_overrides"}, {"id", id}, {"keys", JsonArray{Json(key)}}}));
  }
  ImGui::EndPopup();
}

}  // namespace troupe::editor

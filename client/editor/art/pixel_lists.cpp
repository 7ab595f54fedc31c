// The Outliner for pixel art: its palette, its layers and its animations.
#include <imgui_internal.h>

#include "client/editor/art/art_kit.hpp"
#include "client/editor/kit/kind_icon.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/actions.hpp"
#include "core/base/text.hpp"
#include "core/schema/art_properties.hpp"

namespace troupe::editor {
namespace {

void draw_swatch_menu(Desk& desk, const Record& swatch, const PixelPlace& place) {
  const auto replace = [&](JsonObject step) {
    step["command"] = "replace_color";
    step["id"] = swatch.parent->id.text();
    step["swatch"] = swatch.id.text();
    desk.workspace.run(plan_of(std::move(step)));
  };
  const bool editable = desk.workspace.editable();
  const bool other = place.swatch != &swatch && editable;
  if (menu_item("Paint its pixels with the colour in hand", {.glyph = icon::replace, .enabled = other}))
    replace({{"color", place.swatch->id.text()}});
  if (menu_item("Remove it from the palette", {.glyph = icon::trash, .enabled = editable})) replace({{"remove", true}});
}

void draw_palette(Desk& desk, const art::PixelArt& art, const PixelPlace& place) {
  list_heading("Palette", 2);
  action_button(desk, "Add a colour");
  ImGui::SameLine(0, 0);
  if (begin_menu_below("palettes", icon_button(icon::ellipsis, "Palette files"))) {
    for (const char* title : {"Swap the palette…", "Add colours from a file…"}) action_item(desk, action_named(title));
    ImGui::EndPopup();
  }
  const float side = px(art.swatches.size() > 64 ? 16 : 24);
  const auto columns = static_cast<std::size_t>(std::max(1.F, (ImGui::GetContentRegionAvail().x - px(4)) / side));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
  for (std::size_t index = 0; index < art.swatches.size(); ++index) {
    const Record& swatch = *art.swatches[index];
    const WithId id(swatch.id.text());
    index % columns != 0 ? ImGui::SameLine() : ImGui::SetCursorPosX(px(4));
    if (ImGui::InvisibleButton("swatch", {side, side})) {
      desk.art->go_to(swatch);
      desk.workspace.selection.set({swatch.id});
    }
    const Color color = art.color_of(art.value_of(swatch));
    name_item(color.text(), "color:");
    reorder_by_dragging(desk.workspace, swatch, true);
    tooltip(swatch.get(props::name).empty() ? color.text() : fmt::format("{} {}", swatch.title(), color.text()));
    const ImRect box(ImGui::GetItemRectMin() + px(1, 1), ImGui::GetItemRectMax() - px(1, 1));
    ImGui::RenderColorRectWithAlphaCheckerboard(&list, box.Min, box.Max, shade::of(color), side / 4, {}, px(3));
    if (&swatch == place.swatch && !desk.art->loose_color) {
      list.AddRect(box.Min + px(1, 1), box.Max - px(1, 1), shade::window, px(3), px(2));
      list.AddRect(box.Min - px(1, 1), box.Max + px(1, 1), IM_COL32_WHITE, px(4), px(2));
    }
    if (ImGui::IsItemHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) ImGui::OpenPopup("context");
    if (!begin_menu("context")) continue;
    draw_swatch_menu(desk, swatch, place);
    ImGui::EndPopup();
  }
  ImGui::PopStyleVar();
  gap(6);
}

void draw_plain_rows(Desk& desk, const std::vector<const Record*>& parts) {
  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>(parts.size())); clipper.Step();) {
    for (const Record* part :
         std::span(parts).subspan(clipper.DisplayStart, clipper.DisplayEnd - clipper.DisplayStart)) {
      const WithId id(part->id.text());
      const ListRow row =
          list_row("row:", part->title(), ImGui::GetFrameHeight(), desk.workspace.selection.contains(part->id));
      paint_text(row.at + px(6, 5), kind_icon(*part), shade::muted);
      paint_text(row.at + px(28, 5), part->title(), shade::text, row.size.x - px(32));
      if (row.clicked) desk.workspace.selection.set({part->id});
    }
  }
}

}  // namespace

void draw_pixel_lists(Desk& desk, const Record& record) {
  const art::PixelArt art(record, desk.workspace.shown_keys());
  const PixelPlace place = desk.art->place_in(desk.workspace, art);
  draw_palette(desk, art, place);
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, px(1));
  list_heading("Layers", 2);
  action_button(desk, "Merge the layer down");
  ImGui::SameLine(0, 0);
  action_button(desk, "Add a layer");
  for (const Record* layer : art.layers | std::views::reverse) {
    if (layer_row(desk, *layer, icon::layers, layer == place.layer)) desk.workspace.selection.set({layer->id});
  }
  std::vector<const Record*> animations;
  std::vector<const Record*> slices;
  for (const Record* part : record.children) {
    if (part->is("animation")) animations.push_back(part);
    if (part->get(props::slice_of)) slices.push_back(part);
  }
  gap(6);
  list_heading("Animations", 1);
  action_button(desk, "Add an animation of the frames");
  draw_plain_rows(desk, animations);
  if (!slices.empty()) list_heading("Slices", 0);
  draw_plain_rows(desk, slices);
  ImGui::PopStyleVar();
}

}  // namespace troupe::editor

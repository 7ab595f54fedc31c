// A texture's tab: the image with its frames, a row of tools, and a pane for the tool in hand and the animations.
#include <imgui_internal.h>

#include "client/editor/art/art_kit.hpp"
#include "client/editor/assets/library.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/actions.hpp"
#include "client/editor/tabs/asset_tab.hpp"
#include "client/editor/tabs/texture/slicer.hpp"
#include "client/editor/tabs/texture/tools.hpp"
#include "core/base/text.hpp"
#include "core/commands/placement.hpp"
#include "core/commands/step.hpp"
#include "core/scene/tracing.hpp"
#include "core/schema/asset_properties.hpp"

namespace troupe::editor {
namespace {

struct ToolRow {
  TextureTool tool;
  std::string_view title;
  std::string_view glyph;
  ImGuiKey key;
  std::string_view advice;
};
constexpr ToolRow tools[] = {
    {TextureTool::frames, "Frames", icon::crop, ImGuiKey_V,
     "Drag on the image to draw a frame, or with Alt over another. Shift+drag selects several."},
    {TextureTool::grid, "Slice by grid", icon::grid_3x3, ImGuiKey_G, ""},
    {TextureTool::pivot, "Pivot", icon::crosshair, ImGuiKey_P, "Drag the point that sprites stand on and turn about."},
    {TextureTool::nine_slice, "Nine-slice", icon::frame, ImGuiKey_N,
     "Drag the four lines. The corners keep their size when a sprite is given its own."},
    {TextureTool::sort_line, "Sort line", icon::arrow_down_to_line, ImGuiKey_S,
     "Drag the line to where it meets the ground, for sorting by Y."},
    {TextureTool::outline, "Collision outline", icon::pentagon, ImGuiKey_O,
     "Drag a corner, or an edge's dot to add one. Double-click removes a corner."}};

float full_width() { return std::max(1.F, ImGui::GetContentRegionAvail().x); }

/// Paints `picture` as a sprite of `size` would be, as large as fits `room`.
void paint_fitted(Desk& desk, const TextureSheet& sheet, const Picture& picture, Vec2 size, ImVec2 at, ImVec2 room) {
  ImGui::GetWindowDrawList()->AddRectFilled(at, at + room, shade::line, px(4));
  if (!sheet.image) return;
  double zoom = 0.92 * std::min(room.x / size.x, room.y / size.y);
  if (zoom > 1) zoom = std::floor(zoom);
  const ImVec2 corner = ImFloor(at + (room - im(size * zoom)) / 2);
  for (const PicturePart& part : parts_of(picture, *sheet.image, size)) {
    const Vec2 from{1.0 * part.area.x, 1.0 * part.area.y};
    paint_pixels(desk, sheet.image, {from, from + Vec2{1.0 * part.area.width, 1.0 * part.area.height}},
                 corner + im(part.box.min * zoom), corner + im(part.box.max * zoom), picture.smooth);
  }
}

class TextureTab : public AssetTab {
 public:
  using AssetTab::AssetTab;

  void draw(const Record& texture) override {
    const ImVec2 size = ImGui::GetWindowSize();
    const float top = ImGui::GetFrameHeight() + px(8);
    const float pane = std::min(px(220), std::floor(size.x * 0.45F));
    draw_toolbar(texture, top);
    ImGui::SetCursorPos({size.x - pane, top});
    ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetCursorScreenPos(), ImGui::GetWindowPos() + size, shade::panel);
    ImGui::SetCursorPosX(size.x - pane + px(10));
    ImGui::BeginChild("pane", {-px(8), -px(4)});
    draw_pane(TextureSheet(workspace, texture));
    ImGui::EndChild();
    ImGui::SetCursorPos({0, top});
    draw_canvas(texture, {size.x - pane, size.y - top});
  }

  bool take_keys(const Record& texture) override {
    const TextureSheet sheet(workspace, texture);
    if (gestures_.take_keys(sheet)) return true;
    if (gestures_.tool == TextureTool::grid && ImGui::IsKeyChordPressed(ImGuiKey_Escape)) {
      take_up(TextureTool::frames, sheet);
      return true;
    }
    const auto* row = std::ranges::find_if(tools, [](const ToolRow& one) { return ImGui::IsKeyChordPressed(one.key); });
    if (row != std::end(tools)) take_up(row->tool, sheet);
    return row != std::end(tools);
  }

  bool take_files(const Record& texture, const std::vector<std::filesystem::path>& paths) override {
    constexpr std::array<std::string_view, 3> images{".png", ".jpg", ".jpeg"};
    if (paths.size() != 1 || !std::ranges::contains(images, lowered(paths.front().extension().string()))) return false;
    replace_image(desk, texture.id, paths.front());
    return true;
  }

  void leave() override { gestures_.cancel(); }

 private:
  void take_up(TextureTool tool, const TextureSheet& sheet) {
    gestures_.cancel();
    gestures_.tool = tool;
    if (tool == TextureTool::grid) slicer_.guess(sheet);
  }

  void draw_toolbar(const Record& texture, float height) {
    const ImVec2 corner = ImGui::GetWindowPos();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, corner + ImVec2(ImGui::GetWindowWidth(), height), shade::panel);
    ImGui::SetCursorPos(px(6, 4));
    for (const ToolRow& row : tools) {
      if (tool_button(row.glyph, row.title, row.tool == gestures_.tool, ImGui::GetKeyName(row.key)))
        take_up(row.tool, TextureSheet(workspace, texture));
    }
    ImGui::SameLine(0, px(12));
    ImGui::BeginDisabled(!workspace.editable());
    if (begin_dropdown("Sampling", capitalized(texture.get(props::filter)), px(94))) {
      for (const Text filter : props::filters) {
        if (!menu_item(capitalized(filter), {filter == texture.get(props::filter) ? icon::check : ""})) continue;
        set_on(workspace, {&texture}, {{props::filter.key, filter}}, "Set the filter of");
      }
      ImGui::EndPopup();
    }
    ImGui::EndDisabled();
    ImGui::SameLine(0, px(4));
    if (icon_button(icon::image_up, "Replace the image…", {.enabled = workspace.editable()})) {
      pick_replacement(desk, texture.id);
    }
    ImGui::SameLine(0, px(2));
    const Action& make_tileset = action_named("Make a tileset");
    if (icon_button(make_tileset.glyph, make_tileset.title, {.enabled = workspace.editable()})) {
      workspace.selection.set({texture.id});
      if (make_tileset.enabled(desk)) make_tileset.run(desk);
    }
    ImGui::SameLine(0, px(2));
    action_button(desk, "Edit as pixel art");
    align_right(ImageCanvas::zoom_controls_width() + px(6));
    canvas_.zoom_controls();
  }

  void draw_canvas(const Record& texture, ImVec2 size) {
    // A button above may have brought another tab forward, whose camera is not for this.
    if (workspace.front() != &texture || !texture.is("texture")) return ImGui::Dummy({0, 0});
    const TextureSheet before(workspace, texture);
    const Box whole = before.area(texture);
    canvas_.begin("Texture view", size, whole);
    gestures_.update(before);
    const TextureSheet sheet(workspace, texture);
    canvas_.paint_plate(whole);
    if (sheet.image) {
      canvas_.paint_image(sheet.image, {{}, {1.0 * sheet.image->width, 1.0 * sheet.image->height}}, whole,
                          texture.get(props::filter) == "smooth");
    } else {
      const bool coming = workspace.images.loading() && !texture.get(props::file).empty();
      paint_centered(canvas_.to_window(whole.center()), coming ? "Loading…" : "No image: drop one here", shade::text);
    }
    gestures_.tool == TextureTool::grid ? slicer_.paint(sheet, canvas_) : gestures_.paint(sheet);
    std::string status = fmt::format("{} × {}", whole.max.x, whole.max.y);
    if (canvas_.hovered() && whole.contains(canvas_.pointer())) {
      status += fmt::format("  ·  {:.0f}, {:.0f}", std::floor(canvas_.pointer().x), std::floor(canvas_.pointer().y));
    }
    paint_status(workspace.camera, status);
    canvas_.end();
    draw_menu(sheet);
  }

  void draw_menu(const TextureSheet& sheet) {
    if (canvas_.menu_asked() && !gestures_.laying_outline()) {
      const Record* frame = sheet.frame_at(canvas_.pointer());
      if (frame == nullptr) workspace.selection.set({});
      if (frame != nullptr && !workspace.selection.contains(frame->id)) workspace.selection.set({frame->id});
      ImGui::OpenPopup("context");
    }
    if (!begin_menu("context")) return;
    if (menu_item("Where is this used?", {icon::link})) {
      show_uses(desk, std::ranges::to<std::vector>(sheet.subjects | std::views::transform(&Record::id)));
    }
    if (menu_item("Show in Assets", {icon::images})) show_in_assets(desk, sheet.subjects.back()->id);
    if (!sheet.chosen.empty()) {
      ImGui::Separator();
      for (const std::string_view title : {"Rename", "Duplicate", "Delete"}) action_item(desk, action_named(title));
    }
    ImGui::EndPopup();
  }

  void draw_pane(const TextureSheet& sheet) {
    const ToolRow& row = *std::ranges::find(tools, gestures_.tool, &ToolRow::tool);
    heading(row.title);
    if (row.tool == TextureTool::grid) {
      if (slicer_.draw_form(sheet)) take_up(TextureTool::frames, sheet);
      return;
    }
    if (row.tool != TextureTool::frames) {
      paragraph(sheet.chosen.empty() ? "Of the whole texture" : "Of " + subject(sheet.chosen), shade::text);
    }
    paragraph(gestures_.laying_outline() ? "Click each corner. Enter, or the first corner, closes it." : row.advice);
    ImGui::BeginDisabled(!workspace.editable());
    if (row.tool == TextureTool::frames && button("Slice by grid…", {Tone::plain, icon::grid_3x3, full_width()})) {
      take_up(TextureTool::grid, sheet);
    }
    if (row.tool == TextureTool::pivot) draw_pivots(sheet);
    if (row.tool == TextureTool::nine_slice) draw_nine_slice(sheet);
    if (row.tool == TextureTool::sort_line) draw_reset(sheet, {props::sort_line.key}, "Reset the sort line of");
    if (row.tool == TextureTool::outline) draw_outline_controls(sheet);
    ImGui::EndDisabled();
    gap(4);
    ImGui::Separator();
    draw_animations(sheet);
  }

  void draw_reset(const TextureSheet& sheet, std::initializer_list<std::string_view> keys, std::string_view verb,
                  std::string_view title = "Reset") {
    JsonObject values;
    bool any = false;
    for (const std::string_view key : keys) {
      values[key] = nullptr;
      for (const Record* record : sheet.subjects) any = any || record->values.contains(key);
    }
    if (button(title, {.width = full_width(), .enabled = any})) set_on(workspace, sheet.subjects, values, verb);
  }

  void draw_pivots(const TextureSheet& sheet) {
    if (const auto pivot = anchor_buttons(sheet.picture(*sheet.subjects.back()).pivot))
      set_on(workspace, sheet.subjects, {{props::picture_pivot.key, to_json(*pivot)}}, "Move the pivot of");
    draw_reset(sheet, {props::picture_pivot.key}, "Reset the pivot of");
  }

  void draw_nine_slice(const TextureSheet& sheet) {
    const Picture picture = sheet.picture(*sheet.subjects.back());
    const ImVec2 room{full_width(), px(96)};
    paint_fitted(desk, sheet, picture, picture.size * Vec2{3, 1.5}, ImGui::GetCursorScreenPos(), room);
    ImGui::Dummy(room);
    draw_reset(sheet, {props::slice_start.key, props::slice_end.key}, "Reset the nine-slice of");
  }

  void draw_outline_controls(const TextureSheet& sheet) {
    if (button("Trace from alpha",
               {Tone::primary, icon::wand_sparkles, full_width(), sheet.image && !tracing_.busy()})) {
      trace(sheet);
    }
    whole_numbers("Tolerance", {{"Tolerance", &tolerance_}}, 0);
    tooltip("How many pixels a traced outline may stray, to save corners");
    if (button("Draw", {Tone::plain, icon::pen_tool, std::floor(full_width() / 2)})) gestures_.begin_outline();
    ImGui::SameLine(0, px(4));
    draw_reset(sheet, {props::outline.key}, "Clear the outline of", "Clear");
  }

  void trace(const TextureSheet& sheet) {
    struct Subject {
      RecordId id;
      Box area;
      Vec2 trimmed;
    };
    std::vector<Subject> subjects;
    for (const Record* record : sheet.subjects) {
      subjects.push_back({record->id, sheet.area(*record), sheet.area(*record).min - sheet.extent(*record).min});
    }
    tracing_.run(
        [image = sheet.image, subjects, how = Tracing{.tolerance = tolerance_}](const std::stop_token&) {
          JsonObject each;
          for (const Subject& one : subjects) {
            std::vector<Vec2> corners = trace_outline(*image, one.area, how);
            for (Vec2& corner : corners) corner = corner + one.trimmed;
            if (!corners.empty()) each[one.id.text()] = JsonObject{{props::outline.key, points_json(corners)}};
          }
          return each;
        },
        [this, sentence = "Trace the outline of " + subject(sheet.subjects)](JsonObject each) {
          if (each.empty()) return workspace.log.add(Level::info, "Nothing there is solid enough to trace.");
          workspace.run(plan_of({{"command", "set_each"}, {"values", std::move(each)}}, sentence));
        });
  }

  void draw_animations(const TextureSheet& sheet) {
    heading("Animations");
    align_right(ImGui::GetFrameHeight());
    const bool possible = workspace.editable() && sheet.frames.size() > 1;
    if (icon_button(icon::plus, "Add an animation", {.enabled = possible})) add_animation(sheet);
    if (sheet.animations.empty()) paragraph("Select a run of frames, and add an animation of them.", shade::faint);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(sheet.animations.size()), px(52));
    while (clipper.Step()) {
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
        draw_animation(sheet, *sheet.animations[static_cast<std::size_t>(i)]);
      }
    }
    ImGui::PopStyleVar();
  }

  void draw_animation(const TextureSheet& sheet, const Record& animation) {
    const WithId id(animation.id.text());
    const ListRow row = list_row("animation:", animation.title(), px(52), workspace.selection.contains(animation.id));
    if (row.clicked) workspace.selection.set({animation.id});
    tooltip("It plays while it is pointed at or selected. The inspector has its direction and frames.");
    Reel reel = sheet.reel(animation);
    reel.stops_at = Reel{}.stops_at;
    const bool playing = reel.animated() && (row.hovered || workspace.selection.contains(animation.id));
    const double now = playing ? ImGui::GetTime() * 1000 : 0;
    if (playing) redraw_in(std::max(1.0 / 60, (reel.next_change(now) - now) / 1000));
    paint_fitted(desk, sheet, reel.at(now), reel.at(now).size, row.at + px(4, 4), px(44, 44));
    paint_text(row.at + px(56, 7), animation.title(), shade::text, row.size.x - px(60));
    const double seconds = reel.animated() ? reel.ends.back() / 1000 : 0;
    paint_text(row.at + px(56, 26), fmt::format("{}, {:.2f} s", counted(reel.pictures.size(), "frame"), seconds),
               shade::faint, row.size.x - px(60));
  }

  void add_animation(const TextureSheet& sheet) {
    const Records& run = sheet.chosen.size() > 1 ? sheet.chosen : sheet.frames;
    const auto [first, last] = std::ranges::minmax(run, SiblingOrder{});
    const JsonObject values{{props::first_frame.key, first->id.text()}, {props::last_frame.key, last->id.text()}};
    workspace.run(plan_of({{"command", "create"},
                           {"kind", "animation"},
                           {"parent", sheet.texture.id.text()},
                           {"name", FreeNames(sheet.texture.children).take("Animation")},
                           {"values", values}}));
  }

  ImageCanvas canvas_{desk, workspace.camera};
  TextureGestures gestures_{workspace, canvas_};
  Slicer slicer_{desk};
  double tolerance_ = 1;
  Errands tracing_{desk.shell.tasks};
};

}  // namespace

std::unique_ptr<AssetTab> texture_tab(Desk& desk) { return std::make_unique<TextureTab>(desk); }

}  // namespace troupe::editor

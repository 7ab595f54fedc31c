// The page of a tileset's tab on which a tile is given the tiles that it shows in turn.
#include <imgui_internal.h>

#include "client/editor/inspector/rows.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/tiles/tile_edits.hpp"
#include "client/editor/tiles/tileset_page.hpp"
#include "core/schema/asset_properties.hpp"
#include "core/schema/tile_properties.hpp"

namespace troupe::editor {
namespace {

using Frames = std::vector<TileFrame>;

Json frames_json(const Frames& frames) {
  JsonArray list;
  for (const TileFrame& frame : frames) list.push_back(JsonObject{{"tile", frame.tile.text()}, {"ms", frame.ms}});
  return frames.empty() ? Json() : Json(std::move(list));
}

class AnimationPage : public TilesetPage {
 public:
  using TilesetPage::TilesetPage;

  void draw(const OpenTileset& open) override {
    if (open.chosen.size() != 1 || !workspace.editable()) adding_ = false;
    if (open.chosen.empty()) {
      return empty_state(icon::film, "Select a tile", "Or select several, to make the first show them all in turn.");
    }
    heading(tiles_title(open.chosen));
    ImGui::BeginDisabled(!workspace.editable());
    open.chosen.size() > 1 ? offer_to_animate(open) : draw_frames(open, *open.chosen.begin());
    ImGui::EndDisabled();
  }

  bool take_pointer(const OpenTileset& open, const ImageCanvas& canvas) override {
    if (!adding_ || open.chosen.size() != 1) return false;
    const auto tile = canvas.hovered() ? open.sheet.tile_at(canvas.pointer()) : std::nullopt;
    if (tile) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    if (tile && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
      Frames frames = open.sheet.tileset().data(*open.chosen.begin()).animation;
      frames.push_back({*tile, frames.empty() ? props::duration.initial : frames.back().ms});
      store(open, frames, "Add a frame");
    }
    return true;
  }

  void paint(const OpenTileset& open, const ImageCanvas& canvas) override {
    for_described_tiles(open.sheet, canvas, [&](TileId, const TileData& data, const Box& box) {
      if (data.animation.empty()) return;
      const ImVec2 at = canvas.to_window(box.max) - px(8, 8);
      ImGui::GetWindowDrawList()->AddCircleFilled(at, px(7), shade::primary);
      ImGui::GetWindowDrawList()->AddTriangleFilled(at + px(-2, -4), at + px(4, 0), at + px(-2, 4), IM_COL32_WHITE);
    });
  }

  bool take_keys(const OpenTileset&) override {
    return ImGui::IsKeyPressed(ImGuiKey_Escape, false) && std::exchange(adding_, false);
  }
  void leave() override { adding_ = false; }

 private:
  void store(const OpenTileset& open, const Frames& frames, std::string_view sentence) {
    workspace.land(set_plan(open.record.id,
                            {{open.chosen.begin()->key(props::tile_animation.key), frames_json(frames)}}, sentence));
  }

  void offer_to_animate(const OpenTileset& open) {
    paragraph(fmt::format("Tile {} can show these in turn, in reading order.", open.chosen.begin()->text()));
    if (!button("Animate them", {Tone::primary, icon::film})) return;
    Frames frames;
    for (const TileId tile : open.chosen) frames.push_back({tile, props::duration.initial});
    store(open, frames, "Animate a tile");
    open.chosen = {frames.front().tile};
  }

  /// Returns the index of the frame on show.
  std::size_t draw_preview(const Tileset& tileset, TileId tile, const Frames& frames) {
    double total = 0;
    for (const TileFrame& frame : frames) total += frame.ms;
    const bool plays = playing_ && frames.size() > 1 && total > 0;
    const double now = plays ? std::fmod(ImGui::GetTime() * 1000, total) : 0;
    const std::size_t index = frames.empty() ? 0 : frame_index_at(frames, now);
    if (plays) {
      double end = 0;
      for (const TileFrame& frame : std::span(frames).first(index + 1)) end += frame.ms;
      redraw_in(std::max(end - now, 10.0) / 1000);
    }
    const TileId shown = frames.empty() ? tile : frames[index].tile;
    paint_tile_icon(desk, tileset, shown, ImGui::GetCursorScreenPos(), px(80));
    ImGui::Dummy(px(80, 80));
    name_item(shown.text(), "showing:");
    ImGui::SameLine();
    ImGui::BeginGroup();
    if (button(adding_ ? "Done" : "Add frames",
               {adding_ ? Tone::primary : Tone::plain, adding_ ? icon::check : icon::plus})) {
      adding_ = !adding_;
    }
    if (frames.size() > 1) {
      if (icon_button(playing_ ? icon::pause : icon::play, playing_ ? "Pause" : "Play")) playing_ = !playing_;
      ImGui::SameLine();
      label(fmt::format("{} ms", total), shade::muted);
    }
    ImGui::EndGroup();
    return index;
  }

  void draw_frames(const OpenTileset& open, TileId tile) {
    const Tileset& tileset = open.sheet.tileset();
    const Frames& frames = tileset.data(tile).animation;
    const WithId tile_id(tile.text());
    const std::size_t shown = draw_preview(tileset, tile, frames);
    if (adding_ || frames.empty())
      paragraph(adding_ ? "Click tiles to add them." : "This tile has no frames, and is still.");
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(frames.size()));
    while (clipper.Step()) {
      for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
        const WithId id(row);
        draw_frame(open, frames, static_cast<std::size_t>(row), std::cmp_equal(row, shown));
      }
    }
    if (frames.size() < 2) return;
    const auto other = [&](const TileFrame& frame) { return frame.ms != frames[0].ms; };
    if (std::ranges::none_of(frames, other) || !button("All as long as the first")) return;
    Frames even = frames;
    for (TileFrame& frame : even) frame.ms = frames[0].ms;
    store(open, even, "Set the frames' durations");
  }

  void draw_frame(const OpenTileset& open, const Frames& frames, std::size_t index, bool shown) {
    const float side = ImGui::GetFrameHeight();
    const ImVec2 at = ImGui::GetCursorScreenPos();
    paint_tile_icon(desk, open.sheet.tileset(), frames[index].tile, at, side);
    if (shown) ImGui::GetWindowDrawList()->AddRect(at, at + ImVec2(side, side), shade::accent, px(3));
    ImGui::Dummy({side, side});
    tooltip("Tile " + frames[index].tile.text());
    ImGui::SameLine();
    const std::string name = fmt::format("Frame {}", index + 1);
    Field field = *find_kind("frame")->field(props::duration.key);
    field.label = name;
    const float width = std::max(px(40), ImGui::GetContentRegionAvail().x - 3 * side - px(28));
    if (const auto edit = field_control(desk, field, {Json(frames[index].ms)}, width)) {
      Frames changed = frames;
      changed[index].ms = as_number(&edit->value).value_or(props::duration.initial);
      preview_keys(desk, {{open.record.id, tile_values(open.chosen, props::tile_animation.key, frames_json(changed))}});
    }
    ImGui::SameLine(0, px(4));
    label("ms", shade::faint);
    const auto pressed = [&](std::string_view glyph, std::string_view title, bool enabled) {
      ImGui::SameLine(0, 0);
      const bool chosen = icon_button(glyph, title, {.enabled = enabled});
      name_item(fmt::format("{} {}", title, index + 1));
      return chosen;
    };
    const bool earlier = pressed(icon::chevron_up, "Show earlier", index > 0);
    const bool later = pressed(icon::chevron_down, "Show later", index + 1 < frames.size());
    const bool removed = pressed(icon::x, "Remove frame", true);
    if (!earlier && !later && !removed) return;
    Frames changed = frames;
    if (removed) {
      changed.erase(changed.begin() + static_cast<std::ptrdiff_t>(index));
    } else {
      std::swap(changed[index], changed[earlier ? index - 1 : index + 1]);
    }
    store(open, changed, removed ? "Remove a frame" : "Move a frame");
  }

  bool adding_ = false;
  bool playing_ = true;
};

}  // namespace

std::unique_ptr<TilesetPage> animation_page(Desk& desk) { return std::make_unique<AnimationPage>(desk); }

}  // namespace troupe::editor

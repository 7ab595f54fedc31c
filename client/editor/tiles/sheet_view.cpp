#include "client/editor/tiles/sheet_view.hpp"

#include "client/editor/kit/widgets.hpp"
#include "core/schema/tile_properties.hpp"
#include "core/tiles/autotile.hpp"
#include "core/tiles/brushes.hpp"

namespace troupe::editor {
namespace {

/// Where the pixels of a picture go when the whole tile, with what was trimmed off, fills `place`.
Box drawn_part(const TilePicture& picture, const Box& place) {
  const Vec2 scale{place.size().x / picture.size.x, place.size().y / picture.size.y};
  return {place.min + picture.inset * scale, place.min + (picture.inset + picture.area.size()) * scale};
}

void paint_sheet_grid(const ImageCanvas& canvas, const TileSheet& sheet, const CellBox& slots) {
  const Vec2 size = sheet.tileset().tile_size * canvas.camera().zoom;
  if (slots.empty() || std::min(size.x, size.y) < 5) return;
  const Box all{sheet.slot_box(slots.min).min, sheet.slot_box(slots.max).max};
  const auto line = [&](Vec2 from, Vec2 to) {
    ImGui::GetWindowDrawList()->AddLine(canvas.to_window(from), canvas.to_window(to), IM_COL32(150, 154, 168, 130));
  };
  const bool spaced = sheet.tileset().spacing > 0;
  for (int x = slots.min.x; x <= slots.max.x; ++x) {
    const Box box = sheet.slot_box({x, 0});
    if (spaced || x == slots.min.x) line({box.min.x, all.min.y}, {box.min.x, all.max.y});
    line({box.max.x, all.min.y}, {box.max.x, all.max.y});
  }
  for (int y = slots.min.y; y <= slots.max.y; ++y) {
    const Box box = sheet.slot_box({0, y});
    if (spaced || y == slots.min.y) line({all.min.x, box.min.y}, {all.max.x, box.min.y});
    line({all.min.x, box.max.y}, {all.max.x, box.max.y});
  }
}

}  // namespace

void paint_sheet(Desk& desk, const ImageCanvas& canvas, const TileSheet& sheet, std::string_view prefix) {
  const Tileset& tileset = sheet.tileset();
  const CellBox slots = sheet.slots_in(canvas.camera().seen());
  if (tileset.sheet) {
    canvas.paint_plate(sheet.content());
    canvas.paint_image(desk.workspace.image(tileset.sheet->file, tileset.sheet->drawn), tileset.sheet->area,
                       drawn_part(*tileset.sheet, sheet.content()), tileset.sheet->smooth);
    paint_sheet_grid(canvas, sheet, slots);
  } else {
    for (const TileId tile : sheet.tiles_in(slots)) {
      const Box slot = sheet.slot_box(sheet.slot_of(tile));
      ImGui::GetWindowDrawList()->AddRectFilled(canvas.to_window(slot.min), canvas.to_window(slot.max), shade::raised);
      const TilePicture picture = tileset.picture(tile);
      if (picture.file.empty() && !picture.drawn) {
        paint_centered(canvas.to_window(slot.center()), icon::image_off, shade::faint);
        continue;
      }
      canvas.paint_image(desk.workspace.image(picture.file, picture.drawn), picture.area,
                         drawn_part(picture, sheet.tile_box(tile)), picture.smooth);
    }
  }
  constexpr std::int64_t most_named = 256;
  if (!kit().landmarks || slots.width() * slots.height() > most_named) return;
  for (const TileId tile : sheet.tiles_in(slots)) {
    const Box box = sheet.tile_box(tile);
    name_area(std::string(prefix) + tile.text(), canvas.to_window(box.min), canvas.to_window(box.max));
  }
}

void paint_chosen(const ImageCanvas& canvas, const TileSheet& sheet, const TileIds& tiles) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const CellBox seen = sheet.slots_in(canvas.camera().seen());
  constexpr std::array<Cell, 4> beyond{{{0, -1}, {1, 0}, {0, 1}, {-1, 0}}};
  for (const TileId tile : tiles) {
    const Cell slot = sheet.slot_of(tile);
    if (!seen.contains(slot)) continue;
    const auto corners = sheet.slot_box(slot).corners();
    list.AddRectFilled(canvas.to_window(corners[0]), canvas.to_window(corners[2]),
                       shade::with_alpha(shade::accent, 80));
    for (std::size_t side = 0; side < corners.size(); ++side) {
      const auto neighbour = sheet.tile_in(slot + beyond.at(side));
      if (neighbour && tiles.contains(*neighbour) && !sheet.collection()) continue;
      list.AddLine(canvas.to_window(corners.at(side)), canvas.to_window(corners.at((side + 1) % 4)), IM_COL32_WHITE,
                   px(2));
    }
  }
}

void paint_tile_icon(Desk& desk, const Tileset& tileset, TileId tile, ImVec2 top_left, float side) {
  const TilePicture picture = tileset.picture(tile);
  const ImVec2 center = top_left + ImVec2(side, side) / 2;
  ImGui::GetWindowDrawList()->AddRectFilled(top_left, top_left + ImVec2(side, side), shade::window, px(3));
  const auto image = desk.workspace.image(picture.file, picture.drawn);
  if (!image) return paint_centered(center, icon::image_off, shade::faint);
  const Vec2 half = picture.size * (side / 2 / std::max({picture.size.x, picture.size.y, 1.0}));
  const Box place = drawn_part(picture, {vec(center) - half, vec(center) + half});
  paint_pixels(desk, image, picture.area, im(place.min), im(place.max), picture.smooth);
}

void paint_terrain_icon(Desk& desk, const Tileset& tileset, const Record& terrain, ImVec2 top_left, float side) {
  if (const auto tile = terrain_icon(tileset, terrain.id)) return paint_tile_icon(desk, tileset, *tile, top_left, side);
  ImGui::GetWindowDrawList()->AddRectFilled(top_left, top_left + ImVec2(side, side),
                                            shade::of(terrain.get(props::terrain_color)), px(3));
}

bool TileChooser::update(const ImageCanvas& canvas, const TileSheet& sheet, TileIds& tiles) {
  const ImGuiIO& io = ImGui::GetIO();
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left) || !ImGui::IsMousePosValid()) {
    end_.reset();
    return false;
  }
  const Cell slot = sheet.slot_near(canvas.pointer());
  if (canvas.hovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
    const auto tile = sheet.tile_at(canvas.pointer());
    if (!tile) return false;
    if (!io.KeyShift || tiles.empty()) start_ = slot;
    before_ = io.KeyCtrl ? tiles : TileIds();
    removes_ = before_.contains(*tile);
  } else if (!end_ || end_ == slot) {
    return false;
  }
  end_ = slot;
  tiles = before_;
  for (const TileId tile : sheet.tiles_in(box_between(start_, slot))) {
    removes_ ? void(tiles.erase(tile)) : void(tiles.insert(tile));
  }
  return true;
}

}  // namespace troupe::editor

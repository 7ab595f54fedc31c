// The palette: which layer is painted, and with which tiles or terrain.
#include <imgui_internal.h>

#include "client/editor/kit/widgets.hpp"
#include "client/editor/panels/actions.hpp"
#include "client/editor/panels/panels.hpp"
#include "client/editor/project/edits.hpp"
#include "client/editor/tiles/sheet_view.hpp"
#include "client/editor/tiles/tile_edits.hpp"
#include "core/base/text.hpp"
#include "core/document/drawn_assets.hpp"
#include "core/schema/drawing_properties.hpp"
#include "core/schema/tile_properties.hpp"

namespace troupe::editor {
namespace {

class TilePalette : public Panel {
 public:
  using Panel::Panel;

  void draw() override {
    const auto tileset = tiles_.tileset();
    if (tileset == nullptr) return draw_first_steps();
    if (!sheet_ || &sheet_->tileset() != tileset.get()) take(tileset);
    draw_layer_row();
    draw_tileset_row(*tileset);
    offer_to_fit(*tileset);
    draw_terrains(*tileset);
    draw_tiles(*sheet_);
  }

 private:
  void take(const std::shared_ptr<const Tileset>& tileset) {
    const TileSheet sheet(tileset);
    if (!sheet_ || sheet_->tileset().id != tileset->id) {
      if (sheet_) views_[sheet_->tileset().id] = camera_;
      const auto known = views_.find(tileset->id);
      unplaced_ = known == views_.end();
      if (!unplaced_) camera_.look_at(known->second.center, known->second.zoom);
    } else if (sheet_->content() != sheet.content()) {
      unplaced_ = true;
    }
    sheet_ = sheet;
  }

  /// From the top left, and as wide as the panel unless the tiles would be too small to tell apart.
  void place(const TileSheet& sheet) {
    const Vec2 border{px(6), px(6)};
    const Vec2 tile = sheet.slot_box({}).size();
    const double longer = std::max(tile.x, tile.y);
    const double fitted = (camera_.area.size().x - 2 * border.x) / sheet.content().size().x;
    const double zoom = std::clamp(fitted, px(14) / longer, px(96) / longer);
    camera_.look_at((camera_.area.size() / 2 - border) / zoom, zoom);
  }

  static void center_next(float width) { ImGui::SetCursorPosX(std::max(0.F, (ImGui::GetWindowWidth() - width) / 2)); }

  void draw_first_steps() {
    empty_state(
        icon::grid_2x2, "No tilesets yet",
        "A tileset cuts an image into tiles to paint with. Make one from an image, or import a Tiled or LDtk map.");
    if (!workspace.editable()) return;
    center_next(button_width("New tileset", true));
    if (begin_menu_below("textures", button("New tileset", {Tone::primary, icon::plus}))) {
      texture_items();
      ImGui::EndPopup();
    }
  }

  void texture_items() {
    for (const Record* texture : workspace.model().listed(Family::asset)) {
      if (!is_image_asset(*texture)) continue;
      const WithId id(texture->id.text());
      const bool pressed = menu_item(fmt::format("From {}", texture->title()), {.enabled = workspace.editable()});
      if (ImGui::IsItemVisible()) paint_thumbnail(desk, *texture, ImGui::GetItemRectMin() + px(4, 2), px(23));
      if (pressed) return make_tileset(workspace, tiles_, std::span(&texture, 1));
    }
    action_item(desk, action_named("Add tile collection"));
    action_item(desk, action_named("Import…"));
  }

  void draw_layer_row() {
    const float width = ImGui::GetContentRegionAvail().x;
    if (workspace.scene() == nullptr) return label("Open a scene to paint in it.", shade::faint);
    if (tiles_.layers().empty()) {
      const Action& add = action_named("Add tilemap");
      if (button("Add a tilemap to paint on", {Tone::primary, add.glyph, width, add.enabled(desk)})) add.run(desk);
      return;
    }
    const Record* current = tiles_.layer();
    const std::string shown =
        fmt::format("{}  {}", icon::layers, current != nullptr ? current->title() : "Choose a layer");
    if (begin_dropdown("Tile layer", shown, width - ImGui::GetFrameHeight() - px(2))) {
      for (const Record* layer : tiles_.layers()) {
        const WithId id(layer->id.text());
        const std::string_view glyph = layer == current              ? icon::check
                                       : layer->get(props::locked)   ? icon::lock
                                       : !layer->get(props::visible) ? icon::eye_off
                                                                     : "";
        if (menu_item(layer->title(), {glyph, printable(layer->parent->title(), 24)})) tiles_.paint_in(layer->id);
      }
      ImGui::EndPopup();
    }
    ImGui::SameLine(0, px(2));
    const Action& add = action_named("Add tile layer");
    if (icon_button(icon::plus, "New tile layer", {.enabled = add.enabled(desk)})) add.run(desk);
  }

  /// Those that the scene uses come first.
  void tileset_items(const Tileset& shown) {
    if (ImGui::IsWindowAppearing()) in_use_ = tiles_.tilesets_in_use();
    for (const bool used : {true, false}) {
      for (const Record* asset : workspace.model().listed(Family::asset)) {
        if (!asset->is("tileset") || std::ranges::contains(in_use_, asset->id) != used) continue;
        const WithId id(asset->id.text());
        const MenuLook look{.hint = used ? "in use here" : "", .highlighted = asset->id == shown.id};
        if (menu_item(asset->title(), look)) tiles_.take_source(asset->id);
        if (ImGui::IsItemVisible()) paint_thumbnail(desk, *asset, ImGui::GetItemRectMin() + px(4, 2), px(23));
      }
    }
  }

  void draw_tileset_row(const Tileset& tileset) {
    const float buttons = 2 * (ImGui::GetFrameHeight() + px(2));
    const std::string shown = fmt::format("{}  {}", icon::grid_2x2, workspace.model().find(tileset.id)->title());
    if (begin_dropdown("Tileset", shown, ImGui::GetContentRegionAvail().x - buttons)) {
      tileset_items(tileset);
      ImGui::EndPopup();
    }
    ImGui::SameLine(0, px(2));
    if (icon_button(icon::pencil, "Edit the tileset")) workspace.open(tileset.id);
    ImGui::SameLine(0, px(2));
    if (begin_menu_below("textures", icon_button(icon::plus, "New tileset", {.enabled = workspace.editable()}))) {
      texture_items();
      ImGui::EndPopup();
    }
  }

  /// A tilemap that was made before its tileset has cells of the wrong size.
  void offer_to_fit(const Tileset& tileset) {
    const Record* tilemap = tiles_.painting() && tileset.sheet ? tilemap_of(*tiles_.layer()) : nullptr;
    if (tilemap == nullptr || tilemap->get(props::cell_size) == tileset.tile_size) return;
    if (tiles_.layout().orientation != Orientation::orthogonal) return;
    const auto painted = [&](const Record* layer) { return layer->grid->filled() > 0 && layer->within(*tilemap); };
    if (std::ranges::any_of(tiles_.layers(), painted)) return;
    const std::string text = fmt::format("Make the cells {} × {} too", tileset.tile_size.x, tileset.tile_size.y);
    if (button(text, {.glyph = icon::scaling, .width = ImGui::GetContentRegionAvail().x})) {
      workspace.run(set_plan(tilemap->id, {{props::cell_size.key, to_json(tileset.tile_size)}}, {}));
    }
  }

  void draw_terrains(const Tileset& tileset) {
    std::vector<const Record*> terrains;
    for (const TerrainSet& set : tileset.terrain_sets) {
      for (const auto& terrain : set.terrains) {
        if (const Record* record = workspace.model().find_live(terrain.id)) terrains.push_back(record);
      }
    }
    if (terrains.empty()) return;
    const float height = px(32);
    const float rows = std::min(3.5F, std::ceil(static_cast<float>(terrains.size()) / 2));
    ImGui::BeginChild("terrains", {0, rows * (height + ImGui::GetStyle().ItemSpacing.y)});
    const float width = std::max(1.F, std::floor((ImGui::GetContentRegionAvail().x - px(4)) / 2));
    for (std::size_t index = 0; index < terrains.size(); ++index) {
      if (index % 2 == 1) ImGui::SameLine(0, px(4));
      draw_terrain(tileset, *terrains[index], {width, height});
    }
    ImGui::EndChild();
  }

  void draw_terrain(const Tileset& tileset, const Record& terrain, ImVec2 size) {
    const WithId id(terrain.id.text());
    if (ImGui::InvisibleButton("terrain", size)) {
      tiles_.take_source(terrain.id);
      tiles_.use_terrain(true);
      start_painting();
    }
    if (!ImGui::IsItemVisible()) return;
    name_item(terrain.title(), "terrain:");
    tooltip(fmt::format("{}: a terrain, whose tiles follow from their neighbours.", terrain.title()), "T");
    const ImVec2 at = ImGui::GetItemRectMin();
    const ImU32 plate = tiles_.terrain() == terrain.id ? shade::primary
                        : ImGui::IsItemHovered()       ? shade::hover
                                                       : shade::field;
    ImGui::GetWindowDrawList()->AddRectFilled(at, at + size, plate, px(5));
    paint_terrain_icon(desk, tileset, terrain, at + px(4, 4), size.y - px(8));
    paint_text(at + ImVec2(size.y + px(2), (size.y - ImGui::GetFontSize()) / 2), terrain.title(), shade::text,
               size.x - size.y - px(6));
  }

  void start_painting() {
    if (workspace.editable()) tiles_.resume();
  }

  /// A tile that is dragged onto the scene becomes a sprite. Returns whether one is on its way there. In a sheet that
  /// takes Alt, since a drag across its tiles often overshoots.
  bool carry(const TileSheet& sheet) {
    if (canvas_.hovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
      carried_ = sheet.collection() || ImGui::GetIO().KeyAlt ? sheet.tile_at(canvas_.pointer()) : std::nullopt;
    }
    if (ImGui::IsKeyPressed(ImGuiKey_Escape, false) || workspace.scene() == nullptr || !workspace.editable())
      carried_.reset();
    if (!carried_) return false;
    const TileId tile = *carried_;
    const Vec2 pointer = vec(ImGui::GetMousePos());
    const bool on_scene = workspace.camera.area.contains(pointer);
    const bool held = ImGui::IsMouseDown(ImGuiMouseButton_Left);
    if (!held) carried_.reset();
    if (!on_scene) return false;
    if (chosen_ != TileIds{tile}) tiles_.take_tiles(sheet, chosen_ = {tile});
    if (!held) {
      chooser_ = {};
      const std::string& class_name = sheet.tileset().data(tile).class_name;
      add_object(workspace, "sprite", class_name.empty() ? "Tile" : class_name,
                 {{props::texture.key, sheet.tileset().id.text()}, {props::sprite_tile.key, tile.text()}},
                 workspace.camera.to_scene(pointer));
    } else if (ImGui::BeginTooltip()) {
      paint_tile_icon(desk, sheet.tileset(), tile, ImGui::GetCursorScreenPos(), px(48));
      ImGui::Dummy(px(48, 48));
      ImGui::EndTooltip();
    }
    return true;
  }

  void draw_tiles(const TileSheet& sheet) {
    if (sheet.collection() && !sheet.tile_in({})) {
      return empty_state(icon::images, "No tiles yet", "Add textures to this collection in its tab.");
    }
    if (std::exchange(chosen_at_, tiles_.version()) != tiles_.version() && !chooser_.busy())
      chosen_ = tiles_.tiles_in_hand();
    const ImVec2 room = ImGui::GetContentRegionAvail() - ImVec2(0, ImGui::GetFrameHeightWithSpacing());
    canvas_.begin("Palette tiles", ImMax(room, px(40, 40)), sheet.content());
    if (std::exchange(unplaced_, false)) place(sheet);
    if (!carry(sheet) && chooser_.update(canvas_, sheet, chosen_)) {
      tiles_.take_tiles(sheet, chosen_);
      start_painting();
    }
    paint_sheet(desk, canvas_, sheet, "palette:");
    paint_chosen(canvas_, sheet, chosen_);
    const auto hovered = canvas_.hovered() ? sheet.tile_at(canvas_.pointer()) : std::nullopt;
    if (hovered) {
      const Box box = sheet.slot_box(sheet.slot_of(*hovered));
      ImGui::GetWindowDrawList()->AddRect(canvas_.to_window(box.min), canvas_.to_window(box.max), shade::accent, 0,
                                          px(2));
    }
    canvas_.end();
    const std::string words =
        hovered              ? fmt::format("Tile {}  {}", hovered->text(), sheet.tileset().data(*hovered).class_name)
        : chosen_.size() > 1 ? counted(chosen_.size(), "tile")
                             : "Drag to take several";
    paint_text(ImGui::GetCursorScreenPos() + px(2, 5), words, shade::faint,
               room.x - ImageCanvas::zoom_controls_width() - px(6));
    ImGui::Dummy({0, 0});
    align_right(ImageCanvas::zoom_controls_width());
    canvas_.zoom_controls();
  }

  TileKit& tiles_ = *desk.tiles;
  std::optional<TileSheet> sheet_;
  Camera camera_;
  bool unplaced_ = true;
  std::map<RecordId, Camera> views_;
  ImageCanvas canvas_{desk, camera_};
  TileChooser chooser_;
  TileIds chosen_;
  std::vector<RecordId> in_use_;
  std::optional<TileId> carried_;
  std::uint64_t chosen_at_ = 0;
};

}  // namespace

std::unique_ptr<Panel> palette_panel(Desk& desk) { return std::make_unique<TilePalette>(desk); }

}  // namespace troupe::editor

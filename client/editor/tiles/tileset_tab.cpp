// A tileset's tab, and its first page: how the image is cut, and what each tile is.
#include <imgui_internal.h>

#include "client/editor/inspector/custom_properties.hpp"
#include "client/editor/inspector/rows.hpp"
#include "client/editor/kit/forms.hpp"
#include "client/editor/panels/actions.hpp"
#include "client/editor/panels/panels.hpp"
#include "client/editor/tabs/asset_tab.hpp"
#include "client/editor/tiles/tile_edits.hpp"
#include "client/editor/tiles/tileset_page.hpp"
#include "core/base/text.hpp"
#include "core/schema/drawing_properties.hpp"
#include "core/schema/tile_properties.hpp"

namespace troupe::editor {
namespace {

constexpr ImU32 solid_color = IM_COL32(255, 84, 168, 255);

class TilesPage : public TilesetPage {
 public:
  using TilesetPage::TilesetPage;

  void draw(const OpenTileset& open) override {
    ImGui::BeginDisabled(!workspace.editable());
    if (open.sheet.collection()) draw_collection(open);
    open.chosen.empty() ? draw_cut(open) : draw_tiles(open);
    ImGui::EndDisabled();
  }

  void paint(const OpenTileset& open, const ImageCanvas& canvas) override {
    for_described_tiles(open.sheet, canvas, [&](TileId tile, const TileData& data, const Box& box) {
      paint_collision(canvas, data, open.sheet.tileset().picture(tile).size, box);
    });
  }

  bool take_keys(const OpenTileset& open) override {
    const bool removes = open.sheet.collection() && !open.chosen.empty() && ImGui::IsKeyPressed(ImGuiKey_Delete, false);
    if (removes) remove_from_collection(workspace, open.record, open.chosen);
    return removes;
  }

 private:
  void draw_cut(const OpenTileset& open) {
    const Tileset& tileset = open.sheet.tileset();
    heading(tileset.sheet ? fmt::format("{} × {} tiles", tileset.columns, tileset.rows) : "A collection");
    for (const std::string_view key : {props::tile_size.key, props::margin.key, props::spacing.key}) {
      if (!tileset.sheet && key != props::tile_size.key) break;
      const Field& field = *open.record.kind->field(key);
      const WithId id(key);
      const float width = draw_row_name(field.label, field.help) + ImGui::GetFrameHeight();
      if (const auto edit = field_control(desk, field, {shown_value(desk, open.record, key)}, width)) {
        preview_keys(desk, {{open.record.id, JsonObject{{key, edit->value}}}});
      }
    }
    gap(4);
    if (tileset.sheet) paragraph("Change these until the grid lies between the tiles.");
    paragraph("Select tiles to make them solid, or to give them a class or properties.");
  }

  void draw_tiles(const OpenTileset& open) {
    heading(tiles_title(open.chosen));
    // Text half typed for one tile must never land in the next.
    const WithId id(open.chosen.begin()->text());
    if (open.sheet.collection() && open.chosen.size() == 1) draw_tile_row(desk, open, props::tile_texture.key);
    for (const std::string_view key :
         {props::solid.key, props::one_way.key, props::surface.key, props::class_name.key, props::probability.key}) {
      draw_tile_row(desk, open, key);
    }
    if (open.chosen.size() == 1) return draw_custom_properties(desk, open.record, open.chosen.begin()->key(""));
    gap(4);
    paragraph("Select one tile for its custom properties.", shade::faint);
  }

  void draw_collection(const OpenTileset& open) {
    if (begin_menu_below("textures", button("Add textures", {.glyph = icon::plus}))) {
      for (const Record* asset : workspace.model().listed(Family::asset)) {
        if (!can_be_tile(*asset)) continue;
        const WithId id(asset->id.text());
        if (menu_item(asset->title(), {.closes = false})) {
          add_to_collection(workspace, open.sheet.tileset(), std::span(&asset->id, 1));
        }
        if (ImGui::IsItemVisible()) paint_thumbnail(desk, *asset, ImGui::GetItemRectMin() + px(4, 2), px(23));
      }
      action_item(desk, action_named("Import…"));
      ImGui::EndPopup();
    }
    ImGui::SameLine();
    if (icon_button(icon::trash, "Remove the selected tiles",
                    {.shortcut = "Delete", .enabled = !open.chosen.empty()})) {
      remove_from_collection(workspace, open.record, open.chosen);
    }
  }
};

class TilesetTab : public AssetTab {
 public:
  using AssetTab::AssetTab;

  void draw(const Record& asset) override {
    read(asset);
    if (!sheet_) return;
    const TileSheet sheet = *sheet_;
    const OpenTileset open{asset, sheet, chosen_};
    const ImVec2 room = ImGui::GetWindowSize();
    const float top = px(35);
    ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetWindowPos(), ImGui::GetWindowPos() + room, shade::panel);
    draw_toolbar(open);
    const float side = std::floor(std::clamp(room.x * 0.4F, px(200), px(400)));
    ImGui::SetCursorPos({0, top});
    draw_canvas(open, {room.x - side, room.y - top});
    ImGui::SetCursorPos({room.x - side, top});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, px(8, 8));
    ImGui::BeginChild("page", ImMax({side, room.y - top}, {1, 1}), ImGuiChildFlags_AlwaysUseWindowPadding);
    ImGui::PopStyleVar();
    page().draw(open);
    ImGui::EndChild();
    if (!going_to_ || !workspace.open(std::exchange(going_to_, {}))) return;
    desk.tiles->bring_along();
    desk.tiles->layers().empty() ? add_tilemap(workspace, *desk.tiles) : desk.tiles->resume();
    desk.shell.preferences.reveal("Palette");
  }

  bool take_keys(const Record& asset) override {
    read(asset);
    if (!sheet_) return false;
    if (page().take_keys({asset, *sheet_, chosen_})) return true;
    if (ImGui::IsKeyChordPressed(ImGuiMod_Ctrl | ImGuiKey_A)) {
      chosen_ = sheet_->tiles_in(sheet_->slots_in(sheet_->content()));
      return true;
    }
    return ImGui::IsKeyPressed(ImGuiKey_Escape, false) && !std::exchange(chosen_, {}).empty();
  }

  void leave() override { page().leave(); }

 private:
  TilesetPage& page() { return *pages_.at(page_); }

  /// With what anyone is previewing.
  void read(const Record& asset) {
    JsonObject over;
    const auto add = [&](const Previews& previews) {
      const auto found = previews.find(asset.id);
      if (found != previews.end()) over.insert(found->second.begin(), found->second.end());
    };
    add(workspace.previews());
    if (!workspace.looking_back()) {
      for (const Teammate& teammate : workspace.teammates()) add(teammate.presence.previews);
    }
    auto stored = desk.tiles->find_tileset(asset.id);
    if (stored == stored_ && over == over_) return;
    stored_ = std::move(stored);
    over_ = std::move(over);
    if (stored_ == nullptr) return sheet_.reset();
    const TileSheet sheet(
        over_.empty() ? stored_ : std::make_shared<const Tileset>(Tileset::read(workspace.model(), asset, &over_)));
    if (sheet_ && sheet.collection() && sheet.content() != sheet_->content()) refit_ = true;
    sheet_ = sheet;
    std::erase_if(chosen_, [&](TileId tile) { return !stored_->has(tile); });
  }

  void draw_toolbar(const OpenTileset& open) {
    constexpr std::array<std::string_view, 4> titles{"Tiles", "Collision", "Animation", "Terrains"};
    ImGui::SetCursorPos({0, 0});
    std::size_t wanted = page_;
    if (page_tabs(titles, wanted) && wanted != page_) {
      page().leave();
      workspace.selection.set({});
      page_ = wanted;
    }
    const float paint_width = button_width("Paint", true);
    const float left = ImGui::GetWindowWidth() - ImageCanvas::zoom_controls_width() - paint_width - px(14);
    if (left < px(330)) return;
    ImGui::SetCursorPos({left, px(3)});
    canvas_.zoom_controls();
    ImGui::SameLine(0, px(6));
    if (button("Paint", {Tone::primary, icon::paintbrush, 0, workspace.editable()})) go_painting(open);
    tooltip("Go to the scene with these tiles in hand.");
  }

  void go_painting(const OpenTileset& open) {
    const Model& model = workspace.model();
    std::vector<const Record*> scenes = workspace.tabs();
    scenes.append_range(model.listed(Family::scene));
    std::erase_if(scenes, [](const Record* record) { return !record->holds_objects(); });
    if (scenes.empty()) return workspace.log.add(Level::info, "Add a scene to paint in.");
    const Record* last = model.find_live(desk.tiles->last_layer());
    const Record* picked = workspace.selection.empty() ? nullptr : model.find_live(workspace.selection.ids().front());
    desk.tiles->take_source(picked != nullptr && picked->is("terrain") ? picked->id : open.record.id);
    if (!desk.tiles->terrain() && !open.chosen.empty()) desk.tiles->take_tiles(open.sheet, open.chosen);
    going_to_ = last != nullptr && last->home() != nullptr ? last->home()->id : scenes.front()->id;
  }

  void draw_canvas(const OpenTileset& open, ImVec2 size) {
    const TileSheet& sheet = open.sheet;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    canvas_.begin("Tileset view", size, sheet.content());
    if (std::exchange(refit_, false)) canvas_.fit();
    if (sheet.collection() && workspace.editable()) take_drop(sheet.tileset());
    const bool taken = !chooser_.busy() && page().take_pointer(open, canvas_);
    if (!taken && !chooser_.update(canvas_, sheet, chosen_) && canvas_.hovered() &&
        ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
      chosen_.clear();
    }
    paint_sheet(desk, canvas_, sheet, "tile:");
    page().paint(open, canvas_);
    paint_chosen(canvas_, sheet, chosen_);
    if (!sheet.tile_in({})) {
      paint_centered(corner + size / 2,
                     sheet.collection() ? "Drag textures here from Assets." : "No tile of this size fits in the image.",
                     shade::muted);
    }
    canvas_.end();
  }

  void take_drop(const Tileset& tileset) {
    const auto fits = [&](const RecordId& id) {
      const Record* record = workspace.model().find_live(id);
      return record != nullptr && can_be_tile(*record);
    };
    if (std::ranges::none_of(dragged_assets(), fits)) return;
    std::vector<RecordId> dropped = dropped_assets();
    std::erase_if(dropped, std::not_fn(fits));
    if (!dropped.empty()) add_to_collection(workspace, tileset, dropped);
  }

  std::array<std::unique_ptr<TilesetPage>, 4> pages_{tiles_page(desk), collision_page(desk), animation_page(desk),
                                                     terrains_page(desk)};
  std::size_t page_ = 0;
  ImageCanvas canvas_{desk, workspace.camera};
  TileChooser chooser_;
  TileIds chosen_;
  std::shared_ptr<const Tileset> stored_;
  JsonObject over_;
  std::optional<TileSheet> sheet_;
  bool refit_ = false;
  /// The scene to paint in, once this frame is drawn.
  RecordId going_to_;
};

}  // namespace

std::string tiles_title(const TileIds& tiles) {
  return tiles.size() == 1 ? "Tile " + tiles.begin()->text() : counted(tiles.size(), "tile");
}

void draw_tile_row(Desk& desk, const OpenTileset& open, std::string_view key) {
  const std::string first_key = open.chosen.begin()->key(key);
  const Field& field = *open.record.kind->field(first_key);
  SharedValue shared{shown_value(desk, open.record, first_key)};
  // A sheet may have more tiles than can be compared in every frame.
  constexpr std::size_t most_compared = 1024;
  shared.mixed[0] = open.chosen.size() > most_compared || std::ranges::any_of(open.chosen, [&](TileId tile) {
                      return shown_value(desk, open.record, tile.key(key)) != shared.value;
                    });
  const WithId id(key);
  const float width = draw_row_name(field.label, field.help) + ImGui::GetFrameHeight();
  if (const auto edit = field_control(desk, field, shared, width)) {
    preview_keys(desk, {{open.record.id, tile_values(open.chosen, key, edit->value)}});
  }
}

void for_described_tiles(const TileSheet& sheet, const ImageCanvas& canvas,
                         const std::function<void(TileId, const TileData&, const Box&)>& visit) {
  const CellBox seen = sheet.slots_in(canvas.camera().seen());
  for (const auto& [tile, data] : sheet.tileset().described) {
    if (seen.contains(sheet.slot_of(tile)) && sheet.tileset().has(tile)) visit(tile, data, sheet.tile_box(tile));
  }
}

void paint_collision(const ImageCanvas& canvas, const TileData& data, Vec2 size, const Box& place) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Vec2 scale{place.size().x / size.x, place.size().y / size.y};
  std::vector<TileShape> whole(1);
  whole[0].points.assign_range(Box{{}, size}.corners());
  for (const TileShape& shape : data.solid ? whole : data.shapes) {
    std::vector<ImVec2> points;
    for (const Vec2 point : shape.points) points.push_back(canvas.to_window(place.min + point * scale));
    const int count = static_cast<int>(points.size());
    constexpr int most_filled = 128;
    if (count == 1) list.AddCircleFilled(points[0], px(3), solid_color);
    if (shape.closed && count <= most_filled)
      list.AddConcavePolyFilled(points.data(), count, shade::with_alpha(solid_color, 45));
    list.AddPolyline(points.data(), count, solid_color, px(1), shape.closed ? ImDrawFlags_Closed : ImDrawFlags_None);
  }
  if (data.one_way == troupe::Side::none) return;
  const auto side = static_cast<std::size_t>(data.one_way) - 1;
  list.AddLine(canvas.to_window(place.corners().at(side)), canvas.to_window(place.corners().at((side + 1) % 4)),
               shade::warning, px(3));
}

std::unique_ptr<TilesetPage> tiles_page(Desk& desk) { return std::make_unique<TilesPage>(desk); }

std::unique_ptr<AssetTab> tileset_tab(Desk& desk) { return std::make_unique<TilesetTab>(desk); }

}  // namespace troupe::editor

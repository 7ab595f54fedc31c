// The page of a tileset's tab on which autotiles are made, and terrains are painted on the tiles' corners and sides.
#include <imgui_internal.h>

#include "client/editor/kit/forms.hpp"
#include "client/editor/tiles/tile_edits.hpp"
#include "client/editor/tiles/tile_marking.hpp"
#include "client/editor/tiles/tileset_page.hpp"
#include "core/base/text.hpp"
#include "core/schema/tile_properties.hpp"
#include "core/tiles/autotile.hpp"

namespace troupe::editor {
namespace {

/// In the order of `props::matches`.
constexpr std::array<std::string_view, 4> match_titles{"Blob", "Edges", "Corners", "Corners and edges"};

class TerrainsPage : public TilesetPage {
 public:
  using TilesetPage::TilesetPage;

  void draw(const OpenTileset& open) override {
    block_ = nullptr;
    ImGui::BeginDisabled(!workspace.editable());
    draw_makers(open);
    ImGui::EndDisabled();
    const auto& sets = open.sheet.tileset().terrain_sets;
    for (const TerrainSet& set : sets) {
      if (const Record* record = workspace.model().find_live(set.id)) draw_set(open, *record, set.match);
    }
    gap(4);
    if (const Record* terrain = in_hand(open)) {
      paragraph(fmt::format("Drag over the parts of tiles that show {}, or over marked ones to clear them. Esc stops.",
                            in_quotes(terrain->title())));
      switch_row("Isometric tiles", diamonds_);
    } else {
      paragraph("For tiles in a usual block, select the top left one and make an autotile.");
      paragraph(sets.empty() ? "For any others, add a terrain set and mark them."
                             : "Choose a terrain to mark its tiles.");
    }
  }

  bool take_pointer(const OpenTileset& open, const ImageCanvas& canvas) override {
    const Record* terrain = in_hand(open);
    const TerrainSet* set = shown_set(open);
    if (terrain == nullptr || set == nullptr || !workspace.editable()) {
      leave();
      return false;
    }
    if (stroke_ && ImGui::IsKeyPressed(ImGuiKey_Escape, false)) leave();
    const Record& record = *terrain->parent;
    if (canvas.hovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
      const auto spot = spot_under(open.sheet, set->match, canvas.pointer());
      stroke_ = Marking{canvas.pointer(), spot && holds(record, *spot, terrain->id), spot && spot->spot == middle_spot};
      open.chosen.clear();
    }
    if (!stroke_) return true;
    const Vec2 from = stroke_->last;
    if (ImGui::IsMousePosValid()) stroke_->last = canvas.pointer();
    const int steps = static_cast<int>(std::clamp(length(stroke_->last - from) * canvas.camera().zoom, 1.0, 4000.0));
    for (int step = 1; step <= steps; ++step) {
      const auto spot = spot_under(open.sheet, set->match, from + (stroke_->last - from) * step / steps);
      // Clearing the middle takes a whole tile out, which a drag that only crosses it does not mean.
      if (!spot || (stroke_->clears && spot->spot == middle_spot && !stroke_->from_middle)) continue;
      Json ring =
          marked_ring(ring_of(record, spot->tile), set->match, spot->spot, stroke_->clears ? RecordId() : terrain->id);
      stroke_->rings[spot->tile.key(props::terrain_ring.key)] = std::move(ring);
      stroke_->tiles.insert(spot->tile);
    }
    if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
      workspace.preview({{record.id, stroke_->rings}});
      return true;
    }
    Marking done = *std::exchange(stroke_, std::nullopt);
    if (done.rings.empty()) {
      workspace.preview({});
    } else {
      workspace.land(set_plan(record.id, std::move(done.rings),
                              (done.clears ? "Unmark " : "Mark ") + in_quotes(terrain->title())));
    }
    return true;
  }

  void paint(const OpenTileset& open, const ImageCanvas& canvas) override {
    if (block_ != nullptr) return paint_block(open, canvas, *block_);
    const TerrainSet* set = shown_set(open);
    const Record* record = set != nullptr ? workspace.model().find_live(set->id) : nullptr;
    if (record == nullptr) return;
    TileIds marked = stroke_ ? stroke_->tiles : TileIds();
    for (const auto& entry : set->rings) marked.insert(entry.first);
    const CellBox seen = open.sheet.slots_in(canvas.camera().seen());
    for (const TileId tile : marked) {
      if (seen.contains(open.sheet.slot_of(tile)) && open.sheet.tileset().has(tile))
        paint_ring(open, canvas, *record, set->match, tile);
    }
    if (in_hand(open) == nullptr || !canvas.hovered()) return;
    if (const auto spot = spot_under(open.sheet, set->match, canvas.pointer())) {
      trace_spot(open.sheet, canvas, set->match, *spot);
      ImGui::GetWindowDrawList()->PathStroke(IM_COL32_WHITE, px(2), ImDrawFlags_Closed);
    }
  }

  bool take_keys(const OpenTileset& open) override {
    if (in_hand(open) == nullptr || !ImGui::IsKeyPressed(ImGuiKey_Escape, false)) return false;
    workspace.selection.set({});
    return true;
  }

  void leave() override {
    if (std::exchange(stroke_, std::nullopt)) workspace.preview({});
  }

 private:
  struct Spot {
    TileId tile;
    std::size_t spot;
  };
  struct Marking {
    Vec2 last;
    bool clears;
    bool from_middle;
    JsonObject rings;
    TileIds tiles;
  };

  /// The terrain or the set of this tileset that alone is selected.
  const Record* selected(const OpenTileset& open) {
    const std::vector<RecordId>& ids = workspace.selection.ids();
    const Record* record = ids.size() == 1 ? workspace.model().find_live(ids[0]) : nullptr;
    return record != nullptr && record != &open.record && record->within(open.record) ? record : nullptr;
  }
  const Record* in_hand(const OpenTileset& open) {
    const Record* record = selected(open);
    return record != nullptr && record->is("terrain") && record->parent->is("terrainset") ? record : nullptr;
  }
  const TerrainSet* shown_set(const OpenTileset& open) {
    const Record* record = selected(open);
    if (record != nullptr) last_set_ = record->is("terrain") ? record->parent->id : record->id;
    const auto& sets = open.sheet.tileset().terrain_sets;
    const auto found = std::ranges::find(sets, last_set_, &TerrainSet::id);
    return found != sets.end() ? &*found : record == nullptr && !sets.empty() ? sets.data() : nullptr;
  }

  Json ring_of(const Record& set, TileId tile) const {
    const std::string key = tile.key(props::terrain_ring.key);
    const Json* ring = stroke_ ? stroke_->rings.if_contains(key) : nullptr;
    if (ring == nullptr) ring = set.values.if_contains(key);
    return ring != nullptr && props::is_terrain_ring(*ring) ? *ring : Json();
  }
  bool holds(const Record& set, const Spot& at, const RecordId& terrain) const {
    const Json ring = ring_of(set, at.tile);
    return ring.is_array() && (at.spot == middle_spot || ring.get_array()[at.spot] == Json(terrain.text()));
  }

  /// From a tile one unit wide to the sheet.
  Transform placing(const TileSheet& sheet, TileId tile) const {
    const Box box = sheet.tile_box(tile);
    const Vec2 size = box.size();
    if (!diamonds_) return {{size.x, 0}, {0, size.y}, box.min};
    return {size / 2, {-size.x / 2, size.y / 2}, {box.center().x, box.min.y}};
  }
  std::optional<Spot> spot_under(const TileSheet& sheet, Match match, Vec2 point) const {
    const auto tile = sheet.tile_at(point);
    const auto inverse = tile ? placing(sheet, *tile).inverse() : std::nullopt;
    const auto spot = inverse ? spot_at(match, inverse->point(point)) : std::nullopt;
    return spot && tile ? std::optional(Spot{*tile, *spot}) : std::nullopt;
  }
  void trace_spot(const TileSheet& sheet, const ImageCanvas& canvas, Match match, const Spot& at) const {
    const Transform place = placing(sheet, at.tile);
    for (const Vec2 corner : spot_shape(match, at.spot))
      ImGui::GetWindowDrawList()->PathLineTo(canvas.to_window(place.point(corner)));
  }
  void fill_spot(const TileSheet& sheet, const ImageCanvas& canvas, Match match, const Spot& at, ImU32 color) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImDrawListFlags flags = std::exchange(list.Flags, list.Flags & ~ImDrawListFlags_AntiAliasedFill);
    trace_spot(sheet, canvas, match, at);
    list.PathFillConvex(shade::with_alpha(color, 150));
    list.Flags = flags;
  }

  void paint_ring(const OpenTileset& open, const ImageCanvas& canvas, const Record& set, Match match, TileId tile) {
    const Json ring = ring_of(set, tile);
    if (!ring.is_array()) return;
    const Record* middle = set.children.empty() ? nullptr : *set.children.begin();
    for (std::size_t spot = 0; spot < middle_spot; ++spot) {
      const Json& id = ring.get_array()[spot];
      const Record* terrain = id.is_string() ? workspace.model().find_live(RecordId(id.get_string())) : nullptr;
      if (terrain == nullptr) continue;
      middle = terrain;
      fill_spot(open.sheet, canvas, match, {tile, spot}, shade::of(terrain->get(props::terrain_color)));
    }
    if (middle != nullptr)
      fill_spot(open.sheet, canvas, match, {tile, middle_spot}, shade::of(middle->get(props::terrain_color)));
  }

  static TileId corner_of(const OpenTileset& open) {
    TileId corner = open.chosen.empty() ? TileId{} : *open.chosen.begin();
    for (const TileId tile : open.chosen) corner.column = std::min(corner.column, tile.column);
    return corner;
  }

  /// What the block that the pointer is on in the menu would mark.
  void paint_block(const OpenTileset& open, const ImageCanvas& canvas, const AutotileBlock& block) const {
    const Cell corner = open.sheet.slot_of(corner_of(open));
    for (int index = 0; index < block.columns * block.rows; ++index) {
      const int mask = block.masks[static_cast<std::size_t>(index)];
      const auto tile = open.sheet.tile_in(corner + Cell{index % block.columns, index / block.columns});
      for (std::size_t spot = 0; tile && mask >= 0 && spot <= middle_spot; ++spot) {
        if (spot == middle_spot || (mask >> spot & 1) != 0)
          fill_spot(open.sheet, canvas, block.match, {*tile, spot}, shade::accent);
      }
    }
  }

  void draw_makers(const OpenTileset& open) {
    const float width = ImGui::GetContentRegionAvail().x;
    const bool pressed =
        button("Make an autotile", {Tone::plain, icon::wand_sparkles, width, !open.sheet.collection()});
    if (begin_menu_below("blocks", pressed)) {
      const TileId corner = corner_of(open);
      for (const AutotileBlock& block : autotile_blocks()) {
        const bool fits =
            open.sheet.tile_in(open.sheet.slot_of(corner) + Cell{block.columns - 1, block.rows - 1}).has_value();
        const std::string hint = fits ? "from " + corner.text() : "does not fit";
        if (menu_item(block.label, {.hint = hint, .enabled = fits})) {
          make_autotile(workspace, open.record, corner, block.name);
          open.chosen.clear();
        }
        if (ImGui::IsItemHovered()) block_ = &block;
      }
      ImGui::EndPopup();
      if (std::exchange(last_block_, block_) != block_) redraw_in(0);
    }
    if (begin_menu_below("matches", button("Add a terrain set", {Tone::plain, icon::plus, width}))) {
      for (const std::size_t match : {2U, 1U, 3U, 0U}) {
        if (menu_item(match_titles.at(match))) add_terrain_set(workspace, open.record, props::matches.at(match));
      }
      ImGui::EndPopup();
    }
  }

  /// Selecting it also offers its name, colour and probability in the inspector.
  ListRow draw_row(const Record& record, std::string_view prefix) {
    const bool chosen = workspace.selection.contains(record.id);
    const ListRow row = list_row(prefix, record.title(), ImGui::GetFrameHeight(), chosen);
    if (row.clicked) {
      workspace.selection.set({record.id});
      desk.shell.preferences.reveal("Inspector");
    }
    return row;
  }

  bool row_button(const ListRow& row, float place, std::string_view glyph, std::string_view name) {
    ImGui::SameLine();
    ImGui::SetCursorScreenPos(row.at + ImVec2(row.size.x - place * row.size.y, 0));
    return icon_button(glyph, name, {.color = shade::faint, .enabled = workspace.editable()});
  }

  void delete_button(const ListRow& row, const Record& record) {
    if (!row.hovered || !row_button(row, 1, icon::trash, "Delete " + in_quotes(record.title()))) return;
    workspace.run(plan_of({{"command", "delete"}, {"ids", JsonArray(1, Json(record.id.text()))}}));
  }

  void draw_set(const OpenTileset& open, const Record& set, Match match) {
    const WithId id(set.id.text());
    gap(2);
    const ListRow head = draw_row(set, "terrainset:");
    tooltip(match_titles.at(static_cast<std::size_t>(match)));
    {
      const Strong strong;
      paint_text(head.at + px(6, 5), set.title(), shade::text, head.size.x - 2 * head.size.y - px(8));
    }
    if (row_button(head, 2, icon::plus, "Add a terrain")) add_terrain(workspace, set);
    delete_button(head, set);
    // Deleting one changes the set's children.
    for (const Record* terrain : std::vector(set.children.begin(), set.children.end())) {
      const WithId terrain_id(terrain->id.text());
      const ListRow row = draw_row(*terrain, "marks:");
      if (!ImGui::IsItemVisible()) continue;
      ImGui::GetWindowDrawList()->AddCircleFilled(row.at + ImVec2(px(14), row.size.y / 2), px(5),
                                                  shade::of(terrain->get(props::terrain_color)));
      paint_terrain_icon(desk, open.sheet.tileset(), *terrain, row.at + px(26, 3), row.size.y - px(6));
      paint_text(row.at + ImVec2(row.size.y + px(28), px(5)), terrain->title(), shade::text,
                 row.size.x - 2 * row.size.y - px(30));
      delete_button(row, *terrain);
    }
  }

  std::optional<Marking> stroke_;
  RecordId last_set_;
  bool diamonds_ = false;
  const AutotileBlock* block_ = nullptr;
  const AutotileBlock* last_block_ = nullptr;
};

}  // namespace

std::unique_ptr<TilesetPage> terrains_page(Desk& desk) { return std::make_unique<TerrainsPage>(desk); }

}  // namespace troupe::editor

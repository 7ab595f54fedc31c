// What the pointer does in the scene view while a tile layer is being painted.
#include <imgui_internal.h>

#include "client/editor/kit/widgets.hpp"
#include "client/editor/tiles/map_overlays.hpp"
#include "client/editor/tiles/tile_actions.hpp"
#include "client/editor/view/choices.hpp"
#include "client/editor/view/overlay.hpp"
#include "client/editor/view/tool.hpp"
#include "core/base/text.hpp"
#include "core/schema/drawing_properties.hpp"

namespace troupe::editor {
namespace {

/// A larger stamp or fill shows only its rim under the pointer.
constexpr std::size_t most_ghost_cells = 1500;

struct StripButton {
  std::string_view title;
  std::string_view help;
  bool starts_group = false;
};
constexpr auto strip = std::to_array<StripButton>({
    {"Select objects", "stops painting."},
    {"Brush", "paints the stamp. Shift+click paints a line.", true},
    {"Terrain brush", "paints a terrain, whose tiles follow from their neighbours."},
    {"Eraser", "Shift+drag erases a rectangle."},
    {"Line of tiles", "Shift keeps it straight."},
    {"Rectangle of tiles", "Shift keeps it square."},
    {"Fill with tiles", "covers the cells that are alike and joined."},
    {"Pick tiles", "takes a stamp from the map, as the right button always does."},
    {"Select tiles", "Shift adds and Ctrl takes away. Drag the selection to move it, with Alt a copy."},
    {"Magic wand", "selects the cells that are alike and joined."},
    {"Random tiles", "paints one of the stamp's tiles in each cell, by their probabilities.", true},
    {"Flip tiles horizontally", "the stamp, or with a select tool the selected cells."},
    {"Flip tiles vertically", "the stamp, or with a select tool the selected cells."},
    {"Rotate tiles right", "the stamp, or with a select tool the selected cells."},
});

class PaintingTool : public Tool {
 public:
  explicit PaintingTool(Desk& desk) : desk_(desk), workspace_(desk.workspace), tiles_(*desk.tiles) {}

  bool active() override { return tiles_.painting(); }
  bool has_strip() override { return workspace_.editable() && tiles_.layer() != nullptr; }
  bool busy() const override { return drag_.has_value(); }
  bool takes_right_button() const override { return true; }

  void draw_strip() override {
    if (!tiles_.painting()) return draw_way_back();
    const float side = ImGui::GetFrameHeight();
    // What does not fit is still in the Tiles menu.
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    for (const StripButton& entry : strip) {
      const float space = entry.starts_group ? px(7) : 0;
      if (&entry != strip.data()) {
        if (ImGui::GetItemRectMax().x + space + side > right) break;
        ImGui::SameLine(0, space);
      }
      if (entry.starts_group) {
        const ImVec2 top = ImGui::GetCursorScreenPos() + px(-4, 5);
        ImGui::GetWindowDrawList()->AddLine(top, top + ImVec2(0, side - px(10)), shade::line);
      }
      switch_button(desk_, entry.title, entry.help);
    }
  }

  void update(bool hovered) override {
    if (!std::exchange(has_painted_, true)) desk_.shell.preferences.reveal("Palette");
    const auto view = layer_view();
    if (drag_ && (!view || drag_->layer != tiles_.layer()->id || drag_->layout != view->layout)) cancel();
    hover_.reset();
    if (!view) return;
    if ((hovered || drag_) && ImGui::IsMousePosValid()) hover_ = view->cell_at(ImGui::GetMousePos());
    if (drag_) {
      if (hover_) drag(*hover_);
      if (!ImGui::IsMouseDown(drag_->button)) release();
    } else if (hover_ && ImGui::IsMouseClicked(ImGuiMouseButton_Right)) {
      begin(Purpose::pick, *hover_, ImGuiMouseButton_Right);
    } else if (hover_ && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
      press(*view, *hover_);
    }
    if (hover_ && would_move(*hover_)) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
  }

  void paint() override {
    if (has_painted_ && !tiles_.painting()) return_to_inspector();
    const auto view = tiles_.painting() ? layer_view() : std::nullopt;
    if (view && tile_grid_shown(desk_)) paint_tile_grid(*view);
    if (chosen(desk_, Choice::solid_tiles)) solids_.paint(workspace_);
    if (!view) return;
    const bool moving = drag_ && drag_->purpose == Purpose::move;
    paint_rim(*view, tiles_.selection.rim(view->layout), IM_COL32_WHITE,
              moving ? view->layout.center(drag_->end) - view->layout.center(drag_->start) : Vec2{});
    if (drag_) {
      paint_rim(*view, drag_->rim, shade::accent);
    } else if (hover_) {
      paint_hover(*view, *hover_);
    }
    paint_status();
  }

  void cancel() override {
    if (drag_) workspace_.preview({});
    drag_.reset();
  }

  bool escape() override {
    if (tiles_.selection.empty()) return false;
    tiles_.selection.clear();
    return true;
  }

 private:
  enum class Purpose { paint, pick, select, move };
  struct Drag {
    Purpose purpose;
    ImGuiMouseButton button;
    RecordId layer;
    Layout layout;
    Cell start;
    Cell end;
    Combine combine;
    bool erases;
    bool copies = false;
    std::optional<Stroke> stroke;
    Rim rim;
  };
  /// What a click would paint.
  struct Ghost {
    std::tuple<Cell, std::uint64_t, std::uint64_t, std::size_t, bool> of;
    Grid patch;
    Rim rim;
  };

  /// The Palette came forward for painting, and gives way again to the first object that is selected afterwards.
  void return_to_inspector() {
    const std::vector<RecordId>& ids = workspace_.selection.ids();
    const Record* first = ids.empty() ? nullptr : workspace_.model().find_live(ids.front());
    // A tile's sprite comes from the Palette, and more may follow it.
    if (first == nullptr || first->is("tilelayer") || first->values.contains(props::sprite_tile.key)) return;
    has_painted_ = false;
    for (Dock& dock : desk_.shell.preferences.docks) {
      if (dock.front == "Palette" && std::ranges::contains(dock.tabs, "Inspector")) dock.front = "Inspector";
    }
  }

  void draw_way_back() {
    const Action& brush = action_named("Brush");
    if (button("Paint tiles", {Tone::quiet, brush.glyph})) brush.run(desk_);
    tooltip("Go on painting " + in_quotes(tiles_.layer()->title()), brush.shortcut());
  }

  std::optional<LayerView> layer_view() {
    const Record* layer = tiles_.layer();
    const Item* item = layer != nullptr ? workspace_.stage().find(layer->id) : nullptr;
    return item != nullptr ? LayerView::of(workspace_.camera, *item, tiles_.layout()) : std::nullopt;
  }

  static Combine held_combine() {
    return ImGui::GetIO().KeyCtrl ? Combine::subtract : ImGui::GetIO().KeyShift ? Combine::add : Combine::replace;
  }
  bool selects() const { return tiles_.tool() == TileTool::select || tiles_.tool() == TileTool::wand; }
  bool would_move(Cell cell) const {
    return selects() && held_combine() == Combine::replace && tiles_.selection.contains(cell);
  }

  template <class T>
  bool accepted(const Result<T>& outcome) {
    if (!outcome) workspace_.log.add(Level::warning, outcome.error().message);
    return outcome.has_value();
  }

  Drag& begin(Purpose purpose, Cell cell, ImGuiMouseButton pressed = ImGuiMouseButton_Left) {
    Drag& begun = drag_.emplace(Drag{purpose, pressed, tiles_.layer()->id, tiles_.layout(), cell, cell, held_combine(),
                                     tiles_.tool() == TileTool::eraser});
    if (purpose == Purpose::pick || purpose == Purpose::select) begun.rim = rim_of(begun.layout, CellBox{cell, cell});
    return begun;
  }

  void press(const LayerView& view, Cell cell) {
    if (would_move(cell)) {
      if (accepted(tiles_.may_paint())) begin(Purpose::move, cell);
    } else if (tiles_.tool() == TileTool::wand) {
      const auto cells = tiles_.flood(cell, view.layout.cells_near(view.seen));
      if (accepted(cells)) tiles_.selection.select(*cells, held_combine());
    } else if (tiles_.tool() == TileTool::select || tiles_.tool() == TileTool::pick) {
      begin(selects() ? Purpose::select : Purpose::pick, cell);
    } else if (!accepted(obstacle())) {
      return;
    } else if (tiles_.tool() == TileTool::fill) {
      tiles_.land(filling(view, cell, most_brush_cells), "Fill");
    } else {
      begin_stroke(cell);
    }
  }

  Result<> obstacle() {
    TROUPE_TRY(tiles_.may_paint());
    if (tiles_.brush().stamp.written() > 0) return {};
    return fail("Choose something to paint with in the Palette.");
  }

  Result<Grid> filling(const LayerView& view, Cell cell, std::size_t most) {
    return tiles_.flood(cell, view.layout.cells_near(view.seen), most).transform([&](const std::vector<Cell>& cells) {
      CellBox box;
      for (const Cell each : cells) box.add(each);
      return tiles_.selection.clipped(tiles_.brush().pattern(cells, box.min));
    });
  }

  /// Where Shift makes the brush paint a line from.
  std::optional<Cell> line_start() {
    const bool joins = ImGui::GetIO().KeyShift && tiles_.tool() == TileTool::brush && last_layer_ == tiles_.layer()->id;
    return joins ? std::optional(last_cell_) : std::nullopt;
  }

  void begin_stroke(Cell cell) {
    const TileTool tool = tiles_.tool();
    const bool boxed = tool == TileTool::rectangle || (tool == TileTool::eraser && ImGui::GetIO().KeyShift);
    const auto from = line_start();
    const Figure figure = boxed ? Figure::rectangle : tool == TileTool::line || from ? Figure::line : Figure::freehand;
    Drag& begun = begin(Purpose::paint, cell);
    Stroke& stroke = begun.stroke.emplace(begun.layout, tiles_.brush(), figure, from.value_or(cell));
    stroke.reach(cell);
    show(begun, stroke);
  }

  void show(Drag& under_way, const Stroke& stroke) {
    const Cell end = stroke.end();
    if (tiles_.selection.empty()) {
      tiles_.preview(stroke.shown(), end);
    } else {
      tiles_.preview(tiles_.selection.clipped(stroke.shown()), end);
    }
    under_way.rim =
        rim_of(under_way.layout, box_between(stroke.figure() == Figure::rectangle ? stroke.start() : end, end));
  }

  void drag(Cell cell) {
    Drag& now = *drag_;
    const ImGuiIO& io = ImGui::GetIO();
    if (io.KeyShift && now.stroke && tiles_.tool() == TileTool::rectangle) cell = squared(now.start, cell);
    if (io.KeyShift && now.stroke && tiles_.tool() == TileTool::line) cell = straightened(now.start, cell);
    const bool copied = std::exchange(now.copies, io.KeyAlt);
    if (std::exchange(now.end, cell) == cell && copied == now.copies) return;
    if (now.stroke) {
      if (now.stroke->reach(cell)) show(now, *now.stroke);
    } else if (now.purpose != Purpose::move) {
      now.rim = rim_of(now.layout, box_between(now.start, cell));
    } else if (tiles_.selection.size() <= most_previewed_cells) {
      tiles_.preview(moved(now), cell);
    }
  }

  Grid moved(const Drag& move) {
    return tiles_.selection.moved(move.layout, *tiles_.layer()->grid, move.start, move.end, move.copies);
  }

  void release() {
    const Drag done = *std::exchange(drag_, std::nullopt);
    if (done.stroke) {
      const auto clipped = [&](Grid patch) { return tiles_.selection.clipped(std::move(patch)); };
      tiles_.land(done.stroke->finish().transform(clipped), done.erases ? "Erase in" : "Paint");
      last_layer_ = done.layer;
      last_cell_ = done.end;
      return;
    }
    if (done.purpose == Purpose::move) {
      if (tiles_.land(moved(done), done.copies ? "Copy tiles in" : "Move tiles in")) {
        tiles_.selection.move(done.layout, done.start, done.end);
      }
      return;
    }
    const CellBox box = box_between(done.start, done.end);
    const auto cells = rectangle_cells(box);
    if (!accepted(cells)) return;
    if (done.purpose == Purpose::pick) return tiles_.take_cells(copy_cells(*tiles_.layer()->grid, box));
    const bool clears = cells->size() == 1 && done.combine == Combine::replace && !tiles_.selection.empty();
    clears ? tiles_.selection.clear() : tiles_.selection.select(*cells, done.combine);
  }

  Grid ghost_patch(const LayerView& view, Cell cell) {
    if (tiles_.tool() == TileTool::fill) return filling(view, cell, 4 * most_ghost_cells).value_or(Grid());
    const auto from = line_start();
    const Figure figure = tiles_.tool() == TileTool::rectangle ? Figure::rectangle : Figure::line;
    Stroke stroke(view.layout, tiles_.brush(), figure, from.value_or(cell));
    stroke.reach(cell);
    return tiles_.selection.clipped(stroke.shown());
  }

  void paint_hover(const LayerView& view, Cell cell) {
    const bool paints = !selects() && tiles_.tool() != TileTool::pick;
    const bool blocked = paints && !obstacle();
    if (paints && !blocked) {
      const std::tuple wanted{cell, tiles_.version(), workspace_.revision(), tiles_.selection.size(),
                              ImGui::GetIO().KeyShift};
      if (std::exchange(ghost_.of, wanted) != wanted) {
        ghost_.patch = ghost_patch(view, cell);
        ghost_.rim = rim_of(view.layout, ghost_.patch);
      }
      if (ghost_.patch.written() <= most_ghost_cells) {
        const bool erases = tiles_.tool() == TileTool::eraser;
        erases ? paint_cells(view, ghost_.patch, shade::with_alpha(shade::error, 90))
               : paint_ghost(desk_, view, ghost_.patch);
      }
      if (!ghost_.rim.empty()) return paint_rim(view, ghost_.rim, shade::accent);
    }
    paint_rim(view, rim_of(view.layout, CellBox{cell, cell}), blocked ? shade::error : shade::accent);
  }

  void paint_status() {
    const Result<> allowed = tiles_.may_paint();
    std::string text = allowed ? printable(tiles_.layer()->title(), 40) : allowed.error().message;
    const ImVec2 at = im({workspace_.camera.area.min.x + px(26), workspace_.camera.area.max.y - px(30)});
    if (hover_) {
      text += fmt::format("  ·  {}, {}", hover_->x, hover_->y);
      name_area(fmt::format("cell:{},{}", hover_->x, hover_->y), at, at + px(20, 20));
    }
    const bool sized =
        drag_ && drag_->purpose != Purpose::move && (!drag_->stroke || drag_->stroke->figure() != Figure::freehand);
    if (sized) {
      const CellBox box = box_between(drag_->start, drag_->end);
      text += fmt::format("  ·  {} × {}", box.width(), box.height());
    } else if (!tiles_.selection.empty()) {
      text += fmt::format("  ·  {} selected, Esc clears", counted(tiles_.selection.size(), "cell"));
    }
    paint_tag(at, text, allowed ? shade::raised : shade::warning, allowed ? shade::text : shade::window);
  }

  Desk& desk_;
  Workspace& workspace_;
  TileKit& tiles_;
  std::optional<Cell> hover_;
  std::optional<Drag> drag_;
  Ghost ghost_;
  SolidOverlay solids_;
  /// Where the last stroke ended.
  RecordId last_layer_;
  Cell last_cell_;
  bool has_painted_ = false;
};

}  // namespace

std::unique_ptr<Tool> tile_tool(Desk& desk) { return std::make_unique<PaintingTool>(desk); }

}  // namespace troupe::editor

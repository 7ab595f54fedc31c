// The tab of vector art, and its list of shapes.
#include "client/editor/art/dialogs.hpp"
#include "client/editor/art/vector_view.hpp"
#include "client/editor/kit/kind_icon.hpp"
#include "client/editor/kit/widgets.hpp"
#include "client/editor/media/media_kit.hpp"
#include "client/editor/panels/actions.hpp"
#include "client/editor/tabs/asset_tab.hpp"
#include "client/editor/view/guides.hpp"
#include "core/base/limits.hpp"
#include "core/schema/art_properties.hpp"

namespace troupe::editor {
namespace {

struct ToolRow {
  std::string_view title;
  std::string_view glyph;
  ImGuiKey key;
  std::unique_ptr<VectorTool> (*make)();
  std::string_view advice;
};
constexpr Text figure_advice = "Shift keeps it even, and Alt draws from the middle.";
constexpr ToolRow tools[] = {
    {"Select", icon::mouse_pointer_2, ImGuiKey_V, shape_select_tool,
     "Double-click selects within a group. Ctrl+drag does not snap."},
    {"Edit points", icon::spline, ImGuiKey_A, path_points_tool,
     "Double-click the line to add a point, or a point to round it."},
    {"Pen", icon::pen_tool, ImGuiKey_P, pen_tool,
     "Click for a corner, drag for a curve. The first point closes it, and Enter ends it."},
    {"Rectangle", icon::square, ImGuiKey_R, [] { return figure_tool("rectangle"); }, figure_advice},
    {"Ellipse", icon::circle, ImGuiKey_O, [] { return figure_tool("ellipse"); }, figure_advice},
    {"Polygon", icon::hexagon, ImGuiKey_Y, [] { return figure_tool("polygon"); },
     "The inspector has its sides, and makes it a star."},
    {"Gradient", icon::blend, ImGuiKey_G, gradient_tool, "Drag across a shape. The inspector has the colours."}};

/// More outlines than this say nothing, and take long.
constexpr std::size_t most_outlined = 200;

class VectorTab : public AssetTab {
 public:
  using AssetTab::AssetTab;

  void draw(const Record& art) override {
    const float top = begin_toolbar();
    with_view(art, [&](const VectorView& view) { draw_toolbar(view); });
    dialogs_.draw(desk, art);
    ImGui::SetCursorPos({0, top});
    if (workspace.front() != &art) return ImGui::Dummy({0, 0});
    canvas_.begin("Vector view", ImGui::GetContentRegionAvail(), {{}, art.get(props::page_size)});
    with_view(art, [&](const VectorView& view) {
      if (tool_->busy() && ImGui::IsKeyPressed(ImGuiKey_Escape, false)) return take_up(*row_);
      tool_->update(view);
      if (!canvas_.menu_asked() || tool_->busy()) return;
      const Record* shape = view.shape_at(canvas_.pointer(), false);
      if (shape != nullptr && !workspace.selection.contains(shape->id)) workspace.selection.set({shape->id});
      ImGui::OpenPopup("context");
    });
    if (tool_->done) take_up(tools[0]);
    with_view(art, [&](const VectorView& view) { paint(view); });
    canvas_.end();
    if (!begin_menu("context")) return;
    part_items(desk, art);
    ImGui::EndPopup();
  }

  bool take_keys(const Record& art) override {
    if (ImGui::IsKeyChordPressed(ImGuiKey_Escape) && (tool_->busy() || row_ != tools)) {
      take_up(tool_->busy() ? *row_ : tools[0]);
      return true;
    }
    bool taken = tool_->busy();
    with_view(art, [&](const VectorView& view) { taken = tool_->take_keys(view) || taken; });
    const auto* row = std::ranges::find_if(tools, [](const ToolRow& one) { return ImGui::IsKeyChordPressed(one.key); });
    if (taken || row == std::end(tools)) return taken;
    take_up(*row);
    return true;
  }

  void leave() override { tool_ = row_->make(); }

 private:
  void take_up(const ToolRow& row) {
    if (tool_->busy()) workspace.preview({});
    row_ = &row;
    tool_ = row.make();
  }

  /// Does nothing if the art is too large to be drawn.
  void with_view(const Record& art, const std::function<void(const VectorView&)>& use) {
    if (std::exchange(model_, &workspace.model()) != &workspace.model()) shelf_ = {};
    if (const std::pair now{workspace.revision(), workspace.previews_version()}; std::exchange(read_at_, now) != now)
      artwork_ = shelf_.picture(workspace.model(), art.id, workspace.shown_keys()).art;
    if (const auto held = artwork_) use({desk, workspace, canvas_, art, *held->drawing()});
  }

  void draw_toolbar(const VectorView& view) {
    const ToolRow* chosen = nullptr;
    for (const ToolRow& row : tools) {
      if (tool_button(row.glyph, row.title, &row == row_, ImGui::GetKeyName(row.key))) chosen = &row;
    }
    if (chosen != nullptr) take_up(*chosen);
    ImGui::SameLine(0, px(10));
    tool_->draw_options(view);
    for (const char* title : {"Union", "Subtract", "Intersect", "Exclude"}) {
      if (row_ != tools || ImGui::GetWindowWidth() < px(420)) break;
      action_button(desk, title);
      ImGui::SameLine(0, px(2));
    }
    const bool roomy = ImGui::GetWindowWidth() >= px(560);
    align_right(2 * ImGui::GetFrameHeight() + px(12) + (roomy ? ImageCanvas::zoom_controls_width() : 0));
    ArtKit& kit = *desk.art;
    const bool snaps = kit.snap_to_pixels || kit.snap_to_shapes;
    if (begin_menu_below("snapping",
                         icon_button(icon::magnet, "Snapping", {.color = snaps ? shade::accent : shade::muted}))) {
      if (menu_item("To whole pixels", {.checked = kit.snap_to_pixels})) kit.snap_to_pixels = !kit.snap_to_pixels;
      if (menu_item("To shapes and the page", {.checked = kit.snap_to_shapes}))
        kit.snap_to_shapes = !kit.snap_to_shapes;
      ImGui::EndPopup();
    }
    ImGui::SameLine(0, px(2));
    action_button(desk, "Export the art…");
    if (!roomy) return;
    ImGui::SameLine(0, px(4));
    canvas_.zoom_controls();
  }

  /// Only what is in view is drawn, at the window's own pixels.
  void paint_picture(const art::Drawing& drawing) {
    const Camera& camera = workspace.camera;
    const double density = ImGui::GetIO().DisplayFramebufferScale.x;
    const Vec2 corner = vec(canvas_.to_window({}));
    const auto span = [&](double from, double to, double side) {
      const auto within = [&](double at) {
        return static_cast<int>(std::ceil(std::clamp(at, 0.0, side * camera.zoom) * density));
      };
      return std::pair(within(from), within(to) - within(from));
    };
    const auto [x, width] = span(camera.area.min.x - corner.x, camera.area.max.x - corner.x, drawing.size.x);
    const auto [y, height] = span(camera.area.min.y - corner.y, camera.area.max.y - corner.y, drawing.size.y);
    if (width < 1 || height < 1) return;
    const Painted wanted{artwork_, {x, y, width, height}, camera.zoom * density, workspace.images.version()};
    if (std::exchange(painted_, wanted) != wanted)
      image_ = std::make_shared<const Image>(artwork_->magnified(wanted.area, wanted.scale, workspace.images.source()));
    const Vec2 from = corner + Vec2{1.0 * x, 1.0 * y} / density;
    const Vec2 size{1.0 * width, 1.0 * height};
    paint_pixels(desk, image_, {{}, size}, im(from), im(from + size / density));
  }

  void paint(const VectorView& view) {
    canvas_.paint_plate({{}, view.drawing.size});
    paint_picture(view.drawing);
    const auto outline = [&](std::span<const RecordId> ids, ImU32 color) {
      for (const RecordId& id : ids | std::views::take(most_outlined)) {
        const Record* shape = workspace.model().find_live(id);
        if (shape != nullptr && shape->is("vectorshape") && shape->home() == &view.art)
          view.paint_outline(view.outline_of(*shape), view.place_of(*shape), color);
      }
    };
    for (const Teammate& teammate : workspace.teammates())
      outline(teammate.presence.selection, shade::of(teammate.color));
    outline(workspace.selection.ids(), shade::accent);
    if (const auto shapes = chosen_shapes(workspace, view.art); shapes.size() == 1) {
      const art::Piece* piece = view.piece_of(*shapes.front());
      if (piece != nullptr && piece->fill.type == art::Coat::Type::color) desk.art->shape_color = piece->fill.color;
    }
    paint_guides(workspace.camera, tool_->guides);
    tool_->paint(view);
    paint_status(workspace.camera,
                 fmt::format("{} × {}  ·  {}", view.drawing.size.x, view.drawing.size.y, row_->advice));
  }

  struct Painted {
    std::shared_ptr<const Artwork> artwork;
    PixelArea area;
    double scale = 0;
    std::uint64_t images = 0;
    friend bool operator==(const Painted&, const Painted&) = default;
  };

  ImageCanvas canvas_{desk, workspace.camera};
  const ToolRow* row_ = tools;
  std::unique_ptr<VectorTool> tool_ = row_->make();
  ArtDialogs dialogs_;
  ArtShelf shelf_;
  const Model* model_ = nullptr;
  std::optional<std::pair<std::uint64_t, std::uint64_t>> read_at_;
  std::shared_ptr<const Artwork> artwork_;
  Painted painted_;
  std::shared_ptr<const Image> image_;
};

void list_shapes(const Record& holder, int depth, std::vector<std::pair<const Record*, int>>& rows) {
  for (const Record* shape : holder.children | std::views::reverse) {
    if (!shape->is("vectorshape")) continue;
    rows.emplace_back(shape, depth);
    if (art::holds_shapes(*shape) && std::cmp_less(depth, limits::tree_depth)) list_shapes(*shape, depth + 1, rows);
  }
}

}  // namespace

std::unique_ptr<AssetTab> vector_tab(Desk& desk) { return std::make_unique<VectorTab>(desk); }

void draw_shape_list(Desk& desk, const Record& art) {
  Selection& selection = desk.workspace.selection;
  std::vector<std::pair<const Record*, int>> rows;
  list_shapes(art, 0, rows);
  if (rows.empty())
    return empty_state(icon::shapes, "No shapes yet", "Draw one with the pen, or drag out a rectangle or an ellipse.");
  list_heading("Shapes", 0);
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, px(1));
  ImGuiListClipper clipper;
  for (clipper.Begin(static_cast<int>(rows.size())); clipper.Step();) {
    for (const auto& [shape, depth] :
         std::span(rows).subspan(clipper.DisplayStart, clipper.DisplayEnd - clipper.DisplayStart)) {
      if (!layer_row(desk, *shape, kind_icon(shape->get(props::form)), selection.contains(shape->id), depth)) continue;
      ImGui::GetIO().KeyShift || ImGui::GetIO().KeyCtrl ? selection.toggle(shape->id) : selection.set({shape->id});
    }
  }
  ImGui::PopStyleVar();
}

}  // namespace troupe::editor

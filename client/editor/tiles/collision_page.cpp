// The page of a tileset's tab on which collision shapes are drawn on a tile.
#include <imgui_internal.h>

#include "client/editor/kit/widgets.hpp"
#include "client/editor/tiles/tile_edits.hpp"
#include "client/editor/tiles/tile_marking.hpp"
#include "client/editor/tiles/tileset_page.hpp"
#include "core/scene/tracing.hpp"
#include "core/schema/tile_properties.hpp"

namespace troupe::editor {
namespace {

struct ShapeTool {
  /// Empty for the tool that selects.
  std::string_view form;
  std::string_view title;
  std::string_view glyph;
  ImGuiKey key;
  std::string_view help;
};
constexpr std::array<ShapeTool, 4> shape_tools{{
    {"", "Select shapes", icon::mouse_pointer_2, ImGuiKey_S,
     "Drag a shape or its corners. Drag the middle of a polygon's side to add a corner; right-click one to remove it."},
    {"rectangle", "Draw a rectangle", icon::square, ImGuiKey_R, "Drag on the tile. Ctrl frees it from whole pixels."},
    {"ellipse", "Draw an ellipse", icon::circle, ImGuiKey_E, "Drag on the tile. Ctrl frees it from whole pixels."},
    {"polygon", "Draw a polygon", icon::pentagon, ImGuiKey_P, "Click each corner, then the first again or Enter."},
}};

class CollisionPage : public TilesetPage {
 public:
  using TilesetPage::TilesetPage;

  void draw(const OpenTileset& open) override {
    if (open.chosen.empty()) {
      leave();
      return empty_state(icon::shapes, "Select a tile", "Then draw the shapes that things collide with.");
    }
    const TileId tile = *open.chosen.begin();
    const TilePicture picture = open.sheet.tileset().picture(tile);
    if (std::exchange(tile_, tile) != tile || !workspace.editable()) leave();
    if (std::exchange(size_, picture.size) != picture.size) canvas_.fit();
    heading(tiles_title(open.chosen));
    ImGui::BeginDisabled(!workspace.editable());
    draw_tile_row(desk, open, props::solid.key);
    draw_tile_row(desk, open, props::one_way.key);
    draw_tools(open, picture);
    ImGui::EndDisabled();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const Box whole{{}, picture.size};
    canvas_.begin("Tile view", {room.x, std::clamp(room.y - px(64), px(80), std::max(px(80), room.x))},
                  whole.grown(std::max(size_.x, size_.y) / 16));
    name_area("Tile picture", canvas_.to_window(whole.min), canvas_.to_window(whole.max));
    if (workspace.editable()) follow_pointer(open);
    canvas_.paint_plate(whole);
    canvas_.paint_image(workspace.image(picture.file, picture.drawn), picture.area,
                        {picture.inset, picture.inset + picture.area.size()});
    paint_collision(canvas_, open.sheet.tileset().data(tile), picture.size, whole);
    paint_handles(drag_ ? drag_->shapes : stored(open));
    canvas_.end();
    paragraph(shape_tools.at(tool_).help, shade::faint);
    if (open.chosen.size() > 1) paragraph("Every selected tile gets these shapes.", shade::warning);
  }

  void paint(const OpenTileset& open, const ImageCanvas& canvas) override {
    for_described_tiles(open.sheet, canvas, [&](TileId tile, const TileData& data, const Box& box) {
      paint_collision(canvas, data, open.sheet.tileset().picture(tile).size, box);
    });
  }

  bool take_keys(const OpenTileset& open) override {
    if (open.chosen.empty() || !workspace.editable()) return false;
    for (std::size_t tool = 0; tool < shape_tools.size(); ++tool) {
      if (!ImGui::IsKeyChordPressed(shape_tools.at(tool).key)) continue;
      use(tool);
      return true;
    }
    if (ImGui::IsKeyChordPressed(ImGuiKey_Enter) && !corners_.empty()) {
      close_polygon(open);
    } else if (ImGui::IsKeyChordPressed(ImGuiKey_Escape) && (selected_ || !corners_.empty())) {
      leave();
    } else if (ImGui::IsKeyChordPressed(ImGuiKey_Delete) || ImGui::IsKeyChordPressed(ImGuiKey_Backspace)) {
      corners_.empty() ? delete_shape(open) : corners_.pop_back();
    } else {
      return false;
    }
    return true;
  }

  void leave() override {
    if (std::exchange(drag_, std::nullopt)) workspace.preview({});
    corners_.clear();
    selected_.reset();
  }

 private:
  struct Drag {
    Vec2 from;
    /// With none, it draws a new shape.
    std::optional<ShapeGrip> grip;
    JsonArray before;
    JsonArray shapes;
  };

  JsonArray stored(const OpenTileset& open) const {
    return troupe::read(open.record.values.if_contains(tile_.key(props::collision.key)), props::collision).get_array();
  }

  /// A solid tile would hide the shapes, so it is solid no longer.
  static JsonObject values_for(const OpenTileset& open, const JsonArray& shapes) {
    JsonObject values = tile_values(open.chosen, props::collision.key, shapes.empty() ? Json() : Json(shapes));
    for (const TileId tile : open.chosen) values[tile.key(props::solid.key)] = nullptr;
    return values;
  }

  void store(const OpenTileset& open, const JsonArray& shapes, std::string_view sentence) {
    workspace.land(set_plan(open.record.id, values_for(open, shapes), sentence));
  }

  void use(std::size_t tool) {
    leave();
    tool_ = tool;
  }

  void draw_tools(const OpenTileset& open, const TilePicture& picture) {
    for (std::size_t index = 0; index < shape_tools.size(); ++index) {
      const ShapeTool& tool = shape_tools.at(index);
      const ImVec2 at = ImGui::GetCursorScreenPos();
      if (index == tool_) {
        ImGui::GetWindowDrawList()->AddRectFilled(at, at + ImVec2(ImGui::GetFrameHeight(), ImGui::GetFrameHeight()),
                                                  shade::primary, ImGui::GetStyle().FrameRounding);
      }
      if (icon_button(tool.glyph, tool.title,
                      {ImGui::GetKeyName(tool.key), index == tool_ ? IM_COL32_WHITE : shade::muted})) {
        use(index);
      }
      ImGui::SameLine(0, px(2));
    }
    const bool loaded = workspace.image(picture.file, picture.drawn) != nullptr;
    if (icon_button(icon::wand, "Trace each selected tile's picture", {.enabled = loaded})) trace(open);
    ImGui::SameLine(0, px(2));
    if (icon_button(icon::trash, "Delete the shape", {.shortcut = "Delete", .enabled = selected_.has_value()}))
      delete_shape(open);
  }

  void trace(const OpenTileset& open) {
    JsonObject values;
    for (const TileId tile : open.chosen) {
      const TilePicture picture = open.sheet.tileset().picture(tile);
      const auto image = workspace.image(picture.file, picture.drawn);
      std::vector<Vec2> points =
          image ? trace_outline(*image, picture.area, {.most_corners = 16}) : std::vector<Vec2>();
      if (points.empty()) continue;
      for (Vec2& point : points) point = point + picture.inset;
      values[tile.key(props::collision.key)] = JsonArray(1, polygon_shape(points));
      values[tile.key(props::solid.key)] = nullptr;
    }
    if (values.empty()) return workspace.log.add(Level::info, "There is nothing to trace: the picture is clear.");
    use(0);
    workspace.land(set_plan(open.record.id, std::move(values), "Trace collision shapes"));
  }

  void delete_shape(const OpenTileset& open) {
    JsonArray shapes = stored(open);
    const auto index = std::exchange(selected_, std::nullopt);
    if (!index || *index >= shapes.size()) return;
    shapes.erase(shapes.begin() + *index);
    store(open, shapes, "Delete a collision shape");
  }

  void close_polygon(const OpenTileset& open) {
    if (corners_.size() < 3) return;
    JsonArray shapes = stored(open);
    shapes.push_back(polygon_shape(corners_));
    store(open, shapes, "Add a collision shape");
    use(0);
    selected_ = shapes.size() - 1;
  }

  Vec2 snapped_pointer() const {
    const Vec2 point = canvas_.pointer();
    const double steps = ImGui::GetIO().KeyCtrl ? 100 : 1;
    return Vec2{std::round(point.x * steps) + 0.0, std::round(point.y * steps) + 0.0} / steps;
  }
  double reach() const { return px(7) / camera_.zoom; }

  void follow_pointer(const OpenTileset& open) {
    if (drag_) {
      if (ImGui::IsKeyPressed(ImGuiKey_Escape, false)) return leave();
      if (ImGui::IsMousePosValid()) drag(open, *drag_);
      if (ImGui::IsMouseDown(ImGuiMouseButton_Left)) return;
      const Drag done = *std::exchange(drag_, std::nullopt);
      if (done.shapes == done.before) return workspace.preview({});
      store(open, done.shapes, done.grip ? "Edit a collision shape" : "Add a collision shape");
      if (!done.grip) selected_ = done.shapes.size() - 1;
    } else if (canvas_.hovered() && ImGui::IsMouseClicked(ImGuiMouseButton_Left)) {
      press(open);
    } else if (canvas_.menu_asked()) {
      JsonArray shapes = stored(open);
      const auto grip = grip_at(shapes, selected_, canvas_.pointer(), reach());
      if (!grip || grip->part != ShapeGrip::Part::corner) return;
      if (auto shape = without_corner(shapes[grip->shape], grip->index)) {
        shapes[grip->shape] = std::move(*shape);
        store(open, shapes, "Edit a collision shape");
      }
    }
  }

  void press(const OpenTileset& open) {
    const std::string_view form = shape_tools.at(tool_).form;
    if (form == "polygon") {
      const auto near = [&](Vec2 corner) {
        return corner == snapped_pointer() || length(corner - canvas_.pointer()) <= reach();
      };
      const bool closes = !corners_.empty() && (near(corners_.front()) || near(corners_.back()));
      return closes ? close_polygon(open) : corners_.push_back(snapped_pointer());
    }
    const JsonArray shapes = stored(open);
    auto grip = grip_at(shapes, selected_, canvas_.pointer(), reach());
    // A drawing tool still takes the corners of the shape that it has just drawn.
    if (!form.empty() && grip && grip->part == ShapeGrip::Part::body) grip.reset();
    selected_ = grip.transform([](const ShapeGrip& held) { return held.shape; });
    if (grip || !form.empty()) drag_ = Drag{snapped_pointer(), grip, shapes, shapes};
  }

  void drag(const OpenTileset& open, Drag& now) {
    const Vec2 to = snapped_pointer();
    now.shapes = now.before;
    if (now.grip && to != now.from) {
      now.shapes[now.grip->shape] = dragged_shape(now.before[now.grip->shape], *now.grip, now.from, to);
    } else if (!now.grip && to.x != now.from.x && to.y != now.from.y) {
      now.shapes.push_back(boxed_shape(shape_tools.at(tool_).form, now.from, to));
    }
    workspace.preview(now.shapes == now.before ? Previews() : Previews{{open.record.id, values_for(open, now.shapes)}});
  }

  void paint_handles(const JsonArray& shapes) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto handle = [&](Vec2 point) {
      const ImVec2 at = canvas_.to_window(point);
      list.AddRectFilled(at - px(4, 4), at + px(4, 4), IM_COL32_WHITE);
      list.AddRect(at - px(4, 4), at + px(4, 4), shade::primary);
    };
    if (selected_ && *selected_ < shapes.size()) {
      for (const Vec2 middle : shape_middles(shapes[*selected_]))
        list.AddCircleFilled(canvas_.to_window(middle), px(3), shade::accent);
      std::ranges::for_each(shape_corners(shapes[*selected_]), handle);
    }
    if (corners_.empty()) return;
    for (const Vec2 corner : corners_) list.PathLineTo(canvas_.to_window(corner));
    if (canvas_.hovered()) list.PathLineTo(canvas_.to_window(snapped_pointer()));
    list.PathStroke(shade::accent, px(2));
    std::ranges::for_each(corners_, handle);
  }

  Camera camera_;
  ImageCanvas canvas_{desk, camera_};
  TileId tile_;
  Vec2 size_;
  std::size_t tool_ = 1;
  std::optional<std::size_t> selected_;
  std::optional<Drag> drag_;
  /// Of the polygon that is being drawn.
  std::vector<Vec2> corners_;
};

}  // namespace

std::unique_ptr<TilesetPage> collision_page(Desk& desk) { return std::make_unique<CollisionPage>(desk); }

}  // namespace troupe::editor

#include "client/editor/view/guides.hpp"

#include <imgui_internal.h>

#include "client/editor/kit/widgets.hpp"
#include "client/editor/view/choices.hpp"
#include "client/editor/view/overlay.hpp"
#include "core/schema/asset_properties.hpp"
#include "core/schema/drawing_properties.hpp"

namespace troupe::editor {
namespace {

constexpr ImU32 guide_color = IM_COL32(255, 92, 170, 255);
constexpr std::int64_t most_cell_outlines = 6000;
constexpr int most_lines = 600;

/// One pixel wide, and sharp where it is upright.
void paint_line(Vec2 from, Vec2 to, ImU32 color) {
  ImGui::GetWindowDrawList()->AddLine(im({std::floor(from.x), std::floor(from.y)}),
                                      im({std::floor(to.x), std::floor(to.y)}), color,
                                      std::floor(std::max(1.F, kit().scale)));
}

void paint_square_grid(const Camera& camera, const SnapGrid& grid, const Box& seen, ImU32 color) {
  for (const auto part : {&Vec2::x, &Vec2::y}) {
    const double pixels_a_unit = length(part == &Vec2::x ? grid.world.x : grid.world.y) * camera.zoom;
    double step = grid.layout.cell_size.*part;
    while (step * pixels_a_unit < px(8) && std::isfinite(step)) step *= 2;
    const double first = std::ceil((seen.min.*part - grid.layout.offset.*part) / step);
    for (int line = 0; line < most_lines; ++line) {
      Box ends = seen;
      ends.min.*part = ends.max.*part = grid.layout.offset.*part + (first + line) * step;
      if (!(ends.min.*part <= seen.max.*part)) break;
      paint_line(camera.to_window(grid.world.point(ends.min)), camera.to_window(grid.world.point(ends.max)), color);
    }
  }
}

/// One of 1, 2 or 5 times a power of ten, and a whole number.
double ruler_step(double least) {
  const double power = std::pow(10, std::floor(std::log10(std::max(least, 1.0))));
  return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

void paint_sideways(ImVec2 bottom_left, std::string_view text, ImU32 color) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const int first = list.VtxBuffer.Size;
  // Painted where no edge cuts it, then turned into place.
  const ImVec2 upright = ImFloor(list.GetClipRectMin());
  paint_text(upright, text, color);
  ImGui::ShadeVertsTransformPos(&list, first, list.VtxBuffer.Size, upright, 0, -1, ImFloor(bottom_left));
}

void paint_ruler(const Camera& camera, double Vec2::* part, const Box& marked, std::optional<Vec2> pointer) {
  const bool across = part == &Vec2::x;
  const double side = px(ruler_width);
  const auto spot = [&](double at, double depth) {
    const double pixel = std::floor(camera.to_window({at, at}).*part);
    return im(across ? Vec2{pixel, camera.area.min.y + depth} : Vec2{camera.area.min.x + depth, pixel});
  };
  const ImVec2 hair = across ? ImVec2(1, 0) : ImVec2(0, 1);
  const Box seen = camera.seen();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(spot(seen.min.*part, 0), spot(seen.max.*part, side) + hair, shade::panel);
  if (!marked.empty()) {
    const auto shown = [&](double at) { return std::clamp(at, seen.min.*part, seen.max.*part); };
    const ImVec2 start = spot(shown(marked.min.*part), 0);
    const ImVec2 end = spot(shown(marked.max.*part), side);
    list.AddRectFilled(start, end, shade::selected);
    name_area(across ? "extent:x" : "extent:y", start, end);
  }
  const double step = ruler_step(px(64) / camera.zoom);
  const double first = std::floor(seen.min.*part / step);
  for (int mark = 0; mark < most_lines && (first + mark - 1) * step <= seen.max.*part; ++mark) {
    const double at = (first + mark) * step;
    list.AddRectFilled(spot(at, px(4)), spot(at, side) + hair, shade::faint);
    for (int tick = 1; tick < 5 && step >= 5; ++tick) {
      list.AddRectFilled(spot(at + step * tick / 5, side - px(4)), spot(at + step * tick / 5, side) + hair,
                         shade::line);
    }
    const std::string number = fmt::format("{}", std::llround(at));
    across ? paint_text(spot(at, 0) + px(4, 0), number, shade::muted)
           : paint_sideways(spot(at, 0) - px(0, 3), number, shade::muted);
  }
  if (pointer) list.AddRectFilled(spot((*pointer).*part, 0), spot((*pointer).*part, side) + hair, shade::accent);
}

/// That of the frame or the texture that a sprite names, or of an animation's first frame.
std::vector<Vec2> collision_outline(const Model& model, const Record& sprite) {
  const Record* picture = model.find_live(sprite.get(props::texture));
  if (picture != nullptr && picture->is("animation") && picture->parent != nullptr) {
    const auto& parts = picture->parent->children;
    const auto frame = std::ranges::find_if(parts, [](const Record* part) { return part->is("frame"); });
    picture = model.find_live(picture->get(props::first_frame));
    if (picture == nullptr && frame != parts.end()) picture = *frame;
  }
  return picture != nullptr ? picture->get(props::outline) : std::vector<Vec2>();
}

/// Returns whether it has one.
bool paint_collision_outline(Workspace& workspace, const Item& item, const SpriteLook& sprite) {
  const Vec2 size = sprite.texture->pictures.front().size;
  std::vector<ImVec2> corners;
  for (const Vec2 pixel : collision_outline(workspace.model(), *item.record)) {
    const Vec2 share{pixel.x / size.x, pixel.y / size.y};
    const Vec2 flipped{sprite.flip_x ? 1 - share.x : share.x, sprite.flip_y ? 1 - share.y : share.y};
    corners.push_back(im(workspace.camera.to_window(item.world.point(item.local.min + flipped * item.local.size()))));
  }
  if (corners.size() < 2) return false;
  ImGui::GetWindowDrawList()->AddPolyline(corners.data(), static_cast<int>(corners.size()), shade::good, px(2),
                                          ImDrawFlags_Closed);
  if (kit().landmarks) name_area(fmt::format("outline:{}", item.record->title()), corners[0], corners[0]);
  return true;
}

/// Returns whether it has one: a sprite does that sets it, or that is sorted.
bool paint_sort_line(const Camera& camera, const Item& item, const SpriteLook& sprite) {
  const Picture& picture = sprite.texture->pictures.front();
  const bool sorted = item.parent != nullptr && item.parent->record->get(props::sort_y);
  if (picture.sort_line == 0 && !sorted) return false;
  const double y = item.world.point({0, picture.sort_line}).y;
  const ImVec2 from = im(camera.to_window({item.bounds.min.x, y}));
  const ImVec2 to = im(camera.to_window({item.bounds.max.x, y}));
  ImGui::GetWindowDrawList()->AddLine(from, to, shade::warning, px(2));
  if (kit().landmarks) name_area(fmt::format("sort-line:{}", item.record->title()), from, to);
  return true;
}

}  // namespace

void paint_grid(const Camera& camera, const SnapGrid& grid, Color background) {
  const auto inward = grid.world.inverse();
  if (!inward) return;
  const bool light = background.r + 2 * background.g + background.b > 4 * 120;
  const ImU32 color = light ? IM_COL32(0, 0, 0, 44) : IM_COL32(255, 255, 255, 30);
  const Box seen = inward->around(camera.seen());
  if (grid.layout.orientation == Orientation::orthogonal) return paint_square_grid(camera, grid, seen, color);
  const CellBox cells = grid.layout.cells_near(seen);
  if (cells.width() * cells.height() > most_cell_outlines) return;
  for (std::int32_t y = cells.min.y; y <= cells.max.y; ++y) {
    for (std::int32_t x = cells.min.x; x <= cells.max.x; ++x) {
      if (!grid.layout.box({x, y}).overlaps(seen)) continue;
      // The other half of its sides belong to its neighbours.
      const std::vector<Vec2> corners = grid.layout.outline({x, y});
      for (const Vec2 corner : corners | std::views::take(corners.size() / 2 + 1)) {
        ImGui::GetWindowDrawList()->PathLineTo(im(camera.to_window(grid.world.point(corner))));
      }
      ImGui::GetWindowDrawList()->PathStroke(color);
    }
  }
}

void paint_guides(const Camera& camera, std::span<const Guide> guides) {
  const auto shown = [&](Vec2 point) {
    const Vec2 pixel = camera.to_window(point);
    const Box room = camera.area.grown(2);
    return Vec2{std::clamp(pixel.x, room.min.x, room.max.x), std::clamp(pixel.y, room.min.y, room.max.y)};
  };
  for (const Guide& guide : guides) {
    paint_line(shown(guide.from), shown(guide.to), guide_color);
    name_area(guide.from.x == guide.to.x ? "guide:x" : "guide:y", im(shown(guide.from)), im(shown(guide.to)));
  }
}

void paint_rulers(const Camera& camera, const Box& marked, std::optional<Vec2> pointer) {
  ImGui::PushFont(nullptr, 11);
  for (const auto part : {&Vec2::x, &Vec2::y}) paint_ruler(camera, part, marked, pointer);
  ImGui::PopFont();
  const ImVec2 corner = im(camera.area.min);
  ImGui::GetWindowDrawList()->AddRectFilled(corner, corner + px(ruler_width, ruler_width), shade::panel);
  name_area("Rulers", corner, corner + px(ruler_width, ruler_width));
}

void paint_chosen_outlines(Desk& desk) {
  Workspace& workspace = desk.workspace;
  const Camera& camera = workspace.camera;
  const Stage& stage = workspace.stage();
  const Box seen = camera.seen();
  const bool cameras = chosen(desk, Choice::camera_frames);
  const bool clips = chosen(desk, Choice::clip_areas);
  // The screen that anchors count from.
  const Item* first = workspace.selection.empty() ? nullptr : stage.find(workspace.selection.ids().front());
  if (first != nullptr && first->anchored) {
    paint_box(camera, {}, {{}, screen_of(workspace.model())}, shade::warning);
    paint_tag(im(camera.to_window({})) - px(0, 22), "Screen", shade::warning, shade::window);
  }
  std::size_t painted = 0;
  for (const Item* item : stage.blanks()) {
    if (!item->visible || !item->bounds.overlaps(seen)) continue;
    const bool is_clip = item->record->is("clip");
    if (!(is_clip ? clips : cameras && item->record->is("camera"))) continue;
    if (++painted > most_outlines) return;
    paint_box(camera, item->world, item->local, is_clip ? IM_COL32(90, 210, 230, 150) : IM_COL32(255, 255, 255, 110));
  }
  const bool collisions = chosen(desk, Choice::collision_outlines);
  const bool sort_lines = chosen(desk, Choice::sort_lines);
  if (!collisions && !sort_lines) return;
  for (const Item* item : stage.items()) {
    const auto* sprite = std::get_if<SpriteLook>(&item->look);
    if (sprite == nullptr || !item->visible || !item->bounds.overlaps(seen)) continue;
    if (collisions && paint_collision_outline(workspace, *item, *sprite)) ++painted;
    if (sort_lines && paint_sort_line(camera, *item, *sprite)) ++painted;
    if (painted > most_outlines) return;
  }
}

}  // namespace troupe::editor

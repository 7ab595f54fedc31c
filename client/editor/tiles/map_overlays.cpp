#include "client/editor/tiles/map_overlays.hpp"

#include "client/editor/kit/widgets.hpp"
#include "client/editor/view/overlay.hpp"
#include "core/scene/tile_view.hpp"
#include "core/schema/tile_properties.hpp"

namespace troupe::editor {
namespace {

constexpr int block_chunks = 2;
constexpr int block_side = block_chunks * Grid::chunk_side;

void paint_line(const LayerView& view, Vec2 from, Vec2 to, ImU32 color, float width) {
  ImGui::GetWindowDrawList()->AddLine(view.point(from), view.point(to), color, width);
}

/// Squares and diamonds share their sides along straight lines.
void paint_straight_grid(const LayerView& view, ImU32 color) {
  const std::vector<Vec2> corners = view.layout.outline({});
  const Transform lattice{corners[1] - corners[0], corners[3] - corners[0], corners[0]};
  const auto inverse = lattice.inverse();
  if (!inverse) return;
  const Box box = inverse->around(view.seen);
  constexpr double most_lines = 2000;
  if (!(box.size().x + box.size().y < most_lines)) return;
  const Vec2 first{std::ceil(box.min.x), std::ceil(box.min.y)};
  for (int line = 0; first.x + line <= box.max.x; ++line) {
    paint_line(view, lattice.point({first.x + line, box.min.y}), lattice.point({first.x + line, box.max.y}), color, 1);
  }
  for (int line = 0; first.y + line <= box.max.y; ++line) {
    paint_line(view, lattice.point({box.min.x, first.y + line}), lattice.point({box.max.x, first.y + line}), color, 1);
  }
}

void paint_hexagonal_grid(const LayerView& view, ImU32 color) {
  const CellBox cells = view.layout.cells_near(view.seen);
  constexpr std::int64_t most_cells = 12'000;
  if (cells.width() * cells.height() > most_cells) return;
  const std::vector<Vec2> corners = view.layout.outline({});
  for (int y = cells.min.y; y <= cells.max.y; ++y) {
    for (int x = cells.min.x; x <= cells.max.x; ++x) {
      const Vec2 shift = view.layout.center({x, y}) - view.layout.center({});
      // Its neighbours paint the other three sides.
      std::array<ImVec2, 4> half;
      for (std::size_t corner = 0; corner < half.size(); ++corner)
        half.at(corner) = view.point(corners[corner] + shift);
      ImGui::GetWindowDrawList()->AddPolyline(half.data(), 4, color, 1.F);
    }
  }
}

void paint_tile(Desk& desk, const LayerView& view, Cell cell, Tile tile) {
  const auto tileset = desk.tiles->find_tileset(tile.source);
  if (tileset == nullptr) return;
  if (!tile.id) tile.id = terrain_icon(*tileset, tile.source);
  if (!tile.id) return;
  const TilePicture picture = tileset->picture(*tile.id);
  const auto image = desk.workspace.image(picture.file, picture.drawn);
  if (!image) return;
  const Transform place = view.layout.place(cell, tile, picture.size, tileset->tile_offset, tileset->fit);
  const auto corners = Box{picture.inset, picture.inset + picture.area.size()}.corners();
  const auto pixels = picture.area.corners();
  const auto at = [&](std::size_t corner) { return view.point(place.point(corners.at(corner))); };
  const auto uv = [&](std::size_t corner) {
    return im(pixels.at(corner) * Vec2{1.0 / image->width, 1.0 / image->height});
  };
  ImGui::GetWindowDrawList()->AddImageQuad(desk.shell.thumbnail(image, std::max(image->width, image->height)), at(0),
                                           at(1), at(2), at(3), uv(0), uv(1), uv(2), uv(3),
                                           shade::with_alpha(IM_COL32_WHITE, 190));
}

/// The latest change among the chunks of a block and those around it.
std::uint64_t revision_around(const Grid& grid, Cell block) {
  std::uint64_t latest = 0;
  for (int y = -1; y <= block_chunks; ++y) {
    for (int x = -1; x <= block_chunks; ++x) {
      const auto found = grid.chunks().find({block.x * block_chunks + x, block.y * block_chunks + y});
      if (found != grid.chunks().end()) latest = std::max(latest, found->second.revision);
    }
  }
  return latest;
}

void paint_solid(const LayerView& view, const troupe::Outline& outline, std::vector<ImVec2>& points) {
  points.clear();
  for (const Vec2 point : outline.points) points.push_back(view.point(point));
  const ImU32 color = outline.one_way != troupe::Side::none ? shade::warning
                      : outline.surface.empty()             ? IM_COL32(255, 84, 168, 255)
                                                            : IM_COL32(64, 224, 255, 255);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (points.size() == 1) return list.AddCircleFilled(points[0], px(3), color);
  list.AddPolyline(points.data(), static_cast<int>(points.size()), color, px(2),
                   outline.closed ? ImDrawFlags_Closed : ImDrawFlags_None);
}

}  // namespace

std::optional<LayerView> LayerView::of(const Camera& camera, const Item& layer, const Layout& layout) {
  const Transform to_window = Transform{{camera.zoom, 0}, {0, camera.zoom}, camera.to_window({})} * layer.world;
  return to_window.inverse().transform(
      [&](const Transform& to_layer) { return LayerView{layout, to_window, to_layer, to_layer.around(camera.area)}; });
}

double LayerView::cell_pixels() const {
  return std::min(length(to_window.x) * layout.cell_size.x, length(to_window.y) * layout.cell_size.y);
}

void paint_tile_grid(const LayerView& view) {
  const bool hexagonal = view.layout.outline({}).size() == 6;
  const double strength = std::min(1.0, (view.cell_pixels() - (hexagonal ? 10 : 5)) / 8);
  if (!(strength > 0)) return;
  // A middle grey shows on light tiles and on dark ones.
  const ImU32 color = IM_COL32(128, 132, 144, static_cast<unsigned>(strength * 110));
  hexagonal ? paint_hexagonal_grid(view, color) : paint_straight_grid(view, color);
}

void paint_rim(const LayerView& view, const Rim& rim, ImU32 color, Vec2 shift) {
  constexpr std::size_t most_sides = 20'000;
  const Box near = view.seen.grown(std::max(view.layout.cell_size.x, view.layout.cell_size.y));
  for (const auto& [ink, width] : {std::pair{shade::with_alpha(shade::window, 150), px(4)}, std::pair{color, px(2)}}) {
    std::size_t painted = 0;
    for (const auto& [from, to] : rim) {
      if (!near.contains(from + shift)) continue;
      if (++painted > most_sides) break;
      paint_line(view, from + shift, to + shift, ink, width);
    }
  }
}

void paint_cells(const LayerView& view, const Grid& cells, ImU32 color) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  // Smoothed edges would show as seams between the cells.
  const ImDrawListFlags flags = std::exchange(list.Flags, list.Flags & ~ImDrawListFlags_AntiAliasedFill);
  const std::vector<Vec2> corners = view.layout.outline({});
  cells.for_each([&](Cell cell, const Paint&) {
    const Vec2 shift = view.layout.center(cell) - view.layout.center({});
    for (const Vec2 corner : corners) list.PathLineTo(view.point(corner + shift));
    list.PathFillConvex(color);
  });
  list.Flags = flags;
}

void paint_ghost(Desk& desk, const LayerView& view, const Grid& patch) {
  std::vector<Cell> cells;
  patch.for_each([&](Cell cell, const Paint&) { cells.push_back(cell); });
  std::ranges::sort(cells, {}, [&](Cell cell) { return view.layout.drawing_key(cell); });
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddCallback(ImGui::GetPlatformIO().DrawCallback_SetSamplerNearest, nullptr);
  for (const Cell cell : cells) {
    for (const Tile& tile : parse_tiles(patch.at(cell)).value_or(TileStack())) paint_tile(desk, view, cell, tile);
  }
  list.AddCallback(ImGui::GetPlatformIO().DrawCallback_SetSamplerLinear, nullptr);
}

void SolidOverlay::paint(Workspace& workspace) {
  const Model& model = workspace.model();
  const std::uint64_t key = workspace.revision() - model.revision();
  if (std::exchange(model_key_, key) != key) {
    tilesets_ = {};
    layers_.clear();
  }
  tilesets_.refresh(model);
  blocks_left_ = 6;
  bool whole = true;
  std::unordered_map<RecordId, Layer> known = std::exchange(layers_, {});
  for (const Item* item : workspace.stage().items()) {
    const auto* look = std::get_if<TilesLook>(&item->look);
    if (look == nullptr || !item->visible || !item->bounds.overlaps(workspace.camera.seen())) continue;
    const Record& record = *item->record;
    auto view = LayerView::of(workspace.camera, *item, (*look)->layout());
    if (!view || record.grid == nullptr || !record.get(props::collides)) continue;
    const Box drawn = (*look)->bounds();
    view->seen = {{std::max(view->seen.min.x, drawn.min.x), std::max(view->seen.min.y, drawn.min.y)},
                  {std::min(view->seen.max.x, drawn.max.x), std::min(view->seen.max.y, drawn.max.y)}};
    Layer& layer = layers_[record.id] = std::move(known[record.id]);
    if (!view->seen.empty()) whole = paint_layer(model, record, *view, layer) && whole;
  }
  if (blocks_left_ <= 0) redraw_in(0);
  if (whole) return;
  const std::string_view advice = "Zoom in to see solid tiles";
  paint_tag(im(workspace.camera.area.max) - ImVec2(text_width(advice) + px(24), px(30)), advice, shade::raised,
            shade::muted);
}

bool SolidOverlay::paint_layer(const Model& model, const Record& record, const LayerView& view, Layer& layer) {
  constexpr std::int64_t most_blocks = 100;
  const Grid& grid = *record.grid;
  const std::tuple source{grid.identity(), tilesets_.revision(), view.layout};
  if (std::exchange(layer.source, source) != source || std::ssize(layer.blocks) > 8 * most_blocks) layer.blocks.clear();
  const CellBox cells = view.layout.cells_near(view.seen);
  static_assert(block_side == 1 << 5);
  const CellBox blocks{{cells.min.x >> 5, cells.min.y >> 5}, {cells.max.x >> 5, cells.max.y >> 5}};
  if (blocks.width() * blocks.height() > most_blocks) return false;
  std::optional<TileReader> reader;
  std::vector<ImVec2> points;
  for (const Cell place : rectangle_cells(blocks).value_or(std::vector<Cell>())) {
    Block& block = layer.blocks[place];
    if (blocks_left_ > 0 && (!block.revision || block.checked != grid.revision())) {
      block.checked = grid.revision();
      const std::uint64_t revision = revision_around(grid, place);
      if (std::exchange(block.revision, revision) != revision && revision != 0) {
        if (!reader) reader.emplace(model, tilesets_, view.layout, grid);
        const Cell corner{place.x * block_side, place.y * block_side};
        block.outlines = solid_outlines(*reader, {corner, corner + Cell{block_side - 1, block_side - 1}});
        --blocks_left_;
      }
    }
    for (const auto& outline : block.outlines) paint_solid(view, outline, points);
  }
  return true;
}

}  // namespace troupe::editor

#include <catch2/catch_test_macros.hpp>
#include <random>

#include "client/editor/tiles/cell_selection.hpp"
#include "client/editor/tiles/stroke.hpp"
#include "client/editor/tiles/tile_marking.hpp"
#include "client/editor/tiles/tile_sheet.hpp"
#include "core/document/grid_json.hpp"

namespace troupe::editor {
namespace {

/// A letter stands for a tile, and a space for an unwritten cell.
Grid grid_of(std::initializer_list<std::string_view> rows) {
  Grid grid;
  int y = 0;
  for (const std::string_view row : rows) {
    for (int x = 0; x < std::ssize(row); ++x) {
      if (row[x] != ' ') grid.set({x, y}, fmt::format("set:{},0", row[x] - 'a'));
    }
    ++y;
  }
  return grid;
}

/// The rows around what is filled, with "/" between them. Flips do not show.
std::string letters(const Grid& grid) {
  const CellBox box = grid.bounds();
  std::string text;
  for (int y = box.min.y; y <= box.max.y; ++y) {
    if (y > box.min.y) text += '/';
    for (int x = box.min.x; x <= box.max.x; ++x) {
      const TileStack stack = parse_tiles(grid.at({x, y})).value();
      text += stack.empty() ? '.' : static_cast<char>('a' + stack[0].id.value().column);
    }
  }
  return text;
}

std::array<Layout, 4> all_layouts() {
  return {Layout{}, Layout{Orientation::isometric, {32, 16}}, Layout{Orientation::staggered, {32, 16}},
          Layout{.orientation = Orientation::hexagonal, .cell_size = {28, 32}, .hex_side = 16}};
}

Grid stroke_of(const Brush& brush, Figure figure, Cell start, std::initializer_list<Cell> way) {
  Stroke stroke({}, brush, figure, start);
  for (const Cell cell : way) stroke.reach(cell);
  return stroke.finish().value();
}

TEST_CASE("A stroke leaves no gaps and a line or a rectangle follows only the last cell") {
  const Brush one{grid_of({"a"})};
  CHECK(letters(stroke_of(one, Figure::freehand, {0, 0}, {{3, 0}, {3, 2}})) == "aaaa/...a/...a");
  CHECK(letters(stroke_of(one, Figure::line, {0, 0}, {{9, 0}, {2, 2}})) == "a../.a./..a");
  const Brush pair{grid_of({"ab", "c"})};
  CHECK(letters(stroke_of(pair, Figure::line, {0, 0}, {{4, 0}})) == "ababab/c.c.c.");
  CHECK(letters(stroke_of(pair, Figure::rectangle, {-1, -1}, {{5, 5}, {-3, -3}})) == "aba/c.c/aba");
  CHECK(squared({1, 1}, {-3, 2}) == Cell{-3, 5});
  CHECK(straightened({1, 1}, {9, 2}) == Cell{9, 1});
}

TEST_CASE("A huge rectangle shows its rim and one past the limit is refused") {
  Stroke stroke({}, {grid_of({"a"})}, Figure::rectangle, {0, 0});
  stroke.reach({299, 299});
  CHECK(stroke.shown().filled() == 4 * 299);
  CHECK(stroke.finish().value().filled() == 300 * 300);
  stroke.reach({2999, 2999});
  CHECK_FALSE(stroke.finish());
}

TEST_CASE("The random brush follows its weights and keeps a cell's tile for the whole stroke") {
  const Brush brush{grid_of({"ab"}), {{"set:0,0", 3}, {"set:1,0", 1}}, 7};
  const std::string area = letters(stroke_of(brush, Figure::rectangle, {0, 0}, {{63, 63}}));
  CHECK(std::abs(std::ranges::count(area, 'b') - 1024) < 120);
  CHECK(letters(stroke_of(brush, Figure::freehand, {0, 0}, {{63, 0}, {0, 0}})) == area.substr(0, 64));
}

TEST_CASE("A stroke too long for presence is shared from around the pointer") {
  const Brush brush{grid_of({"ab"}), {{"set:0,0", 1}, {"set:1,0", 1}}};
  const Grid patch = stroke_of(brush, Figure::rectangle, {0, 0}, {{399, 399}});
  const Json shared = part_to_share(patch, {399, 399});
  CHECK(text_at(shared, "$bytes").size() <= most_shared_bytes);
  const Grid part = patch_from_json(shared).value();
  CHECK(part.at({399, 399}) == patch.at({399, 399}));
  CHECK(part.filled() > 4000);
  CHECK_FALSE(changes(part, patch));
  CHECK(part_to_share(grid_of({"ab"}), {900, 0}) == patch_json(grid_of({"ab"})));
}

TEST_CASE("Selected cells move and are copied and erased and confine a stroke") {
  const Grid grid = grid_of({"ab d", "c  e"});
  const auto after = [&](const Grid& patch) {
    Grid painted = grid;
    painted.overwrite(patch);
    return letters(painted);
  };
  CellSelection selection;
  selection.select(rectangle_cells({{0, 0}, {1, 1}}).value());
  CHECK(after(selection.moved({}, grid, {0, 0}, {2, 0}, false)) == "ab/ce");
  CHECK(after(selection.moved({}, grid, {0, 0}, {1, 0}, true)) == "aabd/cc.e");
  CHECK(after(selection.erased(grid)) == "d/e");
  CHECK(selection.rim({}).size() == 8);
  selection.select(std::array{Cell{3, 1}}, Combine::add);
  selection.select(std::array{Cell{0, 0}}, Combine::subtract);
  CHECK(after(selection.clipped(grid_of({"ffff", "ffff"}))) == "af.d/ff.f");
}

TEST_CASE("A selection flips in place and turning it back restores it on every kind of grid") {
  Grid row = grid_of({"abcd"});
  CellSelection whole;
  whole.select(rectangle_cells(row.bounds()).value());
  row.overwrite(whole.turn({}, row, Turn::flip_x));
  CHECK(letters(row) == "dcba");
  CHECK(row.at({0, 0}) == "set:3,0 x");

  for (const Layout& layout : all_layouts()) {
    for (const auto& [there, back] : {std::pair{Turn::flip_x, Turn::flip_x}, std::pair{Turn::flip_y, Turn::flip_y},
                                      std::pair{Turn::clockwise, Turn::anticlockwise}}) {
      INFO(static_cast<int>(layout.orientation) << " " << static_cast<int>(there));
      const Grid before = grid_of({"abcd", "e fg", "hi  "});
      Grid grid = before;
      CellSelection selection;
      selection.select(rectangle_cells(grid.bounds()).value());
      grid.overwrite(selection.turn(layout, grid, there));
      CHECK(grid.filled() == before.filled());
      CHECK(cells_json(grid) != cells_json(before));
      grid.overwrite(selection.turn(layout, grid, back));
      CHECK(cells_json(grid) == cells_json(before));
    }
    CHECK(rim_of(layout, CellBox{{3, -3}, {3, -3}}).size() == layout.outline({}).size());
  }
}

TEST_CASE("Tiles chosen in a sheet or a collection keep their places in the stamp") {
  Tileset cut{.id = RecordId("set"), .margin = 1, .spacing = 2, .sheet = TilePicture{}, .columns = 4, .rows = 3};
  const TileSheet sheet(std::make_shared<const Tileset>(cut));
  CHECK(sheet.tile_at({20, 2}) == TileId{1, 0});
  CHECK_FALSE(sheet.tile_at({90, 2}));
  CHECK(letters(sheet.stamp_of({{1, 0}, {3, 1}})) == "b../..d");

  Tileset loose{.id = RecordId("set")};
  for (const std::uint16_t column : {2, 5, 9}) loose.described[{column, 0}].picture = TilePicture{.size = {10, 20}};
  const TileSheet collection(std::make_shared<const Tileset>(loose));
  CHECK(letters(collection.stamp_of(collection.tiles_in(collection.slots_in(collection.content())))) == "cf/j.");
  CHECK(collection.tile_at(collection.tile_box({9, 0}).center()) == TileId{9, 0});
}

TEST_CASE("The size of tiles is guessed from the seams of an image or from its name") {
  for (const Cut& cut :
       {Cut{{16, 16}}, Cut{{32, 32}}, Cut{{24, 24}}, Cut{{8, 8}}, Cut{{16, 16}, 0, 1}, Cut{{32, 32}, 1, 1}}) {
    const auto pitch = static_cast<int>(cut.tile_size.x + cut.spacing);
    const auto margin = static_cast<int>(cut.margin);
    const int extent = 12 * pitch - static_cast<int>(cut.spacing) + 2 * margin;
    Image image = Image::filled(extent, extent);
    std::minstd_rand random(1);
    for (int tile = 0; tile < 144; ++tile) {
      const auto shade = random() % 200;
      for (int y = 0; y < cut.tile_size.y; ++y) {
        for (int x = 0; x < cut.tile_size.x; ++x) {
          image.at(margin + tile % 12 * pitch + x, margin + tile / 12 * pitch + y) = {
              static_cast<std::uint8_t>(shade + random() % 20), 90, 90, 255};
        }
      }
    }
    INFO(cut.tile_size.x << " " << cut.margin << " " << cut.spacing);
    CHECK(guess_cut("sheet", Vec2{1, 1} * extent, &image) == cut);
  }
  CHECK(guess_cut("box_20x30", {200, 90}, nullptr) == Cut{{20, 30}});
  CHECK(guess_cut("sheet_256x256", {256, 256}, nullptr) == Cut{});
  CHECK(guess_cut("dot", {3, 5}, nullptr) == Cut{{3, 5}});
}

TEST_CASE("A collision shape is dragged by its body and corners and sides and keeps other keys") {
  Json box = boxed_shape("rectangle", {10, 8}, {2, 0});
  box.as_object()["name"] = "feet";
  const JsonArray shapes{box, polygon_shape(std::array<Vec2, 3>{{{20, 0}, {30, 0}, {30, 10}}})};
  CHECK_FALSE(grip_at(shapes, {}, {15, 4}, 1));
  const auto drag = [&](std::size_t selected, Vec2 from, Vec2 to) {
    return dragged_shape(shapes[selected], grip_at(shapes, selected, from, 1).value(), from, to);
  };
  CHECK(to_text(drag(0, {5, 5}, {6, 7})) == R"({"shape":"rectangle","position":[3,2],"size":[8,8],"name":"feet"})");
  CHECK(to_text(drag(0, {10, 8}, {0, 3})) == R"({"shape":"rectangle","position":[0,0],"size":[2,3],"name":"feet"})");
  const Json split = drag(1, {25, 0}, {25, -4});
  CHECK(to_text(split.at("points")) == "[[20,0],[25,-4],[30,0],[30,10]]");
  CHECK(without_corner(split, 1) == shapes[1]);
  CHECK_FALSE(without_corner(shapes[1], 0));
}

TEST_CASE("Terrains are marked only on the spots that their kind of set has") {
  CHECK(spot_at(Match::corners, {0.55, 0.1}) == 1);
  CHECK(spot_at(Match::edges, {0.55, 0.1}) == 0);
  CHECK(spot_at(Match::mixed, {0.1, 0.9}) == 5);
  CHECK_FALSE(spot_at(Match::mixed, {0.5, 0.5}));
  CHECK(spot_at(Match::blob, {0.5, 0.5}) == middle_spot);
  const Json ring = marked_ring({}, Match::corners, 1, RecordId("t"));
  CHECK(to_text(ring) == R"([null,"t",null,null,null,null,null,null])");
  CHECK(marked_ring(ring, Match::corners, 1, {}).is_null());
  CHECK(marked_ring(ring, Match::blob, 1, {}) == marked_ring({}, Match::blob, middle_spot, RecordId("t")));
  CHECK(marked_ring(ring, Match::blob, middle_spot, {}).is_null());
}

}  // namespace
}  // namespace troupe::editor

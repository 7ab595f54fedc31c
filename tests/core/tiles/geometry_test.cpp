#include <random>

#include "core/scene/polygon.hpp"
#include "core/tiles/brushes.hpp"
#include "core/tiles/outlines.hpp"
#include "tests/core/tiles/mapper.hpp"

namespace troupe::test {
namespace {

using Points = std::vector<Vec2>;

Box drawn_box(const Layout& layout, const Tile& tile, Vec2 size, Vec2 offset = {}, TileFit fit = TileFit::none) {
  return layout.place({2, 1}, tile, size, offset, fit).around({{}, size});
}

TEST_CASE("Cells lie where Tiled puts them") {
  CHECK(Layout{Orientation::orthogonal, {16, 8}}.box({-2, 3}).min == Vec2{-32, 24});
  CHECK(Layout{Orientation::isometric, {64, 32}, {128, 0}}.box({1, 2}).min == Vec2{96, 48});
  CHECK(Layout{Orientation::staggered, {64, 32}}.box({1, -1}).min == Vec2{96, -16});
  CHECK(Layout{Orientation::staggered, {65, 33}, {}, true, true}.box({2, 1}).min == Vec2{64, 48});
  CHECK(Layout{Orientation::hexagonal, {60, 52}, {}, true, true, 30}.box({-2, 0}).min == Vec2{-90, 26});
  CHECK(Layout{Orientation::hexagonal, {14, 12}, {}, false, false, 6}.box({1, 3}).min == Vec2{21, 27});
  // Odd sizes, as tmxrasterizer 1.8.2 draws them.
  CHECK(Layout{Orientation::isometric, {31, 16}}.box({1, 0}).min == Vec2{16, 8});
  CHECK(Layout{Orientation::hexagonal, {32, 20}, {}, true, false, 7}.box({3, 0}).min == Vec2{58, 10});
  CHECK(Layout{Orientation::hexagonal, {32, 20}, {}, true, true, 7}.box({3, 0}).min == Vec2{59, 0});
}

TEST_CASE("On every grid a point lies in its cell's outline and neighbours share a side") {
  std::mt19937 random(1);
  std::uniform_real_distribution<double> place(-300, 300);
  for (const Layout& layout : all_layouts()) {
    CAPTURE(layout.orientation, layout.cell_size.x, layout.stagger_x, layout.stagger_even);
    for (int round = 0; round < 60; ++round) {
      const Vec2 point{place(random), place(random)};
      const Cell cell = layout.cell_at(point);
      const Points outline = layout.outline(cell);
      REQUIRE(contains(outline, point));
      REQUIRE(signed_area(outline) > 0);
      REQUIRE(layout.from_lattice(layout.to_lattice(cell)) == cell);
      const std::vector<Cell> neighbours = layout.neighbours(cell);
      REQUIRE(neighbours.size() == outline.size());
      for (std::size_t side = 0; side < outline.size(); ++side) {
        const Points other = layout.outline(neighbours[side]);
        REQUIRE(std::ranges::contains(other, outline[side]));
        REQUIRE(std::ranges::contains(other, outline[(side + 1) % outline.size()]));
        REQUIRE(layout.cells_near(layout.box(cell)).contains(neighbours[side]));
      }
    }
    CHECK(Grid::in_reach(layout.cell_at({1e300, std::nan("")})));
  }
}

TEST_CASE("A tile that is taller than the grid stands on the bottom of its cell") {
  const Layout layout;
  CHECK(drawn_box(layout, {}, {16, 40}) == Box{{32, -8}, {48, 32}});
  CHECK(drawn_box(layout, {.flip_diagonal = true}, {16, 40}) == Box{{32, 16}, {72, 32}});
  CHECK(drawn_box(layout, {.offset = {1, 0}}, {16, 40}, {2, 4}) == Box{{35, -4}, {51, 36}});
  CHECK(drawn_box(layout, {}, {32, 64}, {}, TileFit::stretch) == Box{{32, 16}, {48, 32}});
  CHECK(drawn_box(layout, {}, {32, 64}, {}, TileFit::contain) == Box{{36, 16}, {44, 32}});
}

TEST_CASE("A line has both ends and no gaps") {
  for (const Layout& layout : all_layouts()) {
    for (const Cell to : {Cell{-3, 2}, Cell{9, -7}, Cell{-3, 14}, Cell{-12, 1}}) {
      const std::vector<Cell> cells = line_cells(layout, {-3, 2}, to, true);
      REQUIRE(cells.front() == Cell{-3, 2});
      REQUIRE(cells.back() == to);
      for (std::size_t i = 1; i < cells.size(); ++i)
        REQUIRE(std::ranges::contains(layout.neighbours(cells[i - 1]), cells[i]));
    }
  }
  CHECK(line_cells({}, {}, {3, 3}).size() == 4);
  CHECK(rectangle_cells(box_between({3, 2}, {0, 0}), false).value().size() == 10);
}

TEST_CASE("A fill stops at other tiles and at the edge of what is painted") {
  const Grid grid = patch_of(TileRows{{-2, -2}, {"###..", "#.#..", "####."}, {{"#", "wall"}}}).value();
  CHECK(flood_cells({}, grid, {-1, -1}).value().size() == 1);
  CHECK(flood_cells({}, grid, {1, -1}).value().size() == 2);
  CHECK(flood_cells({}, grid, {0, 0}).value().size() == 9);
  CHECK(flood_cells({}, grid, {5, 5}, CellBox{{-3, -3}, {6, 6}}).value().size() == 90);
  CHECK(flood_cells({}, grid, {9000, 9000}, {}, 1000).error().message.contains("more than 1000 cells"));
}

TEST_CASE("A stamp flips and turns as its picture would and comes back after a full turn") {
  const Grid stamp =
      patch_of(TileRows{{}, {"ab", " c"}, {{"a", "T:0,0"}, {"b", "T:1,0 x + T:2,0"}, {"c", "grass"}}}).value();
  const Grid quarter = turned({}, stamp, Turn::clockwise);
  CHECK(quarter.at({0, 0}) == "T:0,0 x d");
  CHECK(quarter.at({-1, 1}) == "grass");
  for (const Layout& layout : all_layouts()) {
    Grid spun = stamp;
    const bool hexagonal = layout.orientation == Orientation::hexagonal;
    for (int turn = 0; turn < (hexagonal ? 6 : 4); ++turn) spun = turned(layout, spun, Turn::clockwise, {3, 1});
    CHECK(spun.patch_to(stamp).written() == 0);
    CHECK(turned(layout, turned(layout, stamp, Turn::clockwise), Turn::anticlockwise).patch_to(stamp).written() == 0);
    if (layout.cell_size.x != 32) continue;
    const Vec2 away = layout.center({1, 1}) - layout.center({});
    CHECK(turned(layout, stamp, Turn::flip_x).at(layout.cell_at(layout.center({}) + Vec2{-away.x, away.y})) == "grass");
    CHECK(turned(layout, stamp, Turn::flip_y).at(layout.cell_at(layout.center({}) + Vec2{away.x, -away.y})) == "grass");
    CHECK(carried(layout, stamp, {}, {5, -3}).at(layout.cell_at(layout.center({5, -3}) + away)) == "grass");
    const Cell right = layout.neighbours({})[1];
    const Cell landed = turned(layout, patch_of(std::span(&right, 1), "grass"), Turn::clockwise).bounds().min;
    CHECK(landed == layout.neighbours({})[2]);
  }
}

TEST_CASE("A collision shape turns with a flipped or rotated tile") {
  Mapper mapper;
  mapper.set(mapper.tileset, "tile/1,0/collision", json_of(R"([{"shape": "rectangle", "size": [8, 2]}])"));
  mapper.set(mapper.tileset, "tile/1,0/oneWay", "top");
  const auto check = [&](std::string_view flags, const Box& wanted, Side side) {
    CAPTURE(flags);
    mapper.paint({"a"}, {{"a", mapper.tile(fmt::format("1,0 {}", flags))}}, {1, 0});
    TileReader reader = mapper.reader();
    const Outline shape = cell_shapes(reader, {1, 0}).at(0);
    Box box;
    for (const Vec2 point : shape.points) box.add(point - Vec2{16, 0});
    CHECK(box == wanted);
    CHECK(signed_area(shape.points) == 16);
    CHECK(shape.one_way == side);
  };
  check("", {{0, 0}, {8, 2}}, Side::top);
  check("x", {{8, 0}, {16, 2}}, Side::top);
  check("y", {{0, 14}, {8, 16}}, Side::bottom);
  check("x y", {{8, 14}, {16, 16}}, Side::bottom);
  check("d", {{0, 0}, {2, 8}}, Side::left);
  check("x d", {{14, 0}, {16, 8}}, Side::right);
  check("y d", {{0, 8}, {2, 16}}, Side::left);
  check("x y d", {{14, 8}, {16, 16}}, Side::right);
}

struct Builder : Mapper {
  Builder() {
    run({{"command", "set"}, {"id", tileset.text()}, {"values", json_of(R"({
      "tile/0,0/solid": true, "tile/1,0/collision": [{"shape": "rectangle", "size": [16, 16]}],
      "tile/2,0/collision": [{"shape": "polygon", "points": [[0, 16], [16, 16], [16, 0]]}],
      "tile/3,0/collision": [{"shape": "rectangle", "position": [0, 8], "size": [16, 8]}],
      "tile/4,0/solid": true, "tile/4,0/surface": "ice", "tile/5,0/solid": true, "tile/5,0/oneWay": "top"})")}});
  }
  std::vector<Outline> outlines(const std::vector<std::string>& picture, const CellBox& area = {{-99, -99}, {99, 99}}) {
    paint(picture, {{"#", tile("0,0")},
                    {"=", tile("1,0")},
                    {"/", tile("2,0")},
                    {"_", tile("3,0")},
                    {"i", tile("4,0")},
                    {"-", tile("5,0")}});
    TileReader read = reader();
    return solid_outlines(read, area);
  }
};

TEST_CASE_METHOD(Builder, "A floor of many tiles is one outline with no seam to catch on") {
  const auto found = outlines({"/#=#==##=###===####=####_"});
  REQUIRE(found.size() == 1);
  CHECK(found[0].closed);
  CHECK(found[0].points == Points{{0, 16}, {16, 0}, {384, 0}, {384, 8}, {400, 8}, {400, 16}});
}

TEST_CASE_METHOD(Builder, "Holes run the other way and solids that touch at a corner stay apart") {
  std::multiset<double> areas;
  for (const Outline& outline : outlines({"###.", "#.#.", "###.", "...#"}))
    areas.insert(signed_area(outline.points) / 256);
  CHECK(areas == std::multiset<double>{-1, 1, 9});
}

TEST_CASE_METHOD(Builder, "Outlines are cut by surface and one-way tiles merge only with their like") {
  const auto found = outlines({"##ii--"});
  REQUIRE(found.size() == 3);
  const auto ice = std::ranges::find(found, "ice", &Outline::surface);
  CHECK(*ice == Outline{{{32, 0}, {64, 0}, {64, 16}, {32, 16}}, false, Side::none, "ice"});
  CHECK(std::ranges::find(found, Side::top, &Outline::one_way)->points == Points{{64, 0}, {96, 0}, {96, 16}, {64, 16}});
}

TEST_CASE_METHOD(Builder, "The outlines of an area stay open where the solid goes on") {
  const auto found = outlines({"#===##"}, {{0, 0}, {2, 0}});
  REQUIRE(found.size() == 1);
  CHECK(found[0] == Outline{{{48, 16}, {0, 16}, {0, 0}, {48, 0}}, false});
}

TEST_CASE_METHOD(Builder, "On every grid the outlines of solid cells enclose just those cells") {
  std::mt19937 random(2);
  std::vector<std::string> picture(20, std::string(20, '.'));
  for (std::string& row : picture) std::ranges::generate(row, [&] { return random() % 3 == 0 ? '.' : '#'; });
  outlines(picture);
  for (const Layout& layout : all_layouts()) {
    TileReader read(model(), tilesets, layout, grid());
    double enclosed = 0;
    for (const Outline& outline : solid_outlines(read, grid().bounds())) {
      REQUIRE(outline.closed);
      enclosed += signed_area(outline.points);
    }
    grid().for_each(
        [&](Cell cell, const Paint& held) { enclosed -= held.value != 0 ? signed_area(layout.outline(cell)) : 0; });
    CHECK(std::abs(enclosed) < 1e-6);
  }
}

}  // namespace
}  // namespace troupe::test

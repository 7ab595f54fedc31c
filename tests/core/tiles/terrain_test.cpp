#include <random>

#include "tests/core/tiles/mapper.hpp"

namespace troupe::test {
namespace {

using Rows = std::vector<std::string>;

Rows noise(std::string_view characters, unsigned seed, std::size_t side = 20) {
  std::mt19937 random(seed);
  Rows rows(side, std::string(side, ' '));
  for (std::string& row : rows) std::ranges::generate(row, [&] { return characters[random() % characters.size()]; });
  return rows;
}

/// The terrains of the tile that a cell shows on top, in the tileset's first set.
TerrainRing ring_at(TileReader& reader, Cell cell) {
  const auto stack = reader.at(cell);
  return stack.empty() ? TerrainRing{}
                       : stack.back().tileset->terrain_sets.at(0).rings.at(stack.back().tile.id.value());
}

/// Its corners clockwise from the top right, or its sides from the top, as digits.
std::string digits(const TerrainRing& ring, std::size_t first) {
  return fmt::format("{}{}{}{}", ring[first], ring[first + 2], ring[first + 4], ring[first + 6]);
}

/// With a terrain set as Tiled makes them.
struct Landscaper : Mapper {
  RecordId terrain_set = create("terrainset", "Land", tileset);
  std::array<RecordId, 3> terrains{create("terrain", "Sand", terrain_set), create("terrain", "Dirt", terrain_set),
                                   create("terrain", "Brick", terrain_set)};
  Legend legend{{"1", terrains[0].text()}, {"2", terrains[1].text()}, {"3", terrains[2].text()}};

  /// Fills a row of the tileset with the sixteen tiles between two terrains, at the corners or else the sides.
  void add_row(int row, int low, int high, bool corners = true) {
    JsonObject values{{"match", corners ? "corners" : "edges"}};
    for (int bits = 0; bits < 16; ++bits) {
      JsonArray ring(8);
      for (int at = 0; at < 4; ++at) {
        const int number = (bits >> at & 1) != 0 ? high : low;
        if (number != 0) ring[2 * at + (corners ? 1 : 0)] = terrains[number - 1].text();
      }
      if (bits > 0 || low != 0) values[fmt::format("tile/{},{}/terrains", bits, row)] = ring;
    }
    run({{"command", "set"}, {"id", terrain_set.text()}, {"values", values}});
  }
  std::string shown(Cell cell, std::size_t first = 1) {
    TileReader read = reader();
    return digits(ring_at(read, cell), first);
  }
};

TEST_CASE("Each standard block has every tile once and its tiles fit their neighbours in the block") {
  for (const AutotileBlock& block : autotile_blocks()) {
    std::set<int> masks(block.masks.begin(), block.masks.end());
    masks.erase(-1);
    CHECK(masks.size() == (block.match == Match::blob ? 47 : 16));
    for (int index = 0; index + block.columns < std::ssize(block.masks) && block.name == "blob7x7"; ++index) {
      const int below = std::max(0, block.masks[index + block.columns]);
      CHECK((std::max(0, block.masks[index]) >> 4 & 1) == (below & 1));
    }
  }
}

TEST_CASE("A blob or edge autotile shows exactly which neighbours are painted on every grid") {
  for (const AutotileBlock& block : autotile_blocks()) {
    Mapper mapper;
    mapper.paint(noise("##.", 3, 14), {{"#", mapper.autotile(block.name).text()}}, {-7, -7});
    for (const Layout& layout : all_layouts() | std::views::take(4)) {
      TileReader reader(mapper.model(), mapper.tilesets, layout, mapper.grid());
      mapper.grid().for_each([&](Cell cell, const Paint& paint) {
        TerrainRing wanted{};
        for (std::size_t at = 0; at < 8 && paint.value != 0; ++at)
          wanted[at] = mapper.grid().at(layout.ring(cell)[at]).empty() ? 0 : 1;
        for (std::size_t at = 1; at < 8; at += 2)
          wanted[at] &= block.match == Match::blob ? wanted[at - 1] & wanted[(at + 1) % 8] : 0;
        REQUIRE(ring_at(reader, cell) == wanted);
        REQUIRE(reader.at(cell).size() == (paint.value != 0 ? 1 : 0));
      });
    }
  }
}

TEST_CASE("Two people's strokes of one autotile join up on both replicas") {
  Mapper ada;
  const Legend legend{{"#", ada.autotile("edges").text()}};
  Author bo;
  exchange(ada, bo);
  ada.paint({"###"}, legend, {13, 0});
  bo.run(ada.painting({"###"}, legend, {16, 0}));
  TileReader alone = ada.reader();
  CHECK(digits(ring_at(alone, {15, 0}), 0) == "0001");
  exchange(ada, bo);
  Tilesets theirs;
  TileReader here = ada.reader();
  TileReader there(bo.document.model(), theirs, {}, *bo[ada.layer].grid);
  CHECK(digits(ring_at(here, {15, 0}), 0) == "0101");
  CHECK(digits(ring_at(there, {16, 0}), 0) == "0101");
  CHECK(here.resolved().encode() == there.resolved().encode());
}

TEST_CASE("Painting beside plain tiles of a blob joins them too") {
  Mapper mapper;
  const Legend legend{{"#", mapper.autotile("blob").text()}};
  mapper.set(mapper[RecordId(legend.at("#"))].parent->id, "match", "mixed");
  mapper.paint({"####", "####", "#..."}, legend);
  const Grid whole = mapper.reader().resolved();
  mapper.paint({"  ..", "  .."}, legend);
  const TileRows plain = read_rows(mapper.reader().resolved(), {{0, 0}, {1, 2}}).value();
  mapper.paint(plain.rows, plain.legend);
  mapper.paint({"##", "##"}, legend, {2, 0});
  CHECK(mapper.reader().resolved().patch_to(whole).written() == 0);
}

TEST_CASE_METHOD(
    Landscaper,
    "One painted cell of a corner set shows its terrain and the plain tiles around it turn into its border") {
  add_row(0, 1, 2);
  paint_area({-3, -3, 7, 7}, tile("0,0"));
  paint({"2"}, legend);
  CHECK(shown({0, 0}) == "2222");
  CHECK(shown({1, 0}) == "1122");
  CHECK(shown({-1, -1}) == "1211");
  CHECK(reader().resolved().at({2, 0}) == tile("0,0"));
  SECTION("A flipped tile keeps its own corners") {
    paint({"a"}, {{"a", tile("8,0 x")}}, {1, 1});
    CHECK(shown({1, 1}) == "2112");
  }
  SECTION("Undo takes the border away again") {
    REQUIRE(undo());
    CHECK(shown({1, 0}) == "1111");
  }
}

TEST_CASE_METHOD(Landscaper, "A corner set spreads into empty cells only if it has tiles that are partly bare") {
  add_row(0, 1, 2);
  add_row(1, 0, 3);
  paint({"2...3"}, legend, {11, 0});
  const Grid resolved = reader().resolved();
  CHECK(resolved.filled() == 10);
  CHECK(shown({16, 0}) == "0033");
  CHECK(resolved.at({16, 0}) == tile("12,1"));
}

TEST_CASE_METHOD(Landscaper, "Painted corner terrains meet without a seam and a thin line of the ground still shows") {
  add_row(0, 1, 2);
  paint({"2222211", "2222211", "1111111", "2222211", "2222211"}, legend);
  TileReader read = reader();
  CHECK(shown({1, 2}) == "1111");
  for (int y = 0; y < 5; ++y) {
    for (int x = 0; x < 6; ++x) {
      CAPTURE(x, y);
      CHECK(ring_at(read, {x, y})[1] == ring_at(read, {x + 1, y})[7]);
      CHECK(ring_at(read, {x, y})[3] == ring_at(read, {x + 1, y})[5]);
    }
  }
}

TEST_CASE_METHOD(
    Landscaper, "Every painted cell shows its terrain even where tiles are missing and a chunk reads as its cells do") {
  add_row(0, 1, 2);
  add_row(1, 1, 3);
  set(terrain_set, "tile/5,0/terrains", nullptr);
  legend["p"] = tile("0,0");
  paint(noise("1123p.", 4), legend, {-10, -10});
  for (const Layout& layout : all_layouts() | std::views::take(6)) {
    TileReader read(model(), tilesets, layout, grid());
    for (const Cell chunk : read.chunks()) {
      const auto looks = read.read_chunk(chunk);
      bool agrees = true;
      for (std::size_t index = 0; index < looks.size(); ++index)
        agrees &= looks[index] == read.look_at(Grid::cell_in(chunk, index));
      REQUIRE(agrees);
    }
    grid().for_each([&](Cell cell, const Paint&) {
      const auto number = std::ranges::find(terrains, RecordId(grid().at(cell))) - terrains.begin() + 1;
      if (number <= 3) REQUIRE(std::ranges::contains(ring_at(read, cell), number));
    });
  }
}

TEST_CASE_METHOD(Landscaper, "A road of an edge set runs over painted and plain ground and joins a plain road") {
  add_row(0, 1, 2, false);
  legend["p"] = tile("0,0");
  legend["e"] = tile("2,0");
  paint({"1111", "22e1", "p1p1"}, legend);
  CHECK(shown({1, 1}, 0) == "1212");
  CHECK(shown({2, 1}, 0) == "1112");
  CHECK(shown({1, 0}, 0) == "1111");
  CHECK(shown({0, 2}, 0) == "1111");
}

TEST_CASE_METHOD(Landscaper, "Variants come as often as their probabilities say") {
  add_row(0, 1, 2);
  add_row(1, 1, 3);
  add_row(2, 1, 3);
  set(tileset, "tile/0,1/probability", 3);
  set(tileset, "tile/0,2/probability", 0);
  paint_area({0, 0, 60, 60}, terrains[0].text());
  std::map<std::string, int> counts;
  const Grid resolved = reader().resolved();
  resolved.for_each([&](Cell cell, const Paint&) { ++counts[std::string(resolved.at(cell))]; });
  CHECK(counts.size() == 2);
  CHECK(std::abs(counts[tile("0,1")] - 2700) < 100);
}

}  // namespace
}  // namespace troupe::test

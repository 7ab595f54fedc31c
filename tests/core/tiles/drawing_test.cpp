#include "core/document/grid_json.hpp"
#include "core/render/painter.hpp"
#include "core/render/rasterizer.hpp"
#include "core/scene/hit_test.hpp"
#include "core/scene/polygon.hpp"
#include "tests/core/render/pictures.hpp"
#include "tests/core/tiles/mapper.hpp"

namespace troupe::test {
namespace {

/// Its tiles 0,0 to 2,0 are red, green and blue. Tile 3,0 is red but for a white top left pixel, and the rest are
/// black.
struct Viewer : Mapper {
  std::shared_ptr<Image> art = std::make_shared<Image>(Image::filled(256, 256, black));
  bool loaded = true;
  Stage stage;
  Painter painter;
  Previews previews;
  PaintOptions options{.background = clear};

  Viewer() {
    set(texture, "file", Json(sha256("art")));
    for (int y = 0; y < 16; ++y) {
      for (int x = 0; x < 64; ++x) art->at(x, y) = std::array{red, green, blue, red}[x / 16];
    }
    art->at(48, 0) = white;
  }
  const DrawList& frame(const Viewport& viewport) {
    stage.update(model(), scene, previews);
    return painter.paint(stage, viewport, [&](std::string_view) { return loaded ? art : nullptr; }, options);
  }
  Image picture(const Viewport& viewport = {{}, 1, 64, 64}) { return rasterize(frame(viewport)); }
  /// How many frames it takes until nothing more is due.
  int settle(const Viewport& viewport) {
    int frames = 1;
    while (frame(viewport).changes_at <= options.time) REQUIRE(++frames < 500);
    return frames;
  }
};

bool is_all(const Image& image, Color color) {
  return std::ranges::all_of(image.pixels, [&](Color pixel) { return difference(pixel, color) <= 1; });
}

TEST_CASE_METHOD(Viewer, "Stacks and flips and alpha are drawn at negative cells too") {
  paint({"abc"}, {{"a", tile("3,0 x d")}, {"b", tile("0,0 + " + tile("2,0 alpha=128"))}, {"c", tile("3,0 y")}},
        {-3, -1});
  const Image image = picture({{-48, -16}, 1, 64, 16});
  CHECK(image.at(15, 0) == white);
  CHECK(difference(image.at(20, 5), {127, 0, 128}) <= 1);
  CHECK(image.at(32, 15) == white);
  CHECK(image.at(48, 0) == clear);
  CHECK(stage.bounds() == Box{{-48, -16}, {0, 0}});
}

TEST_CASE_METHOD(Viewer, "Tiles that overlap are drawn in the order of their grid") {
  set(map, "cellSize", JsonArray{8, 8});
  paint({"rg", "b."}, {{"r", tile("0,0")}, {"g", tile("1,0")}, {"b", tile("2,0")}}, {-1, -1});
  const auto top = [&] { return picture({{2, -4}, 1, 1, 1}).at(0, 0); };
  CHECK(top() == blue);
  set(map, "renderOrder", "right-up");
  CHECK(top() == green);
  set(map, "renderOrder", "left-up");
  CHECK(top() == red);
  set(map, "orientation", "isometric");
  CHECK(picture({{6, -4}, 1, 1, 1}).at(0, 0) == green);
  CHECK(picture({{2, -4}, 1, 1, 1}).at(0, 0) == blue);
}

TEST_CASE_METHOD(Viewer, "An animated tile follows the time and says when it next changes") {
  set(tileset, "tile/0,0/animation", json_of(R"([{"tile": "1,0", "ms": 100}, {"tile": "2,0", "ms": 50}])"));
  paint({"a"}, {{"a", tile("0,0")}});
  CHECK(picture().at(1, 1) == green);
  options.time = 270;
  CHECK(picture().at(1, 1) == blue);
  CHECK(frame({{}, 1, 64, 64}).changes_at == 300);
  CHECK_FALSE(frame({{500, 0}, 1, 64, 64}).animated());
}

TEST_CASE_METHOD(Viewer, "An animated tile rests on a frame with no duration as it does in Tiled") {
  set(tileset, "tile/0,0/animation",
      json_of(R"([{"tile": "1,0", "ms": 100}, {"tile": "2,0", "ms": 0}, {"tile": "0,0", "ms": 50}])"));
  paint({"a"}, {{"a", tile("0,0")}});
  CHECK(picture().at(1, 1) == green);
  for (const double time : {100, 120, 160, 5000}) {
    options.time = time;
    CHECK(picture().at(1, 1) == blue);
    CHECK_FALSE(frame({{}, 1, 64, 64}).animated());
    CHECK(frame_index_at(Tileset::read(model(), (*this)[tileset]).data({0, 0}).animation, time) == 1);
  }
}

TEST_CASE_METHOD(Viewer, "Strokes in flight lie over the grid and join its autotiles until they end") {
  const Legend legend{{"#", autotile("edges").text()}, {"b", tile("9,0")}};
  // The tile that joins only to the right.
  for (int y = 48; y < 64; ++y) std::fill_n(&art->at(16, y), 16, green);
  paint({"#", "b"}, legend, {15, 0});
  const Viewport view{{240, 0}, 1, 32, 32};
  const Image before = picture(view);
  const auto stroke = [&](const std::vector<std::string>& characters) {
    return patch_json(patch_of(TileRows{{15, 0}, characters, legend}).value());
  };
  previews[layer]["cells"] = JsonArray{stroke({" #", "#b"}), stroke({"", "."})};
  const Image during = picture(view);
  CHECK(during.at(4, 20) == clear);
  CHECK(during.at(20, 20) == black);
  previews.clear();
  CHECK(picture(view) == before);
  paint({" #", ".b"}, legend, {15, 0});
  CHECK(picture(view) == during);
  CHECK(before.at(4, 4) == black);
  CHECK(during.at(4, 4) == green);
}

TEST_CASE_METHOD(Viewer, "A layer is picked by its cells and not by its bounds") {
  set(map, "orientation", "isometric");
  paint({"a.", ".a"}, {{"a", tile("0,0")}});
  stage.update(model(), scene);
  CHECK(items_at(stage, {8, 8}).size() == 1);
  CHECK(items_at(stage, {1, 16}).empty());
  CHECK(items_touching(stage, {{0, 15}, {7, 17}}).size() == 1);
  paint({"."}, {}, {1, 1});
  stage.update(model(), scene);
  CHECK(stage.bounds() == Box{{0, 0}, {16, 16}});
}

TEST_CASE_METHOD(Viewer, "No zoom shows a seam or a neighbour in the tileset on any grid") {
  paint_area({-300, -300, 600, 600}, tile("1,0"));
  for (const std::string_view orientation : {"orthogonal", "isometric", "staggered", "hexagonal"}) {
    set(map, "orientation", Json(orientation));
    set(map, "hexSide", 8);
    const Layout layout = Layout::of((*this)[layer]);
    const auto shaped = std::make_shared<Image>(*art);
    for (int y = 0; y < 16; ++y) {
      for (int x = 0; x < 16; ++x)
        shaped->at(16 + x, y) = contains(layout.outline({}), {x + 0.51, y + 0.5}) ? green : clear;
    }
    art = shaped;
    for (const double zoom : {7.3, 1.0, 0.83, 0.41, 0.13, 0.031}) {
      CAPTURE(orientation, zoom);
      CHECK(is_all(picture({Vec2{-20.3, -20.7} / zoom, zoom, 40, 40}), green));
    }
  }
}

TEST_CASE_METHOD(Viewer, "A far view fills in over a few frames and then follows each stroke at once") {
  paint_area({0, 0, 600, 600}, tile("1,0"));
  paint_area({100, 100, 100, 100}, tile("2,0"));
  const Viewport far{{}, 1.0 / 16, 600, 600};
  const Image exact = picture(far);
  CHECK(exact.at(100, 199) == blue);
  CHECK(exact.at(256, 256) == green);

  painter = {};
  options.interactive = true;
  loaded = false;
  settle(far);
  loaded = true;
  CHECK(settle(far) > 1);
  CHECK(frame(far).vertices.size() < 100);
  CHECK(picture(far) == exact);

  paint({"r.r"}, {{"r", tile("0,0")}}, {255, 300});
  const Image painted = picture(far);
  CHECK(painted.at(255, 300) == red);
  CHECK(painted.at(256, 300) == clear);
  CHECK(settle(far) == 1);
  // Until its own level is ready, another zoom shows the last one.
  CHECK(picture({{}, 1.0 / 4, 1200, 1200}).at(1100, 1100) == green);
}

TEST_CASE_METHOD(Viewer, "Cells of a missing tileset show a placeholder and tiles far apart cost little") {
  paint({"a"}, {{"a", tile("0,0")}}, {-16'000'000, 0});
  paint({"a"}, {{"a", tile("0,0")}}, {16'000'000, 16'000'000});
  paint({"a"}, {{"a", tile("0,0")}});
  CHECK(frame({{-3e8, -3e8}, 1e-6, 600, 600}).vertices.size() == 12);
  remove(tileset);
  const Color shown = picture().at(4, 4);
  CHECK((shown.a > 0 && shown != red));
}

}  // namespace
}  // namespace troupe::test

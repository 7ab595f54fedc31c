#include "core/document/grid.hpp"
#include "core/render/claims.hpp"
#include "core/render/labels.hpp"
#include "core/render/picture.hpp"
#include "core/render/rasterizer.hpp"
#include "core/render/screenshot.hpp"
#include "core/scene/font.hpp"
#include "core/scene/fonts.hpp"
#include "core/scene/hit_test.hpp"
#include "core/scene/typesetter.hpp"
#include "tests/core/scene/test_fonts.hpp"
#include "tests/core/scene/test_scene.hpp"

namespace troupe::test {
namespace {

using Catch::Matchers::ContainsSubstring;

struct Drawing : TestScene {
  Image draw(const Viewport& viewport, const PaintOptions& options = {}) {
    return rasterize(painter.paint(stage(), viewport, images(), options));
  }
  /// From 0,0 at one pixel a unit: a letter for each pixel, and "/" between rows.
  std::string sketch(int width, int height, const PaintOptions& options = {}) {
    const Image image = draw({{}, 1, width, height}, options);
    const std::array known{black, red, green, blue, white};
    std::string text;
    for (int y = 0; y < height; ++y) {
      if (y > 0) text += '/';
      for (int x = 0; x < width; ++x) text += ".RGBW?"[std::ranges::find(known, image.at(x, y)) - known.begin()];
    }
    return text;
  }

  Painter painter;
};

TEST_CASE_METHOD(Drawing, "A trimmed frame is drawn in its place and mirrored with its clear rim") {
  add_texture("art", four_colors());
  add("top", "frame", R"({"size": [2, 1], "trimStart": [1, 1], "pivot": [0, 0]})", "art");
  add("hero", "sprite", R"({"texture": "top"})");
  CHECK(sketch(3, 2) == ".../.RG");
  set("hero", R"({"flipX": true, "flipY": true})");
  CHECK(sketch(3, 2) == "GR./...");
}

TEST_CASE_METHOD(Drawing, "Replacing an image keeps its frames and one that it no longer reaches is cut off") {
  add_texture("art", four_colors());
  add_texture("narrow", Image::filled(1, 1, blue));
  add("top", "frame", R"({"size": [2, 1], "pivot": [0, 0]})", "art");
  add("hero", "sprite", R"({"texture": "top"})");
  CHECK(sketch(2, 1) == "RG");
  set("art", fmt::format(R"({{"file": "{}", "size": [1, 1]}})", sha256("narrow")));
  CHECK(sketch(2, 1) == "B.");
  set("top", R"({"at": [5, 5], "size": [1000000, 1000000]})");
  CHECK(sketch(2, 1) == "..");
  CHECK(items_at(stage(), {0.5, 0.5}, 0, images()).empty());
}

TEST_CASE_METHOD(Drawing, "Nothing bleeds into a frame from its neighbours at any zoom or angle") {
  for (const int side : {8, 300}) {
    Image sheet = Image::filled(3 * side, 3 * side, red);
    for (int y = side; y < 2 * side; ++y) std::fill_n(&sheet.at(side, y), side, green);
    add_texture(fmt::format("art{}", side), sheet, side == 8 ? "smooth" : "crisp");
    add("middle", "frame", fmt::format(R"({{"at": [{0}, {0}], "size": [{0}, {0}]}})", side),
        fmt::format("art{}", side));
    add("hero", "sprite", R"({"texture": "middle", "size": [50, 50], "rotation": 17})");
    for (const double zoom : {0.07, 0.4, 1.0, 2.7}) {
      const Image image = draw({Vec2{-100.3, -100.3} / zoom, zoom, 200, 200});
      CAPTURE(side, zoom);
      CHECK(std::ranges::contains(image.pixels, green));
      CHECK(std::ranges::all_of(image.pixels, [](Color pixel) { return pixel.r == 0; }));
    }
  }
}

TEST_CASE_METHOD(Drawing, "An animation shows the frame of the painter's time and says when the next is due") {
  add_texture("art", four_colors());
  add("first", "frame", R"({"size": [1, 1], "pivot": [0, 0]})", "art");
  add("second", "frame", R"({"at": [1, 0], "size": [1, 1], "trimStart": [2, 0], "pivot": [0, 0]})", "art");
  add("blink", "animation", "{}", "art");
  add("hero", "sprite", R"({"texture": "blink"})");
  CHECK(sketch(3, 1) == "R..");
  CHECK(sketch(3, 1, {.time = 100}) == "..G");
  CHECK(painter.paint(stage(), {{}, 1, 3, 1}, images(), {.time = 130}).changes_at == 200);
  CHECK_FALSE(painter.paint(stage(), {{500, 0}, 1, 3, 1}, images()).animated());
}

TEST_CASE_METHOD(Drawing, "A nine-slice keeps its corners and stretches the rest") {
  add_texture("art", {3, 3, {red, green, red, blue, white, blue, red, green, red}});
  set("art", R"({"sliceStart": [1, 1], "sliceEnd": [1, 1], "pivot": [0, 0]})");
  add("panel", "sprite", R"({"texture": "art", "size": [6, 4]})");
  CHECK(sketch(6, 4) == "RGGGGR/BWWWWB/BWWWWB/RGGGGR");
  set("panel", R"({"size": [2, 0]})");
  CHECK(sketch(3, 3) == "RR./BB./RR.");
  set("panel", R"({"size": [101, 57], "position": [3, 1]})");
  const Image far = draw({{4, 2}, 0.5, 48, 26});
  CHECK_FALSE(std::ranges::contains(far.pixels, black));
}

TEST_CASE_METHOD(Drawing, "A repeating sprite is exact however far away and cheap however small") {
  add_texture("art", four_colors());
  add("sky", "sprite", R"({"texture": "art", "pivot": [0, 0], "position": [1000001, 0], "repeat": "x"})");
  CHECK(sketch(5, 3) == "GRGRG/.B.B./.....");
  set("sky", R"({"repeat": "both"})");
  CHECK(sketch(5, 3) == "GRGRG/.B.B./GRGRG");
  const Image large = draw({{}, 1, 600, 400});
  CHECK(large.cropped(594, 396, 5, 3) == large.cropped(0, 0, 5, 3));
  for (const double zoom : {1.0, 0.01, 1e-9}) {
    const DrawList& list = painter.paint(stage(), {{}, zoom, 1920, 1080}, images());
    CHECK((!list.vertices.empty() && list.vertices.size() < 100'000));
  }
}

TEST_CASE_METHOD(Drawing, "Clip areas cut what is drawn where they cut what is picked") {
  add_texture("art", numbered(16, 16));
  add("outer", "clip", R"({"size": [8, 6], "pivot": [0, 0], "position": [3, 2]})");
  add("picture", "sprite", R"({"texture": "art", "pivot": [0, 0], "position": [-3, -2]})", "outer");
  const Image cut = draw({{}, 1, 16, 16});
  CHECK(cut.cropped(3, 2, 8, 6) == numbered(16, 16).cropped(3, 2, 8, 6));
  CHECK(std::ranges::count(cut.pixels, black) == 16 * 16 - 8 * 6);

  add("inner", "clip", R"({"size": [9, 3], "position": [4, 3], "rotation": 31})", "outer");
  move("picture", "inner");
  set("picture", R"({"repeat": "both"})");
  add("free", "shape", R"({"size": [2, 2], "position": [14, 14]})");
  const Image turned = draw({{}, 4, 64, 64});
  int wrong = 0;
  for (int y = 0; y < 64; ++y) {
    for (int x = 0; x < 64; ++x) {
      wrong += items_at(stage(), {(x + 0.5) / 4, (y + 0.5) / 4}).empty() != (turned.at(x, y) == black) ? 1 : 0;
    }
  }
  CHECK(wrong <= 2);
  CHECK(std::ranges::count(turned.pixels, black) < 64 * 64 - 400);
}

TEST_CASE_METHOD(Drawing, "A tile layer is drawn in its place with the tint from above and follows its tileset") {
  add_texture("art", {2, 1, {white, blue}});
  add("set", "tileset", R"({"texture": "art", "tileSize": [1, 1]})", "");
  add("map", "tilemap", R"({"cellSize": [1, 1], "position": [1, 0], "tint": "#ff00ff"})");
  add("ground", "tilelayer", "{}", "map");
  model.paint(RecordId("ground"), [](Grid& grid) { grid.set({1, 0}, "set:1,0"); });
  CHECK(sketch(4, 1) == "..B.");
  add_texture("other", Image::filled(2, 1, {255, 255, 0}));
  set("set", R"({"texture": "other"})");
  CHECK(sketch(4, 1) == "..R.");
}

TEST_CASE_METHOD(Drawing, "A picture through a camera has only the render layers that it sees and no parallax") {
  add("eye", "camera", R"({"size": [2, 2], "position": [50, 0], "sees": ["default"]})");
  add("world", "shape", R"({"fill": "#00ff00", "position": [50, 0], "size": [8, 8], "parallax": [0, 0]})");
  add("menu", "group", R"({"renderLayer": "menu", "position": [50, 0]})");
  add("button", "shape", R"({"fill": "#ff0000"})", "menu");
  const RecordId level("level");
  CHECK(render_picture(model, {level}, {}).value().at(0, 0) == green);
  CHECK(render_picture(model, {level, Box{{49, 0}, {50, 1}}}, {}).value().at(0, 0) == red);

  Photographer photographer;
  ScreenshotRequest request{.scene = level, .width = 2, .height = 2, .report = true, .subjects = {RecordId("menu")}};
  CHECK_THAT(std::string(photographer.take(model, request, {}).value().coverage.at(0).absence),
             ContainsSubstring("render layer"));
  request.parallax = true;
  CHECK(photographer.take(model, request, {}).value().image.at(0, 0) == black);
  CHECK(photographer.stage(model, level).find(RecordId("world"))->shift == Vec2{});
  request.camera = RecordId("menu");
  CHECK_THAT(photographer.take(model, request, {}).error().message, ContainsSubstring("no camera"));
}

TEST_CASE_METHOD(Drawing, "Reports and labels count what an instance shows for the instance in any drawing order") {
  add("gate", "prefab", "{}", "");
  add("front", "shape", R"({"name": "Bar", "size": [20, 100], "pivot": [0, 0], "z": 1, "fill": "#ff0000"})", "gate");
  add("back", "shape", R"({"size": [100, 100], "pivot": [0, 0], "fill": "#0000ff"})", "gate");
  add("way", "instance", R"({"name": "Way in", "prefab": "gate"})");
  add("hero", "shape", R"({"size": [50, 10], "pivot": [0, 0]})");
  const Box area{{0, 0}, {200, 200}};
  const Screenshot shot =
      Photographer().take(model, {RecordId("level"), area, 200, 200, {}, false, true}, images()).value();
  REQUIRE(shot.coverage.size() == 2);
  const auto line = [](const Coverage& coverage) {
    return fmt::format("{} {} of {} behind {} {}", coverage.id, coverage.pixels, coverage.drawn,
                       coverage.covered_by.at(0).id, coverage.covered_by.at(0).pixels);
  };
  CHECK(line(shot.coverage[0]) == "way 9700 of 10000 behind hero 300");
  CHECK(line(shot.coverage[1]) == "hero 300 of 500 behind way 200");

  const Viewport view{{}, 1, 200, 200};
  const Claims claims(painter.paint(stage(), view, images()));
  const auto labels = place_labels(Overlay(200, 200), stage(), view, claims.owners(), {}, {});
  CHECK(labels.at(0).text == "Way in");
  CHECK(labels.at(0).outline == Box{{0, 0}, {100, 100}}.grown(1));
  CHECK(render_picture(model, {RecordId("level"), area, {"Bar"}}, {}).value().at(5, 50) == blue);
}

TEST_CASE_METHOD(Drawing, "A text is in the built-in font until its own arrives and when that is damaged") {
  add("words", "text", R"({"text": "Troupe", "pivot": [0, 0], "bold": true})");
  const Viewport view{{}, 1, 100, 40};
  const Image heavy = draw(view);
  set("words", R"({"bold": false})");
  const Image plain = draw(view);
  add_font("own");
  add_font("broken");
  set("words", R"({"font": "own"})");
  CHECK(draw(view) == plain);
  font_files = {{"own", Bytes(embedded::semibold_font())},
                {"broken", Bytes(embedded::semibold_font().substr(0, 9000))}};
  CHECK(draw(view) == heavy);
  CHECK(render_picture(model, {.scene = RecordId("level"), .area = Box{{}, {100, 40}}, .fonts = fonts()}, {}).value() ==
        heavy);
  set("words", R"({"bold": true})");
  CHECK(std::ranges::count(draw(view).pixels, white) > std::ranges::count(heavy.pixels, white));
  set("words", R"({"font": "broken", "bold": false})");
  CHECK(draw(view) == plain);
  std::vector<std::string> warnings;
  CHECK(render_picture(model, {.scene = RecordId("level"), .fonts = fonts()}, {}, &warnings));
  CHECK_THAT(warnings.at(0), ContainsSubstring("The font is damaged"));
}

TEST_CASE_METHOD(Drawing, "An OpenType font draws its own letters and borrows those that it lacks") {
  font_files["square"] = square_font();
  add_font("square");
  add("words", "text", R"({"text": "AA", "font": "square", "fontSize": 10, "pivot": [0, 0], "position": [0, -6]})");
  CHECK(sketch(12, 3) == "WWWWW.WWWWW./WWWWW.WWWWW./............");
  set("words", R"({"text": "Aéb"})");
  const auto& glyphs = std::get<TextLook>(item("words").look)->glyphs;
  REQUIRE(glyphs.size() == 3);
  CHECK((glyphs[0].own_font && !glyphs[1].own_font));
  CHECK(glyphs[1].glyph == Typesetter().set({.text = "é"}).glyphs.at(0).glyph);
  CHECK(glyphs[1].origin == Vec2{6, 8});
}

TEST_CASE_METHOD(Drawing, "A bitmap font in either form is drawn pixel for pixel with its kerning") {
  add_texture("letters", letter_sheet());
  font_files = {{"text", Bytes(text_bitmap_font)}, {"xml", Bytes(xml_bitmap_font)}};
  for (const std::string_view font : {"text", "xml"}) {
    add_font(font, "letters");
    add("words", "text", fmt::format(R"({{"text": "AB A\nB", "font": "{}", "fontSize": 4, "pivot": [0, 0]}})", font));
    CHECK(sketch(9, 6) == "..GG...../RRGG...RR/RRGG...RR/RR.....RR/........./GG.......");
  }
  set("words", R"({"text": "x", "fontSize": 20})");
  CHECK(sketch(20, 25).contains('?'));
  set("words", R"({"text": "A"})");
  set("letters", R"({"deleted": true})");
  CHECK_FALSE(std::get<TextLook>(item("words").look)->glyphs.at(0).own_font);
}

TEST_CASE("A font with any byte changed is refused or drawn") {
  std::size_t refused = 0;
  for (const Bytes& sound : {square_font(), Bytes(text_bitmap_font), Bytes(xml_bitmap_font)}) {
    Drawing scene;
    scene.add_texture("letters", letter_sheet());
    for (std::size_t at = 0; at < sound.size(); at += 2) {
      Bytes changed = sound;
      changed[at] = sound[0] == 'O' ? '\xf3' : '9';
      refused += Font::read(std::make_shared<const Bytes>(changed)) ? 0 : 1;
      const std::string name = std::to_string(at);
      scene.font_files = {{name, changed}};
      scene.add_font(name, "letters");
      scene.add("words", "text", fmt::format(R"({{"text": "AB c", "font": "{}"}})", name));
      scene.draw({{-16, -16}, 1, 32, 32});
      REQUIRE(std::isfinite(scene.item("words").local.size().x));
    }
  }
  CHECK(refused > 50);
}

}  // namespace
}  // namespace troupe::test

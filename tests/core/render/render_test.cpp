#include <catch2/matchers/catch_matchers_floating_point.hpp>
#include <numbers>
#include <random>

#include "core/render/claims.hpp"
#include "core/render/painter.hpp"
#include "core/render/picture.hpp"
#include "core/render/rasterizer.hpp"
#include "tests/core/render/pictures.hpp"
#include "tests/core/scene/test_scene.hpp"

namespace troupe::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::WithinRel;

Image draw(TestScene& scene, const Viewport& viewport) {
  return rasterize(Painter().paint(scene.stage(), viewport, scene.images()));
}

/// The area that white covers on black.
double ink(const Image& image) {
  double sum = 0;
  for (const Color pixel : image.pixels) sum += pixel.r / 255.0;
  return sum;
}

double area_of(std::string_view shape) {
  TestScene scene;
  scene.add("shape", "shape", shape);
  return ink(draw(scene, {{-60, -60}, 1, 120, 120}));
}

TEST_CASE("A sprite is drawn pixel for pixel and can be flipped and turned") {
  TestScene scene;
  scene.add_texture("art", four_colors());
  scene.add("hero", "sprite", R"({"texture": "art"})");
  const Viewport viewport{{-1, -1}, 1, 2, 2};
  CHECK(draw(scene, viewport).pixels == std::vector{red, green, blue, black});
  scene.set("hero", R"({"flipX": true})");
  CHECK(draw(scene, viewport).pixels == std::vector{green, red, black, blue});
  scene.set("hero", R"({"flipX": false, "rotation": 90, "opacity": 0.5})");
  CHECK(draw(scene, viewport).pixels == std::vector<Color>{{0, 0, 128}, {128, 0, 0}, black, {0, 128, 0}});
}

TEST_CASE("Each pixel belongs to the front item that shows there") {
  TestScene scene;
  scene.add_texture("art", four_colors());
  scene.add("wall", "shape", R"({"size": [2, 2]})");
  scene.add("hero", "sprite", R"({"texture": "art"})");
  const Claims claims(Painter().paint(scene.stage(), {{-1, -1}, 1, 3, 2}, scene.images()));
  CHECK(claims.owners() == std::vector<std::uint32_t>{2, 2, no_owner, 2, 1, no_owner});
}

TEST_CASE("A sprite with no image yet is a placeholder of its size") {
  TestScene scene;
  scene.add_texture("art", Image::filled(8, 8, red));
  scene.add("hero", "sprite", R"({"texture": "art", "pivot": [0, 0]})");
  Painter painter;
  const Image waiting = rasterize(painter.paint(scene.stage(), {{}, 1, 9, 9}, {}));
  CHECK(waiting.at(7, 7).b > 0);
  CHECK(waiting.at(8, 8) == black);
  CHECK(rasterize(painter.paint(scene.stage(), {{}, 1, 9, 9}, scene.images())).at(7, 7) == red);
}

TEST_CASE("Shapes cover their true area") {
  CHECK(area_of(R"({"size": [30, 20]})") == 600);
  CHECK_THAT(area_of(R"({"size": [30, 20], "rotation": 30})"), WithinRel(600, 0.01));
  CHECK_THAT(area_of(R"({"shape": "ellipse", "size": [100, 60]})"), WithinRel(std::numbers::pi * 1500, 0.01));
  CHECK_THAT(area_of(R"({"size": [80, 40], "cornerRadius": 999})"), WithinRel(1600 + std::numbers::pi * 400, 0.01));
  CHECK_THAT(area_of(R"({"shape": "polygon", "points": [[0, 0], [0, 50], [25, 10], [50, 50], [50, 0]]})"),
             WithinRel(1500, 0.01));
  CHECK_THAT(area_of(R"({"shape": "polygon", "points": [[0, 0], [40, 50], [40, 0], [0, 50]]})"), WithinRel(1000, 0.01));
  CHECK_THAT(area_of(R"({"size": [40, 40], "fill": "#00000000", "stroke": "#ffffff", "strokeWidth": 6})"),
             WithinRel(960, 0.01));
  CHECK_THAT(
      area_of(R"({"shape": "line", "points": [[0, 0], [0, 0], [30, 40]], "stroke": "#ffffff", "strokeWidth": 0.5})"),
      WithinRel(25, 0.05));
}

TEST_CASE("A see-through concave polygon blends no pixel twice") {
  TestScene scene;
  scene.add("comb", "shape", R"({"shape": "polygon", "fill": "#ffffff80", "rotation": 7, "scale": [-1, 1],
    "points": [[0, 0], [20, 0], [40, 0], [40, 40], [30, 40], [30, 10], [10, 10], [10, 40], [0, 40]]})");
  CHECK(std::ranges::max(draw(scene, {{-60, -10}, 1, 80, 70}).pixels, {}, &Color::r).r == 128);
}

TEST_CASE("Text stays sharp when the view zooms in") {
  TestScene scene;
  scene.add("letter", "text", R"({"text": "H", "fontSize": 10})");
  const Image near = draw(scene, {{-6, -6}, 20, 240, 240});
  const auto solid = std::ranges::count(near.pixels, white);
  CHECK(static_cast<double>(solid) > 0.85 * ink(near));
  CHECK_THAT(ink(near), WithinRel(100 * ink(draw(scene, {{-6, -6}, 2, 24, 24})), 0.05));
}

TEST_CASE("A fine pattern seen from afar blends instead of flickering") {
  Image stripes = Image::filled(512, 512, black);
  for (std::size_t i = 0; i < stripes.pixels.size(); i += 2) stripes.pixels[i] = white;
  TestScene scene;
  scene.add_texture("art", stripes);
  scene.add("wall", "sprite", R"({"texture": "art"})");
  for (const Color pixel : draw(scene, {{-20, -20}, 0.13, 5, 5}).pixels) CHECK(pixel.r == 128);
}

TEST_CASE("What is in view goes in one batch and the rest is left out") {
  TestScene scene;
  for (int i = 0; i < 20; ++i) {
    const std::string texture = fmt::format("art{}", i);
    scene.add_texture(texture, four_colors());
    scene.add(fmt::format("sprite{}", i), "sprite",
              fmt::format(R"({{"texture": "{}", "position": [{}, 5]}})", texture, 5 + 10 * i));
  }
  scene.add("box", "shape");
  scene.add("word", "text", R"({"text": "ab"})");
  Painter painter;
  const DrawList& list = painter.paint(scene.stage(), {{}, 1, 100, 50}, scene.images());
  CHECK(list.batches.size() == 1);
  CHECK(list.indices.size() == std::size_t{6} * (10 + 1 + 2));
}

TEST_CASE("A painter that has zoomed through many sizes draws as a new one does") {
  TestScene scene;
  scene.add_texture("art", four_colors());
  scene.add("hero", "sprite", R"({"texture": "art", "scale": [9, 9]})");
  scene.add("words", "text", R"({"text": "Sphinx of black quartz,\njudge my vow"})");
  Painter painter;
  const Viewport home{{-50, -30}, 1, 100, 60};
  const std::weak_ptr<const Sheet> first = painter.paint(scene.stage(), home, scene.images()).sheets.at(0);
  for (int step = 0; step < 300; ++step)
    painter.paint(scene.stage(), {{-200, -50}, 1 + step / 100.0, 2000, 500}, scene.images());
  CHECK(first.expired());
  CHECK(rasterize(painter.paint(scene.stage(), home, scene.images())) == draw(scene, home));
}

TEST_CASE("An edge of a huge shape lands on the right pixel") {
  TestScene scene;
  scene.add("ground", "shape", R"({"size": [1e9, 1e9], "pivot": [0.5, 0], "position": [0, 3]})");
  CHECK(ink(draw(scene, {{}, 64, 10, 200})) == 80);
}

TEST_CASE("Extreme values give only vertices near the picture") {
  std::mt19937 random(1);
  const auto any = [&] { return std::array{0.0, 1e-300, 1e-9, -1.0, 1.0, 37.0, 1e4, -1e6, 1e9}[random() % 9]; };
  TestScene scene;
  for (int i = 0; i < 300; ++i) {
    JsonObject values{{"position", {any(), any()}},
                      {"scale", {any(), any()}},
                      {"rotation", any()},
                      {"size", {any(), any()}},
                      {"points", {{any(), any()}, {any(), any()}, {any(), any()}, {any(), any()}}},
                      {"strokeWidth", any()},
                      {"cornerRadius", any()},
                      {"fontSize", any()},
                      {"wrapWidth", any()},
                      {"text", "W"},
                      {"shape", props::shapes[random() % 4]}};
    scene.add(std::to_string(i), std::array{"sprite", "shape", "shape", "text"}[random() % 4], to_text(values),
              i % 6 == 0 ? "level" : std::to_string(i - 1));
  }
  Painter painter;
  for (const double zoom : {1e-12, 0.01, 1.0, 1e9}) {
    const DrawList& list = painter.paint(scene.stage(), {{-8, -8}, zoom, 16, 16}, {});
    CHECK_FALSE(list.vertices.empty());
    CHECK(std::ranges::all_of(list.vertices,
                              [](const Vertex& v) { return std::abs(v.x) < 5000 && std::abs(v.y) < 5000; }));
    CHECK(rasterize(list).width == 16);
  }
  CHECK(painter.paint(scene.stage(), {{}, 0, 16, 16}, {}).vertices.empty());
}

TEST_CASE("A picture shows the camera's view or else all that is drawn") {
  TestScene scene;
  const auto size = [&] {
    const Image image = render_picture(scene.model, {RecordId("level")}, {}).value();
    return std::pair{image.width, image.height};
  };
  CHECK(size() == std::pair{960, 540});
  scene.add("box", "shape", R"({"size": [30, 20], "position": [0.5, 100]})");
  CHECK(size() == std::pair{31, 20});
  scene.add("camera", "camera", R"({"size": [80, 60], "zoom": 2})");
  CHECK(size() == std::pair{40, 30});
}

TEST_CASE("A picture leaves out hidden names and the background") {
  TestScene scene;
  scene.add("water", "shape", R"({"fill": "#0000ff80"})");
  scene.add("group", "group", R"({"name": "Clouds"})");
  scene.add("cloud", "shape", "{}", "group");
  PictureRequest request{RecordId("level"), Box{{0, 0}, {1, 1}}, {"Clouds"}, true};
  CHECK(render_picture(scene.model, request, {}).value().pixels == std::vector{Color{0, 0, 255, 128}});
  request.hidden = {"Cluods"};
  std::vector<std::string> warnings;
  CHECK(render_picture(scene.model, request, {}, &warnings));
  CHECK_THAT(warnings.at(0), ContainsSubstring("\"Clouds\""));
}

TEST_CASE("A picture that is empty or too large or of no scene is refused") {
  TestScene scene;
  const auto error = [&](std::string_view id, Vec2 size) {
    return render_picture(scene.model, {RecordId(id), Box{{0, 0}, size}}, {}).error().message;
  };
  CHECK_THAT(error("level", {8001, 8000}), ContainsSubstring("64 megapixels"));
  CHECK_THAT(error("level", {1e300, 1e300}), ContainsSubstring("64 megapixels"));
  CHECK_THAT(error("level", {0, 10}), ContainsSubstring("above zero"));
  CHECK_THAT(error("nowhere", {1, 1}), ContainsSubstring("nowhere"));
}

TEST_CASE("A picture is the same whether its layers wait to be blended or are too many to") {
  TestScene scene;
  scene.add_texture("art", four_colors());
  for (int i = 0; i < 40; ++i) {
    scene.add(fmt::format("veil{}", i), "sprite",
              fmt::format(R"({{"texture": "art", "scale": [{0}, {0}], "rotation": {1}, "opacity": {2}}})",
                          i % 8 == 7 ? 16 : 512, i % 4 * 90, i % 8 == 7 ? 1 : 0.2));
  }
  const Image large = draw(scene, {{-256, -256}, 1, 512, 512});
  CHECK(large.cropped(224, 224, 64, 64) == draw(scene, {{-32, -32}, 1, 64, 64}));
}

}  // namespace
}  // namespace troupe::test

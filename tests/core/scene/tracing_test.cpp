#include "core/scene/tracing.hpp"

#include <catch2/catch_test_macros.hpp>
#include <random>

#include "core/scene/polygon.hpp"

using namespace troupe;

namespace {

/// "#" is solid, "+" faint, and anything else clear.
Image drawn(const std::vector<std::string_view>& rows) {
  Image image = Image::filled(static_cast<int>(rows[0].size()), static_cast<int>(rows.size()));
  for (int y = 0; y < image.height; ++y) {
    for (int x = 0; x < image.width; ++x) image.at(x, y).a = rows[y][x] == '#' ? 255 : rows[y][x] == '+' ? 40 : 0;
  }
  return image;
}

Box whole(const Image& image) { return {{}, {1.0 * image.width, 1.0 * image.height}}; }

std::string traced(const Image& image, const Box& area, const Tracing& tracing = {.tolerance = 0}) {
  std::string text;
  for (const Vec2 corner : trace_outline(image, area, tracing)) text += fmt::format("{},{} ", corner.x, corner.y);
  return text;
}

}  // namespace

TEST_CASE("An outline follows the solid pixels clockwise and ignores holes and faint pixels") {
  const Image image = drawn({"++++++", ".###..", ".#.#..", ".####.", "......"});
  CHECK(traced(image, whole(image)) == "1,1 4,1 4,3 5,3 5,4 1,4 ");
  CHECK(trace_outline(image, whole(image), {.threshold = 1, .tolerance = 0}).front() == Vec2{0, 0});
  const Image dot = drawn({"#"});
  CHECK(traced(dot, whole(dot), {}) == "0,0 1,0 1,1 0,1 ");
}

TEST_CASE("An outline counts from its area and sees nothing outside that") {
  const Image image = drawn({"####", "####", "##.."});
  CHECK(traced(image, {{2, 1}, {4, 3}}) == "0,0 2,0 2,1 0,1 ");
  CHECK(traced(image, {{3, -2}, {1e9, 1e9}}) == "0,2 1,2 1,4 0,4 ");
  for (const Box& area : {Box{{2, 2}, {4, 3}}, Box{{9, 9}, {12, 12}}, Box{}}) {
    CHECK(traced(image, area).empty());
    CHECK(is_clear(image, area));
  }
  CHECK_FALSE(is_clear(drawn({".+"}), {{0, 0}, {2, 1}}));
}

TEST_CASE("Parts that lie apart get one hull but a speck does not") {
  const Image pair = drawn({"##..##", "##..##"});
  CHECK(traced(pair, whole(pair)) == "0,0 6,0 6,2 0,2 ");
  const Image speck = drawn({"####..", "####..", "####.#"});
  CHECK(traced(speck, whole(speck)) == "0,0 4,0 4,3 0,3 ");
}

TEST_CASE("A disc is traced with few corners that stay near its edge") {
  Image image = Image::filled(200, 200);
  for (int y = 0; y < 200; ++y) {
    for (int x = 0; x < 200; ++x) image.at(x, y).a = length({x - 99.5, y - 99.5}) < 90 ? 255 : 0;
  }
  const auto outline = trace_outline(image, whole(image), {.tolerance = 2});
  CHECK(outline.size() <= 32);
  for (int degrees = 0; degrees < 360; ++degrees) {
    CHECK(distance_to_edge(outline, Transform::of({{100, 100}, 1.0 * degrees}).point({90, 0})) < 3);
  }
  CHECK(trace_outline(image, whole(image), {.tolerance = 0, .most_corners = 8}).size() == 8);
}

TEST_CASE("Noise always gives a clockwise polygon that can be split into triangles") {
  std::mt19937 random(5);
  for (int round = 0; round < 500; ++round) {
    Image image = Image::filled(static_cast<int>(1 + random() % 14), static_cast<int>(1 + random() % 14));
    const auto density = random() % 100;
    for (Color& pixel : image.pixels) pixel.a = random() % 100 < density ? 255 : 0;
    const auto outline = trace_outline(image, whole(image), {.tolerance = static_cast<double>(round % 3)});
    CAPTURE(round);
    REQUIRE(outline.empty() == is_clear(image, whole(image)));
    if (outline.empty()) continue;
    REQUIRE(signed_area(outline) > 0);
    REQUIRE_FALSE(triangulate(outline).empty());
    REQUIRE(std::ranges::all_of(outline, [&](Vec2 corner) { return whole(image).contains(corner); }));
  }
}

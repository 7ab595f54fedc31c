// Tile layers as solid ground.
#include <catch2/generators/catch_generators.hpp>

#include "tests/core/runtime/physics/yard.hpp"

using namespace troupe;
using namespace troupe::test;

TEST_CASE_METHOD(Yard, "Physics: a box slides along a floor of many tiles and never catches on a seam") {
  // The floor changes its surface at every third cell, and crosses the squares that a layer is built in.
  std::string row;
  for (int i = 0; i < 100; ++i) row += "##i";
  const std::string kind = GENERATE(as<std::string>(), "solid", "one-way", "colliders");
  const std::string shape = GENERATE(as<std::string>(), "box", "capsule", "circle");
  const double speed = GENERATE(20, -400);
  INFO(kind << " " << shape << " " << speed);
  if (kind == "colliders") {
    for (int i = -40; i < 6; ++i) wall(fmt::format("slab{}", i + 40), {{i * 32.0, 0}, {i * 32.0 + 32, 32}});
  } else {
    tiles({-150, 0}, {kind == "solid" ? row : std::string(300, '-')});
  }
  body("slider", {-20, -16}, fmt::format(R"("velocity": [{}, 0])", speed),
       fmt::format(R"("friction": 0, "shape": "{}", "size": [48, 32])", shape));
  double worst = 0;
  for (int i = 0; i < 170; ++i) {
    step();
    worst = std::max({worst, std::abs(velocity("slider").x - speed), std::abs(at("slider").y + 16) * 4});
  }
  CHECK(worst < (kind == "colliders" ? 2 : 1));
  CHECK_THAT(rotation("slider"), about(0, 0.5));
}

TEST_CASE_METHOD(Yard, "Physics: a box pressed against a wall of tiles falls past every seam") {
  std::vector<std::string> rows;
  for (int i = 0; i < 40; ++i) rows.emplace_back(i % 2 == 0 ? "#" : "i");
  tiles({0, -5}, rows);
  body("crate", {-16, 0}, R"("fixedRotation": true)", R"("friction": 0)");
  for (int i = 0; i < 60; ++i) {
    physics().apply_force((*this)["crate"], {3000, 0});
    step();
  }
  CHECK_THAT(velocity("crate").y, about(980, 1));
  CHECK_THAT(at("crate").x, about(-16, 0.3));
}

TEST_CASE_METHOD(Yard, "Physics: a flipped or turned tile's shape turns with it") {
  tiles({0, 0}, {"/.L.7.F.D._"});
  const double lean = std::sqrt(0.5);
  const auto from_above = [&](int column) { return ray({column * 16 + 4.0, -20}, {column * 16 + 4.0, 40}).value(); };
  const auto from_below = [&](int column) { return ray({column * 16 + 4.0, 40}, {column * 16 + 4.0, -20}).value(); };
  CHECK_THAT(from_above(0).point, about({4, 12}, 1e-6));
  CHECK_THAT(from_above(0).normal, about({-lean, -lean}, 1e-6));
  CHECK_THAT(from_above(2).point, about({36, 4}, 1e-6));
  CHECK_THAT(from_above(2).normal, about({lean, -lean}, 1e-6));
  CHECK((from_above(4).point.y == 0 && from_below(4).point.y == 4));
  CHECK((from_above(6).point.y == 0 && from_below(6).point.y == 12));
  // A quarter turn clockwise takes the corner at the bottom right to the bottom left.
  CHECK((from_above(8).point.y == 4 && from_below(8).point.y == 16));
  // A one-way tile that is upside down blocks only from below.
  CHECK((!ray({164, -20}, {164, 40}) && from_below(10).point.y == 16));

  body("left", {8, -10}, "", R"("shape": "circle", "radius": 3)");
  body("right", {40, -10}, "", R"("shape": "circle", "radius": 3)");
  step(20);
  CHECK((at("left").x < 6 && at("right").x > 42));
}

TEST_CASE_METHOD(Yard, "Physics: a mirrored and scaled tilemap is solid on its outside") {
  tiles({0, 0}, {"####"});
  edit(R"({"command": "set", "id": "$map", "values": {"scale": [-2, 2], "position": [0, 100]}})");
  body("crate", {-64, 0});
  step(90);
  CHECK_THAT(at("crate"), about({-64, 84}));
}

TEST_CASE_METHOD(Yard, "Physics: a tile's surface names its material, and a layer is one contact") {
  add("physicsmaterial", "Ice", "", R"("friction": 0)");
  tiles({-2, 0}, {"iiiiiiiiiiii####################"});
  body("crate", {0, -16}, R"("velocity": [120, 0])");
  auto seen = contacts_of("crate", 60);
  CHECK_THAT(velocity("crate").x, about(120));
  seen.append_range(contacts_of("crate", 90));
  CHECK(velocity("crate").x == 0);
  REQUIRE(seen.size() == 1);
  CHECK(seen[0].other.collider == serial("ground"));
  CHECK(ray({0, -9}, {0, 9})->surface == "ice");
  CHECK(physics().overlapping(scene(), {8, 8}, 0).size() == 1);
}

TEST_CASE_METHOD(Yard, "Physics: tiles that are erased or painted during a game let go and hold") {
  tiles({-2, 0}, {"####"});
  body("crate", {0, -16});
  step(90);
  tiles({-2, 0}, {"....", "....", "....", "####"});
  step(90);
  CHECK_THAT(at("crate"), about({0, 32}));
  set("ground", "collides", false);
  step(30);
  CHECK(at("crate").y > 100);
}

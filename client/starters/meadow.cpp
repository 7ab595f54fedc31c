#include "client/starters/layer.hpp"
#include "client/starters/meadow_art.hpp"
#include "client/starters/scenes.hpp"

namespace troupe {
namespace {

namespace art = meadow_art;

constexpr double ground_level = 432;

std::string numbered(std::string_view name, int& count) { return fmt::format("{} {}", name, ++count); }

/// From deep blue overhead to a warm haze at the horizon.
Image sky_gradient() {
  Image image = Image::filled(96, 180);
  for (int y = 0; y < image.height; ++y) {
    const double down = std::min(1.0, y / 125.0);
    const auto mix = [](double top, double bottom, double share) {
      return static_cast<std::uint8_t>(std::lerp(top, bottom, share));
    };
    const Color color{mix(78, 250, down * std::sqrt(down)), mix(166, 244, down), mix(240, 222, down * down * down)};
    std::fill_n(&image.at(0, y), image.width, color);
  }
  return image;
}

void add_sky(const Layer& scene) {
  const Layer sky = scene.group("Sky");
  const RecordId gradient = sky.texture("Sky", sky_gradient());
  sky.sprite("Gradient", gradient, {480, 540}, {{"scale", to_json({10, 3})}, {"locked", true}});
  const Layer sun = sky.group("Sun", {812, 96});
  sun.ellipse("Outer glow", {}, {168, 168}, "#fff8d62b");
  sun.ellipse("Inner glow", {}, {120, 120}, "#fff8d64d");
  sun.ellipse("Disc", {}, {78, 78}, "#fff6c2");
  const RecordId cloud = sky.texture("Cloud", art::cloud);
  sky.sprite("Cloud 1", cloud, {873, 156});
  sky.sprite("Cloud 2", cloud, {567, 102}, {{"flipX", true}});
  sky.sprite("Cloud 3", cloud, {345, 222}, {{"opacity", 0.7}});
  sky.sprite("Cloud 4", cloud, {87, 204}, {{"opacity", 0.55}, {"flipX", true}});
}

void add_mountain(const Layer& distance, std::string_view name, Vec2 peak, double scale) {
  const Layer mountain = distance.group(name, peak, {{"scale", to_json({scale, scale})}});
  mountain.polygon("Rock", {}, {{0, 0}, {84, 84}, {108, 90}, {240, 240}, {-240, 240}, {-126, 114}, {-96, 102}},
                   "#a3c6e6");
  mountain.polygon("Shade", {}, {{0, 0}, {84, 84}, {108, 90}, {240, 240}, {54, 240}, {12, 132}, {30, 84}}, "#8fb4dc");
  mountain.polygon("Snow", {}, {{0, 0}, {54, 54}, {30, 48}, {18, 69}, {-3, 48}, {-27, 63}, {-30, 45}, {-48, 51}},
                   "#f4faff");
}

void add_distance(const Layer& scene) {
  const Layer distance = scene.group("Distance", {}, {{"locked", true}});
  add_mountain(distance, "West peak", {222, 240}, 0.9);
  add_mountain(distance, "East peak", {738, 222}, 0.9);
  add_mountain(distance, "High peak", {486, 186}, 1.1);
  distance.polygon("Far hills", {0, 540},
                   {{0, -186},
                    {60, -204},
                    {132, -213},
                    {210, -207},
                    {300, -183},
                    {390, -165},
                    {480, -162},
                    {570, -174},
                    {660, -198},
                    {750, -216},
                    {834, -222},
                    {906, -213},
                    {960, -198},
                    {960, 0},
                    {0, 0}},
                   "#97d3b0");
  const RecordId pine = distance.texture("Pine", art::pine);
  int pines = 0;
  for (const Vec2 foot : {Vec2{36, 408}, {270, 426}, {318, 438}, {660, 432}, {711, 414}, {879, 396}, {927, 408}}) {
    distance.sprite(numbered("Pine", pines), pine, foot);
  }
  distance.polygon("Near hills", {0, 540},
                   {{0, -150},
                    {90, -156},
                    {180, -147},
                    {270, -129},
                    {360, -114},
                    {480, -108},
                    {600, -114},
                    {690, -132},
                    {780, -153},
                    {870, -162},
                    {960, -156},
                    {960, 0},
                    {0, 0}},
                   "#74bf86");
}

void add_river(const Layer& scene) {
  const Layer river = scene.group("River", {480, 504});
  river.rectangle("Water", {}, {192, 72}, "#4aa8e8");
  river.rectangle("Deep water", {0, 21}, {192, 30}, "#3f8fdc");
  river.rectangle("Surface", {0, -34}, {192, 4}, "#d6f3ff");
  int ripples = 0;
  for (const Vec2 center : {Vec2{-54, -18}, {15, -9}, {60, -21}, {-27, 15}, {51, 21}}) {
    river.rectangle(numbered("Ripple", ripples), center, {27, 3}, "#d6f3ff99");
  }
  const Layer bridge = scene.group("Bridge", {480, ground_level});
  bridge.line("Rope", {}, {{-102, -39}, {-68, -29}, {-34, -23}, {0, -21}, {34, -23}, {68, -29}, {102, -39}}, "#f7e3b5",
              3);
  for (int planks = 0; planks < 8;) {
    const double x = -84 + 24 * planks;
    bridge.rectangle(numbered("Plank", planks), {x, 14 - std::round(x * x / 900)}, {20, 10}, "#cf9660",
                     {{"stroke", "#52323a"}, {"strokeWidth", 3}, {"cornerRadius", 2}, {"rotation", -x / 8}});
  }
  const JsonObject outlined{{"stroke", "#52323a"}, {"strokeWidth", 3}, {"cornerRadius", 2}};
  bridge.rectangle("West post", {-102, -21}, {10, 48}, "#a56a46", outlined);
  bridge.rectangle("East post", {102, -21}, {10, 48}, "#a56a46", outlined);
}

void add_ground(const Layer& scene) {
  const Layer land = scene.group("Ground");
  const RecordId ground = land.texture("Ground", art::ground);
  int pieces = 0;
  for (const double x : {48, 144, 240, 336, 624, 720, 816, 912})
    land.sprite(numbered("Ground", pieces), ground, {x, 540});
  const RecordId island = land.texture("Island", art::island);
  land.sprite("Low island", island, {453, 315}, {{"pivot", to_json({0.5, 0})}});
  land.sprite("High island", island, {654, 240}, {{"pivot", to_json({0.5, 0})}, {"flipX", true}});
}

void add_scenery(const Layer& scene) {
  const Layer scenery = scene.group("Scenery");
  scenery.sprite("Apple tree", scenery.texture("Tree", art::tree), {111, ground_level});
  const RecordId bush = scenery.texture("Bush", art::bush);
  scenery.sprite("Bush 1", bush, {183, ground_level});
  scenery.sprite("Bush 2", bush, {909, ground_level}, {{"flipX", true}});
  const RecordId flowers = scenery.texture("Flowers", art::flowers);
  int clumps = 0;
  for (const Vec2 foot : {Vec2{45, ground_level}, {342, ground_level}, {621, ground_level}, {684, 240}}) {
    scenery.sprite(numbered("Flowers", clumps), flowers, foot);
  }
  const RecordId crate = scenery.texture("Crate", art::crate);
  int crates = 0;
  for (const Vec2 foot : {Vec2{783, ground_level}, {831, ground_level}, {810, ground_level - 48}}) {
    scenery.sprite(numbered("Crate", crates), crate, foot);
  }
}

void add_cast(const Layer& scene) {
  const Layer coins = scene.group("Coins");
  const RecordId coin = coins.texture("Coin", art::coin);
  int count = 0;
  for (const Vec2 foot : {Vec2{432, 303}, {474, 303}, {528, 243}, {573, 210}, {624, 222}, {810, 324}}) {
    coins.sprite(numbered("Coin", count), coin, foot);
  }
  scene.sprite("Slime", scene.texture("Slime", art::slime), {702, ground_level});
  scene.sprite("Fox", scene.texture("Fox", art::fox), {273, ground_level});
}

void add_title(const Layer& scene) {
  const Layer title = scene.group("Title", {48, 66});
  const JsonObject from_left{{"pivot", to_json({0, 0.5})}};
  title.text("Shadow", {0, 4}, "Foxglove Meadow", 44, "#2f599e80", from_left);
  title.text("Name", {}, "Foxglove Meadow", 44, "#fffdf6", from_left);
  title.text("Goal", {2, 44}, "Cross the river and collect six coins", 18, "#24487f", from_left);
}

}  // namespace

Import make_meadow(const ImportTarget& into) {
  ImportBuilder builder("Start with the meadow", into);
  const Layer scene(builder, builder.add_scene("Meadow"));
  add_sky(scene);
  add_distance(scene);
  add_ground(scene);
  add_river(scene);
  add_scenery(scene);
  add_cast(scene);
  add_title(scene);
  scene.camera();
  add_meadow_tiles(builder);
  return std::move(builder).finish();
}

}  // namespace troupe

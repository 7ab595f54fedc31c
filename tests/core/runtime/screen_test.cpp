#include <catch2/generators/catch_generators.hpp>

#include "core/game/game_view.hpp"
#include "core/game/needs.hpp"
#include "core/runtime/cameras.hpp"
#include "core/runtime/pointing.hpp"
#include "core/runtime/scenes.hpp"
#include "tests/core/runtime/game.hpp"

namespace troupe::test {
namespace {

using namespace runtime;

constexpr Color red{255, 0, 0};
constexpr Color green{0, 255, 0};
constexpr Color blue{0, 0, 255};
constexpr Color black{0, 0, 0};

/// A screen of 200 x 100, a red hero whom the camera follows, and a green badge in the top right corner.
struct Screen : Game {
  Screen()
      : Game(R"(
      {"command": "set", "id": "settings0000", "values": {"size": [200, 100]}},
      {"command": "set", "id": "$level", "values": {"background": "#0000ff"}},
      {"command": "create", "as": "$hero", "kind": "shape", "parent": "$level", "values": {"position": [500, 500], "size": [20, 20], "fill": "#ff0000"}},
      {"command": "create", "as": "$eye", "kind": "camera", "parent": "$level", "values": {"size": [200, 100], "follow": "$hero"}},
      {"command": "create", "as": "$badge", "kind": "shape", "parent": "$level", "values": {"anchor": "top_right", "position": [-10, 10], "size": [10, 10], "fill": "#00ff00"}},
      {"command": "create", "as": "$menu", "kind": "scene", "name": "Menu"},
      {"command": "create", "as": "$top", "kind": "button", "parent": "$menu", "values": {"anchor": "center", "position": [0, -20], "size": [60, 20], "focusFill": "#00ff00"}},
      {"command": "create", "as": "$off", "kind": "button", "parent": "$menu", "values": {"anchor": "center", "size": [60, 10], "disabled": true}},
      {"command": "create", "as": "$low", "kind": "button", "parent": "$menu", "values": {"anchor": "center", "position": [0, 20], "size": [60, 20]}})") {
  }

  Image picture() { return view.picture(world(), 200, 100, {}); }
  GameView view;
};

TEST_CASE_METHOD(Screen, "A camera follows within its dead zone and its bounds, and what is anchored stays put") {
  CHECK(picture().at(100, 50) == red);
  CHECK(picture().at(190, 10) == green);
  edit(
      R"({"command": "set", "id": "$eye", "values": {"deadZone": [40, 40], "boundsAt": [0, 0], "boundsSize": [700, 0]}})");
  world().place((*this)["$hero"], {{515, 600}});
  step();
  CHECK(at("$eye") == Vec2{500, 580});
  world().place((*this)["$hero"], {{690, 580}});
  step();
  CHECK(at("$eye") == Vec2{600, 580});
  CHECK(picture().at(190, 50) == red);
  CHECK(picture().at(100, 50) == blue);
  CHECK(picture().at(190, 10) == green);

  edit(R"({"command": "set", "id": "$eye", "values": {"deadZone": [0, 0], "smoothing": 0.5}})");
  world().place((*this)["$hero"], {{400, 580}});
  step(30);
  CHECK(std::abs(at("$eye").x - 500) < 1e-6);
  edit(R"({"command": "set", "id": "settings0000", "values": {"size": [400, 200]}})");
  CHECK(at("$badge") == Vec2{390, 10});
  CHECK(picture().at(195, 5) == green);
}

TEST_CASE_METHOD(Screen, "A second camera draws into its part of the screen, turned as it is") {
  edit(R"({"command": "create", "kind": "camera", "parent": "$level",
           "values": {"position": [520, 500], "rotation": 90, "size": [50, 50], "screenSize": [0.25, 0.5]}})");
  const Image image = picture();
  CHECK(image.at(25, 45) == red);
  CHECK(image.at(25, 52) == blue);
  CHECK(image.at(5, 25) == blue);
  step(1, {.pointer = Vec2{25, 45}});
  CHECK(world().pointing().under_pointer() == find("$hero"));
  step(1, {.pointer = Vec2{190, 10}});
  CHECK(world().pointing().under_pointer() == find("$badge"));
  step(1, {.pointer = Vec2{150, 50}});
  CHECK(world().pointing().under_pointer() == nullptr);
  CHECK(world().pointing().pointer_in(world().scenes().main()) == Vec2{550, 500});
}

TEST_CASE_METHOD(Screen, "Buttons are chosen and pressed by actions and by the pointer") {
  REQUIRE(world().scenes().overlay(id("$menu")));
  step(2);
  const Pointing& pointing = world().pointing();
  CHECK(pointing.focus() == find("$top"));
  CHECK(picture().at(100, 30) == green);
  CHECK(picture().at(20, 50) == blue);
  hold("down");
  hold("accept");
  CHECK(pointing.pressed() == find("$low"));
  hold("accept");
  CHECK(pointing.pressed() == nullptr);

  const auto click = [&](Vec2 down, Vec2 up) {
    step(1, {{{"click", 1.0}}, down});
    step(1, {{}, up});
    return pointing.pressed();
  };
  CHECK(click({100, 30}, {105, 32}) == find("$top"));
  CHECK(click({100, 30}, {100, 70}) == nullptr);
  CHECK(click({100, 50}, {100, 50}) == nullptr);
}

TEST_CASE_METHOD(Screen, "Each transition hides part of the screen on its way, and all of it at the swap") {
  using enum Transition::Style;
  const auto style = GENERATE(fade, iris, wipe, pixelate);
  const Image before = picture();
  REQUIRE(world().scenes().load(id("$menu"), {.style = style, .seconds = 1}));
  step(15);
  const Image halfway = picture();
  CHECK(halfway != before);
  CHECK((halfway.at(2, 50) == black) == (style == iris || style == wipe));
  CHECK((halfway.at(150, 50) == blue) == (style == iris || style == wipe));
  CHECK((view.paint(world(), 200, 100, {}).width < 20) == (style == pixelate));
  step(15);
  CHECK(picture() == Image::filled(200, 100, black));
}

TEST_CASE_METHOD(Screen, "The screen fits its window, or grows by whole pixels") {
  CHECK(screen_in(model(), {500, 500}) == Box{{0, 125}, {500, 375}});
  edit(R"({"command": "set", "id": "settings0000", "values": {"scaling": "pixels"}})");
  CHECK(screen_in(model(), {500, 500}) == Box{{50, 150}, {450, 350}});
  CHECK(screen_in(model(), {100, 500}).size() == Vec2{100, 50});
}

TEST_CASE_METHOD(Screen, "The swap of scenes waits for the files of the next") {
  const std::string hash(64, 'a');
  edit(R"({"command": "create", "as": "$art", "kind": "texture", "values": {"file": ")" + hash + R"("}},
          {"command": "create", "as": "$prop", "kind": "prefab"},
          {"command": "create", "kind": "sprite", "parent": "$prop", "values": {"texture": "$art"}},
          {"command": "create", "kind": "instance", "parent": "$menu", "values": {"prefab": "$prop"}})");
  LoadingGate gate;
  std::set<std::string> asked;
  bool loaded = false;
  const auto ready = [&](const NeededFile& file) { return asked.insert(file.hash), loaded; };
  REQUIRE(world().scenes().load(id("$menu"), {.style = Transition::Style::fade, .seconds = 1}));
  while (gate.may_step(world(), ready)) step();
  CHECK(world().steps() == 30);
  CHECK(asked == std::set{hash});
  loaded = true;
  CHECK(gate.may_step(world(), ready));
}

}  // namespace
}  // namespace troupe::test

#include <catch2/catch_approx.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <random>

#include "core/commands/validate.hpp"
#include "core/runtime/animation/animations.hpp"
#include "core/runtime/animation/timeline.hpp"
#include "tests/core/runtime/game.hpp"

namespace troupe::test {
namespace {

using Catch::Approx;
using Catch::Matchers::ContainsSubstring;

/// Frames at x = 0, 16 and 32 that last 1000, 50 and 50 ms.
constexpr std::string_view sheet = R"(
  {"command": "create", "as": "$sheet", "kind": "texture", "values": {"size": [48, 16]}},
  {"command": "create", "as": "$first", "kind": "frame", "parent": "$sheet", "values": {"duration": 1000}},
  {"command": "create", "kind": "frame", "parent": "$sheet", "values": {"at": [16, 0], "duration": 50}},
  {"command": "create", "kind": "frame", "parent": "$sheet", "values": {"at": [32, 0], "duration": 50}},
  {"command": "create", "as": "$walk", "kind": "animation", "parent": "$sheet"},
  {"command": "create", "as": "$die", "kind": "animation", "parent": "$sheet", "values": {"loops": 1}},
  {"command": "create", "as": "$hero", "kind": "group", "parent": "$level", "name": "Hero"},
  {"command": "create", "as": "$a", "kind": "sprite", "parent": "$hero", "values": {"texture": "$walk"}},
  {"command": "create", "as": "$b", "kind": "sprite", "parent": "$level", "values": {"texture": "$sheet"}})";

/// Moves 60 to the right in a second, while its child "Hand" turns by 90.
constexpr std::string_view slide = R"(
  {"command": "create", "as": "$slide", "kind": "timeline", "name": "Slide"},
  {"command": "set_keys", "id": "$slide", "property": "position", "relative": true,
   "keyframes": [{"time": 0, "value": [0, 0]}, {"time": 1, "value": [60, 0]}]},
  {"command": "set_keys", "id": "$slide", "path": "Hand", "property": "rotation",
   "keyframes": [{"time": 0, "value": 0}, {"time": 1, "value": 90}]},
  {"command": "create", "as": "$door", "kind": "shape", "parent": "$level", "name": "Door", "values": {"position": [100, 7]}},
  {"command": "create", "as": "$hand", "kind": "shape", "parent": "$door", "name": "Hand"})";
constexpr std::string_view animator =
    R"({"command": "create", "as": "$animator", "kind": "animator", "parent": "$door", "values": {"timeline": "$slide"}})";

/// As it is drawn.
int frame_of(Game& game, const std::string& sprite) {
  Stage stage;
  game.world().stage(stage, *game[sprite].scene);
  const Texture& shown = *std::get<SpriteLook>(stage.find(game[sprite].id())->look).texture;
  REQUIRE_FALSE(shown.animated());
  return shown.pictures.front().area ? shown.pictures.front().area->x / 16 : -1;
}

/// The steps, counted from now, in which something ended; negative for a round that goes on.
std::vector<int> ends_within(Game& game, int steps) {
  std::vector<int> found;
  for (int step = 1; step <= steps; ++step) {
    game.step();
    for (const auto& end : game.world().animations().ended()) found.push_back(end.repeats ? -step : step);
  }
  return found;
}

std::string refusal(Game& game, JsonObject step) {
  const auto planned = try_plan(game.document, plan_of(std::move(step)));
  REQUIRE_FALSE(planned);
  return planned.error().message;
}

std::string problems(Game& game) {
  std::string all;
  for (const Problem& problem : validate(game.model(), [](std::string_view) { return true; }))
    all += problem.message + '\n';
  return all;
}

TEST_CASE("Frames of 1000 and 50 and 50 ms last 1100 ms and each sprite has its own clock") {
  Game game(sheet);
  CHECK(frame_of(game, "$a") == 0);
  game.step(59);
  CHECK(frame_of(game, "$a") == 0);
  REQUIRE(game.world().set(game["$b"], "texture", Json(game.id("$walk").text())));
  game.step();
  CHECK(frame_of(game, "$a") == 1);
  CHECK(frame_of(game, "$b") == 0);
  CHECK(ends_within(game, 72) == std::vector{-6, -65, -72});
  REQUIRE(game.world().set(game["$b"], "texture", Json(game.id("$sheet").text())));
  CHECK(frame_of(game, "$b") == -1);
}

TEST_CASE("An animation that plays once ends once and rests on its last frame") {
  Game game(sheet);
  auto& animations = game.world().animations();
  REQUIRE(animations.play(game["$hero"], game.id("$die"), 2));
  CHECK(ends_within(game, 20).empty());
  REQUIRE(animations.play(game["$hero"], game.id("$die"), 2));
  CHECK(ends_within(game, 100) == std::vector{13});
  CHECK(frame_of(game, "$a") == 2);
  CHECK_FALSE(animations.playing(game["$hero"]));
  REQUIRE(animations.play(game["$hero"], game.id("$die")));
  CHECK(frame_of(game, "$a") == 0);
  CHECK_THAT(animations.play(game["$hero"], game.id("$sheet")).error().message, ContainsSubstring("not an animation"));

  game.edit(R"({"command": "set", "id": "$die", "values": {"last": "$first"}})");
  CHECK(ends_within(game, 100) == std::vector{60});
}

TEST_CASE("A sprite's clock follows its speed and the time scale and both kinds of pause") {
  Game game(sheet);
  game.world().set_time_scale(0.5);
  REQUIRE(game.world().set(game["$a"], "animationSpeed", 4));
  CHECK(ends_within(game, 33) == std::vector{-33});
  game.world().set_paused(true);
  CHECK(ends_within(game, 100).empty());
  game.world().set_paused(false);
  game.world().animations().pause(game["$hero"]);
  CHECK(ends_within(game, 100).empty());
  REQUIRE(game.world().animations().play(game["$hero"], game.id("$walk")));
  CHECK(ends_within(game, 40) == std::vector{-33});
}

TEST_CASE("Every easing runs from 0 to 1 without a jump and its two ends mirror each other") {
  for (const Text name : props::easings) {
    INFO(name);
    const Easing easing(name);
    CHECK(easing(-1) == 0);
    CHECK(easing(1) == 1);
    CHECK(easing(std::nan("")) == 0);
    double steepest = 0;
    for (int i = 0; i < 1000; ++i)
      steepest = std::max(steepest, std::abs(easing((i + 1) / 1000.0) - easing(i / 1000.0)));
    CHECK((steepest < 0.02) == (name != "hold"));
    if (name.ends_with("in_out")) CHECK(easing(0.3) == Approx(1 - easing(0.7)));
  }
  CHECK(Easing("in")(0.5) == 0.25);
  CHECK(Easing("cubic_out")(0.5) == 0.875);
  CHECK(Easing("back_out")(0.6) > 1);
  CHECK(Easing("bounce_out")(0.5) == Approx(0.765625));
  CHECK(blend(Json("#000000"), Json("#ff000000"), 0.5) == "#80000080");
  CHECK(blend(Json("idle"), Json("run"), 0.9) == "idle");
}

TEST_CASE("A smooth curve passes through its knots and never beyond its neighbours") {
  CHECK(Curve().at(0.3) == 0.3);
  std::mt19937 random(6);
  std::uniform_real_distribution<double> share(0, 1);
  for (int round = 0; round < 50; ++round) {
    std::vector<Curve::Knot> knots(2 + random() % 5);
    for (Curve::Knot& knot : knots) knot.at = {share(random), share(random) * 3 - 1};
    const Curve curve(knots);
    for (const auto& [from, to] : curve.knots() | std::views::pairwise) {
      REQUIRE(curve.at(from.at.x) == Approx(from.at.y));
      const double between = curve.at(std::lerp(from.at.x, to.at.x, share(random)));
      REQUIRE(between == Approx(std::clamp(between, std::min(from.at.y, to.at.y), std::max(from.at.y, to.at.y))));
    }
  }
  CHECK(Curve({{.at = {0, 0}}, {.at = {1, 1}, .bend = "sloped", .slope = 2}}).at(0.5) == Approx(0.25));
  CHECK(Curve({{.at = {0.5, 0}, .bend = "hold"}, {.at = {0.5, 1}}, {.at = {7, 1}}}).at(0.5) == 1);
}

TEST_CASE("An animator plays its timeline on its parent and switches itself off at the end") {
  Game game(slide);
  game.edit(animator);
  CHECK(problems(game).empty());
  game.step(30);
  CHECK(game.at("$door").x == Approx(130));
  CHECK(game["$hand"].pose.rotation == Approx(45));
  CHECK(game.world().get(game["$animator"], "time").as_double() == Approx(0.5));
  CHECK(ends_within(game, 60) == std::vector{30});
  CHECK(game.at("$door") == Vec2{160, 7});
  CHECK(game.world().get(game["$animator"], "playing") == false);

  REQUIRE(game.world().animations().play(game["$door"], game.id("$slide"), -2));
  CHECK(ends_within(game, 60) == std::vector{30});
  CHECK(game.at("$door") == Vec2{100, 7});
  REQUIRE(game.world().set(game["$animator"], "time", 0.25));
  game.step();
  CHECK(game.at("$door") == Vec2{115, 7});
}

TEST_CASE("A timeline gives the same values at the same time however it got there") {
  const auto at_time = [](double scale, int steps) {
    Game game(slide);
    game.edit(animator);
    game.edit(R"({"command": "set", "id": "$slide", "values": {"playback": "pingpong"}})");
    game.world().set_time_scale(scale);
    game.step(steps);
    return game.at("$door").x;
  };
  CHECK(at_time(1, 200) == Approx(140));
  CHECK(at_time(8, 25) == Approx(140));
  CHECK(at_time(0.25, 800) == Approx(140));
}

TEST_CASE("A timeline in a prefab plays for each instance from its own place and before the first step") {
  Game game(slide);
  game.edit(R"(
    {"command": "set_keys", "id": "$slide", "property": "opacity", "keyframes": [{"time": 0, "value": 0}, {"time": 1, "value": 1}]},
    {"command": "create", "as": "$lift", "kind": "prefab", "name": "Lift"},
    {"command": "create", "kind": "shape", "parent": "$lift", "name": "Hand"},
    {"command": "create", "kind": "animator", "parent": "$lift", "values": {"timeline": "$slide"}},
    {"command": "create", "as": "$one", "kind": "instance", "parent": "$level", "values": {"prefab": "$lift", "position": [0, 50]}})");
  CHECK(problems(game).empty());
  CHECK(game["$one"].get(props::opacity) == 0);
  game.step(30);
  runtime::Object& two = **game.world().spawn(game.id("$lift"), *game["$one"].parent, {{500, 0}});
  game.step(15);
  CHECK(game.at("$one").x == Approx(45));
  CHECK(two.pose.position.x == Approx(515));
  CHECK(two.children.front()->pose.rotation == Approx(22.5));
}

TEST_CASE("A relative track adds to what others do and goes on from where it ended") {
  Game game(slide);
  auto& animations = game.world().animations();
  REQUIRE(animations.play(game["$door"], game.id("$slide")));
  game.step(30);
  game.world().place(game["$door"], {game.at("$door") + Vec2{0, 100}});
  game.world().destroy(game["$hand"]);
  game.step(40);
  CHECK(game.at("$door").x == Approx(160));
  CHECK(game.at("$door").y == 107);
  REQUIRE(animations.play(game["$door"], game.id("$slide")));
  game.step(30);
  REQUIRE(animations.play(game["$door"], game.id("$slide"), 1, true));
  game.step(60);
  CHECK(game.at("$door").x == Approx(220));
  CHECK(game.log().empty());
}

TEST_CASE("Edits to keys and curves reach a timeline that is playing") {
  Game game(slide);
  game.edit(animator);
  game.step(15);
  game.edit(R"(
    {"command": "create", "as": "$flat", "kind": "curve"},
    {"command": "create", "as": "$knot", "kind": "knot", "parent": "$flat", "values": {"at": [0, 0.5]}},
    {"command": "set_keys", "id": "$slide", "property": "position", "keyframes": [{"time": 0, "curve": "$flat"}]})");
  game.step();
  CHECK(game.at("$door").x == Approx(130));
  game.edit(R"({"command": "set", "id": "$knot", "values": {"at": [0, 2]}})");
  game.step();
  CHECK(game.at("$door").x == Approx(220));
  game.edit(R"({"command": "delete", "ids": ["$slide"]})");
  game.step(5);
  CHECK(game.at("$door").x == Approx(220));
}

TEST_CASE("Colours blend and other values hold until their key and overshoot is clamped") {
  Game game(slide);
  game.edit(animator);
  game.edit(R"(
    {"command": "set_keys", "id": "$slide", "property": "fill", "keyframes": [{"time": 0, "value": "#000000"}, {"time": 1, "value": "#0000c8"}]},
    {"command": "set_keys", "id": "$slide", "property": "visible", "keyframes": [{"time": 0, "value": true, "easing": "back_out"}, {"time": 1, "value": false}]},
    {"command": "set_keys", "id": "$slide", "property": "opacity", "keyframes": [{"time": 0, "value": 0, "easing": "back_out"}, {"time": 1, "value": 1}]})");
  game.step(45);
  CHECK(game["$door"].get(props::fill) == Color{0, 0, 150});
  CHECK(game["$door"].visible());
  CHECK(game["$door"].get(props::opacity) == 1);
  game.step(15);
  CHECK_FALSE(game["$door"].visible());
  CHECK(game.log().empty());
}

TEST_CASE("Two tracks that two people made for one property read as one") {
  Game game(slide);
  game.edit(R"(
    {"command": "create", "as": "$twin", "kind": "track", "parent": "$slide", "values": {"path": "Hand", "property": "rotation"}},
    {"command": "create", "kind": "keyframe", "parent": "$twin", "values": {"time": 0.5, "value": 10}},
    {"command": "set_keys", "id": "$slide", "path": "Hand", "property": "rotation", "keyframes": [{"time": 0.5, "value": 20}]})");
  const Timeline timeline = Timeline::of(game.model(), *game.model().find(game.id("$slide")));
  REQUIRE(timeline.tracks.size() == 2);
  CHECK(timeline.tracks[1].keys.size() == 3);
  CHECK(timeline.tracks[1].at(0.75) == 55.0);
}

TEST_CASE("Setting keys takes an object's own value and names what is wrong") {
  Game game(slide);
  game.edit(
      R"({"command": "set_keys", "id": "$slide", "on": "$door", "property": "size", "keyframes": [{"time": 2}]})");
  const Timeline timeline = Timeline::of(game.model(), *game.model().find(game.id("$slide")));
  CHECK(timeline.length == 2);
  CHECK(timeline.tracks.back().at(0) == to_json({64, 64}));

  const auto refused = [&](std::string_view property, std::string_view keyframe, std::string_view path = "") {
    return refusal(game, {{"command", "set_keys"},
                          {"id", game.id("$slide").text()},
                          {"on", game.id("$door").text()},
                          {"path", path},
                          {"property", property},
                          {"keyframes", JsonArray{*parse_json(keyframe), *parse_json(keyframe)}}});
  };
  CHECK_THAT(refused("opacty", R"({"time": 0})"), ContainsSubstring("Did you mean \"opacity\""));
  CHECK_THAT(refused("opacity", R"({"time": 0, "value": "high"})"), ContainsSubstring("a number from 0 to 1"));
  CHECK_THAT(refused("opacity", R"({"value": 1})"), ContainsSubstring("\"time\""));
  CHECK_THAT(refused("opacity", R"({"time": -1})"), ContainsSubstring("from 0 to"));
  CHECK_THAT(refused("opacity", R"({"time": 0, "easing": "bouncy"})"), ContainsSubstring("bounce_in"));
  CHECK_THAT(refused("opacity", R"({"time": 0})", "Foot"), ContainsSubstring("has no \"Foot\""));
}

TEST_CASE("A track that finds no object is reported by validate and once in the game's log") {
  Game game(slide);
  game.edit(animator);
  game.edit(R"({"command": "set", "id": "$hand", "values": {"name": "Claw"}})");
  CHECK_THAT(problems(game), ContainsSubstring(R"(plays a track for "Hand", but "Door" has no such object)"));
  game.step(30);
  REQUIRE(game.world().log().size() == 1);
  CHECK(game.world().log().front().count == 1);
  CHECK(game.at("$door").x == Approx(130));
}

TEST_CASE("A timeline may set its own animator's keys and hold any values") {
  Game game(slide);
  game.edit(animator);
  game.edit(R"(
    {"command": "set", "id": "$animator", "values": {"name": "Mover"}},
    {"command": "set_keys", "id": "$slide", "path": "Mover", "property": "timeline", "keyframes": [{"time": 0, "value": "$slide"}, {"time": 0.5, "value": null}]},
    {"command": "create", "as": "$odd", "kind": "track", "parent": "$slide", "values": {"path": "../../..", "property": "kind"}},
    {"command": "create", "kind": "keyframe", "parent": "$odd", "values": {"value": {"a": [1e300]}}},
    {"command": "create", "as": "$huge", "kind": "track", "parent": "$slide", "values": {"property": "scale", "relative": true}},
    {"command": "create", "kind": "keyframe", "parent": "$huge", "values": {"value": [1e308, "x"]}})");
  game.step(60);
  CAPTURE(game.log());
  CHECK(game.at("$door").x == Approx(130));
  CHECK(game.log().size() == 2);
}

}  // namespace
}  // namespace troupe::test

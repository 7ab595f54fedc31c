#include "core/game/playtest.hpp"

#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/core/runtime/game.hpp"

namespace troupe::test {
namespace {

using namespace runtime;
using Catch::Matchers::ContainsSubstring;

struct Drop : Game {
  Drop()
      : Game(R"(
      {"command": "create", "as": "$crate", "kind": "body", "name": "Crate", "parent": "$level", "values": {"type": "dynamic"}},
      {"command": "create", "kind": "collider", "parent": "$crate", "values": {"shape": "box", "size": [32, 32]}},
      {"command": "create", "as": "$floor", "kind": "body", "name": "Floor", "parent": "$level", "values": {"type": "static", "position": [0, 516]}},
      {"command": "create", "kind": "collider", "parent": "$floor", "values": {"shape": "box", "size": [400, 20]}})") {}

  Playtest play(const PlaytestRequest& request) {
    auto played = playtest(model(), request);
    if (!played) FAIL(played.error().message);
    return *std::move(played);
  }
};

TEST_CASE_METHOD(Drop, "A playtest stops on a condition, with a trace and the collisions of what it follows") {
  const Playtest played =
      play({.until = {"Crate.x > 5", "Floor touches Crate"}, .trace = {"Floor", "Crate"}, .every = 30});
  CHECK(played.reached);
  CHECK(played.stopped == "Floor touches Crate");
  CHECK(played.world->steps() >= 59);
  CHECK(played.world->steps() <= 62);
  const auto& samples = played.traces.at(1).samples;
  CHECK(samples.at(1).frame == 30);
  CHECK(std::abs(samples.at(1).position->y - 980 * 0.25 / 2) < 6);
  CHECK(samples.back().frame == played.world->steps());
  REQUIRE(played.collisions.size() == 1);
  CHECK(std::set{text_at(played.collisions[0], "a"), text_at(played.collisions[0], "b")} ==
        std::set<Text>{"Crate", "Floor"});
  CHECK(play({.until = {"Crate.vy >= 490"}}).world->steps() <= 31);
  CHECK_FALSE(play({.frames = 10, .until = {"Crate gone", "scene != Level", "log has x"}}).reached);
}

TEST_CASE_METHOD(Drop, "Going on from a run ends where one long run does, and says if the project has changed") {
  const Json input =
      parse_json(R"([{"hold": ["right"], "until": "Crate.y > 100"}, {"frames": 5, "until": "Crate gone"}])").value();
  const Playtest first = play({.input = input});
  CHECK(first.run.input.at(20).actions.contains("right"));
  CHECK(first.missed.size() == 1);
  const Run saved = Run::parse(first.run.json(), model()).value();
  const Playtest second = play({.from = saved, .frames = 120 - first.world->steps()});
  CHECK_FALSE(second.diverged);
  CHECK(second.run.hash == play({.input = input, .frames = 120}).run.hash);
  edit(R"({"command": "set", "id": "$crate", "values": {"position": [1, 0]}})");
  CHECK(play({.from = saved}).diverged);
}

TEST_CASE_METHOD(Drop, "A wrong condition names the nearest word, and a run stops at its budget") {
  const auto error = [&](const std::string& until) { return playtest(model(), {.until = {until}}).error().message; };
  CHECK_THAT(error("Crat.y > 3"), ContainsSubstring("nearest is \"Crate\""));
  CHECK_THAT(error("scene = Levle"), ContainsSubstring("nearest is \"Level\""));
  CHECK_THAT(error("score > 3"), ContainsSubstring("no variable"));
  CHECK_THAT(error("win"), ContainsSubstring("is no condition"));
  const Playtest cut = play({.frames = 1000, .budget = std::chrono::milliseconds(0)});
  CHECK(cut.world->steps() == 1);
  CHECK_THAT(cut.stopped, ContainsSubstring("budget"));
}

}  // namespace
}  // namespace troupe::test

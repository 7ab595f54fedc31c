#include "client/starters/starters.hpp"
#include "core/base/files.hpp"
#include "core/game/condition.hpp"
#include "core/game/playtest.hpp"
#include "core/runtime/behaviours/behaviours.hpp"
#include "core/runtime/scenes.hpp"
#include "tests/core/formats/imported.hpp"

namespace troupe::test {
namespace {

using namespace runtime;

struct Started : Imported {
  explicit Started(std::string_view id) : Imported(find_starter(id)->make({})) {}

  /// No starter may log a warning or an error.
  Playtest play(const Json& input, std::vector<std::string> until = {}) {
    Playtest played = value_of(playtest(model(), {.input = input, .until = std::move(until)}));
    for (const LogLine& line : played.world->log()) FAIL_CHECK(line.text);
    CHECK(played.missed == std::vector<std::string>{});
    return played;
  }
};

Json json_of(std::string_view text) { return value_of(parse_json(text)); }
Json recording(std::string_view name) {
  return json_of(value_of(read_file(fmt::format("{}/tests/client/starters/{}.json", TROUPE_SOURCE_DIR, name))));
}
Vec2 position_of(const Playtest& played, std::string_view name) {
  const Object* object = Sought(name).in(*played.world);
  REQUIRE(object != nullptr);
  return object->world().origin;
}
double variable_of(const Playtest& played, std::string_view name) {
  return number_at(played.world->behaviours().variables(), name);
}

TEST_CASE("The platformer is won from its title through both levels, and keeps the best score") {
  Started game("platformer");
  const Playtest played = game.play(recording("platformer"), {"scene = Win"});
  REQUIRE(played.reached);
  CHECK(played.scenes.size() == 3);
  CHECK(variable_of(played, "score") >= 10);
  const auto next = value_of(World::start(game.model(), {.saved = played.world->behaviours().saved()}));
  CHECK(number_at(next->behaviours().variables(), "best") == variable_of(played, "score"));
}

TEST_CASE("The platformer's pause screen holds the level still, and its buttons work by key") {
  Started game("platformer");
  const auto after = [&](std::string_view more) {
    return game.play(json_of(fmt::format(R"([{{"frames": 2}}, {{"frames": 1, "hold": ["accept"]}}, {{"frames": 60}},
        {{"frames": 20, "hold": ["right"]}}, {{"frames": 1, "hold": ["pause"]}}, {{"frames": 2}} {}])",
                                         more)));
  };
  const Vec2 paused_at = position_of(after(""), "Player");
  CHECK(position_of(after(R"(, {"frames": 30, "hold": ["right"]})"), "Player") == paused_at);
  const Playtest resumed = after(R"(, {"frames": 1, "hold": ["accept"]}, {"frames": 30, "hold": ["right"]})");
  CHECK(position_of(resumed, "Player").x > paused_at.x + 30);
  CHECK(position_of(resumed, "Player").y >= paused_at.y - 1);
  const Playtest restarted =
      after(R"(, {"frames": 1, "hold": ["down"]}, {"frames": 1, "hold": ["accept"]}, {"frames": 60})");
  CHECK((restarted.world->scenes().running().size() == 1 && position_of(restarted, "Player").x == 56));
}

TEST_CASE("The top-down game is won with the key") {
  Started game("top-down");
  const Playtest played = game.play(recording("top-down"), {"scene = Win"});
  CHECK((played.reached && variable_of(played, "keys") == 1));
}

TEST_CASE("The physics toy's crates are knocked over, its car drives, and its things are dragged") {
  Started game("physics");
  const Playtest swung = game.play(json_of(R"([{"frames": 240}])"));
  CHECK(position_of(swung, "Crate 10").y > 150);
  const Playtest driven = game.play(json_of(R"([{"frames": 60, "hold": ["right"]}])"));
  CHECK(position_of(driven, "Front wheel").x > position_of(swung, "Front wheel").x + 20);
  const Playtest dragged = game.play(json_of(R"([{"frames": 1, "pointer": [351, 184]},
      {"frames": 2, "hold": ["click"], "pointer": [351, 184]}, {"frames": 10, "hold": ["click"], "pointer": [372, 184]},
      {"frames": 30, "hold": ["click"], "pointer": [372, 100]}])"));
  CHECK(length(position_of(dragged, "Crate 4") - Vec2{372, 100}) < 6);
}

}  // namespace
}  // namespace troupe::test

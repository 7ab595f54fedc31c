#include "core/base/files.hpp"
#include "core/schema/property.hpp"
#include "tests/client/cli/terminal.hpp"
#include "tests/server/crew.hpp"

namespace troupe::test {
namespace {

using Catch::Matchers::ContainsSubstring;

TEST_CASE_METHOD(Crew, "An agent plays until a condition holds, sees pictures, and goes on from that run") {
  const Bot bot = hire();
  bot.ask("edit", with_ids(R"({"steps": [
      {"command": "create", "as": "$ball", "kind": "body", "name": "Ball", "parent": "LEVEL", "values": {"type": "dynamic"}},
      {"command": "create", "kind": "collider", "parent": "$ball", "values": {"shape": "circle"}}]})"));
  const Json first = bot.ask("play", json_of(R"({"until": ["Ball.y > 100"], "trace": ["Ball"]})"));
  CHECK(first.at("stopped") == "Ball.y > 100");
  CHECK(first.at_pointer("/traces/0/samples").as_array().size() == 4);
  const double frame = number_at(first, "frame");
  const Json second = bot.ask("play", JsonObject{{"from", first.at("run")}, {"frames", 90 - frame}});
  CHECK(second.at("hash") == bot.ask("play", JsonObject{{"frames", 90}}).at("hash"));

  const Json pictured = bot.call("play", json_of(R"({"frames": 20, "screenshots": [0, 10], "screenshot": true})")).json;
  CHECK(std::ranges::count(array_at(pictured, "content"), "image",
                           [](const Json& part) { return text_at(part, "type"); }) == 3);
  CHECK(to_text(bot.ask("play", json_of(R"({"frames": 36000, "trace": ["Ball", "Crate"], "every": 1})"))).size() <
        8000);

  CHECK_THAT(bot.error("play", JsonObject{{"from", "gone"}}), ContainsSubstring("no run"));
  CHECK_THAT(bot.error("play", JsonObject{{"frames", 1e9}}), ContainsSubstring("36000"));
  CHECK_THAT(bot.error("play", json_of(R"({"input": [{"hold": ["rihgt"]}]})")), ContainsSubstring("\"right\""));
}

TEST_CASE_METHOD(Crew, "An agent adds a patrolling enemy to the platformer, and shows that it can still be won") {
  project = Terminal(server, ada).new_project({"--starter", "platformer"});
  const Bot bot = hire();
  const Json scene = bot.ask("list", json_of(R"({"kind": "scene", "name": "Level 1"})")).at_pointer("/records/0/id");
  const Json added = bot.ask("edit", json_of(fmt::format(R"({{"steps": [
      {{"command": "use_library", "name": "Slime", "as": "$slime"}},
      {{"command": "create", "as": "$guard", "kind": "instance", "name": "Guard", "parent": {},
        "values": {{"prefab": "$slime", "position": [1200, 112]}}}}]}})",
                                                         to_text(scene))));
  const Json guard = bot.ask("get", JsonObject{{"id", added.at_pointer("/created/$guard")}});
  CHECK_THAT(to_text(guard.at_pointer("/records/0/names")), ContainsSubstring("Slime"));

  const Json patrol = bot.ask("play", json_of(R"({"scene": "Level 1", "frames": 600, "trace": ["Guard"]})"));
  const Box roamed{*as_vec2(&patrol.at_pointer("/traces/0/min")), *as_vec2(&patrol.at_pointer("/traces/0/max"))};
  CHECK((roamed.min.x > 1168 && roamed.max.x < 1232 && roamed.size().x > 40 && roamed.size().y < 1));

  const Json route = json_of(read_file(TROUPE_SOURCE_DIR "/tests/client/starters/platformer.json").value());
  const Json won = bot.ask("play", JsonObject{{"input", route}, {"trace", JsonArray(1, Json("Player"))}});
  CHECK(won.at("scene") == "Win");
  CHECK(as_number(&won.at_pointer("/changes/score/0/1")) == 2);
  CHECK_THAT(to_text(won.at("collisions")), ContainsSubstring(R"("b":"Coin")") && ContainsSubstring("times"));
  const Json again = bot.ask("play", JsonObject{{"from", won.at("run")}, {"fromFrame", 200}, {"frames", 1}});
  CHECK((number_at(again, "frame") == 201 && again.at("scene") == "Level 1"));
}

}  // namespace
}  // namespace troupe::test

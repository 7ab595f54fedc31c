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
  CHECK(std::ranges::count(array_at(pictured, "content"), "image", [](const Json& part) { return text_at(part, "type"); }) == 3);
  CHECK(to_text(bot.ask("play", json_of(R"({"frames": 36000, "trace": ["Ball", "Crate"], "every": 1})"))).size() < 8000);

  CHECK_THAT(bot.error("play", JsonObject{{"from", "gone"}}), ContainsSubstring("no run"));
  CHECK_THAT(bot.error("play", JsonObject{{"frames", 1e9}}), ContainsSubstring("36000"));
  CHECK_THAT(bot.error("play", json_of(R"({"input": [{"hold": ["rihgt"]}]})")), ContainsSubstring("\"right\""));
}

}  // namespace
}  // namespace troupe::test

// The parts of working with agents that need no window.
#include <catch2/catch_test_macros.hpp>

#include "client/editor/kit/moments.hpp"
#include "client/editor/project/ghost.hpp"
#include "client/editor/project/highlights.hpp"
#include "client/editor/shell/preferences.hpp"
#include "core/commands/plan.hpp"

using namespace troupe;
using namespace troupe::editor;
using namespace std::chrono_literals;

namespace {

Json json(std::string_view text) { return parse_json(text).value(); }

}  // namespace

TEST_CASE("A layout saved before a panel existed gains it behind its own tabs") {
  Preferences read = Preferences::from_json(json(R"({"left": {"tabs": ["Inspector", "Outliner"]},
    "right": {"tabs": []}, "bottom": {"tabs": ["Assets", "Console", "Conflicts"]}})"));
  CHECK(read.dock(Side::left).tabs == std::vector<std::string>{"Inspector", "Outliner", "Activity", "History"});
  CHECK(read.dock(Side::right).tabs == std::vector<std::string>{"Palette", "Comments", "Proposals"});
  CHECK(Preferences::from_json(read.json()) == read);
}

TEST_CASE("An agent never has its namesake's colour and changes no person's") {
  std::set<Identity> present;
  for (int count = 1; count <= 25; ++count) {
    present.insert({false, fmt::format("p{}", count)});
    const auto alone = colors_for(present);
    for (const auto& [person, color] : alone) {
      std::set<Identity> joined = present;
      joined.insert({true, person.name});
      const auto colors = colors_for(joined);
      REQUIRE(colors.at(person) == color);
      REQUIRE(colors.at({true, person.name}) != color);
    }
  }
}

TEST_CASE("An agent with two connections is there once and odd states do no harm") {
  const client::Peers peers{
      {1, {"Bot", json(R"({"user": {"name": "Bot", "agent": "a1", "for": "ann"}, "doing": "Looks",
                          "changed": {"number": 7, "records": ["r", 3]}})")}},
      {2, {"Bot", json(R"({"user": {"name": "Bot", "agent": "a1", "for": "ann"}, "doing": 4, "changed": []})")}},
      {3, {"Bot", json(R"({"user": {"name": "Bot"}, "agent": "a1", "changed": {"number": 1e300}})")}}};
  const Company company = Company::of(peers, "ann");
  REQUIRE(company.agents.size() == 1);
  CHECK(company.people.size() == 1);
  CHECK(company.agents[0].doing == "Looks");
  CHECK(company.agents[0].change == 7);
  CHECK(company.agents[0].changed == std::vector{RecordId("r")});
}

TEST_CASE("A change lights up whether its state or its edit comes first but not when it is old") {
  Model model;
  Highlights highlights;
  Highlights::Clock::time_point now;
  std::vector<PresentAgent> agents{{.id = protocol::AgentId("a1"), .name = "Bot", .changed = {RecordId("r")}}};
  const auto edit = [&] {
    highlights.note_edit(model.revision(), now += 100ms);
    model.write({{RecordId("r"), JsonObject{{"kind", "group"}, {"rotation", 1.0 * model.revision()}}}});
    highlights.follow(agents, model, now);
  };
  const auto announce = [&] {
    ++agents[0].change;
    highlights.follow(agents, model, now += 100ms);
  };
  edit();
  announce();
  CHECK(highlights.total() == 1);
  now += 10s;
  announce();
  CHECK(highlights.total() == 1);
  edit();
  edit();
  CHECK(highlights.total() == 2);
  now += 10s;
  announce();
  now += 10s;
  edit();
  CHECK(highlights.total() == 2);
  highlights.expire(now);
  CHECK(highlights.lit().empty());
}

TEST_CASE("A ghost holds what would look different and not the rest of the scene") {
  Document document;
  const Planned built = try_plan(document, json(R"({"steps": [
    {"command": "create", "as": "$level", "kind": "scene"},
    {"command": "create", "as": "$cart", "kind": "shape", "parent": "$level", "values": {"position": [100, 0]}},
    {"command": "create", "as": "$wheel", "kind": "group", "parent": "$cart"},
    {"command": "create", "as": "$spoke", "kind": "shape", "parent": "$wheel", "values": {"position": [1, 0]}},
    {"command": "create", "as": "$rock", "kind": "shape", "parent": "$level"}]})"))
                            .value();
  REQUIRE(document.commit(built.change));
  const auto id = [&](const char* alias) { return built.aliases.at(alias); };
  const Json plan =
      plan_of({{"command", "set"}, {"id", id("$wheel").text()}, {"values", json(R"({"position": [10, 0]})")}});
  Ghost ghost(document.model(), try_plan(document, plan).value().change);
  const Stage& stage = ghost.stage(id("$level"));
  CHECK(stage.find(id("$rock")) == nullptr);
  CHECK_FALSE(ghost.shows(stage.find(id("$cart"))->index));
  CHECK(ghost.shows(stage.find(id("$spoke"))->index));
  CHECK(stage.find(id("$spoke"))->world.origin == Vec2{111, 0});
}

TEST_CASE("A time is told in the nearest unit") {
  const Moment now = parse_utc("2026-03-01T09:30:00Z").value();
  CHECK(relative_time(now + 5s, now) == "just now");
  CHECK(relative_time(now - 5min, now) == "5 min ago");
  CHECK(relative_time(now - 3590s, now) == "1 h ago");
  CHECK(relative_time(now - 25h, now) == "1 day ago");
  CHECK(relative_time(now + 168h - 3s, now) == "in 7 days");
}

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/client/editor/agent.hpp"

using namespace troupe;
using namespace troupe::test;
using Catch::Matchers::ContainsSubstring;

TEST_CASE_METHOD(Studio, "A proposal shows as a ghost that follows edits and changes nothing until it is accepted") {
  const Agent agent(*this, "Planner", "proposer");
  const auto ann = join("ann");
  const std::string hash = text_of(ann->play(), "hash");
  agent.edit("Rearrange", R"([
    {"command": "create", "kind": "shape", "name": "Green", "parent": "$holder", "values": {"fill": "#00ff00"}},
    {"command": "set", "id": "$red", "values": {"position": [100, 220]}},
    {"command": "delete", "ids": ["$blue"]}])");
  ann->play("wait \"badge:Proposals 1\"\nwait Review");
  ann->picture("proposal-waiting");
  const Json shown = ann->play("click Review\nwait ghost:Green\nwait ghost:Red\nwait difference:Blue");
  ann->picture("proposal-ghost");
  CHECK(text_of(shown, "hash") == hash);
  const Box green = ann->widget("ghost:Green");
  const Color seen = ann->pixel(green.center() + Vec2{20, 20});
  CHECK((seen.g > 140 && seen.g < 220 && seen.r < 40));
  CHECK(eventually([&] { return number_at(ann->play("wait 1\nmeasure\nwait 1").at("frames"), "count") < 6; }));

  set("$holder", {{"position", JsonArray{260, 300}}});
  CHECK(eventually([&] { return ann->widget("ghost:Green").min == green.min + Vec2{60, 0}; }));
  CHECK(text_of(ann->play("click difference:Green").at("view"), "center") == "[260,300]");

  ann->play("click Accept");
  REQUIRE(eventually([&] { return !ann->record("Green").is_null() && ann->widget("Hide").empty(); }));
  CHECK(to_text(stored("$red", "position")) == "[100,220]");
  CHECK(ann->widget("ghost:Green").empty());
  ann->play("click tab:Activity\nwait change:Rearrange");
  ann->picture("proposal-accepted");
}

TEST_CASE_METHOD(Studio, "A proposal that no longer fits says why and is rejected with a reason that the agent reads") {
  const Agent agent(*this, "Planner", "proposer");
  agent.set("Turn", "$red", R"({"rotation": 30})");
  const auto ann = join("ann");
  const auto vic = join("vic", "viewer");
  vic->play("click Review\nwait ghost:Red");
  CHECK(vic->widget("Accept").empty());

  ann->play("click tab:Proposals\nclick proposal:Turn\nwait ghost:Red\nclick row:Red\nkey delete\nwait Obstacle");
  ann->picture("proposal-obstacle");
  CHECK(text_of(ann->play("click Accept\nwait 0.3"), "log") == "[]");
  ann->play("key ctrl+z\nwait ghost:Red\nclick Reject…\ntype \"Keep it level\"");
  ann->picture("proposal-rejecting");
  ann->play("click Reject");
  CHECK(eventually([&] { return agent.call("proposals").body.contains("Keep it level"); }));
  CHECK(eventually([&] { return text_of(vic->play(), "log").contains("decided or withdrawn"); }));
  CHECK(vic->widget("ghost:Red").empty());
  CHECK(stored("$red", "rotation").is_null());
}

TEST_CASE_METHOD(Studio, "A proposal stops fitting when a value that it only expects is changed") {
  const Agent agent(*this, "Planner", "proposer");
  const auto ann = join("ann");
  agent.edit("Turn",
             R"([{"command": "set", "id": "$red", "values": {"rotation": 30}, "expect": {"$blue": {"rotation": 0}}}])");
  ann->play("click Review\nwait ghost:Red");
  set("$blue", {{"rotation", 5}});
  ann->play("wait Obstacle");
  CHECK(ann->widget("ghost:Red").empty());
}

TEST_CASE_METHOD(Studio, "A proposed scene of thousands of objects can be looked at before it exists") {
  const Agent agent(*this, "Planner", "proposer");
  const auto ann = join("ann");
  const Json view = ann->play().at("view");
  std::string steps = R"([{"command": "create", "as": "$cave", "kind": "scene", "name": "Cave"})";
  for (int i = 0; i < 3000; ++i) {
    steps += fmt::format(
        R"(, {{"command": "create", "kind": "shape", "name": "Rock {}", "parent": "$cave", "values": {{"position": [{}, {}]}}}})",
        i, i % 60 * 80, i / 60 * 80);
  }
  agent.edit("A cave", steps + "]");
  ann->play("click Review\nwait \"Proposed scene\"\nwait \"difference:Rock 0\"");
  ann->picture("proposal-new-scene");
  CHECK(ann->widget("difference:Rock 2999").empty());
  CHECK(text_of(ann->play("click \"difference:Rock 1\"").at("view"), "center") == "[80,0]");
  CHECK(ann->play("click Back\nwait \"Scene view\"").at("view") == view);
  ann->play("click Reject…\nkey enter");
  CHECK(eventually([&] { return text_of(ann->play(), "log").contains("Rejected"); }));
}

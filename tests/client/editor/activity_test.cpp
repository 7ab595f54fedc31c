#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/client/editor/agent.hpp"

using namespace troupe;
using namespace troupe::test;
using Catch::Matchers::ContainsSubstring;

TEST_CASE_METHOD(Studio, "Activity lists everyone's changes through a restart and goes to one and reverts it") {
  const Agent agent(*this, "Builder");
  const auto ann = join("ann");
  agent.set("Turn", "$blue", R"({"rotation": 20, "position": [300, 150]})");
  ann->play("click tab:Activity\nwait change:Turn\ndrag @100,100 @140,100\nwait \"change:Move \\\"Red\\\"\"");
  CHECK(ann->widget("change:Move \"Red\"").min.y < ann->widget("change:Turn").min.y);
  ann->play("click \"Whose changes\"\nclick \"Agents only\"");
  CHECK(ann->widget("change:Move \"Red\"").empty());
  ann->play("click \"Whose changes\"\nclick ann");
  CHECK(ann->widget("change:Turn").empty());

  server.stop();
  ann->play("wait offline");
  ann->picture("activity-offline");
  ann->kill();
  server.start();
  ann->start();
  CHECK(text_of(ann->play("wait saved\nclick change:Turn"), "selection") == R"(["Blue"])");
  set("$blue", {{"rotation", 45}});
  REQUIRE(eventually([&] { return text_of(ann->record("Blue"), "rotation") == "45"; }));
  ann->play("wait 1\nmove change:Turn");
  ann->picture("activity");
  ann->play("click \"Revert this change\"\nwait reverted:Turn\nwait \"Left as it is\"");
  ann->picture("activity-left");
  CHECK(to_text(stored("$blue", "position")) == "[300,100]");
  CHECK(to_text(stored("$blue", "rotation")) == "45");

  ann->play("click Dismiss\nmove \"change:Revert: Turn\"\nclick \"Revert this change\"\nwait change:Turn");
  CHECK(to_text(stored("$blue", "position")) == "[300,150]");

  agent.edit("Remove", R"([{"command": "delete", "ids": ["$blue"]}])");
  CHECK_THAT(text_of(ann->play("move 600,400\nclick change:Remove"), "log"), ContainsSubstring("now deleted"));
}

TEST_CASE_METHOD(Studio, "All of an agent's changes are reverted from a row or from the Agents dialog") {
  const Agent agent(*this, "Builder");
  const auto ann = join("ann");
  agent.set("First", "$blue", R"({"rotation": 20})");
  ann->play("click tab:Activity\nwait change:First\nwait 1.1");
  agent.set("Second", "$red", R"({"rotation": 30})");
  set("$red", {{"opacity", 0.5}});
  agent.set("Third", "$holder", R"({"rotation": 40})");
  const std::string ask = "move change:Second\nclick \"Revert all of Builder's changes since this one\"\n";
  ann->play("wait change:Third\n" + ask + "click Cancel");
  CHECK(to_text(stored("$red", "rotation")) == "30");
  ann->play(ask);
  ann->picture("revert-since");
  ann->play("click \"Revert them\"\nwait reverted:Second\nwait reverted:Third");
  CHECK(stored("$red", "rotation").is_null());
  CHECK(to_text(stored("$red", "opacity")) == "0.5");
  CHECK(to_text(stored("$blue", "rotation")) == "20");

  ann->play("click Agents\nclick \"Revert Builder's changes…\"\nclick \"In the last hour\"");
  ann->picture("revert-period");
  ann->play("click \"Revert them\"\nwait reverted:First");
  CHECK(stored("$blue", "rotation").is_null());
}

TEST_CASE_METHOD(Studio,
                 "Older activity comes on scrolling and shows a revert from elsewhere and a viewer cannot revert") {
  const Agent agent(*this, "Builder");
  agent.set("Oldest", "$blue", R"({"rotation": 20})");
  for (int turn = 1; turn <= 120; ++turn) set("$red", {{"rotation", turn}});
  const auto vic = join("vic", "viewer");
  vic->play("click tab:Activity\nmove 130,400");
  REQUIRE(eventually([&] {
    vic->play("scroll -100");
    return !vic->widget("change:Oldest").empty();
  }));
  vic->play("scroll -100\nmove change:Oldest");
  CHECK(vic->widget("Revert this change").empty());
  const Box before = vic->widget("change:Oldest");
  const std::string path = fmt::format("/api/v1/projects/{}/agents/{}/revert", project, agent.id);
  REQUIRE(server.call("POST", path, server.admin_token(), JsonObject{}).status == 200);
  vic->play("wait reverted:Oldest");
  CHECK(vic->widget("reverted:Oldest") == before);
  CHECK(eventually(
      [&] { return number_at(vic->play("move 600,400\nwait 1\nmeasure\nwait 1").at("frames"), "count") < 6; }));
}

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/client/editor/agent.hpp"

using namespace troupe;
using namespace troupe::test;
using Catch::Matchers::ContainsSubstring;

TEST_CASE_METHOD(Studio, "An owner invites an agent and pauses and resumes and limits and revokes it") {
  const auto ann = join("ann", "owner");
  ann->play("click Agents\nwait \"Agent name\"\ntype Builder\nclick Proposer\nclick Expiry\nclick \"For a week\"");
  ann->picture("agents-inviting");
  ann->play("click \"Make a token\"\nclick Command\nclick Copy");
  ann->picture("agents-token");
  const Json setup = parse_json(ann->clipboard()).value().at("mcpServers").at("troupe").at("env");
  CHECK(text_of(setup, "TROUPE_URL") == server.url());
  const std::string token = text_of(setup, "TROUPE_TOKEN");
  const auto listed = [&] {
    return server.call("GET", "/api/v1/projects/" + project + "/agents", server.admin_token()).json.at("agents").at(0);
  };
  CHECK(text_of(listed(), "role") == "proposer");
  CHECK(text_of(listed(), "expiresAt") != "none");

  ann->play("click Done\nwait \"Builder: Not used yet\"");
  REQUIRE(call_tool(server, token, "get_view").status == 200);
  ann->play("wait \"Builder: Here now\"");
  ann->picture("agents-list");
  ann->play("click \"Pause Builder\"\nwait \"Builder: Paused\"");
  CHECK(flag_at(listed(), "paused"));
  ann->play("click \"Resume Builder\"\nwait \"Pause Builder\"\nclick \"Role of Builder\"\nclick Viewer");
  CHECK(eventually([&] { return text_of(listed(), "role") == "viewer"; }));

  ann->play("double-click \"Revoke Builder…\"");
  CHECK(call_tool(server, token, "get_view").status == 200);
  ann->play("click \"Revoke Builder…\"");
  ann->picture("agents-revoking");
  ann->play("click Revoke");
  CHECK(eventually([&] { return call_tool(server, token, "get_view").status == 401; }));
  CHECK(eventually([&] { return text_of(ann->play(), "agents") == "{}"; }));
}

TEST_CASE_METHOD(Studio, "An editor may only pause an agent and a viewer only looks") {
  const Agent agent(*this, "Builder");
  const auto ann = join("ann");
  const auto vic = join("vic", "viewer");
  for (Editor* editor : {ann.get(), vic.get()}) {
    editor->play("key ctrl+k\ntype agents\nkey enter\nwait \"Builder: Not used yet\"");
    for (const char* name : {"Agent name", "Role of Builder", "Revoke Builder…"}) CHECK(editor->widget(name).empty());
  }
  CHECK(vic->widget("Pause Builder").empty());
  const Json report = ann->play("click \"Pause Builder\"\nwait \"Builder: Paused\"\nclick \"Resume Builder\"");
  CHECK_THAT(to_text(report.at("log")), ContainsSubstring("Builder is paused"));
  CHECK_FALSE(ann->widget("Builder: Paused").empty());
  ann->picture("agents-as-editor");
}

TEST_CASE_METHOD(Studio, "An agent shows apart from its namesake and its change lights up once and it can be paused") {
  const auto ann = join("ann");
  const auto bea = join("bea");
  const Agent agent(*this, "bea");
  ann->send("wait lit:Blue\nwait lit-row:Blue");
  agent.set("Turn it", "$blue", R"({"rotation": 20})");
  ann->picture("agent-highlight");
  const Json seen = ann->play("wait person:bea\nwait agent:bea");
  CHECK(text_of(seen.at("agents").at("bea"), "for") == "admin");
  CHECK(text_of(seen.at("agents").at("bea"), "doing") != "");
  CHECK(text_of(seen.at("agents").at("bea"), "color") != text_of(seen.at("teammates").at("bea"), "color"));
  CHECK(text_of(seen, "highlights") == "1");

  REQUIRE(eventually([&] { return ann->widget("lit:Blue").empty(); }));
  CHECK(eventually([&] { return number_at(ann->play("measure\nwait 1").at("frames"), "count") < 6; }));

  const auto late = join("cal");
  CHECK(text_of(late->play("wait agent:bea"), "highlights") == "0");
  CHECK(text_of(late->play("click agent:bea"), "selection") == R"(["Blue"])");
  late->picture("agent-card");
  late->play("click Pause");
  CHECK(eventually([&] { return text_of(ann->play(), "agents") == "{}"; }));
  CHECK(ann->play().at("teammates").as_object().contains("bea"));
}

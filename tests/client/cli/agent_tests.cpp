#include "core/base/utc.hpp"
#include "tests/client/cli/terminal.hpp"

namespace troupe::test {
namespace {

JsonObject scene_plan(std::string_view name) {
  const JsonObject step{{"command", "create"}, {"as", "$scene"}, {"kind", "scene"}, {"name", name}};
  return {{"label", fmt::format("Add {}", name)}, {"steps", JsonArray(1, step)}};
}

struct Owner {
  Words in_project(Words words) const {
    words.insert(words.end(), {"--project", project});
    return words;
  }
  Json json(Words words) const { return terminal.json(in_project(std::move(words))); }
  std::string error(Words words, int exit_code = 1) const {
    return terminal.error(in_project(std::move(words)), exit_code);
  }
  std::string text(Words words) const {
    const auto finished = terminal.troupe(in_project(std::move(words)));
    CAPTURE(finished.errors);
    REQUIRE(finished.exit_code == 0);
    return finished.output;
  }

  std::string new_token(const std::string& name, const std::string& role) const {
    return std::string(text_at(json({"agent", "create", name, "--role", role}), "token"));
  }
  /// Through the `edit` tool, which for a proposer makes a proposal.
  void add_scene(const std::string& token, std::string_view name) const {
    const JsonObject params{{"name", "edit"}, {"arguments", scene_plan(name)}};
    const auto reply = server.call(
        "POST", "/mcp", token, JsonObject{{"jsonrpc", "2.0"}, {"id", 1}, {"method", "tools/call"}, {"params", params}});
    CAPTURE(reply.body);
    REQUIRE_FALSE(flag_at(reply.json.at("result"), "isError"));
  }
  std::set<std::string> scenes() {
    std::set<std::string> names;
    for (const auto& [id, record] : server.records(project)) {
      if (text_at(record, "kind") == "scene") names.emplace(text_at(record, "name"));
    }
    return names;
  }

  TestServer server;
  Terminal terminal{server, server.admin_token()};
  std::string project = terminal.new_project();
};

using Names = std::set<std::string>;

TEST_CASE("A wrong role or time or number is wrong usage and needs no server") {
  const Terminal terminal;
  const auto problem = [&](Words words) {
    words.insert(words.end(), {"--project", "p"});
    return terminal.error(std::move(words), 2);
  };
  CHECK(problem({"agent", "create", "A"}).contains("--role"));
  CHECK(problem({"agent", "create", "A", "--role", "owner"}).contains("editor, proposer or viewer"));
  CHECK(problem({"agent", "role", "A", "boss"}).contains("editor, proposer or viewer"));
  for (const std::string span : {"7", "d", "0d", "1.5h", "7 days", "9223372036854775807w"}) {
    CHECK(problem({"agent", "create", "A", "--role", "viewer", "--expires", span}).contains("such as 90m"));
  }
  for (const std::string time : {"", "yesterday", "2026-03-01", "2026-13-01T09:30:00Z"}) {
    CHECK(problem({"agent", "revert", "A", "--since", time}).contains("such as 10m"));
  }
  for (const std::string number : {"0", "x", "1.5", "99999999999999999999"}) {
    CHECK(problem({"revert", number}).contains("a change's number"));
    CHECK(problem({"activity", "--limit", number}).contains("whole number"));
  }
}

TEST_CASE_METHOD(Owner, "An agent is made and paused and given a role and revoked by its name or id") {
  const auto printed = text({"agent", "create", "Level Builder", "--role", "editor"});
  const auto token_start = printed.find("troupe_agent_");
  const auto token = printed.substr(token_start, printed.find('\n', token_start) - token_start);
  CHECK(printed.contains(fmt::format(R"("url": "{}/mcp")", server.url())));
  CHECK(printed.contains(fmt::format(R"("TROUPE_TOKEN": "{}")", token)));
  const auto status = [&] { return server.call("GET", "/api/v1/projects/" + project + "/records", token).status; };
  CHECK(status() == 200);

  const Json brief = json({"agent", "create", "Prüfer", "--role", "viewer", "--expires", "7d"});
  const auto lifetime = parse_utc(text_at(brief, "expiresAt")).value() - parse_utc(text_at(brief, "createdAt")).value();
  CHECK(std::chrono::round<std::chrono::hours>(lifetime) == std::chrono::days(7));

  CHECK(json({"agent", "pause", "level builder"}).at("paused") == true);
  CHECK(status() == 403);
  CHECK(text({"agent", "list"}).contains("editor    paused   Level Builder, for admin"));
  CHECK(json({"agent", "resume", "Level Builder"}).at("paused") == false);
  CHECK(status() == 200);
  CHECK(json({"agent", "role", std::string(text_at(brief, "id")), "proposer"}).at("role") == "proposer");
  CHECK(error({"agent", "revoke", "Level Bilder"}).contains(R"(The nearest name is "Level Builder")"));

  json({"agent", "revoke", "Level Builder"});
  CHECK(status() == 401);
  const Json left = json({"agent", "list"}).at("agents");
  REQUIRE(left.as_array().size() == 1);
  CHECK(left.at(0).at("name") == "Prüfer");
  CHECK(member(left.at(0), "token") == nullptr);
}

TEST_CASE_METHOD(Owner, "Activity lists changes and revert takes back one or all of an agent's") {
  const auto token = new_token("Builder", "editor");
  for (const auto* name : {"A", "B", "C"}) add_scene(token, name);
  server.edit(project, server.admin_token(), scene_plan("Mine"));
  CHECK(text({"activity"}).contains("Builder (agent of admin): Add A"));
  CHECK(json({"activity", "--limit", "1"}).at("changes").as_array().size() == 1);
  const Json newest = json({"activity", "--agent", "Builder"}).at_pointer("/changes/0");
  CHECK(newest.at("label") == "Add C");
  const auto number = to_text(newest.at("number"));
  CHECK(json({"activity", "--before", number}).at_pointer("/changes/0/label") == "Add B");
  CHECK(json({"activity", "--after", number}).at("changes").as_array().size() == 1);

  CHECK(text({"revert", number}).starts_with("Took back 1 change"));
  CHECK(text({"activity"}).contains("Add C [reverted]"));
  CHECK(error({"revert", "99999"}).contains("99999"));
  CHECK(json({"agent", "revert", "Builder", "--since", utc_text(utc_now() + std::chrono::hours(1))}).at("number") == 0);
  CHECK(scenes() == Names{"A", "B", "Mine"});
  json({"agent", "revert", "Builder", "--since", "10m"});
  CHECK(scenes() == Names{"Mine"});

  add_scene(token, "D");
  const std::string id(text_at(json({"agent", "revoke", "Builder"}), "id"));
  CHECK(json({"activity", "--agent", id}).at_pointer("/changes/0/label") == "Add D");
  json({"agent", "revert", "Builder"});
  CHECK(scenes() == Names{"Mine"});
  CHECK(error({"agent", "revert", "Nobody"}).contains("No agent has the id or name"));
}

TEST_CASE_METHOD(Owner, "Proposals are listed and shown and accepted or rejected") {
  const auto token = new_token("Adviser", "proposer");
  for (const auto* name : {"Good", "Bad"}) add_scene(token, name);
  const Json pending = json({"proposal", "list"}).at("proposals");
  REQUIRE(pending.as_array().size() == 2);
  const std::string good(text_at(pending.at(0), "id"));
  const std::string bad(text_at(pending.at(1), "id"));
  CHECK(text({"proposal", "list"}).contains("Adviser (agent of admin): Add Good"));
  CHECK(text({"proposal", "show", good}).contains(R"("name": "Good")"));
  CHECK(scenes().empty());

  CHECK(object_at(json({"proposal", "accept", good}), "created").contains("$scene"));
  CHECK(text({"proposal", "reject", bad, "--reason", "Too dark."}).contains("rejected by admin: Too dark."));
  CHECK(json({"proposal", "show", bad}).at("state") == "rejected");
  CHECK(terminal.json(in_project({"proposal", "accept", bad}), 1).at_pointer("/error/code") == "conflict");
  CHECK(scenes() == Names{"Good"});
  CHECK(text({"proposal", "list"}).empty());
  CHECK(text({"activity"}).contains("[accepted by admin]"));
}

TEST_CASE_METHOD(Owner, "The content commands work with an editor agent's token and only read with a proposer's") {
  const auto folder = (terminal.home / "meadow").string();
  terminal.json({"export", folder, "--project", terminal.new_project({"--starter", "meadow"})});
  const Terminal editor(server, new_token("Builder", "editor"));
  CHECK_FALSE(array_at(editor.json(in_project({"import", folder})), "scenes").empty());
  editor.json(in_project({"edit", "-"}), 0, to_text(scene_plan("Cave")));
  CHECK(scenes().contains("Cave"));
  CHECK(json({"activity", "--agent", "Builder"}).at("changes").as_array().size() == 2);
  CHECK(editor.json(in_project({"agent", "create", "More", "--role", "editor"}), 1).at_pointer("/error/code") ==
        "forbidden");

  const Terminal proposer(server, new_token("Adviser", "proposer"));
  for (const Terminal* agent : {&editor, &proposer}) {
    CHECK(agent->json(in_project({"validate"})).at("problems") == JsonArray());
    CHECK(number_at(agent->json(in_project({"render", "-o", "out.png"})), "width") > 0);
    CHECK(number_at(agent->json(in_project({"export", "copy"})), "files") > 0);
  }
  const auto before = server.records(project);
  proposer.json(in_project({"edit", "-"}), 1, to_text(scene_plan("Other")));
  proposer.json(in_project({"import", folder}), 1);
  CHECK(server.records(project) == before);
}

}  // namespace
}  // namespace troupe::test

#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/base/id.hpp"
#include "tests/client/cli/terminal.hpp"

namespace troupe::test {
namespace {

using Catch::Matchers::ContainsSubstring;

TEST_CASE("Snapshots and the trash and usage work from the command line") {
  TestServer server;
  const Terminal terminal(server, server.make_account("ada"));
  const std::string project = terminal.new_project({"--starter", "meadow"});
  const auto said = [&](Words words) {
    words.insert(words.end(), {"--project", project});
    const Finished finished = terminal.troupe(std::move(words));
    return fmt::format("{}: {}{}", finished.exit_code, finished.output, finished.errors);
  };
  const JsonObject before = server.records(project);
  const auto fox = *std::ranges::find_if(before, [](const auto& entry) {
    return text_at(entry.value(), "name") == "Fox" && text_at(entry.value(), "kind") == "sprite";
  });
  const std::string id(fox.key());
  const Json deletion = parse_json(R"({"steps": [{"command": "delete", "ids": [")" + id + R"("]}]})").value();
  CHECK(said({"snapshot", "create", "First"}).starts_with("0: "));
  server.edit(project, server.admin_token(), deletion);
  CHECK(said({"snapshot", "compare", "First"}) == "0: " + id + "  Delete the sprite \"Fox\"\n");
  CHECK(said({"deleted", "list"}) == "0: " + id + "  sprite \"Fox\"\n");
  CHECK(said({"deleted", "restore", id}) == "0: Restored 1 record.\n");
  CHECK(said({"snapshot", "compare", "First"}) == "0: Nothing differs.\n");

  server.edit(project, server.admin_token(), deletion);
  CHECK_THAT(said({"cleanup", "--trash", "--history", "0"}),
             ContainsSubstring("of 1 GB") && ContainsSubstring("history 0 bytes"));
  CHECK_THAT(said({"deleted", "restore", id}), ContainsSubstring("no record's id"));
  CHECK_THAT(said({"snapshot", "restore", "First", "--record", id}), ContainsSubstring("troupe revert"));
  CHECK(canonical(server.records(project)) == canonical(before));

  CHECK(said({"snapshot", "export", "First", "old"}).starts_with("0: Wrote 1 scene"));
  CHECK(said({"snapshot", "delete", "First"}).starts_with("0: "));
  CHECK(said({"import", "old"}).starts_with("0: The project has all of this already."));
  CHECK_THAT(said({"snapshot", "list"}), !ContainsSubstring("Before importing"));
  server.edit(project, server.admin_token(), deletion);
  CHECK(said({"import", "old"}).starts_with("0: Imported"));
  CHECK_THAT(said({"snapshot", "list"}), ContainsSubstring(R"(Before importing "old" by ada [automatic])"));
  CHECK(said({"snapshot", "rename", R"(Before importing "old")", "Kept"}).ends_with("Kept by ada\n"));
  CHECK(said({"snapshot", "restore", "First"}).starts_with("1: "));
  CHECK(array_at(terminal.json({"usage"}), "projects").size() == 1);
  CHECK_THAT(terminal.error({"usage", "--all"}), ContainsSubstring("administrator"));
}

TEST_CASE("An import past the quota is refused with the figures and leaves the project as it was") {
  TestServer server;
  const Terminal terminal(server, server.make_account("ada"));
  const std::string source = terminal.new_project({"--starter", "meadow"});
  const std::string project = terminal.new_project();
  const auto add_scene = [&](const std::string& to, const std::string& name) {
    server.edit(
        to, server.admin_token(),
        parse_json(R"({"steps": [{"command": "create", "kind": "scene", "name": ")" + name + R"("}]})").value());
  };
  add_scene(source, random_text(100'000));
  add_scene(project, "Mine");
  terminal.json({"export", "folder", "--project", source});
  const Words import{"import", "folder", "--project", project};
  const auto held = [&] {
    return server.sql(
        fmt::format("SELECT (SELECT count(*) FROM files WHERE project = '{0}'), (SELECT count(*) FROM snapshots WHERE "
                    "project = '{0}'), "
                    "(SELECT count(*) FROM changes WHERE project = '{0}')",
                    project));
  };
  const auto set_quota = [&](double bytes) { server.sql("UPDATE accounts SET quota_bytes = " + to_text(bytes)); };
  const double used = number_at(terminal.json({"usage"}), "usedBytes");
  set_quota(used + 150'000);

  const Json error = terminal.json(import, 1).at("error");
  CHECK(error.at("code") == "too_large");
  CHECK(number_at(error, "quotaBytes") == used + 150'000);
  CHECK(number_at(error, "usedBytes") > 100'000);
  CHECK(number_at(error, "neededBytes") > 200'000);
  CHECK_THAT(terminal.troupe(import).errors, ContainsSubstring("This import needs") && ContainsSubstring("are used"));
  CHECK(held() == "0|0|1");

  // Another project's import takes the room after the check, so the refusal comes over the socket.
  set_quota(10e6);
  server.sql("DELETE FROM reservations");
  server.sql(fmt::format("INSERT INTO files SELECT '{}', sha256, 0, uploader FROM files", project));
  server.sql(fmt::format("INSERT INTO reservations VALUES ('{}', 1000, 9900000 - {}, now() + interval '1 hour')",
                         source, to_text(used)));
  const Json late = terminal.json(import, 1).at("error");
  CHECK(late.at("code") == "too_large");
  CHECK(text_at(late, "message").starts_with("This edit needs"));
  CHECK(number_at(late, "quotaBytes") == 10e6);
  CHECK(number_at(late, "usedBytes") + number_at(late, "neededBytes") > 10e6);
  CHECK(held().ends_with("|0|1"));

  server.sql("DELETE FROM reservations");
  terminal.json(import);
  CHECK(held().ends_with("|1|2"));
}

TEST_CASE("The list of sign-ins names the command line") {
  const TestServer server;
  const Terminal terminal;
  terminal.json({"login", server.url(), "--name", "admin", "--password-stdin"}, 0, TestServer::password);
  CHECK(server.sql("SELECT client FROM sessions") == "Troupe CLI");
}

}  // namespace
}  // namespace troupe::test

#include <catch2/matchers/catch_matchers_string.hpp>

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
  CHECK(said({"import", "old"}).starts_with("0: "));
  CHECK_THAT(said({"snapshot", "list"}), ContainsSubstring(R"(Before importing "old" by ada [automatic])"));
  CHECK(said({"snapshot", "rename", R"(Before importing "old")", "Kept"}).ends_with("Kept by ada\n"));
  CHECK(said({"snapshot", "restore", "First"}).starts_with("1: "));
  CHECK(array_at(terminal.json({"usage"}), "projects").size() == 1);
  CHECK_THAT(terminal.error({"usage", "--all"}), ContainsSubstring("administrator"));
}

}  // namespace
}  // namespace troupe::test

// Starting a server: the first time, on a database that it is given, and where it must refuse.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <csignal>

#include "tests/support/server.hpp"

namespace troupe::test {
namespace {

using Catch::Matchers::ContainsSubstring;

Command serving(const std::filesystem::path& data, const std::vector<std::string>& flags = {}) {
  Command command{{program("troupe-server"), "serve", "--data", data, "--listen", "127.0.0.1:0"},
                  {{"TROUPE_ADMIN_PASSWORD", std::nullopt}, {"PATH", std::nullopt}}};
  command.arguments.append_range(flags);
  return command;
}

TEST_CASE("A first start needs no environment and opens up no folder and shows a random password once") {
  namespace fs = std::filesystem;
  const TemporaryFolder folder;
  const fs::path data = folder / std::string(120, 'd') / "it's här";
  Process first(serving(data));
  CHECK_THAT(first.read_line().value_or(first.errors()),
             Catch::Matchers::Matches(".* admin with the password \\w{20} .*"));
  REQUIRE_THAT(first.read_line().value_or(""), Catch::Matchers::Matches(R"(listening on http://127\.0\.0\.1:\d+)"));
  CHECK(fs::status(folder.path()).permissions() == fs::perms::owner_all);
  CHECK(fs::status(data).permissions() == fs::perms::owner_all);
  first.signal(SIGINT);
  CHECK(first.wait() == 0);

  Process second(serving(data));
  CHECK(second.read_line().value_or("").starts_with("listening on "));
  second.signal(SIGTERM);
  CHECK(second.wait() == 0);
}

TEST_CASE("A server that must not or cannot start says why") {
  TestServer server;
  const TemporaryFolder other;
  const auto complaint = [](const Command& command) {
    const Finished finished = run(command);
    return fmt::format("{} {}", finished.exit_code, finished.errors);
  };
  CHECK(server.sql("SHOW listen_addresses").empty());
  CHECK(std::filesystem::status(server.sql("SHOW unix_socket_directories")).permissions() ==
        std::filesystem::perms::owner_all);
  CHECK_THAT(complaint(serving(server.data())),
             ContainsSubstring("1 troupe-server: Another troupe-server is already running"));
  server.sql("UPDATE migrations SET version = -version WHERE version = (SELECT max(version) FROM migrations)");
  CHECK_THAT(complaint(serving(other.path(), {"--database", server.database()})),
             ContainsSubstring("must upgrade the database, and another troupe-server is using it"));
  server.sql("UPDATE migrations SET version = abs(version)");
  CHECK_THAT(complaint(serving(other.path(), {"--advertise", "http://there"})), ContainsSubstring("is not HOST"));
  CHECK_THAT(complaint(serving(other.path(), {"--database", "host=" + other.path().string()})),
             ContainsSubstring("database cannot be used"));
  CHECK_THAT(complaint(serving(other.path(), {"--postgres-bin", other.path()})), ContainsSubstring("were not found"));
  CHECK(run(serving(other.path(), {"--max-body", "lots"})).exit_code == 2);
  CHECK(run(serving(other.path(), {"--database", ""})).exit_code == 2);
  Command taken = serving(other.path());
  taken.arguments.back() = fmt::format("127.0.0.1:{}", server.port());
  CHECK_THAT(complaint(taken), ContainsSubstring("Cannot listen on"));

  server.sql("INSERT INTO migrations (version) VALUES (999)");
  server.stop();
  CHECK_THAT(complaint(serving(server.data())), ContainsSubstring("version 999"));
  CHECK(server.database_process() == 0);
}

TEST_CASE("A database made with no locale keeps any text and one that could not is refused") {
  const TestServer host;
  const auto database = [&](std::string_view encoding) {
    host.sql(fmt::format(R"(CREATE DATABASE "{0}" TEMPLATE template0 ENCODING '{0}')", encoding));
    return fmt::format("{} dbname={}", host.database(), encoding);
  };
  const TemporaryFolder other;
  CHECK_THAT(run(serving(other.path(), {"--database", database("LATIN1")})).errors, ContainsSubstring("is LATIN1"));

  TestServer server({"--database", database("SQL_ASCII")});
  const std::string token = server.make_account("Zoë");
  const std::string project = server.make_project(token, "Höhle 🎭");
  const JsonObject step{{"command", "create"}, {"kind", "scene"}, {"name", "洞 🎭"}, {"as", "$s"}};
  const Json created = server.edit(project, token, JsonObject{{"steps", JsonArray{step}}});
  REQUIRE(server.stop() == 0);
  server.start();
  CHECK(server.records(project).at(text_at(created, "$s")).at("name") == "洞 🎭");
  CHECK(server.call("GET", "/api/v1/projects/" + project, server.sign_in("zoë")).json.at("name") == "Höhle 🎭");
}

}  // namespace
}  // namespace troupe::test

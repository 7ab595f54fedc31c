#include "core/base/files.hpp"
#include "tests/client/cli/terminal.hpp"
#include "tests/client/link/local_port.hpp"

namespace troupe::test {
namespace {

TEST_CASE("Wrong usage exits with 2 and still prints one JSON value") {
  const Terminal terminal;
  for (const Words& words : std::vector<Words>{
           {},
           {"frobnicate"},
           {"project"},
           {"project", "create"},
           {"project", "create", "A", "--starter", "nonesuch"},
           {"validate"},
           {"validate", "folder", "--project", "p"},
           {"export", "folder", "--project", ""},
           {"render", "folder"},
           {"render", "folder", "-o", "a.png", "--area", "0,0,10"},
           {"render", "folder", "-o", "a.png", "--area", "0,0,nan,1"},
           {"member", "add", "ada", "--project", "p", "--role", "king"},
           {"login", "not an address"},
           {"\xff\xfe"},
       }) {
    CAPTURE(words);
    CHECK(terminal.json(words, 2).at_pointer("/error/code") == "usage");
    const auto plain = terminal.troupe(words);
    CHECK(plain.exit_code == 2);
    CHECK(plain.output.empty());
    CHECK(plain.errors.starts_with("troupe: "));
  }
  CHECK(text_at(terminal.json({"render", "--help"}), "help").contains("--transparent"));
  CHECK(terminal.troupe({"--version"}).output.starts_with("troupe 0."));
}

TEST_CASE("A missing sign-in and a missing server are told apart") {
  Terminal terminal;
  const LocalPort nowhere;
  terminal.environment["TROUPE_URL"] = nowhere.address().text();
  CHECK(terminal.error({"project", "list"}).contains("troupe login " + nowhere.address().text()));
  terminal.environment["TROUPE_TOKEN"] = "token";
  CHECK(terminal.json({"validate", "--project", "p"}, 1).at_pointer("/error/code") == "unreachable");
}

TEST_CASE("A team is set up from the terminal") {
  TestServer server;
  const Terminal admin;
  const auto typed = fmt::format("127.0.0.1:{}", server.port());
  const Words login{"login", typed, "--name", "admin", "--password-stdin"};
  CHECK(admin.json(login, 1, "wrong\n").at_pointer("/error/code") == "unauthorized");
  CHECK(admin.error({"login", typed, "--name", "admin"}, 2).contains("--password-stdin"));
  CHECK(admin.json(login, 0, fmt::format("\xEF\xBB\xBF{}\r\n", TestServer::password)).at("name") == "admin");
  admin.json({"user", "create", "ada", "--password-stdin"}, 0, " with spaces ");

  const auto made = admin.troupe({"--json", "project", "create", "Höhle \"1\""});
  const std::string project(text_at(parse_json(made.output).value(), "id"));
  admin.json({"member", "add", "ada", "--project", project, "--role", "viewer"});
  CHECK(admin.troupe({"member", "list", "--project", project}).output == "viewer  ada\nowner   admin\n");

  const Terminal ada;
  ada.json({"login", server.url(), "--name", "ada", "--password-stdin"}, 0, " with spaces \n");
  CHECK(ada.troupe({"project", "list"}).output == project + "  viewer  Höhle \"1\"\n");
  CHECK(ada.json({"user", "create", "bo", "--password-stdin"}, 1, "x").at_pointer("/error/code") == "forbidden");
  CHECK(ada.error({"import", "anything", "--project", project}).contains("view"));
  admin.json({"member", "remove", "ada", "--project", project});
  CHECK(ada.json({"project", "list"}).at("projects") == JsonArray());

  const auto profile = parse_json(read_file(ada.home / ".config/troupe/profile.json").value()).value();
  const std::string token(text_at(profile.at("servers").at(server.url()), "token"));
  CHECK(server.call("GET", "/api/v1/me", token).status == 200);
  ada.json({"logout"});
  CHECK(server.call("GET", "/api/v1/me", token).status == 401);
  CHECK(ada.error({"project", "list"}).contains("not signed in"));

  Terminal(server, server.admin_token()).json({"logout"});
  CHECK(server.call("GET", "/api/v1/me", server.admin_token()).status == 200);
}

TEST_CASE("A script with a token has its server remembered and not the token") {
  TestServer server;
  Terminal script;
  script.environment["TROUPE_TOKEN"] = "wrong";
  CHECK(script.json({"login", server.url()}, 1).at_pointer("/error/code") == "unauthorized");
  script.environment["TROUPE_TOKEN"] = server.admin_token();
  REQUIRE(script.json({"login", server.url() + "/"}).at("name") == "admin");
  CHECK(server.records(script.new_project()).size() == 1);
  CHECK_FALSE(read_file(script.home / ".config/troupe/profile.json").value().contains(server.admin_token()));
}

TEST_CASE("A password typed at the prompt is not shown") {
  const TestServer server;
  const Terminal terminal;
  const auto line = fmt::format("'{}' login {}", program("troupe"), server.url());
  Process typing(terminal.command({"script", "--quiet", "--return", "--command", line, "/dev/null"}));
  REQUIRE(eventually([&] { return typing.output().contains("Name: "); }));
  typing.write_line("admin");
  REQUIRE(eventually([&] { return typing.output().contains("Password: "); }));
  typing.write_line(TestServer::password);
  CHECK(typing.wait() == 0);
  CHECK(typing.output().contains("Name: admin"));
  CHECK(typing.output().contains("Signed in"));
  CHECK_FALSE(typing.output().contains(TestServer::password));
}

}  // namespace
}  // namespace troupe::test

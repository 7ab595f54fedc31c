#include "client/link/accounts_api.hpp"
#include "core/base/files.hpp"
#include "tests/client/cli/terminal.hpp"

namespace troupe::test {
namespace {

using client::Invitation;

std::string text_in(const Json& json, std::string_view pointer) {
  const Json& value = json.at_pointer(pointer);
  return value.is_string() ? std::string(value.get_string()) : to_text(value);
}

TEST_CASE("An invitation link is read back as it is pasted and never with less protection", "[accounts]") {
  const Invitation made{
      {.host = "2001:db8::1", .port = 8443, .prefix = "/troupe", .secure = true, .fingerprint = sha256("certificate")},
      "Abc123",
      protocol::Role::owner};
  const std::string link = made.text();
  for (const std::string& pasted : {link, " <" + link + ">\r\n", "Join us (" + link + ").", "'" + link + "'"}) {
    const Invitation read = Invitation::parse(pasted).value();
    CHECK(read.server == made.server);
    CHECK(read.code == made.code);
    CHECK(read.role == made.role);
  }
  for (std::size_t size = 0; size <= link.size() - made.code.size(); ++size)
    CHECK_FALSE(Invitation::parse(link.substr(0, size)));
  CHECK(Invitation::parse("troupe://games.example?tls=1&amp;code=a").value().server.port == 443);
  CHECK_FALSE(Invitation::parse("troupe://games.example?tls=0&code=a&fingerprint=" + made.server.fingerprint));
  CHECK_FALSE(Invitation::parse("troupe://games.example?tls=1&code=a&fingerprint=abc"));
}

TEST_CASE("A newcomer and a colleague join from the terminal by one link", "[accounts]") {
  TestServer server;
  const Terminal owner(server, server.make_account("ada"));
  const std::string project = owner.new_project();
  const std::string link =
      owner.troupe({"invite", "--project", project, "--role", "viewer", "--uses", "3", "--expires", "1h"}).output;

  const Terminal newcomer;
  CHECK(newcomer.error({"join", link.substr(0, 30)}, 2).contains("quotes"));
  const Json joined = newcomer.json({"join", link, "--name", "bo", "--password-stdin"}, 0, "secret\n");
  CHECK(text_at(joined, "project") == project);
  CHECK(member(joined, "token") == nullptr);
  CHECK(newcomer.json({"project", "list"}).at_pointer("/projects/0/role") == "viewer");
  CHECK(Terminal(server, server.make_account("cy")).json({"join", link}).at("account") == "cy");

  const Json open = owner.json({"invitation", "list", "--project", project});
  CHECK(open.at_pointer("/invitations/0/uses") == 2);
  owner.json({"invitation", "revoke", text_in(open, "/invitations/0/id"), "--project", project});
  CHECK(Terminal().error({"join", link}).contains("withdrawn"));
}

TEST_CASE("A class is imported from the terminal and each chooses a password at the first sign-in", "[accounts]") {
  TestServer server;
  const Terminal admin(server, server.admin_token());
  REQUIRE(write_file(admin.home / "bad.csv", "name\nbo\nadmin\n"));
  REQUIRE(write_file(admin.home / "class.csv", "Name\r\nbo\r\n"));
  CHECK(admin.json({"user", "import", "bad.csv"}, 1).at_pointer("/problems/0/line") == 3);
  CHECK(admin.troupe({"user", "import", "class.csv", "--dry-run"}).output == "bo\nThis would make 1 account.\n");
  CHECK(admin.error({"user", "import", "class.csv", "-o", "class.csv"}).contains("exists"));
  const Json made =
      admin.json({"user", "import", "class.csv", "-o", "passwords.csv", "--project", admin.new_project()});
  const std::string password = text_in(made, "/accounts/0/oneTimePassword");
  CHECK(read_file(admin.home / "passwords.csv").value().contains(password));
  using std::filesystem::perms;
  CHECK(std::filesystem::status(admin.home / "passwords.csv").permissions() ==
        (perms::owner_read | perms::owner_write));

  const Terminal bo;
  const Words login{"login", server.url(), "--name", "bo", "--password-stdin"};
  CHECK(bo.error(login, 1, password + "\n").contains("second line"));
  bo.json(login, 0, password + "\nmine\n");
  CHECK(bo.json({"whoami"}).at("mustChangePassword") == false);
  CHECK(bo.json({"project", "list"}).at_pointer("/projects/0/role") == "editor");
  bo.json({"password", "--password-stdin"}, 0, "mine\nbetter\n");
  bo.json(login, 0, "better\n");
}

TEST_CASE("An administrator runs accounts and tokens and blocks from the terminal", "[accounts]") {
  TestServer server({"--name-attempts", "1"});
  const Terminal admin(server, server.admin_token());
  CHECK(admin.json({"user", "create", "ada", "--generate", "--quota", "2.5GB"}).at("quotaBytes") == 2'500'000'000);
  CHECK(admin.json({"user", "rename", "ada", "Ada King"}).at("name") == "Ada King");
  CHECK(admin.json({"user", "disable", "ada king"}).at("disabled") == true);
  CHECK(admin.json({"user", "set", "ada king", "--agents", "denied"}).at("disabled") == true);
  CHECK(admin.json({"user", "enable", "ada king"}).at("disabled") == false);
  admin.json({"user", "set", "ada king"}, 2);
  CHECK(admin.error({"user", "set", "admin", "--admin", "no"}).contains("last administrator"));
  admin.json({"user", "reset-password", "ada king", "--password-stdin"}, 0, TestServer::password);
  CHECK(admin.json({"policy", "--projects", "administrators"}).at("createAgents") == "everyone");

  const Terminal ada(server, server.sign_in("Ada King"));
  CHECK(ada.troupe({"whoami"}).output == "Ada King\nMay create: releases\n");
  const Json token = ada.json({"token", "create", "Nightly build", "--expires", "30d"});
  const Terminal script(server, text_in(token, "/token"));
  CHECK(script.json({"token", "list"}).at("tokens").as_array().size() == 1);
  ada.json({"token", "revoke", text_in(token, "/id")});
  script.json({"whoami"}, 1);
  CHECK(admin.json({"session", "list", "--user", "Ada King"}).at("sessions").as_array().size() == 1);
  admin.json({"session", "end", "--all", "--user", "Ada King"});
  ada.json({"whoami"}, 1);

  const Words login{"login", server.url(), "--name", "Ada King", "--password-stdin"};
  Terminal().json(login, 1, "guess");
  CHECK(Terminal().error(login, 1, TestServer::password).contains("15 minutes"));
  admin.json({"block", "lift", text_in(admin.json({"block", "list"}), "/blocks/0/id")});
  Terminal().json(login, 0, TestServer::password);

  admin.json({"user", "delete", "Ada King"});
  CHECK(admin.json({"user", "list"}).at("users").as_array().size() == 1);
  CHECK(admin.troupe({"audit", "--actor", "Ada King", "--action", "token", "--since", "1h", "--limit", "1"})
            .output.contains("Revoked the token \"Nightly build\""));
}

}  // namespace
}  // namespace troupe::test

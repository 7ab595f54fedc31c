// The Administration tab and the account dialog.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "client/editor/admin/storage.hpp"
#include "core/base/files.hpp"
#include "tests/client/editor/editor.hpp"

using namespace troupe;
using namespace troupe::test;
using Catch::Matchers::ContainsSubstring;

namespace {

int sign_in_status(const TestServer& server, std::string_view name, std::string_view password) {
  return server.call("POST", "/api/v1/sessions", {}, JsonObject{{"name", name}, {"password", password}}).status;
}

int status_of(const TestServer& server, std::string_view token) {
  return server.call("GET", "/api/v1/projects", token).status;
}

}  // namespace

TEST_CASE("A quota is typed as it is shown") {
  for (const std::int64_t bytes : {0L, 1L, 999L, 1500L, 250'000'000L, 1'000'000'000L, 3'000'000'000'000L}) {
    CHECK(editor::parse_size(protocol::size_text(bytes)).value_or(-1) == bytes);
  }
  CHECK(editor::parse_size(" 2gb ").value_or(-1) == 2'000'000'000);
  for (const char* typed : {"", "5", "GB", "-1 GB", "nan GB", "inf GB", "1e30 GB", "1,5 GB", "1 GiB"}) {
    CHECK_FALSE(editor::parse_size(typed));
  }
}

TEST_CASE("An administrator makes an account whose one-time password is replaced at its first sign-in") {
  TestServer server;
  Editor editor(server, server.admin_token(), "");
  editor.play("click tab:Administration\nclick \"New account…\"\ntype ADMIN\nkey enter\nwait Refusal");
  editor.picture("admin-name-taken");
  editor.play("type \"Zoë B\"\nkey enter\nwait Secret\nclick Copy");
  editor.picture("admin-one-time-password");
  const std::string password = editor.clipboard();
  editor.play("click Done\nwait \"account:Zoë B\"");
  CHECK(editor.widget("Secret").empty());

  Editor zoe(server, "", "");
  zoe.play(fmt::format("wait Password\ntype \"Zoë B\"\nkey tab\ntype \"{}\"\nkey enter", password));
  zoe.play("wait \"New password\"\ntype \"one of her own\"\nkey tab\ntype other\nkey enter\nwait \"Sign-in error\"");
  zoe.picture("new-password");
  zoe.play("key tab\ntype \"one of her own\"\nkey enter\nwait starter:empty\nwait \"Search projects\"");
  CHECK(zoe.widget("tab:Administration").empty());
  CHECK(sign_in_status(server, "Zoë B", "one of her own") < 300);
  CHECK(sign_in_status(server, "Zoë B", password) == 401);
}

TEST_CASE("An administrator changes every part of an account and then deletes it") {
  TestServer server;
  const std::string ann = server.make_account("ann");
  const std::string bea = server.make_account("bea");
  const std::string project = server.make_project(ann, "Harbour");
  const std::string file(950'000, 'x');
  server.send("PUT", fmt::format("/api/v1/projects/{}/files/{}", project, sha256(file)), ann, file);
  Editor editor(server, server.admin_token(), "");
  editor.play("click tab:Administration\nclick account:ann\nwait usage:Harbour");
  editor.play("click \"Change quota…\"\ntype lots\nkey enter\nwait Refusal\ntype \"1 MB\"\nkey enter");
  editor.play("wait \"Quota warning\"\nclick \"Create projects\"\nclick \"Not allowed\"");
  CHECK(eventually(
      [&] { return server.call("POST", "/api/v1/projects", ann, JsonObject{{"name", "B"}}).status == 403; }));
  editor.picture("admin-account");
  editor.play("click Delete…\nclick Delete\nwait Refusal");
  editor.picture("admin-delete-refused");
  editor.play("key escape\nclick Rename…\ntype anna\nkey enter\nwait managing:anna");
  editor.play("click Disable…\nclick Disable\nwait Enable");
  CHECK(status_of(server, ann) >= 400);
  editor.play("click \"All accounts\"\nwait \"nearly full:anna\"");
  editor.picture("administration");
  editor.play("click account:anna\nclick Enable\nwait Disable…\nclick \"Reset password…\"\nclick Reset\nclick Copy");
  CHECK(sign_in_status(server, "anna", editor.clipboard()) < 300);

  editor.play("click Done\nclick \"All accounts\"\nclick \"Search accounts\"\ntype BE\nwait account:bea");
  CHECK(editor.widget("account:anna").empty());
  editor.play("click account:bea\nclick Administrator\nclick \"Make administrator\"");
  CHECK(eventually([&] { return flag_at(server.call("GET", "/api/v1/me", bea).json, "admin"); }));
  editor.play("click \"End all…\"\nclick \"End them\"");
  CHECK(eventually([&] { return status_of(server, bea) == 401; }));
  editor.play("click Delete…\nclick Delete\nwait \"Search accounts\"");
  CHECK(sign_in_status(server, "bea", TestServer::password) == 401);
}

TEST_CASE("A file of accounts is checked before it makes any and its passwords can be saved") {
  TestServer server;
  const std::string project = server.make_project(server.admin_token(), "Class");
  const TemporaryFolder folder;
  REQUIRE(write_file(folder / "class.csv", "name\nann\nadmin\n"));
  Editor editor(server, server.admin_token(), "");
  editor.play(fmt::format("click tab:Administration\ndrop \"{}\"\nwait problem:3", (folder / "class.csv").string()));
  editor.picture("enrolment-problems");
  REQUIRE(write_file(folder / "class.csv", "name,admin\nann,\n\"Bea B\",yes\n"));
  editor.play("click \"Check the file\"\nwait enrolled:ann\nclick \"Project to join\"\nclick Class");
  editor.picture("enrolment-dry-run");
  CHECK(server.sql("select count(*) from members") == "1");
  editor.play("click \"Make 2 accounts\"\nclick \"Copy all\"\nclick \"Save as a file…\"\nclick Save");
  editor.play("wait \"Passwords saved\"");
  editor.picture("enrolment-made");
  CHECK(server.sql("select count(*) from members") == "3");
  const auto saved = folder / "class-passwords.csv";
  CHECK_THAT(editor.clipboard(), ContainsSubstring("Bea B"));
  CHECK(read_file(saved).value() == editor.clipboard());
  CHECK((std::filesystem::status(saved).permissions() & std::filesystem::perms::others_all) ==
        std::filesystem::perms::none);
  editor.play("click \"Save as a file…\"\nclick Save\nwait Refusal");
}

TEST_CASE_METHOD(Studio, "From a project an administrator sets the policy and lifts a block and reads the log") {
  const std::string ann = server.make_account("ann");
  server.add_member(project, "ann", "owner");
  for (int i = 0; i < 5; ++i) sign_in_status(server, "ann", "a wrong password");
  REQUIRE(sign_in_status(server, "ann", TestServer::password) == 429);
  Editor editor(server, server.admin_token(), project);
  editor.play("wait saved\nclick Account\nclick Administration…\nclick tab:Blocks\nwait Lift");
  editor.picture("blocks");
  editor.play("click Lift\nwait \"No blocks\"");
  CHECK(sign_in_status(server, "ann", TestServer::password) < 300);

  for (const char* what : {"projects", "agents"}) {
    const std::string before = server.call("GET", "/api/v1/me", ann).body;
    editor.play(fmt::format(
        "click tab:Policy\nwait \"Policy stored\"\nclick \"Who creates {}\"\nclick \"Administrators only\"", what));
    REQUIRE(eventually([&] { return server.call("GET", "/api/v1/me", ann).body != before; }));
  }
  editor.picture("policy");
  editor.play("click \"tab:Audit log\"\nwait audit:account.create");
  editor.picture("audit");
  editor.play("click \"Search the log\"\ntype \"no such words\"");
  CHECK(eventually([&] { return editor.widget("audit:account.create").empty(); }));

  Editor member(server, ann, "");
  member.play("wait \"Cannot create\"\nwait project:Test");
  member.picture("cannot-create");
  CHECK(member.widget("starter:empty").empty());
  member.play("click project:Test\nwait saved\nclick Agents\nwait \"Cannot create\"");
  CHECK(member.widget("Make a token").empty());
}

TEST_CASE("One changes a password and ends a sign-in and makes a token in the account dialog") {
  TestServer server;
  const std::string ann = server.make_account("ann");
  const std::string elsewhere = server.sign_in("ann");
  server.make_project(ann, "Harbour");
  Editor editor(server, ann, "");
  editor.play("click Account\nclick tab:Storage\nwait usage:Harbour");
  editor.picture("account-storage");
  editor.play("click tab:Sign-ins\nwait End…");
  editor.picture("account-sign-ins");
  editor.play("click End…\nclick \"End it\"");
  CHECK(eventually([&] { return status_of(server, elsewhere) == 401; }));

  editor.play("click tab:Tokens\nclick \"New token…\"\ntype Nightly\nkey enter\nclick Copy");
  editor.picture("account-token");
  const std::string token = editor.clipboard();
  CHECK(status_of(server, token) == 200);
  editor.play("click Done\nclick end:Nightly\nclick \"End it\"");
  CHECK(eventually([&] { return status_of(server, token) == 401; }));

  editor.play("click tab:Password\ntype wrong\nkey tab\ntype \"a newer password\"\nkey tab\ntype \"a newer password\"");
  editor.play("key enter\nwait Refusal");
  editor.picture("account-password");
  editor.play(fmt::format("click \"Current password\"\ntype \"{}\"\nkey enter", TestServer::password));
  editor.play("wait \"Password changed\"");
  CHECK(sign_in_status(server, "ann", "a newer password") < 300);
  CHECK(status_of(server, ann) == 200);
}

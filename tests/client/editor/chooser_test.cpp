// The ways into a project: invitation links, the chooser's list and trash, and demos.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/base/bytes.hpp"
#include "tests/client/editor/editor.hpp"

using namespace troupe;
using namespace troupe::test;
using Catch::Matchers::ContainsSubstring;

namespace {

std::string make_link(Editor& owner) {
  owner.play("click Share\nclick \"Make a link\"\nwait \"Invitation link\"\nwait Revoke…\nclick Copy");
  owner.picture("share-link");
  const std::string link = owner.clipboard();
  owner.play("key escape");
  return link;
}

}  // namespace

TEST_CASE_METHOD(Studio, "A link from Share pasted into the sign-in screen makes an account and opens the project") {
  Editor editor(server, server.sign_in("admin"), project);
  editor.play("wait saved\nclick Share\nclick \"Link role\"\nclick Viewer\nkey escape");
  const std::string link = make_link(editor);
  editor.play("click Account\nclick \"Sign out\"\nwait Password");
  editor.picture("sign-in");
  editor.real({"key", "ctrl+v"});
  editor.play("wait Invitation");
  editor.really_click("Name");
  editor.real({"type", "painter"});
  editor.real({"key", "Tab"});
  editor.real({"type", "a long password"});
  editor.picture("invited");
  editor.real({"key", "Return"});
  CHECK(text_of(editor.play("wait row:Red\nwait saved"), "title") == "Test – Troupe");
  const Reply members = server.call("GET", "/api/v1/projects/" + project + "/members", server.admin_token());
  CHECK_THAT(members.body, ContainsSubstring("painter") && ContainsSubstring("viewer"));

  // It was for one person.
  editor.play(
      fmt::format("click Account\nclick \"Sign out\"\nwait Password\nclick Server\ntype \"{}\"\nkey enter", link));
  editor.play("wait \"Sign-in error\"\nwait \"Invitation link\"");
  editor.picture("invitation-spent");
  editor.play("click Back\nclick Password\ntype \"a long password\"\nkey enter\nwait project:Test");
}

TEST_CASE_METHOD(Studio, "On the chooser a link uses the signed-in account unless it was revoked") {
  Editor owner(server, server.admin_token(), project);
  owner.play("wait saved");
  const std::string revoked = make_link(owner);
  owner.play("click Share\nclick Revoke…\nclick Revoke");
  REQUIRE(eventually([&] { return owner.widget("Revoke…").empty(); }));
  CHECK(owner.widget("Invitation link").empty());
  owner.play("key escape");
  const std::string link = make_link(owner);

  Editor ann(server, server.make_account("ann"), "");
  ann.play(fmt::format("click \"Use an invitation\"\ntype \"{}\"\nkey enter\nwait Refusal", revoked));
  ann.play(fmt::format("type \"Come along: <{}>\"\nkey enter\nwait Join", link));
  ann.picture("join");
  ann.play("click Join\nwait row:Red\nkey 1\ndrag @100,100 @140,100\nwait saved");
  CHECK(to_text(stored("$red", "position")) == "[140,100]");
}

TEST_CASE_METHOD(Studio, "The chooser renames and duplicates and hands over and deletes a project") {
  const std::string ann = server.make_account("ann");
  const auto listed = [&](std::string_view token) { return server.call("GET", "/api/v1/projects", token).body; };
  server.make_project(ann, "Ann's own");
  Editor editor(server, server.admin_token(), "");
  editor.play("wait \"Other people's projects\"\nclick more:Test");
  editor.picture("project-menu");
  editor.play("click Rename…\ntype \"Quay %s\"\nkey enter\nright-click \"project:Quay %s\"\nclick Duplicate…");
  editor.play("type Pier\nkey enter\nclick more:Pier\nclick \"Hand over…\"\ntype nobody\nkey enter\nwait Refusal");
  editor.picture("hand-over");
  editor.play("type ann\nkey enter");
  CHECK(eventually([&] { return listed(ann).contains("Pier"); }));

  const std::string delete_it = "click \"more:Quay %s\"\nclick Delete…\nclick \"Move to the trash\"";
  editor.play(delete_it);
  REQUIRE(eventually([&] { return editor.widget("project:Quay %s").empty(); }));
  editor.play("click tab:Trash\nwait \"restore:Quay %s\"");
  editor.picture("project-trash");
  editor.play("click \"restore:Quay %s\"\nwait \"Empty trash\"\nclick tab:Projects");
  CHECK(to_text(stored("$red", "position")) == "[100,100]");
  editor.play(delete_it);
  REQUIRE(eventually([&] { return editor.widget("project:Quay %s").empty(); }));
  editor.play("click tab:Trash\nclick \"destroy:Quay %s\"\nclick \"Delete for good\"\nwait \"Empty trash\"");
  CHECK(server.sql("select count(*) from projects") == "2");
  editor.play("click tab:Projects\nclick project:Pier\nwait row:Red");
}

TEST_CASE_METHOD(Studio, "A guest plays with a private copy of a demo and leaves no trace") {
  Editor guest(server, "", "");
  guest.play("wait Password\nwait 0.5\nclick \"Try a demo\"\nwait \"No demos\"\nkey escape");
  Editor admin(server, server.admin_token(), "");
  admin.play("click more:Test\nclick \"Offer as a demo…\"\nclick \"Offer it\"");
  REQUIRE(eventually([&] { return server.call("GET", "/api/v1/demos").body.contains("Test"); }));

  guest.play("click \"Try a demo\"\nwait demo:Test");
  guest.picture("demos");
  const Json report = guest.play("click demo:Test\nwait row:Red\nkey 1\ndrag @100,100 @140,100");
  guest.picture("demo");
  CHECK_THAT(text_of(report, "status"), ContainsSubstring("not saved"));
  CHECK(text_of(guest.record("Red"), "position") == "[140,100]");
  for (const char* name : {"Share", "Agents", "Account"}) CHECK(guest.widget(name).empty());
  guest.play("click \"Leave the demo\"\nclick Leave\nwait Password");
  CHECK(to_text(stored("$red", "position")) == "[100,100]");

  admin.play("click more:Test\nclick \"Withdraw the demo…\"\nclick Withdraw");
  CHECK(eventually([&] { return !server.call("GET", "/api/v1/demos").body.contains("Test"); }));
}

TEST_CASE("The chooser warns from nine tenths of the quota and says what takes the space") {
  TestServer server;
  const std::string ann = server.make_account("ann");
  const std::string file(950'000, 'x');
  server.send("PUT", fmt::format("/api/v1/projects/{}/files/{}", server.make_project(ann), sha256(file)), ann, file);
  Editor editor(server, ann, "");
  editor.play("wait project:Test");
  CHECK(editor.widget("Quota warning").empty());
  server.call("PATCH", "/api/v1/users/ann", server.admin_token(), JsonObject{{"quotaBytes", 1'000'000}});
  editor.play("click Refresh\nwait \"Quota warning\"");
  editor.picture("quota-warning");
  editor.play("click \"See what takes the space\"\nwait usage:Test");
}

TEST_CASE("The sign-in form and a link both carry the fingerprint of a server's own certificate") {
  TestServer server({"--tls-self-signed"});
  std::string address;
  REQUIRE(eventually([&] {
    const std::string output = server.process().output();
    const auto start = output.rfind("https://", output.find("#sha256="));
    address = start == std::string::npos ? "" : output.substr(start, output.find('\n', start) - start);
    return address.contains("#sha256=");
  }));
  Editor editor(server, "", "");
  const std::string password = fmt::format("type \"{}\"\nkey enter", TestServer::password);
  editor.play(fmt::format("wait Password\nclick Server\ntype \"{}\"\nkey tab\ntype admin\nkey tab", address));
  editor.play(password + "\nwait \"Search projects\"\nclick starter:empty\ntype Pinned\nkey enter\nwait saved");
  CHECK_THAT(make_link(editor), ContainsSubstring(address.substr(address.find('=') + 1)));

  editor.play("click Account\nclick \"Sign out\"\nwait Password\n" + password + "\nwait project:Pinned");
  editor.play("key ctrl+v\nclick \"Use another account\"\nwait Invitation\ntype painter\nkey tab");
  CHECK(text_of(editor.play(password + "\nwait saved"), "title") == "Pinned – Troupe");
}

TEST_CASE_METHOD(Studio, "Out of space the top bar says so and leads to making room") {
  const std::string file(100'000, 'x');
  server.send("PUT", fmt::format("/api/v1/projects/{}/files/{}", project, sha256(file)), server.admin_token(), file);
  server.call("PATCH", "/api/v1/users/admin", server.admin_token(), JsonObject{{"quotaBytes", 1000}});
  Editor editor(server, server.admin_token(), project);
  const Json report = editor.play("wait row:Red\nkey 1\ndrag @100,100 @140,100\nwait \"Make room…\"");
  CHECK_THAT(text_of(report, "status"), ContainsSubstring("Out of space"));
  editor.picture("out-of-space");
  editor.play("click \"Make room…\"\nwait Close");
}

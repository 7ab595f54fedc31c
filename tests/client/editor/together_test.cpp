#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tests/client/editor/editor.hpp"

using namespace troupe;
using namespace troupe::test;
using Catch::Matchers::ContainsSubstring;

namespace {

std::string seen_of_ann(Editor& watcher, std::string_view key) {
  const Json teammates = watcher.play().at("teammates");
  return teammates.as_object().contains("ann") ? text_of(teammates.at("ann"), key) : "absent";
}

}  // namespace

TEST_CASE("One signs in and starts a project and shares it and signs out") {
  TestServer server;
  Editor editor(server, "", "");
  editor.play("wait Password\ntype admin\nkey tab\ntype wrong\nkey enter\nwait \"Sign-in error\"");
  editor.play(fmt::format("type \"{}\"\nkey enter\nclick starter:cottage\ntype Home\nkey enter", TestServer::password));
  const Json opened = editor.play("wait row:Camera\nwait saved");
  CHECK(text_of(opened, "title") == "Home – Troupe");
  CHECK(text_of(opened, "undo") == "null");

  server.make_account("bea");
  editor.play("click Share\nclick Role\nclick Viewer\nclick bea\nwait member:bea");
  editor.play("click \"Account name\"\ntype \"Cal B\"\nclick \"New password\"\ntype \"a long password\"");
  editor.picture("share");
  editor.play("key enter\nwait \"member:Cal B\"\nclick \"Role of Cal B\"\nclick Owner");
  const auto members = [&] { return server.sql("select count(*) from members"); };
  const std::string projects = server.call("GET", "/api/v1/projects", server.sign_in("bea")).body;
  CHECK_THAT(projects, ContainsSubstring("Home") && ContainsSubstring("viewer"));
  CHECK(members() == "3");
  editor.play("click \"Remove bea\"");
  CHECK(eventually([&] { return members() == "2"; }));

  editor.play("click Close\nkey ctrl+o\nwait recent:Home\nwait project:Home");
  editor.picture("chooser");
  editor.kill();
  editor.start();
  CHECK(text_of(editor.play("click recent:Home\nwait row:Camera"), "hash") == text_of(opened, "hash"));
  editor.play("click Account\nclick \"Sign out\"\nwait Password");
  editor.send("close");
  REQUIRE(editor.process().wait() == 0);
  editor.start();
  editor.play("wait Password\ntype x\nclick Name\ntype bea\nkey tab");
  editor.play(fmt::format("type \"{}\"\nkey enter\nwait starter:empty", TestServer::password));
  CHECK(editor.widget("recent:Home").empty());
}

TEST_CASE_METHOD(Studio, "Others see a pointer and a selection and a drag in flight and can follow") {
  const auto ann = join("ann");
  const auto bea = join("bea");
  const auto seen = std::bind_front(seen_of_ann, std::ref(*bea));
  ann->play("move @100,100\ndown\nmove @150,180 2");
  REQUIRE(eventually([&] { return seen("moving") == R"({"Red":[150,180]})"; }));
  CHECK(seen("selection") == R"(["Red"])");
  CHECK(seen("pointer") != "null");
  CHECK(text_of(bea->record("Red"), "position") == "[100,100]");
  bea->picture("live-drag");
  ann->play("up");
  REQUIRE(eventually([&] { return seen("moving") == "{}" && text_of(bea->record("Red"), "position") == "[150,180]"; }));

  bea->play("click person:ann");
  const Json led = ann->play("click Add\nclick \"Add scene\"\nmove @0,0\nscroll 3").at("view");
  REQUIRE(
      eventually([&] { return std::abs(number_at(bea->play().at("view"), "zoom") - number_at(led, "zoom")) < 0.01; }));
  CHECK(text_of(bea->play(), "scene") == "Scene");
  bea->picture("following");
  bea->play("key escape");
  ann->play("key ctrl+k\ntype red\nkey enter");
  REQUIRE(eventually([&] { return seen("selection") == R"(["Red"])"; }));
  CHECK(text_of(bea->play(), "scene") == "Scene");
  ann->kill();
  CHECK(eventually([&] { return seen("selection") == "absent"; }));
}

TEST_CASE_METHOD(Studio, "Others see the same part of a large drag until it is stored") {
  JsonArray steps;
  for (int number = 0; number < 400; ++number) {
    steps.push_back(
        {{"command", "create"}, {"kind", "group"}, {"parent", ids.at("$level")}, {"name", std::to_string(number)}});
  }
  server.edit(project, server.admin_token(), JsonObject{{"steps", steps}});
  const auto ann = join("ann");
  const auto bea = join("bea");
  const auto seen = std::bind_front(seen_of_ann, std::ref(*bea));
  ann->play("click @100,100\nkey ctrl+a\nmove @100,100\ndown\nmove @150,180");
  REQUIRE(eventually([&] { return seen("moving").contains(R"("Red":[150,180])"); }));
  const std::string during = seen("moving");
  const std::string pointer = seen("pointer");
  CHECK(parse_json(during)->as_object().size() == 200);

  server.sql("ALTER TABLE updates ADD CONSTRAINT away CHECK (false) NOT VALID");
  ann->play("up\nmove @0,0");
  REQUIRE(eventually([&] { return seen("pointer") != pointer; }));
  CHECK(seen("moving") == during);
  server.sql("ALTER TABLE updates DROP CONSTRAINT away");
  CHECK(eventually([&] { return seen("moving") == "{}" && text_of(bea->record("399"), "position") == "[50,80]"; }));
}

TEST_CASE_METHOD(Studio, "Undo after someone deleted the object leaves it deleted and says so") {
  const auto ann = join("ann");
  ann->play("drag @100,100 @140,100\nwait saved");
  const JsonObject step{{"command", "delete"}, {"ids", JsonArray(1, ids.at("$red"))}};
  server.edit(project, server.admin_token(), JsonObject{{"steps", JsonArray(1, step)}});
  REQUIRE(eventually([&] { return ann->record("Red").is_null(); }));
  CHECK_THAT(text_of(ann->play("key ctrl+z"), "log"), ContainsSubstring("stays deleted"));
  CHECK(ann->record("Red").is_null());
  ann->picture("told");
}

TEST_CASE_METHOD(Studio, "Offline work survives a crash and a close and merges with its conflicts listed") {
  const auto ann = join("ann");
  server.stop();
  CHECK(text_of(ann->play("wait offline\ndrag @100,100 @140,100"), "status") == "Offline with 1 change");
  ann->kill();
  ann->start();
  const Json reopened = ann->play("wait row:Red\nwait offline\nkey 1\ndrag @300,100 @300,150");
  CHECK(text_of(reopened, "status") == "Offline with 2 changes");
  CHECK(text_of(reopened, "title") == "Test – Troupe");
  CHECK(text_of(ann->record("Red"), "position") == "[140,100]");

  ann->play("close\nwait \"Leave anyway\"");
  ann->picture("closing");
  ann->play("click \"Keep editing\"\nclose");
  ann->send("click \"Leave anyway\"");
  REQUIRE(ann->process().wait() == 0);

  server.start();
  set("$red", {{"position", JsonArray{1, 2}}, {"rotation", 30}});
  ann->start();
  CHECK(text_of(ann->play("wait saved\nwait Yours"), "conflicts") == "1");
  ann->picture("conflicts");
  ann->play("click Yours\nwait saved");
  CHECK(to_text(stored("$red", "position")) == "[140,100]");
  CHECK(to_text(stored("$red", "rotation")) == "30");
  CHECK(to_text(stored("$blue", "position")) == "[300,150]");
}

TEST_CASE_METHOD(Studio, "When the sign-in ends the editor keeps its edits and sends them after a new one") {
  const std::string token = server.make_account("ann");
  server.add_member(project, "ann");
  Editor ann(server, token, project);
  ann.play("wait saved\nwait row:Red\nkey 1");
  REQUIRE(server.call("DELETE", "/api/v1/sessions/current", token).status < 300);
  ann.play("wait \"Sign in again\"\ndrag @100,100 @140,100\nclick \"Sign in again\"");
  ann.picture("sign-in-again");
  ann.play(fmt::format("type \"{}\"\nkey enter\nwait saved", TestServer::password));
  CHECK(to_text(stored("$red", "position")) == "[140,100]");
}

TEST_CASE_METHOD(Studio, "Signing in again takes a renamed account's new name and refuses the old name's new holder") {
  const std::string token = server.make_account("ann");
  server.add_member(project, "ann");
  Editor ann(server, token, project);
  ann.play("wait saved\nwait row:Red\nkey 1");
  REQUIRE(server.call("PATCH", "/api/v1/users/ann", server.admin_token(), JsonObject{{"name", "ava"}}).status == 200);
  REQUIRE(server.call("DELETE", "/api/v1/sessions/current", token).status == 200);
  server.make_account("ann");
  server.add_member(project, "ann");
  const std::string password = fmt::format("key tab\ntype \"{}\"\nkey enter", TestServer::password);
  ann.play("wait \"Sign in again\"\ndrag @100,100 @140,100\nclick \"Sign in again\"");
  ann.play("click Name\nkey ctrl+a\ntype ann\n" + password + "\nwait \"Sign-in error\"");
  ann.picture("sign-in-again-refused");
  CHECK(to_text(stored("$red", "position")) == "[100,100]");
  ann.play("click Name\nkey ctrl+a\ntype ava\n" + password + "\nwait saved");
  CHECK(to_text(stored("$red", "position")) == "[140,100]");
}

TEST_CASE_METHOD(Studio, "The recent projects follow a renamed account and not its old name") {
  const auto ann = join("ann");
  ann->play("wait saved\nclick Account\nclick \"Sign out\"\nwait Password");
  REQUIRE(server.call("PATCH", "/api/v1/users/ann", server.admin_token(), JsonObject{{"name", "ava"}}).status == 200);
  const auto sign_in = [&](std::string_view name) {
    ann->play(fmt::format("click Name\nkey ctrl+a\ntype {}\nkey tab\ntype \"{}\"\nkey enter\nwait project:Test", name,
                          TestServer::password));
  };
  SECTION("the name stays free") {}
  SECTION("another takes the name") {
    server.make_account("ann");
    server.add_member(project, "ann");
    sign_in("ann");
    CHECK(ann->widget("recent:Test").empty());
    ann->play("click \"Sign out\"\nwait Password");
  }
  sign_in("ava");
  CHECK(text_of(ann->play("click recent:Test\nwait saved"), "title") == "Test – Troupe");
}

TEST_CASE_METHOD(Studio, "When the last scene is deleted in the middle of a drag the editor goes on") {
  const auto ann = join("ann");
  ann->play("move @100,100\ndown\nmove @140,100");
  const JsonObject step{{"command", "delete"}, {"ids", JsonArray(1, ids.at("$level"))}};
  server.edit(project, server.admin_token(), JsonObject{{"steps", JsonArray(1, step)}});
  CHECK(text_of(ann->play("wait \"Add scene\"\nup\nkey ctrl+k\ntype \"add scene\"\nkey enter"), "scene") == "Scene");
  CHECK_THAT(text_of(ann->play(), "log"), ContainsSubstring("Someone else deleted the scene"));
}

TEST_CASE_METHOD(Studio, "Someone who was removed and let in again gets back with one click") {
  const auto ann = join("ann");
  server.call("DELETE", "/api/v1/projects/" + project + "/members/ann", server.admin_token());
  // The editor also retries by itself, so the button may be gone a moment after the member is back.
  ann->play("move \"Try again\"");
  ann->picture("removed");
  server.add_member(project, "ann");
  ann->play("down\nup\nwait saved\ndrag @100,100 @140,100\nwait saved");
  CHECK(to_text(stored("$red", "position")) == "[140,100]");
}

#include <catch2/catch_test_macros.hpp>

#include "core/document/model.hpp"
#include "tests/support/stock_client.hpp"

namespace troupe::test {
namespace {

JsonObject record(std::string_view kind, const Json& parent) {
  return {{"kind", kind}, {"place", {{"parent", parent}, {"order", "a1"}, {"home", "level"}}}};
}

/// Two stock clients in a project that has one scene, "level".
struct Pair {
  Pair() {
    REQUIRE(eventually([&] { return ada.synced() && bo.synced(); }));
    ada.create("level", record("scene", nullptr));
    REQUIRE(agree(2));
  }

  bool agree(std::size_t count) {
    return eventually([&] {
      const JsonObject held = ada.records();
      return held.size() == count && held == bo.records();
    });
  }
  std::string editor(std::string_view name) {
    std::string token = server.make_account(name);
    server.add_member(project, name);
    return token;
  }

  TestServer server;
  std::string project = server.make_project(server.admin_token());
  StockClient ada{server, project, editor("ada")};
  StockClient bo{server, project, editor("bo")};
};

bool sees_only(StockClient& client, std::string_view name) {
  return eventually([&] {
    const JsonArray others = client.others();
    return others.size() == 1 && text_at(object_at(others[0], "user"), "name") == name;
  });
}

TEST_CASE("Stock clients that edit through a crash of the server end with one document and nothing twice") {
  Pair pair;
  pair.ada.create("crate", record("group", "level"));
  pair.server.kill();
  pair.ada.set("crate", "name", "Crate 🎭");
  pair.bo.create("barrel", record("group", "level"));
  pair.bo.set("level", "name", "Cellar");
  pair.server.start();
  REQUIRE(pair.agree(4));
  CHECK(pair.bo.get("crate", "name") == "Crate 🎭");
  CHECK(pair.ada.get("level", "name") == "Cellar");
  CHECK(pair.server.records(pair.project).size() == 4);

  const std::string stored = pair.server.sql("SELECT sum(count) FROM updates");
  CHECK(pair.server.stop() == 0);
  pair.server.start();
  pair.ada.set("crate", "name", "Box");
  REQUIRE(eventually([&] { return pair.bo.get("crate", "name") == "Box"; }));
  CHECK(std::stoi(pair.server.sql("SELECT sum(count) FROM updates")) == std::stoi(stored) + 1);
  CHECK(pair.agree(4));
}

TEST_CASE("A stock client that was away merges its first child and key and a cycle with the other's") {
  Pair pair;
  for (const char* id : {"a", "b", "empty"}) pair.ada.create(id, record("group", "level"));
  REQUIRE(pair.agree(5));
  pair.bo.disconnect();
  pair.ada.create("hers", record("group", "empty"));
  pair.ada.set("empty", "name", "Shelf");
  pair.ada.set("a", "place", record("group", "b").at("place"));
  pair.bo.create("his", record("group", "empty"));
  pair.bo.set("empty", "rotation", 90);
  pair.bo.set("b", "place", record("group", "a").at("place"));
  pair.bo.connect();
  REQUIRE(pair.agree(7));

  const JsonObject served = pair.server.records(pair.project);
  CHECK(served.at("empty").at("name") == "Shelf");
  CHECK(served.at("empty").at("rotation") == 90);
  CHECK(served.at("a").at("place").at("parent") == "level");
  CHECK(served.at("b").at("place").at("parent") == "a");
  CHECK(canonical(served) == canonical(Model::from_json(pair.bo.records()).live_json()));
}

TEST_CASE("Stock clients see each other under their accounts' names and again after reconnecting") {
  Pair pair;
  pair.ada.set_presence(JsonObject{{"user", JsonObject{{"name", "admin"}}}, {"at", 1}});
  CHECK(sees_only(pair.bo, "ada"));
  CHECK(sees_only(pair.ada, "bo"));
  pair.ada.disconnect();
  CHECK(eventually([&] { return pair.bo.others().empty(); }));
  pair.ada.connect();
  CHECK(sees_only(pair.bo, "ada"));
  pair.server.kill();
  CHECK(eventually([&] { return pair.bo.others().empty(); }));
  pair.server.start();
  pair.ada.set_presence(JsonObject{{"at", 2}});
  REQUIRE(sees_only(pair.bo, "ada"));
  // She may have reconnected, and been shown with her earlier state, before she set this one.
  CHECK(eventually([&] {
    const JsonArray others = pair.bo.others();
    return others.size() == 1 && number_at(others[0], "at") == 2;
  }));

  pair.server.call("DELETE", "/api/v1/projects/" + pair.project + "/members/bo", pair.server.admin_token());
  CHECK(eventually([&] { return pair.bo.close_code() == 4403; }));
}

}  // namespace
}  // namespace troupe::test

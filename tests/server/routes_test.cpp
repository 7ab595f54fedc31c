#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/base/bytes.hpp"
#include "tests/support/server.hpp"

namespace troupe::test {
namespace {

using namespace std::string_literals;
using Catch::Matchers::ContainsSubstring;

Json json(std::string_view text) { return parse_json(text).value(); }

TEST_CASE("A session works until it is signed out and the database holds no password or token") {
  TestServer server;
  const std::string token = server.make_account("Zoë");
  const std::string other = server.sign_in("zOë");
  const Json me = server.call("GET", "/api/v1/me", token).json;
  CHECK(me.at("name") == "Zoë");
  CHECK(me.at("admin") == false);
  CHECK(server.sql("SELECT count(*) FROM accounts WHERE password_hash LIKE '$argon2id$%'") == "2");
  CHECK_THAT(server.sql("TABLE sessions"), ContainsSubstring(sha256(token)) && !ContainsSubstring(token));

  const Reply wrong = server.call("POST", "/api/v1/sessions", {}, {{"name", "Zoë"}, {"password", "x"}});
  CHECK(wrong.status == 401);
  for (const std::string& name : {"nobody"s, "a\0b"s, "' OR 1=1 --"s}) {
    CHECK(server.call("POST", "/api/v1/sessions", {}, {{"name", name}, {"password", "x"}}).body == wrong.body);
  }
  CHECK(server.call("DELETE", "/api/v1/sessions/current", token).status == 200);
  CHECK(server.call("GET", "/api/v1/me", token).status == 401);
  CHECK(server.call("GET", "/api/v1/me").json.at("error").at("code") == "unauthorized");
  CHECK(server.call("GET", "/api/v1/me", other).status == 200);
}

TEST_CASE("Only administrators change accounts and one of them always remains") {
  TestServer server;
  const std::string admin = server.admin_token();
  const std::string ada = server.make_account("ada");
  const auto patch = [&](const std::string& name, std::string_view body, std::string_view token) {
    return server.call("PATCH", "/api/v1/users/" + name, token, json(body));
  };
  CHECK(patch("ada", R"({"admin": true})", ada).status == 403);
  CHECK(server.call("POST", "/api/v1/users", ada, {{"name", "bo"}, {"password", "x"}}).status == 403);
  CHECK(server.call("POST", "/api/v1/users", admin, {{"name", "ADA"}, {"password", "x"}}).status == 409);
  for (const std::string& name :
       {""s, "a "s, " a"s, "a  b"s, "-a"s, "../x"s, "a\nb"s, "a\0"s, "admin\u200b"s, std::string(65, 'a')}) {
    CHECK(server.call("POST", "/api/v1/users", admin, {{"name", name}, {"password", "x"}}).status == 422);
  }
  CHECK_THAT(patch("ada", R"({"quotaByte": 1})", admin).message(), ContainsSubstring("\"quotaBytes\""));
  for (const char* body :
       {R"({"quotaBytes": -1})", R"({"quotaBytes": 1.5})", R"({"admin": 1})", R"({"password": ""})", "[]"}) {
    CHECK(patch("ada", body, admin).status == 422);
  }
  CHECK(patch("ada", R"({"name": "Admin"})", admin).status == 409);
  CHECK(patch("nobody", "{}", admin).status == 404);
  CHECK(patch("admin", R"({"admin": false})", admin).status == 409);
  CHECK(patch("admin", R"({"disabled": true})", admin).status == 409);

  const Json id = server.call("GET", "/api/v1/me", ada).json.at("id");
  const Json changed = patch("ada", R"({"name": "adé", "quotaBytes": 5000000000, "admin": true})", admin).json;
  CHECK(Json{changed.at("name"), changed.at("admin"), changed.at("disabled"), changed.at("quotaBytes")} ==
        json(R"(["adé", true, false, 5000000000])"));
  CHECK(server.call("GET", "/api/v1/me", ada).json.at("id") == id);
  CHECK(patch("admin", R"({"disabled": true})", ada).status == 200);
  CHECK(server.call("GET", "/api/v1/me", admin).status == 401);
  CHECK_THROWS(server.sign_in("admin"));

  const std::string elsewhere = server.sign_in("adé");
  CHECK(patch("ad%C3%A9", R"({"password": "new"})", ada).status == 200);
  CHECK(server.call("GET", "/api/v1/me", ada).status == 200);
  CHECK(server.call("GET", "/api/v1/me", elsewhere).status == 401);
  CHECK(server.call("POST", "/api/v1/sessions", {}, {{"name", "adé"}, {"password", "new"}}).status == 200);
}

TEST_CASE("A project is seen by its members and changed as their roles allow and keeps an owner") {
  TestServer server;
  const std::string ada = server.make_account("ada");
  const std::string bo = server.make_account("bo");
  server.make_account("stranger");
  const std::string name = "Robert'); DROP TABLE projects; -- 🎭";
  const std::string id = server.make_project(ada, name);
  const std::string path = "/api/v1/projects/" + id;
  const auto give = [&](const std::string& member, std::string_view role, std::string_view token) {
    return server.call("PUT", path + "/members/" + member, token, JsonObject{{"role", role}}).status;
  };
  for (const char* tail : {"", "/members", "/records", "/files"})
    CHECK(server.call("GET", path + tail, bo).status == 404);
  CHECK(server.call("GET", "/api/v1/projects", bo).body == R"({"projects":[]})");
  CHECK(server.call("GET", "/api/v1/users", bo).body == R"({"users":[{"name":"bo"}]})");
  CHECK(array_at(server.call("GET", "/api/v1/users", server.admin_token()).json, "users").size() == 4);
  CHECK(server.call("GET", path, server.admin_token()).json.at("role") == "owner");
  CHECK(server.call("GET", "/api/v1/projects/%00%ff", server.admin_token()).status == 404);

  CHECK(give("bo", "boss", ada) == 422);
  CHECK(give("nobody", "viewer", ada) == 404);
  CHECK(give("bo", "viewer", ada) == 200);
  const Json listed = server.call("GET", "/api/v1/projects", bo).json.at("projects").at(0);
  CHECK(text_at(listed, "name") == name);
  CHECK(listed.at("role") == "viewer");
  CHECK_THAT(std::string(text_at(listed, "updatedAt")), Catch::Matchers::Matches(R"(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ)"));
  CHECK(server.call("GET", "/api/v1/users", bo).body == R"({"users":[{"name":"ada"},{"name":"bo"}]})");
  CHECK(server.call("POST", path + "/edits", bo, json(R"({"steps": []})")).status == 403);
  CHECK(server.send("PUT", path + "/files/" + sha256("x"), bo, "x").status == 403);
  CHECK(give("bo", "owner", bo) == 403);
  CHECK(server.call("DELETE", path + "/members/ada", bo).status == 403);

  CHECK(give("ada", "editor", ada) == 409);
  CHECK(server.call("DELETE", path + "/members/ada", ada).status == 409);
  CHECK(server.call("GET", path + "/members", bo).json ==
        json(R"({"members": [{"name": "ada", "role": "owner"}, {"name": "bo", "role": "viewer"}]})"));
  CHECK(server.call("DELETE", path + "/members/bo", bo).status == 200);
  CHECK(server.call("GET", path, bo).status == 404);
  for (const std::string& bad : {""s, "  "s, "a\nb"s, std::string(201, 'a')}) {
    CHECK(server.call("POST", "/api/v1/projects", ada, JsonObject{{"name", bad}}).status == 422);
  }
}

TEST_CASE("A plan is stored whole or not at all and may name only the project's files") {
  TestServer server({"--max-document", "64KiB"});
  const std::string token = server.admin_token();
  const std::string id = server.make_project(token);
  const std::string path = "/api/v1/projects/" + id;
  REQUIRE(server.records(id).size() == 1);
  const Json created = server.edit(id, token, json(R"({"label": "Add a level", "steps": [
      {"command": "create", "as": "$level", "kind": "scene", "name": "Level 1"},
      {"command": "create", "as": "$crate", "kind": "group", "parent": "$level", "values": {"position": [1, 2]}}]})"));
  const JsonObject records = server.records(id);
  CHECK(records.at(text_at(created, "$crate")).at("place").at("parent") == created.at("$level"));
  CHECK(server.sql("SELECT name, label, change_v1::json->>'label' FROM changes JOIN accounts ON id = author") ==
        "admin|Add a level|Add a level");

  const Reply misspelt = server.call("POST", path + "/edits", token, json(R"({"steps": [
      {"command": "create", "as": "$level", "kind": "scene"},
      {"command": "create", "kind": "group", "parent": "$level", "values": {"positon": [1, 2]}}]})"));
  CHECK(misspelt.status == 422);
  CHECK_THAT(misspelt.message(), ContainsSubstring("position") && ContainsSubstring("2"));

  const auto creating = [](std::string_view kind, const JsonObject& values) {
    return JsonObject{{"steps", JsonArray{JsonObject{{"command", "create"}, {"kind", kind}, {"values", values}}}}};
  };
  CHECK(server.call("POST", path + "/edits", token, creating("scene", {{"property/a", std::string(70'000, 'x')}}))
            .status == 413);
  const Json texture = creating("texture", {{"file", sha256("picture")}});
  server.send("PUT", "/api/v1/projects/" + server.make_project(token) + "/files/" + sha256("picture"), token,
              "picture");
  CHECK_THAT(server.call("POST", path + "/edits", token, texture).message(), ContainsSubstring("holds no file"));
  CHECK(server.records(id) == records);
  server.send("PUT", path + "/files/" + sha256("picture"), token, "picture");
  CHECK(server.call("POST", path + "/edits", token, texture).status == 200);
}

TEST_CASE("A file is checked against its hash and read back only from its own project") {
  TestServer server({"--max-file", "3MiB"});
  const std::string token = server.admin_token();
  const std::string files = "/api/v1/projects/" + server.make_project(token) + "/files";
  Bytes large(2'500'000, '\0');
  for (std::size_t index = 0; index < large.size(); ++index) large[index] = static_cast<char>(index * index >> 7);
  for (const Bytes& bytes : {large, large, Bytes()}) {
    CHECK(server.send("PUT", files + "/" + sha256(bytes), token, bytes).json.at("bytes") == bytes.size());
    CHECK(sha256(server.call("GET", files + "/" + sha256(bytes), token).body) == sha256(bytes));
  }
  CHECK(server.send("PUT", files + "/" + sha256("a"), token, "b").status == 422);
  CHECK(server.send("PUT", files + "/..%2Fx", token, "b").status == 422);
  CHECK(server.send("PUT", files + "/" + sha256(large), "wrong", large).status == 401);
  CHECK_THAT(server.send("PUT", files + "/" + sha256("a"), token, large + large).message(),
             ContainsSubstring("3145728"));
  CHECK(array_at(server.call("GET", files, token).json, "files").size() == 2);
  CHECK(
      server.call("GET", "/api/v1/projects/" + server.make_project(token) + "/files/" + sha256(large), token).status ==
      404);
}

TEST_CASE("A hash in capitals names the same file in a path and in a plan") {
  TestServer server;
  const std::string token = server.admin_token();
  const std::string id = server.make_project(token);
  const std::string path = "/api/v1/projects/" + id;
  const std::string capitals = "BA7816BF8F01CFEA414140DE5DAE2223B00361A396177A9CB410FF61F20015AD";
  const JsonObject step{
      {"command", "create"}, {"kind", "texture"}, {"as", "$t"}, {"values", JsonObject{{"file", capitals}}}};
  const JsonObject plan{{"steps", JsonArray{step}}};
  CHECK_THAT(server.call("POST", path + "/edits", token, plan).message(), ContainsSubstring("holds no file"));
  CHECK(text_at(server.send("PUT", path + "/files/" + capitals, token, "abc").json, "sha256") == sha256("abc"));
  CHECK(server.call("GET", path + "/files/" + capitals, token).body == "abc");
  const Json created = server.edit(id, token, plan);
  CHECK(text_at(server.records(id).at(text_at(created, "$t")), "file") == sha256("abc"));
}

TEST_CASE("An account may be named as people and their mail addresses are") {
  TestServer server;
  const std::string members = "/api/v1/projects/" + server.make_project(server.admin_token()) + "/members/";
  for (const auto& [name, in_path] : {std::pair("Ada King", "Ada%20King"), std::pair("O'Neil", "O'Neil"),
                                      std::pair("a+b@c.example", "a+b@c.example"), std::pair("_bot", "_bot")}) {
    CHECK(server.call("GET", "/api/v1/me", server.make_account(name)).json.at("name") == name);
    CHECK(server.call("PUT", members + in_path, server.admin_token(), JsonObject{{"role", "viewer"}}).json.at("name") ==
          name);
  }
}

TEST_CASE("A large body is not read from somebody who is not signed in") {
  const TestServer server;
  const Reply reply = server.exchange("POST /api/v1/sessions HTTP/1.1\r\nContent-Length: 8000000\r\n\r\n");
  CHECK(reply.status == 413);
  CHECK_THAT(reply.message(), ContainsSubstring("16384"));
  CHECK(server.exchange("GET /healthz HTTP/1.1\r\nContent-Length: 8000000\r\n\r\n").status == 413);
}

TEST_CASE("A bad request gets an error that names its cause") {
  TestServer server({"--max-body", "1KiB"});
  CHECK(server.call("GET", "/healthz").body == R"({"status":"ok"})");
  CHECK(server.call("GET", "/readyz").status == 200);
  CHECK(server.call("HEAD", "/healthz").body.empty());
  CHECK(server.call("GET", "/api/v1/nothing").status == 404);
  CHECK_THAT(server.call("PUT", "/api/v1/projects").head,
             ContainsSubstring("405") && ContainsSubstring("Allow: GET, POST"));
  CHECK(server.exchange("hello there\r\n\r\n").status == 400);
  CHECK(server.call("GET", "/%zz").status == 400);
  CHECK(server.exchange("GET / HTTP/1.1\r\nX: " + std::string(20'000, 'x') + "\r\n\r\n").status == 413);

  const auto sign_in = [&](const std::string& body) { return server.send("POST", "/api/v1/sessions", {}, body); };
  CHECK_THAT(sign_in("{\n\"name\": }").message(), ContainsSubstring("line 2"));
  CHECK(sign_in(std::string(500, '[')).status == 400);
  CHECK_THAT(sign_in(R"({"name": "admin"})").message(), ContainsSubstring("\"password\" is missing"));
  CHECK_THAT(sign_in(std::string(2000, ' ')).message(), ContainsSubstring("1024 bytes"));
  const std::string credentials = to_text({{"name", "admin"}, {"password", TestServer::password}});
  CHECK(sign_in("\xef\xbb\xbf" + credentials + "\r\n").status == 200);

  const auto chunked = [&](const std::string& body) {
    return server.exchange(
        fmt::format("POST /api/v1/sessions HTTP/1.1\r\nConnection: close\r\nTransfer-Encoding: chunked\r\n"
                    "\r\n{:x}\r\n{}\r\n0\r\n\r\n",
                    body.size(), body));
  };
  CHECK(chunked(credentials).status == 200);
  CHECK(chunked(std::string(2000, ' ')).status == 413);
  const Reply two =
      server.exchange(fmt::format("POST /api/v1/sessions HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: "
                                  "{}\r\n\r\n{}GET /healthz HTTP/1.0\r\n\r\n",
                                  credentials.size(), credentials));
  CHECK(two.status == 100);
  CHECK_THAT(two.body, ContainsSubstring("\"token\"") && ContainsSubstring("\"ok\""));
}

}  // namespace
}  // namespace troupe::test

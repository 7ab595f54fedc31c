// Holds docs/openapi.json to the route table, and a real server to the rights that the file states.
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/base/files.hpp"
#include "server/http/route.hpp"
#include "tests/server/crew.hpp"
#include "tests/server/sync_client.hpp"

namespace troupe::test {
namespace {

using Catch::Matchers::ContainsSubstring;

struct Described {
  std::string method;
  std::string path;
  Json entry;

  std::string_view access() const { return text_at(entry, "x-access"); }
};

std::vector<Described> described_routes() {
  const Json file = json_of(read_file(TROUPE_SOURCE_DIR "/docs/openapi.json").value());
  std::vector<Described> routes;
  for (const auto& [path, methods] : object_at(file, "paths")) {
    for (const auto& [method, entry] : methods.as_object()) {
      Described& route = routes.emplace_back(std::string(method), std::string(path), entry);
      for (char& letter : route.method) letter = static_cast<char>(std::toupper(letter));
    }
  }
  return routes;
}

TEST_CASE("The OpenAPI file describes exactly the routes of the table") {
  std::set<std::string> table;
  for (const server::Route& route : server::all_routes()) {
    const bool open = route.access == server::Access::anyone;
    table.insert(fmt::format("{} /{} {}", route.method, route.pattern,
                             open                                       ? "open"
                             : route.callers == server::Callers::people ? "people"
                                                                        : "agents"));
  }
  std::set<std::string> file;
  for (const Described& route : described_routes()) {
    file.insert(fmt::format("{} {} {}", route.method, route.path,
                            route.access() == "anyone"         ? "open"
                            : flag_at(route.entry, "x-agents") ? "agents"
                                                               : "people"));
  }
  std::vector<std::string> differing;
  std::ranges::set_symmetric_difference(table, file, std::back_inserter(differing));
  CHECK(differing == std::vector<std::string>());
}

/// One caller of each sort. The owner is the Crew's.
struct Callers : Crew {
  Callers() : Crew({"--name-attempts", "1000", "--address-attempts", "1000"}) {
    for (const char* name : {"viewer", "editor", "stranger", "disabled", "bystander"}) server.make_account(name);
    for (const char* name : {"viewer", "editor"}) server.add_member(project, name, name);
    server.add_member(project, "disabled", "owner");
    for (const char* name : {"viewer", "editor", "stranger", "disabled", "admin"}) tokens[name] = server.sign_in(name);
    tokens["owner"] = server.sign_in("ada");
    server.call("PATCH", "/api/v1/users/disabled", server.admin_token(), JsonObject{{"disabled", true}});
    const std::string elsewhere = fmt::format("/api/v1/projects/{}/agents", server.make_project(ada));
    tokens["foreign agent"] =
        text_at(server.call("POST", elsewhere, ada, json_of(R"({"name": "A", "role": "editor"})")).json, "token");
    tokens["own agent"] = hire().token;
    tokens["anonymous"] = "";
  }

  /// With a real project and account, and for the rest an id that nothing has.
  std::string filled(const Described& route) const {
    std::string path = route.path;
    for (std::size_t open = 0; (open = path.find('{')) != std::string::npos;) {
      const std::string name = path.substr(open, path.find('}') - open + 1);
      path.replace(open, name.size(), name == "{id}" ? project : name == "{name}" ? "bystander" : "999999");
    }
    return path;
  }

  /// Sends a body that has no keys, and mends whatever a call that went through has done to the callers.
  Reply send(const Described& route, const std::string& who) {
    const bool in_trash = route.path.contains("trash/");
    if (in_trash) REQUIRE(server.call("DELETE", "/api/v1/projects/" + project, ada).status == 200);
    const bool destroys = in_trash && route.method == "DELETE" && (who == "owner" || who == "admin");
    const std::string saved = project;
    if (destroys) {
      project = server.make_project(ada);
      server.call("DELETE", "/api/v1/projects/" + project, ada);
    }
    const Reply reply =
        server.call(route.method, filled(route), tokens.at(who), route.method == "GET" ? Json() : JsonObject());
    project = saved;
    if (route.method == "DELETE" && reply.status == 200 && route.path.contains("sessions")) {
      const std::string name = who == "owner" ? "ada" : who;
      tokens[who] = server.sign_in(name);
      ada = server.sign_in("ada");
    }
    if (route.method == "DELETE" && reply.status == 200 && route.path.ends_with("users/{name}")) {
      server.call("POST", "/api/v1/users", tokens.at("admin"),
                  JsonObject{{"name", "bystander"}, {"password", TestServer::password}});
    }
    if (in_trash || route.method == "DELETE") server.call("POST", "/api/v1/trash/" + project + "/restore", ada);
    return reply;
  }

  std::map<std::string, std::string> tokens;
};

/// The statuses that turn `who` away; none if the route is theirs to use.
std::set<int> refusals(const Described& route, const std::string& who) {
  const std::string_view access = route.access();
  const bool in_project = route.path.contains("{id}");
  if (access == "anyone") return {};
  if (who == "anonymous" || who == "disabled") return {401};
  if (access == "agent") return who.ends_with("agent") ? std::set<int>() : std::set{401};
  if (in_project && (who == "stranger" || who == "foreign agent")) return {404};
  constexpr std::array<std::string_view, 5> ranks{"account", "viewer", "editor", "owner", "admin"};
  const std::string_view rank = who == "own agent"                            ? "editor"
                                : who == "stranger" || who == "foreign agent" ? "account"
                                                                              : std::string_view(who);
  const bool high_enough = std::ranges::find(ranks, rank) >= std::ranges::find(ranks, access);
  if (high_enough && (!who.ends_with("agent") || flag_at(route.entry, "x-agents"))) return {};
  // While its project is in the trash, an agent's token is good for nothing.
  if (route.path.contains("trash/") && who == "own agent") return {401};
  // Only its owners learn that a project is in the trash.
  return route.path.contains("trash/") ? std::set{403, 404} : std::set{403};
}

TEST_CASE("Every route admits and turns away every sort of caller as the OpenAPI file says") {
  Callers callers;
  for (const Described& route : described_routes()) {
    for (const std::string& who : std::ranges::to<std::vector>(callers.tokens | std::views::keys)) {
      const Reply reply = callers.send(route, who);
      INFO(route.method << " " << route.path << " as " << who << ": " << reply.status << " "
                        << reply.body.substr(0, 200));
      const std::set<int> expected = refusals(route, who);
      const bool turned_away = reply.status == 401 || reply.status == 403 || reply.body.contains("There is no project");
      CHECK((expected.empty() ? !turned_away && reply.status < 500 : expected.contains(reply.status)));
    }
  }
}

TEST_CASE("Every key that the OpenAPI file gives a body is one that the server knows and of that type") {
  Callers callers;
  int checked = 0;
  for (const Described& route : described_routes()) {
    boost::system::error_code missing;
    const Json* keys = route.entry.find_pointer("/requestBody/content/application~1json/schema/properties", missing);
    if (keys == nullptr || route.path.ends_with("/edits")) continue;
    for (const auto& [key, schema] : keys->as_object()) {
      const Reply reply = callers.server.call(route.method, callers.filled(route), callers.tokens.at("admin"),
                                              JsonObject{{key, JsonArray()}});
      INFO(route.method << " " << route.path << " " << key);
      const std::string_view type = text_at(schema, "type");
      CHECK_THAT(reply.message(), ContainsSubstring(fmt::format("\"{}\" must be {}", key.data(),
                                                                type == "string"    ? "text"
                                                                : type == "boolean" ? "true or false"
                                                                                    : "a whole number")));
      ++checked;
    }
  }
  CHECK(checked > 50);
}

TEST_CASE("Every sync message has its effect only for those with the right to send it") {
  Callers callers;
  const std::map<std::string, int> closed{
      {"anonymous", 4401}, {"disabled", 4401}, {"stranger", 4403}, {"foreign agent", 4403}};
  for (const auto& [who, token] : callers.tokens) {
    INFO(who);
    const auto connect = [&] { return SyncClient(callers.server, callers.project, token); };
    if (closed.contains(who)) {
      SyncClient client = connect();
      CHECK(client.until_closed() == closed.at(who));
      CHECK(client.step1_count + client.step2_count + client.awareness_count == 0);
      continue;
    }
    for (const std::string type : {"update", "edit", "step2"}) {
      SyncClient client = connect();
      client.join();
      client.send_presence(client.document.client_id(), 1, "{}");
      client.send(protocol::QueryAwareness{});
      REQUIRE(client.until([&] { return client.presence.contains(client.document.client_id()); }));
      const std::string key = fmt::format("property/{} {}", who, type);
      const Change change = setting(key, 1);
      const Bytes update = client.document.commit(change).value();
      const std::string text = to_text(change.json());
      client.send(type == "update" ? protocol::Message(protocol::Update{update})
                  : type == "edit" ? protocol::Message(protocol::Edit{update, text})
                                   : protocol::Step2{update});
      const auto refused = [&] { return client.notices.back().type == protocol::Notice::Type::refusal; };
      REQUIRE(client.until([&] { return client.receipt >= client.sent || refused(); }));
      CHECK(setting_on(callers.server, callers.project, key).is_null() == (who == "viewer"));
    }
    for (const protocol::Message& servers_own :
         {protocol::Message(protocol::Receipt{1}), protocol::Message(protocol::Notice{}),
          protocol::Message(protocol::Denied{})}) {
      SyncClient client = connect();
      client.send(servers_own);
      CHECK(client.until_closed() == 4400);
    }
  }
}

}  // namespace
}  // namespace troupe::test

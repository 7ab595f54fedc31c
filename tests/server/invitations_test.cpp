#include <catch2/matchers/catch_matchers_string.hpp>
#include <future>

#include "tests/server/studio.hpp"

namespace troupe::test {
namespace {

using Catch::Matchers::ContainsSubstring;

struct Hosts : Studio {
  using Studio::Studio;

  std::string invite(const Json& options = {}) const { return code_in(call("POST", "invitations", options)); }
  Reply redeem(std::string_view code, std::string_view name, std::string_view password = TestServer::password) const {
    return as({}, "POST", "invitations/redeem", {{"code", code}, {"name", name}, {"password", password}});
  }
  Reply accept(std::string_view code, std::string_view token) const {
    return as(token, "POST", "invitations/accept", JsonObject{{"code", code}});
  }
  Reply preview(std::string_view code) const {
    return as({}, "POST", "invitations/preview", JsonObject{{"code", code}});
  }

  static std::string code_in(const Reply& reply) {
    const std::string link(reply.json.at("link").as_string());
    return link.substr(link.rfind('=') + 1);
  }
};

TEST_CASE("An invitation makes as many accounts as it has uses even when they race", "[accounts]") {
  Hosts hosts({"--public-url", "https://games.example/troupe/"});
  const Reply made = hosts.call("POST", "invitations", {{"role", "viewer"}, {"maxUses", 3}});
  const std::string code = Hosts::code_in(made);
  CHECK(text_at(made.json, "link") == "troupe://games.example/troupe?tls=1&role=viewer&code=" + code);
  CHECK(hosts.preview(code).json.at("inviter") == "ada");
  CHECK(hosts.redeem(code, "-bad").status == 422);
  CHECK(hosts.redeem(code, "ADA", "another").status == 409);

  const Reply first = hosts.redeem(code, "bo");
  CHECK(text_at(first.json, "project") == hosts.project);
  CHECK(hosts.as(token_in(first), "GET", "projects/" + hosts.project).json.at("role") == "viewer");
  CHECK(hosts.server.call("POST", hosts.path("invitations"), token_in(first)).status == 403);
  CHECK(hosts.call("GET", "invitations").json.at_pointer("/invitations/0/uses") == 1);

  std::vector<std::future<Reply>> guests(8);
  for (std::size_t index = 0; index < guests.size(); ++index)
    guests[index] =
        std::async(std::launch::async, [&, index] { return hosts.redeem(code, fmt::format("guest{}", index)); });
  CHECK(std::ranges::count_if(guests, [](auto& guest) { return guest.get().status == 404; }) == 6);
  CHECK(hosts.server.sql("SELECT count(*) FROM accounts WHERE name LIKE 'guest%'") == "2");
  CHECK_THAT(hosts.preview(code).message(), ContainsSubstring("used up"));
  CHECK_THAT(hosts.server.sql("TABLE invitations") + hosts.audited(""), !ContainsSubstring(code));
}

TEST_CASE("An invitation adds an existing account and never lowers its role", "[accounts]") {
  Hosts hosts;
  const std::string code = hosts.invite(JsonObject{{"maxUses", 2}});
  CHECK(hosts.accept(code, hosts.ada).json.at("role") == "owner");
  const std::string bo = hosts.server.make_account("bo");
  hosts.server.add_member(hosts.project, "bo", "viewer");
  CHECK(hosts.accept(code, bo).json.at("role") == "editor");

  hosts.as_admin("PATCH", "policy", JsonObject{{"invitationsMakeAccounts", false}});
  CHECK(hosts.preview(code).json.at("makesAccounts") == false);
  CHECK(hosts.redeem(code, "cy").status == 403);
  hosts.server.make_account("cy");
  CHECK(hosts.redeem(code, "CY").json.at("account") == "cy");
  CHECK(hosts.call("GET", "members").json.at("members").as_array().size() == 3);
  const Reply official = hosts.server.call("POST", hosts.path("invitations"), hosts.server.admin_token());
  CHECK(hosts.redeem(Hosts::code_in(official), "di").status == 200);
}

TEST_CASE("An invitation ends when it is revoked or expires or its maker stops being an owner", "[accounts]") {
  Hosts hosts;
  for (const char* body : {R"({"role": "boss"})", R"({"maxUses": 0})", R"({"expiresInSeconds": 0})"})
    CHECK(hosts.call("POST", "invitations", json_of(body)).status == 422);
  const Reply revoked = hosts.call("POST", "invitations");
  const std::string tail = fmt::format("invitations/{}", text_at(revoked.json, "id"));
  CHECK(
      hosts.as(hosts.ada, "DELETE", fmt::format("projects/{}/{}", hosts.server.make_project(hosts.ada), tail)).status ==
      404);
  CHECK(hosts.call("DELETE", tail).status == 200);
  CHECK_THAT(hosts.redeem(Hosts::code_in(revoked), "bo").message(), ContainsSubstring("withdrawn"));

  const std::string expired = hosts.invite();
  hosts.server.sql("UPDATE invitations SET expires_at = now()");
  CHECK_THAT(hosts.redeem(expired, "bo").message(), ContainsSubstring("expired"));

  const std::string bo = hosts.server.make_account("bo");
  const auto invited_by_bo = [&](std::string_view token) {
    hosts.server.add_member(hosts.project, "bo", "owner");
    return Hosts::code_in(hosts.server.call("POST", hosts.path("invitations"), token));
  };
  const std::string demoted = invited_by_bo(bo);
  hosts.server.add_member(hosts.project, "bo", "editor");
  const std::string disabled = invited_by_bo(bo);
  CHECK(hosts.accept(demoted, bo).status == 404);
  CHECK(hosts.preview(disabled).status == 200);
  hosts.as_admin("PATCH", "users/bo", JsonObject{{"disabled", true}});
  CHECK(hosts.preview(disabled).status == 404);
  CHECK(hosts.call("GET", "invitations").body == R"({"invitations":[]})");
}

TEST_CASE("Guessing at invitations or through them is throttled and an old link is no guess", "[accounts]") {
  Hosts hosts({"--address-attempts", "8"});
  const std::string old = hosts.invite();
  hosts.redeem(old, "bo");
  for (int count = 0; count < 10; ++count) CHECK(hosts.preview(old).status == 404);
  const std::string code = hosts.invite();
  for (int count = 0; count < 5; ++count) CHECK(hosts.redeem(code, "ada", "guess").status == 409);
  CHECK(hosts.redeem(code, "ada").status == 429);
  for (int count = 0; count < 3; ++count) CHECK(hosts.preview("guess").status == 404);
  CHECK(hosts.preview(code).status == 429);
}

}  // namespace
}  // namespace troupe::test

#include "tests/client/cli/terminal.hpp"

namespace troupe::test {
namespace {

TEST_CASE("The command line renames and copies and hands over and deletes a project") {
  TestServer server;
  const Terminal ada(server, server.make_account("ada"));
  const Terminal bo(server, server.make_account("bo"));
  const std::string id = ada.new_project();
  CHECK(ada.json({"project", "rename", "Cave", "--project", id}).at("name") == "Cave");
  CHECK(ada.json({"project", "duplicate", "--project", id}).at("name") == "Cave copy");
  CHECK(ada.json({"project", "hand-over", "bo", "--project", id}).at("keeper") == "bo");

  CHECK(bo.error({"project", "destroy", "--project", id}).contains("trash"));
  bo.json({"project", "delete", "--project", id});
  CHECK(bo.troupe({"project", "trash"}).output.starts_with(id + "  until 2"));
  CHECK(bo.json({"project", "restore", "--project", id}).at("name") == "Cave");
  bo.json({"project", "delete", "--project", id});
  bo.json({"project", "destroy", "--project", id});
  CHECK(array_at(bo.json({"project", "trash"}), "projects").empty());
  CHECK(array_at(ada.json({"project", "list"}), "projects").size() == 1);
}

TEST_CASE("The command line offers a demo that anyone can list") {
  TestServer server;
  const Terminal admin(server, server.admin_token());
  const Terminal guest(server, "");
  const std::string id = admin.new_project();
  const Json offered = admin.json({"demo", "offer", "--project", id});
  CHECK(guest.json({"demo", "list"}).at("demos").at(0).at("link") == offered.at("demo"));
  admin.json({"demo", "withdraw", "--project", id});
  CHECK(guest.troupe({"demo", "list"}).output.empty());
}

TEST_CASE("An import past the quota fails with the figures") {
  TestServer server;
  const Terminal ada(server, server.make_account("ada"));
  const std::string starter = ada.new_project({"--starter", "meadow"});
  ada.json({"export", "game", "--project", starter});
  const std::string id = ada.new_project();
  server.call("PATCH", "/api/v1/users/ada", server.admin_token(), JsonObject{{"quotaBytes", 2000}});
  const Json error = ada.json({"import", "game", "--project", id}, 1).at("error");
  CHECK(error.at("code") == "too_large");
  CHECK(text_at(error, "message").contains("of 2 kB"));
  CHECK(server.records(id).size() == 1);
}

}  // namespace
}  // namespace troupe::test

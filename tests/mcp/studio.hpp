// A real server with one project, and an editor agent in it.
#pragma once

#include <catch2/catch_test_macros.hpp>

#include "tests/support/server.hpp"

namespace troupe::test {

struct Studio {
  Json make_agent(std::string_view name, std::string_view role) {
    const auto made = server.call("POST", fmt::format("/api/v1/projects/{}/agents", project), server.admin_token(),
                                  JsonObject{{"name", name}, {"role", role}});
    REQUIRE(made.status == 200);
    return made.json;
  }

  void change_agent(std::string_view method, const Json& body = {}) {
    const auto path = fmt::format("/api/v1/projects/{}/agents/{}", project, text_at(agent, "id"));
    REQUIRE(server.call(method, path, server.admin_token(), body).status == 200);
  }

  TestServer server;
  std::string project = server.make_project(server.admin_token());
  Json agent = make_agent("Builder", "editor");
  std::string token{text_at(agent, "token")};
};

}  // namespace troupe::test

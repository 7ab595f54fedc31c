// A Crew with the calls that the tests of accounts share.
#pragma once

#include "tests/server/crew.hpp"

namespace troupe::test {

struct Studio : Crew {
  using Crew::Crew;

  /// `route` is below /api/v1/.
  Reply as(std::string_view token, std::string_view method, std::string_view route, const Json& body = {}) const {
    return server.call(method, fmt::format("/api/v1/{}", route), token, body);
  }
  Reply as_admin(std::string_view method, std::string_view route, const Json& body = {}) {
    return as(server.admin_token(), method, route, body);
  }
  Reply sign_in(std::string_view name, std::string_view password = TestServer::password) const {
    return as({}, "POST", "sessions", JsonObject{{"name", name}, {"password", password}});
  }
  /// The sentences of the audit log, oldest first, a line each.
  std::string audited(std::string_view query) {
    const Reply reply = as_admin("GET", fmt::format("audit?{}", query));
    std::string lines;
    for (const Json& event : reply.json.at("events").as_array())
      lines.insert(0, fmt::format("{}: {}\n", text_at(event, "actor"), text_at(event, "sentence")));
    return lines;
  }
};

inline std::string token_in(const Reply& reply) { return std::string(reply.json.at("token").as_string()); }

}  // namespace troupe::test

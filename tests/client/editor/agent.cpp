#include "tests/client/editor/agent.hpp"

namespace troupe::test {

Reply call_tool(const TestServer& server, std::string_view token, std::string_view tool, const JsonObject& arguments) {
  const JsonObject parameters{{"name", tool}, {"arguments", arguments}};
  return server.call("POST", "/mcp", token,
                     JsonObject{{"jsonrpc", "2.0"}, {"id", 1}, {"method", "tools/call"}, {"params", parameters}});
}

Agent::Agent(Studio& studio, std::string_view name, std::string_view role) : studio_(studio) {
  const Reply made = studio.server.call("POST", "/api/v1/projects/" + studio.project + "/agents",
                                        studio.server.admin_token(), JsonObject{{"name", name}, {"role", role}});
  if (made.status != 200) throw std::runtime_error(made.body);
  id = text_at(made.json, "id");
  token = text_at(made.json, "token");
}

Reply Agent::call(std::string_view tool, const JsonObject& arguments) const {
  return call_tool(studio_.server, token, tool, arguments);
}

void Agent::edit(std::string_view label, std::string steps) const {
  for (const auto& [alias, record] : studio_.ids.as_object()) {
    for (std::size_t at = 0; (at = steps.find(alias, at)) != std::string::npos;) {
      steps.replace(at, alias.size(), record.as_string());
    }
  }
  const Reply reply = call("edit", {{"label", label}, {"steps", parse_json(steps).value()}});
  const Json* result = member(reply.json, "result");
  if (result == nullptr || flag_at(*result, "isError")) throw std::runtime_error(reply.body);
}

void Agent::set(std::string_view label, std::string_view alias, std::string_view values) const {
  edit(label, fmt::format(R"([{{"command": "set", "id": "{}", "values": {}}}])", alias, values));
}

}  // namespace troupe::test

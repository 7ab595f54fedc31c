// An agent of a Studio's project, driven by plain MCP calls.
#pragma once

#include "tests/client/editor/editor.hpp"

namespace troupe::test {

class Agent {
 public:
  /// Made by `admin`.
  Agent(Studio& studio, std::string_view name, std::string_view role = "editor");

  Reply call(std::string_view tool, const JsonObject& arguments = {}) const;
  /// `steps` is JSON text, in which the Studio's aliases stand for their ids. Throws if the tool fails.
  void edit(std::string_view label, std::string steps) const;
  /// Sets keys, given as JSON text, on one of the Studio's records.
  void set(std::string_view label, std::string_view alias, std::string_view values) const;

  std::string id;
  std::string token;

 private:
  Studio& studio_;
};

/// One tool call with no client library.
Reply call_tool(const TestServer& server, std::string_view token, std::string_view tool,
                const JsonObject& arguments = {});

}  // namespace troupe::test

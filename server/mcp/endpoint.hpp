// The Model Context Protocol over one POST, in both its generations. It has no I/O, and knows nothing of projects.
#pragma once

#include <functional>
#include <map>

#include "core/base/json.hpp"

namespace troupe::server::mcp {

/// With names in lower case.
using Headers = std::map<std::string, std::string, std::less<>>;

struct Toolbox {
  /// Tells a model how to begin.
  std::string_view instructions;
  /// As `tools/list` gives them.
  const JsonArray& tools;
  /// Runs one of `tools`, and returns its `content`, and `structuredContent` or `isError`.
  std::function<JsonObject(std::string_view name, const JsonObject& arguments)> call;
};

struct Answer {
  unsigned status = 200;
  /// JSON, or nothing with status 202.
  std::string body;
};

/// Whether the request comes from a web page of another site, and so gets 403 before anything else.
bool is_foreign(const Headers& headers);

Answer answer(const Headers& headers, std::string_view body, const Toolbox& toolbox);

}  // namespace troupe::server::mcp

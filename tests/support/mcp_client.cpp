#include "tests/support/mcp_client.hpp"

#include "core/base/bytes.hpp"

namespace troupe::test {
namespace {
constexpr const char* script = TROUPE_SOURCE_DIR "/tests/support/mcp_client.mjs";
}  // namespace

bool ToolResult::is_error() const { return flag_at(json, "isError"); }

std::string ToolResult::text() const {
  std::string lines;
  for (const Json& block : array_at(json, "content")) {
    if (text_at(block, "type") == "text") lines.append(lines.empty() ? "" : "\n").append(text_at(block, "text"));
  }
  return lines;
}

Json ToolResult::data() const {
  const Json* data = member(json, "structuredContent");
  return data != nullptr ? *data : Json();
}

std::string ToolResult::image() const {
  for (const Json& block : array_at(json, "content")) {
    if (text_at(block, "type") == "image") return from_base64(text_at(block, "data")).value();
  }
  return {};
}

McpClient::McpClient(const TestServer& server, std::string_view token, Generation generation, Transport transport)
    : process_({.arguments = {tool("node"), script, generation == Generation::of_2025 ? "2025" : "2026",
                              transport == Transport::http ? "http" : "stdio", program("troupe")},
                .environment = {{"TROUPE_URL", server.url()}, {"TROUPE_TOKEN", std::string(token)}}}),
      opening_(ask({{"do", "connect"}})) {}

Json McpClient::ask(const JsonObject& command) {
  process_.write_line(to_text(command));
  const Result<Json> answer = parse_json(process_.read_line().value_or(""));
  if (!answer) throw std::runtime_error("The MCP client gave no answer:\n" + process_.errors());
  const Json* result = member(*answer, "result");
  if (result == nullptr) {
    throw std::runtime_error(fmt::format("The MCP client: {}\n{}", text_at(*answer, "error"), process_.errors()));
  }
  return *result;
}

JsonArray McpClient::list_tools() { return array_at(ask({{"do", "list"}}), "tools"); }

ToolResult McpClient::call(std::string_view name, const JsonObject& arguments) {
  return finish(start(name, arguments));
}

int McpClient::start(std::string_view name, const JsonObject& arguments) {
  return ask({{"do", "start"}, {"name", name}, {"arguments", arguments}}).to_number<int>();
}

ToolResult McpClient::finish(int ticket) { return {ask({{"do", "finish"}, {"ticket", ticket}})}; }

}  // namespace troupe::test

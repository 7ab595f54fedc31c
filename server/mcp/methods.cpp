#include "server/mcp/methods.hpp"

#include "core/base/text.hpp"

namespace troupe::server::mcp {
namespace {

/// Short, so that clients soon see the tools of a server that was upgraded.
constexpr int cache_milliseconds = 60'000;

JsonObject server_info() { return {{"name", "troupe"}, {"title", "Troupe"}, {"version", TROUPE_VERSION}}; }

JsonObject introduction(const Toolbox& toolbox) {
  JsonObject result{{"instructions", toolbox.instructions}};
  result["capabilities"].emplace_object()["tools"].emplace_object();
  return result;
}

std::unexpected<Fault> wrong_params(std::string message) {
  return fault(Code::invalid_params, std::move(message), 200);
}

Checked<JsonObject> initialize(const Json& params, const Toolbox& toolbox) {
  const std::string_view wanted = text_at(params, "protocolVersion");
  if (wanted.empty()) {
    return wrong_params(fmt::format(R"(initialize needs a "protocolVersion", such as "{}".)", agreed_revision({})));
  }
  JsonObject result = introduction(toolbox);
  result["protocolVersion"] = agreed_revision(wanted);
  result["serverInfo"] = server_info();
  return result;
}

Checked<JsonObject> ping(const Json& /*params*/, const Toolbox& /*toolbox*/) { return JsonObject(); }

Checked<JsonObject> discover(const Json& /*params*/, const Toolbox& toolbox) {
  JsonObject result = introduction(toolbox);
  result["supportedVersions"] = JsonArray(revisions.begin(), revisions.end());
  return result;
}

Checked<JsonObject> list_tools(const Json& params, const Toolbox& toolbox) {
  if (!text_at(params, "cursor").empty()) return wrong_params(R"(The tools fit one page. Leave "cursor" out.)");
  return JsonObject{{"tools", toolbox.tools}};
}

Checked<JsonObject> call_tool(const Json& params, const Toolbox& toolbox) {
  const std::string_view name = text_at(params, "name");
  if (name.empty()) return wrong_params(R"(tools/call needs the "name" of a tool, as tools/list gives it.)");
  std::vector<std::string_view> names;
  for (const Json& tool : toolbox.tools) names.push_back(text_at(tool, "name"));
  if (!std::ranges::contains(names, name)) {
    return wrong_params(
        fmt::format("There is no tool {}. The nearest is {}.", in_quotes(name), in_quotes(nearest(name, names))));
  }
  const Json* arguments = member(params, "arguments");
  if (arguments != nullptr && !arguments->is_object() && !arguments->is_null()) {
    return wrong_params(
        fmt::format(R"(The "arguments" of {} must be an object, not {}.)", name, printable(to_text(*arguments), 60)));
  }
  return toolbox.call(name, object_at(params, "arguments"));
}

enum class Generation { earlier, later, both };

struct Method {
  std::string_view name;
  Generation generation;
  Checked<JsonObject> (*run)(const Json& params, const Toolbox& toolbox);
  bool cacheable = false;
};

constexpr std::array methods{
    Method{"initialize", Generation::earlier, initialize},
    Method{"ping", Generation::earlier, ping},
    Method{"server/discover", Generation::later, discover, true},
    Method{"tools/list", Generation::both, list_tools, true},
    Method{"tools/call", Generation::both, call_tool},
};

}  // namespace

Checked<JsonObject> perform(const Request& request, Revision revision, const Toolbox& toolbox) {
  const auto generation = has_handshake(revision) ? Generation::earlier : Generation::later;
  const auto method = std::ranges::find(methods, request.method, &Method::name);
  if (method == methods.end() || (method->generation != Generation::both && method->generation != generation)) {
    // To an earlier client, 404 would mean that its session has ended.
    return fault(Code::method_not_found,
                 fmt::format("This server has no method {} in MCP {}. It offers tools/list and tools/call.",
                             in_quotes(request.method), revision),
                 generation == Generation::later ? 404 : 200);
  }
  auto result = method->run(request.params, toolbox);
  if (!result || generation == Generation::earlier) return result;
  (*result)["resultType"] = "complete";
  (*result)["_meta"].emplace_object()["io.modelcontextprotocol/serverInfo"] = server_info();
  if (method->cacheable) {
    (*result)["ttlMs"] = cache_milliseconds;
    (*result)["cacheScope"] = "private";
  }
  return result;
}

}  // namespace troupe::server::mcp

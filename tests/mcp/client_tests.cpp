#include <catch2/generators/catch_generators.hpp>
#include <regex>

#include "core/formats/image_file.hpp"
#include "tests/mcp/studio.hpp"
#include "tests/support/mcp_client.hpp"

namespace troupe::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Generation = McpClient::Generation;
using Transport = McpClient::Transport;

constexpr Color red{255, 0, 0, 255};

/// Calls tools that must succeed, and notes which.
struct Tour {
  ToolResult call(const std::string& tool, const JsonObject& arguments = {}) {
    called.insert(tool);
    ToolResult result = client.call(tool, arguments);
    CAPTURE(tool, result.text());
    REQUIRE_FALSE(result.is_error());
    // A client that knows nothing of `structuredContent` is told the same.
    if (result.image().empty()) CHECK(canonical(parse_json(result.text()).value()) == canonical(result.data()));
    return result;
  }

  McpClient& client;
  std::set<std::string> called;
};

JsonObject level_with_sprite(std::string_view texture) {
  return parse_json(fmt::format(R"({{"label": "Add a level", "steps": [
    {{"command": "create", "as": "$level", "kind": "scene", "name": "Höhle ⛰"}},
    {{"command": "create", "as": "$block", "kind": "sprite", "name": "Block", "parent": "$level",
      "values": {{"texture": "{}"}}}}]}})",
                                texture))
      .value()
      .as_object();
}

void call_every_tool(McpClient& client) {
  Tour tour{client};
  CHECK(tour.call("catalog").text().contains("sprite"));
  const auto png = to_base64(encode_png(Image::filled(16, 16, red)).value());
  const Json uploaded = tour.call("upload_image", {{"name", "Red"}, {"data", png}}).data();
  const Json created = tour.call("edit", level_with_sprite(text_at(uploaded, "texture"))).data().at("created");
  CHECK(tour.call("get_view").text().contains("Höhle ⛰"));
  CHECK(tour.call("list", {{"scene", created.at("$level")}}).text().contains("Block"));
  CHECK(tour.call("get", {{"id", created.at("$block")}}).text().contains(text_at(uploaded, "texture")));

  const ToolResult shot = tour.call("screenshot", {{"scene", created.at("$level")}});
  CHECK(shot.data().is_null());
  const Image picture = decode_image(shot.image()).value();
  CHECK(picture.at(picture.width / 2, picture.height / 2) == red);

  const JsonObject greet{{"command", "write_graph"}, {"as", "$greet"}, {"text", "on start:\n  log(\"Hello\")\n"}};
  const JsonObject behaviour{{"command", "create"},
                             {"kind", "behaviour"},
                             {"parent", created.at("$block")},
                             {"values", JsonObject{{"graph", "$greet"}}}};
  const Json graph = tour.call("edit", {{"steps", JsonArray{greet, behaviour}}}).data().at("created").at("$greet");
  CHECK(tour.call("get", {{"id", graph}}).data().at_pointer("/records/0/text") == greet.at("text"));
  CHECK(tour.call("play", {{"scene", created.at("$level")}, {"frames", 2}}).text().contains("Hello"));

  CHECK(tour.call("validate").data().at("problems") == JsonArray());
  CHECK(tour.call("changes_since").text().contains("Add a level"));
  tour.call("comment", {{"on", created.at("$block")}, {"text", "Too red?"}});
  CHECK(tour.call("comments").text().contains("Too red?"));
  CHECK(tour.call("proposals").data().at("proposals") == JsonArray());
  const Json art =
      tour.call("edit", {{"label", "Start some art"},
                         {"steps", JsonArray(1, JsonObject{{"command", "add_pixel_art"}, {"as", "$art"}})}})
          .data();
  CHECK(tour.call("get_art", {{"id", art.at("created").at("$art")}}).text().contains("Layer 1"));
  CHECK(tour.call("trace", {{"id", uploaded.at("texture")}}).data().at("outline").as_array().size() == 4);
  const JsonObject layer{
      {"command", "create"}, {"as", "$layer"}, {"kind", "tilelayer"}, {"parent", created.at("$level")}};
  const Json added = tour.call("edit", {{"steps", JsonArray{Json(layer)}}}).data().at("created");
  CHECK(tour.call("get_tiles", {{"id", added.at("$layer")}}).data().at("rows") == JsonArray());
  tour.call("undo", {{"steps", 5}});
  CHECK_FALSE(tour.call("list").text().contains("Höhle"));

  std::set<std::string> listed;
  for (const Json& tool : client.list_tools()) listed.emplace(text_at(tool, "name"));
  CHECK(tour.called == listed);
}

TEST_CASE_METHOD(Studio, "Both official clients call every tool over HTTP and over stdio") {
  const auto generation = GENERATE(Generation::of_2025, Generation::of_2026);
  const auto transport = GENERATE(Transport::http, Transport::stdio);
  CAPTURE(generation, transport);
  McpClient client(server, token, generation, transport);
  CHECK(client.version() == (generation == Generation::of_2025 ? "2025-11-25" : "2026-07-28"));
  CHECK(client.opening().at_pointer("/server/name") == "troupe");
  CHECK(to_text(client.opening().at("capabilities")) == R"({"tools":{}})");
  CHECK(text_at(client.opening(), "instructions").contains("get_view"));
  if (generation == Generation::of_2025) CHECK(client.ask({{"do", "ping"}}) == JsonObject());
  // From now on the client also checks each result against what the list says of its tool.
  client.list_tools();

  call_every_tool(client);

  const int first = client.start("catalog");
  const int second = client.start("validate");
  CHECK(client.finish(second).data().at("problems") == JsonArray());
  CHECK(client.finish(first).text().contains("sprite"));
  CHECK(client.ask({{"do", "complaints"}}) == JsonArray());
}

TEST_CASE_METHOD(Studio, "Both official clients pass on why a call failed over HTTP and over stdio") {
  const auto generation = GENERATE(Generation::of_2025, Generation::of_2026);
  const auto transport = GENERATE(Transport::http, Transport::stdio);
  CAPTURE(generation, transport);
  McpClient client(server, token, generation, transport);

  const ToolResult misspelt = client.call("list", {{"knid", "scene"}});
  CHECK(misspelt.is_error());
  CHECK(misspelt.text().contains(R"("kind")"));
  CHECK(misspelt.data().is_null());
  CHECK_THROWS_WITH(client.call("écreenshot"), ContainsSubstring(R"(The nearest is "screenshot")"));

  change_agent("PATCH", JsonObject{{"paused", true}});
  const ToolResult paused = client.call("get_view");
  CHECK(paused.is_error());
  CHECK(paused.text().contains("paused"));
  change_agent("PATCH", JsonObject{{"paused", false}});
  CHECK_FALSE(client.call("get_view").is_error());

  change_agent("DELETE");
  CHECK_THROWS_WITH(client.call("get_view"), ContainsSubstring("token"));
}

TEST_CASE_METHOD(Studio, "The tools are described in the way that every client accepts") {
  const Json page = McpClient(server, token).ask({{"do", "list"}});
  CHECK(member(page, "nextCursor") == nullptr);
  const JsonArray& tools = array_at(page, "tools");
  REQUIRE_FALSE(tools.empty());
  for (const Json& tool : tools) {
    const std::string name(text_at(tool, "name"));
    CAPTURE(name);
    CHECK(std::regex_match(name, std::regex("[a-zA-Z0-9_-]{1,64}")));
    CHECK_FALSE(text_at(tool, "description").empty());
    for (const auto* hint : {"readOnlyHint", "destructiveHint", "idempotentHint", "openWorldHint"}) {
      CHECK(tool.at("annotations").at(hint).is_bool());
    }
    const Json& schema = tool.at("inputSchema");
    CHECK(schema.at("type") == "object");
    for (const auto* keyword : {R"("$ref":)", R"("oneOf":)"}) CHECK_FALSE(to_text(schema).contains(keyword));
    for (const Json& key : array_at(schema, "required"))
      CHECK(object_at(schema, "properties").contains(key.as_string()));
    for (const auto& [key, property] : object_at(schema, "properties")) {
      CAPTURE(std::string(key));
      CHECK_FALSE(text_at(property, "description").empty());
      if (text_at(property, "type") == "array") CHECK(member(property, "items") != nullptr);
    }
  }
}

}  // namespace
}  // namespace troupe::test

// Agents and a person in one scene at once, with the official MCP clients and the X server's own pointer.
#include <catch2/catch_test_macros.hpp>

#include "core/schema/property.hpp"
#include "tests/client/editor/agent.hpp"
#include "tests/support/mcp_client.hpp"

using namespace troupe;
using namespace troupe::test;

namespace {

JsonObject brick_plan(const Json& scene, std::string_view row, int column, int y) {
  const std::string name = fmt::format("{} {}", row, column);
  const JsonObject values{{"position", JsonArray{column * 36, y}}, {"size", JsonArray{32, 20}}};
  const JsonObject step{
      {"command", "create"}, {"kind", "shape"}, {"name", name}, {"parent", scene}, {"values", values}};
  return {{"label", "Lay " + name}, {"steps", JsonArray(1, step)}};
}

}  // namespace

TEST_CASE_METHOD(Studio, "Two agents build a scene while a person drags in a real editor and nothing is lost") {
  constexpr int columns = 12;
  const auto ann = join("ann");
  const auto bea = join("bea");
  const Agent mason(*this, "Mason");
  const Agent roofer(*this, "Roofer");
  McpClient floor(server, mason.token, McpClient::Generation::of_2026, McpClient::Transport::http);
  McpClient roof(server, roofer.token, McpClient::Generation::of_2025, McpClient::Transport::stdio);
  const std::size_t before = server.records(project).size();

  ann->really_point_at({100, 100});
  ann->real({"mousedown", "1"});
  for (int column = 0; column < columns; ++column) {
    const int laying = floor.start("edit", brick_plan(ids.at("$level"), "Floor", column, 360));
    const int roofing = roof.start("edit", brick_plan(ids.at("$level"), "Roof", column, 20));
    ann->really_point_at({105.0 + 5 * column, 110.0 + 10 * column});
    REQUIRE_FALSE(floor.finish(laying).is_error());
    REQUIRE_FALSE(roof.finish(roofing).is_error());
  }
  // An agent changes the very object that is being dragged, and can see whose it is.
  mason.set("Paint it", "$red", R"({"fill": "#f0c040"})");
  CHECK(eventually([&] {
    const std::string view = to_text(roof.call("get_view").json);
    return view.contains("ann") && view.contains(text_of(ids, "$red"));
  }));
  CHECK(eventually([&] { return text_of(bea->play().at("teammates").at("ann"), "moving") == R"({"Red":[160,220]})"; }));
  bea->picture("two-agents-and-a-drag");
  ann->real({"mouseup", "1"});
  ann->play("wait saved");

  const JsonObject records = canonical(server.records(project)).as_object();
  CHECK(records.size() == before + 2 * columns);
  CHECK(to_text(stored("$red", "position")) == "[160,220]");
  CHECK(to_text(stored("$red", "fill")) == R"("#f0c040")");
  REQUIRE(eventually([&] { return ann->records() == records && bea->records() == records; }));
  const Json report = ann->play("wait agent:Mason\nwait agent:Roofer");
  CHECK(text_of(report.at("agents").at("Mason"), "color") != text_of(report.at("agents").at("Roofer"), "color"));
  CHECK(number_at(report, "highlights") >= 2);
  CHECK(to_text(floor.call("get", {{"ids", JsonArray(1, ids.at("$red"))}}).json).contains("[160,220]"));

  // The person's undo takes back the drag alone.
  ann->real({"key", "ctrl+z"});
  ann->play("wait saved");
  CHECK(to_text(stored("$red", "position")) == "[100,100]");
  CHECK(to_text(stored("$red", "fill")) == R"("#f0c040")");
  CHECK(server.records(project).size() == records.size());
}

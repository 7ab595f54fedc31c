#include <catch2/catch_test_macros.hpp>

#include "core/base/files.hpp"
#include "core/formats/image_file.hpp"
#include "core/schema/property.hpp"
#include "tests/client/editor/agent.hpp"
#include "tests/core/scene/test_fonts.hpp"
#include "tests/support/mcp_client.hpp"

namespace troupe::test {
namespace {

TEST_CASE_METHOD(Studio, "An imported font reaches an open editor and the command line and an agent's screenshot") {
  const auto ann = join("ann");
  const TemporaryFolder folder;
  const std::string token = server.admin_token();
  const auto troupe = [&](std::vector<std::string> words) {
    words.insert(words.begin(), program("troupe"));
    words.insert(words.end(), {"--project", project});
    const Finished finished = run({words,
                                   {{"TROUPE_URL", server.url()},
                                    {"TROUPE_TOKEN", token},
                                    {"XDG_CONFIG_HOME", folder.path().string()},
                                    {"XDG_DATA_HOME", folder.path().string()}}});
    INFO(finished.errors);
    REQUIRE(finished.exit_code == 0);
  };
  REQUIRE(write_file(folder / "Square.otf", square_font()));
  troupe({"import", folder / "Square.otf"});
  std::string font;
  for (const auto& [id, record] : server.records(project)) {
    if (text_at(record, "kind") == "font") font = id;
  }
  const std::string plan = fmt::format(
      R"({{"steps": [{{"command": "create", "kind": "text", "parent": {}, "values": {{"text": "A", "font": "{}",
          "fontSize": 100, "color": "#00ff00", "pivot": [0, 0], "position": [170, 50]}}}}]}})",
      to_text(ids.at("$level")), font);
  server.edit(project, token, parse_json(plan).value());

  // The square runs from 170,80 to 220,130. The built-in A has no ink at its top left.
  const Json view = ann->play().at("view");
  const Vec2 corner =
      (Vec2{174, 84} - *as_vec2(&view.at("center"))) * number_at(view, "zoom") + ann->widget("Scene view").center();
  CHECK(eventually([&] { return ann->pixel(corner) == green; }));
  ann->picture("font");

  troupe({"render", "--scene", "Level", "--area", "170,80,50,50", "-o", folder / "drawn.png"});
  CHECK(decode_image(read_file(folder / "drawn.png").value()).value() == Image::filled(50, 50, green));

  const Agent agent(*this, "Builder", "editor");
  const ToolResult shot =
      McpClient(server, agent.token).call("screenshot", {{"area", JsonArray{170, 80, 50, 50}}, {"width", 50}});
  INFO(shot.text());
  CHECK(decode_image(shot.image()).value() == Image::filled(50, 50, green));
}

}  // namespace
}  // namespace troupe::test

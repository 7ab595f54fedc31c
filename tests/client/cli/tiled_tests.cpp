#include "core/base/files.hpp"
#include "core/formats/image_file.hpp"
#include "tests/client/cli/terminal.hpp"

#include <csignal>

namespace troupe::test {
namespace {

TEST_CASE("A map is imported, printed as rows, and exported again after each change") {
  TestServer server;
  const Terminal terminal(server, server.admin_token());
  const std::string project = terminal.new_project();
  REQUIRE(write_file(terminal.home / "game/art/tiles.png", encode_png(Image::filled(8, 4, {9, 8, 7})).value()));
  REQUIRE(write_file(terminal.home / "game/maps/cave.tmx", R"(<map width="3" height="2" tilewidth="4" tileheight="4">
    <tileset firstgid="1" name="rock" tilewidth="4" tileheight="4"><image source="../art/tiles.png"/></tileset>
    <layer name="Ground"><data encoding="csv">1,0,2,1,1,1</data></layer></map>)"));
  const Json summary = terminal.json({"import", "game", "--project", project});
  CHECK(number_at(summary, "tiles") == 5);
  const JsonObject records = server.records(project);
  CHECK(terminal.json({"import", "game/maps/cave.tmx", "--project", project}) == summary);
  CHECK(server.records(project) == records);

  const Json rows = terminal.json({"tiles", "Ground", "--project", project});
  CHECK(array_at(rows, "rows").at(0).as_string().at(1) == '.');
  CHECK(object_at(rows, "legend").size() == 2);
  CHECK(array_at(terminal.json({"tiles", "Ground", "--area", "2,1,1,1", "--project", project}), "rows").size() == 1);
  CHECK(terminal.error({"tiles", "Sky", "--project", project}).contains("No tile layer"));
  CHECK(terminal.error({"export", "out", "--format", "godot", "--project", project}, 2).contains("tiled"));

  Process watch(terminal.command(
      {program("troupe"), "export", "out", "--format", "tiled", "--watch", "--json", "--project", project}));
  const auto next_export = [&] { return parse_json(watch.read_line().value()).value(); };
  CHECK(array_at(next_export(), "maps") == JsonArray{"maps/cave.tmx"});
  CHECK(read_file(terminal.home / "out/art/tiles.png").value() ==
        read_file(terminal.home / "game/art/tiles.png").value());
  terminal.json({"edit", "-", "--project", project}, 0,
                fmt::format(R"({{"steps": [{{"command": "set", "id": "{}", "values": {{"property/dark": true}}}}]}})",
                            text_at(array_at(summary, "scenes").at(0), "id")));
  CHECK(number_at(next_export(), "changed") == 1);
  CHECK(read_file(terminal.home / "out/maps/cave.tmx").value().contains(R"(name="dark" type="bool" value="true")"));
  watch.signal(SIGINT);
  CHECK(watch.wait() == 0);
}

}  // namespace
}  // namespace troupe::test

#include "core/base/files.hpp"
#include "core/formats/image_file.hpp"
#include "tests/client/cli/terminal.hpp"

namespace troupe::test {
namespace {

TEST_CASE("A crate falls in `troupe play`, the same from the server, from a folder and from a saved run") {
  TestServer server;
  const Terminal terminal(server, server.admin_token());
  const std::string project = terminal.new_project();
  terminal.json({"edit", "-", "--project", project}, 0, R"({"steps": [
      {"command": "create", "as": "$level", "kind": "scene", "name": "Level 1"},
      {"command": "create", "as": "$crate", "kind": "body", "parent": "$level", "values": {"position": [0, 0], "type": "dynamic"}},
      {"command": "create", "kind": "collider", "parent": "$crate", "values": {"shape": "box", "size": [32, 32]}},
      {"command": "set", "id": "$crate", "values": {"name": "Crate"}}]})");
  const Json whole = terminal.json({"play", "--project", project, "--frames", "60"});
  const Json& crate = array_at(whole, "objects").at(0);
  CHECK(text_at(crate, "name") == "Crate");
  CHECK(std::abs(as_number(&crate.at("position").at(1)).value() - 490) < 10);
  CHECK(whole.at("variables").is_object());
  CHECK(whole.at("log").is_array());

  terminal.json({"export", "game", "--project", project});
  // As an editor on Windows saves it.
  REQUIRE(write_file(terminal.home / "input.json", "\xEF\xBB\xBF[{\"frames\": 20, \"hold\": [\"left\"]}]\r\n"));
  terminal.json(
      {"play", "game", "--input", "input.json", "--save", "run.json", "--screenshot", "shot.png", "--at", "5"});
  CHECK(decode_image(read_file(terminal.home / "shot-5.png").value())->width == 960);
  CHECK(terminal.json({"play", "game", "--from", "run.json", "--frames", "40"}).at("hash") == whole.at("hash"));

  CHECK(text_at(terminal.json({"play", "game", "--until", "Crate.y < -1", "--frames", "5"}, 1), "stopped")
            .contains("no condition"));
  CHECK(terminal.error({"play", "game", "--scene", "Level 2", "--frames", "1"}).contains("Level 1"));
  CHECK(terminal.error({"play", "game"}, 2).contains("--frames"));
  CHECK(terminal.error({"play", "game", "--frames", "-1"}, 2).contains("--frames"));
}

}  // namespace
}  // namespace troupe::test

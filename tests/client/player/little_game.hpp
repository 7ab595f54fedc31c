// A small game with a little of everything that a host must supply.
#pragma once

#include "core/base/bytes.hpp"
#include "core/document/model.hpp"
#include "core/formats/image_file.hpp"
#include "core/formats/sound_file.hpp"
#include "core/schema/property.hpp"
#include "tests/support/server.hpp"

namespace troupe::test {

/// On a screen of 320 by 180, the green "Hero" walks by left and right, and a ball falls. "jump" counts in the saved
/// variable `jumps` and beeps, and a click counts in `clicks`. "down" leads to the scene "Cave", which one red texture
/// fills, "use" into an endless loop, and "back" out of the game.
struct LittleGame {
  static constexpr Color sky{0x20, 0x40, 0x80};
  static constexpr Color red{0xff, 0, 0};

  LittleGame(TestServer& server, const std::string& project) {
    for (const Bytes& file : {picture, beep}) {
      server.send("PUT", fmt::format("/api/v1/projects/{}/files/{}", project, sha256(file)), server.admin_token(),
                  file);
    }
    Json plan = parse_json(fmt::format(R"({{"steps": [
      {{"command": "create", "as": "$red", "kind": "texture", "name": "Red", "values": {{"file": "{}", "size": [4, 4]}}}},
      {{"command": "create", "kind": "sound", "name": "Beep", "values": {{"file": "{}", "length": 0.1}}}},
      {{"command": "create", "as": "$yard", "kind": "scene", "name": "Yard", "values": {{"background": "#204080"}}}},
      {{"command": "create", "as": "$hero", "kind": "shape", "name": "Hero", "parent": "$yard",
        "values": {{"position": [40, 140], "size": [16, 16], "fill": "#00ff00"}}}},
      {{"command": "create", "as": "$ball", "kind": "body", "name": "Ball", "parent": "$yard",
        "values": {{"position": [200, 20], "type": "dynamic"}}}},
      {{"command": "create", "kind": "collider", "parent": "$ball", "values": {{"shape": "circle"}}}},
      {{"command": "create", "kind": "collider", "parent": "$yard", "values": {{"position": [160, 170], "size": [320, 20]}}}},
      {{"command": "create", "as": "$cave", "kind": "scene", "name": "Cave"}},
      {{"command": "create", "kind": "sprite", "parent": "$cave",
        "values": {{"texture": "$red", "position": [160, 90], "scale": [100, 100]}}}},
      {{"command": "write_graph", "name": "Progress", "text": "scope run\nsaved jumps = 0\nvar clicks = 0"}},
      {{"command": "write_graph", "as": "$graph", "name": "Walk"}},
      {{"command": "create", "kind": "behaviour", "parent": "$hero", "values": {{"graph": "$graph"}}}},
      {{"command": "set", "id": "{}",
        "values": {{"title": "Hop", "size": [320, 180], "scaling": "pixels", "startScene": "$yard"}}}}]}})",
                                       sha256(picture), sha256(beep), settings_id()))
                    .value();
    plan.at("steps").at(10).as_object()["text"] = R"(
on update:
  self.position += [axis("left", "right"), 0]
on press("jump"):
  jumps += 1
  play_sound("Beep")
  log("Hop")
on press("click"):
  clicks += 1
on press("down"):
  load_scene("Cave")
on press("use"):
  while(true):
    clicks += 0
on press("back"):
  quit()
)";
    ids = server.edit(project, server.admin_token(), plan);
  }

  Bytes picture = encode_png(Image::filled(4, 4, red)).value();
  Bytes beep = encode_sound({.rate = 8000, .channels = 1, .values = std::vector<std::int16_t>(800, 100)}).value();
  Json ids;
};

/// The position of the object of that name in a game's report.
inline Vec2 position_in(const Json& state, std::string_view name) {
  for (const Json& object : array_at(state, "objects")) {
    if (text_at(object, "name") == name) return as_vec2(member(object, "position")).value();
  }
  throw std::runtime_error(fmt::format("There is no {} in {}", name, to_text(state)));
}

inline double variable_in(const Json& state, std::string_view name) {
  return number_at(object_at(state, "variables"), name, -1);
}

}  // namespace troupe::test

#include "client/starters/cottage_art.hpp"
#include "client/starters/furniture_art.hpp"
#include "client/starters/layer.hpp"
#include "client/starters/scenes.hpp"

namespace troupe {
namespace {

constexpr std::string_view shadow = "#33243a40";

void add_room(const Layer& scene) {
  const Layer room = scene.group("Room", {}, {{"locked", true}});
  room.rectangle("Outer wall", {480, 246}, {804, 444}, "#52323a",
                 {{"cornerRadius", 9}, {"stroke", "#7b4a3a"}, {"strokeWidth", 6}});
  const Layer floor = room.group("Floor");
  const Layer wall = room.group("Wall");
  const RecordId boards = floor.texture("Floor", cottage_art::floor);
  const RecordId panel = wall.texture("Wall", cottage_art::wall);
  for (int column = 0; column < 8; ++column) {
    const double x = 144 + 96 * column;
    wall.sprite(fmt::format("Wall {}", column + 1), panel, {x, 162});
    for (int row = 0; row < 3; ++row) {
      floor.sprite(fmt::format("Floor {}", column * 3 + row + 1), boards, {x, 258.0 + 96 * row});
    }
  }
  room.rectangle("Wall shadow", {480, 168}, {768, 12}, shadow);
}

void add_rugs(const Layer& scene) {
  const Layer rug = scene.group("Rug", {480, 306});
  rug.rectangle("Fringe", {}, {276, 138}, "#f7e3b5");
  rug.rectangle("Wool", {}, {258, 156}, "#a83648", {{"cornerRadius", 6}});
  rug.rectangle("Border", {}, {228, 126}, "#c2454c", {{"stroke", "#e8a033"}, {"strokeWidth", 4}});
  rug.polygon("Large diamond", {}, {{-90, 0}, {0, -48}, {90, 0}, {0, 48}}, "#f7e3b5");
  rug.polygon("Middle diamond", {}, {{-72, 0}, {0, -38}, {72, 0}, {0, 38}}, "#478381");
  rug.polygon("Small diamond", {}, {{-33, 0}, {0, -18}, {33, 0}, {0, 18}}, "#e8a033");

  const Layer mat = scene.group("Bedside mat", {780, 327});
  mat.ellipse("Outer braid", {}, {114, 48}, "#2f599e");
  mat.ellipse("Inner braid", {}, {84, 30}, "#3f86d6", {{"stroke", "#dcebf7"}, {"strokeWidth", 3}});
  mat.ellipse("Knot", {}, {36, 10}, "#dcebf7");

  const Layer doormat = scene.group("Doormat", {480, 429});
  doormat.rectangle("Mat", {}, {102, 30}, "#7b4a3a", {{"cornerRadius", 4}, {"stroke", "#52323a"}, {"strokeWidth", 3}});
  doormat.text("Greeting", {}, "WELCOME", 14, "#f7e3b5");
}

void add_windows(const Layer& scene) {
  const RecordId glass = scene.texture("Window", cottage_art::window);
  for (const auto& [name, x] : {std::pair{"West window", 321.0}, {"East window", 639.0}}) {
    const Layer window = scene.group(name, {x, 126});
    window.polygon("Sunbeam", {}, {{-27, -12}, {27, -12}, {-3, 132}, {-87, 132}}, "#fff4b033");
    window.sprite("Window", glass, {});
  }
}

/// A sprite with a shadow at its foot, which move as one.
void add_standing(const Layer& layer, std::string_view name, const RecordId& texture, Vec2 foot, Vec2 shadow_size) {
  const Layer thing = layer.group(name, foot);
  thing.ellipse("Shadow", {0, -6}, shadow_size, shadow);
  thing.sprite(name, texture, {});
}

void add_furniture(const Layer& scene) {
  const Layer hearth = scene.group("Hearth", {480, 186});
  hearth.ellipse("Outer glow", {0, 6}, {270, 108}, "#ffd14726");
  hearth.ellipse("Inner glow", {0, 3}, {186, 66}, "#ffd14738");
  hearth.sprite("Fireplace", hearth.texture("Fireplace", cottage_art::fireplace), {});

  const Layer furniture = scene.group("Furniture");
  furniture.sprite("Bookshelf", furniture.texture("Bookshelf", furniture_art::bookshelf), {162, 186});
  furniture.sprite("Bed", furniture.texture("Bed", furniture_art::bed), {789, 288});
  const RecordId plant = furniture.texture("Plant", furniture_art::plant);
  add_standing(furniture, "Fern", plant, {246, 192}, {48, 18});
  add_standing(furniture, "Mint", plant, {705, 195}, {48, 18});
  add_standing(furniture, "Sage", plant, {828, 441}, {48, 18});
  const RecordId stool = furniture.texture("Stool", furniture_art::stool);
  add_standing(furniture, "Table", furniture.texture("Table", furniture_art::table), {222, 381}, {120, 42});
  add_standing(furniture, "West stool", stool, {132, 363}, {42, 15});
  add_standing(furniture, "South stool", stool, {276, 417}, {42, 15});
}

void add_cast(const Layer& scene) {
  add_standing(scene, "Cat", scene.texture("Cat", cottage_art::cat), {417, 261}, {66, 18});
  add_standing(scene, "Witch", scene.texture("Witch", cottage_art::witch), {564, 342}, {54, 18});
  const Layer speech = scene.group("Speech", {639, 240});
  speech.polygon("Tail", {}, {{-51, 15}, {-27, 15}, {-57, 36}}, "#fffdf6");
  speech.rectangle("Bubble", {}, {156, 38}, "#fffdf6", {{"cornerRadius", 14}});
  speech.text("Words", {}, "The kettle is on!", 16, "#33243a");
}

}  // namespace

Import make_cottage(const ImportTarget& into) {
  ImportBuilder builder("Start with the cottage", into);
  const Layer scene(builder, builder.add_scene("Cottage", {{"background", "#241c2e"}}));
  add_room(scene);
  add_rugs(scene);
  add_windows(scene);
  add_furniture(scene);
  add_cast(scene);
  scene.text("Title", {480, 504}, "Bramble Cottage", 26, "#f7e3b5");
  scene.camera();
  return std::move(builder).finish();
}

}  // namespace troupe

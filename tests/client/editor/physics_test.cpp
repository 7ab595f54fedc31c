// Bodies, colliders and joints in the scene view and the inspector, and the drawing over a running game.
#include <catch2/catch_test_macros.hpp>

#include "tests/client/editor/editor.hpp"

using namespace troupe;
using namespace troupe::test;

namespace {

std::string key_of(Editor& editor, std::string_view name, std::string_view key) {
  return text_of(editor.record(name), key);
}

/// `steps` goes between the brackets of a plan's "steps". LEVEL, RED and BLUE stand for ids.
void edit(Studio& studio, std::string steps) {
  for (const auto& [word, alias] : {std::pair{"LEVEL", "$level"}, {"RED", "$red"}, {"BLUE", "$blue"}}) {
    for (std::size_t at = 0; (at = steps.find(word)) != steps.npos;)
      steps.replace(at, std::string_view(word).size(), to_text(studio.ids.at(alias)));
  }
  studio.server.edit(studio.project, studio.server.admin_token(), parse_json("{\"steps\": [" + steps + "]}").value());
}

}  // namespace

TEST_CASE_METHOD(Studio, "Physics: a picture is given a body, and its collider is shaped by handles as others watch") {
  const auto ann = join("ann");
  const auto bob = join("bob");
  ann->play("key ctrl+;\nclick row:Red\nclick \"Add physics\"");
  ann->picture("physics-offers");
  CHECK(text_at(ann->play("click \"Give it a dynamic body\"\nwait outline:Collider"), "undo") == "Give \"Red\" a body");
  CHECK(key_of(*ann, "Collider", "size") == "[64,64]");

  // A drag of its picture moves the whole body.
  const Box before = ann->widget("outline:Collider");
  ann->play("key escape\ndrag @90,90 @90,190");
  CHECK(ann->widget("outline:Collider").min.y > before.max.y);
  ann->play("key ctrl+z\nwait saved");
  ann->picture("physics-body");

  bob->play("click @100,100\nwait outline:Collider");
  const double width = bob->widget("outline:Collider").size().x;
  ann->play("click \"Edit the collider\"\nmove grip:right\ndown\nmove @152,100 3");
  ann->picture("physics-resizing");
  CHECK(eventually([&] { return bob->widget("outline:Collider").size().x > width * 1.2; }));
  CHECK(key_of(*bob, "Collider", "size") == "[64,64]");
  CHECK(text_at(ann->play("up"), "undo") == "Resize \"Collider\"");
  CHECK((key_of(*ann, "Collider", "size") == "[84,64]" && key_of(*ann, "Collider", "position") == "[10,0]"));
  ann->play("hold alt\ndrag grip:top @110,78\nrelease alt\ndrag @90,90 @95,110");
  CHECK((key_of(*ann, "Collider", "size") == "[84,44]" && key_of(*ann, "Collider", "position") == "[15,20]"));
  ann->play("move grip:left\ndown\nmove @0,0 2\nkey escape\nup");
  CHECK(key_of(*ann, "Collider", "size") == "[84,44]");

  ann->play("click Shape\nclick Circle\nclick \"Fit to the picture\"\ndrag grip:right @140,100");
  CHECK(key_of(*ann, "Collider", "radius") == "40");
  ann->play("click Shape\nclick Polygon\nclick \"Fit to the picture\"\ndrag \"grip:edge 0\" @100,110");
  CHECK(key_of(*ann, "Collider", "points") == "[[-32,-32],[0,10],[32,-32],[32,32],[-32,32]]");
  ann->picture("physics-polygon");
  ann->play("drag \"grip:point 1\" @100,160\nwait broken:Collider\nwait \"Physics warning\"");
  ann->picture("physics-broken");
  ann->play("wait 0.4\ndouble-click \"grip:point 1\"");
  CHECK(key_of(*ann, "Collider", "points") == "[[-32,-32],[32,-32],[32,32],[-32,32]]");

  ann->play(
      "click Shape\nclick Box\nclick Layer\nclick \"New layer\"\ntype enemy\nkey enter\nclick Mask\nclick "
      "layer:enemy\nclick layer:default");
  ann->picture("physics-layers");
  CHECK(key_of(*ann, "Collider", "layer") == "enemy");
  CHECK(key_of(*ann, "Collider", "mask") == R"(["default","enemy"])");
  ann->play("click \"Every layer\"");
  CHECK(member(ann->record("Collider"), "mask") == nullptr);
}

TEST_CASE_METHOD(Studio, "Physics: joints are added and set by handles, and a game draws its shapes") {
  edit(*this, R"({"command": "add_body", "ids": [RED]}, {"command": "add_body", "ids": [BLUE], "type": "static"},
      {"command": "create", "kind": "collider", "parent": LEVEL, "name": "Floor",
       "values": {"position": [200, 400], "size": [400, 20]}},
      {"command": "create", "kind": "collider", "parent": LEVEL, "name": "Zone",
       "values": {"position": [80, 340], "shape": "circle", "radius": 40, "sensor": true}},
      {"command": "create", "kind": "shape", "parent": LEVEL, "as": "$ball",
       "values": {"position": [340, 340], "shape": "ellipse", "size": [40, 40]}},
      {"command": "add_body", "ids": ["$ball"]})");
  const auto ann = join("ann");
  CHECK(text_of(ann->play("key ctrl+;\nclick @120,390"), "selection") == R"(["Floor"])");
  ann->play("click @100,100\nhold shift\nclick @300,100\nrelease shift\nclick Add\nclick menu:Physics");
  ann->picture("physics-menu");
  ann->play("click \"Add hinge joint\"\ndrag grip:middle @200,100\nclick Limited\ndrag grip:lower @200,160");
  ann->picture("physics-hinge");
  CHECK((key_of(*ann, "Joint", "position") == "[100,0]" && key_of(*ann, "Joint", "lower") == "-90"));

  ann->play("click Type\nclick Slider\ndrag grip:axis @300,100\ndrag grip:upper @260,100");
  ann->picture("physics-slider");
  CHECK((key_of(*ann, "Joint", "axis") == "[1,0]" && key_of(*ann, "Joint", "upper") == "60"));
  ann->play("click Limited\nclick Type\nclick Distance\ndrag grip:end @300,60\ndrag grip:middle @100,100");
  ann->picture("physics-distance");
  CHECK((key_of(*ann, "Joint", "end") == "[200,-40]" && member(ann->record("Joint"), "position") == nullptr));
  CHECK(text_of(ann->play("key escape\nclick outline:Joint"), "selection") == R"(["Joint"])");

  ann->play("click Add\nclick menu:Physics\nclick \"Add sensor\"\nwait outline:Sensor");
  CHECK(key_of(*ann, "Sensor", "sensor") == "true");
  ann->play("click Add\nclick menu:Asset\nclick \"Add physics material\"\nwait Friction");
  CHECK(key_of(*ann, "Material", "kind") == "physicsmaterial");

  ann->play("click \"Play the game\"\nwait step:30\nstep 1");
  CHECK(ann->widget("Physics drawing").empty());
  ann->play("key shift+f3\nwait \"Physics drawing\"");
  ann->picture("physics-playing");
  const Box drawing = ann->widget("Physics drawing");
  CHECK(ann->widget("Game screen").contains(drawing.center()));
  CHECK(drawing.size().x > 100);
}

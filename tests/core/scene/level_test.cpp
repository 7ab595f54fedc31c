#include "core/document/grid_json.hpp"
#include "core/scene/hit_test.hpp"
#include "tests/core/render/pictures.hpp"
#include "tests/core/scene/test_scene.hpp"

namespace troupe::test {
namespace {

/// The texture "art" cut into the frames "f0" to "f2", which show for 100, 200 and 50 ms in the animation "walk".
struct Sheets : TestScene {
  Sheets() {
    add_texture("art", numbered(12, 4));
    add("f0", "frame", R"({"size": [4, 4]})", "art");
    add("f1", "frame", R"({"at": [4, 0], "size": [4, 4], "duration": 200})", "art");
    add("f2", "frame", R"({"at": [8, 0], "size": [4, 4], "duration": 50})", "art");
    add("walk", "animation", "{}", "art");
  }
  /// The numbers of the frames that "walk" shows at each 50 ms.
  std::string played(std::string_view values) {
    set("walk", values);
    const Reel reel = reel_of(model, RecordId("walk"));
    std::string frames;
    for (int time = 0; time < 800; time += 50) frames += std::to_string(reel.at(time).area->x / 4);
    return frames;
  }
};

/// The prefab "tree" of a "trunk" and a "crown", and its instance "oak".
struct Trees : TestScene {
  Trees() {
    add("tree", "prefab", "{}", "");
    add("trunk", "shape", R"({"size": [10, 40]})", "tree");
    add("crown", "shape", R"({"size": [40, 20], "position": [0, -20]})", "trunk");
    add("oak", "instance", R"({"prefab": "tree", "position": [100, 0]})");
  }
};

TEST_CASE_METHOD(Sheets, "An animation goes through its frames in its direction and rests after its loops") {
  CHECK(played("{}") == "0011112001111200");
  CHECK(played(R"({"direction": "reverse"})") == "2111100211110021");
  CHECK(played(R"({"direction": "pingpong"})") == "0011112111100111");
  CHECK(played(R"({"direction": "pingpong", "loops": 2})") == "0011112111100000");
  CHECK(played(R"({"direction": "forward", "loops": 1})") == "0011112222222222");
  CHECK(reel_of(model, RecordId("walk")).next_change(120) == 300);
  CHECK(std::isinf(reel_of(model, RecordId("walk")).next_change(300)));
  CHECK(played(R"({"first": "f1", "loops": 0})") == "1111211112111121");
  CHECK(played(R"({"last": "f1"})") == "1111111111111111");
}

TEST_CASE_METHOD(Sheets, "A tile is cut from its sheet or has a texture of its own and may be animated") {
  add("set", "tileset", R"({"texture": "art", "tileSize": [3, 2], "margin": 1, "spacing": 2, "tileOffset": [9, 9],
      "tile/0,1/texture": "f2", "tile/0,0/animation": [{"tile": "1,0", "ms": 10}, {"tile": "0,1", "ms": 30}]})",
      "");
  CHECK(picture_of(model, RecordId("set"), {1, 0}).area == PixelArea{6, 1, 3, 2});
  const Reel reel = reel_of(model, RecordId("set"));
  CHECK(reel.at(0).area == PixelArea{6, 1, 3, 2});
  CHECK(reel.at(10).area == PixelArea{8, 0, 4, 4});
  add("coin", "sprite", R"({"texture": "set", "tile": "1,0", "pivot": [0, 1]})");
  CHECK(item("coin").bounds == Box{{0, -2}, {3, 0}});
  set("set", R"({"tileSize": [2, 2]})");
  CHECK(item("coin").bounds == Box{{0, -2}, {2, 0}});
}

TEST_CASE_METHOD(Sheets, "A sprite takes its pivot from its frame and then its texture as the inspector says") {
  add("hero", "sprite", R"({"texture": "f1"})");
  const auto corner = [&] {
    const Vec2 pivot = as_vec2(&value_of(model, *model.find(RecordId("hero")), "pivot")).value();
    CHECK(item("hero").local.min == pivot * -4);
    return item("hero").local.min;
  };
  CHECK(corner() == Vec2{-2, -2});
  set("art", R"({"pivot": [0, 1]})");
  CHECK(corner() == Vec2{0, -4});
  set("f1", R"({"pivot": [1, 0]})");
  CHECK(corner() == Vec2{-4, 0});
  CHECK(item("hero", {{RecordId("f1"), json_object(R"({"pivot": [0, 0]})")}}).local.min == Vec2{0, 0});
  set("hero", R"({"pivot": [0.5, 0.5]})");
  CHECK(corner() == Vec2{-2, -2});
}

TEST_CASE("A click finds a sprite by the pixels of the frame that shows and of its repeats") {
  TestScene scene;
  scene.add_texture("art", four_colors());
  scene.add("solid", "frame", R"({"size": [2, 1], "trimStart": [0, 1]})", "art");
  scene.add("half", "frame", R"({"at": [0, 1], "size": [2, 1], "trimEnd": [2, 1]})", "art");
  scene.add("blink", "animation", "{}", "art");
  scene.add("hero", "sprite", R"({"texture": "blink", "pivot": [0, 0], "scale": [10, 10]})");
  const auto hit = [&](Vec2 point, double time) {
    return !items_at(scene.stage(), point, 0, scene.images(), {.time = time}).empty();
  };
  CHECK((hit({15, 15}, 0) && !hit({5, 5}, 0)));
  CHECK((hit({5, 5}, 100) && !hit({15, 5}, 100) && !hit({5, 15}, 100)));
  scene.set("hero", R"({"repeat": "x"})");
  CHECK((hit({-3995, 5}, 100) && !hit({-3985, 5}, 100) && !hit({-3995, 45}, 100)));
  CHECK(ids(touching(scene.stage(), {{900, 5}, {910, 6}})) == "hero");
  CHECK(touching(scene.stage(), {{900, 50}, {910, 60}}).empty());
}

TEST_CASE_METHOD(Trees, "An instance shows its prefab with its overrides and follows edits and drags at once") {
  add("swing", "shape", "{}", "oak");
  CHECK(ids(stage().items()) == "level oak oak.trunk oak.crown swing");
  CHECK(item("oak.crown").bounds == Box{{80, -30}, {120, -10}});
  CHECK(item("oak.crown").instance == &item("oak"));
  set("trunk", R"({"position": [5, 0]})");
  CHECK(item("oak.crown").world.origin == Vec2{105, -20});
  CHECK(item("oak.crown", {{RecordId("trunk"), json_object(R"({"position": [9, 0]})")}}).world.origin.x == 109);
  set("oak", R"({"override/crown/position": [0, -50]})");
  CHECK(item("oak.crown").world.origin == Vec2{105, -50});
  move("crown", "level");
  CHECK(ids(stage().items()) == "level oak oak.trunk swing crown");
  set("tree", R"({"deleted": true})");
  CHECK(ids(stage().items()) == "level oak swing crown");
}

TEST_CASE_METHOD(Trees, "Many instances follow an edit of their prefab and each keeps its overrides") {
  add("elm", "instance", R"({"prefab": "tree", "position": [200, 0]})");
  add("ash", "instance", R"({"prefab": "tree", "position": [300, 0], "override/trunk/position": [1, 1]})");
  add("yew", "instance", R"({"prefab": "tree", "position": [400, 0]})");
  const auto crowns = [&](const Previews& previews) {
    std::vector<double> places;
    for (const auto* id : {"oak.crown", "elm.crown", "ash.crown", "yew.crown"}) {
      places.push_back(item(id, previews).world.origin.x);
    }
    return places;
  };
  CHECK(crowns({}) == std::vector<double>{100, 200, 301, 400});
  CHECK(crowns({{RecordId("trunk"), json_object(R"({"position": [7, 0]})")}}) ==
        std::vector<double>{107, 207, 301, 407});
  set("crown", R"({"position": [2, 0]})");
  CHECK(crowns({}) == std::vector<double>{102, 202, 303, 402});
}

TEST_CASE_METHOD(Trees, "Picking gives the outermost instance once") {
  add("wood", "prefab", "{}", "");
  add("first", "instance", R"({"prefab": "tree"})", "wood");
  add("forest", "instance", R"({"prefab": "wood"})");
  CHECK(ids(items_at(stage(), {0, -15})) == "forest");
  CHECK(ids(items_at(stage(), {0, -15}, 0, {}, {.inner = true})) == "forest.first.crown forest.first.trunk");
  CHECK(ids(touching(stage(), {{-99, -99}, {199, 99}})) == "oak forest");
  CHECK(stage().bounds(item("forest")) == Box{{-20, -30}, {20, 20}});
  CHECK(std::ranges::none_of(stage().blanks(), [](const Item* blank) { return blank->instance != nullptr; }));
}

TEST_CASE_METHOD(Trees, "A prefab can be the root and shows nothing of itself inside itself") {
  add("again", "instance", R"({"prefab": "tree"})", "tree");
  CHECK(ids(stage().items()) == "level oak oak.trunk oak.crown oak.again");
  Stage own;
  own.update(model, RecordId("tree"));
  CHECK(ids(own.items()) == "tree trunk crown again");
}

TEST_CASE("Prefabs that multiply without end stop at the stage's limit and the first instances are served first") {
  TestScene scene;
  for (int level = 0; level < 12; ++level) {
    scene.add(fmt::format("p{}", level), "prefab", "{}", "");
    for (int copy = 0; copy < 8; ++copy) {
      scene.add(fmt::format("i{}-{}", level, copy), "instance", fmt::format(R"({{"prefab": "p{}"}})", level + 1),
                fmt::format("p{}", level));
    }
  }
  for (int copy = 0; copy < 6; ++copy) scene.add(fmt::format("top{}", copy), "instance", R"({"prefab": "p0"})");
  CHECK(scene.stage().items().size() == 7 + most_inner_items);
  CHECK(scene.stage().cut_short());
  CHECK(scene.stage().subtree(scene.item("top5")).size() == 1);
  scene.set("top0", R"({"deleted": true})");
  CHECK(scene.stage().subtree(scene.item("top5")).size() == 1 + most_inner_objects);
}

TEST_CASE("A higher z is in front and adds up down the tree") {
  TestScene scene;
  scene.add("group", "group", R"({"z": 1})");
  scene.add("a", "shape", "{}", "group");
  scene.add("b", "shape", R"({"z": -1})", "group");
  scene.add("c", "shape");
  CHECK(ids(scene.stage().drawing_order()) == "level b c group a");
  CHECK(ids(items_at(scene.stage(), {0, 0})) == "a c b");
  scene.set("group", R"({"z": 0})");
  CHECK(ids(items_at(scene.stage(), {0, 0})) == "c a b");
}

TEST_CASE_METHOD(Sheets, "Sorting by Y goes by sort lines and keeps children with their parent") {
  set("level", R"({"sortY": true})");
  add("low", "group", R"({"position": [0, 20]})");
  add("hat", "shape", R"({"position": [0, -90]})", "low");
  add("post", "sprite", R"({"texture": "f0", "position": [0, 10], "scale": [2, 2]})");
  CHECK(ids(stage().drawing_order()) == "level post low hat");
  set("f0", R"({"sortLine": 6})");
  CHECK(ids(stage().drawing_order()) == "level low hat post");
  CHECK(ids(stage({{RecordId("low"), json_object(R"({"position": [0, 23]})")}}).drawing_order()) ==
        "level post low hat");
  set("low", R"({"sortY": true})");
  CHECK(ids(stage().drawing_order()) == "level hat low post");

  add("lamp", "prefab", "{}", "");
  add("pole", "sprite", R"({"texture": "f0"})", "lamp");
  add("lit", "instance", R"({"prefab": "lamp", "position": [0, 15]})");
  CHECK(ids(stage().drawing_order()) == "level hat low lit lit.pole post");
}

TEST_CASE("Parallax moves items only for a view that asks and picking follows") {
  TestScene scene;
  scene.add("far", "group", R"({"parallax": [0.5, 1], "scale": [2, 2]})");
  scene.add("hill", "shape", R"({"size": [4, 4], "position": [5, 0], "parallax": [0.5, 0]})", "far");
  CHECK(scene.item("hill").world.origin == Vec2{10, 0});
  scene.look_from(Vec2{100, 40});
  CHECK(scene.item("far").world.origin == Vec2{50, 0});
  CHECK(scene.item("hill").shift == Vec2{75, 40});
  CHECK(ids(items_at(scene.stage(), {85, 40})) == "hill");
  scene.set("level", R"({"parallaxOrigin": [100, 0]})");
  CHECK(scene.item("hill").world.origin == Vec2{10, 40});
  scene.look_from({});
  CHECK(scene.item("hill").world.origin == Vec2{10, 0});
}

TEST_CASE("Nothing is found where a clip area hides it or a camera does not see it") {
  TestScene scene;
  scene.add("outer", "clip", R"({"size": [100, 100], "rotation": 45})");
  scene.add("inner", "clip", R"({"size": [400, 20], "rotation": -45, "renderLayer": "signs"})", "outer");
  scene.add("wall", "shape", R"({"size": [900, 900]})", "inner");
  scene.add("eye", "camera", R"({"sees": ["default"]})");
  CHECK(ids(items_at(scene.stage(), {65, 0})) == "wall");
  CHECK(items_at(scene.stage(), {65, 9}).empty());
  CHECK(items_at(scene.stage(), {0, 12}).empty());
  CHECK(ids(touching(scene.stage(), {{0, 8}, {5, 30}})) == "wall");
  CHECK(touching(scene.stage(), {{66, 8}, {70, 30}}).empty());
  CHECK(scene.stage().bounds(scene.item("outer")).size().x < 142);
  CHECK(items_at(scene.stage(), {0, 0}, 0, {}, {.camera = RecordId("eye")}).empty());
}

TEST_CASE_METHOD(Sheets, "A tile layer follows its cells and its tilemap and a stroke in flight inside a prefab") {
  add("set", "tileset", R"({"texture": "art", "tileSize": [4, 4]})", "");
  add("room", "prefab", "{}", "");
  add("map", "tilemap", R"({"cellSize": [4, 4]})", "room");
  add("floor", "tilelayer", "{}", "map");
  add("hall", "instance", R"({"prefab": "room", "position": [100, 0]})");
  CHECK_FALSE(item("hall.floor").draws);
  model.paint(RecordId("floor"), [](Grid& grid) { grid.set({1, 0}, "set:0,0"); });
  CHECK(ids(items_at(stage(), {106, 2})) == "hall");
  CHECK(items_at(stage(), {102, 2}).empty());

  Grid stroke;
  stroke.set({0, 0}, "set:1,0");
  const Previews previews{{RecordId("floor"), JsonObject{{"cells", JsonArray{patch_json(stroke)}}}}};
  CHECK(ids(items_at(stage(previews), {102, 2})) == "hall");
  set("map", R"({"cellSize": [40, 4]})");
  CHECK(ids(items_at(stage(), {142, 2})) == "hall");
  CHECK(items_at(stage(), {102, 2}).empty());
}

}  // namespace
}  // namespace troupe::test

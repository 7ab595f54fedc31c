// Snapping, points and ghosts, with no window.
#include <catch2/catch_test_macros.hpp>

#include "client/editor/project/gesture.hpp"
#include "client/editor/project/ghost.hpp"
#include "client/editor/project/points.hpp"
#include "tests/core/document/author.hpp"

using namespace troupe;
using namespace troupe::editor;

namespace {
struct Staged {
  explicit Staged(std::string_view records) : model(Model::from_json(parse_json(records)->as_object())) {
    stage.update(model, RecordId("s"));
  }
  const Item* item(std::string_view id) const { return stage.find(RecordId(id)); }
  Model model;
  Stage stage;
};
constexpr Box everywhere{{-1e6, -1e6}, {1e6, 1e6}};
}  // namespace

TEST_CASE("Edges and centres pull from within reach, each axis alone, and get guides") {
  const Snapper snapper{.neighbours = {Box{{100, 100}, {140, 140}}}, .reach = 5};
  const Snap beside = snapper.snap({{143, 107}, {163, 127}}, {});
  CHECK(beside.shift == Vec2{-3, 3});
  CHECK(beside.guides == std::vector<Guide>{{{140, 100}, {140, 140}}, {{100, 120}, {160, 120}}});
  CHECK(snapper.snap({{143, 107}, {163, 127}}, {}, {.x = false}).shift == Vec2{0, 3});
  const Snap clear = snapper.snap({{146, 150}, {166, 170}}, {});
  CHECK((clear.shift == Vec2{} && clear.guides.empty()));
}

TEST_CASE("Only the nearest neighbours pull") {
  Snapper snapper{.neighbours = {Box{{3, 900}, {3, 900}}}, .reach = 5};
  CHECK(snapper.snap(Vec2{}).shift == Vec2{3, 0});
  snapper.neighbours.resize(Snapper::most_neighbours + 1, Box{{50, 50}, {60, 60}});
  CHECK(snapper.snap(Vec2{}).shift == Vec2{});
}

TEST_CASE("The grid takes the nearer edge, unless a neighbour is nearer still") {
  Snapper snapper{.grid = SnapGrid::square(16), .reach = 5};
  CHECK(snapper.snap({{-5, 7}, {5, 31}}, {}).shift.y == 1);
  CHECK(snapper.snap(Vec2{-23, 9}).shift == Vec2{7, 7});
  snapper.neighbours = {Box{{-22, 100}, {-22, 100}}};
  CHECK(snapper.snap(Vec2{-23, 9}).shift == Vec2{1, 7});
}

TEST_CASE("A tilemap gives its own grid, moved and scaled as it is") {
  const Staged scene(R"({"s": {"kind": "scene"},
    "square": {"kind": "tilemap", "place": {"parent": "s", "order": "a0"}, "position": [3, 3], "scale": [2, 2], "cellSize": [10, 5]},
    "iso": {"kind": "tilemap", "place": {"parent": "s", "order": "a1"}, "orientation": "isometric", "cellSize": [64, 32]},
    "tree": {"kind": "shape", "place": {"parent": "iso"}}})");
  CHECK(SnapGrid::of_tilemap(scene.stage, nullptr).value().nearest({20, -5}) == Vec2{23, -7});
  const Snapper snapper{.grid = SnapGrid::of_tilemap(scene.stage, scene.item("tree"))};
  CHECK(snapper.snap({{0, -50}, {60, 14}}, {30, 14}).shift == Vec2{2, 2});
}

TEST_CASE("Neighbours are what shows and stays, with an instance as one and a shape without its stroke") {
  const Staged scene(R"({"s": {"kind": "scene"}, "p": {"kind": "prefab"},
    "p1": {"kind": "shape", "place": {"parent": "p"}, "size": [2, 2]},
    "p2": {"kind": "shape", "place": {"parent": "p"}, "size": [2, 2], "position": [8, 0]},
    "a": {"kind": "instance", "place": {"parent": "s"}, "prefab": "p"},
    "b": {"kind": "shape", "place": {"parent": "s"}, "size": [4, 4], "strokeWidth": 3, "locked": true},
    "hidden": {"kind": "shape", "place": {"parent": "s"}, "visible": false},
    "moved": {"kind": "group", "place": {"parent": "s"}}, "inside": {"kind": "shape", "place": {"parent": "moved"}}})");
  CHECK(neighbours_in(scene.stage, everywhere, std::array{scene.item("moved")}) ==
        std::vector<Box>{{{-1, -1}, {9, 1}}, {{-2, -2}, {2, 2}}});
}

TEST_CASE("A move and a scale end exactly on the line that they snap to") {
  Staged scene(R"({"s": {"kind": "scene"}, "a": {"kind": "shape", "place": {"parent": "s"}, "size": [20, 20]}})");
  const std::array items{scene.item("a")};
  const Frame frame = frame_around(scene.stage, items).value();
  const Snapper snapper{.neighbours = {Box{{50.5, 200}, {90, 300}}}, .reach = 5};
  const auto perform = [&](Gesture::Kind kind, Vec2 pointer, Gesture::Modifiers held) {
    const Gesture gesture(kind, items, frame, {10, 0}, {1, 0});
    std::vector<Guide> guides;
    return gesture.change(pointer, gesture.snapped(pointer, held, frame.local, snapper, guides)).around(frame.local);
  };
  CHECK(perform(Gesture::Kind::move, {48, 7}, {}) == Box{{30.5, -3}, {50.5, 17}});
  CHECK(perform(Gesture::Kind::move, {48, 188}, {.constrain = true}) == Box{{-10, 180}, {10, 200}});
  const Box scaled = perform(Gesture::Kind::scale, {48, 198}, {});
  CHECK((tidy(scaled.min) == Vec2{-10, -10} && tidy(scaled.max) == Vec2{50.5, 10}));
}

TEST_CASE("Points are found, added, moved and removed in a turned shape") {
  Path path{{Vec2{0, 0}, Vec2{10, 0}, Vec2{0, 10}}, true, Transform::of({{100, 0}, 90, {2, 2}})};
  CHECK(path.point_near({101, 19}, 3) == std::size_t{1});
  CHECK(!path.point_near({100, 10}, 3));
  const Path::Spot closing = path.edge_near({90, -2}, 3).value();
  path.insert(closing);
  path.move({closing.index}, {0, -4});
  CHECK(to_text(path.json()) == "[[0,0],[10,0],[0,10],[-2,5]]");
  CHECK(!path.remove({0, 1}));
  CHECK((path.remove({3}) && path.points.size() == 3));
  path.closed = false;
  CHECK(!path.edge_near({90, -2}, 3));
  CHECK((at_even_angle({}, {20, 3}) == Vec2{20, 0} && at_even_angle({}, {-9, 11}) == Vec2{-10, 10}));
  CHECK(Path::from_sketch(JsonObject{{"points", "none"}}).edges() == 0);
}

TEST_CASE("A ghost holds the cells that a change paints, and the instances that it adds or alters") {
  test::Author author;
  author.run({{"command", "put"}, {"records", *parse_json(R"({"s": {"kind": "scene"},
    "image": {"kind": "texture", "size": [32, 16]}, "tiles": {"kind": "tileset", "texture": "image"},
    "m": {"kind": "tilemap", "place": {"parent": "s"}}, "l": {"kind": "tilelayer", "place": {"parent": "m"}},
    "p": {"kind": "prefab"}, "lid": {"kind": "shape", "place": {"parent": "p"}, "size": [8, 8]},
    "i": {"kind": "instance", "place": {"parent": "s"}, "prefab": "p"}})")}});
  author.run(
      parse_json(R"({"command": "paint_tiles", "id": "l", "area": [0, 0, 9, 9], "tile": "tiles:0,0"})")->as_object());
  const auto bounds_after = [&](std::string_view step, std::string_view id) {
    const Planned planned = try_plan(author.document, plan_of(parse_json(step)->as_object())).value();
    Ghost ghost(author.document.model(), planned.change);
    const Stage& stage = ghost.stage(RecordId("s"));
    const Item* item = stage.find(id.empty() ? planned.made.at(0) : RecordId(id));
    REQUIRE((item != nullptr && ghost.shows(item->end - 1)));
    return stage.bounds(*item);
  };
  CHECK(bounds_after(R"({"command": "paint_tiles", "id": "l", "area": [2, 2, 1, 1], "tile": "tiles:1,0"})", "l") ==
        Box{{32, 32}, {48, 48}});
  CHECK(bounds_after(R"({"command": "set", "id": "m", "values": {"position": [6, 0]}})", "l") ==
        Box{{6, 0}, {150, 144}});
  CHECK(bounds_after(R"({"command": "create", "kind": "instance", "parent": "s", "values": {"prefab": "p"}})", "") ==
        Box{{-4, -4}, {4, 4}});
  CHECK(bounds_after(R"({"command": "set", "id": "lid", "values": {"size": [2, 2]}})", "i") == Box{{-1, -1}, {1, 1}});
}

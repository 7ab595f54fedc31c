// The editor's logic that needs no window.
#include "client/editor/project/gesture.hpp"

#include <catch2/catch_test_macros.hpp>

#include "client/editor/project/presence.hpp"
#include "client/editor/shell/preferences.hpp"
#include "core/base/limits.hpp"

using namespace troupe;
using namespace troupe::editor;

namespace {
/// A square in a group that is turned, mirrored and doubled, and a square beside it.
struct Scene {
  Model model = Model::from_json(parse_json(R"({"s": {"kind": "scene"},
    "g": {"kind": "group", "place": {"parent": "s"}, "position": [50, 0], "rotation": 90, "scale": [-2, 2]},
    "a": {"kind": "shape", "place": {"parent": "g"}, "position": [10, 0], "rotation": 30, "size": [20, 10]},
    "b": {"kind": "shape", "place": {"parent": "s"}, "position": [200, 0]}})")
                                     ->as_object());
  Stage stage;
  Selection selection;

  /// The frame before and after a gesture that pulls `handle` by `pull`.
  std::pair<Frame, Frame> perform(std::vector<RecordId> ids, Gesture::Kind kind, Vec2 handle, Vec2 pull) {
    selection.set(std::move(ids));
    stage.update(model, RecordId("s"));
    const Frame before = frame_around(stage, movable_items(stage, selection)).value();
    const Gesture gesture(kind, movable_items(stage, selection), before, before.at(handle), handle);
    stage.update(model, RecordId("s"), gesture.previews(model, before.at(handle) + pull, {}));
    return {before, frame_around(stage, movable_items(stage, selection)).value()};
  }
};
bool near(Vec2 a, Vec2 b) { return length(a - b) < 1e-3; }
}  // namespace

TEST_CASE_METHOD(Scene, "Handles follow the pointer inside a turned and mirrored parent") {
  for (const char* id : {"a", "g"}) {
    const auto [before, moved] = perform({RecordId(id)}, Gesture::Kind::move, {}, {7, -3});
    CHECK(near(moved.at({}), before.at({}) + Vec2{7, -3}));
    for (const Vec2 pull : {Vec2{15, 9}, Vec2{-90, 80}}) {
      const Frame scaled = perform({RecordId(id)}, Gesture::Kind::scale, {1, 1}, pull).second;
      CHECK(near(scaled.at({1, 1}), before.at({1, 1}) + pull));
      CHECK(near(scaled.at({-1, -1}), before.at({-1, -1})));
    }
    const Vec2 arm = before.at({0, -1}) - before.pivot;
    const Vec2 quarter{-arm.y, arm.x};
    const Frame turned = perform({RecordId(id)}, Gesture::Kind::rotate, {0, -1}, quarter - arm).second;
    CHECK(near(turned.at({0, -1}), before.pivot + quarter));
  }
}

TEST_CASE_METHOD(Scene, "A child of a selected group moves once and turned objects scale in proportion") {
  const auto [before, moved] = perform({RecordId("a"), RecordId("g"), RecordId("b")}, Gesture::Kind::move, {}, {5, 5});
  CHECK(near(moved.local.min, before.local.min + Vec2{5, 5}));
  const Frame scaled =
      perform({RecordId("g"), RecordId("b")}, Gesture::Kind::scale, {1, 0}, {before.local.size().x, 0}).second;
  CHECK(std::abs(scaled.local.size().y / before.local.size().y - 2) < 0.01);
}

TEST_CASE_METHOD(Scene, "Carrying objects shows what previews would and ends without a trace") {
  const auto [before, previewed] = perform({RecordId("g"), RecordId("b")}, Gesture::Kind::rotate, {0, -1}, {60, 40});
  const auto frame = [&] { return frame_around(stage, movable_items(stage, selection)).value().local; };
  stage.update(model, RecordId("s"));
  const Gesture gesture(Gesture::Kind::rotate, movable_items(stage, selection), before, before.at({0, -1}));
  stage.carry(gesture.ids(), gesture.change(before.at({0, -1}) + Vec2{60, 40}, {}));
  model.write({{RecordId("0"), JsonObject{{"kind", "camera"}, {"place", {{"parent", "s"}}}}}});
  stage.update(model, RecordId("s"));
  CHECK((near(frame().min, previewed.local.min) && near(frame().max, previewed.local.max)));
  stage.carry({}, {});
  CHECK(frame() == before.local);
  CHECK(stage.blanks().size() == 3);
  model.write({{RecordId("0"), std::nullopt}});
  stage.update(model, RecordId("s"));
  CHECK(stage.blanks() == std::unordered_set{stage.find(RecordId("s")), stage.find(RecordId("g"))});
}

TEST_CASE("Presence stays under its limit and reads any state") {
  std::vector<RecordId> ids;
  Previews previews;
  for (int i = 0; i < 5000; ++i)
    previews[ids.emplace_back(RecordId::random())] = {{"position", to_json({0.123456, 7})}};
  const Json state = presence_state({RecordId("s"), Vec2{1, 2}}, ids, previews);
  CHECK(to_text(state).size() < limits::presence_bytes - 512);
  CHECK(Presence::from_json(state).previews.size() > 200);
  const Presence odd =
      Presence::from_json(*parse_json(R"({"pointer": [1e300, 0], "view": 3, "selection": [1], "previews": {"a": 2}})"));
  CHECK((!odd.pointer && odd.view.empty() && odd.selection.empty() && odd.previews.empty()));
}

TEST_CASE("Ten people get ten colours") {
  std::set<std::string> colors;
  for (const auto& [name, color] : colors_for({{false, "a"},
                                               {false, "k"},
                                               {false, "u"},
                                               {false, "b"},
                                               {false, "l"},
                                               {false, "v"},
                                               {false, "c"},
                                               {false, "m"},
                                               {false, "w"},
                                               {false, "d"}}))
    colors.insert(color.text());
  CHECK(colors.size() == 10);
}

TEST_CASE("A damaged layout still holds every panel once") {
  const Preferences read = Preferences::from_json(
      *parse_json(R"({"scale": 900, "left": {"size": -4, "tabs": ["Console", "Console", "Radar", 3]}, "right": 7})"));
  CHECK(read.docks[0].tabs == std::vector<std::string>{"Console", "Outliner", "Activity", "History"});
  CHECK(read.docks[2].tabs == std::vector<std::string>{"Assets", "Library", "Problems", "Trash", "Conflicts"});
  CHECK((read.scale == 3 && read.docks[0].size == 100));
  CHECK(Preferences::from_json(read.json()) == read);
}

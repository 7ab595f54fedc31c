#include <random>

#include "core/scene/hit_test.hpp"
#include "core/scene/typesetter.hpp"
#include "tests/core/render/pictures.hpp"
#include "tests/core/scene/test_scene.hpp"

namespace troupe::test {
namespace {

std::string described(const Stage& stage) {
  std::string text = ids(stage.drawing_order()) + '\n';
  const auto name = [](const Item* item) { return item == nullptr ? "" : item->record->id.text(); };
  for (const Item* item : stage.items()) {
    const auto* sprite = std::get_if<SpriteLook>(&item->look);
    text += fmt::format("{} {} in {} of {} [{}, {}) at {} {} to {} {} {} {} {} clip {} on {} showing {}\n", name(item),
                        fmt::ptr(item->stored().record), name(item->parent), name(item->instance), item->index,
                        item->end, item->world.origin.x, item->world.origin.y, item->bounds.max.x, item->bounds.max.y,
                        item->visible, item->draws, stage.blanks().contains(item), name(item->clip), item->render_layer,
                        sprite == nullptr ? 0 : sprite->texture->pictures.size());
  }
  return text + std::to_string(stage.blanks().size());
}

/// Any record may go anywhere, so this makes cycles and orphans too.
Model::Write random_write(const Model& model, const RecordId& id, std::mt19937& random) {
  const Record* old = model.find(id);
  JsonObject values = old == nullptr ? JsonObject() : old->values;
  const auto other = [&] { return random() % 4 == 0 ? std::string("level") : fmt::format("r{}", random() % 14); };
  const auto edit = old == nullptr ? 0 : random() % 9;
  if (edit == 8) return {id, std::nullopt};
  if (edit == 0) values["kind"] = std::array{"sprite", "group", "shape", "texture", "later"}[random() % 5];
  if (edit <= 2) values["place"] = Place{RecordId(other()), fmt::format("a{}", random() % 5), RecordId("level")}.json();
  if (edit == 0 || edit == 3) values["texture"] = other();
  if (edit == 4) values["position"] = JsonArray{random() % 50, random() % 50};
  if (edit == 5) values["size"] = JsonArray{random() % 50, random() % 50};
  if (edit == 6) values["visible"] = random() % 3 != 0;
  if (edit == 7) values["deleted"] = std::array<Json, 4>{true, "undone", false, false}[random() % 4];
  return {id, canonical(values).as_object()};
}

/// Keeps most records where their kind belongs, so that prefabs, frames and animations are in use.
Model::Write random_level_write(const Model& model, std::mt19937& random) {
  const auto any = [&](std::string_view kind, unsigned count) { return fmt::format("{}{}", kind, random() % count); };
  const auto pair = [&](unsigned most) { return JsonArray{random() % most, random() % most}; };
  const auto one_of = [&](std::initializer_list<std::string> texts) { return texts.begin()[random() % texts.size()]; };
  const RecordId id(one_of({any("r", 12), any("r", 12), any("r", 12), any("prefab", 3), any("frame", 4), "folder0",
                            "texture0", "animation0"}));
  const std::string kind = id.text().substr(0, id.text().find_first_of("0123456789"));
  const Record* old = model.find(id);
  JsonObject values = old == nullptr ? JsonObject() : old->values;
  const auto edit = old == nullptr ? 0 : random() % 14;
  if (edit == 13 && random() % 3 == 0) return {id, std::nullopt};
  if (edit == 0) {
    values["kind"] = kind == "r" ? one_of({"sprite", "sprite", "instance", "instance", "clip", "tilelayer"}) : kind;
  }
  if (edit <= 1) {
    std::string parent = one_of({"", "folder0"});
    if (kind == "frame" || kind == "animation") parent = "texture0";
    if (kind == "r") parent = one_of({"level", any("prefab", 3), any("r", 12)});
    values["place"] = Place{RecordId(parent), any("a", 5), RecordId(kind == "r" ? "level" : "")}.json();
  }
  if (edit == 0 || edit == 2) values["texture"] = one_of({"texture0", any("frame", 4), "animation0"});
  if (edit == 0 || edit == 3) values["prefab"] = any("prefab", 3);
  if (edit == 4) values["position"] = pair(50);
  if (edit == 5) values["size"] = pair(50);
  if (edit == 6) values["override/" + any("r", 12) + "/position"] = pair(50);
  if (edit == 7) values["deleted"] = std::array<Json, 5>{true, "undone", false, false, false}[random() % 5];
  if (edit == 8) values["z"] = random() % 2;
  if (edit == 9) values["sortY"] = random() % 2 == 0;
  if (edit == 10) values[one_of({"parallax", "pivot"})] = pair(3);
  if (edit == 11) values[one_of({"renderLayer", "first", "last"})] = any("frame", 4);
  if (edit == 12) values["sortLine"] = random() % 40;
  return {id, canonical(values).as_object()};
}

TEST_CASE("A stage that follows random edits to prefabs and frames and orders equals one built afresh") {
  std::size_t inner_items = 0;
  for (unsigned seed = 0; seed < 12; ++seed) {
    std::mt19937 random(seed);
    TestScene scene;
    scene.set("level", seed % 2 == 0 ? R"({"sortY": true})" : "{}");
    Stage following;
    const RecordId root(seed % 4 == 3 ? "prefab0" : "level");
    for (int step = 0; step < 250; ++step) {
      for (auto count = random() % 4; count > 0; --count) scene.model.write({random_level_write(scene.model, random)});
      Previews previews;
      if (random() % 2 == 0) {
        previews[RecordId(fmt::format("r{}", random() % 12))] =
            json_object(R"({"position": [7, 9], "override/r1/position": [3, 4], "override/r2/position": null})");
      }
      const Vec2 center{step % 20 < 10 ? 0.0 : 4.0, 8};
      following.update(scene.model, root, previews);
      following.look_from(center);
      Stage fresh;
      fresh.look_from(center);
      fresh.update(scene.model, root, previews);
      CAPTURE(seed, step);
      REQUIRE(described(following) == described(fresh));
      for (const Item* item : fresh.items()) inner_items += item->instance != nullptr ? 1 : 0;
    }
  }
  CHECK(inner_items > 1000);
}

TEST_CASE("A stage that follows random edits equals one built afresh") {
  for (unsigned seed = 0; seed < 30; ++seed) {
    std::mt19937 random(seed);
    TestScene scene;
    Stage following;
    const RecordId root(seed % 3 == 0 ? "r0" : "level");
    for (int step = 0; step < 150; ++step) {
      for (auto count = random() % 5; count > 0; --count) {
        scene.model.write({random_write(scene.model, RecordId(fmt::format("r{}", random() % 14)), random)});
      }
      Previews previews;
      if (random() % 2 == 0)
        previews[RecordId(fmt::format("r{}", random() % 14))] = json_object(R"({"position": [7, 9], "size": null})");
      following.update(scene.model, root, previews);
      Stage fresh;
      fresh.update(scene.model, root, previews);
      CAPTURE(seed, step);
      REQUIRE(described(following) == described(fresh));
    }
  }
}

TEST_CASE("Transform and tint and the two flags pass down the tree") {
  TestScene scene;
  scene.add("group", "group", R"({"position": [100, 0], "scale": [2, 2], "opacity": 0.5, "locked": true})");
  scene.add("box", "shape", R"({"position": [10, 5], "size": [4, 2], "tint": "#ff0000"})", "group");
  scene.add("far", "shape", R"({"position": [900, 0], "visible": false})", "group");
  CHECK(scene.item("box").bounds == Box{{116, 8}, {124, 12}});
  CHECK(scene.item("box").tint == Color{255, 0, 0, 128});
  CHECK(scene.item("box").locked);
  CHECK_FALSE(scene.item("group").draws);
  CHECK(scene.stage().bounds() == scene.item("box").bounds);
  scene.set("group", R"({"visible": false})");
  CHECK_FALSE(scene.item("box").visible);
  CHECK(scene.stage().bounds().empty());
}

TEST_CASE("A sprite follows the size of its texture") {
  TestScene scene;
  scene.add("hero", "sprite", R"({"texture": "art", "pivot": [0, 0], "scale": [3, 1]})");
  CHECK(scene.item("hero").local.size() == missing_texture_size);
  scene.add_texture("art", four_colors());
  CHECK(scene.item("hero").bounds == Box{{0, 0}, {6, 2}});
  scene.set("art", R"({"size": [10, 20]})");
  CHECK(scene.item("hero").bounds == Box{{0, 0}, {30, 20}});
}

TEST_CASE("A preview shows until it ends and cannot change the tree") {
  TestScene scene;
  scene.add("box", "shape", R"({"position": [1, 2]})");
  const auto previewed = [&](std::string_view keys) {
    return scene.item("box", {{RecordId("box"), json_object(keys)}});
  };
  CHECK(previewed(R"({"position": [5, 6]})").world.origin == Vec2{5, 6});
  CHECK(previewed(R"({"position": null})").world.origin == Vec2{0, 0});
  CHECK(previewed(R"({"position": [1e300, "x"], "kind": "group", "deleted": true, "place": 3})").draws);
  CHECK(scene.item("box").world.origin == Vec2{1, 2});
}

TEST_CASE("An update says when nothing on the stage changed") {
  TestScene scene;
  scene.add("other", "scene", "{}", "");
  Stage stage;
  CHECK(stage.update(scene.model, RecordId("level")));
  scene.set("other", R"({"name": "Elsewhere"})");
  CHECK_FALSE(stage.update(scene.model, RecordId("level")));
  scene.set("level", R"({"deleted": true})");
  CHECK(stage.update(scene.model, RecordId("level")));
  CHECK(stage.items().empty());
}

TEST_CASE("A very deep tree whose scale overflows leaves finite bounds") {
  constexpr int depth = 30'000;
  JsonObject records{{"0", JsonObject{{"kind", "scene"}}}};
  for (int i = 1; i <= depth; ++i) {
    records[std::to_string(i)] = {
        {"kind", "sprite"}, {"scale", {1e6, 1e6}}, {"place", Place{RecordId(std::to_string(i - 1)), "a0", {}}.json()}};
  }
  const Model model = Model::from_json(records);
  Stage stage;
  stage.update(model, RecordId("0"));
  REQUIRE(stage.items().size() == depth + 1);
  CHECK_FALSE(stage.items().back()->draws);
  CHECK(std::isfinite(stage.bounds().size().x));
}

TEST_CASE("A click finds shapes by their outline and front first") {
  TestScene scene;
  scene.add("ring", "shape", R"({"shape": "ellipse", "size": [100, 100], "fill": "#00000000", "strokeWidth": 4})");
  scene.add("notch", "shape", R"({"shape": "polygon", "points": [[0, 0], [60, 0], [60, 60], [30, 10], [0, 60]]})");
  scene.add("flat", "shape", R"({"scale": [0, 1]})");
  scene.add("hidden", "shape", R"({"visible": false})");
  CHECK(ids(items_at(scene.stage(), {49, 5})) == "notch ring");
  CHECK(ids(items_at(scene.stage(), {30, 25})).empty());
  CHECK(ids(items_at(scene.stage(), {-55, 0})).empty());
  CHECK(ids(items_at(scene.stage(), {-55, 0}, 4)) == "ring");
  CHECK(ids(touching(scene.stage(), {{-10, -10}, {5, 5}})) == "notch");
  CHECK(ids(touching(scene.stage(), {{-50, -50}, {-42, -42}})).empty());
  CHECK(ids(touching(scene.stage(), {{-99, -99}, {99, 99}})) == "ring notch");
}

TEST_CASE("A click passes through the clear pixels of a sprite") {
  TestScene scene;
  scene.add_texture("art", four_colors());
  scene.add("hero", "sprite", R"({"texture": "art", "scale": [10, 10]})");
  CHECK(ids(items_at(scene.stage(), {5, 5}, 0, scene.images())).empty());
  CHECK(ids(items_at(scene.stage(), {2, 5}, 3, scene.images())) == "hero");
  CHECK(ids(items_at(scene.stage(), {5, 5})) == "hero");
  scene.set("hero", R"({"flipX": true})");
  CHECK(ids(items_at(scene.stage(), {5, 5}, 0, scene.images())) == "hero");
  CHECK(ids(items_at(scene.stage(), {-5, 5}, 0, scene.images())).empty());
}

TEST_CASE("Text wraps at spaces and cuts only a word that is too long") {
  const Typesetter typesetter;
  const double word = typesetter.set({.text = "meadow"}).box.size().x;
  const TextBlock wrapped = typesetter.set({.text = "meadow meadow", .wrap_width = word * 1.7});
  CHECK(wrapped.lines == 2);
  CHECK(wrapped.glyphs.at(6).origin.x == 0);
  CHECK(typesetter.set({.text = "meadow", .wrap_width = 1}).lines == 6);
  CHECK(typesetter.set({.text = "a\r\n\r\nb\rc"}).lines == 4);
  CHECK(typesetter.set({.text = ""}).lines == 1);
}

TEST_CASE("Text is kerned and aligned") {
  const Typesetter typesetter;
  const auto width = [&](const char* text) { return typesetter.set({.text = text}).box.size().x; };
  CHECK(width("AV") < width("A") + width("V"));
  CHECK(typesetter.set({.text = "A", .align = 1, .wrap_width = 200}).glyphs.at(0).origin.x == 200 - width("A"));
  CHECK(typesetter.set({.text = "A", .pivot = {0.5, 0.5}}).box.center() == Vec2{0, 0});
}

}  // namespace
}  // namespace troupe::test

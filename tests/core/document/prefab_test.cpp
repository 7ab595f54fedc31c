// Prefabs, overrides and typed custom properties, through the commands.
#include "core/document/prefab.hpp"

#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/commands/references.hpp"
#include "core/commands/validate.hpp"
#include "tests/core/document/author.hpp"

using namespace troupe;
using namespace troupe::test;
using Catch::Matchers::ContainsSubstring;

namespace {

/// The instance "Lamp" at 100,50 in "Level", of a prefab that holds "Post" and, in that, "Bulb".
struct Lamps {
  Author ada{1};
  Author ben{2};
  RecordId level = ada.create("scene", "Level");
  RecordId post = ada.create("shape", "Post", level);
  RecordId bulb = ada.create("shape", "Bulb", post);
  RecordId lamp;
  RecordId prefab;

  Lamps() {
    ada.set(post, "position", JsonArray{100, 50});
    ada.set(bulb, "position", JsonArray{0, -40});
    const Planned made = ada.run(
        {{"command", "make_prefab"}, {"ids", JsonArray{Json(post.text())}}, {"name", "Lamp"}, {"prefabAs", "$prefab"}});
    lamp = made.made.at(0);
    prefab = made.aliases.at("$prefab");
    exchange(ada, ben);
  }

  static Result<Planned> place(Author& author, const RecordId& of, const RecordId& parent) {
    return author.attempt(plan_of({{"command", "create"},
                                   {"kind", "instance"},
                                   {"parent", parent.text()},
                                   {"values", JsonObject{{"prefab", of.text()}}}}));
  }
  std::string refusal(const RecordId& id, JsonObject values) {
    return ada.attempt(plan_of({{"command", "set"}, {"id", id.text()}, {"values", std::move(values)}})).error().message;
  }
  std::string fill_of_bulb(const RecordId& instance) {
    return expand(ada.document.model(), ada[instance]).objects.back().record.get(props::fill).text();
  }
  std::string problems() {
    std::string text;
    for (const Problem& problem : validate(ada.document.model(), [](std::string_view) { return true; }))
      text += problem.message;
    return text;
  }
};

}  // namespace

TEST_CASE_METHOD(Lamps, "Making a prefab leaves everything where it was and can be undone") {
  CHECK(outline(ada) == "Level(Lamp) Lamp(Post(Bulb))");
  CHECK(ada[post].get(props::position) == Vec2{});
  CHECK(expand(ada.document.model(), ada[lamp]).objects.back().record.world().origin == Vec2{100, 10});
  REQUIRE(ada.undo());
  CHECK(outline(ada) == "Level(Post(Bulb))");
  CHECK(ada[bulb].world().origin == Vec2{100, 10});
}

TEST_CASE_METHOD(Lamps, "Undo leaves a prefab whole once someone else has made an instance of it") {
  REQUIRE(place(ben, prefab, level));
  exchange(ada, ben);
  CHECK_THAT(ada.undo()->left.at(0), ContainsSubstring("has other instances"));
  CHECK(outline(ada) == "Level(Lamp Instance) Lamp(Post(Bulb))");
}

TEST_CASE_METHOD(Lamps, "An override wins over its prefab until it is reset or applied") {
  const RecordId other = place(ada, prefab, level)->made.at(0);
  const std::string key = OverrideKey{bulb.text(), "fill"}.text();
  ada.set(bulb, "fill", "#ff0000");
  CHECK(ada.set(lamp, key, "#FF0000").change.empty());
  ada.set(lamp, key, "#ffffff");
  ada.set(bulb, "fill", "#00ff00");
  CHECK(fill_of_bulb(lamp) == "#ffffff");
  CHECK(fill_of_bulb(other) == "#00ff00");
  ada.set(lamp, key, nullptr);
  CHECK(fill_of_bulb(lamp) == "#00ff00");

  ada.set(lamp, key, "#0000ff");
  ada.run({{"command", "apply_overrides"}, {"id", lamp.text()}});
  CHECK(fill_of_bulb(other) == "#0000ff");
  CHECK_FALSE(ada[lamp].values.contains(key));
  CHECK_THAT(refusal(lamp, {{key, 3}}), ContainsSubstring("must be a colour"));
  CHECK_THAT(refusal(lamp, {{key + "l", 3}}), ContainsSubstring(R"(Did you mean "fill"?)"));
  CHECK_THAT(refusal(lamp, {{OverrideKey{level.text(), "name"}.text(), "x"}}), ContainsSubstring("overrides nothing"));
}

TEST_CASE_METHOD(Lamps, "Overrides reach into nested prefabs and the outermost wins") {
  const RecordId street =
      ada.run({{"command", "make_prefab"}, {"ids", JsonArray{Json(lamp.text())}}, {"name", "Street"}}).made.at(0);
  const std::string inner = OverrideKey{bulb.text(), "fill"}.text();
  const std::string outer = OverrideKey{lamp.text() + '.' + bulb.text(), "fill"}.text();
  ada.set(lamp, inner, "#111111");
  CHECK(fill_of_bulb(street) == "#111111");
  CHECK(inherited_value(ada.document.model(), ada[street], outer) == "#111111");
  ada.set(street, outer, "#222222");
  CHECK(fill_of_bulb(street) == "#222222");

  SECTION("Applying changes only the outer prefab") {
    ada.run({{"command", "apply_overrides"}, {"id", street.text()}});
    CHECK(ada[lamp].values.at(inner) == "#222222");
    CHECK_FALSE(ada[bulb].values.contains("fill"));
  }
  SECTION("Unpacking keeps the nested instance with its overrides") {
    ada.create("group", "Own", street);
    const Record& group = ada[ada.run({{"command", "unpack"}, {"ids", JsonArray{Json(street.text())}}}).made.at(0)];
    CHECK(outline(ada[level].children) == "Street(Lamp Own)");
    CHECK(fill_of_bulb((*group.children.begin())->id) == "#222222");
    CHECK(group.get(props::position) == Vec2{100, 50});
  }
}

TEST_CASE_METHOD(Lamps, "A prefab cannot go inside itself and a cycle made by two people is cut and reported") {
  CHECK_THAT(place(ada, prefab, post).error().message, ContainsSubstring("inside itself"));
  CHECK_FALSE(ada.attempt(plan_of({{"command", "move"}, {"id", lamp.text()}, {"parent", prefab.text()}})));
  const RecordId house = ada.create("prefab", "House");
  exchange(ada, ben);
  REQUIRE(place(ada, house, prefab));
  const RecordId closing = place(ben, prefab, house)->made.at(0);
  exchange(ada, ben);
  const Expansion expansion = expand(ada.document.model(), ada[lamp]);
  CHECK(expansion.cycle);
  CHECK(expansion.objects.size() == 4);
  CHECK_THAT(problems(), ContainsSubstring("a prefab that is inside itself"));
  ada.set(bulb, "rotation", 5);
  ada.remove(closing);
  CHECK(problems().empty());
}

TEST_CASE_METHOD(Lamps, "Prefabs that double at every level stop at the limit") {
  RecordId inner = prefab;
  for (int doubling = 0; doubling < 40; ++doubling) {
    const RecordId outer = ada.create("prefab", "Twice");
    for (int copy = 0; copy < 2; ++copy) REQUIRE(place(ada, inner, outer));
    inner = outer;
  }
  const Expansion expansion = expand(ada.document.model(), ada[place(ada, inner, level)->made.at(0)], {}, 500);
  CHECK(expansion.cut_short);
  CHECK(expansion.objects.size() == 500);
}

TEST_CASE_METHOD(Lamps, "A custom property is held to its type and a reference follows a duplicate") {
  const RecordId door = ada.create("group", "Door", level);
  const RecordId key = ada.create("group", "Key", door);
  ada.run({{"command", "set"},
           {"id", door.text()},
           {"values", JsonObject{{"property/opener", key.text()},
                                 {"propertyType/opener", "reference"},
                                 {"property/lives", 3},
                                 {"propertyType/lives", "int"}}}});
  CHECK_THAT(refusal(door, {{"property/lives", 2.5}}), ContainsSubstring("a whole number"));
  CHECK_THAT(refusal(door, {{"property/opener", "nothing"}}), ContainsSubstring("no record's id"));
  CHECK_THAT(refusal(door, {{"propertyType/lives", "integer"}}), ContainsSubstring(R"(Did you mean "int"?)"));
  const Record& copy = ada[ada.run({{"command", "duplicate"}, {"ids", JsonArray{Json(door.text())}}}).made.at(0)];
  CHECK(copy.values.at("property/opener").as_string() == (*copy.children.begin())->id.text());
  const Record* used = &ada[key];
  CHECK(uses_of(ada.document.model(), std::span(&used, 1)).at(0).key == "property/opener");
  ada.remove(key);
  CHECK(problems() == R"("Door" has a "property/opener" that is deleted or missing.)");
}

TEST_CASE_METHOD(Lamps, "A sprite takes its pivot from its frame and texture and can still choose the default") {
  const RecordId texture = ada.create("texture", "Hero");
  const RecordId sprite = ada.create("sprite", "Hero", level);
  ada.set(sprite, "texture", Json(ada.create("frame", "Idle", texture).text()));
  ada.set(texture, "pivot", JsonArray{0.5, 1});
  CHECK(as_vec2(&value_of(ada.document.model(), ada[sprite], "pivot")) == Vec2{0.5, 1});
  ada.set(sprite, "pivot", JsonArray{0.5, 0.5});
  CHECK(as_vec2(&value_of(ada.document.model(), ada[sprite], "pivot")) == Vec2{0.5, 0.5});
}

TEST_CASE_METHOD(Lamps, "An object keeps its name as an instance when an asset has that name already") {
  const RecordId second = ada.create("shape", "Lamp", level);
  const Planned made =
      ada.run({{"command", "make_prefab"}, {"ids", JsonArray{Json(second.text())}}, {"prefabAs", "$prefab"}});
  CHECK(ada[made.made.at(0)].title() == "Lamp");
  CHECK(ada[made.aliases.at("$prefab")].title() == "Lamp prefab");
}

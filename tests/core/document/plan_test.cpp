#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/document/change_text.hpp"
#include "tests/core/document/author.hpp"

using namespace troupe;
using namespace troupe::test;
using Catch::Matchers::ContainsSubstring;

namespace {
Json plan(std::string_view steps) {
  return parse_json(fmt::format(R"({{"steps": [{{"command": "create", "as": "$level", "kind": "scene", "name": "L"}},
      {{"command": "create", "as": "$box", "kind": "shape", "name": "Box", "parent": "$level"}}, {}]}})",
                                steps))
      .value();
}
}  // namespace

TEST_CASE("A plan is one change and an alias counts only where an id is expected") {
  Author author;
  const auto planned = author.attempt(plan(R"({"command": "set", "id": "$box", "values": {"name": "$level"}})"));
  REQUIRE(planned);
  CHECK(outline(author) == "L($level)");
  CHECK(author[planned->aliases.at("$box")].place.home == planned->aliases.at("$level"));
  CHECK(author.sent.size() == 1);
  CHECK(planned->change.label == R"(Add "L" and 2 more steps)");
  CHECK(Change::from_json(*parse_json(to_text(planned->change.json())))->json() == planned->change.json());
  CHECK(change_text(planned->change) == to_text(planned->change.json()));
  CHECK(change_text({}) == R"({"label":"","records":{}})");
}

TEST_CASE("A wrong step fails the whole plan and says what would be right") {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {R"({"command": "set", "id": "$box", "values": {"postion": [1, 2]}})", R"(Did you mean "position"?)"},
      {R"({"command": "set", "id": "$box", "values": {"opacity": 2}})", "a number from 0 to 1, not 2"},
      {R"({"command": "set", "id": "$box", "values": {"shape": "star"}})", R"(one of "rectangle")"},
      {R"({"command": "set", "id": "$box", "values": {"name": "a\u0000b"}})", "NUL"},
      {R"({"command": "set", "id": "$box", "values": {"rotation": 1e999}})", "not finite"},
      {R"({"command": "set", "id": "$box", "values": {"place": {}}})", R"(use the "move" command)"},
      {R"({"command": "set", "id": "$box", "value": {}})", R"(Did you mean "values"?)"},
      {R"({"command": "set", "id": "$nothing", "values": {}})", "no earlier step"},
      {R"({"command": "set", "values": {}})", R"("id" is missing)"},
      {R"({"command": "crate"})", R"(Did you mean "create"?)"},
      {R"({"command": "create", "kind": "spirte"})", R"(Did you mean "sprite"?)"},
      {R"({"command": "create", "kind": "sprite"})", R"(needs a "parent")"},
      {R"({"command": "create", "kind": "scene", "parent": "$box"})", "top level"},
      {R"({"command": "create", "kind": "scene", "as": "$box"})", "already has"},
      {R"({"command": "create", "kind": "sprite", "parent": "$box", "values": {"texture": "$box"}})", "is a shape"},
      {R"({"command": "move", "id": "$box", "parent": "$box"})", "inside itself"},
      {R"({"command": "move", "id": "$box", "parent": null})", R"(needs a "parent")"},
      {R"({"command": "delete", "ids": "$box"})", "a list of ids"},
      {"7", "must be an object"}};
  Author author;
  for (const auto& [step, advice] : cases) {
    const auto planned = author.attempt(plan(step));
    REQUIRE_FALSE(planned);
    CHECK_THAT(planned.error().message, ContainsSubstring("Step 3") && ContainsSubstring(std::string(advice)));
    CHECK(author.document.model().records().empty());
  }
}

TEST_CASE("Defaults are left out and a write that changes nothing is no change") {
  Author author;
  const RecordId shape = author.create("shape", "A", author.create("scene", "S"));
  CHECK(author.set(shape, "position", JsonArray{3, 4}).change.label == R"(Move "A")");
  CHECK(author.set(shape, "position", JsonArray{3.0, 4.0}).change.empty());
  author.set(shape, "position", JsonArray{0, 0});
  author.set(shape, "fill", "#FFFFFFFF");
  CHECK(author[shape].values.size() == 3);
}

TEST_CASE("Reparenting can keep an object where it is in the scene") {
  Author author;
  const RecordId scene = author.create("scene", "S");
  const RecordId group = author.create("group", "G", scene);
  const RecordId shape = author.create("shape", "A", scene);
  author.set(group, "rotation", 90);
  author.set(group, "scale", JsonArray{2, 2});
  author.set(shape, "position", JsonArray{10, 0});
  const Transform world = author[shape].world();
  author.move(shape, group);
  CHECK(author[shape].get(props::position) == Vec2{0, -5});
  CHECK(author[shape].world() == world);
}

TEST_CASE("A duplicate stands in front of its original with a new name and its own children") {
  Author author;
  const RecordId scene = author.create("scene", "S");
  const RecordId group = author.create("group", "Crate", scene);
  const RecordId lid = author.create("shape", "Lid", group);
  author.create("shape", "Crate 2", scene);
  const Planned planned =
      author.run({{"command", "duplicate"}, {"ids", JsonArray{lid.text(), group.text()}}, {"offset", JsonArray{8, 8}}});
  CHECK(outline(author) == "S(Crate(Lid) Crate 3(Lid) Crate 2)");
  CHECK(author[planned.made.at(0)].get(props::position) == Vec2{8, 8});
}

TEST_CASE("Putting records keeps ids and unknown keys and rewrites only what differs") {
  Author author;
  JsonObject records = parse_json(R"({"b": {"kind": "portal", "to": [1], "place": {"parent": "a", "order": "a0"}},
      "a": {"kind": "scene", "name": "S", "background": "#262a34", "weather": "rain"}})")
                           ->as_object();
  author.run({{"command", "put"}, {"records", records}});
  CHECK(outline(author) == "S(portal)");
  CHECK(to_text(author[RecordId("a")].values) == R"({"kind":"scene","name":"S","weather":"rain"})");
  records["a"].as_object().erase("weather");
  const Change change = author.run({{"command", "put"}, {"records", records}}).change;
  REQUIRE(change.records.size() == 1);
  CHECK(change.records[0].keys.size() == 1);
}

TEST_CASE("A short plan of copies stops once they outgrow a document") {
  Author author;
  const RecordId scene = author.create("scene", "S");
  author.set(author.create("group", "G", scene), "property/large", Json(std::string(limits::mebibyte, 'x')));
  const Json step = JsonObject{{"command", "duplicate"}, {"ids", JsonArray{Json(scene.text())}}};
  const auto planned = try_plan(author.document, JsonObject{{"steps", JsonArray(200, step)}});
  REQUIRE_FALSE(planned);
  CHECK_THAT(planned.error().message, ContainsSubstring("Step 64") && ContainsSubstring("67108864"));
  CHECK(outline(author) == "S(G)");
}

TEST_CASE("Plans stop at the limits of depth and length") {
  Author author;
  RecordId parent = author.create("scene", "S");
  for (std::size_t depth = 2; depth <= limits::tree_depth; ++depth) parent = author.create("group", "G", parent);
  const Json deeper = plan_of({{"command", "create"}, {"kind", "group"}, {"parent", parent.text()}});
  CHECK_THAT(author.attempt(deeper).error().message, ContainsSubstring("limit of 256"));
  CHECK_THAT(author.attempt(JsonObject{{"steps", JsonArray(10'001)}}).error().message, ContainsSubstring("10000"));
}

TEST_CASE("Whole records cannot be put deeper than the tree may be") {
  Author author;
  JsonObject records{{"r0", JsonObject{{"kind", "scene"}}}};
  const auto put = [&] { return try_plan(author.document, plan_of({{"command", "put"}, {"records", records}})); };
  const auto deepen = [&] {
    const Place place{RecordId(fmt::format("r{}", records.size() - 1)), "a0"};
    records.emplace(fmt::format("r{}", records.size()), JsonObject{{"kind", "group"}, {"place", place.json()}});
  };
  while (records.size() < limits::tree_depth) deepen();
  CHECK(put());
  deepen();
  CHECK(put().error().message.contains("deeper in the tree than the limit of 256"));
}

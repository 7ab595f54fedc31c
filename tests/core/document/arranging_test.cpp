#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/commands/arranging/clipping.hpp"
#include "core/document/grid.hpp"
#include "core/schema/drawing_properties.hpp"
#include "tests/core/document/author.hpp"

using namespace troupe;
using namespace troupe::test;
using Catch::Matchers::ContainsSubstring;

namespace {

struct Project : Author {
  Planned step(std::string_view json) { return run(parse_json(json).value().as_object()); }
  void put(std::string_view records) { run({{"command", "put"}, {"records", parse_json(records).value()}}); }
  const Record& at(std::string_view id) { return (*this)[RecordId(id)]; }

  std::string refusal(const JsonObject& given) {
    const std::string before = document.model().hash();
    const auto planned = attempt(plan_of(given));
    CHECK(document.model().hash() == before);
    return planned ? "" : planned.error().message;
  }
  std::string refusal(const char* json) { return refusal(parse_json(json).value().as_object()); }

  JsonObject copy(std::initializer_list<std::string_view> ids) {
    std::vector<const Record*> records;
    for (const std::string_view id : ids) records.push_back(&at(id));
    return Clipping::parse(Clipping{copied_records(document.model(), records)}.text().value()).value().records;
  }
  const Record& paste(const JsonObject& records, std::string_view parent) {
    return (*this)[run({{"command", "paste"}, {"records", records}, {"parent", parent}}).made.at(0)];
  }
};

/// "A" and "B" stand in a group that is turned and doubled, and "C" beside it.
struct Level : Project {
  Level() {
    put(R"({"s": {"kind": "scene", "name": "S"},
      "g": {"kind": "group", "name": "G", "place": {"parent": "s", "order": "a0"}, "position": [50, 0], "rotation": 90,
            "scale": [2, 2], "opacity": 0.5, "z": 3, "renderLayer": "far"},
      "a": {"kind": "shape", "name": "A", "place": {"parent": "g", "order": "a0"}, "position": [10, 0], "size": [20, 10],
            "opacity": 0.5, "z": 1},
      "b": {"kind": "shape", "name": "B", "place": {"parent": "g", "order": "a1"}, "position": [40, -50], "size": [4, 4]},
      "c": {"kind": "shape", "name": "C", "place": {"parent": "s", "order": "a1"}, "position": [400, 0], "size": [40, 40]}})");
  }
};

/// A scene with an instance, a tile layer and a sprite, which between them need one texture, a tileset and a prefab.
struct Furnished : Project {
  Furnished() {
    put(R"({"s": {"kind": "scene", "name": "S"},
      "image": {"kind": "texture", "name": "Image", "size": [32, 16], "source/path": "image.png"},
      "unused": {"kind": "texture", "name": "Unused"},
      "half": {"kind": "frame", "name": "Half", "place": {"parent": "image"}},
      "tiles": {"kind": "tileset", "name": "Tiles", "texture": "image"},
      "chest": {"kind": "prefab", "name": "Chest"},
      "lid": {"kind": "sprite", "name": "Lid", "place": {"parent": "chest"}, "texture": "half"},
      "i": {"kind": "instance", "name": "I", "place": {"parent": "s", "order": "a0"}, "prefab": "chest",
            "override/lid/opacity": 0.5, "property/opens": "l", "propertyType/opens": "reference"},
      "m": {"kind": "tilemap", "name": "M", "place": {"parent": "s", "order": "a1"}, "cellSize": [8, 8], "position": [5, 5]},
      "l": {"kind": "tilelayer", "name": "L", "place": {"parent": "m"}}})");
    step(R"({"command": "paint_tiles", "id": "l", "area": [-1, 0, 2, 1], "tile": "tiles:1,0"})");
  }
};

bool alike(const Transform& a, const Transform& b) {
  return length(a.x - b.x) + length(a.y - b.y) + length(a.origin - b.origin) < 1e-4;
}

}  // namespace

TEST_CASE_METHOD(Level, "Grouping and ungrouping leave objects where they are and as they look") {
  const Transform a = at("a").world();
  const Transform c = at("c").world();
  const RecordId made = step(R"({"command": "group", "ids": ["c", "a"]})").made.at(0);
  CHECK(outline(at("s").children) == "G(B) Group(A C)");
  CHECK((alike(at("a").world(), a) && alike(at("c").world(), c)));
  CHECK(
      (at("a").get(props::opacity) == 0.25 && at("a").get(props::z) == 4 && at("a").get(props::render_layer) == "far"));

  const Transform b = at("b").world();
  const Planned freed = run({{"command", "ungroup"}, {"ids", JsonArray{Json("g"), Json(made.text())}}});
  CHECK(outline(at("s").children) == "B A C");
  CHECK(freed.made.size() == 3);
  CHECK((alike(at("a").world(), a) && alike(at("b").world(), b) && at("b").get(props::opacity) == 0.5));
  REQUIRE((undo() && undo()));
  CHECK(outline(at("s").children) == "G(A B) C");
  CHECK(at("a").get(props::opacity) == 0.5);
}

TEST_CASE_METHOD(Level, "What cannot be grouped or ungrouped as it is gets a reason") {
  put(R"({"t": {"kind": "scene"}, "d": {"kind": "shape", "place": {"parent": "t"}},
          "m": {"kind": "tilemap", "place": {"parent": "s"}}, "l": {"kind": "tilelayer", "place": {"parent": "m"}}})");
  CHECK_THAT(refusal(R"({"command": "group", "ids": ["c", "d"]})"), ContainsSubstring("not in the same scene"));
  CHECK_THAT(refusal(R"({"command": "group", "ids": ["s"]})"), ContainsSubstring("must name objects"));
  CHECK_THAT(refusal(R"({"command": "group", "ids": []})"), ContainsSubstring("at least 1 object"));
  CHECK_THAT(refusal(R"({"command": "group", "ids": ["c", "l"]})"), ContainsSubstring("cannot leave the tilemap"));
  CHECK_THAT(refusal(R"({"command": "ungroup", "ids": ["c"]})"), ContainsSubstring("Only a group"));
  set(RecordId("g"), "scale", to_json({1, 3}));
  set(RecordId("a"), "rotation", 30);
  CHECK_THAT(refusal(R"({"command": "ungroup", "ids": ["g"]})"), ContainsSubstring("change its shape"));
}

TEST_CASE_METHOD(Level, "Ungrouping many objects keeps their order and short keys") {
  step(R"({"command": "duplicate", "ids": ["b"], "count": 500})");
  const std::string inside = outline(at("g").children);
  step(R"({"command": "ungroup", "ids": ["g"]})");
  CHECK(outline(at("s").children) == inside + " C");
  CHECK(std::ranges::all_of(at("s").children, [](const Record* record) { return record->place.order.size() < 8; }));
}

TEST_CASE_METHOD(Level, "Aligning and distributing go by what is drawn, in any parent") {
  // In the scene A is 20 by 40 at 50,20, and B is 8 by 8 at 150,80.
  step(R"({"command": "align", "ids": ["a", "b"], "edge": "bottom", "to": "c"})");
  CHECK((tidy(at("a").world().origin) == Vec2{50, 0} && tidy(at("b").world().origin) == Vec2{150, 16}));
  step(R"({"command": "distribute", "ids": ["c", "b", "a"], "axis": "x"})");
  CHECK((tidy(at("b").world().origin) == Vec2{220, 16} && at("c").world().origin == Vec2{400, 0}));
  step(R"({"command": "distribute", "ids": ["b", "c"], "axis": "x", "gap": 6})");
  CHECK(at("c").world().origin == Vec2{250, 0});
  step(R"({"command": "align", "ids": ["a", "b", "c"], "edge": "left"})");
  CHECK((tidy(at("b").world().origin.x) == 44 && at("c").world().origin.x == 60));
  CHECK_THAT(refusal(R"({"command": "distribute", "ids": ["a", "b"], "axis": "y"})"), ContainsSubstring("3 objects"));
  CHECK_THAT(refusal(R"({"command": "align", "ids": ["a"], "edge": "top", "to": "s"})"), ContainsSubstring("\"to\""));
}

TEST_CASE_METHOD(Level, "A pasted object stands where it stood in its scene whatever its parents") {
  const Transform a = at("a").world();
  const Transform c = at("c").world();
  CHECK(alike(paste(copy({"a"}), "s").world(), a));
  CHECK(alike(paste(copy({"c"}), "g").world(), c));
  CHECK(outline(at("s").children) == "G(A B C) C A");
  CHECK(paste(copy({"s"}), "s").title() == "S 2");
}

TEST_CASE_METHOD(Furnished, "Pasting into another project brings the assets once and rewrites every reference") {
  const JsonObject records = copy({"i", "l"});
  Project other;
  other.put(R"({"t": {"kind": "scene", "name": "T"}})");
  const Model& model = other.document.model();
  for (int round = 0; round < 2; ++round) {
    const Record& instance = other.paste(records, "t");
    CHECK(model.listed(Family::asset).size() == 3);
    const Record& lid = **other[instance.get(props::prefab)].children.begin();
    CHECK(instance.values.contains("override/" + lid.id.text() + "/opacity"));
    const Record& image = *other[lid.get(props::texture)].parent;
    CHECK((image.title() == "Image" && image.id != RecordId("image") && !image.values.contains("source/path")));
    const Record& layer = other.at(instance.values.at("property/opens").as_string());
    CHECK((layer.parent->is("tilemap") && layer.world().origin == Vec2{5, 5} && layer.grid->filled() == 2));
    const std::string_view cell = layer.grid->at({-1, 0});
    CHECK(other.at(cell.substr(0, cell.find(':'))).get(props::texture) == image.id);
  }
  CHECK(outline(other.at("t").children) == "I M(L) I 2 M 2(L)");
  REQUIRE((other.undo() && other.undo()));
  CHECK(outline(other) == "T");
}

TEST_CASE_METHOD(Furnished, "Pasting uses the project's own assets as they now are, and replaces one that is gone") {
  const JsonObject records = copy({"i"});
  set(RecordId("lid"), "rotation", 10);
  CHECK(paste(records, "s").get(props::prefab) == RecordId("chest"));
  remove(RecordId("chest"));
  const Record& prefab = (*this)[paste(records, "s").get(props::prefab)];
  CHECK((prefab.live() && (*prefab.children.begin())->get(props::texture) == RecordId("half")));
}

TEST_CASE_METHOD(Furnished, "A paste that would break the tree or a prefab is refused") {
  const auto into = [&](const JsonObject& records, const Json& parent) {
    return refusal(JsonObject{{"command", "paste"}, {"records", records}, {"parent", parent}});
  };
  const auto records = [](std::string_view json) { return parse_json(json).value().as_object(); };
  CHECK_THAT(into(copy({"i"}), "lid"), ContainsSubstring("inside itself"));
  CHECK_THAT(into(copy({"i"}), "image"), ContainsSubstring("a scene, a prefab or an object"));
  CHECK_THAT(into(copy({"i"}), nullptr), ContainsSubstring("needs a \"parent\""));
  CHECK_THAT(into({}, "s"), ContainsSubstring("nothing to paste"));
  CHECK_THAT(into(records(R"({"x": 3})"), "s"), ContainsSubstring("\"kind\""));
  CHECK_THAT(into(records(R"({"x": {"kind": "comment"}})"), "s"), ContainsSubstring("cannot be pasted"));
  CHECK_THAT(into(records(R"({"x": {"kind": "frame"}})"), "s"), ContainsSubstring("must be a texture"));
}

TEST_CASE("A clipping carries its files and says what is wrong with other text") {
  const Bytes small = "small";
  const Bytes large(most_clipping_bytes, 'x');
  const Clipping clipping{
      {{"a", JsonObject{{"kind", "group"}}}}, {{1, 2}, {3, 4}}, {{sha256(small), small}, {"large", large}}};
  const std::string text = clipping.text().value();
  const Clipping read = Clipping::parse(text).value();
  CHECK((read.bounds == clipping.bounds && read.files.size() == 1 && read.files.at(sha256(small)) == small));

  const auto fault = [](const std::string& given) { return Clipping::parse(given).error().message; };
  CHECK_THAT(fault(" "), ContainsSubstring("nothing to paste"));
  CHECK_THAT(fault("milk, eggs"), ContainsSubstring("other text (\"milk, eggs\")"));
  CHECK_THAT(fault(text.substr(0, text.size() / 2)), ContainsSubstring("cut short"));
  CHECK_THAT(fault(std::string(text).replace(text.find(to_base64(small)), 1, "A")),
             ContainsSubstring("files is damaged"));
  CHECK_THAT(fault(R"({"troupeClipping": 2})"), ContainsSubstring("later version"));
}

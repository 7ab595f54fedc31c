#include <catch2/catch_test_macros.hpp>

#include "client/editor/assets/listing.hpp"
#include "client/editor/project/background.hpp"
#include "client/editor/project/open_tabs.hpp"

using namespace troupe;
using namespace troupe::editor;

namespace {

std::string joined(const std::vector<RecordId>& ids) {
  std::string text;
  for (const RecordId& id : ids) text += id.text() + " ";
  return text;
}

}  // namespace

TEST_CASE("Assets are listed by kind and name and a search reaches into folders and parts") {
  const Model model = Model::from_json(parse_json(R"({
    "ten": {"kind": "scene", "name": "level 10"}, "nine": {"kind": "scene", "name": "Level 9"},
    "box": {"kind": "shape", "name": "Hero", "place": {"parent": "ten"}},
    "art": {"kind": "folder", "name": "Zoo"}, "font": {"kind": "font", "name": "A"},
    "gone": {"kind": "texture", "name": "Hero", "deleted": true},
    "hero": {"kind": "texture", "name": "Hero", "place": {"parent": "art"}},
    "run": {"kind": "frame", "name": "Hero runs", "place": {"parent": "hero", "order": "a1"}},
    "sit": {"kind": "frame", "name": "Sitting", "place": {"parent": "hero", "order": "a0"}}})")
                                           .value()
                                           .as_object());
  CHECK(joined(list_assets(model, {})) == "art nine ten font ");
  CHECK(joined(list_assets(model, {RecordId("art"), "", {RecordId("hero")}})) == "hero sit run ");
  CHECK(joined(list_assets(model, {{}, "HERO"})) == "hero ");
  CHECK(joined(list_assets(model, {{}, " run  hero"})) == "run ");
  CHECK(joined(list_assets(model, {RecordId("art"), "scene"})) == "nine ten ");
}

TEST_CASE("Tabs are read from what an earlier version stored and from nonsense") {
  OpenTabs earlier(parse_json(R"({"scene": "a", "center": [1, 2], "zoom": 3})").value());
  CHECK(to_text(earlier.json()) == R"([{"id":"a","center":[1,2],"zoom":3,"selection":[]}])");
  OpenTabs wrong(
      parse_json(R"({"tabs": [1, {"id": 2}, {"id": "b", "center": "x", "selection": [3, "c"]}, {"id": "b"}]})")
          .value());
  CHECK(to_text(wrong.json()) == R"([{"id":"b","selection":["c"]}])");
}

TEST_CASE("A sliced walk goes on past records that are removed under it") {
  JsonObject records{{"top", JsonObject{{"kind", "scene"}}}};
  for (const std::string id : {"a", "b", "c", "d"}) {
    records[id] = JsonObject{{"kind", "group"}, {"place", Place{RecordId("top"), id}.json()}};
    records[id + "1"] = JsonObject{{"kind", "group"}, {"place", Place{RecordId(id), "a"}.json()}};
  }
  Model model = Model::from_json(records);
  SlicedWalk walk;
  walk.add(RecordId("top"));
  std::vector<RecordId> visited;
  while (!walk.finished()) {
    walk.advance(model, [&](const Record& record) {
      visited.push_back(record.id);
      if (record.id.text() == "a1") model.write({{RecordId("b1"), std::nullopt}, {RecordId("b"), std::nullopt}});
      return record.id.text() != "c";
    });
  }
  CHECK(joined(visited) == "top a a1 c d d1 ");
}

#include "core/formats/image_file.hpp"
#include "tests/server/crew.hpp"

namespace troupe::test {
namespace {

using Catch::Matchers::ContainsSubstring;

constexpr Color red{255, 0, 0, 255};

/// With a tileset of 4 x 4 red tiles, an autotile, and an empty layer.
struct Tiler : Crew {
  using Crew::Crew;

  Bot bot = hire();
  Json art = bot.ask("upload_image", JsonObject{{"data", to_base64(encode_png(Image::filled(64, 64, red)).value())}});
  Json ids = bot.ask("edit", with_ids(R"({"steps": [{"command": "delete", "ids": ["CRATE"]},
      {"command": "create", "as": "$folder", "kind": "folder", "name": "Art"},
      {"command": "create", "as": "$tiles", "kind": "tileset", "name": "Tiles", "parent": "$folder",
       "values": {"tile/1,2/solid": true, "texture": )" +
                                      to_text(art.at("texture")) + R"(}},
      {"command": "make_autotile", "as": "$road", "id": "$tiles", "layout": "edges", "name": "Road"},
      {"command": "create", "as": "$map", "kind": "tilemap", "parent": "LEVEL"},
      {"command": "create", "as": "$layer", "kind": "tilelayer", "parent": "$map", "name": "Ground"}]})"))
                 .at("created");
  Json layer = ids.at("$layer");
  std::string road{text_at(ids, "$road")};

  Json painting(JsonObject step) const {
    step["command"] = "paint_tiles";
    step["id"] = layer;
    return JsonObject{{"steps", JsonArray{Json(step)}}};
  }
  Json roads(JsonArray area) const { return painting({{"area", std::move(area)}, {"tile", road}}); }
  std::string rows() const { return to_text(bot.ask("get_tiles", JsonObject{{"id", layer}}).at("rows")); }
};

TEST_CASE_METHOD(Tiler, "An agent paints rows, reads the same rows back, and sees the layer and its tileset") {
  const std::string plain = fmt::format("{}:1,2 x", text_at(ids, "$tiles"));
  const JsonObject sent{{"at", json_of("[-2, 3]")},
                        {"rows", json_of(R"(["##.", ".#a"])")},
                        {"legend", JsonObject{{"#", road}, {"a", plain}}}};
  bot.ask("edit", painting(sent));
  const Json read = bot.ask("get_tiles", JsonObject{{"id", layer}});
  for (const auto& [key, value] : sent) CHECK(read.at(key) == canonical(value));
  CHECK(read.at("names").at(road) == "Road");
  const Json resolved =
      bot.ask("get_tiles", JsonObject{{"id", layer}, {"resolved", true}, {"area", json_of("[-2, 3, 1, 1]")}});
  CHECK(text_at(resolved.at("legend"), "#").ends_with(":1,3"));
  CHECK(to_text(bot.ask("get", JsonObject{{"id", layer}}).at_pointer("/records/0/cells")) ==
        R"({"bounds":[-2,3,3,2],"tiles":4})");
  CHECK(each(bot.ask("list"), "records", "name").contains("Art Tiles"));
  CHECK(each(bot.ask("get", JsonObject{{"id", ids.at("$tiles")}, {"uses", true}}), "usedBy", "name") == "Ground");
  const Json shot = bot.ask("screenshot", JsonObject{{"report", true}, {"width", 64}});
  CHECK(each(shot, "objects", "name") == "Ground");

  const ToolResult chart = bot.call("get_tiles", JsonObject{{"id", ids.at("$tiles")}});
  CHECK(decode_image(chart.image()).value().at(84, 84) == red);
  CHECK_THAT(chart.text(), ContainsSubstring(R"({"tile":"1,2","solid":true})") && ContainsSubstring(road));
  CHECK_THAT(bot.error("get_tiles", JsonObject{{"id", ids.at("$map")}}), ContainsSubstring("is a tilemap"));
  CHECK_THAT(bot.error("get_tiles", JsonObject{{"id", layer}, {"area", json_of("[1e9, 0, 1e9, 1]")}}),
             ContainsSubstring("too far"));
}

TEST_CASE_METHOD(Tiler, "A large layer is read in short answers that together cover it once") {
  ada_edits(roads({-5, -5, 150, 90}));
  std::size_t cells = 0;
  for (JsonArray areas{Json()}; !areas.empty();) {
    const Json answer = bot.ask("get_tiles", JsonObject{{"id", layer}, {"area", areas.back()}});
    areas.pop_back();
    CHECK(to_text(answer).size() < 8000);
    for (const Json& row : array_at(answer, "rows")) cells += std::ranges::count(row.as_string(), '#');
    for (const Json& area : array_at(answer, "moreAreas")) areas.push_back(area);
  }
  CHECK(cells == 13'500);
}

TEST_CASE_METHOD(Tiler, "Strokes are listed, reverted, proposed and restored like any other change") {
  const Json stroke = bot.ask("edit", roads({0, 0, 3, 1}));
  const Json listed = bot.ask("changes_since", JsonObject{{"change", stroke.at("change")}});
  CHECK(listed.at_pointer("/differences/0/cellsPainted") == 3.0);
  const std::string snapshot(text_at(call("POST", "snapshots", JsonObject{{"name", "Three"}}).json, "id"));
  ada_edits(roads({2, 0, 2, 1}));
  bot.ask("undo");
  CHECK(rows() == R"(["##"])");

  const Bot proposer = hire("proposer", "Shy");
  const Json proposal = proposer.ask("edit", roads({2, 1, 1, 1})).at("proposal");
  CHECK(rows() == R"(["##"])");
  REQUIRE(
      call("POST", fmt::format("proposals/{}/accept", std::string_view(proposal.as_string())), JsonObject()).status ==
      200);
  CHECK(rows() == R"(["##","#."])");
  REQUIRE(call("POST", "snapshots/" + snapshot + "/restore", JsonObject()).status == 200);
  CHECK(rows() == R"(["###"])");
}

TEST_CASE("The server folds many small strokes into one patch without listing it and they can still be undone") {
  Tiler crew({"--upkeep-interval", "0.1"});
  for (int x = 0; x < 63; ++x) crew.ada_edits(crew.roads({x, 0, 1, 1}));
  const auto last = static_cast<int>(number_at(crew.bot.ask("edit", crew.roads({63, 0, 1, 1})), "change"));
  REQUIRE(eventually([&] { return number_at(crew.bot.ask("get_view"), "latestChange") == last + 1; }));
  CHECK(array_at(crew.bot.ask("changes_since", JsonObject{{"since", last}}), "changes").empty());
  CHECK(crew.rows() == fmt::format(R"(["{}"])", std::string(64, '#')));
  crew.bot.ask("undo");
  CHECK(crew.rows() == fmt::format(R"(["{}"])", std::string(63, '#')));
}

TEST_CASE_METHOD(Tiler, "An agent finds what an instance shows, overrides it, and looks at the prefab") {
  const Json created =
      bot.ask("edit", with_ids(R"({"steps": [{"command": "create", "as": "$lamp", "kind": "prefab", "name": "Lamp"},
      {"command": "create", "kind": "shape", "name": "Bulb", "parent": "$lamp"},
      {"command": "create", "as": "$one", "kind": "instance", "name": "One", "parent": "LEVEL", "values": {"prefab": "$lamp"}}]})"))
          .at("created");
  const Json inner = bot.ask("get", JsonObject{{"id", created.at("$one")}}).at_pointer("/records/0/shows/0");
  CHECK(inner.at("name") == "Bulb");
  const JsonObject values{{fmt::format("override/{}/fill", text_at(inner, "path")), "#ff0000"}};
  bot.ask("edit", JsonObject{{"steps", JsonArray{Json(JsonObject{
                                           {"command", "set"}, {"id", created.at("$one")}, {"values", values}})}}});
  const auto middle = [&](std::string_view scene) {
    return decode_image(bot.call("screenshot", JsonObject{{"scene", scene}, {"width", 32}, {"height", 32}}).image())
        .value()
        .at(16, 16);
  };
  CHECK(middle("Level") == red);
  CHECK(middle("Lamp") != red);
  CHECK(each(bot.ask("list", JsonObject{{"area", json_of("[5, 5, 2, 2]")}}), "records", "name") == "One");
  CHECK(each(bot.ask("list", JsonObject{{"scene", "Lamp"}}), "records", "name") == "Bulb");
}

}  // namespace
}  // namespace troupe::test

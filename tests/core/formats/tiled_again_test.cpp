// Importing whole folders, and importing a file again.
#include <catch2/generators/catch_generators.hpp>
#include "tests/core/formats/tiled_maps.hpp"

namespace troupe::test {
namespace {

using Catch::Matchers::ContainsSubstring;

constexpr std::string_view level = R"(<layer id="1" name="Ground"><data encoding="csv">1,2,3,4</data></layer>
  <objectgroup id="2" name="Things"><object id="1" name="Door" x="1" y="2" rotation="90"/><object id="2" name="Key" x="10"/></objectgroup>)";

void set(Imported& imported, std::string_view name, std::string_view values) {
  imported.edit(fmt::format(R"({{"command": "set", "id": "{}", "values": {}}})", imported.object(name).id, values));
}

void add(Imported& imported, std::string_view parent, std::string_view name) {
  imported.edit(fmt::format(R"({{"command": "create", "kind": "group", "name": "{}", "parent": "{}"}})", name,
                            imported.object(parent).id));
}

void paint(Imported& imported, Cell cell, std::string_view tile) {
  imported.edit(fmt::format(R"({{"command": "paint_tiles", "id": "{}", "area": [{}, {}, 1, 1], "tile": "{}:{}"}})",
                            imported.object("Ground").id, cell.x, cell.y, all_of_kind(imported, "tileset").at(0)->id,
                            tile));
}

TEST_CASE_METHOD(Maps, "A second import writes what changed in the file, and keeps what was done in Troupe") {
  Imported imported(tiles(level));
  const Record& door = imported.object("Door");
  const Record& key = imported.object("Key");
  set(imported, "Door", R"({"position": [50, 50], "property/mine": 1})");
  add(imported, "Key", "Sparkle");
  paint(imported, {1, 0}, "3,3");
  CHECK(imported.again(folder / "map.tmx").empty());

  const std::string original = text("map.tmx");
  change("map.tmx", R"(rotation="90"/><object id="2" name="Key" x="10"/>)",
         R"(type="exit"/><object id="3" name="Coin"/>)");
  imported.again(change("map.tmx", "1,2,3,4", "5,6,0,4"));
  CHECK(all_of_kind(imported, "scene").size() == 1);
  CHECK(&imported.object("Door") == &door);
  CHECK(door.get(props::rotation) == 0);
  CHECK(door.values.at("class") == "exit");
  CHECK(door.get(props::position) == Vec2{50, 50});
  CHECK(door.values.contains("property/mine"));
  CHECK_FALSE(key.live());
  CHECK(imported.object("Sparkle").world().origin == Vec2{10, 0});
  CHECK(imported.object("Coin").parent == door.parent);
  CHECK(tile_at(imported, "Ground", {0, 0}) == "0,1");
  CHECK(tile_at(imported, "Ground", {1, 0}) == "3,3");
  CHECK(tile_at(imported, "Ground", {0, 1}).empty());

  imported.again(save("map.tmx", original));
  CHECK(key.live());
}

TEST_CASE_METHOD(Maps, "Painted tiles keep their pictures when their image comes again wider") {
  Imported imported(tiles(R"(<layer name="Ground"><data encoding="csv">1,6,11,16</data></layer>)"));
  const Image before = drawn(imported, {{0, 0}, {8, 8}});
  save("art/sheet.png", value_of(encode_png(sheet(20))));
  imported.again(folder / "map.tmx");
  CHECK(all_of_kind(imported, "texture").at(0)->get(props::texture_size) == Vec2{20, 16});
  CHECK(drawn(imported, {{0, 0}, {8, 8}}) == before);
  export_stably(imported, folder / "out");
  CHECK(drawn_by_tiled(folder / "out/map.tmx") == before);
}

TEST_CASE_METHOD(Maps, "A file of the same name elsewhere is another map, but not in another clone of a repository") {
  Imported imported(tiles(level, "forest/map.tmx"));
  imported.again(tiles(level, "desert/map.tmx"));
  CHECK(imported.scene().title() == "map 2");
  CHECK(all_of_kind(imported, "tileset").size() == 1);
  for (const std::string person : {"ada", "bob"}) {
    save(person + "/game/.git/HEAD", "");
    CHECK(imported.again(save(person + "/game/a.tmx", R"(<map tilewidth="1" tileheight="1"/>)")).empty() ==
          (person == "bob"));
  }
}

TEST_CASE_METHOD(Maps, "A tileset that the map no longer holds is deleted with it") {
  const std::string held =
      R"(<tileset firstgid="40" name="own" tilewidth="2" tileheight="2"><image source="art/Chest.png"/></tileset>)";
  Imported imported(tiles(held));
  CHECK(all_of_kind(imported, "tileset").size() == 2);
  imported.again(tiles(""));
  CHECK(all_of_kind(imported, "tileset").size() == 1);
}

TEST_CASE_METHOD(Maps, "An export that was edited in Tiled comes back to the same records") {
  Imported imported(tiles(level));
  add(imported, "Things", "Mine");
  paint(imported, {1, 0}, "3,3");
  const TemporaryFolder out;
  value_of(export_to(imported, out.path()));
  set(imported, "Key", R"({"rotation": 5})");
  const std::size_t records = imported.model().records().size();
  CHECK(imported.again(out.path()).empty());

  const std::string exported = value_of(read_file(out / "map.tmx"));
  REQUIRE(write_file(out / "map.tmx",
                     replaced(replaced(exported, "1,16,", "1,7,"), R"(name="Mine" x="0")", R"(name="Mine" x="8")")));
  imported.again(out.path());
  CHECK(imported.model().records().size() == records);
  CHECK(imported.object("Mine").get(props::position) == Vec2{8, 0});
  CHECK(tile_at(imported, "Ground", {1, 0}) == "2,1");
}

TEST_CASE_METHOD(Maps, "An export that comes back brings no copies of what was made in Troupe") {
  Imported imported(tiles(level));
  const std::string parent = GENERATE("Things", "");
  imported.edit(fmt::format(R"({{"command": "create", "as": "$two", "kind": "prefab", "name": "Two"}},
    {{"command": "create", "kind": "sprite", "parent": "$two", "values": {{"texture": "{0}"}}}},
    {{"command": "create", "kind": "sprite", "parent": "$two", "values": {{"texture": "{0}", "position": [8, 4]}}}},
    {{"command": "create", "kind": "scene", "name": "Made here"}},
    {{"command": "create", "kind": "instance", "parent": "{1}", "values": {{"prefab": "$two"}}}})",
                            all_of_kind(imported, "texture").at(0)->id,
                            parent.empty() ? imported.scene().id : imported.object(parent).id));
  const TemporaryFolder out;
  value_of(export_to(imported, out.path()));
  const std::size_t records = imported.model().records().size();

  REQUIRE(write_file(out / "map.tmx", replaced(value_of(read_file(out / "map.tmx")), "1,2,", "1,7,")));
  imported.again(out.path());
  CHECK(imported.model().records().size() == records);
  CHECK(tile_at(imported, "Ground", {1, 0}) == "2,1");
  CHECK_THAT(imported.import.warnings.at(0), ContainsSubstring("stay as they are in Troupe"));
  CHECK(export_to(imported, out.path()));
}

TEST_CASE_METHOD(Maps, "A folder, a world and a project each bring their maps, with what they share once") {
  save("chest.tx", R"(<template><tileset firstgid="1" source="things.tsx"/><object gid="47"/></template>)");
  for (const std::string name : {"maps/a1.tmx", "maps/a2.tmx", "maps/b.tmx"})
    tiles(R"(<objectgroup><object template="../chest.tx"/></objectgroup>)", name);
  save("private.png", value_of(encode_png(sheet(3))));
  save("package.json", "{ not JSON");
  save("App.tsx", "<div>");
  save(".git/old.tmx", "<broken");

  Imported whole(folder.path());
  CHECK(whole.import.scenes.size() == 3);
  CHECK(whole.import.files.size() == 2);
  CHECK(all_of_kind(whole, "tileset").size() == 2);
  CHECK(all_of_kind(whole, "prefab").size() == 1);
  CHECK(all_of_kind(whole, "texture").at(0)->parent->title() == "art");
  CHECK(whole.scene().get(Property<Text>{.key = "source/path"}) == "maps/a1.tmx");
  CHECK(whole.import.warnings == std::vector<std::string>{"No map names private.png, so it was not imported."});
  CHECK(whole.again(folder.path()).empty());
  CHECK(whole.again(folder / "maps/b.tmx").empty());

  Imported world(save("maps/all.world", R"({"type": "world", "maps": [{"fileName": "b.tmx"}, {"fileName": "gone.tmx"}],
    "patterns": [{"regexp": "a(2)\\.tmx"}]})"));
  CHECK(world.import.scenes.size() == 2);
  CHECK_THAT(world.import.warnings.at(0), ContainsSubstring("gone.tmx"));
  CHECK(Imported(save("game.tiled-project", R"({"folders": ["maps"], "propertyTypes": []})")).import.scenes.size() ==
        3);
  save("art/sheet.json",
       R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 4, "h": 4}, "duration": 50}], "meta": {"image": "sheet.png"}})");
  const Imported art(folder / "art");
  CHECK(art.import.textures.size() == 2);
  CHECK(art.import.frames == 1);

  save("maps/c.tmx", "<map>\n<layer");
  CHECK_THAT(error_of(read_import(folder.path(), ImportTarget{})),
             ContainsSubstring("c.tmx") && ContainsSubstring("line 2"));
}

TEST_CASE_METHOD(Maps, "An import reports its progress, and stops when it is cancelled") {
  tiles(level, "a.tmx");
  tiles(level, "b.tmx");
  std::vector<double> shares;
  value_of(
      read_import(folder.path(), ImportTarget{}, {[&](double done, std::string_view) { shares.push_back(done); }}));
  CHECK(std::ranges::is_sorted(shares));
  CHECK(shares.back() == 1);

  std::stop_source source;
  const auto cancel = [&](double, std::string_view file) {
    if (file == "b.tmx") source.request_stop();
  };
  CHECK(error_of(read_import(folder.path(), ImportTarget{}, {cancel, source.get_token()})) ==
        "The import was cancelled.");
}

}  // namespace
}  // namespace troupe::test

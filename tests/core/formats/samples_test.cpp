#include "tests/support/samples.hpp"

#include "core/commands/validate.hpp"
#include "tests/core/formats/tiled_maps.hpp"

namespace troupe::test {
namespace {

Image picture_at(std::string_view name) { return value_of(decode_image(value_of(read_file(sample(name))))); }

struct Sample {
  std::string name;
  Json expected;

  Box area() const {
    const JsonArray& area = array_at(expected, "area");
    const Vec2 corner{area[0].to_number<double>(), area[1].to_number<double>()};
    return {corner, corner + Vec2{area[2].to_number<double>(), area[3].to_number<double>()}};
  }
  std::vector<std::string> hidden() const {
    std::vector<std::string> names;
    for (const Json& layer : array_at(expected, "hiddenLayers")) names.emplace_back(layer.as_string());
    return names;
  }
};

std::vector<Sample> tiled_samples() {
  std::vector<Sample> samples;
  const Json all = value_of(parse_json(value_of(read_file(sample("expected.json")))));
  for (const auto& [name, expected] : all.as_object()) {
    if (text_at(expected, "format") == "tiled") samples.push_back({name, expected});
  }
  return samples;
}

TEST_CASE("Sticker Knight looks as Tiled draws it") {
  Imported imported(sample("tiled/sticker-knight/sandbox.tmx"));
  CHECK(imported.scene().get(props::background).text() == "#27b99a");
  CHECK(all_of_kind(imported, "prefab").size() == 3);
  CHECK(agreement(drawn(imported, {{0, 0}, {2528, 1440}}), picture_at("tiled/sticker-knight/sandbox.tmx.reference.png"),
                  2) > 0.9999);
}

TEST_CASE("Every Tiled sample gives its counts and its picture, and changes nothing the second time") {
  for (const Sample& each : tiled_samples()) {
    INFO(each.name);
    Imported imported(sample(each.name));
    CHECK(static_cast<double>(imported.import.objects) == number_at(each.expected, "objects"));
    CHECK(static_cast<double>(imported.import.tiles) == number_at(each.expected, "tiles"));
    for (const Problem& problem :
         validate(imported.model(), [&](std::string_view hash) { return imported.files.contains(std::string(hash)); }))
      FAIL_CHECK(problem.message);
    CHECK(agreement(drawn(imported, each.area(), each.hidden()), picture_at(text_at(each.expected, "picture")), 2) >=
          0.99);
    CHECK(imported.again(sample(each.name)).empty());

    if (member(each.expected, "pictureWithTileObjects") == nullptr) continue;
    for (const std::string_view kind : {"shape", "text"}) {
      for (const Record* record : all_of_kind(imported, kind))
        imported.edit(fmt::format(R"({{"command": "delete", "ids": ["{}"]}})", record->id));
    }
    CHECK(agreement(drawn(imported, each.area()), picture_at(text_at(each.expected, "pictureWithTileObjects")), 2) >=
          0.99);
  }
}

TEST_CASE("Every Tiled sample is exported stably under its own name, and Tiled draws it as before") {
  for (const Sample& each : tiled_samples()) {
    INFO(each.name);
    Imported imported(sample(each.name));
    const TemporaryFolder folder;
    const tiled::ExportedMaps exported = export_stably(imported, folder.path());
    CHECK(exported.warnings == std::vector<std::string>{});
    REQUIRE(each.name.ends_with('/' + exported.maps.at(0)));
    CHECK(agreement(drawn_by_tiled(folder / exported.maps.at(0), each.hidden()),
                    picture_at(text_at(each.expected, "picture")), 2) >= 0.999);
  }
}

TEST_CASE_METHOD(Maps, "A tileset's image may be an Aseprite file, which is exported as a PNG") {
  save("art/hero.aseprite", value_of(read_file(sample("aseprite/deliveryman/16x16Deliveryman.aseprite"))));
  change("sheet.tsx", "sheet.png", "hero.aseprite");
  Imported imported(tiles(R"(<layer><data encoding="csv">6,7,10,11</data></layer>)"));
  CHECK(imported.import.warnings.empty());
  const Image picture = drawn(imported, {{0, 0}, {8, 8}});
  export_stably(imported, folder / "out");
  CHECK(agreement(picture, value_of(decode_image(text("out/art/hero.png"))).cropped(4, 4, 8, 8), 0) == 1);
}

TEST_CASE("Tiled draws the export of an LDtk level as Troupe does") {
  for (const auto& entry : std::filesystem::recursive_directory_iterator(sample("ldtk"))) {
    if (entry.path().extension() != ".ldtk" || entry.path().string().contains("separate")) continue;
    INFO(entry.path().string());
    Imported imported(entry.path());
    const TemporaryFolder folder;
    export_stably(imported, folder.path());
    // Tiled draws shapes in its own way, and leaves a margin for any layer that has an offset.
    for (const std::string_view kind : {"shape", "instance", "sprite", "text"}) {
      for (const Record* record : all_of_kind(imported, kind)) {
        if (record->live()) imported.edit(fmt::format(R"({{"command": "delete", "ids": ["{}"]}})", record->id));
      }
    }
    const std::filesystem::path map = folder / value_of(export_to(imported, folder.path())).maps.at(0);
    CHECK(agreement(trimmed(drawn_by_tiled(map)), trimmed(drawn(imported, {{-64, -64}, {1500, 1000}})), 3) >= 0.999);
  }
}

}  // namespace
}  // namespace troupe::test

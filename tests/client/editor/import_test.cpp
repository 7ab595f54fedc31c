// Bringing files into an open project: by a drop or the dialog, with warnings, and within the quota.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <csignal>
#include <random>

#include "client/link/keeping_api.hpp"
#include "core/base/files.hpp"
#include "core/formats/image_file.hpp"
#include "tests/client/editor/editor.hpp"
#include "tests/core/formats/aseprite_file.hpp"

using namespace troupe;
using namespace troupe::test;
using Catch::Matchers::ContainsSubstring;

namespace {

constexpr std::string_view cave = R"({"jsonVersion": "1.5.3", "defs": {
  "layers": [{"uid": 1, "identifier": "Rock", "gridSize": 32, "autoRuleGroups": [{}],
              "intGridValues": [{"value": 1, "color": "#b1824c"}]}, {"uid": 2}],
  "entities": [{"uid": 3, "identifier": "Bat", "width": 24, "height": 24, "color": "#a070ff", "renderMode": "Ellipse",
                "fieldDefs": [{"identifier": "life", "__type": "Int"}]}]},
  "levels": [{"uid": 0, "identifier": "Cave", "pxWid": 96, "pxHei": 64, "bgRelPath": "mist.png", "layerInstances": [
    {"__identifier": "Beasts", "__type": "Entities", "layerDefUid": 2, "__gridSize": 32,
     "entityInstances": [{"defUid": 3, "iid": "a", "px": [36, 4]}]},
    {"__identifier": "Rock", "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 32, "__cWid": 3, "__cHei": 2,
     "intGridCsv": [1, 0, 1, 1, 1, 1]}]},
    {"uid": 1, "identifier": "Pit", "layerInstances": []}]})";

struct Importing : Studio {
  std::string write(const std::string& name, ByteView content) const {
    REQUIRE(write_file(folder / name, content));
    return (folder / name).string();
  }
  client::Api api() {
    return client::Api({client::Address::parse(server.url()).value(), "admin", server.admin_token()});
  }
  std::size_t snapshots() { return client::list_snapshots(api(), ProjectId(project)).value().size(); }
  void leave_room(std::int64_t bytes) {
    const JsonObject quota{{"quotaBytes", client::project_usage(api(), ProjectId(project)).value().quota.used + bytes}};
    REQUIRE(server.call("PATCH", "/api/v1/users/admin", server.admin_token(), quota).status / 100 == 2);
  }

  TemporaryFolder folder;
};

Bytes blinking() {
  using namespace ase;
  return file({}, {frame(100, {layer(), dot({}, {0, 255, 0})}), frame(100, {dot({}, {0, 0, 255})})});
}

/// It takes about three bytes a pixel.
Bytes noise(int side) {
  std::mt19937 random(1);
  const auto channel = [&] { return static_cast<std::uint8_t>(random()); };
  Image image = Image::filled(side, side);
  for (Color& pixel : image.pixels) pixel = {channel(), channel(), channel()};
  return encode_png(image).value();
}

}  // namespace

TEST_CASE_METHOD(Importing, "An LDtk project opens with its warnings on show and a dropped Aseprite file is placed") {
  const auto ann = join("ann");
  const std::string before = text_of(ann->play(), "hash");
  const Json report =
      ann->play(fmt::format("move @50,250\ndrop {}\nwait \"Dismiss the import's report\"", write("cave.ldtk", cave)));
  CHECK(text_of(report, "scene") == "Cave");
  CHECK(text_of(report, "undo") == "Import cave.ldtk");
  CHECK_THAT(text_of(report, "log"), ContainsSubstring("auto-layer rules") && ContainsSubstring("mist.png") &&
                                         ContainsSubstring("Imported cave.ldtk: 2 scenes, 1 object."));
  ann->play("wait saved");
  ann->picture("import-warnings");
  ann->play("click \"Dismiss the import's report\"");
  CHECK(ann->widget("Dismiss the import's report").empty());
  CHECK(text_of(ann->play(), "hash") != before);

  write("art/blink.aseprite", blinking());
  const Json placed =
      ann->play(fmt::format("move @16,16\ndrop {}\nwait row:blink", (folder / "art/blink.aseprite").string()));
  CHECK(text_of(placed, "selection") == R"(["blink"])");
  const JsonObject records = ann->records();
  const auto sprite = std::ranges::find_if(records, [](const auto& entry) {
    return text_at(entry.value(), "kind") == "sprite" && text_at(entry.value(), "name") == "blink";
  });
  REQUIRE(sprite != records.end());
  CHECK(text_of(sprite->value(), "position") == "[16,16]");
  CHECK(text_at(records.at(text_at(sprite->value(), "texture")), "kind") == "animation");

  const Json undone = ann->play("key ctrl+z\nkey ctrl+z");
  CHECK(undone.at("undo").is_null());
  CHECK(text_of(undone, "scene") == "Level");
  CHECK(ann->record("Pit").is_null());
}

TEST_CASE_METHOD(Importing, "The dialog imports a whole folder as one step and a broken file changes nothing") {
  write("art/blink.aseprite", blinking());
  write("art/more/grain.png", noise(8));
  const std::string broken = write("cut.aseprite", blinking().substr(0, 150));
  const auto ann = join("ann");
  ann->play(fmt::format("key ctrl+i\ntype {}\nkey enter\nclick art\nwait blink.aseprite", folder.path().string()));
  ann->picture("import-dialog");
  ann->play("click \"Import this folder\"");
  REQUIRE(eventually([&] { return text_of(ann->play(), "undo") == "Import art"; }));
  CHECK_FALSE(ann->record("grain").is_null());
  const std::string hash = text_of(ann->play("wait saved"), "hash");

  const Json after = ann->play(fmt::format("move dock:bottom\ndrop {}\nwait \"Dismiss the import's report\"", broken));
  CHECK_THAT(text_of(after, "log"), ContainsSubstring("cut.aseprite: Frame 1 of 2, at byte 128"));
  CHECK(text_of(after, "hash") == hash);
}

TEST_CASE_METHOD(Importing, "Files that are dropped together are one undo step") {
  const auto ann = join("ann");
  const Json both = ann->play(fmt::format("move @50,250\ndrop {} {}\nwait row:blink", write("grain.png", noise(8)),
                                          write("blink.aseprite", blinking())));
  CHECK(text_of(both, "undo") == "Import 2 files");
  CHECK(ann->play("key ctrl+z").at("undo").is_null());
  CHECK(ann->record("grain").is_null());
  CHECK(ann->widget("row:blink").empty());
}

TEST_CASE_METHOD(Importing, "An import that does not fit the quota is refused with the figures and leaves nothing") {
  const std::string path = write("grain.png", noise(256));
  leave_room(100'000);
  const auto ann = join("ann", "owner");
  const std::string hash = text_of(ann->play(), "hash");
  const Json refused = ann->play(fmt::format("move @50,250\ndrop {}\nwait \"Dismiss the import's report\"", path));
  ann->picture("import-refused");
  CHECK_THAT(text_of(refused, "log"), ContainsSubstring("This import needs"));
  CHECK(text_of(refused, "hash") == hash);
  CHECK(text_of(refused, "unsent") == "0");
  CHECK(text_of(refused, "status") == "Saved");
  CHECK(snapshots() == 0);
  CHECK(api().files(ProjectId(project)).value().empty());

  leave_room(1'000'000);
  ann->play(fmt::format("drop {}\nwait row:grain\nwait saved", path));
  CHECK(snapshots() == 1);
}

TEST_CASE_METHOD(Importing, "Cancel stops an import that is under way") {
  const std::string path = write("grain.png", noise(8));
  const auto ann = join("ann");
  const std::string hash = text_of(ann->play(), "hash");
  // The import waits for an answer about the quota.
  server.process().signal(SIGSTOP);
  ann->play(fmt::format("move @50,250\ndrop {}\nwait \"Cancel the import\"", path));
  ann->picture("import-progress");
  const Json cancelled = ann->play("click \"Cancel the import\"");
  server.process().signal(SIGCONT);
  CHECK_THAT(text_of(cancelled, "log"), ContainsSubstring("The import of grain.png was cancelled."));
  CHECK(text_of(ann->play("wait saved"), "hash") == hash);
  CHECK(ann->widget("Cancel the import").empty());
}

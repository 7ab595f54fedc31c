#include "core/formats/project_folder.hpp"

#include "core/base/files.hpp"
#include "tests/core/formats/imported.hpp"
#include "tests/core/render/pictures.hpp"
#include "tests/core/scene/test_scene.hpp"
#include "tests/support/temporary_folder.hpp"

namespace troupe::test {
namespace {

namespace fs = std::filesystem;
using Catch::Matchers::ContainsSubstring;

/// A project with one textured sprite, and a folder to export it to.
struct Project : TestScene {
  Project() {
    set("level", R"({"name": "Level 1"})");
    add("art", "texture", fmt::format(R"({{"name": "Art", "file": "{}", "size": [2, 2]}})", sha256(png)), "");
    add("hero", "sprite", R"({"name": "Hero", "texture": "art", "position": [0.1, 96]})");
  }

  Result<Exported> write() const {
    return export_folder(model, folder.path(), [&](std::string_view hash) -> Result<std::optional<Bytes>> {
      for (const Bytes& file : {png, Bytes("sound")}) {
        if (sha256(file) == hash) return file;
      }
      return std::nullopt;
    });
  }
  std::string text(const fs::path& name) const { return value_of(read_file(folder / name)); }
  void replace(const fs::path& name, std::string_view from, std::string_view to) const {
    std::string content = text(name);
    REQUIRE(write_file(folder / name, content.replace(content.find(from), from.size(), to)));
  }
  std::set<std::string> listing(const fs::path& name) const {
    std::set<std::string> names;
    for (const auto& entry : fs::directory_iterator(folder / name)) names.insert(entry.path().filename().string());
    return names;
  }

  Bytes png = value_of(encode_png(four_colors()));
  std::string png_path = "files/" + sha256(png) + ".png";
  TemporaryFolder folder;
};

TEST_CASE_METHOD(Project, "Export then import loses nothing") {
  set("hero", R"({"mood": {"deep": [1, null, "é\n\"q\""]}, "opacity": "wrong", "property/empty": null})");
  add("later", "jukebox", fmt::format(R"({{"clips": ["{}"], "note": "{}"}})", sha256("sound"), sha256("no file")),
      "hero");
  add("lost", "shape", "{}", "");
  add("orphan", "group", "{}", "purged");
  add("shelf", "folder", "{}", "");
  add("inner", "scene", "{}", "shelf");
  add("../odd id", "text", R"({"text": "Hi"})", "inner");
  add("gone", "group", R"({"deleted": true})");
  CHECK(value_of(write()).warnings.empty());

  Imported back(folder.path());
  CHECK(canonical(back.model().live_json()) == canonical(model.live_json()));
  CHECK(back.import.files == std::map<std::string, Bytes>{{sha256(png), png}, {sha256("sound"), "sound"}});
  CHECK(back.import.scenes.size() == 2);
  CHECK(back.import.objects == 4);
  CHECK(back.import.warnings.empty());
}

TEST_CASE_METHOD(Project, "A folder carries comments whole, and they do not count as objects") {
  add("remark", "comment", R"({"text": "Höher?\n\"Two\" tiles", "on": "hero", "at": [4, -8.5], "resolved": true,
    "author": "builder", "byAgent": true, "time": "2026-03-01T09:30:00Z"})",
      "");
  add("answer", "reply", R"({"text": "Done", "author": "admin", "time": "2026-03-01T09:31:00Z"})", "remark");
  add("gone", "group", R"({"deleted": true})");
  add("stray", "comment", R"({"text": "On something in the trash", "on": "gone"})", "");
  CHECK(value_of(write()).warnings.empty());
  CHECK_THAT(text("project.json"), ContainsSubstring("\"remark\"") && ContainsSubstring("\"answer\""));

  Imported back(folder.path());
  CHECK(canonical(back.model().live_json()) == canonical(model.live_json()));
  CHECK(back.model().find(RecordId("answer"))->parent == back.model().find(RecordId("remark")));
  CHECK(back.import.scenes.size() == 1);
  CHECK(back.import.objects == 1);
  CHECK(back.import.warnings.empty());
}

TEST_CASE_METHOD(Project, "A scene file has a stable form with no defaults") {
  set("hero", R"({"rotation": 0, "scale": [1, 1]})");
  value_of(write());
  const Json scene = value_of(parse_json(text("scenes/level-1.json")));
  CHECK(to_text(scene).starts_with(R"({"format":"troupe-scene","version":1,"records":{"level":{"kind":"scene",)"));
  CHECK(to_text(scene.at("records").at("hero")) ==
        R"({"kind":"sprite","name":"Hero","place":{"home":"level","order":"a2","parent":"level"},)"
        R"("position":[0.1,96],"texture":"art"})");
}

TEST_CASE_METHOD(Project, "Any scene name gives a safe file name of its own") {
  int count = 0;
  for (const std::string& name :
       std::vector<std::string>{"../../etc", "LEVEL:1", "CON", "", "Höhle", std::string(400, 'x')}) {
    add(fmt::format("s{}", ++count), "scene", to_text(JsonObject{{"name", name}}), "");
  }
  value_of(write());
  CHECK(listing("scenes") == std::set<std::string>{"etc.json", "level-1.json", "level-1-2.json", "con-scene.json",
                                                   "scene.json", "höhle.json", std::string(60, 'x') + ".json"});
  CHECK(Imported(folder / "project.json").import.scenes.size() == 7);
}

TEST_CASE_METHOD(Project, "Exporting again removes its own stale files and no others") {
  value_of(write());
  fs::copy_file(folder / "scenes/level-1.json", folder / "scenes/backup.json");
  for (const char* name : {"scenes/caves.json", "files/notes.txt", "keep.json"})
    REQUIRE(write_file(folder / name, "mine"));
  replace("project.json", R"("scenes": {)", R"("scenes": {"a": "scenes/../keep.json", "b": "keep.json", )");
  set("level", R"({"name": "Caves"})");
  set("art", R"({"deleted": true})");
  value_of(write());
  CHECK(listing("scenes") == std::set<std::string>{"backup.json", "caves.json", "caves-2.json"});
  CHECK(listing("files") == std::set<std::string>{"notes.txt"});
  CHECK(text("scenes/caves.json") == "mine");
  CHECK(text("keep.json") == "mine");
  CHECK_THAT(value_of(read_folder(folder.path())).warnings.at(0), ContainsSubstring("backup.json"));
}

TEST_CASE_METHOD(Project, "An export does not write through a link") {
  value_of(write());
  REQUIRE(write_file(folder / "mine.txt", "mine"));
  fs::remove(folder / "scenes/level-1.json");
  fs::create_symlink(folder / "mine.txt", folder / "scenes/level-1.json");
  CHECK_THAT(error_of(write()), ContainsSubstring("link"));
  CHECK(text("mine.txt") == "mine");
}

TEST_CASE_METHOD(Project, "A foreign project file is neither read nor overwritten") {
  CHECK_THAT(error_of(read_folder(folder.path())), ContainsSubstring("no project.json"));
  REQUIRE(write_file(folder / "project.json", R"({"name": "web app"})"));
  CHECK_THAT(error_of(read_import(folder.path(), ImportTarget{})), ContainsSubstring("not a file of a Troupe project"));
  CHECK_THAT(error_of(write()), ContainsSubstring("Nothing was exported"));
  CHECK(listing(".") == std::set<std::string>{"project.json"});
}

TEST_CASE_METHOD(Project, "A newer folder opens with one warning and is not written over") {
  value_of(write());
  for (const char* name : {"project.json", "scenes/level-1.json"}) replace(name, R"("version": 1)", R"("version": 2)");
  const ProjectFolder read = value_of(read_folder(folder.path()));
  CHECK(read.records.size() == 3);
  REQUIRE(read.warnings.size() == 1);
  CHECK_THAT(read.warnings[0], ContainsSubstring("version 2"));
  CHECK_THAT(error_of(write()), ContainsSubstring("newer"));
}

TEST_CASE_METHOD(Project, "A broken folder is refused with the file and the cause") {
  value_of(write());
  SECTION("a merge conflict") {
    replace("scenes/level-1.json", "  \"version\"", "<<<<<<< HEAD\n  \"version\"");
    CHECK_THAT(error_of(read_folder(folder.path())),
               ContainsSubstring("level-1.json: Line 3 has a git conflict marker"));
  }
  SECTION("a path that leaves the folder") {
    replace("project.json", "scenes/level-1", "scenes/../../level-1");
    CHECK_THAT(error_of(read_folder(folder.path())), ContainsSubstring("must be a path like"));
  }
  SECTION("one id in two files") {
    replace("scenes/level-1.json", "\"hero\"", "\"art\"");
    CHECK_THAT(error_of(read_folder(folder.path())), ContainsSubstring("\"art\" is in another file"));
  }
}

TEST_CASE_METHOD(Project, "A missing or altered file is a warning and the next export mends it") {
  value_of(write());
  REQUIRE(write_file(folder / png_path, "retouched"));
  CHECK_THAT(Imported(folder.path()).import.warnings.at(0), ContainsSubstring("no longer has the SHA-256"));
  value_of(write());
  CHECK(text(png_path) == png);
  fs::remove(folder / png_path);
  CHECK_THAT(Imported(folder.path()).import.warnings.at(0), ContainsSubstring("\"Art\" is missing"));
}

TEST_CASE_METHOD(Project, "An export whose download fails leaves the earlier one whole") {
  value_of(write());
  const std::string before = text("project.json");
  set("art", fmt::format(R"({{"file": "{}"}})", sha256("new")));
  CHECK(error_of(export_folder(model, folder.path(), [](std::string_view) { return fail("Offline."); })) == "Offline.");
  CHECK(text("project.json") == before);
  CHECK(text(png_path) == png);
}

}  // namespace
}  // namespace troupe::test

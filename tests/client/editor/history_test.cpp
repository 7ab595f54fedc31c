#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/base/files.hpp"
#include "core/formats/image_file.hpp"
#include "tests/client/editor/editor.hpp"

using namespace troupe;
using namespace troupe::test;
using Catch::Matchers::ContainsSubstring;

namespace {

struct Archive : Studio {
  std::string route() const { return "/api/v1/projects/" + project + "/snapshots"; }
  void take(std::string_view name) {
    REQUIRE(server.call("POST", route(), server.admin_token(), JsonObject{{"name", name}}).status / 100 == 2);
  }
  std::string listed() { return server.call("GET", route(), server.admin_token()).body; }

  /// Moves Red, deletes Blue, and adds the shape Green and the scene Cave.
  void rearrange() {
    const std::string plan = fmt::format(R"({{"steps": [
      {{"command": "set", "id": {}, "values": {{"position": [100, 220]}}}},
      {{"command": "delete", "ids": [{}]}},
      {{"command": "create", "kind": "shape", "name": "Green", "parent": {}, "values": {{"fill": "#00ff00"}}}},
      {{"command": "create", "kind": "scene", "name": "Cave"}}]}})",
                                         to_text(ids.at("$red")), to_text(ids.at("$blue")), to_text(ids.at("$holder")));
    server.edit(project, server.admin_token(), parse_json(plan).value());
  }
};

}  // namespace

TEST_CASE_METHOD(Archive, "A snapshot is taken with the latest edit and renamed and only an owner deletes it") {
  const auto ann = join("ann", "owner");
  ann->play("click tab:History\nwait Take");
  ann->picture("history-empty");
  ann->play("drag @100,100 @150,100\nkey ctrl+s\ntype \"Größe ##1 %s\"\nkey enter\nwait \"snapshot:Größe ##1 %s\"");
  ann->play("move \"snapshot:Größe ##1 %s\"\nwait \"Delete this snapshot\"");
  ann->picture("history-list");
  ann->play("click \"Rename this snapshot\"\ntype Monday\nkey enter\nwait snapshot:Monday");
  ann->play("click snapshot:Monday\nclick \"Compare with\"\nclick Now\nwait \"No differences\"\nclick \"Back to now\"");

  const auto bea = join("bea");
  bea->play("click tab:History\nmove snapshot:Monday\nwait \"Rename this snapshot\"");
  CHECK(bea->widget("Delete this snapshot").empty());

  ann->play("move snapshot:Monday\nclick \"Delete this snapshot\"\nwait \"Delete it\"");
  ann->picture("history-deleting");
  CHECK_THAT(listed(), ContainsSubstring("Monday"));
  ann->play("click \"Delete it\"");
  CHECK(eventually([&] { return !listed().contains("Monday") && ann->widget("snapshot:Monday").empty(); }));
}

TEST_CASE_METHOD(Archive, "An open snapshot shows the earlier version and takes no edit") {
  take("Monday");
  rearrange();
  const auto ann = join("ann");
  const Json before = ann->play("double-click asset:Level\nclick row:Red\nkey right\nwait saved");
  ann->really_click("tab:History");
  ann->really_click("snapshot:Monday");
  ann->play("wait \"Back to now\"\nkey home");
  ann->really_point_at({300, 100});
  ann->real({"click", "1"});
  CHECK(text_of(ann->play(), "selection") == R"(["Blue"])");
  ann->picture("history-open");

  ann->real({"key", "Delete", "ctrl+z", "ctrl+d", "Left", "c"});
  const TemporaryFolder folder;
  REQUIRE(write_file(folder / "lime.png", encode_png(Image::filled(20, 20, {0, 255, 0})).value()));
  const Json during = ann->play(fmt::format("drag @300,100 @350,150\ndrop {}", (folder / "lime.png").string()));
  CHECK(during.at("hash") == before.at("hash"));
  CHECK_THAT(text_of(during, "log"), ContainsSubstring("A snapshot cannot be edited"));

  set("$red", {{"name", "Crimson"}});
  ann->play("click tab:Outliner\nwait row:Red\nwait row:Blue\nclick row:Red\nkey escape\nkey escape\nwait row:Crimson");
  CHECK(ann->widget("row:Blue").empty());
  CHECK(text_of(ann->play("key ctrl+z"), "redo") == text_of(before, "undo"));
}

TEST_CASE_METHOD(Archive, "A snapshot is compared with now as others edit and with another snapshot") {
  take("Monday");
  rearrange();
  take("Tuesday");
  const auto vic = join("vic", "viewer");
  vic->play("click tab:History\nclick snapshot:Monday\nclick \"Compare with\"\nclick Now\nwait \"4 differences\"");
  vic->play("wait ghost:Green\nwait ghost:Red\nwait difference:Blue");
  vic->picture("history-compared");
  CHECK(vic->widget("Restore…").empty());
  CHECK(vic->widget("Take").empty());
  CHECK(text_of(vic->play("click difference:Green").at("view"), "center") == "[200,300]");
  CHECK(text_of(vic->play("click difference:Blue"), "selection") == R"(["Blue"])");
  vic->play("click difference:Cave\nwait \"Proposed scene\"\nclick Back\nwait \"Scene view\"");

  set("$holder", {{"rotation", 10}});
  vic->play("wait \"5 differences\"\nclick \"Compare with\"\nclick Tuesday\nwait \"4 differences\"");
  vic->play("click \"Swap the two\"\nwait ghost:Blue");
  vic->picture("history-swapped");
  CHECK(vic->widget("ghost:Green").empty());
  vic->play("click \"Back to now\"\nwait snapshot:Tuesday");
  CHECK(vic->widget("ghost:Blue").empty());
}

TEST_CASE_METHOD(Archive, "An object and a scene and the project are restored while another edits and are undone") {
  take("Monday");
  const auto ann = join("ann");
  const auto bea = join("bea");
  rearrange();
  REQUIRE(eventually([&] { return ann->record("Blue").is_null() && bea->record("Blue").is_null(); }));
  const auto agree = [&] { return ann->play("wait saved").at("hash") == bea->play("wait saved").at("hash"); };
  const std::string open = "click tab:History\nclick snapshot:Monday\nwait \"Back to now\"\nkey home\n";

  bea->play("key ctrl+;\nmove @100,220\ndown\nmove @140,220 4");
  ann->play(open + "right-click @300,100\nwait restore:selection");
  ann->picture("history-restoring");
  ann->play("click restore:selection\nwait Take");
  bea->play("wait row:Blue\nup\nwait saved");
  CHECK(text_of(ann->play(), "undo") == R"(Restore "Blue" from "Monday")");
  CHECK_THAT(listed(), ContainsSubstring(R"(Before restoring \"Blue\" from \"Monday\")"));
  CHECK(to_text(stored("$red", "position")) == "[140,220]");
  REQUIRE(eventually(agree));
  // The snapshot from before a restore moves the rows down when it arrives.
  const auto await_row = [&](std::string_view restored) {
    const std::string row = fmt::format(R"(snapshot:Before restoring "{}" from "Monday")", restored);
    REQUIRE(eventually([&] { return !ann->widget(row).empty(); }));
  };
  await_row("Blue");

  ann->play(open + "click Restore…\nclick restore:scene\nwait Take\nwait saved");
  await_row("Level");
  CHECK(to_text(stored("$red", "position")) == "[100,100]");
  CHECK(ann->record("Green").is_null());
  CHECK(!ann->record("Cave").is_null());

  ann->play(open + "click Restore…\nclick restore:project\nwait Take\nwait saved");
  CHECK(eventually([&] { return bea->record("Cave").is_null(); }));
  ann->picture("history-restored");
  ann->play("key ctrl+z\nkey ctrl+z\nwait saved");
  REQUIRE(eventually(agree));
  CHECK(to_text(stored("$red", "position")) == "[140,220]");
  for (const char* name : {"Green", "Cave", "Blue"}) CHECK(!bea->record(name).is_null());
}

TEST_CASE_METHOD(Archive, "A restore goes on when no snapshot can be taken first") {
  take("Monday");
  rearrange();
  const auto ann = join("ann");
  ann->play("click tab:History\nclick snapshot:Monday\nwait \"Back to now\"");
  server.stop();
  const Json after = ann->play("wait offline\nclick Restore…\nclick restore:project\nwait Take");
  CHECK_THAT(text_of(after, "log"), ContainsSubstring("was not taken") && ContainsSubstring("Restored the project"));
  CHECK(!ann->record("Blue").is_null());
}

TEST_CASE_METHOD(Archive, "Files imported together come after one automatic snapshot") {
  const TemporaryFolder folder;
  REQUIRE(write_file(folder / "lime.png", encode_png(Image::filled(20, 20, {0, 255, 0})).value()));
  REQUIRE(write_file(folder / "plum.png", encode_png(Image::filled(20, 20, {128, 0, 128})).value()));
  const auto ann = join("ann");
  // The server may have taken a snapshot on starting, and takes no second one of the same version.
  set("$red", {{"rotation", 10}});
  ann->play(fmt::format("move dock:bottom\ndrop {} {}\nwait asset:plum\nwait saved", (folder / "lime.png").string(),
                        (folder / "plum.png").string()));
  CHECK_THAT(listed(), !ContainsSubstring("plum"));
  ann->play("click tab:History\nclick \"snapshot:Before importing lime.png\"\nclick \"Compare with\"\nclick Now");
  ann->play("wait \"2 differences\"");
  CHECK(ann->widget("asset:lime").empty());
}

// Troupe's main job from end to end, with the X server's own pointer and keys.
#include <catch2/catch_test_macros.hpp>
#include <csignal>

#include "core/base/files.hpp"
#include "core/formats/image_file.hpp"
#include "core/schema/property.hpp"
#include "tests/client/editor/editor.hpp"
#include "tests/core/render/pictures.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/stock_client.hpp"

using namespace troupe;
using namespace troupe::test;

namespace {

Image image_at(const std::filesystem::path& path) { return decode_image(read_file(path).value()).value(); }

Vec2 position_in(const JsonObject& records, const std::string& id) {
  return as_vec2(member(records.at(id), "position")).value_or(Vec2{});
}

void take_hold(Editor& editor, Vec2 from, Vec2 to) {
  editor.really_point_at(from);
  editor.real({"mousedown", "1"});
  editor.really_point_at((from + to) / 2);
  editor.really_point_at(to);
}

void drag(Editor& editor, Vec2 from, Vec2 to) {
  take_hold(editor, from, to);
  editor.real({"mouseup", "1"});
}

/// Sticker Knight's sandbox, imported from the command line, and two accounts that may edit it.
struct Sandbox {
  Sandbox() {
    server.add_member(project, "bea");
    const Json imported = troupe({"import", map});
    REQUIRE(number_at(imported, "objects") == 114);
    scene = text_at(imported.at("scenes").at(0), "id");
    original = canonical(server.records(project)).as_object();
  }

  Json troupe(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), program("troupe"));
    arguments.insert(arguments.end(), {"--project", project, "--json"});
    const Finished finished = run({arguments,
                                   {{"TROUPE_URL", server.url()},
                                    {"TROUPE_TOKEN", ann_token},
                                    {"XDG_CONFIG_HOME", folder.path().string()},
                                    {"XDG_DATA_HOME", folder.path().string()}}});
    INFO(finished.output << finished.errors);
    REQUIRE(finished.exit_code == 0);
    return parse_json(finished.output).value();
  }

  /// The id of the object that the map puts at `x` in its layer "game".
  std::string object_at(double x) const {
    for (const auto& [id, values] : original) {
      const Json* parent = original.if_contains(text_at(values.at("place"), "parent"));
      if (parent != nullptr && text_at(*parent, "name") == "game" && position_in(original, id).x == x) return id;
    }
    throw std::runtime_error("The map has no such object.");
  }

  bool moved(const JsonObject& records, const std::string& id, Vec2 by) const {
    // The view is zoomed out, so a pixel of the pointer is about four units.
    return length(position_in(records, id) - position_in(original, id) - by) < 8;
  }

  std::string map = sample("tiled/sticker-knight/sandbox.tmx");
  TemporaryFolder folder;
  TestServer server;
  std::string ann_token = server.make_account("ann");
  std::string bea_token = server.make_account("bea");
  std::string project = server.make_project(ann_token, "Sticker Knight");
  std::string scene;
  JsonObject original;
};

}  // namespace

TEST_CASE_METHOD(Sandbox, "Two editors and a stock client edit Sticker Knight through a crash and lose nothing") {
  troupe({"render", "--scene", scene, "--area", "0,0,2528,1440", "--transparent", "-o", folder / "drawn.png"});
  CHECK(agreement(image_at(folder / "drawn.png"), image_at(map + ".reference.png"), 2) > 0.9999);

  const std::string hero = object_at(45);
  const std::string block = object_at(594);
  const std::string gem = object_at(352);
  const Vec2 on_hero{110, 900};
  const Vec2 on_block{640, 525};
  const Vec2 on_gem{384, 828};
  Editor ann(server, ann_token, project);
  Editor bea(server, bea_token, project);
  StockClient stock(server, project, server.admin_token());
  for (Editor* editor : {&ann, &bea}) editor->play("wait saved\nwait row:game\nwait loaded\nkey ctrl+;");
  REQUIRE(eventually([&] { return stock.synced(); }));
  const auto all_agree = [&] {
    const JsonObject records = stock.records();
    return ann.records() == records && bea.records() == records;
  };

  // Each sees the others, a drag too while it lasts.
  stock.set_presence(JsonObject{{"scene", scene}, {"pointer", JsonArray{1700, 500}}});
  bea.really_point_at({1200, 300});
  take_hold(ann, on_hero, on_hero + Vec2{200, -300});
  REQUIRE(eventually([&] { return ann.play().at("teammates").as_object().size() == 2 && stock.others().size() == 2; }));
  REQUIRE(eventually([&] {
    const Json others = bea.play().at("teammates");
    return others.as_object().size() == 2 && text_of(others.at("ann"), "moving").contains("hero");
  }));
  bea.picture("1-bea-sees-the-drag");
  ann.real({"mouseup", "1"});
  drag(bea, on_block, on_block + Vec2{300, -200});
  stock.set(gem, "rotation", 45);
  REQUIRE(eventually([&] {
    const JsonObject now = stock.records();
    return moved(now, hero, {200, -300}) && moved(now, block, {300, -200}) && all_agree();
  }));
  ann.picture("2-ann-sees-all-three-edits");

  // One person's undo leaves the later work of the others alone.
  ann.real({"key", "ctrl+z"});
  REQUIRE(eventually([&] { return moved(stock.records(), hero, {}) && all_agree(); }));
  CHECK(moved(ann.records(), block, {300, -200}));
  CHECK(number_at(ann.records().at(gem), "rotation") == 45);

  // The server dies with one drag in flight and other edits on their way.
  take_hold(ann, on_hero, on_hero + Vec2{400, -100});
  server.process().signal(SIGSTOP);
  bea.real({"key", "ctrl+d"});
  stock.set(gem, "opacity", 0.5);
  server.kill();
  ann.real({"mouseup", "1"});
  drag(ann, on_gem + Vec2{0, 2}, on_gem + Vec2{0, -298});
  bea.really_click("Name");
  bea.real({"type", "Spare block"});
  bea.real({"key", "Return"});
  stock.create("note", {{"kind", "text"},
                        {"text", "Still here"},
                        {"fontSize", 120},
                        {"position", JsonArray{1700, 250}},
                        {"place", {{"parent", scene}, {"order", "z0"}}}});
  CHECK(text_of(ann.play("wait offline"), "status") == "Offline with 2 changes");
  CHECK(text_of(bea.play("wait offline"), "status") == "Offline with 2 changes");
  ann.picture("3-ann-offline");

  server.start();
  for (Editor* editor : {&ann, &bea}) editor->play("wait saved");
  REQUIRE(eventually([&] { return stock.synced() && all_agree(); }));
  const JsonObject stored = canonical(server.records(project)).as_object();
  CHECK(stored == stock.records());
  CHECK(text_of(ann.play(), "hash") == text_of(bea.play(), "hash"));
  CHECK(stored.size() == original.size() + 2);
  CHECK(moved(stored, hero, {400, -100}));
  CHECK(moved(stored, block, {300, -200}));
  CHECK(moved(stored, gem, {0, -300}));
  CHECK(number_at(stored.at(gem), "opacity") == 0.5);
  CHECK(text_at(stored.at("note"), "text") == "Still here");
  CHECK_FALSE(ann.record("Spare block").is_null());
  CHECK(troupe({"validate"}).at("problems") == JsonArray());
  bea.picture("4-bea-after-the-restart");
}

// Each tool of the art tabs, used by one editor and seen in another.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/base/files.hpp"
#include "core/scene/artwork.hpp"
#include "tests/client/editor/agent.hpp"
#include "tests/core/art/artist.hpp"
#include "tests/support/temporary_folder.hpp"

using namespace troupe;
using namespace troupe::test;
using Catch::Matchers::ContainsSubstring;

namespace {

/// Ann and Ben both have the asset "Art" open, which the steps make as `$art`.
struct Atelier : Studio {
  void open(std::string_view steps, std::string_view view) {
    const Json plan = parse_json(fmt::format(R"({{"steps": [{}]}})", steps)).value();
    art = RecordId(server.edit(project, server.admin_token(), plan).at("$art").as_string());
    ann = join("ann");
    ben = join("ben");
    for (Editor* editor : {ann.get(), ben.get()})
      editor->play(fmt::format("click tab:Assets\ndouble-click asset:Art\nwait \"{}\"", view));
    view_name = view;
  }
  void open_pixels() {
    open(
        R"({"command": "add_pixel_art", "as": "$art", "name": "Art", "size": [8, 5], "palette": "#ff0000 #00ff00 #0000ff"})",
        "Pixel view");
  }
  void open_vectors() {
    open(R"({"command": "create", "as": "$art", "kind": "vectorart", "name": "Art", "values": {"size": [100, 100]}})",
         "Vector view");
  }

  Model stored_model() {
    for (Editor* editor : {ann.get(), ben.get()}) editor->play("wait saved");
    return Model::from_json(server.records(project));
  }
  std::string pixels() { return letters(drawn(stored_model(), art)); }
  /// Ann plays the lines, with "@3,2" for the middle of that pixel.
  std::string after(std::string lines) {
    for (std::size_t at = 0; (at = lines.find('@', at)) != lines.npos; ++at)
      lines.insert(at + 4, ".5").insert(at + 2, ".5");
    ann->play(lines);
    return pixels();
  }
  /// Whether that editor comes to show this colour at a point of the art.
  bool shows(Editor& editor, Vec2 point, Color color) const {
    const Json view = editor.play().at("view");
    const Vec2 at = editor.widget(view_name).center() +
                    (point - as_vec2(member(view, "center")).value_or(Vec2{})) * number_at(view, "zoom");
    for (int tries = 0; tries < 20; ++tries) {
      if (difference(editor.pixel(at), color) <= 12) return true;
    }
    return false;
  }

  RecordId art;
  std::string view_name;
  std::unique_ptr<Editor> ann;
  std::unique_ptr<Editor> ben;
};

constexpr Color shape_blue{112, 142, 255};

}  // namespace

TEST_CASE_METHOD(Atelier, "Two editors draw on one cel at once and see each other's strokes before they end") {
  open_pixels();
  ann->play("move @0.5,0.5\ndown\nmove @7.5,0.5 4");
  ben->play("click color:#00ff00\nmove @0.5,2.5\ndown\nmove @7.5,2.5 4");
  CHECK(shows(*ben, {3.5, 0.5}, red));
  CHECK(shows(*ann, {3.5, 2.5}, green));
  CHECK(text_of(ann->play().at("teammates").at("ben"), "pointer") != "null");
  CHECK(pixels() == "......../......../......../......../........");
  ann->picture("pixels-together");
  ann->play("up");
  ben->play("up");
  CHECK(pixels() == "rrrrrrrr/......../gggggggg/......../........");
  ann->play("key ctrl+z");
  CHECK(pixels() == "......../......../gggggggg/......../........");
  // The real pointer draws too.
  ann->really_click("Pixel view");
  CHECK(std::ranges::count(pixels(), 'r') == 1);
}

TEST_CASE_METHOD(Atelier, "Each drawing tool of pixel art draws what it should for both editors") {
  open_pixels();
  const std::string stairs = "move @0,0\ndown\nmove @1,0\nmove @1,1\nmove @2,1\nmove @2,2\nup";
  CHECK(after(stairs) == "r......./.r....../..r...../......../........");
  CHECK(after("click Pixel-perfect\n" + stairs) == "rr....../.rr...../..r...../......../........");
  CHECK(after("key e\nkey ]\nkey ]\ndrag @1,1 @1,2\nkey [\nkey [").ends_with("......../......../......../........"));
  CHECK(after("key ctrl+a\nkey delete\nkey escape\nkey l\ndrag @0,0 @4,4") ==
        "r......./.r....../..r...../...r..../....r...");
  CHECK(after("key ctrl+z\nkey r\ndrag @0,0 @3,3") == "rrrr..../r..r..../r..r..../rrrr..../........");
  CHECK(after("click color:#0000ff\nkey g\nclick @1,1") == "rrrr..../rbbr..../rbbr..../rrrr..../........");
  CHECK(shows(*ben, {2.5, 1.5}, blue));
  CHECK(after("key i\nclick @0,0\nkey o\nclick Filled\ndrag @4,0 @7,3") ==
        "rrrr.rr./rbbrrrrr/rbbrrrrr/rrrr.rr./........");
  CHECK(after("key m\ndrag @1,1 @2,2\ndrag @1,1 @5,3") == "rrrr.rr./r..rrrrr/r..rrrrr/rrrr.bb./.....bb.");
  // A paste is stored at once, and gives back what it covered when it is moved on.
  CHECK(after("key ctrl+c\nkey left\nkey ctrl+v") == "rrrr.rr./r..rrrrr/r..rrrrr/rrrrbbb./....bbb.");
  CHECK(after("drag @5,3 @0,3") == "rrrr.rr./r..rrrrr/r..rrrrr/bbrrbbr./bb..bb..");
  CHECK(after("key ctrl+a\nkey shift+v") == "bb..bb../bbrrbbr./r..rrrrr/r..rrrrr/rrrr.rr.");
  CHECK(after("key delete\nkey escape\nkey b\nclick \"Mirror left and right\"\nclick \"Mirror top and bottom\"\nclick "
              "@1,0") == ".r....r./......../......../......../.r....r.");
  CHECK(shows(*ben, {6.5, 4.5}, red));
  ann->play("move @3.5,2.5\ndown\nmove @4.5,3.5\nkey escape\nup\nkey p\nclick @4,5");
  CHECK(pixels() == ".r....r./......../......../......../.r....r.");
  CHECK(text_of(ann->record("Art"), "pivot") == "[0.5,1]");
}

TEST_CASE_METHOD(Atelier, "Layers and frames and the palette of pixel art are edited in its tab and a scene follows") {
  open_pixels();
  TemporaryFolder folder;
  CHECK(after("click @0,0\nclick \"Add a layer\"\nclick color:#00ff00\nclick @1,0").starts_with("rg."));
  CHECK(after("click \"visible:Layer 2\"").starts_with("r.."));
  CHECK(after("click @2,0\nclick \"visible:Layer 2\"\nclick \"Merge the layer down\"").starts_with("rg."));
  CHECK(parts_of_kind(*stored_model().find(art), "pixellayer").size() == 1);
  CHECK(after("click color:#ff0000\nclick Colour\ntype ffffff\nkey enter").starts_with("wg."));
  REQUIRE(write_file(folder / "sea.gpl", "GIMP Palette\n0 0 255 Deep\n"));
  CHECK(after("move @3,3\ndrop " + (folder / "sea.gpl").string()).starts_with("bg."));

  ann->play("click \"Add a frame\"\nwait shown:2\nclick @5.5,3.5\nclick \"Onion skin\"\nmove @7.5,4.5");
  CHECK(shows(*ann, {5.5, 3.5}, blue));
  ben->play("click frame:2");
  CHECK(shows(*ben, {5.5, 3.5}, blue));
  ann->picture("pixels-frames");
  ann->play("click \"Play the frames\"\nwait shown:1\nwait shown:2\nclick frame:1");
  ann->play("click \"More for pixel art\"\nclick \"Tile preview\"");
  CHECK(shows(*ann, {9.5, 0.5}, green));
  ann->play(
      "click \"More for pixel art\"\nclick \"Resize the canvas…\"\nclick Width\ntype 3\nkey enter\nclick \"Top "
      "left\"\nclick Resize");
  CHECK(pixels() == "bg./.../.../.../...");
  ann->play("click \"More for pixel art\"\nclick \"Export the art…\"\nclick File\nkey ctrl+a\ntype " +
            (folder / "out.png").string() + "\nkey enter");
  CHECK(value_of(decode_image(value_of(read_file(folder / "out.png")))).width == 6);

  // Ben's scene shows Ann's stroke while she draws it.
  ann->play("click \"row:Layer 1\"\nmove @1,1\nkey delete");
  CHECK(pixels().starts_with("bg."));
  ann->play("click frame:2\nkey delete\nwait saved");
  ben->play(
      "click document:Level\ndrag asset:Art @200,200\nclick \"Scale X\"\ntype 20\nkey enter\nclick \"Scale Y\"\ntype "
      "20\nkey enter\nkey escape");
  ann->play("move @2.5,3.5\ndown");
  view_name = "Scene view";
  CHECK(shows(*ben, {220, 220}, blue));
}

TEST_CASE_METHOD(Atelier, "Each tool of vector art makes and changes shapes for both editors") {
  open_vectors();
  ann->play("key r\nmove @10,10\ndown\nmove @40,30 3");
  CHECK(shows(*ben, {20, 20}, shape_blue));
  ann->play("move @49,49\nup");
  // Its corner has snapped to the middle of the page.
  CHECK(as_vec2(member(ann->record("Rectangle"), "size")).value_or(Vec2{}).x > 39.5);
  ben->play("key o\ndrag @30,30 @70,70\nclick Colour\ntype ff0000\nkey enter");
  CHECK(shows(*ann, {60, 60}, red));
  for (const auto& [how, shared, own] : {std::tuple{"Union", true, true},
                                         {"Subtract", false, false},
                                         {"Intersect", true, false},
                                         {"Exclude", false, true}}) {
    CAPTURE(how);
    ann->play(fmt::format("move @90,90\nkey ctrl+a\nclick {}", how));
    const Image image = drawn(stored_model(), art);
    CHECK((image.at(45, 45) == shape_blue) == shared);
    CHECK((image.at(60, 60) == shape_blue) == own);
    ann->play("key ctrl+z");
  }
  ann->play("click @15,15\ndrag handle:left @20,30\ndrag @25,15 @25,22");
  CHECK(drawn(stored_model(), art).at(15, 30).a == 0);
  CHECK(drawn(stored_model(), art).at(25, 53) == shape_blue);
  ann->play("key g\ndrag @22,20 @48,20\nclick \"Fill stop 1\"\ntype 00ff00\nkey enter\ndrag gradient:from @30,20");
  CHECK(shows(*ben, {24, 26}, green));

  ann->play("key y\ndrag @75,5 @95,25\nkey p\nclick @10,90\ndrag @30,75 @40,75\nclick @60,90");
  ann->picture("vectors-pen");
  ann->play("click @10,90");
  CHECK(shows(*ben, {30, 85}, shape_blue));
  ann->play("key a\nclick point:1\ndrag out:1 @45,70\ndouble-click @35,90\ndrag point:3 @35,97");
  const Model model = stored_model();
  const Record& path = **model.find(art)->children.rbegin();
  REQUIRE(path.children.size() == 4);
  const JsonObject& bent = (*std::next(path.children.begin()))->values;
  CHECK(as_vec2(bent.if_contains("in")) == -as_vec2(bent.if_contains("out")).value_or(Vec2{}));
  CHECK(drawn(model, art).at(35, 94) == shape_blue);
  ann->picture("vectors-points");
  ann->play("click point:1\nclick \"Corner point\"");
  CHECK_FALSE(stored_model().find((*std::next(path.children.begin()))->id)->values.contains("out"));
  ann->play("key v\nclick row:Polygon\nkey ctrl+x\nkey ctrl+v\nright-click row:Polygon\nclick \"Send to back\"");
  CHECK((*stored_model().find(art)->children.begin())->title() == "Polygon");
  CHECK(shows(*ben, {88, 20}, shape_blue));
}

TEST_CASE_METHOD(Atelier, "A shader's tab previews tried values and another editor sees what is kept") {
  open(R"json({"command": "write_graph", "as": "$art", "kind": "shader", "name": "Art",
               "text": "exposed amount = 0\noutput(color: mix(from: \"#ff0000\", to: \"#00ff00\", by: amount))"})json",
       "Effect preview");
  const auto previews = [](Editor& editor, Color color) {
    for (int tries = 0; tries < 20; ++tries) {
      if (difference(editor.pixel(editor.widget("Effect preview").center()), color) < 40) return true;
    }
    return false;
  };
  CHECK(previews(*ann, red));
  ann->play("move try:Amount\ndown\nmove ~200,0 2\nup");
  CHECK(previews(*ann, green));
  CHECK(previews(*ben, red));
  ann->play("click \"Keep these values\"");
  CHECK(previews(*ben, green));

  ben->play("click document:Level\ndrag asset:Art @110,110\nwait Amount");
  view_name = "Scene view";
  CHECK(shows(*ben, {110, 110}, green));
  ben->play("click Amount\ntype 0\nkey enter");
  CHECK(shows(*ben, {110, 110}, red));
  ann->play("move \"Graph canvas\"\nkey ctrl+a\nkey delete\nwait \"Effect problem\"");
  CHECK(shows(*ben, {110, 110}, {224, 80, 80}));
}

TEST_CASE_METHOD(Atelier, "Particles scrub to the same picture in two editors and are placed as an emitter") {
  open(
      R"({"command": "use_library", "name": "Fire", "as": "$art"}, {"command": "set", "id": "$art", "values": {"name": "Art"}},
          {"command": "move", "id": "$art", "parent": null})",
      "Effect preview");
  const auto scrubbed = [](Editor& editor, std::string_view more) {
    editor.play(fmt::format("click \"Back to the start\"\nclick try:Time\n{}", more));
    const Box box = editor.widget("Effect preview");
    return editor.window().cropped(static_cast<int>(box.min.x), static_cast<int>(box.min.y),
                                   static_cast<int>(box.size().x), static_cast<int>(box.size().y));
  };
  const Image seen = scrubbed(*ann, "");
  CHECK(scrubbed(*ben, "") == seen);
  ann->picture("particles");
  CHECK(scrubbed(*ben, "click \"Back to the start\"") != seen);
  ann->play("click document:Level\ndrag asset:Art @200,200\nwait Rate\nclick Rate\ntype 5\nkey enter\nwait saved");
  CHECK_THAT(to_text(server.records(project)), ContainsSubstring("\"emitter\"") && ContainsSubstring("\"value/"));
  ann->picture("emitter");
}

TEST_CASE_METHOD(Studio, "Files open as art and an agent draws on it and reads it back") {
  TemporaryFolder folder;
  REQUIRE(write_file(folder / "Dots.png", value_of(encode_png(four_colors()))));
  REQUIRE(write_file(folder / "Logo.svg",
                     R"(<svg width="40" height="40"><circle cx="20" cy="20" r="20"/><text>Hi</text></svg>)"));
  const auto ann = join("ann");
  ann->play(fmt::format("move @200,200\ndrop {}\nwait row:Logo\ndrop {}\nwait row:Dots", (folder / "Logo.svg").string(),
                        (folder / "Dots.png").string()));
  CHECK_THAT(
      text_of(
          ann->play("wait loaded\nkey ctrl+k\ntype \"Edit as pixel art\"\nkey enter\nwait \"Pixel view\"\nwait saved"),
          "log"),
      ContainsSubstring("leaves out text"));
  std::string art;
  for (const auto& [id, record] : ann->records()) {
    if (text_at(record, "kind") == "pixelart") art = id;
  }
  const Agent agent(*this, "Painter");
  agent.edit(
      "Finish it",
      fmt::format(
          R"([{{"command": "draw_pixels", "id": "{}", "at": [1, 1], "rows": ["w"], "legend": {{"w": "#ffffff"}}}}])",
          art));
  const Json content = agent.call("get_art", {{"id", art}}).json.at("result").at("content");
  CHECK(text_at(content.at(0), "mimeType") == "image/png");
  const Json answer = value_of(parse_json(text_at(content.at(1), "text")));
  CHECK(text_of(answer.at("pixels"), "rows") == R"(["#a","bc"])");
  CHECK(text_of(answer.at("pixels").at("legend"), "c") == "#ffffff");
  CHECK_THAT(agent.call("catalog", {{"nodes", JsonArray{"shader"}}}).body, ContainsSubstring("nearby_alpha"));
}

#include <catch2/matchers/catch_matchers_string.hpp>
#include <random>

#include "core/art/pixels/figures.hpp"
#include "core/art/pixels/palettes.hpp"
#include "core/commands/arranging/clipping.hpp"
#include "core/commands/validate.hpp"
#include "core/document/grid_json.hpp"
#include "core/formats/art/pixel_import.hpp"
#include "tests/core/art/artist.hpp"

namespace troupe::test {
namespace {

using Catch::Matchers::ContainsSubstring;

struct Artist : Author {
  RecordId art;

  void begin() {
    art = run({{"command", "add_pixel_art"}, {"size", JsonArray{4, 2}}, {"palette", "#ff0000 #00ff00 #0000ff"}})
              .made.at(0);
  }
  Result<Planned> ask(std::string_view command, std::string_view arguments) {
    JsonObject step = value_of(parse_json(fmt::format("{{{}}}", arguments))).as_object();
    step["command"] = command;
    step["id"] = art.text();
    return attempt(plan_of(std::move(step)));
  }
  Planned act(std::string_view command, std::string_view arguments = {}) { return value_of(ask(command, arguments)); }
  void draw(std::string_view rows, std::string_view more = {}) {
    act("draw_pixels",
        fmt::format(R"("rows": [{}], "legend": {{"r": "#ff0000", "g": "#00ff00", "b": "#0000ff"}}{})", rows, more));
  }
  RecordId part(std::string_view kind, std::size_t index) { return parts_of_kind((*this)[art], kind).at(index)->id; }
  std::string seen(const RecordId& id = {}) { return letters(drawn(document.model(), id ? id : art)); }
};

struct Pair {
  Pair() {
    ann.begin();
    ben.art = ann.art;
    exchange(ann, ben);
  }
  std::string agreed() {
    exchange(ann, ben);
    CHECK(ann.seen() == ben.seen());
    return ann.seen();
  }
  Artist ann;
  Artist ben;
};

TEST_CASE_METHOD(Pair, "Rows and figures and fills and moves draw pixels that undo takes back") {
  ann.draw(R"("rg", " b")");
  CHECK(ann.seen() == "rg../.b..");
  ann.act("fill_pixels", R"("at": [3, 0], "color": "#ffffff")");
  CHECK(ann.seen() == "rgww/.bww");
  CHECK(parts_of_kind(ann[ann.art], "swatch").size() == 4);
  ann.act("move_pixels", R"("area": [0, 0, 2, 2], "at": [1, 0], "flip": "x")");
  CHECK(ann.seen() == ".grw/.bww");
  ann.act("draw_pixels", R"("figure": "line", "at": [-5, 1], "end": [2, 1], "color": "")");
  CHECK(ann.seen() == ".grw/...w");
  for (int step = 0; step < 3; ++step) REQUIRE(ann.undo());
  CHECK(ann.seen() == "rg../.b..");
  CHECK_THAT(error_of(ann.ask("draw_pixels", R"("rows": ["    x"], "legend": {"x": "#ff0000"})")),
             ContainsSubstring("4,0 lies outside"));
  CHECK_THAT(error_of(ann.ask("draw_pixels", R"("rows": ["x"], "legend": {"x": "reddish"})")),
             ContainsSubstring("neither a colour"));
  CHECK_THAT(error_of(ann.ask("resize_pixel_art", R"("size": [9000, 2])")), ContainsSubstring("2048"));
  CHECK(ann.seen() == "rg../.b..");
}

TEST_CASE_METHOD(Pair, "Two people draw on one cel at once and each undoes only their own pixels") {
  ann.draw(R"("rr")");
  ben.draw(R"("", "gggg")");
  CHECK(agreed() == "rr../gggg");
  ben.draw(R"(" b")");
  exchange(ann, ben);
  REQUIRE(ann.undo());
  CHECK(agreed() == ".b../gggg");
}

TEST_CASE_METHOD(Pair, "A stroke lands where it was meant while someone else resizes the art and edits its palette") {
  ann.act("resize_pixel_art", R"("size": [6, 2], "anchor": [1, 0])");
  ann.act("set_palette", R"("palette": "#ffffff")");
  ann.act("replace_color", fmt::format(R"("swatch": "{}", "remove": true)", ann.part("swatch", 1)));
  ben.draw(R"("rg")");
  CHECK(agreed() == "..wg../......");
  ann.act("resize_pixel_art", R"("size": [1, 1], "anchor": [0, 0])");
  ann.act("resize_pixel_art", R"("size": [4, 1], "anchor": [0, 0])");
  CHECK(agreed() == "..wg");
}

TEST_CASE_METHOD(Pair, "A layer and a frame that two people add at once both keep what is drawn where they cross") {
  const RecordId layer = ann.act("add_layer").made.at(0);
  const RecordId frame = ben.act("add_frame").made.at(0);
  exchange(ann, ben);
  const std::string there = fmt::format(R"(, "layer": "{}", "frame": "{}")", layer, frame);
  ann.draw(R"("rr")", there);
  ben.draw(R"("", "gg")", there);
  exchange(ann, ben);
  CHECK(ann.seen(frame) == "rr../gg..");
  ann.draw(R"(".b", ".b")", there);
  CHECK(ann.seen(frame) == ".b../.b..");
}

TEST_CASE_METHOD(Pair, "Undo keeps a new layer that someone else has drawn on") {
  ann.act("add_layer");
  exchange(ann, ben);
  ben.draw(R"("g")");
  exchange(ann, ben);
  CHECK_THAT(value_of(ann.undo()).left.at(0), ContainsSubstring("drawn on by someone else"));
  CHECK(agreed() == "g.../....");
}

TEST_CASE_METHOD(Pair, "Merging and copying and duplicating keep the picture and its tie to the palette") {
  ann.draw(R"("rrr")");
  const RecordId upper = ann.act("add_layer").made.at(0);
  ann.draw(R"(" g", "b")");
  const RecordId copy = ann.act("add_frame", R"("copy": true)").made.at(0);
  ann.act("merge_layers", fmt::format(R"("layer": "{}")", upper));
  CHECK(parts_of_kind(ann[ann.art], "pixellayer").size() == 1);
  CHECK(ann.seen(copy) == "rgr./b...");
  const RecordId twin = ann.run({{"command", "duplicate"}, {"ids", JsonArray{Json(ann.art.text())}}}).made.at(0);
  ann.act("set_palette", R"("palette": "#0000ff #ffffff")");
  CHECK(ann.seen(copy) == "bwb./b...");
  ann.set(parts_of_kind(ann[twin], "swatch").at(2)->id, "color", "#ffffff");
  CHECK(ann.seen(twin) == "rgr./w...");
  ann.remove(copy);
  CHECK(validate(ann.document.model(), [](std::string_view) { return true; }).empty());

  const RecordId glaze = ann.act("add_layer").made.at(0);
  ann.draw(R"("rrrr")");
  ann.set(glaze, "opacity", 0.5);
  const Image before = drawn(ann.document.model(), ann.art);
  ann.act("merge_layers", fmt::format(R"("layer": "{}")", glaze));
  CHECK(agreement(before, drawn(ann.document.model(), ann.art), 0) == 1);
}

TEST_CASE_METHOD(Pair, "A duplicated frame has its pixels and no command takes art past its limits") {
  ann.draw(R"("rg")");
  const auto copies = [&](int count) {
    return ann.attempt(
        plan_of({{"command", "duplicate"}, {"ids", JsonArray{Json(ann.part("frame", 0).text())}}, {"count", count}}));
  };
  CHECK(ann.seen(value_of(copies(1)).made.at(0)) == "rg../....");
  ann.act("resize_pixel_art", R"("size": [2048, 2048])");
  CHECK_THAT(error_of(copies(100)), ContainsSubstring("64 megapixels"));
}

TEST_CASE_METHOD(Pair, "Removing a swatch leaves its strokes to be undone and a see-through layer can be merged into") {
  ben.draw(R"("rg")");
  exchange(ann, ben);
  ann.act("replace_color", fmt::format(R"("swatch": "{}", "remove": true)", ann.part("swatch", 0)));
  CHECK(agreed() == "rg../....");
  REQUIRE(ben.undo());
  CHECK(agreed() == "..../....");

  ann.draw(R"("gg")");
  ann.set(ann.part("pixellayer", 0), "opacity", 0.2);
  const RecordId upper = ann.act("add_layer").made.at(0);
  ann.draw(R"(" bb")");
  const Image before = drawn(ann.document.model(), ann.art);
  ann.act("merge_layers", fmt::format(R"("layer": "{}")", upper));
  CHECK(agreement(before, drawn(ann.document.model(), ann.art), 1) == 1);
}

TEST_CASE_METHOD(Pair, "A texture that became pixel art stays so on undo only if someone has drawn on it") {
  const RecordId texture = ben.art = ann.create("texture", "Sheet");
  const auto convert = [&] {
    REQUIRE(ann.attempt(value_of(pixel_art_plan(ann.document.model(), ann[texture], four_colors()))));
  };
  convert();
  REQUIRE(ann.undo());
  CHECK(ann[texture].is("texture"));
  CHECK(ann[texture].children.empty());
  REQUIRE(ann.redo());
  exchange(ann, ben);
  ben.draw(R"("b")");
  exchange(ann, ben);
  CHECK_THAT(value_of(ann.undo()).left.at(0), ContainsSubstring("stays pixel art"));
  CHECK(ann.seen(texture) == "bg/b.");
}

TEST_CASE_METHOD(Pair, "A pasted sprite brings its pixel art unless the project has the same pixels") {
  Artist other;
  other.begin();
  const RecordId scene = other.create("scene", "There");
  const RecordId sprite = ann.create("sprite", "Hero", ann.create("scene", "Here"));
  ann.set(sprite, "texture", Json(ann.art.text()));
  ann.draw(R"("rg")");
  const auto pasted = [&] {
    const JsonObject records = copied_records(ann.document.model(), std::array{&ann[sprite]});
    return other[other.run({{"command", "paste"}, {"parent", scene.text()}, {"records", records}}).made.at(0)].get(
        props::texture);
  };
  const RecordId copy = pasted();
  CHECK(other.seen(copy) == "rg../....");
  CHECK(pasted() == copy);
}

TEST_CASE_METHOD(Pair, "Deleting the last frame of an animation shortens it") {
  const RecordId middle = ann.act("add_frame").made.at(0);
  const RecordId last = ann.act("add_frame").made.at(0);
  const RecordId walk = ann.create("animation", "Walk", ann.art);
  ann.set(walk, "first", Json(ann.part("frame", 0).text()));
  ann.set(walk, "last", Json(last.text()));
  ann.remove(last);
  CHECK(ann[walk].values.at("last") == Json(middle.text()));
}

TEST_CASE("Random edits by two people converge and a kept picture equals a fresh one") {
  for (std::uint32_t seed = 1; seed <= 20; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    Pair pair;
    ArtShelf kept;
    for (int round = 0; round < 30; ++round) {
      Artist& one = random() % 2 == 0 ? pair.ann : pair.ben;
      const auto number = [&](unsigned most) { return random() % most; };
      switch (number(7)) {
        case 0:
          one.act("add_layer");
          break;
        case 1:
          one.act("resize_pixel_art", fmt::format(R"("size": [{}, 3])", 2 + number(40)));
          break;
        case 2:
          std::ignore = one.undo();
          break;
        case 3:
          exchange(pair.ann, pair.ben);
          break;
        default:
          std::ignore = one.ask(
              "draw_pixels",
              fmt::format(R"("figure": "line", "end": [{}, 2], "color": "#{:02x}80ff")", number(40), number(4) * 64));
      }
      if (!pair.ann[pair.ann.art].live()) break;
      const Model& model = pair.ann.document.model();
      REQUIRE(*image_of(kept.picture(model, pair.ann.art), {}) == drawn(model, pair.ann.art));
    }
    exchange(pair.ann, pair.ben);
    CHECK(pair.ann.document.model().hash() == pair.ben.document.model().hash());
  }
}

TEST_CASE_METHOD(Pair, "A kept picture follows a stroke in flight as it changes and when it is dropped") {
  ann.draw(R"("gggg", "gggg")");
  ArtShelf kept;
  const auto with_stroke = [&](const std::vector<Cell>& cells, std::string_view value) {
    JsonObject keys;
    keys["stroke/a"] = {{"layer", ann.part("pixellayer", 0).text()},
                        {"frame", ann.part("frame", 0).text()},
                        {"patch", patch_json(patch_of(cells, value))}};
    const KeysOver over = [&](const RecordId& id) { return id == ann.art ? &keys : nullptr; };
    return letters(*image_of(kept.picture(ann.document.model(), ann.art, over), {}));
  };
  CHECK(with_stroke({{0, 0}, {1, 0}}, "#ff0000") == "rrgg/gggg");
  CHECK(with_stroke({{1, 0}, {2, 1}}, "#ff0000") == "grgg/ggrg");
  CHECK(with_stroke({{1, 0}}, "") == "g.gg/gggg");
  CHECK(with_stroke({}, "") == "gggg/gggg");
}

TEST_CASE("A pixel-perfect trail has no doubled corners and an ellipse is symmetric") {
  std::vector<Cell> trail{{0, 0}};
  for (const Cell to : {Cell{1, 0}, {1, 1}, {2, 1}, {2, 2}}) art::extend_trail(trail, to, true);
  CHECK(trail == std::vector<Cell>{{0, 0}, {1, 1}, {2, 2}});
  for (const Cell corner : {Cell{0, 0}, {1, 6}, {8, 8}, {11, 4}}) {
    const CellBox box{{}, corner};
    const std::vector<Cell> rim = value_of(art::ellipse_cells(box, false));
    CHECK(patch_of(rim, "x").bounds() == box);
    for (const Cell cell : rim) CHECK(std::ranges::contains(rim, art::mirrored(cell, box, true, true)));
  }
}

TEST_CASE("Palettes read as GPL or hex lists and a wrong line is named") {
  const auto colors = value_of(
      art::read_palette("GIMP Palette\r\nName: Sea\r\nColumns: 2\r\n# note\r\n255   0   0\tRed one\r\n0 0 255\r\n"));
  REQUIRE(colors.size() == 2);
  CHECK(colors[0].name == "Red one");
  CHECK(value_of(art::read_palette(art::gpl_text("Sea", colors)))[1].color == blue);
  CHECK(value_of(art::read_palette("ff0000\n#00FF00\n"))[1].color == green);
  CHECK_THAT(error_of(art::read_palette("GIMP Palette\n1 2 3\n1 2 300\n")), ContainsSubstring("3"));
  CHECK_FALSE(art::read_palette(""));
}

}  // namespace
}  // namespace troupe::test

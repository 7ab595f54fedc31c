#include "core/formats/aseprite/aseprite.hpp"

#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/art/pixels/blend.hpp"
#include "core/base/files.hpp"
#include "core/commands/validate.hpp"
#include "core/scene/pictures.hpp"
#include "core/schema/asset_properties.hpp"
#include "tests/core/formats/aseprite_file.hpp"
#include "tests/core/formats/imported.hpp"
#include "tests/core/formats/mutations.hpp"
#include "tests/core/render/pictures.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/temporary_folder.hpp"

namespace troupe::test {
namespace {

using namespace ase;
using Catch::Matchers::ContainsSubstring;
using Colors = std::vector<Color>;

const Record& texture_in(Imported& imported) { return *imported.model().find(imported.import.textures.at(0)); }

std::vector<const Record*> parts_in(Imported& imported, std::string_view kind) {
  std::vector<const Record*> parts;
  for (const Record* part : texture_in(imported).children) {
    if (part->is(kind)) parts.push_back(part);
  }
  return parts;
}

Image pixels_of(Imported& imported, const Record& frame_record) {
  const Picture picture = picture_of(imported.model(), frame_record.id);
  const PixelArea area = picture.area.value();
  return imported.images()(picture.file)->cropped(area.x, area.y, area.width, area.height);
}

Colors flattened(const Header& header, const std::vector<Bytes>& chunks) {
  return value_of(aseprite::read_image(file(header, {frame(100, chunks)}))).pixels;
}

Bytes tag(int from, int to, int direction, int repeat, const std::string& name) {
  return words({from, to}) + bytes({direction}) + words({repeat}) + zeros(10) + text(name);
}

Bytes user_text(const std::string& written) { return chunk(0x2020, dwords({1}) + text(written)); }

Bytes tileset_of(int count, int side, const Bytes& pixels) {
  const Bytes packed = compress(pixels, Compression::zlib);
  return chunk(0x2023, dwords({0, 6, count}) + words({side, side, 1}) + zeros(14) + text("Tiles") +
                           dwords({std::ssize(packed)}) + packed);
}

Bytes tiles_cel(const Cel& at, int width, const Bytes& entries) {
  return cel_chunk(at, 3,
                   words({width, 1, 32}) + dwords({0x1fffffff, 0x80000000, 0x40000000, 0x20000000}) + zeros(10) +
                       compress(entries, Compression::zlib));
}

/// Three frames of 8 x 8 with a chunk of each sort.
Bytes hero(int last_ms = 50) {
  return file(
      {8, 8},
      {frame(1000, {chunk(0x2019, dwords({1, 0, 0}) + zeros(8) + words({0}) + rgba({red})), user_text("brave"),
                    tileset_of(2, 1, rgba({clear, white})), layer(), layer({.name = "Sketch", .flags = 0}),
                    layer({.name = "Props", .type = 1}), layer({.type = 2, .level = 1, .blend = 2}),
                    chunk(0x2018, words({2}) + zeros(8) + tag(0, 2, 0, 0, "all") + tag(1, 2, 3, 2, "back")),
                    user_text(""), user_text("loud"),
                    chunk(0x2022, dwords({1, 3, 0}) + text("panel") + dwords({1, 2, 1, 6, 4, 1, 1, 3, 2, 3, 4})),
                    dot({}, red), dot({.layer = 1}, blue), tiles_cel({.layer = 3, .y = 7}, 1, dwords({1}))}),
       frame(50, {cel_chunk({.x = 1}, 1, words({0}))}), frame(last_ms, {dot({.x = 2}, green)})});
}

constexpr std::string_view trimmed_sheet = R"({"frames": {
  "run 10.aseprite": {"frame": {"x": 0, "y": 0, "w": 2, "h": 3}, "trimmed": true, "duration": 40,
                      "spriteSourceSize": {"x": 1, "y": 4, "w": 2, "h": 3}, "sourceSize": {"w": 8, "h": 8}},
  "jump 2.aseprite": {"frame": {"x": 2, "y": 0, "w": 6, "h": 6}, "duration": 60,
                     "spriteSourceSize": {"x": 0, "y": 0, "w": 4, "h": 4}, "sourceSize": {"w": 8, "h": 8}}},
  "meta": {"image": "C:\\Users\\ann\\art\\RUN.png", "size": {"w": 8, "h": 8},
           "frameTags": [{"name": "go", "from": 0, "to": 5, "direction": "pingpong_reverse", "repeat": "3"}],
           "slices": [{"name": "hand", "keys": [{"frame": 0, "bounds": {"x": 0, "y": 5, "w": 2, "h": 2}}]}]}})";

struct Files {
  std::filesystem::path write(const std::string& name, ByteView content) const {
    REQUIRE(write_file(folder / name, content));
    return folder / name;
  }
  std::string refusal(const std::string& name, ByteView content) const {
    return error_of(read_import(write(name, content), ImportTarget{}));
  }
  /// Whether it was imported, which must then leave a valid project or say why not.
  bool survives(const std::string& name, ByteView content) const {
    auto import = read_import(write(name, content), ImportTarget{});
    if (!import) {
      CHECK_THAT(import.error().message, ContainsSubstring(name));
      return false;
    }
    Imported imported(std::move(*import));
    CHECK((!imported.import.warnings.empty() ||
           validate(imported.model(), [](std::string_view) { return true; }).empty()));
    return true;
  }

  TemporaryFolder folder;
};

TEST_CASE("Every Aseprite sample gives its frames and durations and tags") {
  const Json all = value_of(parse_json(value_of(read_file(sample("expected.json")))));
  for (const auto& [name, expected] : all.as_object()) {
    if (text_at(expected, "format") != "aseprite") continue;
    INFO(std::string(name));
    Imported imported(sample(std::string(name)));
    CHECK(static_cast<double>(imported.import.frames) == number_at(expected, "frames"));
    CHECK(static_cast<double>(imported.import.duration_ms) == number_at(expected, "durationMs"));
    CHECK(imported.import.files.size() == 1);
    const auto frames = parts_in(imported, "frame");
    const auto index_of = [&](const RecordId& id) {
      return std::ranges::find(frames, id, &Record::id) - frames.begin();
    };
    JsonArray tags;
    JsonArray ranges;
    for (const Record* animation : parts_in(imported, "animation")) {
      tags.emplace_back(animation->title());
      ranges.push_back(JsonArray{index_of(animation->get(props::first_frame)),
                                 index_of(animation->get(props::last_frame)), animation->get(props::direction)});
    }
    CHECK(frames.size() == imported.import.frames);
    CHECK(to_text(tags) == to_text(expected.at("tags")));
    CHECK(to_text(ranges) == to_text(expected.at("tagRanges")));
  }
}

TEST_CASE("Native Aseprite samples draw as their exported sheets do") {
  for (const std::string name :
       {"deliveryman/16x16Deliveryman", "beetle/beetle", "count-and-colours/countAndColours"}) {
    Imported native(sample("aseprite/" + name + ".aseprite"));
    Imported exported(sample("aseprite/" + name + ".json"));
    for (const auto& [drawn, wanted] : std::views::zip(parts_in(native, "frame"), parts_in(exported, "frame"))) {
      INFO(wanted->title());
      CHECK(drawn->title() == wanted->title());
      CHECK(agreement(pixels_of(native, *drawn), pixels_of(exported, *wanted), 0) == 1);
    }
  }
}

TEST_CASE_METHOD(Files, "Aseprite frames of 1000 and 50 and 50 ms make an animation of 1100 ms") {
  Imported imported(write("hero.aseprite", hero()));
  CHECK(imported.import.frames == 3);
  CHECK(imported.import.duration_ms == 1100);
  CHECK(reel_of(imported.model(), parts_in(imported, "animation").at(0)->id).ends ==
        std::vector{1000.0, 1050.0, 1100.0});
}

TEST_CASE_METHOD(Files, "A native file keeps linked cels and tags and slices and user data") {
  Imported imported(write("hero.aseprite", hero()));
  const auto frames = parts_in(imported, "frame");
  REQUIRE(frames.size() == 4);
  CHECK(pixels_of(imported, *frames[0]).at(0, 0) == red);
  CHECK(pixels_of(imported, *frames[0]).at(0, 7) == white);
  CHECK(pixels_of(imported, *frames[1]).at(1, 0) == red);
  CHECK(text_at(texture_in(imported).values, "property/data") == "brave");

  const Record& back = *parts_in(imported, "animation").at(1);
  CHECK(back.get(props::direction) == "pingpong_reverse");
  CHECK(back.get(props::loops) == 2);
  CHECK(text_at(back.values, "property/data") == "loud");

  const Picture panel = picture_of(imported.model(), frames[3]->id);
  CHECK(frames[3]->title() == "panel");
  CHECK(panel.area == PixelArea{10, 1, 6, 4});
  CHECK(panel.slice_start == Vec2{1, 1});
  CHECK(panel.slice_end == Vec2{2, 1});
  CHECK(panel.pivot == Vec2{0.5, 1});
  CHECK(picture_of(imported.model(), frames[0]->id).pivot == Vec2{0.5, 0.5});
  CHECK(picture_of(imported.model(), frames[2]->id).pivot == Vec2{0.625, 0.625});
  CHECK(imported.import.warnings ==
        std::vector<std::string>{R"(hero.aseprite: The picture leaves out 1 hidden or reference layer: "Sketch".)"});
}

TEST_CASE_METHOD(Files, "Importing an Aseprite file again updates its frames in place") {
  Imported imported(write("hero.aseprite", hero()));
  const RecordId last = parts_in(imported, "frame").at(2)->id;
  CHECK(imported.again(folder / "hero.aseprite").empty());
  CHECK(imported.again(write("hero.aseprite", hero(75))).records.size() == 1);
  CHECK(imported.model().find_live(last)->get(props::duration) == 75);
  imported.again(write("hero.aseprite", file({}, {frame(0, {layer()}), frame(10, {})})));
  CHECK(imported.model().find_live(last) == nullptr);
  REQUIRE(parts_in(imported, "animation").size() == 1);
  // With no tag it still plays, and a frame with no duration takes the header's.
  CHECK(reel_of(imported.model(), parts_in(imported, "animation")[0]->id).ends == std::vector{70.0, 80.0});
}

TEST_CASE("Grey and indexed pixels take their colours from either palette chunk") {
  CHECK(flattened({2, 1, 16}, {layer(), cel_chunk({}, 0, words({2, 1}) + bytes({90, 255, 200, 128}))}) ==
        Colors{{90, 90, 90}, {200, 200, 200, 128}});
  const Bytes old = chunk(0x0004, words({1}) + bytes({0, 2, 255, 0, 0, 0, 255, 0}));
  const Bytes six_bit = chunk(0x0011, words({1}) + bytes({0, 2, 63, 0, 0, 0, 0, 63}));
  const Bytes fresh = chunk(0x2019, dwords({2, 0, 1}) + zeros(8) + words({1}) + rgba({white}) + text("snow") +
                                        words({0}) + rgba({{9, 8, 7, 6}}));
  const Bytes indexes = cel({}, 2, 1, bytes({0, 1}));
  CHECK(flattened({2, 1, 8}, {old, layer(), indexes}) == Colors{clear, green});
  CHECK(flattened({2, 1, 8, 1, 1}, {old, layer(), indexes}) == Colors{red, clear});
  CHECK(flattened({2, 1, 8}, {six_bit, layer({.flags = 9}), indexes}) == Colors{red, blue});
  CHECK(flattened({2, 1, 8, 1, 7}, {fresh, old, layer(), indexes}) == Colors{white, {9, 8, 7, 6}});
}

TEST_CASE("Aseprite layers show in order and with their opacity") {
  const Bytes under = dot({}, red);
  const Bytes over = dot({.layer = 1}, blue);
  CHECK(flattened({}, {layer(), layer(), over, under}) == Colors{blue});
  CHECK(flattened({}, {layer(), layer({.flags = 0}), under, over}) == Colors{red});
  CHECK(flattened({}, {layer(), layer({.flags = 65}), under, over}) == Colors{red});
  CHECK(flattened({}, {layer(), layer(), dot({.z = 1}, red), over}) == Colors{red});
  CHECK(flattened({}, {layer(), layer(), under, dot({.layer = 1, .z = -1}, blue)}) == Colors{red});
  CHECK(flattened({}, {layer(), layer({.opacity = 51}), under, over}) == Colors{{204, 0, 51}});
  CHECK(flattened({.flags = 0}, {layer(), layer({.opacity = 51}), under, over}) == Colors{blue});
  CHECK(flattened({}, {layer({.opacity = 128}), dot({.opacity = 128}, red)}) == Colors{{255, 0, 0, 64}});
  CHECK(flattened({}, {layer(), cel({.x = -1, .y = -1}, 3, 2, rgba({red, red, red, red, green, red}))}) ==
        Colors{green});
}

TEST_CASE("An Aseprite group hides its layers and fades them as one where the file says so") {
  const auto grouped = [](int header_flags, const Layer& group) {
    return flattened({.flags = header_flags}, {layer(), layer(group), layer({.level = 1}), layer({.level = 1}),
                                               dot({}, red), dot({.layer = 2}, green), dot({.layer = 3}, blue)});
  };
  CHECK(grouped(1, {.flags = 0, .type = 1}) == Colors{red});
  CHECK(grouped(1, {.type = 1, .opacity = 0}) == Colors{blue});
  CHECK(grouped(3, {.type = 1, .opacity = 51}) == Colors{{204, 0, 51}});
  CHECK(grouped(3, {.type = 1, .blend = 16}) == Colors{{255, 0, 255}});
}

// Worked out from the formulas of "Compositing and Blending Level 1", and for the last three from their names.
TEST_CASE("Each of Aseprite's blend modes gives its colour") {
  constexpr Color under{204, 102, 51};
  constexpr Color top{102, 153, 255};
  const Colors wanted{top,
                      {82, 61, 51},
                      {224, 194, 255},
                      {194, 122, 102},
                      {102, 102, 51},
                      {204, 153, 255},
                      {255, 255, 255},
                      {128, 0, 51},
                      {163, 133, 255},
                      {196, 114, 114},
                      {102, 51, 204},
                      {143, 133, 204},
                      {80, 131, 233},
                      under,
                      {80, 131, 233},
                      {226, 124, 73},
                      {255, 255, 255},
                      {102, 0, 0},
                      {255, 170, 51}};
  for (std::size_t mode = 0; mode < wanted.size(); ++mode) {
    INFO(mode);
    CHECK(difference(art::blended(under, top, 255, static_cast<art::Blend>(mode)), wanted[mode]) <= 1);
    CHECK(art::blended(clear, top, 255, static_cast<art::Blend>(mode)) == top);
  }
  // Those two are equally saturated, which makes three modes alike.
  const auto with_dull = [&](art::Blend mode) { return art::blended(under, {51, 102, 128}, 255, mode); };
  CHECK(difference(with_dull(art::Blend::hue), {50, 152, 203}) <= 1);
  CHECK(difference(with_dull(art::Blend::saturation), {166, 114, 89}) <= 1);
  CHECK(difference(with_dull(art::Blend::color), {88, 139, 165}) <= 1);
}

TEST_CASE("An Aseprite tilemap layer draws its tiles with their flips") {
  const Bytes tiles = tileset_of(2, 2, rgba({clear, clear, clear, clear, red, green, blue, white}));
  const Bytes entries = dwords({1, 0x80000001, 0x40000001, 0x20000001, 0, 9});
  CHECK(flattened({12, 2}, {tiles, layer({.type = 2}), tiles_cel({}, 6, entries)}) ==
        Colors{red,  green, green, red,  blue, white, red,   blue,  clear, clear, clear, clear,
               blue, white, white, blue, red,  green, green, white, clear, clear, clear, clear});
}

TEST_CASE_METHOD(Files, "A broken or oversized Aseprite file is refused with its place") {
  const Bytes whole = hero();
  CHECK_THAT(refusal("cut.aseprite", whole.substr(0, whole.size() - 3)),
             ContainsSubstring("cut.aseprite: Frame 3 of 3, at byte") && ContainsSubstring("cut short"));
  CHECK_THAT(
      refusal("bad.ase", file({}, {frame(1, {layer({.name = "Ink"}), cel_chunk({}, 2, words({1, 1}) + "junk")})})),
      ContainsSubstring(R"(Frame 1, layer "Ink": its compressed data is damaged.)"));
  CHECK_THAT(refusal("wide.ase", file({65535, 65535}, {frame(1, {})})), ContainsSubstring("64 megapixels"));
  CHECK_THAT(refusal("bomb.ase", file({}, {frame(1, {layer(), cel({}, 65535, 65535, "")})})),
             ContainsSubstring("1 GiB"));
  CHECK_THAT(refusal("loop.ase", file({}, {frame(1, {layer(), cel_chunk({}, 1, words({0}))})})),
             ContainsSubstring("linked to frame 1"));
}

TEST_CASE_METHOD(Files, "A sheet keeps its file's order and its trimming and finds an image from another machine") {
  write("run.png", value_of(encode_png(numbered(8, 8))));
  write("unnamed.png", value_of(encode_png(numbered(2, 2))));
  Imported imported(write("sheet.json", trimmed_sheet));
  CHECK(imported.import.files.size() == 1);
  CHECK(imported.import.duration_ms == 100);
  const auto frames = parts_in(imported, "frame");
  REQUIRE(frames.size() == 3);
  CHECK(frames[0]->title() == "run 10");
  const Picture first = picture_of(imported.model(), frames[0]->id);
  CHECK(first.size == Vec2{8, 8});
  CHECK(first.trim_start == Vec2{1, 4});
  CHECK(picture_of(imported.model(), frames[1]->id).area == PixelArea{3, 1, 4, 4});
  const Picture hand = picture_of(imported.model(), frames[2]->id);
  CHECK(hand.area == PixelArea{0, 1, 1, 2});
  CHECK(hand.trim_start == Vec2{1, 0});
  const Record& go = *parts_in(imported, "animation").at(0);
  CHECK(go.get(props::loops) == 3);
  CHECK(go.get(props::last_frame) == frames[1]->id);
  CHECK_THAT(imported.import.warnings.at(0), ContainsSubstring(R"("go" reaches past the last frame)"));
}

TEST_CASE_METHOD(Files, "Numbered frames keep their order when a tool has sorted the sheet's keys") {
  write("run.png", value_of(encode_png(numbered(8, 8))));
  std::string sorted(trimmed_sheet);
  Imported imported(write("sheet.json", sorted.replace(sorted.find("jump"), 4, "run")));
  const auto frames = parts_in(imported, "frame");
  CHECK(frames.at(0)->title() == "run 2");
  CHECK(frames.at(1)->title() == "run 10");
}

TEST_CASE_METHOD(Files, "A sheet with no image keeps its frames and one with a broken frame is refused") {
  Imported imported(write("sheet.json", trimmed_sheet));
  CHECK(imported.import.frames == 2);
  CHECK_THAT(imported.import.warnings.at(0), ContainsSubstring("RUN.png"));
  CHECK_THAT(refusal("bad.json", R"({"frames": [{"filename": "a", "frame": {"x": 0}}], "meta": {"image": "a.png"}})"),
             ContainsSubstring(R"(bad.json: Frame 1 ("a") needs a "frame")"));
}

TEST_CASE_METHOD(Files, "Damaged Aseprite files are refused by name or give a valid project") {
  write("run.png", value_of(encode_png(numbered(8, 8))));
  const Bytes native = hero();
  const Json sheet = value_of(parse_json(trimmed_sheet));
  std::mt19937 random(5);
  int imported = 0;
  constexpr int rounds = 250;
  for (int round = 0; round < rounds; ++round) {
    INFO(round);
    Bytes damaged = with_damaged_bytes(native, random);
    // A large canvas is valid, and only slow.
    if (damaged.size() > 12) damaged[9] = damaged[11] = 0;
    imported += survives("hero.aseprite", damaged) ? 1 : 0;
    imported += survives("run.json", to_text(with_damaged_values(sheet, random))) ? 1 : 0;
  }
  CHECK(imported > rounds / 4);
  CHECK(imported < 2 * rounds);
}

}  // namespace
}  // namespace troupe::test

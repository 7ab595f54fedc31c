#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/base/files.hpp"
#include "core/commands/validate.hpp"
#include "core/formats/art/art_export.hpp"
#include "core/formats/art/pixel_import.hpp"
#include "core/formats/tiled/export.hpp"
#include "core/render/picture.hpp"
#include "core/render/specimen.hpp"
#include "tests/core/art/artist.hpp"
#include "tests/core/formats/mutations.hpp"
#include "tests/support/samples.hpp"
#include "tests/support/temporary_folder.hpp"

namespace troupe::test {
namespace {

using Catch::Matchers::ContainsSubstring;

struct Files {
  std::filesystem::path write(const std::string& name, ByteView bytes) const {
    REQUIRE(write_file(folder / name, bytes));
    return folder / name;
  }
  Result<Import> read_svg(std::string_view body) const {
    return read_import(
        write("art.svg", fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" width="4" height="2">{}</svg>)", body)),
        ImportTarget{});
  }
  TemporaryFolder folder;
};

Imported as_pixel_art(const std::filesystem::path& path) {
  return Imported(value_of(read_import(path, ImportTarget{.as_pixel_art = true})));
}
const Record& art_in(Imported& imported) { return *imported.model().find(imported.import.assets.at(0)); }
Image picture_in(Imported& imported) { return drawn(imported.model(), art_in(imported).id, imported.images()); }

TEST_CASE_METHOD(Files, "Aseprite samples open with their layers and tags and look as they do flattened") {
  for (const std::string name :
       {"aseprite/deliveryman/16x16Deliveryman", "aseprite/beetle/beetle", "aseprite/count-and-colours/countAndColours",
        "ldtk/world-free/atlas/NuclearBlaze_by_deepnight"}) {
    CAPTURE(name);
    Imported flat(sample(name + ".aseprite"));
    Imported layered = as_pixel_art(sample(name + ".aseprite"));
    const Record& texture = *flat.model().find(flat.import.textures.at(0));
    const Record& art = art_in(layered);
    CHECK(validate(layered.model(), [](std::string_view) { return true; }).empty());
    CHECK_FALSE(parts_of_kind(art, "pixellayer").empty());
    CHECK(layered.import.duration_ms == flat.import.duration_ms);
    REQUIRE(parts_of_kind(art, "frame").size() == parts_of_kind(texture, "frame").size());
    for (const auto& [own, other] : std::views::zip(parts_of_kind(art, "frame"), parts_of_kind(texture, "frame"))) {
      const Image wanted = drawn(flat.model(), other->id, flat.images());
      CHECK((drawn(layered.model(), own->id) == wanted || agreement(drawn(layered.model(), own->id), wanted, 1) == 1));
    }
    for (const auto& [own, other] :
         std::views::zip(parts_of_kind(art, "animation"), parts_of_kind(texture, "animation")))
      CHECK(reel_of(layered.model(), own->id).ends == reel_of(flat.model(), other->id).ends);

    const auto written = value_of(export_art(layered.model(), art, folder / "sheet.png", {}));
    Imported back(written.back());
    if (written.size() == 1) continue;
    CHECK(back.import.duration_ms == flat.import.duration_ms);
    const Record& sheet = *back.model().find(back.import.textures.at(0));
    CHECK(drawn(back.model(), parts_of_kind(sheet, "frame").at(1)->id, back.images()) ==
          drawn(layered.model(), parts_of_kind(art, "frame").at(1)->id));
  }
}

TEST_CASE_METHOD(Files, "A PNG opens with every pixel and an oversized or damaged one is refused") {
  Image image = Image::filled(32, 16);
  for (std::size_t index = 1; index < image.pixels.size(); ++index)
    image.pixels[index] = {static_cast<std::uint8_t>(index), static_cast<std::uint8_t>(index >> 8), 9, 200};
  const Bytes png = value_of(encode_png(image));
  Imported imported = as_pixel_art(write("many.png", png));
  CHECK(picture_in(imported) == image);
  CHECK(parts_of_kind(art_in(imported), "swatch").size() == 256);
  const auto refusal = [&](ByteView bytes) {
    return error_of(read_import(write("bad.png", bytes), ImportTarget{.as_pixel_art = true}));
  };
  CHECK_THAT(refusal(value_of(encode_png(Image::filled(3000, 1)))),
             ContainsSubstring("bad.png") && ContainsSubstring("2048"));
  CHECK_THAT(refusal(png.substr(0, png.size() / 2)), ContainsSubstring("bad.png"));
}

TEST_CASE_METHOD(Files,
                 "A texture becomes pixel art in place and all that shows it looks the same and exports to Tiled") {
  for (const bool whole_in_use : {false, true}) {
    CAPTURE(whole_in_use);
    Imported project(write("sheet.png", value_of(encode_png(numbered(8, 4)))));
    const RecordId id = project.import.textures.at(0);
    const auto ids = project.edit(fmt::format(
        R"({{"command": "slice", "id": "{0}", "cell": [4, 4], "as": "$first"}},
           {{"command": "create", "as": "$walk", "kind": "animation", "parent": "{0}", "values": {{"direction": "reverse"}}}},
           {{"command": "create", "as": "$scene", "kind": "scene", "name": "Level"}},
           {{"command": "create", "kind": "sprite", "parent": "$scene", "values": {{"texture": "$walk"}}}},
           {{"command": "create", "kind": "sprite", "parent": "$scene", "values": {{"texture": "{1}", "position": [10, 0]}}}})",
        id, whole_in_use ? id.text() : "$first"));
    const PictureRequest request{.scene = ids.at("$scene"), .area = Box{{-4, -4}, {16, 4}}, .transparent = true};
    const Image before = value_of(render_picture(project.model(), request, project.images()));
    const Json plan = value_of(pixel_art_plan(project.model(), *project.model().find(id), numbered(8, 4)));
    project.edit(to_text(plan.at("steps").at(0)));
    CHECK(art::PixelArt(*project.model().find(id)).frames.size() == (whole_in_use ? 1 : 2));
    CHECK(validate(project.model(), [](std::string_view) { return true; }).empty());
    CHECK(value_of(render_picture(project.model(), request, {})) == before);

    const auto exported =
        value_of(tiled::export_maps(project.model(), folder / "maps", [](std::string_view) { return std::nullopt; }));
    Imported back(folder / "maps" / exported.maps.at(0));
    PictureRequest again = request;
    again.scene = back.scene().id;
    CHECK(agreement(value_of(render_picture(back.model(), again, back.images())), before, 0) == 1);
    // Importing the file again draws over nothing.
    project.again(folder / "sheet.png");
    CHECK(project.model().find(id)->is("pixelart"));
  }
}

TEST_CASE_METHOD(Files, "SVG shapes and styles and transforms draw where they should") {
  const auto seen = [&](std::string_view body) {
    Imported imported(value_of(read_svg(body)));
    CHECK(imported.import.warnings.empty());
    return letters(picture_in(imported));
  };
  CHECK(seen(R"(<rect x="1" width="50%" height="1" fill="red"/>)") == ".rr./....");
  CHECK(seen(R"svg(<style>.a, #b { fill: #00f }</style><g transform="translate(1 0) scale(2 1)" fill="red">
                <path class="a" d="M0 0h1v1h-1z"/><polygon points="0,1 1,1 1,2 0,2"/></g>)svg") == ".bb./.rr.");
  CHECK(
      seen(
          R"svg(<defs><rect id="r" width="2" height="1"/></defs><use href="#r" transform="rotate(90)" y="-4" style="fill:rgb(0,255,0)"/>)svg") ==
      "...g/...g");
  CHECK(seen(R"(<line x2="3" y1="1.5" y2="1.5" stroke="white"/><rect width="4" height="2" display="none"/>)") ==
        "..../www.");
  CHECK(seen(R"(<path fill="red" fill-rule="evenodd" d="M0 0H4V2H0Z M1 0H3V1H1Z"/>)") == "r..r/rrrr");
  CHECK(
      seen(
          R"svg(<linearGradient id="g" x2="0" y2="1"><stop offset=".45" stop-color="red"/><stop offset=".55" stop-color="blue"/></linearGradient>
                <rect width="4" height="2" fill="url(#g)"/>)svg") == "rrrr/bbbb");
}

TEST_CASE_METHOD(Files, "SVG that vector art does not cover is named and a damaged or endless file is refused") {
  const Import import = value_of(read_svg(R"svg(<text>Hi</text><image href="other.png" width="1" height="1"/>
                                             <rect width="1" height="1" filter="url(#f)" stroke-dasharray="1"/>)svg"));
  CHECK_THAT(to_text(import.summary()), ContainsSubstring("text") && ContainsSubstring("filters") &&
                                            ContainsSubstring("dashes") && ContainsSubstring("within the file"));
  CHECK_THAT(error_of(read_svg("\n<g>")), ContainsSubstring("art.svg") && ContainsSubstring("line 2"));
  CHECK_THAT(error_of(read_svg(R"(<path id="wing" d="M0 0 Lx"/>)")), ContainsSubstring("wing"));
  CHECK_THAT(error_of(read_svg(R"(<g id="a"><use href="#a"/></g>)")), ContainsSubstring("use themselves"));
  std::string doubling = R"(<rect id="n0" width="1" height="1"/>)";
  for (int level = 1; level < 25; ++level)
    doubling += fmt::format(R"(<g id="n{0}"><use href="#n{1}"/><use href="#n{1}"/></g>)", level, level - 1);
  CHECK_THAT(error_of(read_svg(doubling)), ContainsSubstring("20000 elements"));
}

TEST_CASE_METHOD(Files, "Vector art comes back from SVG looking the same and damage never makes a bad plan") {
  Imported project(write("cloth.png", value_of(encode_png(numbered(8, 4)))));
  const auto ids = project.edit(R"({"command": "create", "as": "$art", "kind": "vectorart", "name": "A <b> & c"},
    {"command": "create", "as": "$disc", "kind": "vectorshape", "parent": "$art", "values": {"form": "ellipse", "position": [40, 40], "rotation": 30,
     "fillType": "radial", "fillSquash": 0.5, "fillStops": [[0, "#ff0000"], [1, "#0000ff80"]], "strokeType": "solid", "strokeWidth": 3}},
    {"command": "create", "as": "$star", "kind": "vectorshape", "parent": "$art", "values": {"form": "polygon", "star": 0.5, "position": [60, 50]}},
    {"command": "combine_shapes", "ids": ["$disc", "$star"], "form": "exclude"},
    {"command": "add_path", "parent": "$art", "d": "M10 120 C40 60 80 60 120 110", "values": {"fillType": "none", "strokeType": "linear", "strokeWidth": 6, "opacity": 0.5}},
    {"command": "create", "kind": "vectorshape", "parent": "$art", "name": "\"<x>\"", "values": {"form": "rectangle", "position": [100, 30], "size": [32, 40],
     "cornerRadius": 6, "fillType": "texture", "fillTexture": ")" +
                                project.import.textures.at(0).text() + R"("}})");
  const Record& art = *project.model().find(ids.at("$art"));
  REQUIRE(export_art(project.model(), art, folder / "out.svg", project.images()));
  Imported back(folder / "out.svg");
  CHECK(back.import.warnings.empty());
  CHECK(agreement(picture_in(back), drawn(project.model(), art.id, project.images()), 6) > 0.99);
  CHECK((*art_in(back).children.rbegin())->title() == "\"<x>\"");
  CHECK_THAT(error_of(export_art(project.model(), art, folder / "out.gpl", {})), ContainsSubstring(".png or .svg"));

  const Bytes whole = value_of(read_file(folder / "out.svg"));
  for (std::uint32_t seed = 0; seed < 100; ++seed) {
    std::mt19937 random(seed);
    if (auto import = read_import(write("hurt.svg", with_damaged_bytes(whole, random)), ImportTarget{})) {
      Imported hurt(*std::move(import));
      CHECK(picture_in(hurt).width > 0);
    }
  }
}

TEST_CASE("Vector art that is too much work is named and a picture with a limit gives up on it") {
  Imported project{Import{}};
  const auto ids =
      project.edit(R"({"command": "create", "as": "$art", "kind": "vectorart", "values": {"size": [4096, 4096]}},
    {"command": "create", "as": "$veil", "kind": "vectorshape", "parent": "$art", "values": {"form": "rectangle", "size": [9000, 9000], "fillType": "radial"}},
    {"command": "duplicate", "ids": ["$veil"], "count": 1000}, {"command": "duplicate", "ids": ["$art"], "as": "$twin"},
    {"command": "create", "as": "$both", "kind": "vectorart"},
    {"command": "create", "kind": "vectorshape", "parent": "$both", "values": {"form": "ellipse", "fillType": "texture", "fillTexture": "$art", "strokeType": "texture", "strokeTexture": "$twin"}})");
  CHECK_THAT(validate(project.model(), [](std::string_view) { return true; }).at(0).message,
             ContainsSubstring("too much work to draw"));
  Specimen specimen;
  specimen.update(project.model(), *project.model().find(ids.at("$both")));
  CHECK(specimen.portrait(64, {}) == nullptr);
}

TEST_CASE("Each way of combining two shapes covers what it should and can be made a path or taken apart") {
  for (const auto& [form, wanted] :
       {std::pair{"union", "rrr."}, {"subtract", "r..."}, {"intersect", ".r.."}, {"exclude", "r.r."}}) {
    Imported project{Import{}};
    const auto ids = project.edit(
        fmt::format(R"({{"command": "create", "as": "$art", "kind": "vectorart", "values": {{"size": [4, 1]}}}},
      {{"command": "add_path", "as": "$a", "parent": "$art", "d": "M0 0H2V1H0Z", "values": {{"fill": "#ff0000"}}}},
      {{"command": "add_path", "as": "$b", "parent": "$art", "d": "M1 0H3V1H1Z", "values": {{"fill": "#0000ff"}}}},
      {{"command": "combine_shapes", "as": "$one", "ids": ["$b", "$a"], "form": "{}"}},
      {{"command": "duplicate", "as": "$twin", "ids": ["$art"]}})",
                    form));
    CHECK(letters(drawn(project.model(), ids.at("$art"))) == wanted);
    project.edit(fmt::format(R"({{"command": "make_path", "id": "{}"}}, {{"command": "separate_shapes", "id": "{}"}})",
                             ids.at("$one"), (*project.model().find(ids.at("$twin"))->children.begin())->id));
    CHECK(letters(drawn(project.model(), ids.at("$art"))) == wanted);
    CHECK(letters(drawn(project.model(), ids.at("$twin"))) == "rbb.");
  }
}

}  // namespace
}  // namespace troupe::test

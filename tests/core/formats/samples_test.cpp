#include "tests/support/samples.hpp"

#include "core/base/files.hpp"
#include "core/commands/validate.hpp"
#include "core/render/painter.hpp"
#include "core/render/picture.hpp"
#include "core/render/rasterizer.hpp"
#include "tests/core/formats/imported.hpp"
#include "tests/core/render/pictures.hpp"

namespace troupe::test {
namespace {

Image picture_at(std::string_view name) { return value_of(decode_image(value_of(read_file(sample(name))))); }

Json expectations() { return value_of(parse_json(value_of(read_file(sample("expected.json"))))); }

TEST_CASE("Sticker Knight looks as Tiled draws it") {
  Imported imported(sample("tiled/sticker-knight/sandbox.tmx"));
  CHECK(imported.import.objects == 114);
  CHECK(imported.scene().get(props::background).text() == "#27b99a");
  const PictureRequest request{imported.scene().id, Box{{0, 0}, {2528, 1440}}, {}, true};
  const Image drawn = value_of(render_picture(imported.model(), request, imported.images()));
  CHECK(agreement(drawn, picture_at("tiled/sticker-knight/sandbox.tmx.reference.png"), 2) > 0.9999);
}

TEST_CASE("Every Tiled sample gives its objects and a valid project") {
  const Json all = expectations();
  for (const auto& [name, expected] : all.as_object()) {
    if (text_at(expected, "format") != "tiled") continue;
    INFO(std::string(name));
    Imported imported(sample(std::string(name)));
    CHECK(static_cast<double>(imported.import.objects) == number_at(expected, "objects"));
    CHECK(validate(imported.model(), [&](std::string_view hash) {
            return imported.import.files.contains(std::string(hash));
          }).empty());
  }
}

// The references show tile layers too, so only the pixels that a tile object covers fully can be compared.
TEST_CASE("The tile objects of the other samples are where Tiled draws them") {
  const Json all = expectations();
  for (const auto& [name, expected] : all.as_object()) {
    if (member(expected, "pictureWithTileObjects") == nullptr) continue;
    Imported imported(sample(std::string(name)));
    const Image reference = picture_at(text_at(expected, "pictureWithTileObjects"));
    Stage stage;
    stage.update(imported.model(), imported.scene().id);
    PaintOptions options{.background = clear};
    for (const Item* item : stage.items()) {
      const bool tile_object = item->record->is("sprite") && item->parent->parent != nullptr;
      // On half a pixel, the noise in Tiled's own projection decides which way an object is rounded.
      const bool on_a_tie =
          text_at(expected, "orientation") == "isometric" && std::fmod(item->world.origin.y, 1) == 0.5;
      if (item->draws && (!tile_object || on_a_tie)) options.hidden.push_back(item->record->id);
    }
    const JsonArray& area = array_at(expected, "area");
    const Viewport viewport{
        {area[0].to_number<double>(), area[1].to_number<double>()}, 1, reference.width, reference.height};
    const Image drawn = rasterize(Painter().paint(stage, viewport, imported.images(), options));
    double covered = 0;
    double agreeing = 0;
    for (std::size_t i = 0; i < drawn.pixels.size(); ++i) {
      if (drawn.pixels[i].a < 255) continue;
      ++covered;
      if (difference(drawn.pixels[i], reference.pixels[i]) <= 2) ++agreeing;
    }
    INFO(std::string(name));
    CHECK(agreeing / covered > 0.99);
  }
}

}  // namespace
}  // namespace troupe::test

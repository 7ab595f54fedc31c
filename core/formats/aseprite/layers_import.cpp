// An .aseprite file as pixel art.
#include "core/art/pixels/pixel_art.hpp"
#include "core/base/text.hpp"
#include "core/formats/art/pixel_import.hpp"
#include "core/formats/aseprite/aseprite.hpp"
#include "core/formats/aseprite/flatten.hpp"
#include "core/formats/aseprite/sheet.hpp"
#include "core/formats/text_file.hpp"
#include "core/schema/art_properties.hpp"

namespace troupe::aseprite {
namespace {

double share_of(std::uint8_t opacity) { return std::round(opacity / 0.255) / 1000; }

RecordId add_layer(const Sprite& sprite, std::size_t index, bool shown, const RecordId& art, ImportBuilder& builder) {
  const Layer& layer = sprite.layers[index];
  const std::string name =
      layer.parent ? fmt::format("{} / {}", printable(sprite.layers[*layer.parent].name, 60), layer.name) : layer.name;
  std::uint8_t opacity = layer.opacity;
  for (auto group = layer.parent; group && sprite.composes_groups; group = sprite.layers[*group].parent)
    opacity = multiplied(opacity, sprite.layers[*group].opacity);
  return builder.add_part(art, "pixellayer", name,
                          {{props::art_visible.key, shown},
                           {props::art_opacity.key, share_of(opacity)},
                           {props::blend.key, props::blends[std::to_underlying(layer.blend)]}});
}

void warn_of_losses(const Sprite& sprite, const std::string& file, ImportBuilder& builder) {
  const auto warn = [&](std::string_view what) { builder.warn(fmt::format("{}: {}.", file, what)); };
  for (const std::string& what : sprite.unread) warn("Troupe leaves out " + what);
  for (const Layer& layer : sprite.layers) {
    if (layer.type == Layer::Type::tilemap) warn("Tilemap layers became layers of pixels");
    if (layer.type != Layer::Type::group) continue;
    const bool blends = sprite.composes_groups && (layer.blend != Blend::normal || layer.opacity != 255);
    warn(blends ? "The layers of a group are blended one by one, and not as a whole" : "Groups became names of layers");
  }
  for (const Frame& frame : sprite.frames) {
    for (const Cel& cel : frame.cels | std::views::values) {
      if (cel.z_index != 0) warn("Cels are drawn in the order of their layers, whatever their z-index");
      if (cel.link) warn("Linked cels became copies");
    }
  }
}

/// What drawing each cel by itself decompresses or goes over.
std::size_t cost_of(const Sprite& sprite) {
  std::size_t bytes = 0;
  for (const TileStrip& strip : sprite.tilesets | std::views::values) bytes += strip.pixels.bytes();
  for (const Frame& frame : sprite.frames) {
    for (const Cel& cel : frame.cels | std::views::values)
      bytes +=
          std::max(cel.content.bytes(), cel.content.stored.size()) + 2 * sizeof(Color) * sprite.width * sprite.height;
  }
  return bytes;
}

}  // namespace

Result<> import_layers(ByteView bytes, const std::filesystem::path& path, ImportBuilder& builder) {
  const auto sprite = read_sprite(bytes);
  TROUPE_TRY(sprite);
  TROUPE_TRY(art::check_extent(sprite->width, sprite->height, sprite->layers.size(), sprite->frames.size()));
  TROUPE_TRY(builder.make_room(cost_of(*sprite)));
  const Vec2 size{1.0 * sprite->width, 1.0 * sprite->height};
  const std::string name = as_utf8(path.stem().string());
  JsonObject values = user_data_keys(sprite->data);
  values[props::canvas_size.key] = to_json(size);
  const RecordId art = builder.add_asset("pixelart", name, std::move(values));
  PaletteMaker palette(builder, art);
  if (sprite->mode != ColorMode::grey) {
    for (const Color color : std::span(*sprite->frames.front().palette).first(sprite->palette_size))
      palette.value_of(color);
  }
  Sheet sheet{.tags = sprite->tags, .slices = sprite->slices, .separate = true};
  for (const Frame& frame : sprite->frames) {
    sheet.frames.push_back({.name = fmt::format("{} {}", name, sheet.frames.size()),
                            .area = {{}, size},
                            .canvas = size,
                            .duration_ms = frame.duration_ms});
  }
  TROUPE_TRY(add_parts(sheet, {art, size, name}, path, builder));

  Flattener flattener(*sprite);
  for (std::size_t index = 0; index < sprite->layers.size(); ++index) {
    if (sprite->layers[index].type == Layer::Type::group) continue;
    TROUPE_TRY(builder.progress(static_cast<double>(index) / static_cast<double>(sprite->layers.size())));
    const RecordId layer = add_layer(*sprite, index, flattener.shows(index), art, builder);
    for (std::size_t frame = 0; frame < sprite->frames.size(); ++frame) {
      const RecordId cel =
          builder.add_part(layer, "cel", "", {{props::cel_frame.key, frame_id(art, frame, builder).text()}});
      const auto held = sprite->frames[frame].cels.find(index);
      if (held == sprite->frames[frame].cels.end()) continue;
      builder.set(cel, {{props::art_opacity.key, share_of(held->second.opacity)}});
      const auto image = flattener.draw_alone(frame, index);
      TROUPE_TRY(image);
      TROUPE_TRY(palette.fill(cel, *image));
    }
  }
  warn_of_losses(*sprite, printable(path.filename().string()), builder);
  return {};
}

}  // namespace troupe::aseprite

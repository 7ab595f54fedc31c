#include "core/formats/aseprite/flatten.hpp"

#include "core/art/pixels/blend.hpp"
#include "core/base/text.hpp"

namespace troupe::aseprite {
namespace {

constexpr Color clear{0, 0, 0, 0};

/// Gives the colours of a raster's pixels.
struct Pixels {
  ByteView bytes;
  ColorMode mode;
  const Palette* palette;
  /// -1 where no index is clear.
  int clear_index;

  Color at(std::size_t index) const {
    const auto byte = [&](std::size_t part) {
      return static_cast<std::uint8_t>(bytes[index * static_cast<std::size_t>(mode) + part]);
    };
    if (mode == ColorMode::rgba) return {byte(0), byte(1), byte(2), byte(3)};
    if (mode == ColorMode::grey) return {byte(0), byte(0), byte(0), byte(1)};
    return byte(0) == clear_index ? clear : (*palette)[byte(0)];
  }
};

/// Blends `color_at(x, y)` into the part of the canvas that `cel` covers when it is that many pixels large.
template <class ColorAt>
void lay(Image& canvas, const Cel& cel, std::size_t width, std::size_t height, std::uint8_t opacity, Blend blend,
         ColorAt color_at) {
  const auto right = std::min<std::int64_t>(canvas.width, cel.x + static_cast<std::int64_t>(width));
  const auto bottom = std::min<std::int64_t>(canvas.height, cel.y + static_cast<std::int64_t>(height));
  for (int y = std::max(cel.y, 0); y < bottom; ++y) {
    for (int x = std::max(cel.x, 0); x < right; ++x) {
      const Color top = color_at(static_cast<std::size_t>(x - cel.x), static_cast<std::size_t>(y - cel.y));
      if (top.a != 0) canvas.at(x, y) = blended(canvas.at(x, y), top, opacity, blend);
    }
  }
}

/// The colour at a pixel of a cel whose tiles are `entries`.
Color tile_color(const Cel& cel, ByteView entries, const TileStrip& strip, const Pixels& pixels, std::size_t x,
                 std::size_t y) {
  const auto width = static_cast<std::size_t>(strip.tile_width);
  const auto height = static_cast<std::size_t>(strip.tile_height);
  const std::size_t size = cel.content.entry_bytes;
  std::uint32_t entry = 0;
  for (const char byte :
       entries.substr((y / height * cel.content.width + x / width) * size, size) | std::views::reverse)
    entry = entry << 8 | static_cast<unsigned char>(byte);
  const TileBits bits = cel.tile_bits.value_or(TileBits{});
  x = (entry & bits.flip_x) != 0 ? width - 1 - x % width : x % width;
  y = (entry & bits.flip_y) != 0 ? height - 1 - y % height : y % height;
  if ((entry & bits.flip_diagonal) != 0) std::swap(x, y);
  const std::size_t row = (entry & bits.number) * height + y;
  return x < width && y < height && row < strip.pixels.height ? pixels.at(row * width + x) : clear;
}

}  // namespace

Flattener::Flattener(const Sprite& sprite) : sprite_(&sprite) {
  for (const Layer& layer : sprite.layers)
    shown_.push_back(layer.visible && !layer.reference && (!layer.parent || shown_[*layer.parent]));
}

Flattener::Stacks Flattener::stacks_of(const Frame& frame) const {
  Stacks stacks{{std::nullopt, {}}};
  for (const std::size_t drawn : frame.cels | std::views::keys) {
    if (!shown_[drawn]) continue;
    for (std::size_t layer = drawn;;) {
      const auto group = sprite_->composes_groups ? sprite_->layers[layer].parent : std::nullopt;
      std::vector<std::size_t>& stack = stacks[group];
      stack.push_back(layer);
      if (!group || stack.size() > 1) break;
      layer = *group;
    }
  }
  for (std::vector<std::size_t>& stack : stacks | std::views::values) {
    std::ranges::stable_sort(stack, {}, [&](std::size_t layer) {
      const auto cel = frame.cels.find(layer);
      const int z = cel != frame.cels.end() ? cel->second.z_index : 0;
      return std::pair(static_cast<int>(layer) + z, z);
    });
  }
  return stacks;
}

std::size_t Flattener::cost(std::size_t frames) const {
  const auto width = static_cast<std::size_t>(sprite_->width);
  const auto height = static_cast<std::size_t>(sprite_->height);
  std::size_t bytes = 0;
  for (const TileStrip& strip : sprite_->tilesets | std::views::values) bytes += strip.pixels.bytes();
  for (const Frame& frame : sprite_->frames | std::views::take(frames)) {
    bytes += (stacks_of(frame).size() - 1) * width * height * sizeof(Color);
    for (const auto& [layer, cel] : frame.cels) {
      if (!shown_[layer]) continue;
      // A linked cel is read again, however much stands in the file behind its content.
      bytes += std::max(cel.content.bytes(), cel.content.stored.size()) + (cel.tile_bits ? width * height : 0);
    }
  }
  return bytes;
}

Result<Image> Flattener::draw(std::size_t frame) {
  auto image = draw_stack(sprite_->frames[frame], stacks_of(sprite_->frames[frame]), std::nullopt);
  if (!image) return fail("Frame {}, {}.", frame + 1, image.error().message);
  return image;
}

Result<Image> Flattener::draw_alone(std::size_t frame, std::size_t layer) {
  Image canvas = Image::filled(sprite_->width, sprite_->height);
  const Result<> drawn = draw_cel(canvas, sprite_->frames[frame], layer, true);
  if (drawn) return canvas;
  return fail("Frame {}, layer {}: {}.", frame + 1, in_quotes(sprite_->layers[layer].name), drawn.error().message);
}

Result<Image> Flattener::draw_stack(const Frame& frame, const Stacks& stacks, std::optional<std::size_t> group) {
  Image canvas = Image::filled(sprite_->width, sprite_->height);
  for (const std::size_t index : stacks.at(group)) {
    const Layer& layer = sprite_->layers[index];
    if (layer.type != Layer::Type::group) {
      const Result<> drawn = draw_cel(canvas, frame, index);
      if (!drawn) return fail("layer {}: {}", in_quotes(layer.name), drawn.error().message);
      continue;
    }
    const auto inner = draw_stack(frame, stacks, index);
    TROUPE_TRY(inner);
    for (std::size_t i = 0; i < canvas.pixels.size(); ++i)
      canvas.pixels[i] = blended(canvas.pixels[i], inner->pixels[i], layer.opacity, layer.blend);
  }
  return canvas;
}

Result<> Flattener::draw_cel(Image& canvas, const Frame& frame, std::size_t layer, bool alone) {
  const Layer& owner = sprite_->layers[layer];
  const Cel& cel = frame.cels.at(layer);
  const std::uint8_t opacity = alone ? 255 : multiplied(cel.opacity, owner.opacity);
  const Blend blend = alone ? Blend::normal : owner.blend;
  const auto content = cel.content.unpack();
  TROUPE_TRY(content);
  Pixels pixels{*content, sprite_->mode, frame.palette.get(), owner.background ? -1 : sprite_->clear_index};
  if (!cel.tile_bits) {
    lay(canvas, cel, cel.content.width, cel.content.height, opacity, blend,
        [&](std::size_t x, std::size_t y) { return pixels.at(y * cel.content.width + x); });
    return {};
  }
  const auto found = sprite_->tilesets.find(owner.tileset);
  if (found == sprite_->tilesets.end()) return {};
  const TileStrip& strip = found->second;
  if (!tile_pixels_.contains(owner.tileset)) {
    auto unpacked = strip.pixels.unpack();
    if (!unpacked) return fail("of its tileset, {}", unpacked.error().message);
    tile_pixels_[owner.tileset] = std::move(*unpacked);
  }
  pixels.bytes = tile_pixels_[owner.tileset];
  lay(canvas, cel, cel.content.width * strip.tile_width, cel.content.height * strip.tile_height, opacity, blend,
      [&](std::size_t x, std::size_t y) { return tile_color(cel, *content, strip, pixels, x, y); });
  return {};
}

}  // namespace troupe::aseprite

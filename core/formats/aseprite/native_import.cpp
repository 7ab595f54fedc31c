// An .aseprite file, flattened.
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/formats/art/sheet_columns.hpp"
#include "core/formats/aseprite/aseprite.hpp"
#include "core/formats/aseprite/flatten.hpp"
#include "core/formats/aseprite/sheet.hpp"
#include "core/formats/compression.hpp"
#include "core/formats/text_file.hpp"

namespace troupe::aseprite {
namespace {

Result<> check_size(const Sprite& sprite, std::size_t frames) {
  if (frames * sprite.width * sprite.height <= limits::image_pixels) return {};
  return fail("With {} of {} x {}, it passes the limit of {} megapixels for an image.", counted(frames, "frame"),
              sprite.width, sprite.height, limits::image_pixels / 1'000'000);
}

void warn_of_losses(const Sprite& sprite, const Flattener& flattener, const std::string& file, ImportBuilder& builder) {
  for (const std::string& what : sprite.unread) builder.warn(fmt::format("{}: Troupe leaves out {}.", file, what));
  std::set<std::size_t> hidden;
  for (const Frame& frame : sprite.frames) {
    for (const std::size_t layer : frame.cels | std::views::keys) {
      if (!flattener.shows(layer)) hidden.insert(layer);
    }
  }
  if (hidden.empty()) return;
  std::string names;
  for (const std::size_t layer : hidden | std::views::take(5))
    names += (names.empty() ? "" : ", ") + in_quotes(sprite.layers[layer].name);
  builder.warn(fmt::format("{}: The picture leaves out {}: {}{}.", file,
                           counted(hidden.size(), "hidden or reference layer"), names,
                           hidden.size() > 5 ? " and more" : ""));
}

/// Also lists in `sheet` where each frame went.
Result<Image> draw_sheet(const Sprite& sprite, Flattener& flattener, Sheet& sheet, ImportBuilder& builder) {
  const std::size_t count = sprite.frames.size();
  const std::size_t columns = sheet_columns(count, sprite.width, sprite.height);
  const std::size_t rows = (count + columns - 1) / columns;
  TROUPE_TRY(check_size(sprite, count));
  TROUPE_TRY(check_size(sprite, columns * rows));
  TROUPE_TRY(builder.make_room(flattener.cost(count) + columns * rows * sprite.width * sprite.height * sizeof(Color)));
  Image image = Image::filled(static_cast<int>(columns) * sprite.width, static_cast<int>(rows) * sprite.height);
  const Vec2 size{static_cast<double>(sprite.width), static_cast<double>(sprite.height)};
  for (std::size_t index = 0; index < count; ++index) {
    TROUPE_TRY(builder.progress(0.8 * static_cast<double>(index) / static_cast<double>(count)));
    const auto frame = flattener.draw(index);
    TROUPE_TRY(frame);
    const int left = static_cast<int>(index % columns) * sprite.width;
    const int top = static_cast<int>(index / columns) * sprite.height;
    for (int y = 0; y < sprite.height; ++y)
      std::copy_n(&frame->pixels[frame->offset(0, y)], sprite.width, &image.at(left, top + y));
    const Vec2 corner{static_cast<double>(left), static_cast<double>(top)};
    sheet.frames.push_back(
        {.area = {corner, corner + size}, .canvas = size, .duration_ms = sprite.frames[index].duration_ms});
  }
  return image;
}

}  // namespace

Result<Image> read_image(ByteView bytes) {
  const auto sprite = read_sprite(bytes);
  TROUPE_TRY(sprite);
  TROUPE_TRY(check_size(*sprite, 1));
  Flattener flattener(*sprite);
  if (flattener.cost(1) > most_decompressed_bytes) return fail("It passes the limit of 1 GiB decompressed.");
  return flattener.draw(0);
}

Result<> import_native(ByteView bytes, const std::filesystem::path& path, ImportBuilder& builder) {
  const auto sprite = read_sprite(bytes);
  if (!sprite) return fail_in(path, sprite.error().message);
  Flattener flattener(*sprite);
  Sheet sheet{.tags = sprite->tags, .slices = sprite->slices};
  const auto image = draw_sheet(*sprite, flattener, sheet, builder);
  if (!image) return fail_in(path, image.error().message);

  const std::string name = as_utf8(path.stem().string());
  const auto texture = builder.add_texture(name, *image, Source{path});
  if (!texture) return fail_in(path, texture.error().message);
  builder.set(texture->id, user_data_keys(sprite->data));
  for (std::size_t index = 0; index < sheet.frames.size(); ++index)
    sheet.frames[index].name = fmt::format("{} {}", name, index);
  warn_of_losses(*sprite, flattener, printable(path.filename().string()), builder);
  return add_parts(sheet, *texture, path, builder);
}

}  // namespace troupe::aseprite

#include "core/formats/font_import.hpp"

#include "core/base/text.hpp"
#include "core/formats/text_file.hpp"
#include "core/scene/font.hpp"
#include "core/schema/asset_properties.hpp"

namespace troupe {

bool is_font_file(ByteView bytes) { return Font::starts_as_one(bytes); }

Result<> import_font(Bytes bytes, const std::filesystem::path& path, ImportBuilder& builder) {
  const auto file = std::make_shared<const Bytes>(std::move(bytes));
  const auto font = Font::read(file);
  if (!font) return fail_in(path, font.error().message);

  JsonObject values;
  if (const BitmapFont* bitmap = (*font)->bitmap()) {
    const std::string written = as_utf8(bitmap->image);
    const ImportedTexture texture = builder.add_image_file(builder.find_file(path.parent_path(), written));
    if (texture.missing) {
      return fail_in(path,
                     fmt::format("The font's image {} is missing, or is not a PNG or JPEG file. Put it beside the "
                                 "font.",
                                 in_quotes(written)));
    }
    const auto outside = std::ranges::count_if(bitmap->letters | std::views::values, [&](const auto& letter) {
      return letter.area.x + letter.area.width > texture.size.x || letter.area.y + letter.area.height > texture.size.y;
    });
    if (outside > 0) {
      builder.warn(fmt::format("{} has {} outside its image {}.", in_quotes(path.filename().string()),
                               counted(static_cast<std::size_t>(outside), "letter"), in_quotes(written)));
    }
    values[props::font_texture.key] = texture.id.text();
  }
  const auto hash = builder.add_file(*file);
  if (!hash) return fail_in(path, hash.error().message);
  values[props::font_file.key] = *hash;
  builder.add_asset("font", path.stem().string(), std::move(values), {path});
  return {};
}

}  // namespace troupe

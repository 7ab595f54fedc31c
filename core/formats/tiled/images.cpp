#include "core/formats/tiled/images.hpp"

#include "core/base/files.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "core/formats/image_file.hpp"
#include "core/formats/text_file.hpp"
#include "core/formats/tiled/values.hpp"
#include "core/scene/item.hpp"

namespace troupe::tiled {
namespace {

namespace fs = std::filesystem;

Vec2 size_of(const Image& image) { return {static_cast<double>(image.width), static_cast<double>(image.height)}; }

Result<Image> read_image(const fs::path& path) {
  const auto bytes = read_file(path, limits::file_bytes);
  TROUPE_TRY(bytes);
  auto image = decode_image(*bytes);
  if (!image) return fail_in(path, image.error().message);
  return image;
}

}  // namespace

ImportedTexture Images::texture(const Json& owner, const fs::path& folder, const std::optional<Box>& part,
                                std::string_view suffix) {
  const fs::path path = paths_.find(folder, text_at(owner, "image"));
  const std::optional<Color> key = color_at(owner, "transparentcolor");
  const Box area = part.value_or(Box{});
  const std::string identity = fmt::format("{} {} {} {} {} {}", area.min.x, area.min.y, area.max.x, area.max.y,
                                           key ? key->text() : "", path.string());
  if (const auto found = textures_.find(identity); found != textures_.end()) return found->second;

  const std::string name = fmt::format("{}{}", path.stem().string(), suffix);
  const auto texture = read_texture(path, name, key, part);
  if (texture) return textures_[identity] = *texture;
  builder_.warn(texture.error().message + " What uses this image shows a placeholder.");
  const Vec2 size = part ? part->size() : vector_at(owner, "imagewidth", "imageheight");
  const bool usable = std::min(size.x, size.y) >= 1 && props::texture_size.range.contains(std::max(size.x, size.y));
  return textures_[identity] = builder_.add_empty_texture(name, usable ? size : missing_texture_size);
}

std::optional<Vec2> Images::size(const Json& owner, const fs::path& folder) {
  const Result<Image>& image = decoded(paths_.find(folder, text_at(owner, "image")));
  return image ? std::optional(size_of(*image)) : std::nullopt;
}

Result<ImportedTexture> Images::read_texture(const fs::path& path, std::string_view name,
                                             const std::optional<Color>& key, const std::optional<Box>& part) {
  if (key || part) {
    const Result<Image>& whole = decoded(path);
    TROUPE_TRY(whole);
    const Box all{{0, 0}, size_of(*whole)};
    const Box area = part.value_or(all);
    if (!all.contains(area.min) || !all.contains(area.max) || area.size().x < 1 || area.size().y < 1) {
      return fail_in(path, fmt::format("The tile {} lies outside the image.", in_quotes(name)));
    }
    if (key || area != all) {
      Image image = whole->cropped(static_cast<int>(area.min.x), static_cast<int>(area.min.y),
                                   static_cast<int>(area.size().x), static_cast<int>(area.size().y));
      if (key) std::ranges::replace(image.pixels, *key, Color{0, 0, 0, 0});
      return builder_.add_texture(name, image);
    }
  }
  auto bytes = read_file(path, limits::file_bytes);
  TROUPE_TRY(bytes);
  auto texture = builder_.add_texture(name, std::move(*bytes));
  if (!texture) return fail_in(path, texture.error().message);
  return texture;
}

const Result<Image>& Images::decoded(const fs::path& path) {
  if (const auto found = decoded_.find(path); found != decoded_.end()) return found->second;
  if (decoded_pixels_ > limits::image_pixels) {
    decoded_.clear();
    decoded_pixels_ = 0;
  }
  const Result<Image>& image = decoded_.emplace(path, read_image(path)).first->second;
  if (image) decoded_pixels_ += image->pixels.size();
  return image;
}

}  // namespace troupe::tiled

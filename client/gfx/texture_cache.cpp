#include "client/gfx/texture_cache.hpp"

#include "core/render/blending.hpp"

namespace troupe {
namespace {

constexpr std::uint64_t idle_frames = 300;

Image within(const Image& image, int longest_side) {
  const auto fits = [&](const Image& candidate) { return std::max(candidate.width, candidate.height) <= longest_side; };
  Image smaller = fits(image) ? image : image.halved();
  while (!fits(smaller)) smaller = smaller.halved();
  return smaller;
}

Image with_premultiplied_pixels(Image image) {
  for (Color& pixel : image.pixels) pixel = premultiplied(pixel);
  return image;
}

void upload(const Image& image) {
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
  glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
               image.pixels.data());
}

void upload_area(const Image& image, const PixelArea& area) {
  const Image part = with_premultiplied_pixels(image.cropped(area.x, area.y, area.width, area.height));
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
  glTexSubImage2D(GL_TEXTURE_2D, 0, area.x, area.y, area.width, area.height, GL_RGBA, GL_UNSIGNED_BYTE,
                  part.pixels.data());
}

}  // namespace

void set_sampling(bool smooth) {
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, smooth ? GL_LINEAR : GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, smooth ? GL_LINEAR : GL_NEAREST);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
}

TextureCache::TextureCache() { glGetIntegerv(GL_MAX_TEXTURE_SIZE, &side_limit_); }

void TextureCache::bind(const Sheet& sheet, bool smooth) {
  const auto [copy, fresh] = find(sheet.image, 0);
  if (fresh) {
    upload(with_premultiplied_pixels(within(*sheet.image, side_limit_)));
    copy.areas_seen = sheet.filled.size();
  }
  for (; copy.areas_seen < sheet.filled.size(); ++copy.areas_seen)
    upload_area(*sheet.image, sheet.filled[copy.areas_seen]);
  if (fresh || copy.smooth != smooth) set_sampling(smooth);
  copy.smooth = smooth;
}

GLuint TextureCache::thumbnail(const std::shared_ptr<const Image>& image, int longest_side) {
  longest_side = std::clamp(longest_side, 1, side_limit_);
  const auto [copy, fresh] = find(image, longest_side);
  if (fresh && longest_side == std::max(image->width, image->height)) {
    upload(*image);
    set_sampling(true);
  } else if (fresh) {
    Image small = within(*image, longest_side);
    // ImGui blends between pixels, so small art is enlarged here to keep its pixels square.
    const int factor = longest_side / std::max({small.width, small.height, 1});
    Image shown = Image::filled(small.width * factor, small.height * factor);
    for (int y = 0; y < shown.height; ++y) {
      for (int x = 0; x < shown.width; ++x) shown.at(x, y) = small.at(x / factor, y / factor);
    }
    upload(shown);
    set_sampling(true);
  }
  return copy.texture.name();
}

void TextureCache::free_unused() {
  ++frame_;
  std::erase_if(copies_, [&](const auto& entry) {
    return entry.second.source.expired() || entry.second.last_frame + idle_frames < frame_;
  });
}

std::pair<TextureCache::Copy&, bool> TextureCache::find(const std::shared_ptr<const Image>& image, int thumbnail_side) {
  Copy& copy = copies_[{image.get(), thumbnail_side}];
  // A new image may have the address of one that is gone.
  const bool fresh = copy.source.expired();
  if (fresh) copy.source = image;
  copy.last_frame = frame_;
  glBindTexture(GL_TEXTURE_2D, copy.texture.name());
  return {copy, fresh};
}

}  // namespace troupe

#include "core/formats/image_file.hpp"

#include "core/base/limits.hpp"
#include "core/formats/codecs.hpp"

namespace troupe {
namespace {

/// EXIF's number from 1 to 8 for how the stored rows lie; 1 is upright, and what unreadable data gives.
std::size_t orientation_of(ByteView exif) {
  const auto number = [&](std::size_t at, std::size_t size) {
    std::size_t value = 0;
    for (std::size_t i = 0; i < size && at + size <= exif.size(); ++i) {
      value = value << 8 | static_cast<unsigned char>(exif[exif.starts_with("II") ? at + size - 1 - i : at + i]);
    }
    return value;
  };
  constexpr std::size_t orientation_tag = 0x112;
  const std::size_t directory = number(4, 4);
  for (std::size_t i = 0; i < number(directory, 2); ++i) {
    const std::size_t entry = directory + 2 + 12 * i;
    if (number(entry, 2) == orientation_tag) return number(entry + 8, 2);
  }
  return 1;
}

Image upright(Image stored, std::size_t orientation) {
  if (orientation < 2 || orientation > 8) return stored;
  const bool swapped = orientation >= 5;
  const bool from_right = orientation == 2 || orientation == 3 || orientation >= 7;
  const bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
  Image image = swapped ? Image::filled(stored.height, stored.width) : Image::filled(stored.width, stored.height);
  for (int y = 0; y < stored.height; ++y) {
    for (int x = 0; x < stored.width; ++x) {
      (swapped ? image.at(y, x) : image.at(x, y)) =
          stored.at(from_right ? stored.width - 1 - x : x, from_bottom ? stored.height - 1 - y : y);
    }
  }
  return image;
}

}  // namespace

std::string_view image_extension(ByteView bytes) {
  if (bytes.starts_with("\x89PNG")) return "png";
  return bytes.starts_with("\xFF\xD8\xFF") ? "jpg" : "";
}

Result<> check_image_size(std::uint64_t width, std::uint64_t height) {
  if (width * height <= limits::image_pixels) return {};
  return fail("The image is {} x {} pixels, over the limit of {} megapixels.", width, height,
              limits::image_pixels / 1'000'000);
}

Result<Image> decode_image(ByteView bytes) {
  if (bytes.starts_with("version https://git-lfs")) {
    return fail("It is a Git LFS pointer in place of the image. Run \"git lfs pull\".");
  }
  const std::string_view extension = image_extension(bytes);
  if (extension.empty()) return fail("It is not a PNG or JPEG image.");
  auto stored = extension == "png" ? decode_png(bytes) : decode_jpeg(bytes);
  TROUPE_TRY(stored);
  return upright(std::move(stored->image), orientation_of(stored->exif));
}

}  // namespace troupe

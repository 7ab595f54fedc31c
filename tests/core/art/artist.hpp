// An author of pixel art, and pictures as rows of letters.
#pragma once

#include "core/scene/artwork.hpp"
#include "tests/core/document/author.hpp"
#include "tests/core/formats/imported.hpp"
#include "tests/core/render/pictures.hpp"

namespace troupe::test {

/// As in "rg/b.", where "?" is any other colour.
inline std::string letters(const Image& image) {
  std::string text;
  for (int y = 0; y < image.height; ++y) {
    if (y > 0) text += '/';
    for (int x = 0; x < image.width; ++x) {
      const Color color = image.at(x, y);
      text += color.a == 0     ? '.'
              : color == red   ? 'r'
              : color == green ? 'g'
              : color == blue  ? 'b'
              : color == white ? 'w'
                               : '?';
    }
  }
  return text;
}

inline Image drawn(const Model& model, const RecordId& id, const ImageSource& images = {}) {
  const Picture picture = ArtShelf().picture(model, id);
  const auto image = image_of(picture, images);
  REQUIRE(image != nullptr);
  const PixelArea area = picture.area.value_or(PixelArea{0, 0, image->width, image->height});
  return image->cropped(area.x, area.y, area.width, area.height);
}

inline std::vector<const Record*> parts_of_kind(const Record& holder, std::string_view kind) {
  std::vector<const Record*> parts;
  for (const Record* part : holder.children) {
    if (part->is(kind)) parts.push_back(part);
  }
  return parts;
}

}  // namespace troupe::test

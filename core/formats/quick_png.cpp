#include <zlib.h>

#include <algorithm>

#include "core/formats/image_file.hpp"

namespace troupe {
namespace {

void append_number(Bytes& bytes, std::size_t number) {
  for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(number >> shift);
}

void append_chunk(Bytes& file, std::string_view type, ByteView content) {
  append_number(file, content.size());
  const std::size_t start = file.size();
  file.append(type).append(content);
  append_number(file, crc32_z(0, reinterpret_cast<const Bytef*>(&file[start]), file.size() - start));
}

/// Each row as its difference from the one above.
Bytes filtered_rows(const Image& image, std::size_t channels) {
  Bytes rows((image.width * channels + 1) * image.height + 1, 0);
  char* at = rows.data();
  for (int y = 0; y < image.height; ++y) {
    *at++ = 2;
    for (int x = 0; x < image.width; ++x, at += channels) {
      const Color here = image.at(x, y);
      const Color above = y == 0 ? Color{0, 0, 0, 0} : image.at(x, y - 1);
      at[0] = static_cast<char>(here.r - above.r);
      at[1] = static_cast<char>(here.g - above.g);
      at[2] = static_cast<char>(here.b - above.b);
      at[3] = static_cast<char>(here.a - above.a);
    }
  }
  rows.pop_back();
  return rows;
}

}  // namespace

Result<Bytes> encode_png_quickly(const Image& image) {
  if (image.pixels.empty()) return fail("Cannot make a PNG of {} x {} pixels.", image.width, image.height);
  const bool opaque = std::ranges::all_of(image.pixels, [](Color pixel) { return pixel.a == 255; });
  const Bytes rows = filtered_rows(image, opaque ? 3 : 4);
  uLongf size = compressBound(rows.size());
  Bytes packed(size, 0);
  if (compress2(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(rows.data()),
                rows.size(), 1) != Z_OK) {
    throw std::bad_alloc();
  }
  packed.resize(size);

  Bytes header;
  append_number(header, image.width);
  append_number(header, image.height);
  header += {8, static_cast<char>(opaque ? 2 : 6), 0, 0, 0};
  Bytes file = "\x89PNG\r\n\x1a\n";
  append_chunk(file, "IHDR", header);
  append_chunk(file, "IDAT", packed);
  append_chunk(file, "IEND", {});
  return file;
}

}  // namespace troupe

#include <zlib.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <span>
#include <utility>

#include "core/formats/huffman.hpp"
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

struct Rows {
  /// Each row as its difference from the one above.
  Bytes bytes;
  /// The pixels whose difference is not that of their left neighbour.
  std::size_t changes = 0;
};

Rows filtered_rows(const Image& image, std::size_t channels) {
  using Channels [[gnu::vector_size(4)]] = std::uint8_t;
  constexpr char up_filter = 2;
  // All four channels are written, and an unwanted alpha is written over, or else dropped at the end.
  Bytes bytes((image.width * channels + 1) * image.height + 1, 0);
  char* at = bytes.data();
  std::size_t changes = 0;
  std::uint32_t last = 0;
  const std::vector<Color> nothing(image.width, Color{0, 0, 0, 0});
  for (std::span<const Color> above = nothing, rest = image.pixels; !rest.empty(); rest = rest.subspan(above.size())) {
    *at++ = up_filter;
    for (std::size_t x = 0; x < above.size(); ++x, at += channels) {
      const auto difference =
          std::bit_cast<std::uint32_t>(std::bit_cast<Channels>(rest[x]) - std::bit_cast<Channels>(above[x]));
      std::memcpy(at, &difference, sizeof difference);
      changes += difference != std::exchange(last, difference) ? 1 : 0;
    }
    above = rest.first(above.size());
  }
  bytes.pop_back();
  return {std::move(bytes), changes};
}

Bytes deflated(ByteView bytes) {
  uLongf size = compressBound(bytes.size());
  Bytes stream(size, 0);
  const auto* source = reinterpret_cast<const Bytef*>(bytes.data());
  if (compress2(reinterpret_cast<Bytef*>(stream.data()), &size, source, bytes.size(), Z_BEST_SPEED) != Z_OK)
    throw std::bad_alloc();
  stream.resize(size);
  return stream;
}

}  // namespace

Result<Bytes> encode_png_quickly(const Image& image) {
  if (image.pixels.empty()) return fail("Cannot make a PNG of {} x {} pixels.", image.width, image.height);
  const bool opaque = std::ranges::all_of(image.pixels, [](Color pixel) { return pixel.a == 255; });
  const Rows rows = filtered_rows(image, opaque ? 3 : 4);
  // zlib is quick over a calm picture. Over a busy one it takes ten times as long, and finds little to save.
  const Bytes packed = rows.changes < image.pixels.size() / 3 ? deflated(rows.bytes) : huffman_stream(rows.bytes);

  Bytes header;
  append_number(header, image.width);
  append_number(header, image.height);
  header += {8, static_cast<char>(opaque ? 2 : 6), 0, 0, 0};
  Bytes file = "\x89PNG\r\n\x1a\n";
  file.reserve(packed.size() + 64);
  append_chunk(file, "IHDR", header);
  append_chunk(file, "IDAT", packed);
  append_chunk(file, "IEND", {});
  return file;
}

}  // namespace troupe

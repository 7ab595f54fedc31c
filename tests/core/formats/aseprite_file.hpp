// Writes .aseprite files, chunk by chunk.
#pragma once

#include "core/base/color.hpp"
#include "core/formats/compression.hpp"

namespace troupe::test::ase {

/// Little-endian, each in `size` bytes.
inline Bytes numbers(std::size_t size, std::initializer_list<std::int64_t> values) {
  Bytes bytes;
  for (const std::int64_t value : values) {
    for (std::size_t i = 0; i < size; ++i) bytes += static_cast<char>(value >> (8 * i) & 255);
  }
  return bytes;
}
inline Bytes bytes(std::initializer_list<std::int64_t> values) { return numbers(1, values); }
inline Bytes words(std::initializer_list<std::int64_t> values) { return numbers(2, values); }
inline Bytes dwords(std::initializer_list<std::int64_t> values) { return numbers(4, values); }
inline Bytes zeros(std::size_t count) { return Bytes(count, '\0'); }
inline Bytes text(const std::string& words_of) { return words({std::ssize(words_of)}) + words_of; }
inline Bytes rgba(std::initializer_list<Color> colors) {
  Bytes all;
  for (const Color color : colors) all += bytes({color.r, color.g, color.b, color.a});
  return all;
}
inline Bytes chunk(int type, const Bytes& content) {
  return dwords({std::ssize(content) + 6}) + words({type}) + content;
}

struct Layer {
  std::string name = "Layer";
  /// 1 is visible, 8 the background and 64 a reference.
  int flags = 1;
  /// 1 is a group and 2 a tilemap.
  int type = 0;
  int level = 0;
  int blend = 0;
  int opacity = 255;
};
inline Bytes layer(const Layer& of = {}) {
  return chunk(0x2004, words({of.flags, of.type, of.level, 0, 0, of.blend}) + bytes({of.opacity}) + zeros(3) +
                           text(of.name) + (of.type == 2 ? dwords({0}) : ""));
}

struct Cel {
  int layer = 0;
  int x = 0;
  int y = 0;
  int opacity = 255;
  int z = 0;
};
inline Bytes cel_chunk(const Cel& at, int type, const Bytes& content) {
  return chunk(0x2005, words({at.layer, at.x, at.y}) + bytes({at.opacity}) + words({type, at.z}) + zeros(5) + content);
}
inline Bytes cel(const Cel& at, int width, int height, const Bytes& pixels) {
  return cel_chunk(at, 2, words({width, height}) + compress(pixels, Compression::zlib));
}
inline Bytes dot(const Cel& at, Color color) { return cel(at, 1, 1, rgba({color})); }

inline Bytes frame(int duration_ms, const std::vector<Bytes>& chunks) {
  Bytes content;
  for (const Bytes& one : chunks) content += one;
  return dwords({std::ssize(content) + 16}) + words({0xF1FA, std::ssize(chunks), duration_ms, 0}) + dwords({0}) +
         content;
}

struct Header {
  int width = 1;
  int height = 1;
  int depth = 32;
  /// 1 makes layers' opacity count, and 2 that of groups.
  int flags = 1;
  int clear_index = 0;
};
inline Bytes file(const Header& header, const std::vector<Bytes>& frames) {
  Bytes content;
  for (const Bytes& one : frames) content += one;
  Bytes start = dwords({std::ssize(content) + 128}) +
                words({0xA5E0, std::ssize(frames), header.width, header.height, header.depth}) +
                dwords({header.flags}) + words({70}) + zeros(8) + bytes({header.clear_index});
  start.resize(128);
  return start + content;
}

}  // namespace troupe::test::ase

// A small file that would take gigabytes to decode.
#pragma once

#include "core/formats/image_file.hpp"

namespace troupe::test {

/// A PNG whose header claims 30,000 x 30,000 pixels.
inline Bytes huge_png() {
  Bytes png = encode_png(Image::filled(1, 1)).value();
  png.replace(16, 8, ByteView("\0\0\x75\x30\0\0\x75\x30", 8));
  std::uint32_t crc = 0xffffffff;
  for (const char byte : ByteView(png).substr(12, 17)) {
    crc ^= static_cast<unsigned char>(byte);
    for (int bit = 0; bit < 8; ++bit) crc = (crc >> 1U) ^ ((crc & 1U) * 0xedb88320U);
  }
  for (unsigned index = 0; index < 4; ++index) png[29 + index] = static_cast<char>(~crc >> (24 - 8 * index));
  return png;
}

}  // namespace troupe::test

// The decoders behind `decode_image`.
#pragma once

#include "core/formats/image_file.hpp"

namespace troupe {

/// An image as its file stores it.
struct StoredImage {
  Image image;
  /// From the TIFF header on; empty if there is none.
  Bytes exif;
};

Result<StoredImage> decode_png(ByteView bytes);
Result<StoredImage> decode_jpeg(ByteView bytes);

Result<> check_image_size(std::uint64_t width, std::uint64_t height);

}  // namespace troupe

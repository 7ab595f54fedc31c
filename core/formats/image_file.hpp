// PNG and JPEG files.
#pragma once

#include "core/base/bytes.hpp"
#include "core/base/image.hpp"
#include "core/base/result.hpp"

namespace troupe {

/// "png" or "jpg", going by the first bytes; empty for anything else.
std::string_view image_extension(ByteView bytes);

/// Reads any PNG or JPEG, turned upright as its EXIF data says. Refuses a damaged file, and one of more than
/// `limits::image_pixels` before making room for it. An error reads well after the file's name and a colon.
Result<Image> decode_image(ByteView bytes);

Result<Bytes> encode_png(const Image& image);
/// Several times as fast, for a larger file. An opaque picture is written with no alpha channel.
Result<Bytes> encode_png_quickly(const Image& image);

}  // namespace troupe

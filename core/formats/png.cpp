#include <png.h>

#include <csetjmp>
#include <cstring>

#include "core/formats/codecs.hpp"

namespace troupe {
namespace {

static_assert(sizeof(Color) == 4);

/// libpng reports an error by jumping out of the call, so the methods that call it hold nothing with a destructor.
class PngReader {
 public:
  explicit PngReader(ByteView bytes)
      : rest_(bytes),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, [](png_structp, png_const_charp) {})),
        info_(png_create_info_struct(png_)) {
    if (info_ == nullptr) throw std::bad_alloc();
    png_set_read_fn(png_, this, on_read);
  }
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Result<StoredImage> read() {
    if (!read_header()) return damaged();
    const png_uint_32 width = png_get_image_width(png_, info_);
    const png_uint_32 height = png_get_image_height(png_, info_);
    TROUPE_TRY(check_image_size(width, height));
    StoredImage stored{Image::filled(static_cast<int>(width), static_cast<int>(height)), {}};
    if (!read_pixels(stored.image)) return damaged();
    png_uint_32 size = 0;
    png_bytep exif = nullptr;
    if (png_get_eXIf_1(png_, info_, &size, &exif) != 0) stored.exif.assign(reinterpret_cast<const char*>(exif), size);
    return stored;
  }

 private:
  static void on_error(png_structp png, png_const_charp message) {
    static_cast<PngReader*>(png_get_error_ptr(png))->error_ = message;
    png_longjmp(png, 1);
  }

  static void on_read(png_structp png, png_bytep into, std::size_t size) {
    ByteView& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
    if (size > rest.size()) png_error(png, "it is cut short");
    std::memcpy(into, rest.data(), size);
    rest.remove_prefix(size);
  }

  bool read_header() {
    if (setjmp(png_jmpbuf(png_)) != 0) return false;
    // Text and colour profiles are of no use here, and may inflate to any size.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, reinterpret_cast<png_const_bytep>("zTXt\0iTXt\0iCCP"), 3);
    png_read_info(png_, info_);
    return true;
  }

  /// Colours are taken as stored, with no gamma correction, as other game tools take them.
  bool read_pixels(Image& image) {
    if (setjmp(png_jmpbuf(png_)) != 0) return false;
    png_set_expand(png_);
    png_set_scale_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xff, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    for (int pass = 0; pass < passes; ++pass) {
      for (int y = 0; y < image.height; ++y) png_read_row(png_, reinterpret_cast<png_bytep>(&image.at(0, y)), nullptr);
    }
    return true;
  }

  std::unexpected<Error> damaged() const { return fail("The PNG file is damaged: {}.", error_); }

  ByteView rest_;
  std::string error_;
  png_structp png_;
  png_infop info_;
};

}  // namespace

Result<StoredImage> decode_png(ByteView bytes) { return PngReader(bytes).read(); }

Result<Bytes> encode_png(const Image& image) {
  png_image png{.version = PNG_IMAGE_VERSION,
                .width = static_cast<png_uint_32>(image.width),
                .height = static_cast<png_uint_32>(image.height),
                .format = PNG_FORMAT_RGBA};
  bool written = false;
  Bytes bytes;
  bytes.resize_and_overwrite(PNG_IMAGE_PNG_SIZE_MAX(png), [&](char* into, png_alloc_size_t size) {
    written = png_image_write_to_memory(&png, into, &size, 0, image.pixels.data(), 0, nullptr) != 0;
    return written ? size : 0;
  });
  if (!written) return fail("Cannot make a PNG of {} x {} pixels: {}.", image.width, image.height, png.message);
  bytes.shrink_to_fit();
  return bytes;
}

}  // namespace troupe

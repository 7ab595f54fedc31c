#include <csetjmp>
#include <cstdio>

// jpeglib.h needs <cstdio> before it, and jerror.h needs jpeglib.h.
#include <jpeglib.h>

#include <jerror.h>

#include "core/formats/codecs.hpp"

namespace troupe {
namespace {

/// Real files have about ten. Each one costs a pass over the whole image, however few bytes it takes.
constexpr int most_scans = 100;
constexpr ByteView exif_marker{"Exif\0\0", 6};

/// libjpeg reports an error by jumping out of the call, so the methods that call it hold nothing with a destructor.
class JpegReader {
 public:
  JpegReader() {
    jpeg_.err = jpeg_std_error(&errors_);
    jpeg_.client_data = this;
    errors_.error_exit = on_error;
    errors_.emit_message = on_message;
    progress_.progress_monitor = on_progress;
  }
  JpegReader(const JpegReader&) = delete;
  JpegReader& operator=(const JpegReader&) = delete;
  ~JpegReader() { jpeg_destroy_decompress(&jpeg_); }

  Result<StoredImage> read(ByteView bytes) {
    if (!read_header(bytes)) return damaged();
    TROUPE_TRY(check_image_size(jpeg_.image_width, jpeg_.image_height));
    StoredImage stored{Image::filled(static_cast<int>(jpeg_.image_width), static_cast<int>(jpeg_.image_height)), {}};
    for (const auto* marker = jpeg_.marker_list; marker != nullptr; marker = marker->next) {
      const ByteView data(reinterpret_cast<const char*>(marker->data), marker->data_length);
      if (data.starts_with(exif_marker)) stored.exif = data.substr(exif_marker.size());
    }
    const bool inks = jpeg_.num_components == 4;
    jpeg_.out_color_space = inks ? JCS_CMYK : JCS_EXT_RGBA;
    if (!read_pixels(stored.image)) return damaged();
    if (inks) {
      // Programs store each ink inverted, so it multiplies like light.
      for (Color& pixel : stored.image.pixels) {
        pixel = {multiplied(pixel.r, pixel.a), multiplied(pixel.g, pixel.a), multiplied(pixel.b, pixel.a), 255};
      }
    }
    return stored;
  }

 private:
  [[noreturn]] static void stop(j_common_ptr jpeg, const char* reason) {
    auto* reader = static_cast<JpegReader*>(jpeg->client_data);
    reader->error_ = reason;
    std::longjmp(reader->escape_, 1);
  }

  static void on_error(j_common_ptr jpeg) {
    std::array<char, JMSG_LENGTH_MAX> message{};
    jpeg->err->format_message(jpeg, message.data());
    stop(jpeg, message.data());
  }

  /// libjpeg only warns of these, and fills the rest of the image with grey.
  static void on_message(j_common_ptr jpeg, int /*level*/) {
    const int code = jpeg->err->msg_code;
    if (code == JWRN_JPEG_EOF) stop(jpeg, "it is cut short");
    if (code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC) on_error(jpeg);
  }

  static void on_progress(j_common_ptr jpeg) {
    if (static_cast<JpegReader*>(jpeg->client_data)->jpeg_.input_scan_number > most_scans) {
      stop(jpeg, "it has too many progressive scans");
    }
  }

  bool read_header(ByteView bytes) {
    if (setjmp(escape_) != 0) return false;
    jpeg_create_decompress(&jpeg_);
    jpeg_.progress = &progress_;
    jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    jpeg_save_markers(&jpeg_, JPEG_APP0 + 1, 0xffff);
    jpeg_read_header(&jpeg_, TRUE);
    return true;
  }

  bool read_pixels(Image& image) {
    if (setjmp(escape_) != 0) return false;
    jpeg_start_decompress(&jpeg_);
    for (int y = 0; y < image.height; ++y) {
      auto* row = reinterpret_cast<JSAMPROW>(&image.at(0, y));
      jpeg_read_scanlines(&jpeg_, &row, 1);
    }
    return true;
  }

  std::unexpected<Error> damaged() const { return fail("The JPEG file is damaged: {}.", error_); }

  jpeg_decompress_struct jpeg_{};
  jpeg_error_mgr errors_{};
  jpeg_progress_mgr progress_{};
  std::jmp_buf escape_{};
  std::string error_;
};

}  // namespace

Result<StoredImage> decode_jpeg(ByteView bytes) { return JpegReader().read(bytes); }

}  // namespace troupe

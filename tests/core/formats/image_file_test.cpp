#include <cstdio>

// jpeglib.h needs <cstdio> before it.
#include <jpeglib.h>
#include <zlib.h>

#include <bit>
#include <random>

#include "core/base/files.hpp"
#include "tests/core/formats/imported.hpp"
#include "tests/core/render/pictures.hpp"
#include "tests/support/temporary_folder.hpp"

namespace troupe::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using namespace std::string_literals;

Bytes big_endian(std::size_t value) {
  return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
          static_cast<char>(value)};
}

Bytes chunk(const Bytes& type, const Bytes& data) {
  const Bytes body = type + data;
  return big_endian(data.size()) + body +
         big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

struct PngParts {
  std::size_t width = 2;
  std::size_t height = 1;
  char depth = 8;
  char color_type = 0;
  char interlace = 0;
  Bytes chunks;
  Bytes rows;
};

Bytes png(const PngParts& parts) {
  Bytes packed(1024, '\0');
  uLongf size = packed.size();
  compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(parts.rows.data()),
           parts.rows.size());
  const Bytes header =
      big_endian(parts.width) + big_endian(parts.height) + Bytes{parts.depth, parts.color_type, 0, 0, parts.interlace};
  return "\x89PNG\r\n\x1a\n" + chunk("IHDR", header) + parts.chunks + chunk("IDAT", packed.substr(0, size)) +
         chunk("IEND", "");
}

/// 32 x 16, with the left half of one colour and the right half of another.
Bytes jpeg(J_COLOR_SPACE space, const Bytes& left, const Bytes& right, const Bytes& exif = {}) {
  jpeg_compress_struct writer{};
  jpeg_error_mgr errors{};
  writer.err = jpeg_std_error(&errors);
  jpeg_create_compress(&writer);
  Bytes file(1 << 16, '\0');
  auto* into = reinterpret_cast<unsigned char*>(file.data());
  unsigned long size = file.size();
  jpeg_mem_dest(&writer, &into, &size);
  writer.image_width = 32;
  writer.image_height = 16;
  writer.input_components = static_cast<int>(left.size());
  writer.in_color_space = space;
  jpeg_set_defaults(&writer);
  jpeg_simple_progression(&writer);
  jpeg_start_compress(&writer, TRUE);
  jpeg_write_marker(&writer, JPEG_APP0 + 1, reinterpret_cast<const JOCTET*>(exif.data()),
                    static_cast<unsigned>(exif.size()));
  Bytes row;
  for (int x = 0; x < 32; ++x) row += x < 16 ? left : right;
  auto* samples = reinterpret_cast<JSAMPROW>(row.data());
  for (int y = 0; y < 16; ++y) jpeg_write_scanlines(&writer, &samples, 1);
  jpeg_finish_compress(&writer);
  jpeg_destroy_compress(&writer);
  return file.substr(0, size);
}

Bytes orientation(char value) { return "MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"s + value + Bytes(6, '\0'); }

std::vector<Color> pixels(const PngParts& parts) { return value_of(decode_image(png(parts))).pixels; }

TEST_CASE("A PNG reads back exactly as written") {
  const Image image{2, 2, {red, {1, 2, 3, 4}, {200, 100, 50, 128}, clear}};
  CHECK(value_of(decode_image(value_of(encode_png(image)))) == image);
}

TEST_CASE("Every kind of PNG reads as stored") {
  CHECK(pixels({.depth = 1, .rows = "\0\x40"s}) == std::vector{black, white});
  CHECK(pixels({.depth = 16, .rows = "\0\x80\x80\xff\xff"s}) == std::vector{Color{128, 128, 128}, white});
  CHECK(pixels({.color_type = 4, .rows = "\0\x10\x20\xff\xff"s}) == std::vector{Color{16, 16, 16, 32}, white});
  CHECK(pixels({.color_type = 3,
                .chunks = chunk("PLTE", "\0\0\0\xff\0\0"s) + chunk("tRNS", "\0"s),
                .rows = "\0\x01\0"s}) == std::vector{red, clear});
  CHECK(pixels({.interlace = 1, .rows = "\0\xff\0\0"s}) == std::vector{white, black});
  CHECK(pixels({.chunks = chunk("gAMA", big_endian(100'000)), .rows = "\0\x80\0"s}) ==
        std::vector{Color{128, 128, 128}, black});
}

TEST_CASE("Colour and grey and CMYK JPEGs are read") {
  CHECK(difference(value_of(decode_image(jpeg(JCS_RGB, "\xff\0\0"s, "\0\0\xff"s))).at(2, 2), red) < 6);
  CHECK(difference(value_of(decode_image(jpeg(JCS_GRAYSCALE, "\0"s, "\xff"))).at(30, 2), white) < 6);
  CHECK(difference(value_of(decode_image(jpeg(JCS_CMYK, "\0\xff\0\xff"s, "\0\0\0\0"s))).at(2, 2), green) < 6);
}

TEST_CASE("An image is turned as its EXIF data says") {
  const std::array<std::string, 8> upright{"1234", "2143", "4321", "3412", "1324", "3142", "4231", "2413"};
  for (char value = 1; value <= 8; ++value) {
    std::string seen;
    for (const Color pixel :
         pixels({.height = 2, .chunks = chunk("eXIf", orientation(value)), .rows = "\0"s + "12" + '\0' + "34"}))
      seen += static_cast<char>(pixel.r);
    CHECK(seen == upright[value - 1]);
  }
  const Image photo = value_of(decode_image(jpeg(JCS_RGB, "\xff\0\0"s, "\0\0\xff"s, "Exif\0\0"s + orientation(6))));
  CHECK(photo.height == 32);
  CHECK(difference(photo.at(8, 2), red) < 6);
}

TEST_CASE("A damaged or oversized image is refused with the reason") {
  const Bytes good = value_of(encode_png(four_colors()));
  for (std::size_t size = 4; size < good.size() - 16; ++size) {
    CHECK_THAT(error_of(decode_image(good.substr(0, size))), ContainsSubstring("cut short"));
  }
  const Bytes photo = jpeg(JCS_RGB, "abc", "xyz");
  CHECK_THAT(error_of(decode_image(photo.substr(0, photo.size() - 30))), ContainsSubstring("cut short"));
  CHECK_THAT(error_of(decode_image(png({.width = 100'000, .height = 100'000}))), ContainsSubstring("64 megapixels"));
  CHECK_THAT(error_of(decode_image("GIF89a")), ContainsSubstring("not a PNG or JPEG"));
  CHECK_THAT(error_of(decode_image("version https://git-lfs.github.com/spec/v1")), ContainsSubstring("Git LFS"));
}

TEST_CASE("An image is imported once, is updated in place, and a taken name gets a number") {
  const TemporaryFolder folder;
  REQUIRE(write_file(folder / "hero.png", value_of(encode_png(four_colors()))));
  Imported first(folder / "hero.png");
  const Record& texture = *first.model().find(first.import.textures.at(0));
  CHECK(texture.get(props::texture_size) == Vec2{2, 2});
  CHECK(first.import.files.contains(std::string(texture.get(props::file))));

  CHECK(first.again(folder / "hero.png").empty());
  REQUIRE(write_file(folder / "copy.png", value_of(encode_png(four_colors()))));
  CHECK(first.again(folder / "copy.png").empty());
  CHECK(first.import.textures == std::vector{texture.id});

  REQUIRE(write_file(folder / "hero.png", jpeg(JCS_RGB, "abc", "xyz")));
  first.again(folder / "hero.png");
  CHECK(texture.get(props::file) == sha256(jpeg(JCS_RGB, "abc", "xyz")));

  REQUIRE(write_file(folder / "other/hero.png", value_of(encode_png(four_colors()))));
  first.again(folder / "other/hero.png");
  CHECK(first.model().find(first.import.textures.at(0))->title() == "hero 2");
}

TEST_CASE("A quick PNG reads back the same, and has an alpha channel only if it needs one") {
  constexpr std::size_t colour_type_at = 25;
  std::mt19937 random(1);
  // Each step of the last is half as likely as the one before, which makes for the longest Huffman codes.
  const std::array<std::function<unsigned()>, 3> steps{[] { return 0U; }, [&] { return random(); },
                                                       [&] { return std::countr_zero(random()); }};
  for (const auto& step : steps) {
    for (const auto& [width, height] : {std::pair{1, 1}, {3, 1}, {1, 7}, {301, 200}}) {
      Image image = Image::filled(width, height, {9, 8, 7});
      for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
          for (const auto channel : {&Color::r, &Color::g, &Color::b}) {
            image.at(x, y).*channel = static_cast<std::uint8_t>(image.at(x, std::max(y - 1, 0)).*channel + step());
          }
        }
      }
      const Bytes opaque = value_of(encode_png_quickly(image));
      CHECK(value_of(decode_image(opaque)) == image);
      CHECK(opaque[colour_type_at] == 2);
      image.pixels.back().a = 254;
      CHECK(value_of(decode_image(value_of(encode_png_quickly(image)))) == image);
    }
  }
  CHECK(value_of(encode_png_quickly(Image::filled(1280, 720, {9, 8, 7}))).size() < 20'000);
  CHECK(error_of(encode_png_quickly({})).contains("0 x 0 pixels"));
}

}  // namespace
}  // namespace troupe::test

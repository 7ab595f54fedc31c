#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/base/files.hpp"
#include "core/formats/sound_file.hpp"
#include "core/schema/media_properties.hpp"
#include "tests/core/formats/imported.hpp"
#include "tests/core/formats/mutations.hpp"
#include "tests/support/temporary_folder.hpp"

namespace troupe::test {
namespace {

using Catch::Matchers::ContainsSubstring;

/// A tone on the left, and silence on the right.
Samples tone(int frames, int rate = 8000) {
  Samples samples{rate, 2};
  for (int i = 0; i < frames; ++i)
    samples.values.append_range(std::array<std::int16_t, 2>{static_cast<std::int16_t>(12'000 * std::sin(i * 0.3)), 0});
  return samples;
}

Bytes number(std::size_t value, int bytes) {
  Bytes text;
  for (int i = 0; i < bytes; ++i) text += static_cast<char>(value >> (8 * i));
  return text;
}

Bytes wav(std::size_t tag, std::size_t channels, std::size_t bits, const Bytes& data,
          std::optional<std::size_t> claimed = {}) {
  const std::size_t frame = channels * bits / 8;
  return "RIFF" + number(data.size() + 48, 4) + "WAVEJUNK" + number(3, 4) + "odd " + "fmt " + number(16, 4) +
         number(tag, 2) + number(channels, 2) + number(8000, 4) + number(8000 * frame, 4) + number(frame, 2) +
         number(bits, 2) + "data" + number(claimed.value_or(data.size()), 4) + data;
}

TEST_CASE("A sound file of each format becomes an asset with its length whatever its name") {
  const SoundFormat format = GENERATE(SoundFormat::wav, SoundFormat::ogg, SoundFormat::flac);
  const Bytes file = value_of(encode_sound(tone(2000), format));
  const Samples read = value_of(decode_sound(file));
  REQUIRE(read.values.size() == 4000);
  CHECK(sound_extension(file) == std::array{"wav", "ogg", "flac"}.at(std::to_underlying(format)));
  CHECK(std::abs(read.values[1010] - tone(2000).values[1010]) <= (format == SoundFormat::ogg ? 900 : 0));

  const TemporaryFolder folder;
  REQUIRE(write_file(folder / "Jump.dat", file));
  Imported imported(folder / "Jump.dat");
  const Record& sound = *imported.model().find(imported.import.assets.at(0));
  CHECK(sound.is("sound"));
  CHECK(sound.title() == "Jump");
  CHECK(sound.get(props::sound_length) == 0.25);
  CHECK(imported.files.at(std::string(sound.get(props::sound_file))) == file);
  REQUIRE(write_file(folder / "Jump.dat", value_of(encode_sound(tone(4000), format))));
  imported.again(folder / "Jump.dat");
  CHECK(sound.get(props::sound_length) == 0.5);
}

TEST_CASE("A folder's sounds are imported and a file that only has the name of one is refused") {
  const TemporaryFolder folder;
  REQUIRE(write_file(folder / "a.WAV", value_of(encode_sound(tone(80)))));
  REQUIRE(write_file(folder / "b.flac", value_of(encode_sound(tone(80), SoundFormat::flac))));
  CHECK(value_of(read_import(folder / "", ImportTarget{})).assets.size() == 2);
  REQUIRE(write_file(folder / "c.ogg", "ID3 and then some MP3"));
  CHECK_THAT(error_of(read_import(folder / "c.ogg", ImportTarget{})),
             ContainsSubstring("c.ogg") && ContainsSubstring("not a WAV, Ogg or FLAC"));
}

TEST_CASE("WAV files of other depths and channels and from a pipe read as the same sound") {
  const std::vector<std::int16_t> half{16'384, -16'384};
  const auto floats = [](float value) { return number(std::bit_cast<std::uint32_t>(value), 4); };
  CHECK(value_of(decode_sound(wav(1, 1, 8, "\xc0\x40"))).values == half);
  CHECK(value_of(decode_sound(wav(1, 1, 24, number(0x400000, 3) + number(0xc00000, 3)))).values == half);
  CHECK(value_of(decode_sound(wav(3, 1, 32, floats(0.5F) + floats(-0.5F)))).values == half);
  CHECK(value_of(decode_sound(wav(1, 3, 8, "\xc0\xc0\xc0\x40\x40\x40"))).values == half);
  CHECK(value_of(decode_sound(wav(1, 1, 8, "\xc0\x40", 0xffffffff))).values == half);
  CHECK(value_of(decode_sound(wav(3, 1, 32, floats(9) + floats(NAN)))).values == std::vector<std::int16_t>{32'767, 0});
  const Bytes tagged = "ID3\4" + Bytes(5, '\0') + "\3tag" + value_of(encode_sound(tone(80), SoundFormat::flac));
  CHECK(value_of(decode_sound(tagged)).values == tone(80).values);
}

TEST_CASE("A sound that is cut short or empty or too long is refused with the reason") {
  const SoundFormat format = GENERATE(SoundFormat::wav, SoundFormat::ogg, SoundFormat::flac);
  const Bytes file = value_of(encode_sound(tone(20'000), format));
  CHECK_THAT(error_of(decode_sound(file.substr(0, file.size() * 4 / 5))),
             ContainsSubstring("cut short") || ContainsSubstring("damaged"));
  CHECK_THAT(error_of(decode_sound(file.substr(0, 20))), ContainsSubstring("damaged"));
  CHECK_THAT(error_of(decode_sound(wav(1, 1, 16, ""))), ContainsSubstring("holds no sound"));
  CHECK_THAT(error_of(decode_sound(wav(0x55, 1, 16, "data"))), ContainsSubstring("MP3"));
  if (format != SoundFormat::flac) return;
  // The count of frames in its header.
  CHECK_THAT(error_of(decode_sound(Bytes(file).replace(22, 1, "\x7f"))),
             ContainsSubstring("limit of 64 million samples"));
}

TEST_CASE("Damaged sound files are refused or read and never take more than they hold") {
  std::mt19937 random(6);
  for (const SoundFormat format : {SoundFormat::wav, SoundFormat::ogg, SoundFormat::flac}) {
    const Bytes file = value_of(encode_sound(tone(40), format));
    for (int round = 0; round < 200; ++round) {
      const auto read = decode_sound(with_damaged_bytes(file, random));
      REQUIRE((read ? read->frames() > 0 && read->values.capacity() < 200'000 : read.error().message.ends_with('.')));
    }
  }
}

}  // namespace
}  // namespace troupe::test

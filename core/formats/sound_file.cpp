#include "core/formats/sound_file.hpp"

#include <sndfile.h>
#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

#include <algorithm>
#include <cmath>
#include <memory>

namespace troupe {
namespace {

constexpr int most_channels = 8;
constexpr int lowest_rate = 1000;
constexpr int highest_rate = 384'000;
constexpr sf_count_t block_frames = 4096;

/// Bytes in memory as libsndfile's file. With `written` it can grow.
struct MemoryFile {
  ByteView bytes;
  Bytes* written = nullptr;
  sf_count_t at = 0;

  static MemoryFile& of(void* file) { return *static_cast<MemoryFile*>(file); }
  static sf_count_t size(void* file) { return std::ssize(of(file).bytes); }
  static sf_count_t tell(void* file) { return of(file).at; }
  static sf_count_t seek(sf_count_t offset, int whence, void* file) {
    constexpr sf_count_t farthest = sf_count_t{1} << 40;
    const sf_count_t from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? tell(file) : size(file);
    return of(file).at = std::clamp<sf_count_t>(from + std::clamp(offset, -farthest, farthest), 0, farthest);
  }
  static sf_count_t read(void* into, sf_count_t count, void* file) {
    if (count <= 0 || tell(file) >= size(file)) return 0;
    const auto copied = static_cast<sf_count_t>(of(file).bytes.copy(
        static_cast<char*>(into), static_cast<std::size_t>(count), static_cast<std::size_t>(tell(file))));
    of(file).at += copied;
    return copied;
  }
  static sf_count_t write(const void* from, sf_count_t count, void* file) {
    Bytes* bytes = of(file).written;
    if (bytes == nullptr) return 0;
    bytes->resize(std::max(bytes->size(), static_cast<std::size_t>(tell(file) + count)));
    std::copy_n(static_cast<const char*>(from), count, bytes->begin() + tell(file));
    of(file).bytes = *bytes;
    of(file).at += count;
    return count;
  }
};

using SoundFile = std::unique_ptr<SNDFILE, decltype([](SNDFILE* file) { sf_close(file); })>;

SoundFile open(MemoryFile& file, int mode, SF_INFO& info) {
  SF_VIRTUAL_IO calls{MemoryFile::size, MemoryFile::seek, MemoryFile::read, MemoryFile::write, MemoryFile::tell};
  return SoundFile(sf_open_virtual(&calls, mode, &info, &file));
}

std::size_t little_endian(ByteView bytes) {
  std::size_t number = 0;
  for (const char byte : bytes | std::views::reverse) number = number << 8U | static_cast<unsigned char>(byte);
  return number;
}

/// Some taggers put an ID3 block before a FLAC file's own start.
ByteView after_tag(ByteView bytes) {
  if (!bytes.starts_with("ID3") || bytes.size() < 10) return bytes;
  std::size_t size = 0;
  for (const char byte : bytes.substr(6, 4)) size = size << 7U | (static_cast<unsigned char>(byte) & 0x7fU);
  return bytes.substr(std::min(bytes.size(), 10 + size));
}

std::string_view format_name(ByteView bytes) {
  bytes = after_tag(bytes);
  const bool riff = bytes.starts_with("RIFF") || bytes.starts_with("RIFX") || bytes.starts_with("RF64");
  if (riff && bytes.size() >= 12 && bytes.substr(8, 4) == "WAVE") return "WAV";
  return bytes.starts_with("OggS") ? "Ogg" : bytes.starts_with("fLaC") ? "FLAC" : "";
}

/// What libsndfile would let pass in silence: a WAV file that stops early, and MP3 in one, whose decoder prints.
Result<> check_wav(ByteView bytes) {
  if (!bytes.starts_with("RIFF")) return {};
  for (std::size_t at = 12; at + 10 <= bytes.size();) {
    const std::size_t size = little_endian(bytes.substr(at + 4, 4));
    if (bytes.substr(at, 4) == "fmt " && little_endian(bytes.substr(at + 8, 2)) == 0x55)
      return fail("The WAV file holds MP3. Save it as plain WAV, Ogg or FLAC.");
    // A program that wrote to a pipe could not go back to fill the size in, and left a huge one.
    const std::size_t there = bytes.size() - at - 8;
    if (bytes.substr(at, 4) == "data" && size > there + 8 && size < 0x7fff0000)
      return fail("The WAV file is cut short: it has {} of {} bytes of sound.", there, size);
    at += 8 + size + size % 2;
  }
  return {};
}

/// libsndfile leaks memory for each Vorbis file whose headers it cannot read, so it is given none.
bool has_broken_vorbis_headers(ByteView bytes) {
  constexpr std::size_t first_page = 300;
  if (!bytes.substr(0, first_page).contains("\1vorbis")) return false;
  const auto read = [](void* into, std::size_t size, std::size_t count, void* file) {
    return static_cast<std::size_t>(MemoryFile::read(into, static_cast<sf_count_t>(size * count), file)) / size;
  };
  MemoryFile memory{bytes};
  OggVorbis_File file{};
  if (ov_test_callbacks(&memory, &file, nullptr, 0, {.read_func = read}) != 0) return true;
  ov_clear(&file);
  return false;
}

/// An Ogg file is a row of pages, and its decoder passes over a missing end without a word.
Result<> check_ogg(ByteView bytes) {
  constexpr std::size_t header = 27;
  const ByteView whole = bytes;
  bool ended = false;
  while (bytes.starts_with("OggS") && bytes.size() >= header) {
    const std::size_t segments = static_cast<unsigned char>(bytes[header - 1]);
    std::size_t size = header + segments;
    for (const char byte : bytes.substr(header, segments)) size += static_cast<unsigned char>(byte);
    if (size > bytes.size()) return fail("The Ogg file is cut short.");
    ended = (static_cast<unsigned char>(bytes[5]) & 4U) != 0;
    bytes.remove_prefix(size);
  }
  if ((!ended && !bytes.empty()) || has_broken_vorbis_headers(whole)) return fail("The Ogg file is damaged.");
  return {};
}

std::int16_t to_sample(float value) {
  return std::isnan(value) ? std::int16_t{0}
                           : static_cast<std::int16_t>(std::lrint(std::clamp(value * 32768, -32768.F, 32767.F)));
}

void append(Samples& samples, std::span<const float> block, std::size_t channels) {
  if (channels <= 2) return samples.values.append_range(block | std::views::transform(to_sample));
  // Which channel stands where differs between formats, so they all go into one.
  for (; !block.empty(); block = block.subspan(channels))
    samples.values.push_back(
        to_sample(std::ranges::fold_left(block.first(channels), 0.F, std::plus()) / static_cast<float>(channels)));
}

}  // namespace

bool is_sound_file(ByteView bytes) { return !format_name(bytes).empty(); }

std::string_view sound_extension(ByteView bytes) {
  const std::string_view name = format_name(bytes);
  return name == "WAV" ? "wav" : name == "Ogg" ? "ogg" : name == "FLAC" ? "flac" : "";
}

Result<Samples> decode_sound(ByteView bytes, const std::stop_token& stop) {
  const std::string_view format = format_name(bytes);
  if (format.empty()) return fail("This is not a WAV, Ogg or FLAC file.");
  MemoryFile memory{after_tag(bytes)};
  TROUPE_TRY(format == "Ogg" ? check_ogg(memory.bytes) : check_wav(memory.bytes));
  SF_INFO info{};
  const SoundFile file = open(memory, SFM_READ, info);
  if (!file) return fail("The {} file is damaged, or holds a kind of sound that cannot be read.", format);
  if (info.channels < 1 || info.channels > most_channels)
    return fail("The sound has {} channels, and the limit is {}.", info.channels, most_channels);
  if (info.samplerate < lowest_rate || info.samplerate > highest_rate)
    return fail("The sound has {} samples a second, and must have {} to {}.", info.samplerate, lowest_rate,
                highest_rate);

  const auto channels = static_cast<std::size_t>(info.channels);
  const auto most_frames = static_cast<sf_count_t>(most_samples / channels);
  const auto too_long = [&] {
    return fail("The sound passes the limit of {} million samples, which for it is {} seconds.",
                most_samples / 1'000'000, most_frames / info.samplerate);
  };
  const bool stated = info.frames > 0 && info.frames != SF_COUNT_MAX;
  if (stated && info.frames > most_frames) return too_long();
  Samples samples{info.samplerate, info.channels == 2 ? 2 : 1};
  // A few bytes may claim any length, so only as much is set aside as they could well hold.
  if (stated)
    samples.values.reserve(std::min(static_cast<std::size_t>(info.frames * samples.channels), bytes.size() * 32));
  std::vector<float> block(block_frames * channels);
  sf_count_t frames = 0;
  while (const sf_count_t read = sf_readf_float(file.get(), block.data(), block_frames)) {
    if (stop.stop_requested()) return fail("Cancelled.");
    if (read < 0 || sf_error(file.get()) != SF_ERR_NO_ERROR) return fail("The {} file is damaged.", format);
    if ((frames += read) > most_frames) return too_long();
    append(samples, std::span(block).first(static_cast<std::size_t>(read) * channels), channels);
  }
  // A lossy stream may state a few frames more than it gives.
  if (stated && frames + (format == "Ogg" ? 2048 : 0) < info.frames) {
    return fail("The {} file is damaged: only {:.2f} of its {:.2f} seconds can be read.", format, samples.seconds(),
                static_cast<double>(info.frames) / info.samplerate);
  }
  if (frames == 0) return fail("The {} file holds no sound.", format);
  return samples;
}

Result<Bytes> encode_sound(const Samples& samples, SoundFormat format) {
  constexpr std::array formats{SF_FORMAT_WAV | SF_FORMAT_PCM_16, SF_FORMAT_OGG | SF_FORMAT_VORBIS,
                               SF_FORMAT_FLAC | SF_FORMAT_PCM_16};
  Bytes bytes;
  MemoryFile memory{.written = &bytes};
  SF_INFO info{
      .samplerate = samples.rate, .channels = samples.channels, .format = formats.at(std::to_underlying(format))};
  SoundFile file = open(memory, SFM_WRITE, info);
  if (!file) return fail("A sound of {} channels at {} Hz cannot be written.", samples.channels, samples.rate);
  for (std::span rest(samples.values); !rest.empty();) {
    const auto count = std::min(std::ssize(rest), block_frames * samples.channels);
    if (sf_write_short(file.get(), rest.data(), count) != count) return fail("The sound could not be written.");
    rest = rest.subspan(static_cast<std::size_t>(count));
  }
  file.reset();
  return bytes;
}

}  // namespace troupe

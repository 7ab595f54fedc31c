// WAV, Ogg and FLAC files, through libsndfile.
#pragma once

#include <cstdint>
#include <stop_token>
#include <vector>

#include "core/base/bytes.hpp"
#include "core/base/result.hpp"

namespace troupe {

/// For all channels together: 12 minutes of stereo at 44.1 kHz, in 128 MB.
inline constexpr std::size_t most_samples = 64'000'000;

struct Samples {
  int rate = 44'100;
  /// 1 or 2.
  int channels = 1;
  /// The channels in turn.
  std::vector<std::int16_t> values;

  std::size_t frames() const { return values.size() / static_cast<std::size_t>(channels); }
  double seconds() const { return static_cast<double>(frames()) / rate; }
};

/// Whether it starts as a WAV, Ogg or FLAC file does.
bool is_sound_file(ByteView bytes);
/// "wav", "ogg" or "flac", by how it starts; else empty.
std::string_view sound_extension(ByteView bytes);

/// More than two channels are mixed down. Fails for a file that is damaged, empty, or longer than `most_samples`.
Result<Samples> decode_sound(ByteView bytes, const std::stop_token& stop = {});

enum class SoundFormat : std::uint8_t { wav, ogg, flac };
Result<Bytes> encode_sound(const Samples& samples, SoundFormat format = SoundFormat::wav);

}  // namespace troupe

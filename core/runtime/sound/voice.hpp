// One sound that is playing, with all that a device needs to know of it.
#pragma once

#include "core/document/model.hpp"

namespace troupe::runtime {

/// Counts from 1, and is never given out twice in one run.
enum class VoiceId : std::uint64_t { none };

/// A stretch of a file, in seconds.
struct Excerpt {
  std::string file;
  double start = 0;
  double end = 0;
  double fade_in = 0;
  double fade_out = 0;

  double length() const { return end - start; }
  /// How much the fades let through, this long after its start.
  double envelope(double time) const;
  friend bool operator==(const Excerpt&, const Excerpt&) = default;
};

struct VoiceLayer {
  Excerpt excerpt;
  double gain = 1;
  /// For a layer of music: its name, and whether it is heard until a behaviour says otherwise.
  std::string name;
  bool on = true;
};

struct Voice {
  VoiceId id = VoiceId::none;
  /// The sound, clip or music.
  RecordId sound;
  /// One, or for music each that has a sound. Those shorter than `length` repeat within it.
  std::vector<VoiceLayer> layers;
  double length = 0;
  std::string bus;
  /// Seconds into its present round.
  double position = 0;
  bool loop = false;
  bool paused = false;
  /// With fades, distance and buses. Each layer's gain comes on top.
  double gain = 1;
  double pan = 0;
  double pitch = 1;
};

inline constexpr std::size_t most_music_layers = 16;

/// A sound, a clip or music at its start, as loud as the asset says. Nothing for any other record.
std::optional<Voice> voice_of(const Model& model, const RecordId& sound);

/// The part of its sound that a clip plays, kept within the sound. `over` are keys to lay over the clip's.
Excerpt excerpt_of(const Record& sound_or_clip, const JsonObject* over = nullptr);

}  // namespace troupe::runtime

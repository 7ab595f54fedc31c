// One layer of a voice, as the samples that the device's thread asks for.
#pragma once

#include <atomic>

#include "core/formats/sound_file.hpp"
#include "core/runtime/sound/voice.hpp"

namespace troupe::audio {

/// Trims, fades, loops and pans as it goes, so every voice of a file shares one decoded copy.
class Stream {
 public:
  /// `round` is the voice's length in seconds, and `position` where in it to begin.
  Stream(std::shared_ptr<const Samples> samples, runtime::Excerpt excerpt, double round, double position);

  int rate() const { return samples_->rate; }
  /// Takes effect over a few milliseconds, so that it does not click.
  void set(double gain, double pan, bool loop);
  /// Fades out as quickly, and ends.
  void finish() { finishing_ = true; }
  double seconds_left() const { return static_cast<double>(left_in_round_) / rate(); }

  /// For the device's thread. Fills left and right in turn, and returns how many values: fewer once it has ended.
  std::size_t fill(std::span<float> out) noexcept;

 private:
  /// Counted from the voice's start, so that layers at different rates never drift apart.
  std::int64_t start_of(std::int64_t round) const;

  std::shared_ptr<const Samples> samples_;
  runtime::Excerpt excerpt_;
  double round_seconds_;
  std::int64_t first_;
  std::int64_t count_;
  /// How much of a round it sounds for, in frames.
  std::int64_t filled_;

  std::array<std::atomic<float>, 2> wanted_{};
  std::atomic<bool> loop_ = false;
  std::atomic<bool> finishing_ = false;
  std::atomic<std::int64_t> left_in_round_;

  std::optional<std::array<float, 2>> gains_;
  std::int64_t round_ = 0;
  std::int64_t cursor_;
};

}  // namespace troupe::audio

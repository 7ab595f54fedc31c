// The outline of a sound, small enough to paint at any zoom.
#pragma once

#include "client/editor/media/time_axis.hpp"
#include "core/formats/sound_file.hpp"
#include "core/runtime/sound/voice.hpp"

namespace troupe::editor {

class Waveform {
 public:
  explicit Waveform(const Samples& samples);

  int rate() const { return rate_; }
  std::size_t channels() const { return levels_.size(); }
  /// The least and the most that a channel reaches between two seconds, from -1 to 1.
  std::pair<float, float> extent(std::size_t channel, double from, double to) const;

  /// Paints `excerpt`, shaped by its fades, as if it began at the second `at` of the axis. Channels stand one above the
  /// other.
  void paint(const TimeAxis& axis, const runtime::Excerpt& excerpt, double at, float top, float bottom,
             ImU32 color) const;

 private:
  struct Peak {
    std::int16_t least = 0;
    std::int16_t most = 0;
  };
  int rate_;
  std::size_t frames_a_peak_;
  /// For each channel, its peaks, and then ever coarser ones.
  std::vector<std::vector<std::vector<Peak>>> levels_;
};

}  // namespace troupe::editor

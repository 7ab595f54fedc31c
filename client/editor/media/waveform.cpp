#include "client/editor/media/waveform.hpp"

namespace troupe::editor {
namespace {

constexpr std::size_t most_peaks = 250'000;
constexpr std::size_t coarser = 8;

}  // namespace

Waveform::Waveform(const Samples& samples)
    : rate_(samples.rate),
      frames_a_peak_(samples.frames() / most_peaks + 1),
      levels_(static_cast<std::size_t>(samples.channels)) {
  const auto gather = [](std::size_t count, std::size_t group, const auto& peak_at) {
    std::vector<Peak> peaks((count + group - 1) / group);
    for (std::size_t i = 0; i < peaks.size(); ++i) {
      peaks[i] = peak_at(i * group);
      for (std::size_t one = i * group + 1; one < std::min(count, (i + 1) * group); ++one)
        peaks[i] = {std::min(peaks[i].least, peak_at(one).least), std::max(peaks[i].most, peak_at(one).most)};
    }
    return peaks;
  };
  for (std::size_t channel = 0; channel < channels(); ++channel) {
    std::vector<std::vector<Peak>>& levels = levels_[channel];
    levels.push_back(gather(samples.frames(), frames_a_peak_, [&](std::size_t frame) {
      const std::int16_t value = samples.values[frame * channels() + channel];
      return Peak{value, value};
    }));
    while (levels.back().size() > 256)
      levels.push_back(gather(levels.back().size(), coarser, [&](std::size_t i) { return levels.back()[i]; }));
  }
}

std::pair<float, float> Waveform::extent(std::size_t channel, double from, double to) const {
  double a_second = rate_ / static_cast<double>(frames_a_peak_);
  auto level = levels_[channel].begin();
  for (; level + 1 != levels_[channel].end() && (to - from) * a_second > 4 * coarser; ++level) a_second /= coarser;
  const auto first = static_cast<std::size_t>(std::max(0.0, from * a_second));
  // One more, so that neighbouring columns join up.
  const std::size_t last = std::min(level->size(), static_cast<std::size_t>(std::max(0.0, to * a_second)) + 1);
  Peak whole = first < last ? (*level)[first] : Peak{};
  for (std::size_t i = first; i < last; ++i)
    whole = {std::min(whole.least, (*level)[i].least), std::max(whole.most, (*level)[i].most)};
  return {static_cast<float>(whole.least) / 32768, static_cast<float>(whole.most) / 32768};
}

void Waveform::paint(const TimeAxis& axis, const runtime::Excerpt& excerpt, double at, float top, float bottom,
                     ImU32 color) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float lane = (bottom - top) / static_cast<float>(channels());
  const auto right = static_cast<int>(std::min(axis.right(), axis.x_of(at + excerpt.length())));
  for (auto column = static_cast<int>(std::max(axis.left(), axis.x_of(at))); column < right; ++column) {
    const auto x = static_cast<float>(column);
    const double time = axis.time_at(x) - at;
    const float height = static_cast<float>(excerpt.envelope(time)) * lane * 0.46F;
    for (std::size_t channel = 0; channel < channels(); ++channel) {
      const auto [least, most] = extent(channel, excerpt.start + time, excerpt.start + axis.time_at(x + 1) - at);
      const float middle = top + lane * (static_cast<float>(channel) + 0.5F);
      list.AddRectFilled({x, std::floor(middle - most * height)}, {x + 1, std::floor(middle - least * height) + 1},
                         color);
    }
  }
}

}  // namespace troupe::editor

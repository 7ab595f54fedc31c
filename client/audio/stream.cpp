#include "client/audio/stream.hpp"

namespace troupe::audio {
namespace {

/// For a change of gain from 0 to 1.
constexpr float ramp_seconds = 0.005F;

}  // namespace

Stream::Stream(std::shared_ptr<const Samples> samples, runtime::Excerpt excerpt, double round, double position)
    : samples_(std::move(samples)),
      excerpt_(std::move(excerpt)),
      round_seconds_(std::max(round, 1.0 / rate())),
      first_(std::llround(excerpt_.start * rate())),
      count_(std::max(1LL, std::llround(excerpt_.end * rate()) - first_)),
      // A layer that is a hair shorter than the music waits for it, rather than start twice.
      filled_(count_ * std::max(1LL, std::llround(round_seconds_ * rate() / static_cast<double>(count_)))),
      cursor_(std::min<std::int64_t>(std::llround(position * rate()), start_of(1))) {
  left_in_round_ = start_of(1) - cursor_;
  if (cursor_ > 0) gains_.emplace();
}

std::int64_t Stream::start_of(std::int64_t round) const {
  return std::llround(static_cast<double>(round) * round_seconds_ * rate());
}

void Stream::set(double gain, double pan, bool loop) {
  wanted_[0] = static_cast<float>(gain * std::min(1.0, 1 - pan));
  wanted_[1] = static_cast<float>(gain * std::min(1.0, 1 + pan));
  loop_ = loop;
}

std::size_t Stream::fill(std::span<float> out) noexcept {
  const bool finishing = finishing_;
  const std::array<float, 2> wanted = finishing ? std::array<float, 2>{} : std::array<float, 2>{wanted_[0], wanted_[1]};
  std::array<float, 2> gains = gains_.value_or(wanted);
  const float ramp = 1 / (ramp_seconds * static_cast<float>(rate()));
  const auto channels = static_cast<std::size_t>(samples_->channels);
  const bool fades = excerpt_.fade_in > 0 || excerpt_.fade_out > 0;
  std::int64_t round_frames = start_of(round_ + 1) - start_of(round_);
  std::size_t done = 0;
  for (; done + 2 <= out.size() && !(finishing && gains == wanted); done += 2, ++cursor_) {
    if (cursor_ >= round_frames) {
      if (!loop_) break;
      ++round_;
      cursor_ = 0;
      round_frames = start_of(round_ + 1) - start_of(round_);
    }
    const std::int64_t within = cursor_ < count_ ? cursor_ : cursor_ % count_;
    const auto frame = static_cast<std::size_t>(first_ + within);
    const bool sounds = cursor_ < filled_ && (frame + 1) * channels <= samples_->values.size();
    const float level = fades ? static_cast<float>(excerpt_.envelope(static_cast<double>(within) / rate())) : 1;
    for (std::size_t side = 0; side < 2; ++side) {
      gains[side] = std::clamp(wanted[side], gains[side] - ramp, gains[side] + ramp);
      const float value = sounds ? static_cast<float>(samples_->values[frame * channels + side % channels]) : 0;
      out[done + side] = value / 32768 * level * gains[side];
    }
  }
  gains_ = gains;
  left_in_round_ = round_frames - cursor_;
  return done;
}

}  // namespace troupe::audio

// Which pixels each item drew on, whether or not something was drawn over them later.
#pragma once

#include <cstdint>
#include <deque>
#include <ranges>
#include <vector>

namespace troupe {

inline constexpr std::uint32_t no_owner = 0xffffffff;

/// Pixels of one strip, with the lowest bit for the leftmost. An item has at most one Claim on a strip.
struct Claim {
  std::uint32_t owner;
  std::uint32_t strip;
  std::uint64_t pixels;
};

/// Each row of the picture is cut into strips of 64 pixels, numbered in reading order.
class Claims {
 public:
  static constexpr int strip_width = 64;
  /// A pixel fainter than this is not claimed.
  static constexpr int least_alpha = 32;

  Claims(int width, int height);

  /// Owners come in drawing order, each once.
  void begin(std::uint32_t owner) {
    if (owner != owner_) finish();
    owner_ = owner;
  }
  /// Claims those of the 32 pixels from `x` on whose bit is set.
  void add(int x, int y, std::uint32_t pixels) {
    const auto strip = static_cast<std::uint32_t>(y * strips_across_ + x / strip_width);
    const int shift = x % strip_width;
    reached_ = true;
    add_to(strip, std::uint64_t{pixels} << shift);
    add_to(strip + 1, std::uint64_t{pixels} >> 1 >> (strip_width - 1 - shift));
  }
  void finish();

  /// From back to front. An item that reached the picture with faint pixels only has one Claim, of no pixels.
  const std::deque<Claim>& all() const { return claims_; }
  /// Those of the owners from `first` up to `end`.
  std::ranges::subrange<std::deque<Claim>::const_iterator> of(std::size_t first, std::size_t end) const;
  /// For each pixel, the front item that claims it, or `no_owner`.
  std::vector<std::uint32_t> owners() const;

  int width() const { return width_; }
  std::size_t strip_count() const { return open_.size(); }
  /// Where a strip starts among the picture's pixels.
  std::size_t offset(std::uint32_t strip) const {
    return std::size_t{strip / strips_across_} * width_ + std::size_t{strip % strips_across_} * strip_width;
  }

 private:
  void add_to(std::uint32_t strip, std::uint64_t pixels) {
    if (pixels == 0) return;
    if (open_[strip] == 0) opened_.push_back(strip);
    open_[strip] |= pixels;
  }

  int width_;
  int height_;
  std::uint32_t strips_across_;
  std::deque<Claim> claims_;
  std::uint32_t owner_ = no_owner;
  bool reached_ = false;
  /// The present owner's pixels in each strip, and the strips where it has any.
  std::vector<std::uint64_t> open_;
  std::vector<std::uint32_t> opened_;
};

}  // namespace troupe

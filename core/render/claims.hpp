// Which pixels each item drew on, whether or not something was drawn over them later.
#pragma once

#include <cstdint>
#include <deque>
#include <ranges>
#include <vector>

#include "core/render/draw_list.hpp"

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

  explicit Claims(const DrawList& list);

  /// By owner. An item that reached the picture with faint pixels only has one Claim, of no pixels.
  const std::deque<Claim>& all() const { return claims_; }
  /// Those of the owners from `first` up to `end`.
  std::ranges::subrange<std::deque<Claim>::const_iterator> of(std::size_t first, std::size_t end) const;
  /// For each pixel, the front item that claims it, or `no_owner`.
  const std::vector<std::uint32_t>& owners() const { return owners_; }

  std::size_t strip_count() const { return std::size_t{strips_across_} * height_; }
  /// Where a strip starts among the picture's pixels.
  std::size_t offset(std::uint32_t strip) const {
    return std::size_t{strip / strips_across_} * width_ + std::size_t{strip % strips_across_} * strip_width;
  }

 private:
  class Recorder;
  void find_owners();

  int width_;
  int height_;
  std::uint32_t strips_across_;
  std::deque<Claim> claims_;
  std::vector<std::uint32_t> owners_;
};

}  // namespace troupe

#include "core/render/claims.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace troupe {

Claims::Claims(int width, int height)
    : width_(width),
      height_(height),
      strips_across_((width + strip_width - 1) / strip_width),
      open_(std::size_t{strips_across_} * height) {}

void Claims::finish() {
  if (reached_ && opened_.empty()) claims_.push_back({owner_, 0, 0});
  for (const std::uint32_t strip : opened_) claims_.push_back({owner_, strip, std::exchange(open_[strip], 0)});
  opened_.clear();
  reached_ = false;
}

std::ranges::subrange<std::deque<Claim>::const_iterator> Claims::of(std::size_t first, std::size_t end) const {
  const auto from = [&](std::size_t owner) { return std::ranges::lower_bound(claims_, owner, {}, &Claim::owner); };
  return {from(first), from(end)};
}

std::vector<std::uint32_t> Claims::owners() const {
  std::vector<std::uint32_t> owners(static_cast<std::size_t>(width_) * height_, no_owner);
  std::vector<std::uint64_t> taken(strip_count());
  for (const Claim& claim : claims_ | std::views::reverse) {
    std::uint64_t won = claim.pixels & ~taken[claim.strip];
    if (won == 0) continue;
    taken[claim.strip] |= won;
    for (const std::size_t start = offset(claim.strip); won != 0; won &= won - 1) {
      owners[start + std::countr_zero(won)] = claim.owner;
    }
  }
  return owners;
}

}  // namespace troupe

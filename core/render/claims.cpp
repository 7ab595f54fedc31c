#include "core/render/claims.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "core/render/shader.hpp"
#include "core/render/shading.hpp"

namespace troupe {

/// The sink of a Shader.
class Claims::Recorder {
 public:
  using Pixels = FourAlphas;

  explicit Recorder(Claims& claims) : claims_(claims), open_(claims.strip_count()) {}

  /// Owners come in drawing order, each once.
  void begin(std::uint32_t owner) {
    if (owner == owner_) return;
    if (reached_ && opened_.empty()) claims_.claims_.push_back({owner_, 0, 0});
    for (const std::uint32_t strip : opened_)
      claims_.claims_.push_back({owner_, strip, std::exchange(open_[strip], 0)});
    opened_.clear();
    reached_ = false;
    owner_ = owner;
  }

  void take(int y, int first, int end, const auto& shade) {
    reached_ = true;
    for (int start = first; start < end; start += 32) {
      const int count = std::min(end - start, 32);
      const auto strong = [&](int i) { return std::bit_cast<Ints>(shade(start + i).alpha) >= least_alpha; };
      const std::uint64_t pixels = bits_where(count, strong);
      const auto strip = static_cast<std::uint32_t>(y * claims_.strips_across_ + start / strip_width);
      const int shift = start % strip_width;
      add(strip, pixels << shift);
      add(strip + 1, pixels >> 1 >> (strip_width - 1 - shift));
    }
  }

 private:
  void add(std::uint32_t strip, std::uint64_t pixels) {
    if (pixels == 0) return;
    if (open_[strip] == 0) opened_.push_back(strip);
    open_[strip] |= pixels;
  }

  Claims& claims_;
  std::uint32_t owner_ = no_owner;
  bool reached_ = false;
  /// The present owner's pixels in each strip, and the strips where it has any.
  std::vector<std::uint64_t> open_;
  std::vector<std::uint32_t> opened_;
};

Claims::Claims(const DrawList& list)
    : width_(list.width), height_(list.height), strips_across_((list.width + strip_width - 1) / strip_width) {
  develop(list);
  Recorder recorder(*this);
  Shader shader(list, recorder);
  for (const Batch& batch : list.batches) {
    for (std::uint32_t at = batch.first; at < batch.first + batch.count;) {
      const Figure figure = Figure::starting(list, batch, at);
      recorder.begin(figure.corners[0]->owner);
      shader.shade(figure);
      at += figure.index_count();
    }
  }
  recorder.begin(no_owner);
  find_owners();
  if (!std::ranges::is_sorted(claims_, {}, &Claim::owner)) std::ranges::stable_sort(claims_, {}, &Claim::owner);
}

std::ranges::subrange<std::deque<Claim>::const_iterator> Claims::of(std::size_t first, std::size_t end) const {
  const auto from = [&](std::size_t owner) { return std::ranges::lower_bound(claims_, owner, {}, &Claim::owner); };
  return {from(first), from(end)};
}

/// While the claims are still in drawing order.
void Claims::find_owners() {
  owners_.assign(static_cast<std::size_t>(width_) * height_, no_owner);
  std::vector<std::uint64_t> taken(strip_count());
  for (const Claim& claim : claims_ | std::views::reverse) {
    std::uint64_t won = claim.pixels & ~taken[claim.strip];
    if (won == 0) continue;
    taken[claim.strip] |= won;
    for (const std::size_t start = offset(claim.strip); won != 0; won &= won - 1) {
      owners_[start + std::countr_zero(won)] = claim.owner;
    }
  }
}

}  // namespace troupe

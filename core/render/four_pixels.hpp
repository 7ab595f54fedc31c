// The arithmetic of blending.hpp on four pixels at once, with the same results, in the compiler's portable vectors.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>

#include "core/base/color.hpp"

namespace troupe {

static_assert(std::endian::native == std::endian::little && sizeof(Color) == 4);

using Ints [[gnu::vector_size(16)]] = std::int32_t;
using Words [[gnu::vector_size(16)]] = std::uint32_t;
/// Two numbers for each of four pixels.
using Pairs [[gnu::vector_size(16)]] = std::uint16_t;

/// Each of four numbers twice.
inline Pairs paired(Words numbers) { return std::bit_cast<Pairs>(numbers | numbers << 16); }

inline Words load_four(const Color* first) {
  Words colors;
  std::memcpy(&colors, first, sizeof colors);
  return colors;
}

inline void store_four(Color* first, Words colors) { std::memcpy(static_cast<void*>(first), &colors, sizeof colors); }

inline Words four_times(Color color) { return Words{} + std::bit_cast<std::uint32_t>(color); }

/// All ones for the first `count` pixels.
inline Words first_of_four(int count) { return std::bit_cast<Words>(Ints{0, 1, 2, 3} < count); }

/// A bit for each of up to 32 pixels, the first lowest. `test(i)` compares the four from `i` on.
[[gnu::always_inline]] inline std::uint32_t bits_where(int count, const auto& test) {
  Words found{};
  Words bits{1, 2, 4, 8};
  for (int i = 0; i < count; i += 4, bits <<= 4) found |= bits & std::bit_cast<Words>(test(i));
  return (found[0] | found[1] | found[2] | found[3]) & ~0U >> (32 - count);
}

inline Pairs multiplied(Pairs a, Pairs b) {
  const Pairs product = a * b + 128;
  return (product + (product >> 8)) >> 8;
}

/// The first half of a smooth lookup. `weight` is the share of `right` in 256ths, and the result is 256 times too
/// large.
inline Pairs mixed_across(Pairs left, Pairs right, Pairs weight) { return (left << 8) + (right - left) * weight; }

/// The second half, on two results of the first. Their bytes are mixed apart, so that nothing overflows.
inline Pairs mixed_down(Pairs upper, Pairs lower, Pairs weight) {
  const Pairs rest = 256 - weight;
  const Pairs low = (upper & 255) * rest + (lower & 255) * weight;
  return ((upper >> 8) * rest + (lower >> 8) * weight + (low >> 8) + 128) >> 8;
}

struct FourPixels {
  Pairs red_blue;
  Pairs green_alpha;

  static FourPixels of(Words colors) {
    const auto pairs = std::bit_cast<Pairs>(colors);
    return {pairs & 255, pairs >> 8};
  }
  static FourPixels premultiplying(Words colors) {
    const FourPixels straight = of(colors);
    return {multiplied(straight.red_blue, paired(colors >> 24)),
            multiplied(straight.green_alpha, std::bit_cast<Pairs>(colors >> 24 | 255U << 16))};
  }
  /// `channel(i)` gives red, green, blue and alpha.
  static FourPixels of_channels(const auto& channel) {
    return {std::bit_cast<Pairs>(channel(0) | channel(2) << 16), std::bit_cast<Pairs>(channel(1) | channel(3) << 16)};
  }
  /// Applies `operation` to the like parts of each.
  static FourPixels each(const auto& operation, const auto&... pixels) {
    return {operation(pixels.red_blue...), operation(pixels.green_alpha...)};
  }

  Words colors() const { return std::bit_cast<Words>(red_blue | green_alpha << 8); }
};

/// Stands in for FourPixels where only the alpha matters, at a third of the work.
struct FourAlphas {
  Pairs alpha;

  static FourAlphas premultiplying(Words colors) { return {std::bit_cast<Pairs>(colors >> 24)}; }
  static FourAlphas of_channels(const auto& channel) { return {std::bit_cast<Pairs>(channel(3))}; }
  static FourAlphas each(const auto& operation, const auto&... pixels) { return {operation(pixels.alpha...)}; }
};

/// Lays premultiplied colours over the four from `first` on.
inline void lay_over(Color* first, Words front) {
  using Signed [[gnu::vector_size(16)]] = std::int16_t;
  const Pairs rest = paired(front >> 24) ^ 255;
  const auto blend = [&](Pairs a, Pairs b) {
    const auto sum = std::bit_cast<Signed>(a + multiplied(b, rest));
    return std::bit_cast<Pairs>(sum < 255 ? sum : Signed{} + 255);
  };
  store_four(first, FourPixels::each(blend, FourPixels::of(front), FourPixels::of(load_four(first))).colors());
}

}  // namespace troupe

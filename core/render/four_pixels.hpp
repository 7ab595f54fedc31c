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

struct FourPixels {
  Pairs red_blue;
  Pairs green_alpha;

  static FourPixels of(Words colors) {
    const auto pairs = std::bit_cast<Pairs>(colors);
    return {pairs & 255, pairs >> 8};
  }
  static FourPixels all(Color color) { return of(Words{} + std::bit_cast<std::uint32_t>(color)); }
  static FourPixels load(const Color* first) {
    Words colors;
    std::memcpy(&colors, first, sizeof colors);
    return of(colors);
  }
  static FourPixels gather(const Color* pixels, Ints offsets) {
    const auto at = [&](int i) { return std::bit_cast<std::uint32_t>(pixels[offsets[i]]); };
    return of(Words{at(0), at(1), at(2), at(3)});
  }

  void store(Color* first) const {
    const Pairs colors = red_blue | green_alpha << 8;
    std::memcpy(static_cast<void*>(first), &colors, sizeof colors);
  }
  Words alpha() const { return std::bit_cast<Words>(green_alpha) >> 16; }
  /// With all but the first `count` clear.
  FourPixels first(int count) const {
    const auto kept = std::bit_cast<Pairs>(Ints{0, 1, 2, 3} < count);
    return {red_blue & kept, green_alpha & kept};
  }
};

inline Pairs multiplied(Pairs a, Pairs b) {
  const Pairs product = a * b + 128;
  return (product + (product >> 8)) >> 8;
}

inline FourPixels multiplied(FourPixels a, FourPixels b) {
  return {multiplied(a.red_blue, b.red_blue), multiplied(a.green_alpha, b.green_alpha)};
}

inline FourPixels premultiplied(FourPixels pixels) {
  return multiplied(pixels, {paired(pixels.alpha()), std::bit_cast<Pairs>(pixels.alpha() | 255U << 16)});
}

inline FourPixels over(FourPixels front, FourPixels back) {
  using Signed [[gnu::vector_size(16)]] = std::int16_t;
  const Pairs rest = paired(front.alpha()) ^ 255;
  const auto blend = [&](Pairs a, Pairs b) {
    const auto sum = std::bit_cast<Signed>(a + multiplied(b, rest));
    return std::bit_cast<Pairs>(sum < 255 ? sum : Signed{} + 255);
  };
  return {blend(front.red_blue, back.red_blue), blend(front.green_alpha, back.green_alpha)};
}

/// The first half of a smooth lookup. `weight` is the share of `right` in 256ths, and the result is 256 times too
/// large.
inline FourPixels mixed_across(FourPixels left, FourPixels right, Pairs weight) {
  const auto mix = [&](Pairs a, Pairs b) { return (a << 8) + (b - a) * weight; };
  return {mix(left.red_blue, right.red_blue), mix(left.green_alpha, right.green_alpha)};
}

/// The second half, on two results of the first. Their bytes are mixed apart, so that nothing overflows.
inline FourPixels mixed_down(FourPixels upper, FourPixels lower, Pairs weight) {
  const Pairs rest = 256 - weight;
  const auto mix = [&](Pairs a, Pairs b) {
    const Pairs low = (a & 255) * rest + (b & 255) * weight;
    return ((a >> 8) * rest + (b >> 8) * weight + (low >> 8) + 128) >> 8;
  };
  return {mix(upper.red_blue, lower.red_blue), mix(upper.green_alpha, lower.green_alpha)};
}

}  // namespace troupe

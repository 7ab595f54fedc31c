// Which pixels a triangle covers, and what its corners' values come to there.
#pragma once

#include <algorithm>
#include <array>

#include "core/render/draw_list.hpp"
#include "core/render/four_pixels.hpp"

namespace troupe {

using Triangle = std::array<const Vertex*, 3>;

/// Corners snap to 256ths of a pixel, as on a GPU. Whole numbers then give each pixel of a shared edge to one side.
inline constexpr std::int64_t subpixels = 256;

inline std::int64_t snapped(float coordinate) {
  return static_cast<std::int64_t>(static_cast<double>(coordinate) * subpixels + std::copysign(0.5, coordinate));
}

/// The first of `count` rows or columns whose centre is at or past a snapped coordinate.
inline int first_centre(std::int64_t coordinate, int count) {
  return static_cast<int>(std::clamp<std::int64_t>((coordinate + subpixels / 2 - 1) / subpixels, 0, count));
}

/// Follows an edge down the rows, giving the first column whose centre is on it or to its right.
class EdgeWalk {
 public:
  struct Point {
    std::int64_t x;
    std::int64_t y;
  };

  EdgeWalk(Point top, Point bottom, int row) : divisor_((bottom.y - top.y) * subpixels) {
    const std::int64_t dx = bottom.x - top.x;
    const std::int64_t down = row * subpixels + subpixels / 2 - top.y;
    at_ = divided((top.x - subpixels / 2) * (bottom.y - top.y) + dx * down + divisor_ - 1);
    step_ = divided(dx * subpixels);
  }

  std::int64_t next() {
    const std::int64_t column = at_.whole;
    at_.rest += step_.rest;
    const std::int64_t carry = at_.rest >= divisor_ ? 1 : 0;
    at_.whole += step_.whole + carry;
    at_.rest -= divisor_ & -carry;
    return column;
  }

 private:
  struct Fraction {
    std::int64_t whole;
    std::int64_t rest;
  };
  Fraction divided(std::int64_t number) const {
    const std::int64_t borrow = number % divisor_ < 0 ? 1 : 0;
    return {number / divisor_ - borrow, number % divisor_ + (divisor_ & -borrow)};
  }

  std::int64_t divisor_;
  Fraction at_{};
  Fraction step_{};
};

/// Calls `visit(y, first, end)` for each row's pixels whose centres are inside. Of those exactly on an edge, a top or
/// left edge takes them.
void scan(const Triangle& corners, int width, int height, auto&& visit) {
  const auto point = [&](int i) { return EdgeWalk::Point{snapped(corners[i]->x), snapped(corners[i]->y)}; };
  EdgeWalk::Point top = point(0);
  EdgeWalk::Point middle = point(1);
  EdgeWalk::Point bottom = point(2);
  if (middle.y < top.y) std::swap(top, middle);
  if (bottom.y < middle.y) std::swap(middle, bottom);
  if (middle.y < top.y) std::swap(top, middle);
  int y = first_centre(top.y, height);
  const int turn = first_centre(middle.y, height);
  const int last = first_centre(bottom.y, height);
  if (y == last) return;

  EdgeWalk long_edge(top, bottom, y);
  while (y < last) {
    const bool upper = y < turn;
    EdgeWalk short_edge(upper ? top : middle, upper ? middle : bottom, y);
    for (const int stop = upper ? turn : last; y < stop; ++y) {
      const std::int64_t a = long_edge.next();
      const std::int64_t b = short_edge.next();
      const std::int64_t first = std::max<std::int64_t>(std::min(a, b), 0);
      const std::int64_t end = std::min<std::int64_t>(std::max(a, b), width);
      if (first < end) visit(y, static_cast<int>(first), static_cast<int>(end));
    }
  }
}

/// A value that varies linearly over a triangle.
class Slope {
 public:
  Slope(const Triangle& corners, double a, double b, double c) {
    const double x1 = static_cast<double>(corners[1]->x) - corners[0]->x;
    const double y1 = static_cast<double>(corners[1]->y) - corners[0]->y;
    const double x2 = static_cast<double>(corners[2]->x) - corners[0]->x;
    const double y2 = static_cast<double>(corners[2]->y) - corners[0]->y;
    if (const double area = x1 * y2 - x2 * y1; area != 0) {
      per_x_ = ((b - a) * y2 - (c - a) * y1) / area;
      per_y_ = ((c - a) * x1 - (b - a) * x2) / area;
    }
    at_origin_ = a + per_x_ * (0.5 - corners[0]->x) + per_y_ * (0.5 - corners[0]->y);
  }

  /// At the centres of four pixels from `x` on: the value plus `shift`, kept from 0 to `most`, in whole `parts`.
  Ints at(int x, int y, double shift, double most, double parts = 1) const {
    using Two [[gnu::vector_size(16)]] = double;
    using TwoInts [[gnu::vector_size(8)]] = std::int32_t;
    const auto half = [&](Two columns) {
      Two value = at_origin_ + per_x_ * (columns + static_cast<double>(x)) + per_y_ * y + shift;
      value = value > 0 ? value : Two{};
      value = value < most ? value : Two{} + most;
      return __builtin_convertvector(value * parts, TwoInts);
    };
    return __builtin_shufflevector(half(Two{0, 1}), half(Two{2, 3}), 0, 1, 2, 3);
  }

 private:
  double per_x_ = 0;
  double per_y_ = 0;
  double at_origin_ = 0;
};

}  // namespace troupe

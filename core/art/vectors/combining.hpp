// Makes one outline of several: their union, difference, intersection or exclusion.
#pragma once

#include <span>

#include "core/art/vectors/outline.hpp"

namespace troupe::art {

/// In the order of `props::combinations`. A difference takes the others away from the first.
enum class Combination : std::uint8_t { unite, subtract, intersect, exclude };

struct Operand {
  Outline outline;
  bool even_odd = false;
};

/// What may be spent on all the combinations of one drawing: about a second.
inline constexpr std::int64_t combining_budget = 400'000;

/// The result has short straight sides for curves, and its holes wind the other way. It takes its cost from `budget`,
/// and fails where that is not enough.
Result<Outline> combined(std::span<const Operand> operands, Combination how, std::int64_t& budget);

}  // namespace troupe::art

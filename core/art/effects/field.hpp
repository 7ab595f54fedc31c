// The particles that are alive at a moment. They follow from the time and the seed alone, so nothing is kept.
#pragma once

#include "core/art/effects/evaluator.hpp"
#include "core/base/geometry.hpp"

namespace troupe::art {

/// Of one field at one moment. Past it, the oldest are left out.
inline constexpr std::size_t most_particles = 200'000;

/// What the node `emit` says, kept within bounds.
struct Emission {
  static constexpr double longest_life = 600;

  static Emission of(const Formula& formula, std::span<const float> uniforms);
  /// When the last particle is gone; infinity if they keep coming.
  double end() const;

  double rate = 0;
  double lifetime = 0;
  double burst = 0;
  /// Infinity for without end.
  double duration = 0;
  /// Zero for once.
  double every = 0;
};

/// A block of particles.
struct Swarm {
  /// The middle, the vectors of its top and its left side, its colour from 0 to 255, and how far through its pictures
  /// it is. The alpha of a dead one is 0. Any of the first six may be no finite number.
  enum Trait : std::uint8_t { x, y, across_x, across_y, down_x, down_y, red, green, blue, alpha, frame };

  const Lanes& operator[](Trait trait) const { return evaluator.result(trait); }

  const Evaluator& evaluator;
  std::size_t count = 0;
};

/// Visits those that are alive at `time`, oldest first. None is born after `until`. `uniforms` has the time too.
void for_each_swarm(const Formula& formula, std::span<const float> uniforms, double time, double until,
                    const std::function<void(const Swarm&)>& visit);

/// Around a sample of particles through all their lives. Others may go a little farther.
Box reach_of(const Formula& formula, std::span<const float> uniforms);

}  // namespace troupe::art

// Runs a Program on the CPU, for a block of pixels or particles at a time.
#pragma once

#include <array>
#include <functional>
#include <span>

#include "core/art/effects/program.hpp"

namespace troupe::art {

inline constexpr std::size_t lane_count = 64;
/// One number for each pixel or particle of a block.
struct alignas(16) Lanes : std::array<float, lane_count> {};

class Evaluator {
 public:
  /// Writes the straight red, green, blue and alpha of a picture, each from 0 to 1.
  using Sampler =
      std::function<void(std::size_t picture, bool smooth, const Lanes& u, const Lanes& v, std::span<Lanes, 4> color)>;

  /// Works out at once all that does not vary.
  Evaluator(const Program& program, std::span<const float> uniforms, Sampler sampler = {});

  void run(const Lanes& first, const Lanes& second);
  const Lanes& result(std::size_t index) const { return registers_[program_.results[index]]; }

 private:
  void run_steps(const Lanes& first, const Lanes& second);
  [[gnu::target("avx2")]] void run_with_avx2(const Lanes& first, const Lanes& second);
  void step(std::size_t at);

  const Program& program_;
  Sampler sampler_;
  std::vector<Lanes> registers_;
};

}  // namespace troupe::art

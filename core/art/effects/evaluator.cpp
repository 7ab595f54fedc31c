#include "core/art/effects/evaluator.hpp"

#include <bit>
#include <cmath>
#include <cstring>
#include <numbers>

namespace troupe::art {
namespace {

using Floats [[gnu::vector_size(16)]] = float;
using Ints [[gnu::vector_size(16)]] = std::int32_t;
using Words [[gnu::vector_size(16)]] = std::uint32_t;

constexpr float turn = 2 * std::numbers::pi_v<float>;

Floats load(const Lanes& lanes, std::size_t at) {
  Floats four;
  std::memcpy(&four, &lanes[at], sizeof four);
  return four;
}

void each(Lanes& result, const auto& operation, const auto&... operands) {
#pragma GCC unroll 16
  for (std::size_t at = 0; at < lane_count; at += 4) {
    const Floats four = operation(load(operands, at)...);
    std::memcpy(&result[at], &four, sizeof four);
  }
}

Floats lesser(Floats a, Floats b) { return a < b ? a : b; }
Floats greater(Floats a, Floats b) { return a > b ? a : b; }

Ints whole_part(Floats number) {
  number = lesser(greater(number, Floats{} - 1e9F), Floats{} + 1e9F);
  const Ints cut = __builtin_convertvector(number, Ints);
  return cut + (__builtin_convertvector(cut, Floats) > number);
}

Floats floor_of(Floats number) { return __builtin_convertvector(whole_part(number), Floats); }

Floats sine_of(Floats turns) {
  turns -= floor_of(turns + 0.5F);
  const Floats x = greater(lesser(turns, 0.5F - turns), -0.5F - turns) * turn;
  const Floats square = x * x;
  return x * (1 + square * (-1.0F / 6 + square * (1.0F / 120 + square * (-1.0F / 5040 + square * (1.0F / 362880)))));
}

Floats hash_of(Floats a, Floats b) {
  Words bits = std::bit_cast<Words>(whole_part(a)) * 0x9E3779B1U ^ std::bit_cast<Words>(whole_part(b)) * 0x85EBCA77U;
  bits = (bits ^ bits >> 16) * 0x7FEB352DU;
  bits = (bits ^ bits >> 15) * 0x846CA68BU;
  return __builtin_convertvector(std::bit_cast<Ints>((bits ^ bits >> 16) >> 8), Floats) * (1.0F / 16777216);
}

}  // namespace

Evaluator::Evaluator(const Program& program, std::span<const float> uniforms, Sampler sampler)
    : program_(program), sampler_(std::move(sampler)), registers_(program.code.size()) {
  for (std::size_t at = 0; at < program.code.size(); ++at) {
    const Instruction& instruction = program.code[at];
    if (instruction.op == Op::uniform) {
      registers_[at].fill(uniforms[instruction.a]);
    } else if (!instruction.varies) {
      step(at);
    }
  }
}

void Evaluator::run(const Lanes& first, const Lanes& second) {
  __builtin_cpu_supports("avx2") ? run_with_avx2(first, second) : run_steps(first, second);
}

// The same arithmetic, with the same results, in fewer instructions.
[[gnu::target("avx2"), gnu::flatten]] void Evaluator::run_with_avx2(const Lanes& first, const Lanes& second) {
  run_steps(first, second);
}

void Evaluator::run_steps(const Lanes& first, const Lanes& second) {
  for (std::size_t at = 0; at < program_.code.size(); ++at) {
    const Instruction& instruction = program_.code[at];
    if (instruction.op == Op::varying) {
      registers_[at] = instruction.a == 0 ? first : second;
    } else if (instruction.varies) {
      step(at);
    }
  }
}

void Evaluator::step(std::size_t at) {
  const Instruction& instruction = program_.code[at];
  Lanes& result = registers_[at];
  const Lanes& a = registers_[instruction.a];
  const Lanes& b = registers_[instruction.b];
  const auto one_by_one = [&](const auto& operation) { std::ranges::transform(a, b, result.begin(), operation); };
  switch (instruction.op) {
    case Op::add:
      return each(result, std::plus(), a, b);
    case Op::subtract:
      return each(result, std::minus(), a, b);
    case Op::multiply:
      return each(result, std::multiplies(), a, b);
    case Op::divide:
      return each(result, [](Floats x, Floats y) { return y != 0 ? x / y : Floats{}; }, a, b);
    case Op::min:
      return each(result, [](Floats x, Floats y) { return lesser(x, y); }, a, b);
    case Op::max:
      return each(result, [](Floats x, Floats y) { return greater(x, y); }, a, b);
    case Op::floor:
      return each(result, [](Floats x) { return floor_of(x); }, a);
    case Op::abs:
      return each(result, [](Floats x) { return greater(x, -x); }, a);
    case Op::sine:
      return each(result, [](Floats x) { return sine_of(x); }, a);
    case Op::root:
      return one_by_one([](float x, float) { return x > 0 ? std::sqrt(x) : 0; });
    case Op::power:
      return one_by_one([](float x, float y) { return x > 0 ? std::pow(x, y) : 0; });
    case Op::angle:
      return one_by_one([](float x, float y) { return x != 0 || y != 0 ? std::atan2(y, x) / turn : 0; });
    case Op::less:
      return each(result, [](Floats x, Floats y) { return x < y ? Floats{} + 1 : Floats{}; }, a, b);
    case Op::select:
      return each(result, [](Floats x, Floats y, Floats z) { return x > 0 ? y : z; }, a, b, registers_[instruction.c]);
    case Op::hash:
      return each(result, [](Floats x, Floats y) { return hash_of(x, y); }, a, b);
    case Op::sample:
      return sampler_(instruction.c / 2, instruction.c % 2 == 1, a, b, std::span(registers_).subspan(at).first<4>());
    case Op::uniform:
    case Op::varying:
    case Op::channel:
      return;
  }
}

}  // namespace troupe::art

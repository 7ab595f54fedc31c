#include "core/art/effects/assembler.hpp"

#include <fmt/format.h>

namespace troupe::art {
namespace {

constexpr std::size_t most_instructions = 3000;

}  // namespace

Scalar Assembler::add(Op op, Register a, Register b, Register c) {
  const auto [entry, fresh] = known_.try_emplace({op, a, b, c}, static_cast<Register>(code_.size()));
  if (!fresh) return {this, entry->second};
  if (code_.size() >= most_instructions)
    throw Fault{fmt::format("The graph takes more than {} steps of arithmetic. Make it simpler.", most_instructions)};
  const std::array operands{a, b, c};
  const bool varies = op == Op::varying || op == Op::sample ||
                      std::ranges::any_of(std::span(operands).first(operand_count(op)),
                                          [&](Register one) { return code_[one].varies; });
  code_.push_back({op, a, b, c, varies});
  return {this, entry->second};
}

Scalar Assembler::adjustable(double value) {
  if (uniforms.size() >= most_uniforms)
    throw Fault{fmt::format("The graph has more than {} constants. Make it simpler.", most_uniforms)};
  uniforms.push_back(static_cast<float>(std::clamp(value, -1e9, 1e9)));
  return uniform(uniforms.size() - 1);
}

Scalar Assembler::fixed(double value) {
  const auto found = fixed_.find(value);
  return found != fixed_.end() ? found->second : fixed_[value] = adjustable(value);
}

std::array<Scalar, 4> Assembler::sample(std::size_t picture, bool smooth, Scalar u, Scalar v) {
  std::array<Scalar, 4> color{add(Op::sample, u.at, v.at, static_cast<Register>(2 * picture + (smooth ? 1 : 0)))};
  for (Register channel = 1; channel < 4; ++channel) color.at(channel) = add(Op::channel, color[0].at, 0, channel);
  return color;
}

Program Assembler::program(std::span<const Scalar> results) const {
  std::vector<bool> needed(code_.size());
  for (const Scalar result : results) needed[result.at] = true;
  constexpr std::array operands{&Instruction::a, &Instruction::b, &Instruction::c};
  for (std::size_t at = code_.size(); at-- > 0;) {
    if (!needed[at]) continue;
    for (const auto operand : std::span(operands).first(operand_count(code_[at].op))) needed[code_[at].*operand] = true;
    if (code_[at].op == Op::sample) needed[at + 1] = needed[at + 2] = needed[at + 3] = true;
  }
  Program kept;
  std::vector<Register> moved(code_.size());
  for (std::size_t at = 0; at < code_.size(); ++at) {
    if (!needed[at]) continue;
    moved[at] = static_cast<Register>(kept.code.size());
    Instruction& instruction = kept.code.emplace_back(code_[at]);
    for (const auto operand : std::span(operands).first(operand_count(instruction.op)))
      instruction.*operand = moved[instruction.*operand];
  }
  for (const Scalar result : results) kept.results.push_back(moved[result.at]);
  return kept;
}

bool is_timed(const Program& program) {
  return std::ranges::any_of(program.code,
                             [](const Instruction& one) { return one.op == Op::uniform && one.a == uniforms::time; });
}

}  // namespace troupe::art

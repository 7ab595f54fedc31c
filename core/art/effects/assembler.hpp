// Builds Programs from arithmetic that reads as such. Private to the compiler and the kinds of node.
#pragma once

#include <map>
#include <span>

#include "core/art/effects/program.hpp"

namespace troupe::art {

/// Thrown while compiling. It lands on the node in hand.
struct Fault {
  std::string message;
};

class Assembler;

/// A number that will be worked out.
struct Scalar {
  Assembler* code = nullptr;
  Register at = 0;
};

/// The same instruction is only added once.
class Assembler {
 public:
  Assembler() : uniforms(uniforms::count) {}

  Scalar add(Op op, Register a, Register b = 0, Register c = 0);
  Scalar uniform(std::size_t number) { return add(Op::uniform, static_cast<Register>(number)); }
  /// In a uniform of its own, which comes after all earlier ones.
  Scalar adjustable(double value);
  Scalar fixed(double value);
  std::array<Scalar, 4> sample(std::size_t picture, bool smooth, Scalar u, Scalar v);

  const Instruction& operator[](Scalar value) const { return code_[value.at]; }
  /// With only what the results need.
  Program program(std::span<const Scalar> results) const;

  std::vector<float> uniforms;

 private:
  std::vector<Instruction> code_;
  std::map<std::tuple<Op, Register, Register, Register>, Register> known_;
  std::map<double, Scalar> fixed_;
};

/// Whether it depends on the time.
bool is_timed(const Program& program);

/// Either side may be a plain number.
template <class A, class B>
concept Computed = (std::same_as<A, Scalar> && (std::same_as<B, Scalar> || std::is_arithmetic_v<B>)) ||
                   (std::is_arithmetic_v<A> && std::same_as<B, Scalar>);

inline Scalar compute(Op op, Scalar a, Scalar b) { return a.code->add(op, a.at, b.at); }
inline Scalar compute(Op op, Scalar a, double b) { return compute(op, a, a.code->fixed(b)); }
inline Scalar compute(Op op, double a, Scalar b) { return compute(op, b.code->fixed(a), b); }
inline Scalar compute(Op op, Scalar a) { return a.code->add(op, a.at); }

template <class A, class B>
  requires Computed<A, B>
Scalar operator+(A a, B b) {
  return compute(Op::add, a, b);
}
template <class A, class B>
  requires Computed<A, B>
Scalar operator-(A a, B b) {
  return compute(Op::subtract, a, b);
}
template <class A, class B>
  requires Computed<A, B>
Scalar operator*(A a, B b) {
  return compute(Op::multiply, a, b);
}
template <class A, class B>
  requires Computed<A, B>
Scalar operator/(A a, B b) {
  return compute(Op::divide, a, b);
}
template <class A, class B>
  requires Computed<A, B>
Scalar least(A a, B b) {
  return compute(Op::min, a, b);
}
template <class A, class B>
  requires Computed<A, B>
Scalar most(A a, B b) {
  return compute(Op::max, a, b);
}
/// 1 or 0.
template <class A, class B>
  requires Computed<A, B>
Scalar below(A a, B b) {
  return compute(Op::less, a, b);
}

inline Scalar pick(Scalar test, Scalar yes, Scalar no) { return test.code->add(Op::select, test.at, yes.at, no.at); }
inline Scalar whole(Scalar a) { return compute(Op::floor, a); }
inline Scalar magnitude(Scalar a) { return compute(Op::abs, a); }
inline Scalar share(Scalar a) { return least(most(a, 0), 1); }
inline Scalar mixed(Scalar from, Scalar to, Scalar by) { return from + (to - from) * by; }
inline Scalar smoothed(Scalar by) { return by * by * (3 - 2 * by); }
inline Scalar hypotenuse(Scalar x, Scalar y) { return compute(Op::root, x * x + y * y); }
inline Scalar sine(Scalar degrees) { return compute(Op::sine, degrees * (1.0 / 360)); }
inline Scalar cosine(Scalar degrees) { return compute(Op::sine, degrees * (1.0 / 360) + 0.25); }

}  // namespace troupe::art

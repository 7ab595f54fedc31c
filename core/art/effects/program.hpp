// What the graph of a shader or of particles is compiled to: straight lists of arithmetic on single numbers, which the
// CPU runs on many pixels or particles at once, and which read as GLSL line for line.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/base/id.hpp"

namespace troupe::art {

/// The result of the instruction at that place.
using Register = std::uint16_t;

/// Dividing by zero gives zero, and so does a root or a power of what is not above zero. Angles are in whole turns.
enum class Op : std::uint8_t {
  uniform,
  varying,
  add,
  subtract,
  multiply,
  divide,
  min,
  max,
  floor,
  abs,
  sine,
  root,
  power,
  angle,
  /// 1 or 0.
  less,
  /// `b` where `a` is above zero, else `c`.
  select,
  /// From 0 up to 1, by the whole parts of `a` and `b`.
  hash,
  /// The red at `a`, `b` of the picture `c / 2`, smoothly if `c` is odd. The next three instructions are its
  /// `channel`s.
  sample,
  channel
};

struct Instruction {
  Op op = Op::uniform;
  /// Registers; for a uniform or a varying, `a` is its number.
  Register a = 0;
  Register b = 0;
  Register c = 0;
  /// Whether it differs between pixels or particles.
  bool varies = false;
};

/// How many of `a`, `b` and `c` are registers.
constexpr int operand_count(Op op) {
  using enum Op;
  if (op == uniform || op == varying) return 0;
  if (op == floor || op == abs || op == sine || op == root || op == channel) return 1;
  return op == select ? 3 : 2;
}

struct Program {
  std::vector<Instruction> code;
  std::vector<Register> results;
};

/// The first uniforms, which whoever draws fills in.
namespace uniforms {
enum : std::uint8_t { time, progress, width, height, seed, count };
}
inline constexpr std::size_t most_uniforms = 512;

/// The pictures that a shader reads: the object's own, then the results of its passes, then its textures.
inline constexpr std::size_t most_passes = 4;
inline constexpr std::size_t most_textures = 6;
inline constexpr std::size_t first_texture = 1 + most_passes;

/// A compiled graph.
struct Formula {
  /// An exposed variable: some uniforms, or with none, one of the textures.
  struct Parameter {
    RecordId id;
    std::string name;
    std::size_t first = 0;
    std::size_t count = 0;
  };

  /// The constants of the nodes are among them, so changing one makes no other GLSL.
  std::vector<float> uniforms;
  std::vector<RecordId> textures;
  std::vector<Parameter> parameters;
  /// What holds for the whole picture or field: a shader's padding, or the numbers of an `Emission`.
  Program settings;
  /// A shader's passes and last its result, each as red, green, blue and alpha from the varyings u and v. Particles
  /// have one, which gives a `Swarm` from the varyings index and age.
  std::vector<Program> programs;
  /// For a shader, a fragment shader for each of those.
  std::vector<std::string> glsl;
  /// Whether it reads the time.
  bool timed = false;

  // Of particles.
  enum class Dot : std::uint8_t { soft, round, square };
  /// Into `textures`. Where that is none, they are dots.
  std::size_t picture = 0;
  Dot dot = Dot::soft;
  bool glows = false;
};

/// Defined in glsl.cpp. It has the uniforms `numbers`, `span` (u and v at the first pixel's corner, and for each
/// pixel), and for each picture N that it reads `picture[N]`, `area[N]` in texels, and `map[N]`, from u and v to those.
std::string glsl_of(const Program& program);

}  // namespace troupe::art

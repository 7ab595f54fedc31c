// What the kinds of node of particles and shaders are written with. Private to core/art/effects.
#pragma once

#include <deque>

#include "core/art/effects/assembler.hpp"
#include "core/art/effects/formula.hpp"
#include "core/graphs/graph.hpp"

namespace troupe::art {

using graphs::NodeKind;
using graphs::Port;
using graphs::Sort;

/// What a wire carries: one number for a number or a flag, two for a vector, four for a colour, or a texture.
struct Signal {
  Sort sort = Sort::number;
  std::array<Scalar, 4> parts;
  /// Into `Formula::textures`.
  std::size_t texture = 0;

  Signal() = default;
  Signal(Scalar number) : parts{number} {}
  Signal(Scalar x, Scalar y) : sort(Sort::vector), parts{x, y} {}
  Signal(const std::array<Scalar, 4>& color) : sort(Sort::color), parts(color) {}

  std::size_t size() const { return sort == Sort::color ? 4 : sort == Sort::vector ? 2 : 1; }
  /// A number counts for every part, but as a colour it is opaque.
  Scalar operator[](std::size_t part) const {
    return size() > 1 ? parts.at(part) : part < 3 ? parts[0] : parts[0].code->fixed(1);
  }
};

class Compiler;

/// One node while it is compiled. Inputs come as their ports' types.
class Call {
 public:
  Call(Compiler& owner, std::uint32_t node) : compiler(owner), node_(node) {}

  Signal operator[](std::string_view input) const;
  Scalar number(std::string_view input) const { return (*this)[input][0]; }
  /// One that must be the same for all pixels or particles, and at all times.
  Scalar steady(std::string_view input) const;
  /// The constant of a setting.
  const Json& setting(std::string_view input) const;
  bool wired(std::string_view input) const;
  /// A whole number that differs between nodes, for their random numbers.
  Scalar salt() const;

  Compiler& compiler;

 private:
  std::uint32_t node_;
};

/// One for each output, in order.
using Outputs = std::vector<Signal>;

struct Operation : NodeKind {
  /// Null for a node with no outputs, which the compiler itself reads.
  Outputs (*emit)(const Call& call) = nullptr;
};

class Compiler {
 public:
  Compiler(const Model& model, const graphs::Graph& graph, const KeysOver& over)
      : model_(model), graph_(graph), over_(over) {}

  /// The nodes of one kind, in order.
  std::vector<Call> all(std::string_view kind);
  /// Faults unless there is exactly one.
  Call only(std::string_view kind);
  Signal variable(const RecordId& id);
  /// The number of the picture that holds this colour for every pixel.
  std::size_t pass_of(const Signal& color);

  Assembler code;
  Formula formula;
  /// The age at which the nodes of particles are being worked out.
  Scalar age;
  Scalar lifetime;
  /// The node that a Fault is about, if any.
  std::optional<std::uint32_t> in_hand;

 private:
  friend class Call;
  const Json& constant(std::uint32_t node, std::uint32_t input) const;
  Signal signal_of(const graphs::Type& type, const Json& stored, std::string_view name);
  Signal input(std::uint32_t node, std::uint32_t index);
  const Outputs& outputs(std::uint32_t node);
  void check(std::uint32_t node);

  const Model& model_;
  const graphs::Graph& graph_;
  const KeysOver& over_;
  /// By node and age.
  std::map<std::pair<std::uint32_t, Register>, Outputs> outputs_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, Signal> constants_;
  std::map<RecordId, Signal> variables_;
  std::map<std::array<Register, 4>, std::size_t> passes_;
};

namespace port {
Port flag(std::string key, bool initial = false, std::string_view help = {});
Port number(std::string key, double initial = 0, std::string_view help = {});
Port vector(std::string key, Vec2 initial = {}, std::string_view help = {});
Port color(std::string key, Color initial = {}, std::string_view help = {});
Port texture(std::string key, std::string_view help = {});
/// A number, a vector or a colour.
Port generic(std::string key, double initial = 0, std::string_view help = {});
Port choice(std::string key, std::span<const std::string_view> choices, std::string_view help = {});
Port setting(Port port);
}  // namespace port

/// Owns the kinds of a table: `own`, and then those that particles and shaders share.
class Shelf {
 public:
  Shelf(std::vector<Operation> own, graphs::NodeTable::Check check);
  const graphs::NodeTable& table() const { return *table_; }

 private:
  std::vector<Operation> kinds_;
  std::deque<std::string> labels_;
  std::optional<graphs::NodeTable> table_;
};

/// `kinds`, under that heading.
std::vector<Operation> under(std::string_view category, std::vector<Operation> kinds);

// Each is defined beside its kinds of node. The last two fill `compiler.formula`.
std::vector<Operation> common_nodes();
void compile_particles(Compiler& compiler);
void compile_shader(Compiler& compiler);
/// A `NodeTable::Check` for either.
void check_formula(const Model& model, graphs::Graph& graph);

}  // namespace troupe::art

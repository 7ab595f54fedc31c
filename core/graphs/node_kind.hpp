// How a kind of node is declared. Behaviours have one table of these; other sorts of graph bring their own.
#pragma once

#include "core/graphs/type.hpp"

namespace troupe::graphs {

/// What a text names, so that an editor can offer the known ones.
enum class Names : std::uint8_t { nothing, action, property, message, animation, layer, bus };

struct Port {
  /// In snake_case. For a port that stands for a record, such as a struct's field, that record's id.
  std::string key;
  Type type;
  /// The constant of an input that has neither a wire nor a value. Null is the type's zero; for an object, that is the
  /// one whose behaviour this is.
  Json initial;
  /// One short sentence, or none if the key says it all.
  std::string_view help;
  /// For a text: the only ones allowed.
  std::span<const std::string_view> choices;
  Names names = Names::nothing;
  /// An input that takes no wire, since it is needed before the game runs. Other ports may depend on it.
  bool setting = false;
  /// For a port of `any`, or a list of `any`. A node's generic outputs take the type of what its generic inputs are
  /// given (for a list, of its elements): the one that they share, else text if one is text, else vector among numbers.
  bool generic = false;
  /// For a generic input: it takes only numbers, vectors and colours, and a text that spells a colour is that colour.
  bool numeric = false;
  /// `validate` reports it while it has neither a wire nor a value.
  bool required = false;
  /// For a port that stands for a record: that record's name.
  std::string name;

  bool is_flow() const { return type.sort == Sort::flow; }
  /// What the short form calls it.
  const std::string& word() const { return name.empty() ? key : name; }
  /// For people: "on_floor" is "On floor".
  std::string label() const;
};

/// The usual control input and output. "then" is where the work goes on once the node is done, as after a loop.
inline Port flow_in() { return {"in", types::flow}; }
inline Port flow_out(std::string key = "then", std::string_view help = {}) {
  return {.key = std::move(key), .type = types::flow, .help = help};
}

/// A node whose ports are being worked out. They start as those of its kind.
struct Shaping {
  const Model& model;
  /// The graph or state that it stands in; null where there is none yet.
  const Record* graph;
  /// The node's keys.
  const JsonObject& values;
  std::vector<Port>& inputs;
  std::vector<Port>& outputs;
  /// Starts as the kind's label.
  std::string& title;

  /// The constant of an input, else its `initial`.
  const Json& setting(std::string_view key) const;
  /// The live record that an input's constant names, if it is of the input's kind.
  const Record* record(std::string_view key) const;
};

struct NodeKind {
  /// In snake_case. An event's starts with "on_".
  std::string_view name;
  std::string_view label;
  /// Its heading in the palette and the catalog, such as "Events", "Flow" or "Vectors".
  std::string_view category;
  /// One or two short sentences.
  std::string_view help;
  /// The short form takes arguments in this order, so put the usual ones first and an optional `object` last.
  std::vector<Port> inputs;
  /// The first that carries a value is what the node means in an expression.
  std::vector<Port> outputs;
  /// Adds or retypes ports by the node's settings: see shapes.hpp.
  void (*shape)(Shaping&) = nullptr;
  /// Its operator in the short form: + - * / % == != < <= > >= and or, with two inputs; not, or - with one.
  std::string_view symbol;
  /// More words that a search finds it by.
  std::string_view keywords;
};

struct Graph;

/// The kinds that one sort of graph may hold. It points at them, so they may be of a derived type that also runs them.
class NodeTable {
 public:
  /// Adds to the nodes' problems what only this sort of graph knows to be wrong.
  using Check = void (*)(const Model& model, Graph& graph);

  explicit NodeTable(std::vector<const NodeKind*> kinds, Check further = nullptr);
  /// In the order given.
  std::span<const NodeKind* const> all() const { return kinds_; }
  const NodeKind* find(std::string_view name) const;

  /// May be null.
  const Check check;

 private:
  std::vector<const NodeKind*> kinds_;
  std::unordered_map<std::string_view, const NodeKind*> by_name_;
};

/// The kinds that the short form and the commands know by name, with the ports that they count on.
namespace known {
/// Setting `variable`, input `object`; output `value`.
inline constexpr std::string_view get_variable = "get_variable";
/// Setting `variable`, inputs `value` and `object`.
inline constexpr std::string_view set_variable = "set_variable";
/// Inputs `property` and `object`; output `value`.
inline constexpr std::string_view get_property = "get_property";
/// Inputs `property`, `value` and `object`.
inline constexpr std::string_view set_property = "set_property";
/// Input `condition`; control outputs `true` and `false`.
inline constexpr std::string_view branch = "branch";
/// No object, as opposed to the one that an unwired input means.
inline constexpr std::string_view nothing = "nothing";
/// Inputs `x` and `y`.
inline constexpr std::string_view make_vector = "vector";
/// One input; outputs `x` and `y`.
inline constexpr std::string_view split_vector = "split_vector";
/// Setting `count`: see `list_ports`.
inline constexpr std::string_view make_list = "list";
/// Setting `struct`, input `value`: see `split_struct_ports`.
inline constexpr std::string_view split_struct = "split_struct";
/// Setting `graph`: see `nested_ports`.
inline constexpr std::string_view nested = "nested";
/// The two ends of a graph that is nested, with no ports of their own: see `inputs_ports` and `outputs_ports`.
inline constexpr std::string_view inputs = "inputs";
inline constexpr std::string_view outputs = "outputs";
}  // namespace known

}  // namespace troupe::graphs

// A graph as it is stored, read into nodes with their ports and wires. Any content reads, cycles and wrong shapes too.
#pragma once

#include "core/graphs/node_kind.hpp"

namespace troupe::graphs {

/// No chain of nodes that only compute is longer, so whoever evaluates one may recurse.
inline constexpr std::size_t longest_expression = 200;

/// One end of a wire: a node of the Graph, and a port among that node's inputs or outputs.
struct End {
  std::uint32_t node = 0;
  std::uint32_t port = 0;
  friend bool operator==(End, End) = default;
};

struct Node {
  /// Null for one that is not made yet.
  const Record* record = nullptr;
  /// Null for a kind that the table lacks. It then has no ports.
  const NodeKind* kind = nullptr;
  std::string title;
  std::vector<Port> inputs;
  std::vector<Port> outputs;
  /// For each input, the output that it reads. Never set for control inputs and settings.
  std::vector<std::optional<End>> sources;
  /// For each output, the input that it passes control to. Never set for those that carry a value.
  std::vector<std::optional<End>> targets;
  /// Sentences on what is wrong with it. A wire that is named here is left out.
  std::vector<std::string> problems;
  /// It must not run: its kind is unknown, or it nests a graph that is missing or that leads back to this one.
  bool broken = false;

  /// By key, else by name.
  std::optional<std::uint32_t> input(std::string_view key) const;
  std::optional<std::uint32_t> output(std::string_view key) const;
  /// The stored value of an input if it has the right shape, else the port's `initial`.
  const Json& constant(std::uint32_t input) const;
  /// It has no control ports, so it is worked out whenever it is read.
  bool pure() const;
};

/// It points into the Model, so read it again after an edit to what it `depends_on`.
struct Graph {
  /// A `graph` or a `state`.
  const Record* record = nullptr;
  /// In the order of their records, which is also the order in which events of one kind run.
  std::vector<Node> nodes;
  std::unordered_map<RecordId, std::uint32_t> index;
  /// The assets whose edits change it: its own, and those of the variables, structs and graphs that it names.
  std::unordered_set<RecordId> depends_on;

  const Node* find(const RecordId& id) const;
};

/// A wire to a node that is deleted, or in another graph, reads as none, so undoing a deletion brings its wires back.
/// Where pure nodes read each other in a ring, every replica leaves out the same wire.
Graph read_graph(const Model& model, const NodeTable& table, const Record& graph);

/// One node with its ports, but with no wires and no problems. Its generic outputs have their types.
Node read_node(const Model& model, const NodeTable& table, const Record& node);
/// The same for a node that is not made yet, with these keys (`value/…`). `graph` may be null.
Node shaped_node(const Model& model, const NodeKind& kind, const Record* graph, const JsonObject& values);

/// What it cost to shape a node with these keys, in ports. A few nodes can ask for very many, so a graph is read only
/// up to `heaviest_graph`, and the nodes after that read as of no kind.
std::size_t weight_of(const Model& model, const Node& node, const Record* graph, const JsonObject& values);
inline constexpr std::size_t heaviest_graph = 400'000;

/// The type that a constant gives to a generic input; nothing if it says none.
std::optional<Type> type_given(const Port& input, const Json& constant);
/// Types a node's generic outputs, from what each of its inputs is given.
void infer_outputs(Node& node, std::span<const std::optional<Type>> given);

/// Whether a wire may lead from that output to that input, going by the two ports alone; else why not.
Result<> check_wire(const Model& model, const Port& output, const Port& input);
/// The same, and it must not make pure nodes read each other in a ring.
Result<> check_wire(const Model& model, const Graph& graph, End output, End input);

/// Fails if `reader` would need its own result once it reads `source`. Else it gives how many nodes it had to look at.
Result<std::size_t> check_no_ring(const Model& model, const NodeTable& table, const Record& source,
                                  const Record& reader);

/// Whether a node that nests `nested` would, standing in `graph`, come to hold itself.
bool nests_itself(const Model& model, const Record& nested, const Record& graph);

/// A stored wire: `[node, port]`.
struct Link {
  RecordId node;
  std::string port;
  static std::optional<Link> read(const Json* stored);
  Json json() const;
};

/// Whether `stored` has the shape of a constant of this port. What it names need not exist.
bool accepts(const Port& port, const Json& stored);

/// The variables that a graph or a state sees: its own or its machine's, then those of every `variables` asset.
/// Particles and shaders see only their own.
std::vector<const Record*> variables_seen(const Model& model, const Record& graph);

}  // namespace troupe::graphs

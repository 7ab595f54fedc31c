#include "core/graphs/graph.hpp"

#include "core/base/text.hpp"
#include "core/document/drawn_assets.hpp"
#include "core/document/storable.hpp"
#include "core/schema/graph_properties.hpp"

namespace troupe::graphs {
namespace {

using Records = std::vector<const Record*>;

std::optional<std::uint32_t> find_port(const std::vector<Port>& ports, std::string_view key) {
  auto found = std::ranges::find(ports, key, &Port::key);
  if (found == ports.end() && !key.empty()) found = std::ranges::find(ports, key, &Port::name);
  if (found == ports.end()) return std::nullopt;
  return static_cast<std::uint32_t>(found - ports.begin());
}

Node unwired(const Model& model, const NodeTable& table, const Record& record) {
  const NodeKind* kind = table.find(record.get(props::node_type));
  Node node = kind != nullptr ? shaped_node(model, *kind, record.parent, record.values)
                              : Node{.title = printable(record.get(props::node_type), 40), .broken = true};
  node.record = &record;
  return node;
}

const Record* nested_by(const Model& model, const Record& node) {
  if (!node.is("node") || node.get(props::node_type) != known::nested) return nullptr;
  return model.find_live(read(node.values.if_contains("value/graph"), Property<Reference>{}));
}

/// `nested` and every graph that it nests, however deeply.
std::unordered_set<const Record*> graphs_within(const Model& model, const Record& nested) {
  std::unordered_set<const Record*> seen{&nested};
  for (Records waiting{&nested}; !waiting.empty();) {
    const Record* next = waiting.back();
    waiting.pop_back();
    for (const Record* node : next->children) {
      const Record* inner = nested_by(model, *node);
      if (inner != nullptr && seen.insert(inner).second) waiting.push_back(inner);
    }
  }
  return seen;
}

Type evident_type(const Json& constant);

Type list_type(const JsonArray& items) {
  std::optional<Type> shared;
  for (const Json& item : items) {
    const Type type = evident_type(item);
    if (type.list || (shared && type != *shared)) return types::list_of({});
    shared = type;
  }
  return types::list_of(shared.value_or(Type()));
}

/// What a constant of `any` says that it is.
Type evident_type(const Json& constant) {
  if (constant.is_bool()) return {Sort::flag};
  if (constant.is_number()) return {Sort::number};
  if (constant.is_string()) return {Sort::text};
  if (constant.is_array()) return as_vec2(&constant) ? Type{Sort::vector} : list_type(constant.get_array());
  if (member(constant, "list") != nullptr) return list_type(array_at(constant, "list"));
  if (member(constant, "asset") != nullptr) return {Sort::asset};
  if (member(constant, "object") != nullptr) return {Sort::object};
  if (member(constant, "color") != nullptr) return {Sort::color};
  return member(constant, "struct") != nullptr ? types::structure(RecordId(text_at(constant, "struct"))) : Type();
}

Type joined(const Type& a, const Type& b) {
  const auto either = [&](Sort sort) { return a.is(sort) || b.is(sort); };
  const auto counts = [](const Type& type) {
    return type.is(Sort::number) || type.is(Sort::flag) || type.is(Sort::vector);
  };
  if (a == b) return a;
  if (either(Sort::text)) return {Sort::text};
  if (!counts(a) || !counts(b)) return {};
  return {either(Sort::vector) ? Sort::vector : Sort::number};
}

class Reader {
 public:
  Reader(const Model& model, const NodeTable& table, const Record* holder, const Records& records) : model_(model) {
    graph.record = holder;
    graph.nodes.reserve(records.size());
    graph.index.reserve(records.size());
    std::size_t weight = 0;
    for (const Record* record : records) {
      graph.index.emplace(record->id, static_cast<std::uint32_t>(graph.nodes.size()));
      if (weight > heaviest_graph) {
        graph.nodes.push_back(
            {.record = record, .title = printable(record->get(props::node_type), 40), .broken = true});
        graph.nodes.back().problems.emplace_back("The graph has too many ports, so it is left out. Split the graph.");
        continue;
      }
      weight += weight_of(model, graph.nodes.emplace_back(unwired(model, table, *record)), holder, record->values);
    }
    for (Node& node : graph.nodes) read_wires(node);
    cut_rings();
    // A type waits only for outputs whose own type is still to be found.
    after_sources([](const Node&) { return true; }, &Port::generic, [](Node&, std::uint32_t) {},
                  [&](std::uint32_t node) { settle_types(graph.nodes[node]); });
  }

  void check() {
    if (const Record* home = graph.record->home()) graph.depends_on.insert(home->id);
    for (Node& node : graph.nodes) {
      if (node.kind == nullptr) {
        if (node.problems.empty())
          node.problems.push_back(fmt::format("This version has no node kind {}.", in_quotes(node.title)));
        continue;
      }
      for (std::uint32_t input = 0; input < node.inputs.size(); ++input) check_input(node, input);
      for (const Port& output : node.outputs) depend_on_struct(output.type.structure);
      if (node.kind->name == known::nested) check_nesting(node);
    }
  }

  Graph graph;

 private:
  void read_wires(Node& node) {
    for (const auto& [whole, stored] : node.record->values) {
      const std::string_view key = whole;
      const bool reads = key.starts_with(in_prefix);
      if (node.kind == nullptr || (!reads && !key.starts_with(next_prefix))) continue;
      const auto link = Link::read(&stored);
      const auto found = link ? graph.index.find(link->node) : graph.index.end();
      if (found == graph.index.end()) continue;
      const Node& other = graph.nodes[found->second];
      const std::string_view own_key = key.substr(key.find('/') + 1);
      const auto own = reads ? node.input(own_key) : node.output(own_key);
      const auto far = reads ? other.output(link->port) : other.input(link->port);
      if (!far && own && other.kind != nullptr) {
        node.problems.push_back(fmt::format("Its wire at {} leads to a port that {} no longer has.",
                                            in_quotes((reads ? node.inputs : node.outputs)[*own].word()),
                                            in_quotes(other.title)));
      }
      if (!own || !far) continue;
      const Port& output = reads ? other.outputs[*far] : node.outputs[*own];
      const Port& input = reads ? node.inputs[*own] : other.inputs[*far];
      if (output.is_flow() == reads || input.is_flow() == reads || input.setting) {
        node.problems.push_back(fmt::format("No wire can lead from {} to {}, so it is left out.",
                                            in_quotes(output.word()), in_quotes(input.word())));
      } else {
        (reads ? node.sources : node.targets)[*own] = End{found->second, *far};
      }
    }
  }

  /// Calls `finish` for each node that is `among` them, after those whose outputs it reads and `awaits`; or `ring`,
  /// where that cannot be.
  template <class Among, class Awaits, class Ring, class Finish>
  void after_sources(const Among& among, const Awaits& awaits, const Ring& ring, const Finish& finish) {
    enum class Mark : std::uint8_t { fresh, open, done };
    std::vector<Mark> marks;
    marks.reserve(graph.nodes.size());
    for (const Node& node : graph.nodes) marks.push_back(among(node) ? Mark::fresh : Mark::done);
    std::vector<End> path;
    const auto enter = [&](std::uint32_t node) {
      if (marks[node] != Mark::fresh) return;
      marks[node] = Mark::open;
      path.push_back({node, 0});
    };
    // A node that acts may read its own last outputs. Such a ring opens at those, whatever the order of the records.
    auto firsts = std::ranges::to<std::vector>(std::views::iota(0U, static_cast<std::uint32_t>(graph.nodes.size())));
    std::ranges::stable_partition(firsts, [&](std::uint32_t node) {
      return std::ranges::any_of(graph.nodes[node].outputs, &Port::generic) && !graph.nodes[node].pure();
    });
    for (const std::uint32_t first : firsts) {
      for (enter(first); !path.empty();) {
        const End at{path.back().node, path.back().port++};
        Node& node = graph.nodes[at.node];
        if (at.port == node.sources.size()) {
          marks[at.node] = Mark::done;
          finish(at.node);
          path.pop_back();
        } else if (const std::optional<End> source = node.sources[at.port]) {
          if (!std::invoke(awaits, graph.nodes[source->node].outputs[source->port])) continue;
          if (marks[source->node] == Mark::open) ring(node, at.port);
          enter(source->node);
        }
      }
    }
  }

  static void cut(Node& node, std::uint32_t input, std::string_view why) {
    node.sources[input].reset();
    node.problems.push_back(fmt::format("Its wire at {} is left out. {}", in_quotes(node.inputs[input].word()), why));
  }

  void cut_rings() {
    std::vector<std::size_t> lengths(graph.nodes.size());
    const auto measure = [&](std::uint32_t at) {
      Node& node = graph.nodes[at];
      lengths[at] = 1;
      for (std::uint32_t input = 0; input < node.sources.size(); ++input) {
        const std::size_t length = node.sources[input] ? lengths[node.sources[input]->node] : 0;
        if (length < longest_expression) {
          lengths[at] = std::max(lengths[at], length + 1);
        } else {
          cut(node, input, fmt::format("At most {} calculations can follow each other.", longest_expression));
        }
      }
    };
    after_sources([](const Node& node) { return node.pure(); }, [](const Port&) { return true; },
                  [](Node& node, std::uint32_t input) { cut(node, input, "It would need its own result."); }, measure);
  }

  void settle_types(Node& node) {
    given_.assign(node.inputs.size(), std::nullopt);
    for (std::uint32_t input = 0; input < node.inputs.size(); ++input) {
      const Port& port = node.inputs[input];
      const std::optional<End> source = node.sources[input];
      const Port* output = source ? &graph.nodes[source->node].outputs[source->port] : nullptr;
      if (output != nullptr && !fits(output->type, port.type)) {
        cut(node, input, check_wire(model_, *output, port).error().message);
        output = nullptr;
      }
      if (port.generic) given_[input] = output != nullptr ? output->type : type_given(port, node.constant(input));
    }
    infer_outputs(node, given_);
  }

  void check_input(Node& node, std::uint32_t input) {
    const Port& port = node.inputs[input];
    depend_on_struct(port.type.structure);
    if (port.is_flow() || node.sources[input]) return;
    const auto say = [&](std::string_view what) {
      node.problems.push_back(fmt::format("Its {} {}.", in_quotes(port.word()), what));
    };
    const Json* stored = node.record->values.if_contains(std::string(value_prefix) + port.key);
    const Json& constant = node.constant(input);
    if (stored != nullptr && stored != &constant) {
      say(fmt::format("is {}, which is not {}, so the default is used", printable(to_text(*stored), 40),
                      port.choices.empty() ? a_type(model_, port.type) : "one of its choices"));
    } else if (port.required && (constant.is_null() || constant == "")) {
      say(port.setting ? "is not chosen" : "needs a wire or a value");
    } else if (port.type.is(Sort::asset) && constant.is_string()) {
      const RecordId id(constant.get_string());
      const Record* named = model_.find(id);
      graph.depends_on.insert(named != nullptr && named->home() != nullptr ? named->home()->id : id);
      if (named == nullptr || !named->live() || !named->fits({.target = port.type.kind}))
        say(fmt::format("is deleted, missing or not {}", a_type(model_, port.type)));
    } else if (port.type.is(Sort::object) && constant.is_string() &&
               !std::string_view(constant.get_string()).contains('.') &&
               model_.find_live(RecordId(constant.get_string())) == nullptr) {
      say("is deleted or missing");
    }
  }

  void depend_on_struct(const RecordId& id) {
    if (!id) return;
    for (std::vector waiting{id}; !waiting.empty();) {
      const RecordId next = std::move(waiting.back());
      waiting.pop_back();
      if (!next || !structs_.insert(next).second) continue;
      graph.depends_on.insert(next);
      const Record* structure = model_.find(next);
      for (const Record* field : structure != nullptr ? parts_of(*structure, "field") : Records())
        waiting.push_back(type_of(*field).structure);
    }
  }

  void check_nesting(Node& node) {
    const Record* nested = nested_by(model_, *node.record);
    node.broken = nested == nullptr || !nested->is("graph");
    if (nested != nullptr && nested->is("machine"))
      node.problems.emplace_back("A state machine cannot be nested. Give the object a behaviour that runs it.");
    if (node.broken) return;
    const auto [entry, fresh] = leads_back_.try_emplace(nested);
    if (fresh) {
      const auto within = graphs_within(model_, *nested);
      for (const Record* inner : within) graph.depends_on.insert(inner->id);
      entry->second = within.contains(graph.record);
    }
    node.broken = entry->second;
    if (node.broken) node.problems.emplace_back("It would hold the graph that it is in, so it does not run.");
  }

  const Model& model_;
  std::vector<std::optional<Type>> given_;
  std::unordered_set<RecordId> structs_;
  std::unordered_map<const Record*, bool> leads_back_;
};

/// `node`, and up to `most` in all of the nodes that it reads, going on through those that `follow` picks.
Records upstream(const Model& model, const Record& node, std::size_t most,
                 const std::function<bool(const Record&)>& follow) {
  Records found{&node};
  std::unordered_set<const Record*> seen{&node};
  for (std::size_t next = 0; next < found.size() && found.size() < most; ++next) {
    if (!follow(*found[next])) continue;
    for (const auto& [key, stored] : found[next]->values) {
      const auto link = key.starts_with(in_prefix) ? Link::read(&stored) : std::nullopt;
      const Record* source = link ? model.find_live(link->node) : nullptr;
      if (source != nullptr && source->parent == node.parent && source->is("node") && seen.insert(source).second)
        found.push_back(source);
    }
  }
  return found;
}

std::unexpected<Error> ring_refused() { return fail("That would make a calculation need its own result."); }

}  // namespace

std::optional<std::uint32_t> Node::input(std::string_view key) const { return find_port(inputs, key); }
std::optional<std::uint32_t> Node::output(std::string_view key) const { return find_port(outputs, key); }

const Json& Node::constant(std::uint32_t input) const {
  const Port& port = inputs[input];
  const Json* stored = record != nullptr ? record->values.if_contains(std::string(value_prefix) + port.key) : nullptr;
  return stored != nullptr && accepts(port, *stored) ? *stored : port.initial;
}

bool Node::pure() const {
  return std::ranges::none_of(inputs, &Port::is_flow) && std::ranges::none_of(outputs, &Port::is_flow);
}

const Node* Graph::find(const RecordId& id) const {
  const auto found = index.find(id);
  return found != index.end() ? &nodes[found->second] : nullptr;
}

Graph read_graph(const Model& model, const NodeTable& table, const Record& graph) {
  Reader reader(model, table, &graph, parts_of(graph, "node"));
  reader.check();
  if (table.check != nullptr) table.check(model, reader.graph);
  return std::move(reader.graph);
}

Node read_node(const Model& model, const NodeTable& table, const Record& record) {
  // Further back than this, a type is left as `any`.
  constexpr std::size_t most_read = 32;
  const auto is_generic = [&](const Record& one) {
    const NodeKind* kind = table.find(one.get(props::node_type));
    return kind != nullptr && std::ranges::any_of(kind->outputs, &Port::generic);
  };
  Reader reader(model, table, record.parent, upstream(model, record, most_read, is_generic));
  Node node = std::move(reader.graph.nodes.front());
  std::ranges::fill(node.sources, std::nullopt);
  std::ranges::fill(node.targets, std::nullopt);
  node.problems.clear();
  return node;
}

Node shaped_node(const Model& model, const NodeKind& kind, const Record* graph, const JsonObject& values) {
  Node node{.kind = &kind, .title = std::string(kind.label), .inputs = kind.inputs, .outputs = kind.outputs};
  if (kind.shape != nullptr) {
    Shaping shaping{model, graph, values, node.inputs, node.outputs, node.title};
    kind.shape(shaping);
  }
  node.sources.resize(node.inputs.size());
  node.targets.resize(node.outputs.size());
  return node;
}

std::optional<Type> type_given(const Port& input, const Json& constant) {
  const JsonArray* items = constant.if_array();
  if (constant.is_null() || (items != nullptr && items->empty() && input.type.list)) return std::nullopt;
  if (input.numeric && constant.is_string() && Color::parse(constant.get_string())) return types::color;
  if (!input.type.list) return evident_type(constant);
  return items != nullptr ? list_type(*items) : Type();
}

std::size_t weight_of(const Model& model, const Node& node, const Record* graph, const JsonObject& values) {
  std::size_t weight = 0;
  for (const auto* side : {&node.inputs, &node.outputs}) {
    for (const Port& port : *side) weight += 1 + (port.name.size() + stored_size(port.initial)) / 64;
  }
  // These look through a whole graph for its ports.
  const Text kind = node.kind != nullptr ? node.kind->name : Text();
  if (kind == known::nested) graph = model.find(read(values.if_contains("value/graph"), Property<Reference>{}));
  const bool looks = kind == known::nested || kind == known::inputs || kind == known::outputs;
  return weight + node.title.size() / 64 + (looks && graph != nullptr ? graph->children.size() / 16 : 0);
}

void infer_outputs(Node& node, std::span<const std::optional<Type>> given) {
  std::optional<Type> shared;
  for (const auto& [port, whole] : std::views::zip(node.inputs, given)) {
    if (!port.generic || !whole) continue;
    const Type type = port.type.list ? whole->element() : *whole;
    const bool colored = port.numeric && (type.is(Sort::color) || shared == types::color);
    shared = colored ? types::color : shared ? joined(*shared, type) : type;
  }
  for (Port& output : node.outputs) {
    if (!output.generic || !shared || (output.type.list && shared->list)) continue;
    output.type = output.type.list ? types::list_of(*shared) : *shared;
  }
}

Result<> check_wire(const Model& model, const Port& output, const Port& input) {
  if (input.setting) return fail("{} is a setting, which takes no wire.", in_quotes(input.word()));
  if (fits(output.type, input.type)) return {};
  if (output.is_flow())
    return fail("{} passes control, but {} takes a value.", in_quotes(output.word()), in_quotes(input.word()));
  if (input.is_flow())
    return fail("{} gives a value, but {} takes control.", in_quotes(output.word()), in_quotes(input.word()));
  return fail("{} gives {}, but {} takes {}.", in_quotes(output.word()), a_type(model, output.type),
              in_quotes(input.word()), a_type(model, input.type));
}

Result<> check_wire(const Model& model, const Graph& graph, End output, End input) {
  TROUPE_TRY(
      check_wire(model, graph.nodes[output.node].outputs[output.port], graph.nodes[input.node].inputs[input.port]));
  std::unordered_set seen{output.node};
  for (std::vector waiting{output.node}; !waiting.empty();) {
    const std::uint32_t at = waiting.back();
    waiting.pop_back();
    if (!graph.nodes[at].pure()) continue;
    if (at == input.node) return ring_refused();
    for (const std::optional<End>& source : graph.nodes[at].sources) {
      if (source && seen.insert(source->node).second) waiting.push_back(source->node);
    }
  }
  return {};
}

Result<std::size_t> check_no_ring(const Model& model, const NodeTable& table, const Record& source,
                                  const Record& reader) {
  const auto is_pure = [&](const Record& one) { return unwired(model, table, one).pure(); };
  if (!is_pure(reader)) return 1;
  const Records read = upstream(model, source, std::numeric_limits<std::size_t>::max(), is_pure);
  if (std::ranges::contains(read, &reader)) return ring_refused();
  return read.size();
}

bool nests_itself(const Model& model, const Record& nested, const Record& graph) {
  return graphs_within(model, nested).contains(&graph);
}

std::optional<Link> Link::read(const Json* stored) {
  const JsonArray* pair = stored != nullptr ? stored->if_array() : nullptr;
  if (pair == nullptr || pair->size() != 2 || !pair->front().is_string() || !pair->back().is_string())
    return std::nullopt;
  return Link{RecordId(pair->front().get_string()), std::string(pair->back().get_string())};
}

Json Link::json() const { return JsonArray{node.text(), port}; }

bool accepts(const Port& port, const Json& stored) {
  const auto is_one = [&](const Json& value) {
    switch (port.type.sort) {
      case Sort::flag:
        return value.is_bool();
      case Sort::number:
        return value.is_number();
      case Sort::vector:
        return as_vec2(&value).has_value();
      case Sort::text:
        return value.is_string() &&
               (port.choices.empty() || std::ranges::contains(port.choices, std::string_view(value.get_string())));
      case Sort::color:
        return value.is_string() && Color::parse(value.get_string());
      case Sort::object:
      case Sort::asset:
        return value.is_string() || value.is_null();
      case Sort::structure:
        return value.is_object();
      default:
        return !port.is_flow();
    }
  };
  return port.type.list ? stored.is_array() && std::ranges::all_of(stored.get_array(), is_one) : is_one(stored);
}

std::vector<const Record*> variables_seen(const Model& model, const Record& graph) {
  Records seen = parts_of(graph.is("state") && graph.parent != nullptr ? *graph.parent : graph, "variable");
  if (is_effect(graph)) return seen;
  for (const Record* asset : model.listed(Family::asset)) {
    if (asset->is("variables") && asset != &graph) seen.append_range(parts_of(*asset, "variable"));
  }
  return seen;
}

}  // namespace troupe::graphs

#include "core/runtime/behaviours/program.hpp"

#include "core/base/text.hpp"
#include "core/graphs/graph.hpp"
#include "core/graphs/machine.hpp"
#include "core/runtime/behaviours/limits.hpp"
#include "core/runtime/nodes/table.hpp"
#include "core/runtime/world.hpp"
#include "core/schema/graph_properties.hpp"

namespace troupe::runtime {
namespace {

using graphs::End;
using graphs::Node;
using graphs::Port;
namespace known = graphs::known;

/// One use of a graph: the behaviour's own, a state, or one nested node.
struct Use {
  const graphs::Graph* graph = nullptr;
  const Record* asset = nullptr;
  /// The ids of the nested nodes that lead here.
  std::string path;
  std::size_t depth = 0;
  std::uint32_t state = nowhere;
  std::unordered_map<const Variable*, std::uint32_t> locals;
  /// The Op of the nested node, which passes its inputs in.
  std::uint32_t entrance = nowhere;
  /// For each node its Op, if any, and if it is a nested one, the Ops that pass its outputs out.
  std::vector<std::uint32_t> ops;
  std::vector<std::vector<std::uint32_t>> exits;
};

bool is(const Node& node, std::string_view kind) { return node.kind != nullptr && node.kind->name == kind; }

template <class Ports>
auto* keyed(Ports& ports, std::string_view key) {
  const auto found = std::ranges::find_if(ports, [&](const auto& port) { return port.key == key; });
  return found != ports.end() ? &*found : nullptr;
}

class Compiler {
 public:
  Compiler(World& world, Variables& variables, std::size_t room)
      : world_(world), model_(world.model()), variables_(variables), room_(room) {}

  std::shared_ptr<Program> compile(const Record& asset) {
    program_.graphs = program_.depends_on = {asset.id};
    Use top{.asset = &asset};
    declare(top, nullptr);
    if (asset.is("machine")) {
      add_machine(top);
    } else {
      add_graph(top, asset);
    }
    if (too_large_) program_ = {};
    program_.asset = asset.id;
    program_.name = asset.title();
    return std::make_shared<Program>(std::move(program_));
  }

 private:
  std::uint32_t add_slot(Value first, std::string key) {
    program_.slots.push_back(std::move(first));
    program_.slot_keys.push_back(std::move(key));
    return static_cast<std::uint32_t>(program_.slots.size() - 1);
  }

  void declare(Use& use, const Node* nested) {
    for (const Record* record : graphs::parts_of(*use.asset, "variable")) {
      const Variable* variable = variables_.declared(record->id);
      if (variable == nullptr) continue;
      if (variable->scope != Variable::Scope::behaviour) {
        if (variable->exposed) program_.shared_settings.push_back(variable);
        continue;
      }
      Local local{*variable, add_slot({}, use.path + record->id.text()), nested != nullptr};
      if (const auto port = nested != nullptr ? nested->input(record->id.text()) : std::nullopt)
        local.declared.initial = nested->constant(*port);
      use.locals[variable] = local.slot;
      program_.locals.push_back(std::move(local));
    }
  }

  void add_machine(const Use& top) {
    const graphs::Machine machine = graphs::read_machine(model_, *top.asset);
    const Text scope = top.asset->get(props::machine_scope);
    if (scope != "instance") program_.scope = scope == "scene" ? Variable::Scope::scene : Variable::Scope::run;
    program_.start = machine.start;
    for (const Record* state : machine.states) {
      Use use = top;
      use.state = static_cast<std::uint32_t>(program_.states.size());
      program_.states.push_back({state->id, std::string(state->title())});
      add_graph(use, *state);
    }
    for (const graphs::Transition& one : machine.transitions) {
      const Variable* variable = one.variable != nullptr ? variables_.declared(one.variable->id) : nullptr;
      program_.transitions.push_back(
          {one.from.value_or(nowhere), one.to, one.message, one.after, variable, std::string(one.test), one.value});
      if (!one.message.empty()) program_.messages.insert(one.message);
    }
    // A transition is left out while its variable is gone, so it is read again when that may have come back.
    for (const Record* asset : model_.listed(Family::asset)) {
      if (asset->is("variables")) program_.depends_on.insert(asset->id);
    }
  }

  const graphs::Graph& read(const Record& record) {
    const auto [entry, fresh] = graphs_.try_emplace(record.id);
    if (!fresh) return entry->second;
    entry->second = graphs::read_graph(model_, behaviour_nodes(), record);
    program_.depends_on.insert(entry->second.depends_on.begin(), entry->second.depends_on.end());
    for (const Node& node : entry->second.nodes) {
      if (!node.broken) continue;
      const std::string_view why = node.problems.empty() ? std::string_view{} : node.problems.front();
      world_.log({.level = LogLine::Level::warning,
                  .text = fmt::format("A node in {} is left out. {}", in_quotes(record.title()), why),
                  .node = node.record->id});
    }
    return entry->second;
  }

  void add_graph(Use& use, const Record& record) {
    use.graph = &read(record);
    const std::vector<Node>& nodes = use.graph->nodes;
    use.ops.assign(nodes.size(), nowhere);
    use.exits.resize(nodes.size());
    std::vector<bool> entered(nodes.size());
    for (const Node& node : nodes) {
      for (const auto& target : node.targets) {
        if (target) entered[target->node] = true;
      }
    }
    std::uint32_t first_exit = nowhere;
    for (std::size_t at = 0; at < nodes.size() && has_room(use, nodes[at]); ++at) {
      const Node& node = nodes[at];
      if (node.broken || is(node, known::inputs)) continue;
      if (is(node, known::nested)) {
        add_nested(use, at, entered[at]);
      } else if (is(node, known::outputs)) {
        use.ops[at] = add_op(use, node, node.inputs, node.pure(), node.pure() ? nowhere : first_exit);
        if (first_exit == nowhere) first_exit = use.ops[at];
      } else {
        use.ops[at] = add_op(use, node, node.outputs, node.pure());
      }
    }
    for (std::size_t at = 0; at < nodes.size() && !too_large_; ++at) wire(use, at);
  }

  bool has_room(const Use& use, const Node& node) {
    if (!too_large_ && (++spent_ + program_.locals.size() > room_ || use.depth > most::nesting)) {
      too_large_ = true;
      world_.halt({.text = fmt::format("{} is too large with its nested graphs written out. The limits are {} nodes in "
                                       "all running graphs, and {} graphs within each other.",
                                       in_quotes(use.asset->title()), most::nodes, most::nesting),
                   .node = node.record->id});
    }
    return !too_large_;
  }

  /// A nested node takes its inputs as control enters it. If control never does, they are read whenever they are
  /// needed.
  void add_nested(Use& use, std::size_t at, bool entered) {
    const Node& node = use.graph->nodes[at];
    const Json& named = node.constant(node.input("graph").value_or(0));
    const Record* graph = named.is_string() ? model_.find_live(RecordId(named.get_string())) : nullptr;
    if (graph == nullptr || !graph->is("graph")) return;
    use.ops[at] = add_op(use, node, node.inputs, !entered);
    program_.ops.back().origins.front().has_outputs = false;
    program_.graphs.insert(graph->id);

    Use inner{.asset = graph,
              .path = fmt::format("{}{}/", use.path, node.record->id),
              .depth = use.depth + 1,
              .state = use.state,
              .entrance = use.ops[at]};
    declare(inner, &node);
    add_graph(inner, *graph);
    for (std::size_t within = 0; within < inner.ops.size(); ++within) {
      if (inner.ops[within] == nowhere || !is(inner.graph->nodes[within], known::outputs)) continue;
      use.exits[at].push_back(inner.ops[within]);
      std::vector<Origin>& origins = program_.ops[inner.ops[within]].origins;
      origins.front().has_outputs = false;
      origins.push_back({use.asset->id, node.record->id});
    }
  }

  Inlet inlet_of(const Node& node, std::uint32_t at) const {
    const Port& port = node.inputs[at];
    Inlet inlet{.hash = PortKey::of(port.key), .type = port.type, .key = port.key};
    if (port.is_flow()) {
      inlet.from = Inlet::From::control;
    } else if (port.type.is(Sort::object) && node.constant(at).is_null()) {
      inlet.from = Inlet::From::self;
    } else {
      inlet.constant = graphs::value_from(model_, port.type, node.constant(at), [&](const RecordId&) {
        inlet.from = Inlet::From::stored;
        return std::uint64_t{0};
      });
      if (inlet.from == Inlet::From::stored) inlet.stored = node.constant(at);
    }
    return inlet;
  }

  /// With `twin`, its outputs are that Op's slots.
  std::uint32_t add_op(const Use& use, const Node& node, const std::vector<Port>& outputs, bool pure,
                       std::uint32_t twin = nowhere) {
    const auto& definition = static_cast<const Definition&>(*node.kind);
    const auto number = static_cast<std::uint32_t>(program_.ops.size());
    Op op{.run = definition.run,
          .pure = pure,
          .event = definition.event != Event::none,
          .state = use.state,
          .key = use.path + node.record->id.text(),
          .title = fmt::format("{} in {}", in_quotes(node.title), in_quotes(use.asset->title())),
          .origins = {{use.asset->id, node.record->id}}};
    for (std::uint32_t at = 0; at < node.inputs.size(); ++at) op.inputs.push_back(inlet_of(node, at));
    for (std::uint32_t at = 0; at < outputs.size(); ++at) {
      const Port& port = outputs[at];
      Outlet& outlet = op.outputs.emplace_back(Outlet{.hash = PortKey::of(port.key), .key = port.key});
      if (port.is_flow()) {
        if (port.key == "then") op.then = at;
        continue;
      }
      op.first_value = std::min(op.first_value, at);
      outlet.zero = graphs::value_from(model_, port.type, nullptr);
      if (twin != nowhere) {
        outlet.index = program_.ops[twin].outputs[at].index;
      } else if (pure) {
        outlet.index = static_cast<std::uint32_t>(program_.results.size());
        program_.results.emplace_back();
      } else {
        outlet.index = add_slot(outlet.zero, fmt::format("{}.{}", op.key, port.key));
      }
    }
    if (definition.remembers) op.memory = add_slot({}, op.key);
    if (const Inlet* variable = keyed(op.inputs, "variable"))
      op.variable = variables_.declared(variable->constant.id());
    if (const auto local = use.locals.find(op.variable); local != use.locals.end()) op.local = local->second;
    if (op.event) {
      program_.events[std::to_underlying(definition.event)].push_back(number);
      program_.listens |= 1U << std::to_underlying(definition.event);
      if (definition.event == Event::message) program_.messages.insert(keyed(op.inputs, "message")->constant.text());
    }
    program_.ops.push_back(std::move(op));
    return number;
  }

  void connect(const Use& use, Inlet& inlet, End source) {
    const Node& node = use.graph->nodes[source.node];
    const Port& port = node.outputs[source.port];
    std::uint32_t from = use.ops[source.node];
    if (is(node, known::nested)) from = use.exits[source.node].empty() ? nowhere : use.exits[source.node].front();
    if (is(node, known::inputs)) from = use.entrance;
    inlet.converts = port.type != inlet.type;
    const Outlet* outlet = from != nowhere ? keyed(program_.ops[from].outputs, port.key) : nullptr;
    if (outlet == nullptr) {
      const bool self = is(node, known::inputs) && port.type.is(Sort::object);
      inlet.from = self ? Inlet::From::self : Inlet::From::constant;
      inlet.constant = graphs::value_from(model_, port.type, port.initial);
      return;
    }
    inlet.from = program_.ops[from].pure ? Inlet::From::result : Inlet::From::slot;
    inlet.op = from;
    inlet.index = outlet->index;
    // The events of a nested graph may read its inputs before control has entered it.
    if (from == use.entrance && inlet.from == Inlet::From::slot)
      program_.slots[outlet->index] = keyed(program_.ops[from].inputs, port.key)->constant;
  }

  void wire(const Use& use, std::size_t at) {
    const Node& node = use.graph->nodes[at];
    const std::uint32_t own = use.ops[at];
    for (std::size_t port = 0; port < node.inputs.size() && own != nowhere; ++port) {
      if (node.sources[port]) connect(use, program_.ops[own].inputs[port], *node.sources[port]);
    }
    std::vector<std::uint32_t> leaving{own};
    if (is(node, known::nested)) leaving = use.exits[at];
    if (is(node, known::inputs) && use.entrance != nowhere) {
      leaving = {use.entrance};
      program_.ops[use.entrance].origins.push_back({use.asset->id, node.record->id});
    }
    for (const std::uint32_t op : leaving) {
      for (std::size_t port = 0; port < node.outputs.size() && op != nowhere; ++port) {
        const std::optional<End>& target = node.targets[port];
        Outlet* outlet = keyed(program_.ops[op].outputs, node.outputs[port].key);
        if (target && outlet != nullptr && outlet->target.op == nowhere)
          outlet->target = {use.ops[target->node], target->port};
      }
    }
  }

  World& world_;
  const Model& model_;
  Variables& variables_;
  std::size_t room_;
  std::size_t spent_ = 0;
  bool too_large_ = false;
  std::unordered_map<RecordId, graphs::Graph> graphs_;
  Program program_;
};

}  // namespace

std::uint32_t Program::state_index(const RecordId& id) const {
  const auto found = std::ranges::find(states, id, &StateEntry::id);
  return found != states.end() ? static_cast<std::uint32_t>(found - states.begin()) : nowhere;
}

const std::vector<std::uint32_t>& Program::slots_after(std::uint32_t event) {
  const auto [entry, fresh] = slots_after_.try_emplace(event);
  if (!fresh) return entry->second;
  std::vector<std::uint32_t> open{event};
  std::unordered_set<std::uint32_t> seen{event};
  while (!open.empty()) {
    const Op& op = ops[open.back()];
    open.pop_back();
    for (const Outlet& outlet : op.outputs) {
      if (outlet.index != nowhere) entry->second.push_back(outlet.index);
      if (outlet.target.op != nowhere && seen.insert(outlet.target.op).second) open.push_back(outlet.target.op);
    }
  }
  return entry->second;
}

std::shared_ptr<Program> compile(World& world, Variables& variables, const Record& asset, std::size_t room) {
  return Compiler(world, variables, room).compile(asset);
}

}  // namespace troupe::runtime

#include "core/runtime/behaviours/problems.hpp"

#include "core/art/effects/formula.hpp"
#include "core/base/text.hpp"
#include "core/document/drawn_assets.hpp"
#include "core/graphs/graph.hpp"
#include "core/graphs/shapes.hpp"
#include "core/runtime/input.hpp"
#include "core/runtime/nodes/table.hpp"
#include "core/schema/graph_properties.hpp"

namespace troupe {
namespace {

using namespace graphs;

class Findings {
 public:
  explicit Findings(const Model& model) : model_(model) {}

  void of_nodes(const Record& holder) {
    for (const Graph graph = read_graph(model_, runtime::nodes_for(holder), holder); const Node& node : graph.nodes) {
      std::vector<std::string> problems = node.problems;
      for (std::uint32_t input = 0; input < node.inputs.size(); ++input) {
        if (node.inputs[input].names == Names::action && !node.sources[input])
          check_action(read(&node.constant(input), Property<Text>{}), problems);
      }
      for (const std::string& problem : problems) {
        found.push_back({node.record->id, fmt::format("The node {} in {}: {}", in_quotes(node.title),
                                                      in_quotes(holder.title()), problem)});
      }
    }
  }

  void of_behaviour(const Record& behaviour) {
    if (!behaviour.get(props::behaviour_graph)) return say(behaviour, "has no graph, so it does nothing");
    for (const auto& [key, value] : behaviour.values) {
      const Record* variable =
          key.starts_with(value_prefix) ? model_.find_live(RecordId(key.substr(value_prefix.size()))) : nullptr;
      if (variable == nullptr || variable->place.parent != behaviour.get(props::behaviour_graph)) continue;
      check_value(behaviour, port_of(*variable), value);
    }
  }

  /// Of a graph, a machine, a struct or a `variables` asset.
  void of_parts(const Record& holder) {
    std::set<std::tuple<const Kind*, Text, Text>> names;
    for (const Record* part : holder.children) {
      if (part->is("transition")) of_transition(*part);
      if (!part->is("variable") && !part->is("field") && !part->is("port") && !part->is("state")) continue;
      if (!names.emplace(part->kind, part->get(props::port_side), part->title()).second)
        say(*part, fmt::format("is the name of another {} of {} too", part->kind->name, in_quotes(holder.title())));
      if (!part->is("state")) of_declaration(*part);
    }
    if (holder.is("machine") && parts_of(holder, "state").empty()) say(holder, "has no state");
  }

  std::vector<GraphProblem> found;

 private:
  void say(const Record& record, std::string_view what) {
    found.push_back({record.id, fmt::format("{} {}.", in_quotes(record.title()), what)});
  }

  void check_action(std::string_view name, std::vector<std::string>& problems) {
    if (bindings_.empty()) bindings_ = runtime::bindings_of(model_);
    if (name.empty() || std::ranges::contains(bindings_, name, &runtime::Binding::action)) return;
    problems.push_back(fmt::format("{} is not an input action of this project, so it is never down.", in_quotes(name)));
  }

  void check_value(const Record& record, const Port& port, const Json& value) {
    const bool names_one = port.type.is(Sort::asset) && value.is_string();
    if (!accepts(port, value)) {
      say(record, fmt::format("has {} as its {}, which is not {}, so the default is used",
                              printable(to_text(value), 60), in_quotes(port.word()), a_type(model_, port.type)));
    } else if (names_one && model_.find_live(RecordId(value.get_string())) == nullptr) {
      say(record, fmt::format("has a {} that is deleted or missing", in_quotes(port.word())));
    }
  }

  void of_declaration(const Record& declared) {
    const Type type = type_of(declared);
    if (type.sort == Sort::structure && !type.structure) say(declared, "does not say which struct it is");
    if (type.is(Sort::structure) && type.structure == declared.parent->id)
      say(declared, "holds the struct that it is a field of. Make it a list");
    if (const Json* value = declared.values.if_contains(value_key); value != nullptr && !type.is(Sort::flow))
      check_value(declared, {std::string(value_key), type}, *value);
    const bool lasts = declared.parent->is("variables") && declared.parent->get(props::variables_scope) == "run";
    if (declared.get(props::saved) && !lasts)
      say(declared, "is not saved, since it is not among variables that live by run");
  }

  void of_transition(const Record& transition) {
    const auto report = [&](std::string_view what) {
      found.push_back(
          {transition.id, fmt::format("A transition of {} {}.", in_quotes(transition.parent->title()), what)});
    };
    if (!transition.get(props::to_state)) report("leads to no state");
    for (const RecordId& id : {transition.get(props::from_state), transition.get(props::to_state)}) {
      const Record* state = model_.find_live(id);
      if (state != nullptr && state->parent != transition.parent) report("names a state of another machine");
    }
    const Record* variable = model_.find_live(transition.get(props::when_variable));
    const Json* value = transition.values.if_contains(value_key);
    if (variable != nullptr && value != nullptr)
      check_value(transition, {std::string(value_key), type_of(*variable)}, *value);
  }

  const Model& model_;
  std::vector<runtime::Binding> bindings_;
};

}  // namespace

std::vector<GraphProblem> graph_problems(const Model& model, const Record& record) {
  Findings findings(model);
  if (record.is("behaviour")) findings.of_behaviour(record);
  if (record.is("graph") || record.is("machine") || record.is("struct") || record.is("variables") || is_effect(record))
    findings.of_parts(record);
  if (record.is("graph") || record.is("state") || is_effect(record)) findings.of_nodes(record);
  if (const auto compiled = is_effect(record) && findings.found.empty() ? art::compile(model, record) : art::Formula();
      !compiled)
    return {{record.id, fmt::format("{} does nothing. {}", in_quotes(record.title()), compiled.error().message)}};
  return std::move(findings.found);
}

}  // namespace troupe

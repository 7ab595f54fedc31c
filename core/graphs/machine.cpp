#include "core/graphs/machine.hpp"

#include <fmt/ranges.h>

#include "core/graphs/value.hpp"
#include "core/schema/graph_properties.hpp"

namespace troupe::graphs {

Machine read_machine(const Model& model, const Record& record) {
  Machine machine{.record = &record, .states = parts_of(record, "state")};
  std::unordered_map<RecordId, std::uint32_t> index;
  for (std::uint32_t i = 0; i < machine.states.size(); ++i) index.emplace(machine.states[i]->id, i);
  if (const auto start = index.find(record.get(props::start_state)); start != index.end())
    machine.start = start->second;
  for (const Record* stored : parts_of(record, "transition")) {
    const auto from = index.find(stored->get(props::from_state));
    const auto to = index.find(stored->get(props::to_state));
    const Record* variable = model.find_live(stored->get(props::when_variable));
    if (to == index.end() || (from == index.end() && stored->get(props::from_state))) continue;
    if (stored->get(props::when_variable) && (variable == nullptr || !variable->is("variable"))) continue;
    const Json* value = stored->values.if_contains(value_key);
    Transition transition{.record = stored,
                          .from = from != index.end() ? std::optional(from->second) : std::nullopt,
                          .to = to->second,
                          .message = std::string(stored->get(props::on_message)),
                          .after = stored->get(props::after_seconds),
                          .variable = variable,
                          .test = stored->get(props::when_test)};
    if (value != nullptr) {
      transition.value = *value;
    } else if (variable != nullptr && type_of(*variable).is(Sort::flag)) {
      transition.value = true;
    }
    machine.transitions.push_back(std::move(transition));
  }
  return machine;
}

std::string condition_text(const Model& model, const Transition& transition) {
  std::vector<std::string> parts;
  if (!transition.message.empty()) parts.push_back("on " + to_text(Json(transition.message)));
  if (transition.after > 0) parts.push_back("after " + to_text(transition.after));
  if (transition.variable != nullptr) {
    const Value value = value_from(model, type_of(*transition.variable), transition.value);
    parts.push_back(fmt::format("when {}", transition.variable->title()));
    if (transition.test != "==" || transition.value != true)
      parts.push_back(fmt::format("{} {}", transition.test, to_text(shown_json(model, value))));
  }
  return fmt::format("{}", fmt::join(parts, " "));
}

}  // namespace troupe::graphs

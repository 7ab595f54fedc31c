// A state machine as it is stored. Each state holds a graph of its own, which runs while that state is the current one.
#pragma once

#include "core/graphs/type.hpp"

namespace troupe::graphs {

/// It is taken once all that it asks for holds: its message, its time and its test.
struct Transition {
  const Record* record = nullptr;
  /// Among `Machine::states`. With no `from`, it leaves any state but `to`.
  std::optional<std::uint32_t> from;
  std::uint32_t to = 0;
  std::string message;
  double after = 0;
  /// Null for no test. Else: `passes(its value, test, value_from(model, type_of(*variable), value))`.
  const Record* variable = nullptr;
  std::string_view test;
  Json value;
};

struct Machine {
  const Record* record = nullptr;
  /// For `read_graph`.
  std::vector<const Record*> states;
  std::uint32_t start = 0;
  /// In the order in which they are tried. Those that name a state or a variable that is gone are left out.
  std::vector<Transition> transitions;
};

Machine read_machine(const Model& model, const Record& machine);

/// What it waits for, as in `on "hit" after 2 when health <= 0`; empty if nothing.
std::string condition_text(const Model& model, const Transition& transition);

}  // namespace troupe::graphs

// State machines: who shares a current state, and how it changes.
#include "core/runtime/behaviours/engine.hpp"
#include "core/runtime/world.hpp"
#include "core/schema/graph_properties.hpp"

namespace troupe::runtime {

void Engine::join_machine(Runner& runner) {
  const std::shared_ptr<Program>& program = runner.program;
  if (program->states.empty()) return;
  std::shared_ptr<MachineRun> own;
  const Serial holder = program->scope == Variable::Scope::scene ? runner.self->scene->root->serial : Serial::none;
  auto& machine = program->scope == Variable::Scope::behaviour ? own : shared_machines_[{holder, program->asset}];
  if (!machine) {
    machine = std::make_shared<MachineRun>();
    machine->program = program;
    machine->state = program->start;
    machine->entered_at = world_.steps();
    for (const Variable* variable : program->shared_settings) {
      if (!variable->saved) variables_.at(*variable, *runner.self) = first_value(runner, *variable, false);
    }
  }
  follow_machine(*machine, program);
  machine->members.push_back(&runner);
  runner.machine = machine;
}

void Engine::leave_machine(Runner& runner) {
  if (runner.machine) std::erase(runner.machine->members, &runner);
  runner.machine.reset();
}

void Engine::follow_machine(MachineRun& machine, const std::shared_ptr<Program>& program) {
  if (machine.program == program) return;
  const std::uint32_t same = program->state_index(machine.program->states[machine.state].id);
  machine.program = program;
  machine.state = same != nowhere ? same : program->start;
  if (same != nowhere) return;
  // Its state was deleted, so it starts again.
  machine.seconds = 0;
  for (Runner* member : machine.members) {
    member->started = false;
    starting_.push_back(member);
  }
}

void Engine::step_machines() {
  for (std::size_t next = 0, count = runners_.size(); next < count && !stopped_; ++next) {
    Runner& runner = *runners_[next];
    if (!runner.machine || !runner.active() || !runs(runner)) continue;
    MachineRun& machine = *runner.machine;
    if (std::exchange(machine.tried_at, world_.steps()) == world_.steps()) continue;
    if (machine.entered_at != world_.steps()) machine.seconds += world_.delta();
    try_transitions(runner, nullptr);
  }
  settle();
}

void Engine::try_transitions(Runner& runner, const std::string* message) {
  MachineRun& machine = *runner.machine;
  work_ += machine.program->transitions.size();
  for (const TransitionEntry& transition : machine.program->transitions) {
    if (transition.from == nowhere ? transition.to == machine.state : transition.from != machine.state) continue;
    if (message != nullptr ? transition.message != *message : !transition.message.empty()) continue;
    if (machine.seconds + 1e-9 < transition.after) continue;
    if (const Variable* variable = transition.variable) {
      const Value* held = find_variable(*variable, *runner.self, &runner);
      const Value wanted =
          graphs::value_from(world_.model(), variable->type, transition.value, things_.object_of(*runner.behaviour));
      if (held == nullptr || !graphs::passes(*held, transition.test, wanted)) continue;
    }
    change_state(machine, transition.to);
    return;
  }
}

void Engine::change_state(MachineRun& machine, std::uint32_t state) {
  const std::shared_ptr<Program> program = machine.program;
  const std::uint32_t left = machine.state;
  // A copy, since a behaviour may spawn another that shares the machine.
  const std::vector<Runner*> members = machine.members;
  for (Runner* member : members) {
    if (member->active()) fire(*member, Event::exit, {.name = program->states[state].name});
  }
  machine.previous = program->states[left].id;
  machine.state = state;
  machine.seconds = 0;
  machine.entered_at = world_.steps();
  for (Runner* member : members) {
    member->sleepers.clear();
    for (const Op& op : program->ops) {
      if (op.state == left && op.memory != nowhere) member->slots[op.memory] = {};
    }
    work_ += 1 + program->ops.size() / 16;
  }
  for (Runner* member : members) {
    if (!member->active()) continue;
    fire(*member, Event::start);
    fire(*member, Event::enter, {.name = program->states[left].name});
  }
}

}  // namespace troupe::runtime

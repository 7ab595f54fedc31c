// Behaviours as they come, go and are edited.
#include "core/runtime/behaviours/engine.hpp"

#include "core/base/text.hpp"
#include "core/runtime/behaviours/limits.hpp"
#include "core/runtime/world.hpp"
#include "core/schema/drawing_properties.hpp"
#include "core/schema/graph_properties.hpp"

namespace troupe::runtime {
namespace {

const Json* exposed_value(const Object& behaviour, const Variable& variable) {
  if (!variable.exposed) return nullptr;
  return behaviour.record->values.if_contains(fmt::format("{}{}", value_prefix, variable.id));
}

/// For each of `before`, the place of its key among `after`, or `nowhere`.
template <class Items, class Key>
std::vector<std::uint32_t> places(const Items& before, const Items& after, Key key) {
  std::unordered_map<std::string_view, std::uint32_t> index;
  for (std::uint32_t at = 0; at < after.size(); ++at) index.emplace(std::invoke(key, after[at]), at);
  std::vector<std::uint32_t> found;
  for (const auto& item : before) {
    const auto place = index.find(std::invoke(key, item));
    found.push_back(place != index.end() ? place->second : nowhere);
  }
  return found;
}

/// Returns false if a node that it waits at is gone.
bool renumber(Sleeper& sleeper, std::span<const std::uint32_t> ops, std::span<const std::uint32_t> slots) {
  sleeper.event = ops[sleeper.event];
  for (Frame& frame : sleeper.frames) frame.op = ops[frame.op];
  for (auto& [slot, value] : sleeper.kept) slot = slots[slot];
  std::erase_if(sleeper.kept, [](const auto& kept) { return kept.first == nowhere; });
  return sleeper.event != nowhere && !std::ranges::contains(sleeper.frames, nowhere, &Frame::op);
}

}  // namespace

std::shared_ptr<Program> Engine::program_of(const RecordId& graph) {
  if (const auto found = programs_.find(graph); found != programs_.end()) return found->second;
  const Record* asset = world_.model().find_live(graph);
  if (asset == nullptr || !(asset->is("graph") || asset->is("machine"))) {
    // An empty one stands in, so that the behaviour takes up the graph if an undo brings it back.
    auto nothing = std::make_shared<Program>();
    nothing->asset = graph;
    return programs_[graph] = nothing;
  }
  std::size_t room = most::nodes;
  for (const auto& [id, program] : programs_) room -= std::min(room, program->ops.size());
  return programs_[graph] = compile(world_, variables_, *asset, room);
}

Value Engine::first_value(const Runner& runner, const Variable& variable, bool nested) const {
  const Json* own = nested ? nullptr : exposed_value(*runner.behaviour, variable);
  return graphs::value_from(world_.model(), variable.type, own != nullptr ? *own : variable.initial,
                            things_.object_of(*runner.behaviour));
}

void Engine::hire(Object& behaviour) {
  const RecordId graph = behaviour.get(props::behaviour_graph);
  if (!graph || behaviour.parent == nullptr || world_.halted()) return;
  Runner& runner = *runners_.emplace_back(std::make_unique<Runner>());
  runner.enabled = behaviour.get(props::behaviour_enabled);
  runner.self = &things_.subject(*behaviour.parent);
  runner.behaviour = &behaviour;
  runner.program = program_of(graph);
  runner.slots = runner.program->slots;
  std::size_t weight = runner.slots.size();
  for (const Local& local : runner.program->locals) {
    runner.slots[local.slot] = first_value(runner, local.declared, local.nested);
    weight += runner.slots[local.slot].weight();
  }
  by_behaviour_[behaviour.serial] = &runner;
  enlist(runner);
  join_machine(runner);
  starting_.push_back(&runner);
  work_ += weight / 8;
  if (!has_room(weight)) {
    world_.halt({.text = fmt::format("With one more {}, behaviours hold more than the limit of {} values.",
                                     in_quotes(runner.program->name), most::weight),
                 .object = runner.self->id()});
  }
}

void Engine::enlist(Runner& runner) {
  by_self_[runner.self->serial].push_back(&runner);
  for (const std::string& message : runner.program->messages) by_message_[message].push_back(&runner);
  listens_ |= runner.program->listens;
}

void Engine::retire(Runner& runner) {
  runner.retired = any_retired_ = true;
  runner.update_listens();
  by_behaviour_.erase(runner.behaviour->serial);
}

/// Only while nothing runs.
void Engine::sweep() {
  if (!std::exchange(any_retired_, false)) return;
  const auto retired = [](const auto& runner) { return runner->retired; };
  for (auto& [name, listeners] : by_message_) std::erase_if(listeners, retired);
  std::erase_if(starting_, retired);
  std::unordered_set<MachineRun*> machines;
  for (const auto& runner : runners_) {
    if (!runner->retired) continue;
    if (runner->machine && machines.insert(runner->machine.get()).second)
      std::erase_if(runner->machine->members, retired);
    if (const auto others = by_self_.find(runner->self->serial); others != by_self_.end()) {
      std::erase_if(others->second, retired);
      if (others->second.empty()) by_self_.erase(others);
    }
    if (runner.get() == watched_runner_) watched_runner_ = nullptr;
  }
  std::erase_if(runners_, retired);
}

std::span<Runner* const> Engine::runners_of(const Object& object) const {
  const auto found = by_self_.find(object.serial);
  return found != by_self_.end() ? std::span<Runner* const>(found->second) : std::span<Runner* const>{};
}

void Engine::added(std::span<Object* const> objects) {
  if (!std::exchange(read_variables_, true)) variables_.refresh();
  things_.added(objects);
  // An edit may have given an instance the single object that its behaviours act on.
  if (Object* above = objects.front()->parent; above != nullptr && &things_.subject(*above) != above) rebind(*above);
  for (Object* object : objects) {
    if (object->is("behaviour")) hire(*object);
  }
}

void Engine::removed(std::span<Object* const> objects) {
  for (const Object* object : objects) {
    if (const auto found = by_behaviour_.find(object->serial); found != by_behaviour_.end()) retire(*found->second);
    variables_.forget(object->serial);
    if (object->parent == nullptr)
      std::erase_if(shared_machines_, [&](const auto& entry) { return entry.first.first == object->serial; });
  }
  sweep();
  things_.removed(objects);
  // A behaviour on an instance outlives the single object that was in it.
  for (const Object* object : objects) rebind(*object);
}

/// Lets the behaviours that act on `former` act on what their parents stand for now.
void Engine::rebind(const Object& former) {
  if (!by_self_.contains(former.serial)) return;
  const auto moved = by_self_.extract(former.serial);
  for (Runner* runner : moved.mapped()) {
    runner->self = &things_.subject(*runner->behaviour->parent);
    by_self_[runner->self->serial].push_back(runner);
  }
}

void Engine::rehomed(std::span<Object* const> objects) {
  for (const Object* object : objects) {
    const auto found = by_behaviour_.find(object->serial);
    if (found == by_behaviour_.end() || found->second->program->scope != Variable::Scope::scene) continue;
    Runner& runner = *found->second;
    leave_machine(runner);
    join_machine(runner);
    runner.sleepers.clear();
    runner.started = false;
    runner.update_listens();
    starting_.push_back(&runner);
  }
}

void Engine::changed(Object& object, std::string_view key) {
  if (key == props::name.key || key == props::class_name.key) things_.forget_names();
  if (!object.is("behaviour")) return;
  const auto found = by_behaviour_.find(object.serial);
  Runner* runner = found != by_behaviour_.end() ? found->second : nullptr;
  if (key == props::behaviour_graph.key) {
    if (runner != nullptr) retire(*runner);
    things_.forget_names();
    hire(object);
    return;
  }
  if (runner == nullptr) return;
  if (key == props::behaviour_enabled.key) {
    runner->enabled = object.get(props::behaviour_enabled);
    runner->update_listens();
    if (runner->enabled && !runner->started) starting_.push_back(runner);
  } else if (key.starts_with(value_prefix)) {
    const Variable* variable = variables_.declared(RecordId(key.substr(value_prefix.size())));
    Value* held = variable != nullptr && variable->exposed ? find_variable(*variable, *runner->self, runner) : nullptr;
    if (held != nullptr) *held = first_value(*runner, *variable, false);
  }
}

void Engine::assets_changed(std::span<const RecordId> assets) {
  variables_.refresh();
  things_.forget_names();
  things_.tilesets().refresh(world_.model());
  sweep();
  const auto stale = [&](const auto& entry) {
    return std::ranges::any_of(
        assets, [&](const RecordId& id) { return id == entry.first || entry.second->depends_on.contains(id); });
  };
  if (std::erase_if(programs_, stale) == 0) return;

  std::vector<std::vector<Runner*>> groups;
  std::unordered_map<const Program*, std::size_t> group_of;
  for (const auto& runner : runners_) {
    if (programs_.contains(runner->program->asset)) continue;
    const auto [entry, fresh] = group_of.try_emplace(runner->program.get(), groups.size());
    if (fresh) groups.emplace_back();
    groups[entry->second].push_back(runner.get());
  }
  for (const auto& group : groups) migrate(group, program_of(group.front()->program->asset));

  by_self_.clear();
  by_message_.clear();
  for (const auto& runner : runners_) enlist(*runner);
  traces_.clear();
}

void Engine::migrate(std::span<Runner* const> runners, const std::shared_ptr<Program>& program) {
  const std::shared_ptr<Program> old = runners.front()->program;
  const auto ops = places(old->ops, program->ops, &Op::key);
  const auto slots = places(old->slot_keys, program->slot_keys, std::identity{});
  std::unordered_map<std::uint32_t, const Local*> old_locals;
  for (const Local& local : old->locals) old_locals[slots[local.slot]] = &local;

  for (Runner* runner : runners) {
    std::vector<Value> held = std::exchange(runner->slots, program->slots);
    for (std::size_t at = 0; at < held.size(); ++at) {
      if (slots[at] != nowhere) runner->slots[slots[at]] = std::move(held[at]);
    }
    for (const Local& local : program->locals) {
      Value& value = runner->slots[local.slot];
      const auto was = old_locals.find(local.slot);
      if (was == old_locals.end()) {
        value = first_value(*runner, local.declared, local.nested);
        continue;
      }
      const auto as_given = [&](Variable variable) {
        if (const Json* own = local.nested ? nullptr : exposed_value(*runner->behaviour, variable))
          variable.initial = *own;
        return variable;
      };
      value = carried_over(world_, things_, *runner->behaviour, value, as_given(was->second->declared),
                           as_given(local.declared));
    }
    std::vector<Sleeper> sleepers = std::exchange(runner->sleepers, {});
    for (Sleeper& sleeper : sleepers) {
      if (renumber(sleeper, ops, slots)) runner->sleepers.push_back(std::move(sleeper));
    }
    runner->program = program;
    if (runner->machine && program->scope == old->scope && !program->states.empty()) {
      follow_machine(*runner->machine, program);
    } else if (runner->machine || !program->states.empty() || old->ops.empty()) {
      // It had nothing to run until now, or its machine is another, so it starts afresh.
      leave_machine(*runner);
      join_machine(*runner);
      runner->sleepers.clear();
      runner->started = false;
      starting_.push_back(runner);
    }
    runner->update_listens();
  }
}

Value* Engine::find_variable(const Variable& variable, Object& object, Runner* asking) {
  if (variable.scope != Variable::Scope::behaviour) return &variables_.at(variable, object);
  const auto among = [&](Runner& runner) -> Value* {
    for (const Local& local : runner.program->locals) {
      if (local.declared.number == variable.number) return &runner.slots[local.slot];
    }
    return nullptr;
  };
  if (Value* own = asking != nullptr && asking->self == &object ? among(*asking) : nullptr) return own;
  for (Runner* runner : runners_of(object)) {
    if (Value* found = runner->retired ? nullptr : among(*runner)) return found;
  }
  return nullptr;
}

const Variable* Engine::variable_named(const Object& object, std::string_view name) const {
  for (const Runner* runner : runners_of(object)) {
    for (const Local& local : runner->program->locals) {
      if (!runner->retired && local.declared.name == name) return &variables_.all()[local.declared.number];
    }
  }
  const Variable* narrowest = nullptr;
  for (const Variable& variable : variables_.all()) {
    if (!variable.live || variable.scope == Variable::Scope::behaviour || variable.name != name) continue;
    if (narrowest == nullptr || variable.scope < narrowest->scope) narrowest = &variable;
  }
  return narrowest;
}

void Engine::hash(StateHash& hash) const {
  ValueHasher values;
  for (const auto& [key, value] : variables_.held()) values.add(hash, value);
  for (const auto& runner : runners_) {
    if (runner->retired) continue;
    for (const Value& value : runner->slots) values.add(hash, value);
    for (const Sleeper& sleeper : runner->sleepers) {
      hash.add(sleeper.seconds);
      for (const Frame& frame : sleeper.frames) hash.add(frame.elapsed), hash.add(std::uint64_t{frame.op});
    }
    if (runner->machine) hash.add(Vec2{static_cast<double>(runner->machine->state), runner->machine->seconds});
  }
}

}  // namespace troupe::runtime

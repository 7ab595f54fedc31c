#include "core/runtime/behaviours/variables.hpp"

#include "core/runtime/scenes.hpp"
#include "core/runtime/world.hpp"
#include "core/schema/graph_properties.hpp"

namespace troupe::runtime {
namespace {

using graphs::Sort;
using graphs::Value;

Variable::Scope scope_in(const Record& holder) {
  using enum Variable::Scope;
  if (holder.is("graph")) return behaviour;
  const bool machine = holder.is("machine");
  const Text scope = holder.get(machine ? props::machine_scope : props::variables_scope);
  if (scope == "instance") return machine ? behaviour : object;
  return scope == "scene" ? scene : run;
}

}  // namespace

Value carried_over(World& world, const Things& things, const Object& from, const Value& held, const Variable& before,
                   const Variable& after) {
  const auto first = [&](const Variable& variable) {
    return graphs::value_from(world.model(), variable.type, variable.initial, things.object_of(from));
  };
  if (before.initial != after.initial && (after.exposed || held == first(before))) return first(after);
  if (before.type != after.type) return graphs::converted(world.model(), held, after.type, things.id_of());
  return held;
}

const void* content_of(const Value& value) {
  if (value.is(Sort::list)) return value.items().data();
  if (value.is(Sort::structure)) return &value.fields();
  return value.is(Sort::text) ? &value.text() : nullptr;
}

void ValueHasher::add(StateHash& hash, const Value& value) {
  if (value.weight() < 64 || content_of(value) == nullptr) return add_content(hash, value);
  if (!digests_.contains(content_of(value))) {
    StateHash own;
    add_content(own, value);
    digests_[content_of(value)] = own.text();
  }
  hash.add_text(digests_[content_of(value)]);
}

void ValueHasher::add_content(StateHash& hash, const Value& value) {
  hash.add(std::uint64_t{std::to_underlying(value.sort())});
  switch (value.sort()) {
    case Sort::flag:
    case Sort::number:
      hash.add(value.number());
      break;
    case Sort::vector:
      hash.add(value.vector());
      break;
    case Sort::text:
      hash.add_text(value.text());
      break;
    case Sort::color:
      hash.add(std::uint64_t{std::bit_cast<std::uint32_t>(value.color())});
      break;
    case Sort::object:
      hash.add(value.object());
      break;
    case Sort::asset:
      hash.add_text(value.id().text());
      break;
    case Sort::structure:
      for (const auto& [id, field] : value.fields()) add(hash, field);
      break;
    case Sort::list:
      hash.add(std::uint64_t{value.items().size()});
      for (const Value& item : value.items()) add(hash, item);
      break;
    default:
      break;
  }
}

void Variables::read(Variable& variable) const {
  const Record* record = world_.model().find_live(variable.id);
  variable.live = record != nullptr && record->is("variable") && record->parent != nullptr;
  if (!variable.live) return;
  const Json* initial = record->values.if_contains(value_key);
  variable.name = record->title();
  variable.type = graphs::type_of(*record);
  variable.initial = initial != nullptr ? *initial : Json();
  variable.scope = scope_in(*record->parent);
  variable.shared = record->parent->is("variables");
  variable.exposed = !variable.shared && record->get(props::exposed);
  variable.saved = variable.scope == Variable::Scope::run && record->get(props::saved);
}

void Variables::refresh() {
  const std::deque<Variable> before = all_;
  for (Variable& variable : all_) read(variable);
  for (auto entry = held_.begin(); entry != held_.end();) {
    const auto [holder, number] = entry->first;
    const Variable& variable = all_[number];
    if (variable.scope != before[number].scope) {
      entry = held_.erase(entry);
      continue;
    }
    const Object* from = holder != Serial::none ? world_.find(holder) : world_.scenes().main().root;
    if (from != nullptr) entry->second = carried_over(world_, things_, *from, entry->second, before[number], variable);
    ++entry;
  }
  for (const Record* asset : world_.model().listed(Family::asset)) {
    if (!asset->is("variables")) continue;
    for (const Record* variable : graphs::parts_of(*asset, "variable")) declared(variable->id);
  }
}

const Variable* Variables::declared(const RecordId& id) {
  if (!id) return nullptr;
  Variable*& variable = by_id_[id];
  if (variable == nullptr) {
    variable = &all_.emplace_back(Variable{.id = id, .number = all_.size()});
    read(*variable);
  }
  return variable->live ? variable : nullptr;
}

Variables::Key Variables::key_of(const Variable& variable, const Object& object) {
  if (variable.scope == Variable::Scope::run) return {Serial::none, variable.number};
  return {variable.scope == Variable::Scope::scene ? object.scene->root->serial : object.serial, variable.number};
}

Value Variables::first_value(const Variable& variable, const Object& object) const {
  const Json* stored = &variable.initial;
  if (variable.saved) {
    // A name will do in place of an id, for saved values that a person or an agent wrote.
    const JsonObject& saved = world_.options().saved;
    if (const Json* by_name = saved.if_contains(variable.name)) stored = by_name;
    if (const Json* by_id = saved.if_contains(variable.id.text())) stored = by_id;
  }
  return graphs::value_from(world_.model(), variable.type, *stored, things_.object_of(object));
}

Value& Variables::at(const Variable& variable, const Object& object) {
  const auto [entry, fresh] = held_.try_emplace(key_of(variable, object));
  if (fresh) entry->second = first_value(variable, object);
  return entry->second;
}

Value Variables::peek(const Variable& variable, const Object& object) const {
  const auto found = held_.find(key_of(variable, object));
  return found != held_.end() ? found->second : first_value(variable, object);
}

void Variables::forget(Serial holder) {
  held_.erase(held_.lower_bound({holder, 0}), held_.upper_bound({holder, all_.size()}));
}

JsonObject Variables::saved() const {
  // What this version of the game does not know is kept for one that does.
  JsonObject saved = world_.options().saved;
  for (const auto& [key, value] : held_) {
    if (key.first != Serial::none) break;
    const Variable& variable = all_[key.second];
    if (!variable.live || !variable.saved) continue;
    saved.erase(variable.name);
    saved[variable.id.text()] = graphs::stored_json(value, variable.type, things_.id_of());
  }
  return saved;
}

}  // namespace troupe::runtime

#include "core/runtime/behaviours/engine.hpp"
#include "core/runtime/scenes.hpp"
#include "core/runtime/world.hpp"

namespace troupe::runtime {
namespace {

const std::string& state_name(const MachineRun& machine) { return machine.program->states[machine.state].name; }

/// Any number of variables may share one long value, so a report of them has room for only so much.
class Report {
 public:
  Report(const World& world, const Things& things) : model_(world.model()), id_of_(things.id_of()) {}

  void add(const Variable& variable, const Value& value) {
    if (shown.contains(variable.name)) return;
    const bool fits = value.weight() <= room_ || value.weight() < 16;
    if (fits) room_ -= std::min(room_, value.weight());
    shown[variable.name] =
        fits ? graphs::shown_json(model_, value, id_of_) : Json(JsonObject{{"tooLong", value.weight()}});
  }
  JsonObject shown;

 private:
  const Model& model_;
  graphs::IdOf id_of_;
  std::size_t room_ = Value::most_weight;
};

}  // namespace

Behaviours::Behaviours(World& world) : engine_(std::make_unique<Engine>(world)) {}
Behaviours::~Behaviours() = default;

void Behaviours::before_physics() { engine_->before_physics(); }
void Behaviours::after_physics() { engine_->after_physics(); }
void Behaviours::added(std::span<Object* const> objects) { engine_->added(objects); }
void Behaviours::removed(std::span<Object* const> objects) { engine_->removed(objects); }
void Behaviours::rehomed(std::span<Object* const> objects) { engine_->rehomed(objects); }
void Behaviours::changed(Object& object, std::string_view key) { engine_->changed(object, key); }
void Behaviours::assets_changed(std::span<const RecordId> assets) { engine_->assets_changed(assets); }
void Behaviours::hash(StateHash& hash) const { engine_->hash(hash); }

JsonObject Behaviours::saved() const { return engine_->variables_.saved(); }
std::uint64_t Behaviours::saved_revision() const { return engine_->variables_.saved_revision(); }

JsonObject Behaviours::variables() const {
  const Engine& engine = *engine_;
  const Object& root = *engine.world_.scenes().main().root;
  Report report(engine.world_, engine.things_);
  // Where two share a name, the first stays: the main scene's, an overlay's, the run's.
  std::vector<Serial> holders;
  for (const auto& scene : engine.world_.scenes().running()) holders.push_back(scene->root->serial);
  holders.push_back(Serial::none);
  const auto& held = engine.variables_.held();
  for (const Serial holder : holders) {
    for (auto entry = held.lower_bound({holder, 0}); entry != held.end() && entry->first.first == holder; ++entry) {
      const Variable& variable = engine.variables_.all()[entry->first.second];
      if (variable.live && variable.scope != Variable::Scope::object) report.add(variable, entry->second);
    }
    for (const auto& [key, machine] : engine.shared_machines_) {
      if (key.first == holder) report.shown.emplace(machine->program->name, state_name(*machine));
    }
  }
  for (const Variable& variable : engine.variables_.all()) {
    if (variable.live && variable.shared && variable.scope != Variable::Scope::object)
      report.add(variable, engine.variables_.peek(variable, root));
  }
  return std::move(report.shown);
}

JsonObject Behaviours::variables(const Object& object) const {
  const Engine& engine = *engine_;
  Object* found = engine.world_.find(object.serial);
  if (found == nullptr) return {};
  const Object& subject = engine.things_.subject(*found);
  Report report(engine.world_, engine.things_);
  for (const Runner* runner : engine.runners_of(subject)) {
    if (runner->retired) continue;
    for (const Local& local : runner->program->locals) report.add(local.declared, runner->slots[local.slot]);
    if (runner->machine) report.shown.emplace(runner->program->name, state_name(*runner->machine));
  }
  const auto& held = engine.variables_.held();
  for (auto entry = held.lower_bound({subject.serial, 0}); entry != held.end() && entry->first.first == subject.serial;
       ++entry) {
    const Variable& variable = engine.variables_.all()[entry->first.second];
    if (variable.live && variable.scope == Variable::Scope::object) report.add(variable, entry->second);
  }
  return std::move(report.shown);
}

Json Behaviours::variable(const Object& object, std::string_view name) const {
  const Engine& engine = *engine_;
  Object* found = engine.world_.find(object.serial);
  if (found == nullptr) return nullptr;
  if (const JsonObject own = variables(object); own.contains(name)) return own.at(name);
  const Object& subject = engine.things_.subject(*found);
  if (const Variable* variable = engine.variable_named(subject, name))
    return graphs::shown_json(engine.world_.model(), engine.variables_.peek(*variable, subject),
                              engine.things_.id_of());
  for (const auto& [key, machine] : engine.shared_machines_) {
    const bool seen = key.first == Serial::none || key.first == object.scene->root->serial;
    if (seen && machine->program->name == name) return Json(state_name(*machine));
  }
  return nullptr;
}

void Behaviours::send(std::string_view message, const Json& value, const Object* to) {
  Engine& engine = *engine_;
  const Object& from = to != nullptr ? *to : *engine.world_.scenes().main().root;
  engine.post(
      {.name = std::string(message),
       .value = graphs::value_from(engine.world_.model(), graphs::types::any, value, engine.things_.object_of(from)),
       .to = to != nullptr ? to->serial : Serial::none},
      nullptr);
}

std::vector<Object*> Behaviours::users_of(const RecordId& graph) const {
  std::vector<Object*> users;
  for (const auto& runner : engine_->runners_) {
    if (!runner->retired && runner->program->graphs.contains(graph)) users.push_back(runner->self);
  }
  std::ranges::sort(users, {}, &Object::serial);
  users.erase(std::ranges::unique(users).begin(), users.end());
  return users;
}

void Behaviours::watch(const RecordId& graph, Serial object) {
  Engine& engine = *engine_;
  if (engine.watched_graph_ == graph && engine.watched_wish_ == object) return;
  if (engine.watched_graph_ != graph) {
    engine.watched_ = {.object = engine.watched_.object};
    engine.watched_stale_ = true;
  }
  engine.watched_graph_ = graph;
  engine.watched_wish_ = object;
  engine.choose_watched();
}

const Watched& Behaviours::watched() const { return engine_->watched(); }

std::optional<MachineState> Behaviours::state_of(const RecordId& machine, Serial object) const {
  Object* wished = engine_->world_.find(object);
  if (wished != nullptr) wished = &engine_->things_.subject(*wished);
  for (const auto& runner : engine_->runners_) {
    if (runner->retired || !runner->machine || runner->program->asset != machine) continue;
    const Variable::Scope scope = runner->program->scope;
    const bool seen = wished == nullptr || runner->self == wished || runner->behaviour == wished ||
                      scope == Variable::Scope::run ||
                      (scope == Variable::Scope::scene && runner->self->scene == wished->scene);
    const MachineRun& run = *runner->machine;
    if (seen) return MachineState{run.program->states[run.state].id, run.previous, run.entered_at};
  }
  return std::nullopt;
}

}  // namespace troupe::runtime

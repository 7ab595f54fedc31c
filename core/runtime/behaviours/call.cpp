#include "core/base/text.hpp"
#include "core/runtime/behaviours/engine.hpp"
#include "core/runtime/behaviours/limits.hpp"
#include "core/runtime/world.hpp"

namespace troupe::runtime {
namespace {

template <class Ports>
std::size_t index_of(const Ports& ports, PortKey key) {
  for (std::size_t at = 0; at < ports.size(); ++at) {
    if (ports[at].hash == key.hash) return at;
  }
  throw std::logic_error("A node asked for a port that it does not declare.");
}

std::string too_large() {
  return fmt::format("a text, list or struct passed the limit of {} values and letters, or of {} within each other.",
                     Value::most_weight, Value::most_depth);
}

}  // namespace

World& Call::world() const { return engine_.world_; }
Things& Call::things() const { return engine_.things_; }
Object& Call::self() const { return *runner_.self; }
const Happening& Call::happening() const { return *engine_.happening_; }

double Call::time() const { return self().ignores_pause ? engine_.unpaused_time_ : world().time(); }

std::size_t Call::input_index(PortKey key) const { return index_of(op_.inputs, key); }
std::size_t Call::output_index(PortKey key) const { return index_of(op_.outputs, key); }
std::size_t Call::input_count() const { return op_.inputs.size(); }
std::size_t Call::output_count() const { return op_.outputs.size(); }
const std::string& Call::input_key(std::size_t index) const { return op_.inputs[index].key; }
const std::string& Call::output_key(std::size_t index) const { return op_.outputs[index].key; }

const Value& Call::raw_at(std::size_t index) {
  Inlet& inlet = op_.inputs[index];
  switch (inlet.from) {
    case Inlet::From::slot:
      return runner_.slots[inlet.index];
    case Inlet::From::result: {
      Program& program = *runner_.program;
      if (Op& source = program.ops[inlet.op]; source.epoch != engine_.epoch_) engine_.evaluate(runner_, source);
      return *program.results[inlet.index].at;
    }
    case Inlet::From::self:
      inlet.constant = Value::of_object(std::to_underlying(runner_.self->serial));
      break;
    case Inlet::From::stored:
      inlet.constant =
          graphs::value_from(world().model(), inlet.type, inlet.stored, things().object_of(*runner_.behaviour));
      charge(4 * inlet.constant.weight());
      break;
    default:
      break;
  }
  return inlet.constant;
}

Value Call::value_at(std::size_t index) {
  const Value& value = raw_at(index);
  const Inlet& inlet = op_.inputs[index];
  const bool fits = inlet.type.list ? value.is(Sort::list) && (!inlet.converts || inlet.type.sort == Sort::any)
                                    : inlet.type.sort == Sort::any || (value.is(inlet.type.sort) && !inlet.converts);
  if (fits) return value;
  charge(value.weight() / 4);
  return made(graphs::converted(world().model(), value, inlet.type, things().id_of()));
}

std::int64_t Call::whole(PortKey key) {
  return static_cast<std::int64_t>(std::clamp(std::floor(number(key)), -0x1p53, 0x1p53));
}

std::string Call::text_of(const Value& value) {
  charge(value.is(Sort::text) ? value.weight() / 64 : 4 * value.weight());
  return value.is(Sort::text) ? value.text() : graphs::display_text(world().model(), value, things().id_of());
}

Object* Call::object_if_any(PortKey key) {
  const std::size_t index = input_index(key);
  return op_.inputs[index].from == Inlet::From::self ? runner_.self : world().find(Serial{raw_at(index).object()});
}

Object* Call::object(PortKey key) {
  Object* found = object_if_any(key);
  if (found == nullptr && !op_.complained) {
    mistake(fmt::format("Its input {} is {}.", in_quotes(input_key(input_index(key))),
                        raw(key).object() != 0 ? "an object that has gone" : "no object"));
  }
  return found;
}

Value& Call::output(std::size_t index) {
  const std::uint32_t place = op_.outputs[index].index;
  return op_.pure ? runner_.program->results[place].own : runner_.slots[place];
}

void Call::clear_outputs() {
  for (const Outlet& outlet : op_.outputs) {
    if (outlet.index != nowhere) runner_.program->results[outlet.index].at = &outlet.zero;
  }
}

void Call::give_at(std::size_t index, Value value) {
  if (const Vec2 numbers = value.vector(); !std::isfinite(numbers.x) || !std::isfinite(numbers.y)) {
    mistake("Its result is too large or is no number, so it counts as 0.");
    value = value.is(Sort::vector) ? Value(Vec2{}) : Value(0.0);
  }
  Value& place = output(index);
  place = std::move(value);
  if (op_.pure) runner_.program->results[op_.outputs[index].index].at = &place;
}

void Call::give(Value value) { give_at(op_.first_value, std::move(value)); }

void Call::lend(const Value& variable) { runner_.program->results[op_.outputs[op_.first_value].index].at = &variable; }

void Call::relay() {
  // All are read before any is written, since one may depend on another's old value.
  std::vector<Value> values(op_.inputs.size());
  for (std::size_t at = 0; at < values.size(); ++at) {
    if (op_.outputs[at].index != nowhere) values[at] = value_at(at);
  }
  for (std::size_t at = 0; at < values.size(); ++at) {
    if (op_.outputs[at].index != nowhere) give_at(at, std::move(values[at]));
  }
  if (!op_.pure) leave(Outcome::go, entry_);
}

Value Call::value_of(Object* object) const {
  return Value::of_object(std::to_underlying(object != nullptr ? things().subject(*object).serial : Serial::none));
}

Value Call::made(Value value) {
  if (value.oversized()) {
    halt(too_large());
    return {};
  }
  const std::size_t size = value.is(Sort::text) ? value.text().size() : value.items().size();
  charge(2 + size / (value.is(Sort::text) ? 64 : 4));
  grew(size + (value.is(Sort::structure) ? value.fields().size() : 1));
  return value;
}

Frame& Call::frame() {
  std::vector<Frame>& stack = engine_.stack_;
  if (!std::exchange(framed_, true)) {
    stack.push_back({.op = static_cast<std::uint32_t>(&op_ - runner_.program->ops.data())});
    if (stack.size() > most::open_nodes)
      halt(fmt::format("it leads back into itself without end. More than {} loops and sequences are open at once.",
                       most::open_nodes));
  }
  return stack.back();
}

void Call::visit(PortKey key, Frame::Role role) {
  Frame& own = frame();
  own.role = role;
  ++own.count;
  leave(Outcome::visit, output_index(key));
}

void Call::sleep(double seconds, bool real_time) {
  frame();
  outcome_ = Outcome::sleep;
  seconds_ = seconds;
  real_time_ = real_time;
}

Value& Call::memory() const { return runner_.slots[op_.memory]; }

Value* Call::variable() {
  variable_ = op_.variable;
  held_ = nullptr;
  if (variable_ == nullptr) {
    mistake("It names no variable.");
  } else if (Object* owner = object()) {
    const bool own = op_.local != nowhere && owner == runner_.self;
    held_ = own ? &runner_.slots[op_.local] : engine_.find_variable(*variable_, *owner, &runner_);
    if (held_ == nullptr)
      mistake(fmt::format("{} has no variable {}.", in_quotes(things().whole(*owner).record->title()),
                          in_quotes(variable_->name)));
  }
  return held_;
}

Value* Call::variable(Object& object, std::string_view name) {
  charge(4 + engine_.variables_.all().size() / 8);
  variable_ = engine_.variable_named(object, name);
  held_ = variable_ != nullptr ? engine_.find_variable(*variable_, object, &runner_) : nullptr;
  if (held_ == nullptr)
    mistake(fmt::format("{} has no variable {}.", in_quotes(things().whole(object).record->title()), in_quotes(name)));
  return held_;
}

void Call::assign(const Value& value) {
  const graphs::Type& type = variable_->type;
  const auto fits = [&](const Value& one) {
    return type.sort == Sort::any ||
           (one.is(type.sort) && (type.sort != Sort::structure || one.id() == type.structure));
  };
  if (type.list || variable_->saved) charge(value.weight() / 16);
  const bool as_it_is = type.list ? value.is(Sort::list) && std::ranges::all_of(value.items(), fits) : fits(value);
  Value next = as_it_is ? value : made(graphs::converted(world().model(), value, type, things().id_of()));
  if (engine_.stopped_) return;
  if (variable_->saved && next != *held_) engine_.variables_.note_saved();
  *held_ = std::move(next);
}

void Call::change_list(const std::function<void(Value& list, const Value& item)>& change, bool with_item) {
  Value item = with_item ? raw("item") : Value();
  if (variable() == nullptr) return;
  if (!variable_->type.list && variable_->type.sort != Sort::any) {
    mistake(fmt::format("{} is no list.", in_quotes(variable_->name)));
    return;
  }
  if (with_item && variable_->type.sort != Sort::any)
    item = made(graphs::converted(world().model(), item, variable_->type.element(), things().id_of()));
  const Value* items = held_->items().data();
  change(*held_, item);
  // It has been copied if a wait or a loop shared it, or if it outgrew its room.
  const std::size_t copied = held_->items().data() != items ? held_->items().size() : 0;
  charge(copied / 4);
  grew(copied + 1);
  if (held_->oversized()) halt(too_large());
  if (variable_->saved) engine_.variables_.note_saved();
}

void Call::send(std::string name, Value value, const Object* to) {
  charge(4);
  grew(name.size());
  engine_.post({std::move(name), std::move(value), self().serial, to != nullptr ? to->serial : Serial::none}, this);
}

MachineRun* Call::machine(const RecordId& state, Object& object) {
  const auto has_it = [&](const MachineRun* one) {
    return one != nullptr && one->program->state_index(state) != nowhere;
  };
  if (&object == runner_.self && has_it(runner_.machine.get())) return runner_.machine.get();
  for (const Runner* runner : engine_.runners_of(object)) {
    if (!runner->retired && has_it(runner->machine.get())) return runner->machine.get();
  }
  for (const auto& [key, shared] : engine_.shared_machines_) {
    if ((key.first == Serial::none || key.first == object.scene->root->serial) && has_it(shared.get()))
      return shared.get();
  }
  mistake(fmt::format("{} runs no state machine with that state.", in_quotes(things().whole(object).record->title())));
  return nullptr;
}

void Call::go_to_state(MachineRun& machine, const RecordId& state) {
  engine_.post({.machine = machine.shared_from_this(), .state = state}, this);
}

std::optional<double> Call::time_in_state(const MachineRun& machine, const RecordId& state) {
  return machine.program->states[machine.state].id == state ? std::optional(machine.seconds) : std::nullopt;
}

void Call::charge(std::size_t work) { engine_.work_ += work + things().take_work(); }

void Call::grew(std::size_t weight) {
  if (!engine_.has_room(weight))
    halt(fmt::format("the lists, texts and waits of all behaviours hold more than the limit of {} values and letters.",
                     most::weight));
}

void Call::log(std::string text) {
  charge(16);
  if (engine_.stopped_) return;
  world().log({.text = std::move(text), .object = things().whole(self()).id(), .node = op_.origins.front().node});
}

void Call::mistake(std::string_view what) {
  if (engine_.stopped_ || std::exchange(op_.complained, true)) return;
  world().log({.level = LogLine::Level::warning,
               .text = fmt::format("{}: {}", op_.title, what),
               .object = things().whole(self()).id(),
               .node = op_.origins.front().node});
}

void Call::halt(std::string_view why) { engine_.halt(runner_, op_, why); }

}  // namespace troupe::runtime

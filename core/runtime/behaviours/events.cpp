// The order of a step's events, and the messages between them.
#include "core/base/text.hpp"
#include "core/runtime/animation/animations.hpp"
#include "core/runtime/behaviours/engine.hpp"
#include "core/runtime/behaviours/limits.hpp"
#include "core/runtime/physics/physics.hpp"
#include "core/runtime/pointing.hpp"
#include "core/runtime/sound/sounds.hpp"
#include "core/runtime/world.hpp"

namespace troupe::runtime {
namespace {

constexpr std::uint32_t bit(Event event) { return 1U << std::to_underlying(event); }

/// What another system reports may change while behaviours act on it.
template <class T>
std::vector<T> copy_of(std::span<const T> reports) {
  return {reports.begin(), reports.end()};
}

}  // namespace

void Engine::before_physics() {
  work_ = next_check_ = 0;
  unpaused_time_ += world_.delta();
  sweep();
  choose_watched();
  settle();
  if (world_.input().now.actions != world_.input().before.actions) fire_all(Event::input);
  fire_all(Event::pointer);
  if (const Object* button = world_.pointing().pressed()) fire_all(Event::button, {.object = button->serial});
  fire_all(Event::timer);
  wake_all();
  step_machines();
  fire_all(Event::update);
}

void Engine::after_physics() {
  settle();
  if ((listens_ & bit(Event::collision)) != 0) {
    for (const Contact& contact : copy_of(world_.physics().contacts())) {
      collide(contact);
      collide(contact.flipped());
    }
    settle();
  }
  for (const AnimationEnd& end : copy_of(world_.animations().ended())) {
    // The sprite's own behaviours hear of it, and those of what it stands in, up to its scene.
    std::vector<Serial> told;
    for (Object* object = world_.find(end.object); object != nullptr && (told.empty() || object->parent != nullptr);
         object = object->parent) {
      const Serial subject = things_.subject(*object).serial;
      if (std::ranges::contains(told, subject)) continue;
      told.push_back(subject);
      fire_at(subject, Event::animation_end, {.object = end.object, .asset = &end.animation});
    }
  }
  for (const SoundEnd& end : copy_of(world_.sounds().ended()))
    fire_all(Event::sound_end, {.object = end.owner, .asset = &end.sound});
  settle();
  fire_all(Event::late_update);
  fire_all(Event::change);
  for (std::size_t next = 0; next < world_.dying().size() && !stopped_; ++next) {
    const auto found = by_behaviour_.find(world_.dying()[next]->serial);
    if (found != by_behaviour_.end()) fire(*found->second, Event::destroy);
    if (next + 1 == world_.dying().size()) settle();
  }
}

bool Engine::runs(const Runner& runner) const {
  return !runner.behaviour->dying && !runner.self->dying &&
         (world_.runs(*runner.self) || world_.runs(*runner.behaviour));
}

void Engine::fire(Runner& runner, Event event, const Happening& happening) {
  if ((runner.listens & bit(event)) == 0) return;
  happening_ = &happening;
  for (const std::uint32_t op : runner.program->events[std::to_underlying(event)]) {
    if (stopped_ || runner.listens == 0 || (runner.self->dying && event != Event::destroy)) break;
    const std::uint32_t state = runner.program->ops[op].state;
    if (state == nowhere || state == runner.machine->state) run(runner, op, false);
  }
  happening_ = nullptr;
}

void Engine::fire_all(Event event, const Happening& happening) {
  if ((listens_ & bit(event)) == 0) return;
  for (std::size_t next = 0, count = runners_.size(); next < count; ++next) {
    Runner& runner = *runners_[next];
    if ((runner.listens & bit(event)) != 0 && runs(runner)) fire(runner, event, happening);
  }
  settle();
}

void Engine::fire_at(Serial object, Event event, const Happening& happening) {
  const auto found = by_self_.find(object);
  if (found == by_self_.end()) return;
  const std::vector<Runner*>& runners = found->second;
  for (std::size_t next = 0, count = runners.size(); next < count; ++next) {
    if (runs(*runners[next])) fire(*runners[next], event, happening);
  }
}

void Engine::collide(const Contact& contact) {
  const Happening happening{.contact = &contact};
  Object* body = world_.find(contact.self.body);
  if (body == nullptr) return;
  const Serial subject = things_.subject(*body).serial;
  if (contact.self.collider != subject) fire_at(contact.self.collider, Event::collision, happening);
  fire_at(subject, Event::collision, happening);
  // An instance with several objects hears of the bodies that stand directly in it.
  if (const Object* around = things_.whole(*body).parent; around != nullptr && around->prefab)
    fire_at(around->serial, Event::collision, happening);
}

void Engine::wake_all() {
  for (std::size_t next = 0, count = runners_.size(); next < count && !stopped_; ++next) {
    Runner& runner = *runners_[next];
    if (!runner.sleepers.empty() && runner.active() && runs(runner)) wake(runner);
  }
  settle();
}

void Engine::start(Runner& runner) {
  if (runner.started || !runner.enabled || runner.retired || runner.behaviour->dying) return;
  runner.started = true;
  runner.update_listens();
  // The time in a state counts from when something first runs in it.
  if (runner.machine && runner.machine->tried_at == 0) runner.machine->entered_at = world_.steps();
  fire(runner, Event::start);
  fire(runner, Event::enter);
}

/// Starts new behaviours and delivers messages until there are none of either.
void Engine::settle() {
  stopped_ = world_.halted().has_value();
  while (!stopped_ && !(starting_.empty() && letters_.empty())) {
    if (!starting_.empty()) {
      Runner& runner = *starting_.front();
      starting_.pop_front();
      start(runner);
      continue;
    }
    const Letter letter = std::move(letters_.front());
    letters_.pop_front();
    chain_ = letter.chain + 1;
    deliver(letter);
  }
  chain_ = 0;
}

void Engine::post(Letter letter, Call* from) {
  letter.chain = chain_;
  if (from != nullptr && chain_ >= most::message_chain) {
    from->halt(
        fmt::format("it is part of an endless exchange. {} messages or changes of state have each set off the "
                    "next within one step.",
                    most::message_chain));
  } else if (from != nullptr && letters_.size() >= most::queued_messages) {
    from->halt(fmt::format("more than the limit of {} messages are waiting to arrive.", most::queued_messages));
  } else {
    letters_.push_back(std::move(letter));
  }
}

void Engine::deliver(const Letter& letter) {
  if (letter.machine) {
    const std::uint32_t state = letter.machine->program->state_index(letter.state);
    if (state != nowhere) change_state(*letter.machine, state);
    return;
  }
  const auto listeners = by_message_.find(letter.name);
  if (listeners == by_message_.end()) return;
  std::vector<Runner*> hearers;
  if (letter.to == Serial::none) {
    hearers = listeners->second;
  } else if (Object* to = world_.find(letter.to)) {
    for_each_under(things_.whole(*to), [&](const Object& object) {
      ++work_;
      for (Runner* runner : runners_of(object)) {
        if (runner->program->messages.contains(letter.name)) hearers.push_back(runner);
      }
    });
  }
  work_ += hearers.size();
  const Happening happening{.name = letter.name, .value = &letter.value, .object = letter.from};
  for (Runner* runner : hearers) {
    if (runner->active()) fire(*runner, Event::message, happening);
  }
  ++delivered_;
  for (Runner* runner : hearers) {
    if (runner->machine && runner->active() && std::exchange(runner->machine->tried_for, delivered_) != delivered_)
      try_transitions(*runner, &letter.name);
  }
}

}  // namespace troupe::runtime

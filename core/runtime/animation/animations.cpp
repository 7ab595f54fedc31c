#include "core/runtime/animation/animations.hpp"

#include "core/base/text.hpp"
#include "core/runtime/animation/frame_clocks.hpp"
#include "core/runtime/animation/playhead.hpp"
#include "core/runtime/world.hpp"

namespace troupe::runtime {
namespace {

/// The first among `object` and those under it, parents first.
Object* sprite_of(Object& object) {
  if (object.is("sprite")) return &object;
  for (Object* child : object.children) {
    if (Object* found = sprite_of(*child)) return found;
  }
  return nullptr;
}

/// The animators that play `timeline`, or with none any, on `object`. An animator stands for itself.
std::vector<Object*> animators_of(Object& object, const RecordId& timeline) {
  std::vector<Object*> found = object.is("animator") ? std::vector{&object} : object.children;
  std::erase_if(found, [&](const Object* child) {
    return !child->is("animator") || (timeline && child->get(props::timeline) != timeline);
  });
  return found;
}

}  // namespace

class Animations::State {
 public:
  explicit State(World& owner) : world(owner), clocks(owner) {}

  struct Animator {
    Object* object = nullptr;
    std::optional<Playhead> head;
    // A timeline may set an animator's keys, its own too, so what they ask for waits for that animator's next turn.
    bool renewed = true;
    std::optional<double> sought;
  };
  /// A timeline that a behaviour has started.
  struct Played {
    Playhead head;
    double speed = 1;
    bool paused = false;
    bool stopped = false;
  };

  std::shared_ptr<const Timeline> timeline(const RecordId& id) {
    const Record* record = world.model().find_live(id);
    if (record == nullptr || !record->is("timeline")) return nullptr;
    std::shared_ptr<const Timeline>& kept = timelines[id];
    if (kept == nullptr) kept = std::make_shared<const Timeline>(Timeline::of(world.model(), *record));
    return kept;
  }

  Playhead::Passed run(Playhead& head, Object& subject, double speed) {
    const Playhead::Passed passed = head.advance(world.delta() * speed);
    head.apply(world, subject);
    if (passed != Playhead::Passed::nothing)
      ended.push_back({subject.serial, head.id(), passed == Playhead::Passed::round});
    return passed;
  }

  /// Returns whether it has jumped.
  bool catch_up(Animator& animator) {
    const Object& object = *animator.object;
    if (std::exchange(animator.renewed, false)) {
      const RecordId id = object.get(props::timeline);
      animator.head.emplace(id, timeline(id), object.get(props::timeline_speed),
                            animator.head ? 0 : object.get(props::timeline_time));
    }
    const auto sought = std::exchange(animator.sought, std::nullopt);
    if (sought) animator.head->seek(*sought);
    return sought.has_value();
  }

  void step(Animator& animator) {
    Object& object = *animator.object;
    if (object.parent == nullptr || object.dying || !world.runs(object)) return;
    const bool jumped = catch_up(animator);
    if (!object.get(props::playing)) {
      if (jumped) animator.head->apply(world, *object.parent);
      return;
    }
    const double speed = object.get(props::timeline_speed);
    animator.head->resume(speed);
    if (run(*animator.head, *object.parent, speed) == Playhead::Passed::end)
      std::ignore = world.set(object, props::playing.key, false);
  }

  Result<> play_frames(Object& object, const RecordId& animation, double speed, bool restart) {
    Object* sprite = sprite_of(object);
    if (sprite == nullptr) return fail("{} has no sprite to show an animation.", in_quotes(object.record->title()));
    if (speed < 0) return fail(R"(The speed of a frame animation cannot be below 0. Set its direction to "reverse".)");
    TROUPE_TRY(world.set(*sprite, props::texture.key, Json(animation.text())));
    if (const auto* clock = clocks.find(*sprite); clock == nullptr || restart || clock->spent) clocks.start(*sprite);
    if (auto* clock = clocks.find(*sprite)) {
      clock->speed = speed;
      clock->paused = false;
    }
    return {};
  }

  Result<> play_timeline(Object& object, const RecordId& id, double speed, bool restart) {
    if (object.is("animator")) TROUPE_TRY(world.set(object, props::timeline.key, Json(id.text())));
    if (const std::vector<Object*> own = animators_of(object, id); !own.empty()) {
      TROUPE_TRY(world.set(*own.front(), props::timeline_speed.key, speed));
      Animator& animator = animators.at(own.front()->serial);
      catch_up(animator);
      if (restart && !animator.head->finished()) animator.head->rewind(speed);
      return world.set(*own.front(), props::playing.key, true);
    }
    std::vector<Played>& all = played[object.serial];
    auto found = std::ranges::find(all, id, [](const Played& one) { return one.head.id(); });
    if (found == all.end()) found = all.insert(all.end(), {Playhead(id, timeline(id), speed)});
    if (found->head.finished()) {
      found->head.resume(speed);
    } else if (restart || found->stopped) {
      found->head.rewind(speed);
    }
    found->speed = speed;
    found->paused = found->stopped = false;
    return {};
  }

  FrameClocks::Clock* clock_of(Object& object, const RecordId& animation) {
    const Object* sprite = sprite_of(object);
    FrameClocks::Clock* clock = sprite != nullptr ? clocks.find(*sprite) : nullptr;
    return clock != nullptr && (!animation || clock->animation == animation) ? clock : nullptr;
  }

  std::vector<Played*> played_on(const Object& object, const RecordId& id) {
    std::vector<Played*> found;
    if (const auto all = played.find(object.serial); all != played.end()) {
      for (Played& one : all->second) {
        if (!id || one.head.id() == id) found.push_back(&one);
      }
    }
    return found;
  }

  World& world;
  FrameClocks clocks;
  std::map<Serial, Animator> animators;
  std::map<Serial, std::vector<Played>> played;
  std::unordered_map<RecordId, std::shared_ptr<const Timeline>> timelines;
  std::vector<AnimationEnd> ended;
};

Animations::Animations(World& world) : state_(std::make_unique<State>(world)) {}
Animations::~Animations() = default;

void Animations::step() {
  State& state = *state_;
  state.ended.clear();
  std::size_t turns = 0;
  const auto interrupted = [&] { return ++turns % 256 == 0 && state.world.interrupted(); };
  for (State::Animator& animator : state.animators | std::views::values) {
    state.step(animator);
    if (interrupted()) return;
  }
  for (auto& [serial, all] : state.played) {
    Object* subject = state.world.find(serial);
    if (subject == nullptr || subject->dying || !state.world.runs(*subject)) continue;
    for (State::Played& one : all) {
      if (!one.paused && !one.head.finished()) state.run(one.head, *subject, one.speed);
    }
    if (interrupted()) return;
  }
  state.clocks.step(state.ended);
}

Result<> Animations::play(Object& object, const RecordId& animation, double speed, bool restart) {
  if (std::isnan(speed)) return fail("The speed of an animation must be a number.");
  speed = std::clamp(speed, props::timeline_speed.range.min, props::timeline_speed.range.max);
  const Record* asset = state_->world.model().find_live(animation);
  if (asset == nullptr) return fail("The animation to play is deleted, or none was chosen.");
  if (asset->is("animation")) return state_->play_frames(object, animation, speed, restart);
  if (asset->is("timeline")) return state_->play_timeline(object, animation, speed, restart);
  return fail("{} is a {}, not an animation or a timeline.", in_quotes(asset->title()),
              printable(asset->kind_name(), 40));
}

void Animations::pause(Object& object, const RecordId& animation) {
  if (FrameClocks::Clock* clock = state_->clock_of(object, animation)) clock->paused = true;
  for (State::Played* one : state_->played_on(object, animation)) one->paused = true;
  for (Object* animator : animators_of(object, animation))
    std::ignore = state_->world.set(*animator, props::playing.key, false);
}

void Animations::stop(Object& object, const RecordId& animation) {
  pause(object, animation);
  if (FrameClocks::Clock* clock = state_->clock_of(object, animation)) clock->spent = true;
  for (State::Played* one : state_->played_on(object, animation)) one->stopped = true;
  for (const Object* child : animators_of(object, animation)) {
    State::Animator& animator = state_->animators.at(child->serial);
    state_->catch_up(animator);
    if (!animator.head->finished()) animator.head->rewind(child->get(props::timeline_speed));
  }
}

bool Animations::playing(Object& object, const RecordId& animation) const {
  const FrameClocks::Clock* clock = state_->clock_of(object, animation);
  return (clock != nullptr && !clock->paused && !clock->spent) ||
         std::ranges::any_of(state_->played_on(object, animation),
                             [](const State::Played* one) { return !one->paused && !one->head.finished(); }) ||
         std::ranges::any_of(animators_of(object, animation),
                             [](const Object* animator) { return animator->get(props::playing); });
}

std::span<const AnimationEnd> Animations::ended() const { return state_->ended; }

void Animations::added(std::span<Object* const> objects) {
  for (Object* object : objects) {
    if (object->is("sprite")) state_->clocks.start(*object);
    if (object->is("animator")) state_->animators[object->serial].object = object;
  }
  // A scene is drawn before its first step, and what fades in must not flash.
  for (Object* object : objects) {
    if (!object->is("animator") || !object->get(props::playing) || object->parent == nullptr) continue;
    State::Animator& animator = state_->animators.at(object->serial);
    state_->catch_up(animator);
    animator.head->apply(state_->world, *object->parent);
  }
}

void Animations::removed(std::span<Object* const> objects) {
  for (const Object* object : objects) {
    state_->clocks.remove(*object);
    state_->animators.erase(object->serial);
    state_->played.erase(object->serial);
  }
}

void Animations::changed(Object& object, std::string_view key) {
  if (key == props::texture.key && object.is("sprite")) return state_->clocks.start(object);
  if (key != props::timeline.key && key != props::timeline_time.key) return;
  const auto found = state_->animators.find(object.serial);
  if (found == state_->animators.end()) return;
  if (key == props::timeline.key) {
    found->second.renewed = true;
  } else {
    found->second.sought = object.get(props::timeline_time);
  }
}

void Animations::assets_changed(std::span<const RecordId>) {
  State& state = *state_;
  state.clocks.read_again();
  state.timelines.clear();
  for (State::Animator& animator : state.animators | std::views::values) {
    if (animator.head) animator.head->replace(state.timeline(animator.head->id()));
  }
  for (std::vector<State::Played>& all : state.played | std::views::values) {
    for (State::Played& one : all) one.head.replace(state.timeline(one.head.id()));
  }
}

std::optional<Json> Animations::value_of(const Object& object, std::string_view key) const {
  if (key != props::timeline_time.key) return std::nullopt;
  const auto found = state_->animators.find(object.serial);
  if (found == state_->animators.end() || !found->second.head || found->second.sought) return std::nullopt;
  return Json(found->second.renewed ? 0.0 : found->second.head->time());
}

void Animations::hash(StateHash& hash) const {
  state_->clocks.hash(hash);
  for (const State::Animator& animator : state_->animators | std::views::values)
    hash.add(animator.head ? animator.head->elapsed() : 0.0);
  for (const auto& [serial, all] : state_->played) {
    hash.add(std::to_underlying(serial));
    for (const State::Played& one : all) hash.add(one.head.elapsed());
  }
}

}  // namespace troupe::runtime

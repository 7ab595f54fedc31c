#include "core/runtime/animation/playhead.hpp"

#include "core/base/text.hpp"
#include "core/runtime/world.hpp"

namespace troupe::runtime {
namespace {

/// Physics hands a position back a little rounded, which is not someone else moving it.
bool nearly_equal(const Json& a, const Json& b) {
  if (a.is_number() && b.is_number()) return std::abs(*as_number(&a) - *as_number(&b)) < 1e-2;
  if (a.is_array() && b.is_array()) return std::ranges::equal(a.get_array(), b.get_array(), nearly_equal);
  return a == b;
}

}  // namespace

Playhead::Playhead(RecordId id, std::shared_ptr<const Timeline> timeline, double speed, double elapsed)
    : id_(std::move(id)) {
  replace(std::move(timeline));
  rewind(speed);
  if (elapsed > 0) seek(elapsed);
}

void Playhead::replace(std::shared_ptr<const Timeline> timeline) {
  // A relative track that lost its base would add its offset twice.
  std::unordered_map<RecordId, std::size_t> earlier;
  for (std::size_t i = 0; i < bound_.size(); ++i) earlier.emplace(timeline_->tracks[i].id, i);
  std::vector<Bound> bound(timeline != nullptr ? timeline->tracks.size() : 0);
  for (std::size_t i = 0; i < bound.size(); ++i) {
    const Track& track = timeline->tracks[i];
    const auto found = earlier.find(track.id);
    if (found == earlier.end()) continue;
    const Track& was = timeline_->tracks[found->second];
    if (was.path != track.path || was.property != track.property) continue;
    bound[i] = std::move(bound_[found->second]);
    if (!std::ranges::equal(was.keys, track.keys, {}, &Keyframe::value, &Keyframe::value)) bound[i].applied.reset();
  }
  bound_ = std::move(bound);
  timeline_ = std::move(timeline);
}

void Playhead::seek(double elapsed) {
  const bool once = timeline_ != nullptr && timeline_->playback == Timeline::Playback::once;
  elapsed_ = once ? std::min(elapsed, timeline_->length) : elapsed;
  finished_ = false;
  for (Bound& bound : bound_) bound.applied.reset();
}

void Playhead::rewind(double speed) {
  if (timeline_ == nullptr) return seek(0);
  // Just short of the end of a loop, which is its start too.
  seek(speed < 0 ? timeline_->length - (timeline_->playback == Timeline::Playback::loop ? 1e-8 : 0) : 0);
}

void Playhead::resume(double speed) {
  if (!std::exchange(finished_, false) || (elapsed_ > 0) == (speed < 0)) return;
  // It goes on from where it left the object, so that "a step to the right" twice is two steps.
  for (Bound& bound : bound_) bound.written = nullptr;
  rewind(speed);
}

Playhead::Passed Playhead::advance(double seconds) {
  if (timeline_ == nullptr || finished_ || seconds == 0) return Passed::nothing;
  const double before = std::exchange(elapsed_, elapsed_ + seconds);
  if (timeline_->playback != Timeline::Playback::once)
    return timeline_->rounds_at(elapsed_) != timeline_->rounds_at(before) ? Passed::round : Passed::nothing;
  finished_ = seconds > 0 ? elapsed_ >= timeline_->length - 1e-9 : elapsed_ <= 1e-9;
  if (finished_) elapsed_ = seconds > 0 ? timeline_->length : 0;
  return finished_ ? Passed::end : Passed::nothing;
}

Result<> Playhead::apply(World& world, Object& subject, const Track& track, Bound& bound) const {
  Object* target = world.find(bound.target);
  if (target == nullptr) {
    // What was there and has been destroyed is no mistake, and nothing takes its place.
    if (bound.target != Serial::none) return {};
    target = follow_path(
        &subject, track.path, [](const Object& object) -> auto& { return object.children; },
        [](const Object& object) -> auto& { return *object.record; });
    if (target == nullptr)
      return fail("{} has no {} under it.", in_quotes(subject.record->title()), in_quotes(track.path));
    bound.target = target->serial;
  }
  const double now = time();
  Json value = track.at(now);
  const bool numeric = value.is_number() || value.is_array();
  // What does not blend is set once a key, so that a sound or an animation that it starts can come to its end.
  const std::pair key{track.key_at(now), timeline_->rounds_at(elapsed_)};
  const bool passed = std::exchange(bound.applied, key) != key;
  if (!passed && !can_blend(value)) return {};
  if (value.is_null() && target->record->kind != nullptr) {
    if (const Field* field = target->record->kind->field(track.property)) value = field->initial;
  }
  if (!track.relative || !numeric) return world.set(*target, track.property, value);

  if (const Json current = world.get(*target, track.property); bound.written.is_null()) {
    bound.base = current;
  } else if (!nearly_equal(current, bound.written)) {
    bound.base = shifted(bound.base, shifted(current, bound.written, -1));
  }
  TROUPE_TRY(world.set(*target, track.property, shifted(bound.base, value)));
  bound.written = world.get(*target, track.property);
  return {};
}

void Playhead::apply(World& world, Object& subject) {
  for (std::size_t i = 0; i < bound_.size(); ++i) {
    const Track& track = timeline_->tracks[i];
    if (track.muted || track.keys.empty()) continue;
    const Result<> done = apply(world, subject, track, bound_[i]);
    if (done || std::exchange(bound_[i].reported, true)) continue;
    const Record* asset = world.model().find(id_);
    world.log(
        {.level = LogLine::Level::warning,
         .text = fmt::format("The timeline {} cannot set {}: {}", in_quotes(asset != nullptr ? asset->title() : ""),
                             in_quotes(track.property), done.error().message),
         .object = subject.id()});
  }
}

}  // namespace troupe::runtime

#include "core/runtime/animation/frame_clocks.hpp"

#include "core/runtime/world.hpp"
#include "core/schema/asset_properties.hpp"
#include "core/schema/media_properties.hpp"

namespace troupe::runtime {
namespace {

/// Six sixtieths do not quite add up to 100 ms.
constexpr double rounding = 1e-6;

}  // namespace

std::shared_ptr<const Reel> FrameClocks::reel(const RecordId& animation) {
  const Model& model = world_.model();
  const Record* record = model.find_live(animation);
  if (record == nullptr || !record->is("animation")) return nullptr;
  std::shared_ptr<const Reel>& kept = reels_[animation];
  if (kept != nullptr) return kept;
  std::vector<RecordId> sources;
  Reel reel = reel_of(model, animation, {}, {}, &sources);
  if (!reel.animated()) {
    // A single frame is a still picture to draw, but it lasts for its duration and has an end like any other.
    const Record* only = model.find_live(sources.back());
    reel.ends = {only != nullptr && only->is("frame") ? only->get(props::duration) : props::duration.initial};
    if (const double loops = std::floor(record->get(props::loops)); loops > 0) reel.stops_at = loops * reel.ends[0];
  }
  return kept = std::make_shared<const Reel>(std::move(reel));
}

void FrameClocks::show(Clock& clock) {
  const std::size_t index = clock.reel != nullptr ? clock.reel->index_at(clock.milliseconds + rounding) : 0;
  if (std::exchange(clock.shown, index) == index) return;
  const bool framed = clock.reel != nullptr && index < clock.reel->frames.size();
  world_.show(*clock.sprite, props::texture.key, framed ? Json(clock.reel->frames[index].text()) : Json());
}

void FrameClocks::start(Object& sprite) {
  const RecordId texture = sprite.get(props::texture);
  // What is missing now may come back with an edit, so it keeps a clock that stands still.
  const bool missing = texture && world_.model().find_live(texture) == nullptr;
  if (auto frames = reel(texture); frames != nullptr || missing) {
    show(clocks_[sprite.serial] = {.sprite = &sprite, .animation = texture, .reel = std::move(frames)});
  } else if (clocks_.erase(sprite.serial) > 0) {
    world_.show(sprite, props::texture.key, nullptr);
  }
}

FrameClocks::Clock* FrameClocks::find(const Object& sprite) {
  const auto found = clocks_.find(sprite.serial);
  return found != clocks_.end() && found->second.reel != nullptr ? &found->second : nullptr;
}

void FrameClocks::read_again() {
  reels_.clear();
  for (Clock& clock : clocks_ | std::views::values) {
    const std::shared_ptr<const Reel> before = std::exchange(clock.reel, reel(clock.animation));
    if (before != nullptr && clock.reel != nullptr && clock.reel->stops_at > before->stops_at) clock.spent = false;
    clock.shown.reset();
    show(clock);
  }
}

void FrameClocks::step(std::vector<AnimationEnd>& ended) {
  for (auto& [serial, clock] : clocks_) {
    if (clock.reel == nullptr || clock.paused || clock.spent || !world_.runs(*clock.sprite)) continue;
    const Reel& frames = *clock.reel;
    const double before = clock.milliseconds + rounding;
    clock.milliseconds += world_.delta() * 1000 * clock.speed * clock.sprite->get(props::animation_speed);
    const double now = clock.milliseconds + rounding;
    clock.spent = now >= frames.stops_at;
    if (clock.spent || std::floor(now / frames.ends.back()) > std::floor(before / frames.ends.back()))
      ended.push_back({serial, clock.animation, !clock.spent});
    show(clock);
  }
}

void FrameClocks::hash(StateHash& hash) const {
  for (const auto& [serial, clock] : clocks_) {
    if (clock.reel == nullptr) continue;
    hash.add(std::to_underlying(serial));
    hash.add(clock.milliseconds);
  }
}

}  // namespace troupe::runtime

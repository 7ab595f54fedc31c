#include "client/editor/project/gesture.hpp"

#include <ranges>

namespace troupe::editor {
namespace {

bool upright(const Transform& world) { return std::abs(world.x.y) < 1e-9 && std::abs(world.y.x) < 1e-9; }

double rounded(double value, double step) { return tidy(std::round(value / step) * step); }

/// A drag clamps where a command would refuse.
Json clamped(Vec2 value, const Range& range) {
  return to_json({std::clamp(value.x, range.min, range.max), std::clamp(value.y, range.min, range.max)});
}

}  // namespace

std::vector<const Item*> movable_items(const Stage& stage, const Selection& selection) {
  std::vector<const Item*> items;
  for (const RecordId& id : selection.ids()) {
    const Item* item = stage.find(id);
    if (item == nullptr || item->parent == nullptr || item->instance != nullptr) continue;
    if (item->locked || !item->record->is(Family::object)) continue;
    const Item* above = item->parent;
    while (above->parent != nullptr && !selection.contains(above->record->id)) above = above->parent;
    if (above->parent == nullptr) items.push_back(item);
  }
  return items;
}

std::optional<Frame> frame_around(const Stage& stage, std::span<const Item* const> items) {
  if (items.empty()) return std::nullopt;
  Frame frame;
  const Item& first = *items.front();
  if (const auto inward = items.size() == 1 ? first.world.inverse() : std::nullopt) {
    frame.world = first.world;
    frame.local = first.local;
    for (const Item* item : first.local.empty() ? stage.subtree(first) : std::span<const Item* const>()) {
      if (item->visible || !first.visible) frame.local.add((*inward * item->world).around(item->local));
    }
    if (frame.local.empty()) frame.local.add(Vec2{});
    frame.pivot = first.local.empty() ? frame.at({}) : first.world.origin;
    return frame;
  }
  for (const Item* item : items) {
    const Box bounds = stage.bounds(*item);
    frame.local.add(bounds.empty() ? Box{item->world.origin, item->world.origin} : bounds);
    frame.keeps_ratio = frame.keeps_ratio || !upright(item->world);
  }
  frame.pivot = frame.local.center();
  return frame;
}

Gesture::Gesture(Kind kind, std::span<const Item* const> items, const Frame& frame, Vec2 grab, Vec2 handle)
    : kind_(kind), frame_(frame), grab_(grab), handle_(handle) {
  ids_.reserve(items.size());
  subjects_.reserve(items.size());
  for (const Item* item : items) {
    ids_.push_back(item->record->id);
    subjects_.push_back({item->record->world().origin, item->record->pose(), item->shift});
  }
}

Vec2 Gesture::offset(Vec2 pointer, Modifiers modifiers) const {
  Vec2 moved{rounded(pointer.x - grab_.x, 1), rounded(pointer.y - grab_.y, 1)};
  if (modifiers.constrain) (std::abs(moved.x) < std::abs(moved.y) ? moved.x : moved.y) = 0;
  return tidy(moved + modifiers.snap);
}

Gesture::Modifiers Gesture::snapped(Vec2 pointer, Modifiers modifiers, const Box& moving, const Snapper& snapper,
                                    std::vector<Guide>& guides) const {
  modifiers.snap = {};
  Snap snap;
  if (kind_ == Kind::move) {
    const Vec2 moved = offset(pointer, modifiers);
    const Axes axes = modifiers.constrain ? Axes{moved.x != 0, moved.y != 0} : Axes{};
    snap = snapper.snap({moving.min + moved, moving.max + moved}, frame_.pivot + moved, axes);
  } else if (kind_ == Kind::scale && !modifiers.constrain && !frame_.keeps_ratio) {
    // The side of a turned box follows no line of the scene.
    const Vec2 outward = frame_.world.vector(handle_);
    const Axes axes{std::abs(outward.x) > 1e-9, std::abs(outward.y) > 1e-9};
    const bool corner = handle_.x != 0 && handle_.y != 0;
    if (corner || axes.x != axes.y)
      snap = snapper.snap(frame_.at(handle_) + offset(pointer, {}), corner ? Axes{} : axes);
  }
  guides = std::move(snap.guides);
  modifiers.snap = snap.shift;
  return modifiers;
}

double Gesture::turn(Vec2 pointer, Modifiers modifiers) const {
  const double angle = std::remainder(angle_of(pointer - frame_.pivot) - angle_of(grab_ - frame_.pivot), 360);
  if (!modifiers.constrain) return rounded(angle, 1);
  const double start = angle_of(frame_.world.x);
  return rounded(start + angle, 15) - start;
}

Vec2 Gesture::anchor(Modifiers modifiers) const {
  return frame_.local.center() - (modifiers.centered ? Vec2{} : handle_ * frame_.local.size() / 2);
}

Vec2 Gesture::stretch(Vec2 pointer, Modifiers modifiers) const {
  const auto inward = frame_.world.inverse();
  if (!inward) return {1, 1};
  const Vec2 reach = frame_.local.center() + handle_ * frame_.local.size() / 2 - anchor(modifiers);
  const Vec2 pulled = reach + inward->vector(offset(pointer, {.snap = modifiers.snap}));
  Vec2 factor{reach.x != 0 ? pulled.x / reach.x : 1, reach.y != 0 ? pulled.y / reach.y : 1};
  if ((modifiers.constrain || frame_.keeps_ratio) && reach != Vec2{}) {
    factor.x = factor.y = rounded(dot(pulled, reach) / dot(reach, reach), 0.001);
  }
  // At zero there would be no box left to take hold of.
  const auto kept_open = [](double value) { return std::copysign(std::max(std::abs(value), 0.01), value); };
  return {kept_open(factor.x), kept_open(factor.y)};
}

Transform Gesture::change(Vec2 pointer, Modifiers modifiers) const {
  const auto about = [](Vec2 point, const Pose& pose) {
    return Transform{.origin = point} * Transform::of(pose) * Transform{.origin = -point};
  };
  if (kind_ == Kind::move) return {.origin = offset(pointer, modifiers)};
  if (kind_ == Kind::rotate) return about(frame_.pivot, {.rotation = turn(pointer, modifiers)});
  return frame_.world * about(anchor(modifiers), {.scale = stretch(pointer, modifiers)}) * *frame_.world.inverse();
}

Previews Gesture::previews(const Model& model, Vec2 pointer, Modifiers modifiers, std::size_t most) const {
  const double angle = kind_ == Kind::rotate ? turn(pointer, modifiers) : 0;
  const Vec2 factor = kind_ == Kind::scale ? stretch(pointer, modifiers) : Vec2{1, 1};
  if (kind_ == Kind::move ? offset(pointer, modifiers) == Vec2{} : angle == 0 && factor == Vec2{1, 1}) return {};
  const Transform whole = change(pointer, modifiers);
  Previews previews;
  for (const auto& [id, subject] : std::views::zip(ids_, subjects_) | std::views::take(std::min(most, ids_.size()))) {
    const Record* record = model.find_live(id);
    if (record == nullptr || record->parent == nullptr) continue;
    const auto inward = record->parent->world().inverse();
    if (!inward) continue;
    JsonObject& keys = previews[id];
    const Vec2 origin = whole.point(subject.origin + subject.parallax) - subject.parallax;
    if (length(origin - subject.origin) > 1e-7) {
      keys[props::position.key] = clamped(tidy(inward->point(origin)), props::position.range);
    }
    if (kind_ == Kind::rotate) {
      const bool mirrored = cross(inward->x, inward->y) < 0;
      keys[props::rotation.key] = tidy(std::remainder(subject.pose.rotation + (mirrored ? -angle : angle), 360));
    }
    if (kind_ == Kind::scale) keys[props::scale.key] = clamped(tidy(subject.pose.scale * factor), props::scale.range);
  }
  return previews;
}

std::string Gesture::readout(Vec2 pointer, Modifiers modifiers) const {
  if (kind_ == Kind::rotate) return fmt::format("{:+.4g}°", tidy(turn(pointer, modifiers)));
  const Vec2 amount = kind_ == Kind::move ? offset(pointer, modifiers) : stretch(pointer, modifiers) * 100;
  return kind_ == Kind::move ? fmt::format("{:+g}, {:+g}", amount.x, amount.y)
                             : fmt::format("{:.0f}% × {:.0f}%", amount.x, amount.y);
}

std::string_view Gesture::verb() const {
  return kind_ == Kind::move ? "Move" : kind_ == Kind::rotate ? "Rotate" : "Scale";
}

}  // namespace troupe::editor

#include "core/runtime/physics/mover.hpp"

namespace troupe::physics {
namespace {

constexpr double noise = 1e-6;
/// A character this deep in a one-way platform is still lifted on to it.
constexpr double one_way_margin = 0.5;
constexpr int most_pushes = 6;

bool is_blocked_by(const Piece& other, const Impact& impact) {
  const Transform& frame = other.body().frame;
  if (other.one_way != Vec2{}) return !impact.inside && dot(frame.vector(other.one_way), impact.normal) > least_facing;
  return dot(frame.vector(other.face), impact.normal) > -noise;
}

}  // namespace

Mover::Mover(Body& body, Vec2 up, double floor_cosine) : body_(body), up_(up), floor_cosine_(floor_cosine) {
  for (const Collider* collider : body.colliders) {
    if (collider->sensor || collider->patches.empty()) continue;
    for (const Piece& piece : collider->patches.begin()->second.pieces) pieces_.push_back(&piece);
  }
}

std::vector<const Piece*> Mover::obstacles(const Box& area, const Piece& own) const {
  std::vector<const Piece*> found = body_.space->near(area, Space::Among::solids);
  std::erase_if(found, [&](const Piece* other) {
    const Body& body = other->body();
    // What it carries moves with it.
    const bool carried = body.carrier == &body_ && body.type != BodyType::dynamic;
    return carried || other->collider->object->dying || !own.collider->meets(*other->collider) ||
           std::ranges::contains(body_.character->dropping, other->number) ||
           !other->in_scene().bounds().overlaps(area);
  });
  return found;
}

std::optional<Blow> Mover::probe(Vec2 motion, const Body* past) const {
  const double distance = length(motion);
  if (distance == 0) return std::nullopt;
  std::optional<Blow> first;
  for (const Piece* own : pieces_) {
    const Convex shape = own->in_scene();
    Box area = shape.bounds();
    area.add(Box{area.min + motion, area.max + motion});
    for (const Piece* other : obstacles(area.grown(graze), *own)) {
      if (&other->body() == past) continue;
      const auto impact = sweep(shape, motion, other->in_scene());
      if (!impact || !is_blocked_by(*other, *impact)) continue;
      // Of two that it meets at once, the one that it meets more squarely counts.
      const double lead = first ? (first->share - impact->share) * distance : 1;
      if (lead < -noise || (lead <= noise && dot(impact->normal, motion) >= dot(first->normal, motion))) continue;
      first = {.share = impact->share, .normal = impact->normal, .own = own, .other = other};
    }
  }
  if (first) {
    first->point =
        meeting_point(first->own->in_scene().shifted(motion * first->share), first->other->in_scene(), first->normal);
  }
  return first;
}

std::optional<Blow> Mover::move(Vec2 motion, const Body* past) {
  const auto blow = probe(motion, past);
  body_.frame.origin = body_.frame.origin + motion * (blow ? blow->share : 1);
  return blow;
}

std::optional<Gap> Mover::way_out(const Convex& shape, const Piece& other, Vec2 velocity) const {
  const Body& body = other.body();
  const Convex still = other.in_scene();
  const Gap gap = gap_between(shape, still);
  if (gap.distance > -noise) return std::nullopt;
  if (other.one_way != Vec2{}) {
    const Vec2 top = body.frame.vector(other.one_way);
    const double rise = std::max(dot(body.travel, top), 0.0);
    if (dot(velocity, top) > rise * 60) return std::nullopt;
    const double lift = one_way_margin + rise;
    const auto impact = sweep(shape.shifted(top * lift), -top * lift, still);
    if (!impact || impact->inside || impact->share == 1) return std::nullopt;
    return Gap{-lift * (1 - impact->share), top};
  }
  // Box2D moves a dynamic body out of the way, unless the character stands on it.
  if (body.solved() && !is_floor(gap.normal)) return std::nullopt;
  const Vec2 face = body.frame.vector(other.face);
  if (dot(face, gap.normal) > -noise) return gap;
  // Mostly behind the side of a solid, it must still come out in front.
  return Gap{shape.extent(face).first - dot(still.corners[0], face), face};
}

void Mover::recover(Vec2 velocity) {
  for (int round = 0; round < most_pushes; ++round) {
    // The sides of tiles push sideways only at their ends, where a neighbour may know better.
    std::optional<std::pair<bool, Gap>> best;
    for (const Piece* own : pieces_) {
      const Convex shape = own->in_scene();
      for (const Piece* other : obstacles(shape.bounds(), *own)) {
        const auto gap = way_out(shape, *other, velocity);
        if (!gap || gap->distance > -noise) continue;
        const bool square = other->face == Vec2{} || dot(other->body().frame.vector(other->face), gap->normal) > 0.5;
        if (!best || std::pair(square, gap->distance) > std::pair(best->first, best->second.distance)) {
          best = {square, *gap};
        }
      }
    }
    if (!best) return;
    body_.frame.origin = body_.frame.origin - best->second.normal * best->second.distance;
  }
}

std::vector<const Piece*> Mover::one_ways_near(double distance) const {
  std::vector<const Piece*> found;
  for (const Piece* own : pieces_) {
    const Convex shape = own->in_scene();
    for (const Piece* other : obstacles(shape.bounds().grown(distance), *own)) {
      if (other->one_way != Vec2{} && gap_between(shape, other->in_scene()).distance < distance) found.push_back(other);
    }
  }
  return found;
}

}  // namespace troupe::physics

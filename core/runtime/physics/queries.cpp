#include "core/runtime/physics/queries.hpp"

#include "core/runtime/physics/colliders.hpp"

namespace troupe::physics {
namespace {

using runtime::DebugLine;
using runtime::QueryFilter;
using Role = DebugLine::Role;

constexpr std::size_t most_rays_shown = 500;

class Sieve {
 public:
  explicit Sieve(const QueryFilter& filter) : filter_(filter), except_(filter.except) {
    const Object* body = except_;
    while (body != nullptr && !body->is("body")) body = body->parent;
    if (body != nullptr) except_ = body;
    // A scene's own behaviour must still find what is in the scene.
    if (except_ != nullptr && except_->parent == nullptr) except_ = nullptr;
  }

  Space::Among among() const { return filter_.sensors ? Space::Among::all : Space::Among::solids; }
  bool passes(const Collider& collider) const {
    if (collider.object->dying) return false;
    for (const Object* at = collider.object; at != nullptr && except_ != nullptr; at = at->parent) {
      if (at == except_) return false;
    }
    return filter_.layers.empty() || std::ranges::contains(filter_.layers, collider.layer);
  }

 private:
  const QueryFilter& filter_;
  const Object* except_;
};

bool is_inside(const Collider& collider, Vec2 point) {
  if (collider.tiles) return false;
  const Convex spot = Convex::of(std::array{collider.body->into_frame(point)});
  return std::ranges::any_of(collider.patches.begin()->second.pieces,
                             [&](const Piece& piece) { return gap_between(spot, piece.shape).distance < -graze; });
}

Role role_of(const Piece& piece) {
  const Body& body = piece.body();
  if (piece.collider->sensor) return Role::sensor;
  if (piece.one_way != Vec2{}) return Role::one_way;
  if (body.type == BodyType::dynamic) return body.solver->IsAwake() ? Role::awake : Role::asleep;
  return body.stands_still() ? Role::fixed : Role::kinematic;
}

void draw(const Piece& piece, std::vector<DebugLine>& lines) {
  const Convex shape = piece.in_scene();
  const Role role = role_of(piece);
  const std::vector<Vec2> corners = Figure{shape.points() | std::ranges::to<std::vector>(), shape.radius}.outline();
  for (std::size_t i = 0; i < (corners.size() == 2 ? 1 : corners.size()); ++i) {
    lines.push_back({corners[i], corners[(i + 1) % corners.size()], role});
  }
  // A spoke shows a circle turning.
  if (shape.count == 1 && !piece.collider->sensor) {
    lines.push_back({shape.corners[0], shape.corners[0] + piece.body().frame.x * shape.radius, role});
  }
}

void draw_cross(Vec2 at, Role role, std::vector<DebugLine>& lines) {
  for (const Vec2 arm : {Vec2{1.5, 1.5}, Vec2{1.5, -1.5}}) lines.push_back({at - arm, at + arm, role});
}

void draw(const Joint& joint, std::vector<DebugLine>& lines) {
  const Vec2 on_other = in_pixels(joint.solver->GetAnchorA());
  const Vec2 on_body = in_pixels(joint.solver->GetAnchorB());
  lines.push_back({joint.body->frame.origin, on_body, Role::joint});
  lines.push_back({on_body, on_other, Role::joint});
  if (joint.to != nullptr) lines.push_back({on_other, joint.to->frame.origin, Role::joint});
  draw_cross(on_body, Role::joint, lines);
  draw_cross(on_other, Role::joint, lines);
}

}  // namespace

std::optional<runtime::Hit> first_hit(Space& space, Vec2 from, Vec2 to, const QueryFilter& filter) {
  if (!is_finite(to - from) || !in_reach(from / 4)) return std::nullopt;
  const Vec2 motion = unit(to - from) * std::min(length(to - from), 16 * reach);
  const Sieve sieve(filter);
  const Piece* nearest = nullptr;
  Impact best{1};
  space.along(from, from + motion, sieve.among(), [&](const Piece& piece) {
    const auto impact = sieve.passes(*piece.collider) ? trace(from, motion, piece.in_scene()) : std::nullopt;
    if (!impact) return best.share;
    const Transform& frame = piece.body().frame;
    const bool faces = dot(frame.vector(piece.face), impact->normal) >= 0 &&
                       (piece.one_way == Vec2{} || dot(frame.vector(piece.one_way), impact->normal) > least_facing);
    const bool nearer =
        nearest == nullptr || std::pair(impact->share, piece.number) < std::pair(best.share, nearest->number);
    if (faces && nearer && !is_inside(*piece.collider, from)) {
      nearest = &piece;
      best = *impact;
    }
    return best.share;
  });
  const Vec2 end = from + motion * best.share;
  if (space.rays.size() < most_rays_shown) space.rays.emplace_back(from, end);
  if (nearest == nullptr) return std::nullopt;
  runtime::Hit hit = nearest->hit(tidy(end), best.normal + Vec2{});
  hit.distance = tidy(length(motion) * best.share);
  return hit;
}

std::vector<runtime::Party> overlapping(Space& space, const Convex& shape, const QueryFilter& filter) {
  const Sieve sieve(filter);
  const Box bounds = shape.bounds();
  // A point on a side counts, but two areas must do more than touch.
  const double least = std::min(bounds.size().x, bounds.size().y) < least_size ? 1e-9 : -graze;
  std::vector<runtime::Party> found;
  for (const Piece* piece : space.near(bounds, sieve.among())) {
    if (sieve.passes(*piece->collider) && gap_between(shape, piece->in_scene()).distance < least) {
      found.push_back(piece->collider->party);
    }
  }
  for (Collider* layer : space.tile_layers) {
    if (sieve.passes(*layer) && is_in_tiles(*layer, bounds.center())) found.push_back(layer->party);
  }
  std::ranges::sort(found, {}, &runtime::Party::collider);
  found.erase(std::ranges::unique(found).begin(), found.end());
  return found;
}

std::vector<DebugLine> debug_lines(const Simulation& simulation, const Space& space, const Box& area) {
  std::vector<DebugLine> lines;
  std::vector<runtime::Contact> contacts;
  for (const Body* body : space.bodies) {
    for (const Collider* collider : body->colliders) {
      const std::size_t before = lines.size();
      for (const Patch& patch : collider->patches | std::views::values) {
        if (!body->frame.around(patch.bounds).overlaps(area)) continue;
        for (const Piece& piece : patch.pieces) draw(piece, lines);
      }
      if (lines.size() > before && !body->stands_still()) simulation.touches.list(*collider, contacts);
    }
  }
  for (const Joint& joint : simulation.joints() | std::views::values) {
    if (joint.solver != nullptr && joint.body->space == &space) draw(joint, lines);
  }
  for (const runtime::Contact& contact : contacts) {
    if (contact.sensor) continue;
    draw_cross(contact.point, Role::contact, lines);
    lines.push_back({contact.point, contact.point + contact.normal * 6, Role::contact});
  }
  for (const auto& [from, to] : space.last_rays) lines.push_back({from, to, Role::ray});
  std::erase_if(lines, [&](const DebugLine& line) {
    Box box{line.from, line.from};
    box.add(line.to);
    return !box.overlaps(area);
  });
  return lines;
}

}  // namespace troupe::physics

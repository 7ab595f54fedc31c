#include "core/runtime/physics/touches.hpp"

#include "core/runtime/physics/colliders.hpp"

namespace troupe::physics {
namespace {

using runtime::Contact;

/// Solids that Box2D does not push apart count as touching within this distance.
constexpr double touching_distance = 0.05;
/// A corner that stands out by less than this is no obstacle.
constexpr double lip = 0.3;

Piece& first_piece(b2Contact& contact) { return piece_of(*contact.GetFixtureA()); }
Piece& second_piece(b2Contact& contact) { return piece_of(*contact.GetFixtureB()); }

bool is_one_way(b2Contact& contact) {
  return first_piece(contact).one_way != Vec2{} || second_piece(contact).one_way != Vec2{};
}

/// One of Box2D's contacts in pixels, from its first fixture towards its second.
struct Meeting {
  Vec2 point;
  Vec2 normal;
  double depth = 0;

  explicit Meeting(b2Contact& contact) {
    b2WorldManifold manifold{};
    contact.GetWorldManifold(&manifold);
    const int last = std::max(contact.GetManifold()->pointCount - 1, 0);
    point = in_pixels(manifold.points[0] + manifold.points[last]) / 2;
    normal = {manifold.normal.x, manifold.normal.y};
    depth = -std::min(manifold.separations[0], manifold.separations[last]) * metre;
  }
};

/// Of the second fixture, as the first sees it.
Vec2 relative_velocity(b2Contact& contact, Vec2 point) {
  return in_pixels(contact.GetFixtureB()->GetBody()->GetLinearVelocityFromWorldPoint(in_metres(point)) -
                   contact.GetFixtureA()->GetBody()->GetLinearVelocityFromWorldPoint(in_metres(point)));
}

Convex as_solved(b2Fixture& fixture) {
  const b2Transform& place = fixture.GetBody()->GetTransform();
  return piece_of(fixture).shape.placed({{place.q.c, place.q.s}, {-place.q.s, place.q.c}, in_pixels(place.p)});
}

/// Whether a polygon has only caught a corner as it slides by, as where two boxes make one floor.
bool is_snag(b2Contact& contact) {
  b2Fixture& first = *contact.GetFixtureA();
  b2Fixture& second = *contact.GetFixtureB();
  if (first.GetType() != b2Shape::e_polygon || second.GetType() != b2Shape::e_polygon) return false;
  const Meeting meeting(contact);
  const Vec2 along = perpendicular(meeting.normal);
  const auto a = as_solved(first).extent(along);
  const auto b = as_solved(second).extent(along);
  if (std::min(a.second - b.first, b.second - a.first) >= lip) return false;
  return std::abs(dot(relative_velocity(contact, meeting.point), along)) < lip * 60;
}

/// A circle that rolls up to a corner, level with one of its sides, meets that side instead, and so does not hop.
void smooth_corner(b2Contact& contact) {
  const b2Fixture& first = *contact.GetFixtureA();
  const b2Fixture& second = *contact.GetFixtureB();
  if (first.GetType() != b2Shape::e_polygon || second.GetType() != b2Shape::e_circle) return;
  const auto& polygon = static_cast<const b2PolygonShape&>(*first.GetShape());
  b2Manifold& manifold = *contact.GetManifold();
  const b2Vec2 side = std::ranges::max(std::span(polygon.m_normals, static_cast<std::size_t>(polygon.m_count)), {},
                                       [&](b2Vec2 normal) { return b2Dot(normal, manifold.localNormal); });
  if (side == manifold.localNormal) return;
  const b2Vec2 center = first.GetBody()->GetLocalPoint(second.GetBody()->GetWorldPoint(manifold.points[0].localPoint));
  const double depth =
      (polygon.m_radius + second.GetShape()->m_radius - b2Dot(center - manifold.localPoint, side)) * metre;
  const b2Vec2 velocity =
      first.GetBody()->GetLocalVector(as_floats(relative_velocity(contact, Meeting(contact).point)));
  const bool nears = b2Cross(side, velocity) * b2Cross(side, manifold.localNormal) < 0;
  if (nears && depth < resting_depth + lip && std::abs(b2Dot(velocity, side)) < lip * 60) manifold.localNormal = side;
}

/// A character cannot be pushed, so it would hold down the lift or the seesaw that it rides.
bool is_ridden(const Body& rider, const Body& platform) {
  return rider.character && rider.character->platform == platform.object->serial;
}

/// Whether the two are this file's business, and not only Box2D's.
bool is_searched(const Collider& first, const Collider& second) {
  const Body& a = *first.body;
  const Body& b = *second.body;
  if (a.stands_still() && b.stands_still()) return false;
  if (first.sensor || second.sensor) return a.carrier != &b && b.carrier != &a;
  return a.character || b.character || (a.type != BodyType::dynamic && b.type != BodyType::dynamic);
}

/// `normal` leads away from `piece`.
bool blocks(const Piece& piece, Vec2 normal, double depth) {
  return piece.one_way == Vec2{} || (depth < 1 && dot(piece.body().frame.vector(piece.one_way), normal) > least_facing);
}

}  // namespace

Touch* Touches::find(const Collider& first, const Collider& second) {
  const auto found = touches_.find(std::minmax(first.party.collider, second.party.collider));
  return found != touches_.end() ? &found->second : nullptr;
}

void Touches::note(Touch& touch) {
  if (!std::exchange(touch.listed, true)) noted_.push_back(&touch);
}

Touch& Touches::meet(Collider& first, Collider& second, Vec2 point, Vec2 normal, double impulse) {
  if (second.party.collider < first.party.collider) return meet(second, first, point, -normal, impulse);
  Touch& touch = touches_[{first.party.collider, second.party.collider}];
  // A collider that went to another scene is new here, though its touch has yet to end.
  for (const std::size_t side : {0U, 1U}) {
    Collider& collider = side == 0 ? first : second;
    if (std::exchange(touch.colliders[side], &collider) != nullptr) continue;
    touch.slots[side] = collider.touches.size();
    collider.touches.push_back(&touch);
  }
  if (!touch.met || impulse > touch.contact.impulse) {
    touch.contact = {.self = first.party,
                     .other = second.party,
                     .point = point,
                     .normal = normal,
                     .impulse = impulse,
                     .sensor = first.sensor || second.sensor};
  }
  touch.met = true;
  note(touch);
  return touch;
}

void Touches::set_near(Touch& touch, bool near) {
  if (std::exchange(touch.near, near) == near) return;
  for (Collider* collider : touch.colliders) near ? ++collider->near_touches : --collider->near_touches;
  note(touch);
}

void Touches::forget(Collider& collider) {
  for (Touch* touch : collider.touches) {
    set_near(*touch, false);
    touch->met = touch->met && !touch->reported;
    touch->colliders[touch->colliders[0] == &collider ? 0 : 1] = nullptr;
    note(*touch);
  }
  collider.touches.clear();
}

void Touches::search(Space& space) {
  for (const Body* body : space.stirred) {
    for (const Collider* collider : body->colliders) {
      if (collider->near_touches == 0) continue;
      for (Touch* touch : collider->touches) {
        // Each side that moved looks again. What stands still does not, so the other must.
        const Collider* other = touch->colliders[touch->colliders[0] == collider ? 1 : 0];
        if (touch->near && (other->body->stirred || !collider->tiles || body->wanders)) set_near(*touch, false);
      }
    }
  }
  for (const Body* body : space.stirred) {
    if (body->type == BodyType::dynamic && !space.has_sensors()) continue;
    for (const Collider* collider : body->colliders) {
      if (collider->tiles && !body->wanders) continue;
      for (const Patch& patch : collider->patches | std::views::values) {
        for (const Piece& piece : patch.pieces) search(piece, space);
      }
    }
  }
  for (Body* body : space.stirred) {
    body->stirred = false;
    body->travel = {};
  }
  space.stirred.clear();
}

void Touches::search(const Piece& piece, Space& space) {
  Collider& collider = *piece.collider;
  if (touches_.size() > most_pairs) crowded_ = collider.object;
  if (crowded_ != nullptr) return;
  const Body& body = *collider.body;
  const Convex shape = piece.in_scene();
  Box area = shape.bounds();
  area.add(Box{area.min - body.travel, area.max - body.travel});
  const bool only_sensors = body.type == BodyType::dynamic && !collider.sensor;
  for (const Piece* other : space.near(area, only_sensors ? Space::Among::sensors : Space::Among::all)) {
    if (is_searched(collider, *other->collider) && collider.meets(*other->collider)) examine(piece, shape, *other);
  }
  if (!collider.sensor) return;
  // Tiles have only their outlines, which a sensor may be wholly behind.
  const Vec2 middle = shape.bounds().center();
  for (Collider* layer : space.tile_layers) {
    if (is_searched(collider, *layer) && collider.meets(*layer) && is_in_tiles(*layer, middle)) {
      set_near(meet(collider, *layer, middle, {0, -1}, 0), true);
    }
  }
}

void Touches::examine(const Piece& piece, const Convex& shape, const Piece& other) {
  const bool sensing = piece.collider->sensor || other.collider->sensor;
  const Convex still = other.in_scene();
  const Gap gap = gap_between(shape, still);
  if (gap.distance < (sensing ? -graze : touching_distance)) {
    if (!sensing && !(blocks(other, gap.normal, -gap.distance) && blocks(piece, -gap.normal, -gap.distance))) return;
    set_near(meet(*piece.collider, *other.collider, meeting_point(shape, still, gap.normal), gap.normal, 0), true);
    return;
  }
  // It may have gone right through. A character stops at solids, and its way was no straight line.
  if (!sensing && (piece.body().character || other.body().character)) return;
  const Vec2 travel = piece.body().travel - other.body().travel;
  if (length(travel) <= gap.distance + 1) return;
  const auto impact = sweep(shape.shifted(-travel), travel, still);
  if (!impact || impact->inside ||
      !(sensing || (blocks(other, impact->normal, 0) && blocks(piece, -impact->normal, 0)))) {
    return;
  }
  const Vec2 point = meeting_point(shape.shifted(travel * (impact->share - 1)), still, impact->normal);
  meet(*piece.collider, *other.collider, point, impact->normal, 0);
}

void Touches::report() {
  events_.clear();
  ++step_;
  std::vector<Touch*> noted = std::exchange(noted_, {});
  for (Touch* touch : noted) {
    const bool lasts = touch->held > 0 || touch->near;
    const auto is_frozen = [](const Collider* collider) { return collider != nullptr && collider->body->frozen; };
    // Box2D forgets the contacts of a frozen body, and finds them again when it thaws.
    const bool touching = lasts || touch->met || (touch->reported && std::ranges::any_of(touch->colliders, is_frozen));
    if (touching != touch->reported) {
      events_.push_back(touch->contact);
      events_.back().phase = touching ? Contact::Phase::began : Contact::Phase::ended;
    }
    touch->reported = touching;
    touch->met = false;
    touch->listed = false;
    if (touching) {
      if (!lasts) note(*touch);
      continue;
    }
    for (const std::size_t side : {0U, 1U}) {
      Collider* collider = touch->colliders[side];
      if (collider == nullptr) continue;
      Touch* last = collider->touches.back();
      last->slots[last->colliders[0] == collider ? 0 : 1] = touch->slots[side];
      collider->touches[touch->slots[side]] = last;
      collider->touches.pop_back();
    }
    touches_.erase({touch->contact.self.collider, touch->contact.other.collider});
  }
  std::ranges::sort(events_, {}, [](const Contact& one) { return Key(one.self.collider, one.other.collider); });
}

void Touches::list(const Collider& collider, std::vector<Contact>& contacts) const {
  const std::size_t start = contacts.size();
  for (const Touch* touch : collider.touches) {
    if (!touch->reported || std::ranges::contains(touch->colliders, nullptr)) continue;
    contacts.push_back(touch->colliders[0] == &collider ? touch->contact : touch->contact.flipped());
    contacts.back().phase = Contact::Phase::stays;
  }
  const auto own = std::span(contacts).subspan(start);
  const auto other_of = [](const Contact& one) { return one.other.collider; };
  std::ranges::sort(own, {}, other_of);

  std::vector<double> strongest(own.size(), -1);
  collider.body->for_each_solver([&](b2Body& solver) {
    for (b2ContactEdge* edge = solver.GetContactList(); edge != nullptr; edge = edge->next) {
      b2Contact& contact = *edge->contact;
      const bool first = first_piece(contact).collider == &collider;
      if (!contact.IsTouching() || !contact.IsEnabled() || (!first && second_piece(contact).collider != &collider))
        continue;
      const Serial other = (first ? second_piece(contact) : first_piece(contact)).collider->party.collider;
      const auto found = std::ranges::lower_bound(own, other, {}, other_of);
      if (found == own.end() || found->other.collider != other) continue;
      double impulse = 0;
      const b2Manifold& manifold = *contact.GetManifold();
      for (int i = 0; i < manifold.pointCount; ++i) impulse += manifold.points[i].normalImpulse * metre;
      double& best = strongest[static_cast<std::size_t>(found - own.begin())];
      found->impulse = impulse + (best < 0 ? 0 : found->impulse);
      if (impulse <= best) continue;
      best = impulse;
      const Meeting meeting(contact);
      found->point = meeting.point;
      found->normal = first ? -meeting.normal : meeting.normal;
    }
  });
}

bool Touches::release(Body& body) {
  bool any = false;
  for (b2ContactEdge* edge = body.solver->GetContactList(); edge != nullptr; edge = edge->next) {
    const auto found = one_ways_.find(edge->contact);
    if (found == one_ways_.end() || !found->second) continue;
    found->second = false;
    let_go(*edge->contact);
    any = true;
  }
  if (any) body.solver->SetAwake(true);
  return any;
}

void Touches::hold(b2Contact& contact) {
  const Meeting meeting(contact);
  Collider& first = *first_piece(contact).collider;
  Collider& second = *second_piece(contact).collider;
  ++meet(second, first, meeting.point, meeting.normal, 0).held;
  first.struck_in = second.struck_in = step_;
}

void Touches::let_go(b2Contact& contact) {
  Touch& touch = *find(*first_piece(contact).collider, *second_piece(contact).collider);
  if (--touch.held == 0) note(touch);
}

bool Touches::one_way_holds(b2Contact& contact) {
  const auto known = one_ways_.find(&contact);
  if (known != one_ways_.end() && !known->second) return false;
  const Meeting meeting(contact);
  const bool faces =
      blocks(first_piece(contact), meeting.normal, 0) && blocks(second_piece(contact), -meeting.normal, 0);
  if (known != one_ways_.end()) {
    if (faces) return true;
    one_ways_.erase(known);
    let_go(contact);
    return false;
  }
  // It must have come down on it in this step, rather than be on its way up through it.
  const double closing = -dot(relative_velocity(contact, meeting.point), meeting.normal);
  if (!faces || closing < -5 || meeting.depth > 2 + closing / 60) return false;
  one_ways_[&contact] = true;
  hold(contact);
  return true;
}

bool Touches::ShouldCollide(b2Fixture* first, b2Fixture* second) {
  if (first->GetBody()->GetWorld()->GetContactCount() > most_pairs) crowded_ = piece_of(*first).collider->object;
  return crowded_ == nullptr && piece_of(*first).collider->meets(*piece_of(*second).collider);
}

void Touches::count_ahead(Space& space) {
  // Fewer have few enough pairs, however they lie.
  constexpr int harmless = 2000;
  if (space.solver.GetProxyCount() < harmless) return;
  struct Counter : b2QueryCallback {
    bool ReportFixture(b2Fixture*) override { return --left > 0; }
    int left = harmless * harmless;
  } counter;
  for (const Body* body : space.bodies) {
    for (b2Fixture* fixture = body->solver->GetFixtureList(); fixture != nullptr && body->solver->IsEnabled();
         fixture = fixture->GetNext()) {
      if (body->stands_still() && piece_of(*fixture).collider->tiles) break;
      space.solver.QueryAABB(&counter, fixture->GetAABB(0));
      if (counter.left > 0) continue;
      crowded_ = piece_of(*fixture).collider->object;
      return;
    }
  }
}

void Touches::BeginContact(b2Contact* contact) {
  if (!is_one_way(*contact)) hold(*contact);
}

void Touches::EndContact(b2Contact* contact) {
  if (!is_one_way(*contact)) return let_go(*contact);
  if (const auto known = one_ways_.extract(contact); known && known.mapped()) let_go(*contact);
}

void Touches::PreSolve(b2Contact* contact, const b2Manifold*) {
  if (is_one_way(*contact) && !one_way_holds(*contact)) return contact->SetEnabled(false);
  if (contact->GetFixtureA()->GetBody()->GetType() == contact->GetFixtureB()->GetBody()->GetType()) return;
  const Body& first = first_piece(*contact).body();
  const Body& second = second_piece(*contact).body();
  if (is_ridden(first, second) || is_ridden(second, first) || is_snag(*contact)) return contact->SetEnabled(false);
  smooth_corner(*contact);
}

void Touches::PostSolve(b2Contact* contact, const b2ContactImpulse* impulse) {
  const Collider& first = *first_piece(*contact).collider;
  if (first.struck_in != step_) return;
  const Collider& second = *second_piece(*contact).collider;
  Touch* touch = second.struck_in == step_ ? find(first, second) : nullptr;
  if (touch == nullptr || touch->reported) return;
  for (int i = 0; i < impulse->count; ++i) touch->contact.impulse += impulse->normalImpulses[i] * metre;
}

}  // namespace troupe::physics

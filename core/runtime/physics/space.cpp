#include "core/runtime/physics/space.hpp"

namespace troupe::physics {
namespace {

b2AABB box_in_metres(const Box& box) { return {in_metres(box.min), in_metres(box.max)}; }

const Piece& piece_at(const b2DynamicTree& tree, int proxy) { return *static_cast<Piece*>(tree.GetUserData(proxy)); }

struct Gathering {
  const b2DynamicTree& tree;
  std::vector<const Piece*>& found;
  bool QueryCallback(int proxy) {
    found.push_back(&piece_at(tree, proxy));
    return true;
  }
};

struct Tracing {
  const b2DynamicTree& tree;
  const std::function<double(const Piece&)>& visit;
  // Zero would end the search before a tie is seen.
  float RayCastCallback(const b2RayCastInput&, int proxy) {
    return static_cast<float>(std::clamp(visit(piece_at(tree, proxy)), 1e-9, 1.0));
  }
};

b2Body* make_ground(b2World& solver) {
  const b2BodyDef definition;
  return solver.CreateBody(&definition);
}

}  // namespace

Space::Space(const runtime::RunningScene& running) : scene(running), ground(make_ground(solver)) {}

void Space::index(Patch& patch) {
  for (Piece& piece : patch.pieces) {
    piece.number = ++pieces_made_;
    piece.proxy = tree_of(piece).CreateProxy(box_in_metres(piece.in_scene().bounds()), &piece);
    patch.bounds.add(piece.shape.bounds());
    if (!piece.collider->sensor) continue;
    ++sensor_count_;
    // Its body may be waiting among those with no sensor.
    piece.body().unindexed = false;
  }
}

void Space::unindex(Patch& patch) {
  for (const Piece& piece : patch.pieces) {
    tree_of(piece).DestroyProxy(piece.proxy);
    if (piece.collider->sensor) --sensor_count_;
  }
}

void Space::moved(Body& body) {
  stir(body);
  if (std::exchange(body.unindexed, true)) return;
  (std::ranges::any_of(body.colliders, &Collider::sensor) ? unindexed_sensors_ : unindexed_).push_back(&body);
}

void Space::stir(Body& body) {
  if (!std::exchange(body.stirred, true)) stirred.push_back(&body);
}

void Space::disturb(const Box& area) {
  if (area.empty()) return;
  for (const Piece* piece : near(area.grown(2), Among::all)) {
    if (piece->body().stands_still()) continue;
    piece->body().solver->SetAwake(true);
    stir(piece->body());
  }
}

void Space::tidy() {
  for (auto* list : {&bodies, &stirred, &unindexed_, &unindexed_sensors_}) {
    std::erase_if(*list, [](const Body* body) { return body->object == nullptr; });
  }
}

void Space::catch_up(Among among) {
  for (std::vector<Body*>* list : {&unindexed_sensors_, &unindexed_}) {
    for (Body* body : *list) {
      for (Collider* collider : body->colliders) {
        for (const Patch& patch : collider->patches | std::views::values) {
          for (const Piece& piece : patch.pieces) {
            tree_of(piece).MoveProxy(piece.proxy, box_in_metres(piece.in_scene().bounds()), {0, 0});
          }
        }
      }
      body->unindexed = false;
    }
    list->clear();
    if (among == Among::sensors) break;
  }
}

std::vector<const Piece*> Space::near(const Box& area, Among among) {
  catch_up(among);
  std::vector<const Piece*> found;
  for (const b2DynamicTree* tree : {&solids_, &sensors_}) {
    if (among == (tree == &solids_ ? Among::sensors : Among::solids)) continue;
    Gathering gathering{*tree, found};
    tree->Query(&gathering, box_in_metres(area));
  }
  std::ranges::sort(found, {}, &Piece::number);
  return found;
}

void Space::along(Vec2 from, Vec2 to, Among among, const std::function<double(const Piece&)>& visit) {
  const b2RayCastInput line{in_metres(from), in_metres(to), 1};
  // The tree asserts on a line that its floats cannot tell from a point.
  if (!((line.p2 - line.p1).LengthSquared() > 1e-4F)) {
    for (const Piece* piece : near(Box{from, from}.grown(2), among)) visit(*piece);
    return;
  }
  catch_up(among);
  for (const b2DynamicTree* tree : {&solids_, &sensors_}) {
    if (among == (tree == &solids_ ? Among::sensors : Among::solids)) continue;
    Tracing tracing{*tree, visit};
    tree->RayCast(&tracing, line);
  }
}

}  // namespace troupe::physics

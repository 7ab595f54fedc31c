// Times whole steps of a game with many bodies that never sleep, beside bare Box2D with the same bodies:
// `./dev bench physics [COUNT]`. The two take turns, and each is charged the CPU time of this thread.
#include <box2d/box2d.h>

#include <charconv>
#include <ctime>

#include "core/commands/plan.hpp"
#include "core/document/document.hpp"
#include "core/runtime/world.hpp"

using namespace troupe;

namespace {

constexpr double budget_ratio = 1.3;
constexpr int usual_count = 1000;
constexpr int timed_steps = 600;
constexpr int steps_a_turn = 10;
constexpr double side = 16;
constexpr double metre = 100;

struct Sample {
  std::string_view name;
  /// Of every this many bodies, one is a ball; 0 for none.
  int balls = 0;
  double gravity = 980;
  double bounce = 0;
  double friction = 0.5;
  /// Between the middles of the bodies, at the start.
  double spacing = 22;
};

constexpr std::array<Sample, 4> samples{{{"a heap of boxes"},
                                         {"a heap of boxes and balls", 2},
                                         {"a heap of balls", 1},
                                         {"bouncing, with no gravity", 2, 0, 1, 0, 32}}};

struct Thing {
  Vec2 position;
  Vec2 size;
  Vec2 velocity;
  bool dynamic = false;
  bool round = false;
};

/// Four walls, and rows of bodies between them.
std::vector<Thing> things_of(const Sample& sample, int count) {
  const int columns = static_cast<int>(std::ceil(std::sqrt(count * 2.0)));
  const Vec2 room = Vec2{columns + 1.0, std::ceil(1.0 * count / columns) + 1} * sample.spacing;
  std::vector<Thing> things{{{room.x / 2, -50}, {room.x + 200, 100}},
                            {{room.x / 2, room.y + 50}, {room.x + 200, 100}},
                            {{-50, room.y / 2}, {100, room.y}},
                            {{room.x + 50, room.y / 2}, {100, room.y}}};
  for (int i = 0; i < count; ++i) {
    const int row = i / columns;
    things.push_back({.position = Vec2{i % columns + 1.0, row + 1.0} * sample.spacing,
                      .size = {side, side},
                      .velocity = Transform::of({.rotation = i * 137.5}).x * 150,
                      .dynamic = true,
                      .round = sample.balls > 0 && (i + row) % sample.balls == 0});
  }
  return things;
}

b2Vec2 in_metres(Vec2 v) { return {static_cast<float>(v.x / metre), static_cast<float>(v.y / metre)}; }

void fill(b2World& world, const Sample& sample, std::span<const Thing> things) {
  for (const Thing& thing : things) {
    b2BodyDef body;
    body.type = thing.dynamic ? b2_dynamicBody : b2_staticBody;
    body.position = in_metres(thing.position);
    body.linearVelocity = in_metres(thing.velocity);
    body.allowSleep = false;
    const b2Vec2 half = in_metres(thing.size / 2);
    b2CircleShape circle;
    circle.m_radius = half.x;
    b2PolygonShape box;
    box.SetAsBox(half.x - b2_polygonRadius, half.y - b2_polygonRadius);
    b2FixtureDef fixture;
    fixture.shape = thing.round ? static_cast<const b2Shape*>(&circle) : &box;
    fixture.density = 10;
    fixture.friction = static_cast<float>(sample.friction);
    fixture.restitution = static_cast<float>(sample.bounce);
    fixture.restitutionThreshold = 0.4F;
    world.CreateBody(&body)->CreateFixture(&fixture);
  }
}

Result<> fill(Document& document, const Sample& sample, std::span<const Thing> things) {
  TROUPE_TRY(document.commit(founding_change()));
  JsonArray steps;
  const auto create = [&](std::string_view kind, const Json& alias, const Json& parent, const JsonObject& values) {
    steps.push_back(
        JsonObject{{"command", "create"}, {"kind", kind}, {"as", alias}, {"parent", parent}, {"values", values}});
  };
  create("scene", "$level", nullptr, {{"gravity", to_json({0, sample.gravity})}});
  for (const Thing& thing : things) {
    const Json alias(fmt::format("$body{}", steps.size()));
    create("body", alias, "$level",
           {{"type", thing.dynamic ? "dynamic" : "static"},
            {"position", to_json(thing.position)},
            {"velocity", to_json(thing.velocity)},
            {"sleeps", false}});
    create("shape", nullptr, alias, {{"size", to_json(thing.size)}});
    create("collider", nullptr, alias,
           {{"shape", thing.round ? "circle" : "box"},
            {"size", to_json(thing.size)},
            {"radius", side / 2},
            {"friction", sample.friction},
            {"bounce", sample.bounce}});
  }
  const Result<Planned> planned = try_plan(document, JsonObject{{"steps", std::move(steps)}}, RecordId::random);
  TROUPE_TRY(planned);
  TROUPE_TRY(document.commit(planned->change));
  return {};
}

/// The milliseconds of one turn.
double take_turn(const std::function<void()>& step) {
  const auto now = [] {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
  };
  const double start = now();
  for (int i = 0; i < steps_a_turn; ++i) step();
  return now() - start;
}

/// How many times as long the game takes.
Result<double> measure(const Sample& sample, int count) {
  const std::vector<Thing> things = things_of(sample, count);
  b2World bare(in_metres({0, sample.gravity}));
  fill(bare, sample, things);
  Document document;
  TROUPE_TRY(fill(document, sample, things));
  const auto started = runtime::World::start(document.model());
  TROUPE_TRY(started);
  runtime::World& game = **started;
  double bare_time = 0;
  double game_time = 0;
  for (int step = 0; step < timed_steps; step += steps_a_turn) {
    bare_time += take_turn([&] { bare.Step(1.0F / 60, 8, 3); });
    game_time += take_turn([&] { game.step(); });
  }
  if (!game.log().empty()) return fail("{}", game.log().front().text);
  if (game.objects().back()->world().origin == things.back().position) return fail("The bodies did not move.");
  fmt::println("{:<27} {:.2f} ms a step, bare Box2D {:.2f} ms: {:.2f} times", sample.name, game_time / timed_steps,
               bare_time / timed_steps, game_time / bare_time);
  return game_time / bare_time;
}

}  // namespace

int main(int argc, char** argv) {
  int count = usual_count;
  const std::string_view given = argc > 1 ? argv[1] : "";
  if (argc > 1 &&
      (std::from_chars(given.begin(), given.end(), count).ptr != given.end() || count < 1 || count > 3000)) {
    fmt::println(stderr, "The count must be a whole number from 1 to 3000.");
    return 2;
  }
  fmt::println("{} active bodies, {} steps each", count, timed_steps);
  double worst = 0;
  for (const Sample& sample : samples) {
    const Result<double> ratio = measure(sample, count);
    if (!ratio) {
      fmt::println(stderr, "{}", ratio.error().message);
      return 1;
    }
    worst = std::max(worst, *ratio);
  }
  if (count != usual_count) return 0;
  fmt::println("The worst takes {:.2f} times as long, of a budget of {}.", worst, budget_ratio);
  return worst <= budget_ratio ? 0 : 1;
}

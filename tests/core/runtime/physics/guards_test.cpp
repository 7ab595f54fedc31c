// Nothing that a project or a game can state reaches one of Box2D's asserts, which would end the test's process.
#include <catch2/matchers/catch_matchers_string.hpp>
#include <random>

#include "core/commands/validate.hpp"
#include "tests/core/runtime/physics/yard.hpp"

using namespace troupe;
using namespace troupe::test;
using Catch::Matchers::ContainsSubstring;

namespace {

std::string problems_in(Yard& yard, const std::string& name) {
  std::string all;
  for (const Problem& problem : validate(yard.model(), [](std::string_view) { return true; })) {
    if (problem.record == yard.id("$" + name)) all += problem.message;
  }
  return all;
}

constexpr double endless = std::numeric_limits<double>::infinity();

/// Values that are mostly ordinary, and often on or past a limit.
class Dice {
 public:
  explicit Dice(std::uint32_t seed) : random_(seed) {}

  std::size_t below(std::size_t count) { return random_() % count; }
  double number() {
    constexpr std::array odd{0.0, 1e-300, 1e-9, 1e-4, 0.01, 0.24, 0.26, 1.0, 1e4, 999'999.0, 1e7, 1e9, 1e30, 1e300};
    const double size = below(3) == 0 ? odd.at(below(odd.size())) : static_cast<double>(below(6000)) / 100;
    return below(3) == 0 ? -size : size;
  }
  double wild() { return below(6) == 0 ? std::array{endless, -endless, std::nan("")}.at(below(3)) : number(); }
  Vec2 wild_vector() { return {wild(), wild()}; }

  Json points() {
    JsonArray list;
    const double size = below(2) == 0 ? 30 : number();
    const Vec2 stretch{size, below(2) == 0 ? size : number()};
    const Vec2 middle = below(3) == 0 ? Vec2{number(), number()} : Vec2{};
    const std::size_t count = below(14);
    for (std::size_t i = 0; i < count; ++i) {
      const double turn = 360.0 * static_cast<double>(below(12) == 0 ? below(count) : i) / static_cast<double>(count);
      const double out = std::array{1.0, 1.0, 0.5, 1e-3}.at(below(4));
      list.push_back(to_json(middle + Transform::of({.rotation = turn}).x * stretch * out));
    }
    return list;
  }

  Json value_for(const Field& field, const std::vector<RecordId>& bodies) {
    switch (field.type) {
      case ValueType::flag:
        return below(field.key == "disabled" || field.key == "sensor" ? 5 : 2) == 0;
      case ValueType::number:
        return number();
      case ValueType::vector:
        return to_json({number(), number()});
      case ValueType::points:
        return points();
      case ValueType::reference:
        return Json(bodies.at(below(bodies.size())).text());
      default:
        return field.choices.empty() ? Json() : Json(field.choices[below(field.choices.size())]);
    }
  }
  /// One of the kind's own, or of the pose.
  const Field& field_of(const Kind& kind) {
    if (below(4) == 0) return *kind.field(std::array{"position", "rotation", "scale"}.at(below(3)));
    for (;;) {
      if (const Field& field = kind.fields[below(kind.fields.size())]; field.section == kind.label) return field;
    }
  }

 private:
  std::mt19937 random_;
};

/// Stores values as a foreign client could, past the checks of commands.
void scramble(Yard& yard, Dice& dice, const std::vector<RecordId>& parts, const std::vector<RecordId>& bodies,
              int count) {
  JsonObject records;
  for (int i = 0; i < count; ++i) {
    const Record& record = *yard.model().find(parts[dice.below(parts.size())]);
    const Field& field = dice.field_of(*record.kind);
    if (!records.contains(record.id.text())) records[record.id.text()] = record.values;
    records[record.id.text()].as_object()[field.key] = dice.value_for(field, bodies);
  }
  yard.edit_json(plan_of({{"command", "put"}, {"records", std::move(records)}}));
}

void meddle(Yard& yard, Dice& dice, const std::vector<RecordId>& bodies) {
  runtime::World& world = yard.world();
  runtime::Physics& physics = world.physics();
  runtime::Object& object = *world.objects()[dice.below(world.objects().size())];
  switch (dice.below(14)) {
    case 0:
      physics.apply_impulse(object, dice.wild_vector(), dice.wild_vector());
      break;
    case 1:
      physics.apply_force(object, dice.wild_vector());
      break;
    case 2:
      physics.apply_torque(object, dice.wild());
      break;
    case 3:
      physics.move_and_slide(object, dice.wild_vector(), dice.wild_vector());
      break;
    case 4:
      physics.move_and_slide(object, {dice.number(), dice.number()});
      break;
    case 5:
      yard.ray(dice.wild_vector(), dice.wild_vector(), {.sensors = true});
      break;
    case 6:
      physics.overlapping(yard.scene(), dice.wild_vector(), dice.wild());
      break;
    case 7:
      physics.overlapping(yard.scene(), Box{dice.wild_vector(), dice.wild_vector()});
      break;
    case 8:
      world.place(object, {dice.wild_vector(), dice.wild(), dice.below(2) == 0 ? dice.wild_vector() : Vec2{1, 1}});
      break;
    case 9:
      world.set_time_scale(dice.below(3) == 0 ? dice.wild() : 1);
      world.set_paused(dice.below(5) == 0);
      break;
    case 10:
      physics.drop_through(object);
      physics.touching(object);
      if (dice.below(8) == 0) world.destroy(object);
      break;
    default:
      if (object.is("scene")) {
        std::ignore = world.set(object, "gravity", to_json({dice.number(), dice.number()}));
      } else {
        const Field& field = dice.field_of(*object.record->kind);
        std::ignore = world.set(object, field.key, dice.value_for(field, bodies));
      }
  }
}

void play_at_random(std::uint32_t seed) {
  Dice dice(seed);
  Yard yard;
  yard.tiles({-4, 4}, {"#L-_i../#", "#########"});
  std::vector<RecordId> bodies;
  std::vector<RecordId> parts{yard.id("$map"), yard.id("$ground")};
  for (int i = 0; i < 6; ++i) {
    const std::string name = fmt::format("b{}", i);
    yard.add("body", name, i == 5 ? "b4" : "level",
             fmt::format(R"("position": [{}, 30], "type": "{}", "ignoresPause": {})", i * 25 - 50,
                         i % 3 == 2 ? "kinematic" : "dynamic", i == 1));
    yard.add("collider", name + "c", name);
    yard.add("collider", name + "p", i == 0 ? "level" : name,
             R"("shape": "polygon", "points": [[0, 0], [20, 5], [8, 8], [5, 20]])");
    yard.add("joint", name + "j", name,
             fmt::format(R"("type": "{}", "to": "$b{}", "disabled": {})",
                         std::array{"hinge", "slider", "wheel", "distance", "weld"}.at(dice.below(5)), i / 2,
                         dice.below(2) == 0));
    bodies.push_back(yard.id("$" + name));
    for (const char* end : {"", "c", "p", "j"}) parts.push_back(yard.id("$" + name + end));
  }
  scramble(yard, dice, parts, bodies, static_cast<int>(dice.below(80)));
  validate(yard.model(), [](std::string_view) { return true; });
  for (int step = 0; step < 60; ++step) {
    for (int i = 0; i < 4; ++i) meddle(yard, dice, bodies);
    if (step % 20 == 19) scramble(yard, dice, parts, bodies, 5);
    yard.step();
  }
  yard.physics().debug_lines(yard.scene(), {{-1e3, -1e3}, {1e3, 1e3}});
  REQUIRE(std::ranges::all_of(yard.world().objects(), [&](const runtime::Object* object) {
    const Json velocity = yard.world().get(*object, "velocity");
    const Vec2 sum = object->pose.position * 0 + as_vec2(&velocity).value_or(Vec2{});
    return std::isfinite(sum.x + sum.y) && (!object->is("body") || as_vec2(&velocity));
  }));
}

}  // namespace

TEST_CASE_METHOD(Yard, "Physics: validate names each degenerate shape, which then touches nothing") {
  const std::map<std::string, std::string> shapes{
      {R"("size": [0, 32])", "has no area"},
      {R"("size": [0.1, 32])", "is thinner than"},
      {R"("size": [1e8, 32])", "reaches further than"},
      {R"("scale": [0, 0])", "has no area"},
      {R"("shape": "circle", "radius": 0)", "has no area"},
      {R"("shape": "circle", "radius": 0.01)", "is thinner than"},
      {R"("shape": "capsule", "size": [0, 0])", "has no area"},
      {R"("shape": "polygon")", "has no area"},
      {R"("shape": "polygon", "points": [[0, 0], [10, 10], [20, 20]])", "has no area"},
      {R"("shape": "polygon", "points": [[5, 5], [5, 5], [5, 5.001]])", "has no area"},
      {R"("shape": "polygon", "points": [[0, 0], [30, 30], [30, 0], [0, 20]])", "crosses itself"},
      {R"("shape": "sprite")", "no sprite is above or beside it"}};
  wall("floor", {{-3000, 50}, {3000, 90}});
  int count = 0;
  for (const auto& [values, problem] : shapes) {
    INFO(values);
    const std::string name = fmt::format("b{}", ++count);
    body(name, {count * 100.0, 0}, "", values);
    CHECK_THAT(problems_in(*this, name + "_shape"), ContainsSubstring(problem));
  }
  CHECK(problems_in(*this, "floor").empty());
  step(60);
  for (int i = 1; i <= count; ++i) CHECK(at(fmt::format("b{}", i)).y > 400);
  CHECK(log().size() == shapes.size());
}

TEST_CASE_METHOD(Yard, "Physics: validate names bodies and joints that can do nothing") {
  add("body", "bare", "level");
  body("far", {2e6, 0});
  body("flat", {0, 0}, R"("scale": [1, 0])");
  body("post", {0, 0}, R"("type": "static")");
  body("crate", {0, 0});
  add("joint", "loose", "level");
  add("joint", "selfish", "crate", R"("to": "$crate")");
  add("joint", "idle", "post");
  add("joint", "aimless", "crate", R"("type": "slider", "axis": [0, 0])");
  add("joint", "swapped", "crate", R"("limited": true, "lower": 10, "upper": -10)");
  for (const auto& [name, problem] : std::map<std::string, std::string>{{"bare", "has no collider"},
                                                                        {"far", "is further than"},
                                                                        {"flat", "is scaled to nothing"},
                                                                        {"loose", "holds no body"},
                                                                        {"selfish", "to itself"},
                                                                        {"idle", "no dynamic body"},
                                                                        {"aimless", "no direction"},
                                                                        {"swapped", "swapped"}})
    CHECK_THAT(problems_in(*this, name), ContainsSubstring(problem));
  step(10);
  CHECK(at("far") == Vec2{2e6, 0});

  // Two scales that are finite may make one that is not.
  set("crate_shape", "shape", "polygon");
  for (const char* name : {"crate", "crate_shape"}) world().place((*this)[name], {.scale = {1e200, 1e200}});
  step();
  CHECK(!ray({-50, 0}, {50, 0}, {.except = find("post")}));
}

TEST_CASE_METHOD(Yard, "Physics: a stored number that is not finite is reported, and reads as the default") {
  body("crate", {0, 0});
  JsonObject records = model().live_json();
  records[id("$crate").text()].as_object()["velocity"] = JsonArray{endless, 0};
  records[id("$crate").text()].as_object()["mass"] = std::nan("");
  records[id("$crate_shape").text()].as_object()["size"] = JsonArray{std::nan(""), -endless};
  const Model foreign = Model::from_json(records);
  const std::vector<Problem> problems = validate(foreign, [](std::string_view) { return true; });
  REQUIRE(problems.size() == 3);
  for (const Problem& problem : problems) CHECK_THAT(problem.message, ContainsSubstring("so the default is used"));
  world().follow(foreign);
  step(60);
  CHECK_THAT(velocity("crate"), about({0, 980}));
  CHECK_THAT(physics().mass((*this)["crate"]), about(1.024, 1e-6));
  world().follow(model());
}

TEST_CASE_METHOD(Yard, "Physics: a force that is not finite does nothing, and a body that falls for ever is left out") {
  body("crate", {0, 999'000});
  for (const double odd : {endless, std::nan("")}) {
    physics().apply_impulse((*this)["crate"], {odd, 0});
    physics().apply_force((*this)["crate"], {1, 1}, Vec2{0, odd});
    physics().apply_torque((*this)["crate"], odd);
    CHECK(!ray({odd, 0}, {0, 0}));
  }
  CHECK(velocity("crate") == Vec2{});
  step(120);
  REQUIRE(log().size() == 1);
  CHECK_THAT(log()[0], ContainsSubstring("has gone further than"));
  set("crate", "position", to_json({0, 0}));
  step(30);
  CHECK(at("crate").y > 100);
}

TEST_CASE("Physics: no values, however odd, stop a game or leave a body with numbers that are not finite") {
  const char* times = std::getenv("TROUPE_FUZZ");
  for (std::uint32_t seed = 0; seed < 40 * (times != nullptr ? std::strtoul(times, nullptr, 10) : 1); ++seed) {
    INFO("seed " << seed);
    play_at_random(seed);
  }
}

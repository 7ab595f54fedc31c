// Moving and sliding.
#include <catch2/generators/catch_generators.hpp>
#include <random>

#include "tests/core/runtime/physics/yard.hpp"

using namespace troupe;
using namespace troupe::test;

namespace {

struct Playground : Yard {
  /// 12 wide and 20 high, with its position at its feet.
  void hero(Vec2 feet, std::string_view shape = "box", std::string_view values = R"("name": "hero")") {
    body("hero", feet, fmt::format(R"("type": "kinematic", {})", values),
         fmt::format(R"("shape": "{}", "size": [12, 20], "position": [0, -10])", shape));
  }
  /// As a platformer does, with gravity. Returns in how many of the steps it was in the air.
  int run(double speed, int count, double jump = 0) {
    int aloft = 0;
    for (int i = 0; i < count; ++i) {
      const double fall = i == 0 && jump > 0 ? -jump : velocity("hero").y + 980.0 / 60;
      slide = *physics().move_and_slide((*this)["hero"], {speed, fall});
      aloft += slide.on_floor ? 0 : 1;
      step();
    }
    return aloft;
  }
  runtime::Slide slide;
};

}  // namespace

TEST_CASE_METHOD(Playground, "Physics: a character lands, runs over seams, and stops at a wall and a ceiling") {
  tiles({-2, -4}, {std::string(40, '.') + "####", std::string(43, '.') + "#", std::string(43, '.') + "#",
                   std::string(43, '.') + "#", "##i##i#i" + std::string(36, '#')});
  hero({0, -30}, GENERATE("box", "capsule"));
  run(0, 30);
  CHECK((at("hero") == Vec2{0, 0} && slide.on_floor && slide.velocity == Vec2{}));
  CHECK((slide.floor.what.collider == serial("ground") && slide.floor.normal == Vec2{0, -1}));
  CHECK(run(300, 120) == 0);
  CHECK_THAT(at("hero"), about({600, 0}, 1e-6));
  run(300, 20);
  CHECK((at("hero") == Vec2{650, 0} && slide.on_wall && slide.wall.normal == Vec2{-1, 0} && slide.velocity.x == 0));
  run(300, 3, 600);
  CHECK((at("hero") == Vec2{650, -28} && slide.on_ceiling && !slide.on_floor && slide.velocity.y == 0));
  run(300, 20);
  CHECK((at("hero") == Vec2{650, 0} && slide.on_floor));
  CHECK(physics().move_and_slide((*this)["ground"], {1, 0}) == nullptr);
}

TEST_CASE_METHOD(Playground, "Physics: a character keeps to the ground up and down slopes, and stands still on one") {
  tiles({-4, -3},
        {"......../####L........", "......./######L.......", "....../########L......", "######################"});
  hero({0, 0}, GENERATE("box", "capsule"));
  const double speed = GENERATE(60, 240);
  run(0, 1);
  int aloft = 0;
  double highest = 0;
  for (int i = 0; i < 400 && at("hero").x < 230; ++i) {
    aloft += run(speed, 1);
    highest = std::min(highest, at("hero").y);
  }
  CHECK(aloft == 0);
  CHECK_THAT(highest, about(-48, 0.02));
  CHECK((at("hero").x >= 230 && at("hero").y == 0));

  while (at("hero").y > -20 && run(-speed, 1) == 0) continue;
  const Vec2 stood = at("hero");
  CHECK(run(0, 60) == 0);
  CHECK_THAT(at("hero"), about(stood, 1e-6));
  CHECK_THAT(slide.floor.normal, about({0.7071, -0.7071}, 1e-3));
}

TEST_CASE_METHOD(Playground, "Physics: a slope that is too steep is a wall, which a character slides down") {
  floor();
  polygon("cliff", "[[50, 0], [100, -100], [200, -100], [200, 0]]");
  hero({0, 0});
  run(120, 60);
  CHECK((slide.on_wall && slide.on_floor));
  CHECK_THAT(at("hero"), about({44, 0}));
  run(120, 120, 350);
  CHECK_THAT(at("hero"), about({44, 0}));
  set("hero", "maxSlope", 70);
  run(120, 70);
  CHECK(at("hero").y == -100);
}

TEST_CASE_METHOD(Playground, "Physics: a character walks up a step of its step height, and off a ledge") {
  floor();
  wall("step", {{30, -6}, {90, 0}});
  hero({0, 0}, GENERATE("box", "capsule"));
  run(60, 60);
  CHECK((at("hero").x < 25 && slide.on_wall));
  set("hero", "stepHeight", 6);
  run(60, 30);
  CHECK((at("hero").x > 45 && at("hero").y == -6));
  CHECK(run(60, 70) > 0);
  CHECK((at("hero").y == 0 && slide.on_floor));
}

TEST_CASE_METHOD(Playground, "Physics: a character jumps up through a one-way platform, stands on it and drops") {
  floor();
  GENERATE(true, false) ? wall("ledge", {{-32, -48}, {32, -32}}, R"("oneWay": true)") : tiles({-2, -3}, {"----"});
  hero({0, 0}, GENERATE("box", "capsule"));
  run(0, 60, 280);
  CHECK(at("hero").y == 0);
  run(0, 60, 400);
  CHECK((at("hero").y == -48 && slide.on_floor));
  CHECK(run(30, 20) == 0);
  CHECK(physics().drop_through((*this)["hero"]));
  run(0, 40);
  CHECK(at("hero").y == 0);
  CHECK(!physics().drop_through((*this)["hero"]));
}

TEST_CASE_METHOD(Playground, "Physics: a character rides a moving platform, and leaves it with its speed") {
  const Vec2 pace = GENERATE(Vec2{90, 0}, Vec2{0, -120}, Vec2{-60, 200});
  const bool placed = GENERATE(true, false);
  const bool one_way = GENERATE(true, false);
  INFO(pace.x << ", " << pace.y << (placed ? " placed" : "") << (one_way ? " one-way" : ""));
  body("lift", {0, 8}, R"("type": "kinematic")", fmt::format(R"("size": [100, 16], "oneWay": {})", one_way));
  hero({0, 0});
  run(0, 2);
  if (!placed) set("lift", "velocity", to_json(pace));
  int aloft = 0;
  for (int i = 1; i <= 60; ++i) {
    if (placed) set("lift", "position", to_json(Vec2{0, 8} + pace * (i / 60.0)));
    aloft += run(i <= 30 ? 20 : 0, 1);
  }
  CHECK(aloft == 0);
  CHECK_THAT(at("hero"), about(pace + Vec2{10, 0}, 0.01));
  if (placed) return;
  run(0, 1, 300);
  CHECK_THAT(slide.velocity, about({pace.x, -300 + std::min(pace.y, 0.0)}));
}

TEST_CASE_METHOD(Playground, "Physics: a moving wall pushes a character along") {
  floor();
  body("ram", {-40, -16}, R"("type": "kinematic", "velocity": [60, 0])");
  hero({0, 0});
  run(0, 60);
  CHECK_THAT(at("hero"), about({42, 0}));
}

TEST_CASE_METHOD(Playground, "Physics: a character pushes a light crate, not a heavy one, and stands on either") {
  floor();
  const bool heavy = GENERATE(true, false);
  body("crate", {40, -16}, heavy ? R"("mass": 100)" : "");
  hero({0, 0});
  run(60, 120);
  CHECK_THAT(at("crate").x, heavy ? about(40, 0.5) : about(130, 10));
  CHECK_THAT(at("crate").x - at("hero").x, about(22, 1.5));
  CHECK_THAT(rotation("crate"), about(0, 1));

  run(0, 30);
  const Vec2 crate = at("crate");
  set("hero", "position", to_json({crate.x, -80}));
  run(0, 90);
  CHECK((slide.on_floor && slide.floor.what.body == serial("crate")));
  CHECK_THAT(at("hero"), about({crate.x, -32}, 0.5));
  CHECK_THAT(at("crate"), about(crate, 0.5));
}

TEST_CASE_METHOD(Playground, "Physics: a character's weight tips a seesaw") {
  body("plank", {0, 4}, "", R"("size": [200, 8])");
  add("joint", "pivot", "plank", R"("limited": true, "lower": -15, "upper": 15)");
  hero({70, 0}, "box", R"("mass": 3)");
  run(0, 120);
  CHECK_THAT(rotation("plank"), about(15, 2.1));
  CHECK(slide.on_floor);
}

TEST_CASE_METHOD(Playground, "Physics: a character meets sensors and other characters, once each") {
  floor();
  wall("coin", {{30, -14}, {38, -6}}, R"("sensor": true)");
  body("rival", {100, -16}, R"("type": "kinematic")");
  hero({0, 0});
  std::vector<std::string> story;
  for (int i = 0; i < 60; ++i) {
    physics().move_and_slide((*this)["rival"], {0, 10});
    run(120, 1);
    for (const runtime::Contact& contact : physics().contacts()) {
      if (contact.other.body != serial("hero")) continue;
      story.push_back(fmt::format("{}{}", contact.phase == runtime::Contact::Phase::began ? "+" : "-",
                                  world().find(contact.self.body)->record->title()));
    }
  }
  CHECK(story == std::vector<std::string>{"+floor", "+coin", "-coin", "+rival"});
  CHECK(at("hero") == Vec2{78, 0});
}

TEST_CASE_METHOD(Playground,
                 "Physics: seen from above, a character slides along walls and fits a gap of its own size") {
  tiles({0, 0}, {"#####.##", "#......#", "#......#", "#......#", "########"});
  body("hero", {40, 40}, R"("type": "kinematic", "up": [0, 0])", R"("size": [16, 16])");
  const auto go = [&](Vec2 way, int count) {
    for (int i = 0; i < count; ++i) {
      slide = *physics().move_and_slide((*this)["hero"], way);
      step();
    }
  };
  go({-60, 120}, 60);
  CHECK((at("hero") == Vec2{24, 56} && slide.on_wall && !slide.on_floor && slide.velocity == Vec2{}));
  go({11000, 0}, 1);
  CHECK(at("hero") == Vec2{104, 56});
  go({-60, 0}, 16);
  go({0, -120}, 60);
  CHECK(at("hero") == Vec2{88, -64});
}

TEST_CASE_METHOD(Playground, "Physics: a character that is put into the ground comes out of it") {
  GENERATE(true, false) ? floor() : tiles({-4, 0}, {"########", "########"});
  hero({3, 7});
  run(0, 2);
  CHECK((at("hero") == Vec2{3, 0} && slide.on_floor));
}

TEST_CASE(
    "Physics: however a character runs and jumps through a cave, it never gets into the rock or hangs in the air") {
  const char* times = std::getenv("TROUPE_FUZZ");
  for (std::uint32_t seed = 0; seed < 12 * (times != nullptr ? std::strtoul(times, nullptr, 10) : 1); ++seed) {
    std::mt19937 random(seed);
    Playground cave;
    std::vector<std::string> rows(12, std::string(20, '#'));
    for (std::size_t y = 1; y < 11; ++y) {
      for (std::size_t x = 1; x < 19; ++x)
        rows[y][x] = (y > 3 || x > 3) && random() % 10 < y / 3 + 1 ? "#i/L/L7F--"[random() % 10] : '.';
    }
    cave.tiles({0, 0}, rows);
    cave.hero({32, 48}, seed % 2 == 0 ? "box" : "capsule", fmt::format(R"("stepHeight": {})", seed % 3 * 4));
    double speed = 0;
    for (int step = 0; step < 600; ++step) {
      if (random() % 20 == 0) speed = std::array{-900, -150, -40, 0, 40, 150, 200, 900}.at(random() % 8);
      if (speed != 0) cave.set("hero", "scale", to_json({speed < 0 ? -1.0 : 1.0, 1}));
      if (random() % 40 == 0) cave.physics().drop_through(cave["hero"]);
      const Vec2 from = cave.at("hero");
      const bool falling = !cave.slide.on_floor && cave.slide.velocity.y > 100;
      cave.run(speed, 1, random() % 25 == 0 ? 350 : 0);
      const Vec2 feet = cave.at("hero");
      const auto in_rock = [&](Vec2 offset) {
        const Vec2 point = feet + offset;
        const Vec2 inside{std::fmod(point.x, 16), std::fmod(point.y, 16)};
        const char cell = rows.at(static_cast<std::size_t>(point.y / 16)).at(static_cast<std::size_t>(point.x / 16));
        return cell == '#' || cell == 'i' || (cell == '/' && inside.x + inside.y > 16) ||
               (cell == 'L' && inside.y > inside.x) || (cell == '7' && inside.y < inside.x) ||
               (cell == 'F' && inside.x + inside.y < 16);
      };
      const bool hangs = falling && feet == from && !cave.slide.on_floor && cave.slide.velocity.y > 100;
      if (hangs || std::ranges::any_of(std::array<Vec2, 4>{{{0, -0.1}, {0, -19.9}, {-5.9, -10}, {5.9, -10}}}, in_rock))
        FAIL(fmt::format("With seed {}, at step {}, it went from {}, {} to {}, {}. {}", seed, step, from.x, from.y,
                         feet.x, feet.y, hangs));
    }
    CHECK(cave.at("hero") != Vec2{32, 48});
  }
}

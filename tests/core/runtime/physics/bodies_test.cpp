// Bodies, colliders, materials, layers, contacts and queries.
#include <catch2/generators/catch_generators.hpp>

#include "core/document/prefab.hpp"
#include "core/runtime/scenes.hpp"
#include "tests/core/runtime/physics/yard.hpp"

using namespace troupe;
using namespace troupe::test;
using runtime::Contact;

TEST_CASE_METHOD(Yard, "Physics: a dynamic body falls, a kinematic one keeps its velocity and a static one stays") {
  body("dynamic", {0, 0});
  body("light", {100, 0}, R"("gravityScale": 0, "velocity": [100, 0], "drag": 1)");
  body("kinematic", {300, 0}, R"("type": "kinematic", "velocity": [60, 0], "spin": 90)");
  body("static", {600, 0}, R"("type": "static")");
  add("shape", "picture", "dynamic", R"("position": [5, 0])");
  step(60);
  CHECK_THAT(velocity("dynamic"), about({0, 980}));
  CHECK_THAT(at("picture"), about({5, 498.2}));
  CHECK_THAT(velocity("light").x, about(37, 1));
  CHECK_THAT(at("kinematic"), about({360, 0}, 1e-6));
  CHECK_THAT(rotation("kinematic"), about(90, 1e-3));
  CHECK(at("static") == Vec2{600, 0});
  CHECK(log().empty());
}

TEST_CASE_METHOD(Yard, "Physics: every shape comes to rest on the floor, to within half a pixel") {
  floor();
  body("box", {0, -60});
  body("circle", {100, -60}, "", R"("shape": "circle", "radius": 10)");
  body("capsule", {200, -60}, "", R"("shape": "capsule", "size": [60, 24])");
  body("upright", {300, -60}, R"("fixedRotation": true)", R"("shape": "capsule", "size": [16, 40])");
  body("wedge", {400, -60}, "", R"("shape": "polygon", "points": [[-20, 7], [0, -20], [20, 7]])");
  body("scaled", {500, -60}, R"("scale": [-2, 3])");
  body("pictured", {600, -60}, "", R"("shape": "sprite")");
  add("texture", "art", "", R"("size": [20, 30], "outline": [[0, 0], [20, 0], [20, 20], [0, 20]])");
  add("sprite", "picture", "pictured", R"("texture": "$art")");
  step(180);
  for (const auto& [name, height] : std::map<std::string, double>{{"box", 16},
                                                                  {"circle", 10},
                                                                  {"capsule", 12},
                                                                  {"upright", 20},
                                                                  {"wedge", 7},
                                                                  {"scaled", 48},
                                                                  {"pictured", 5}}) {
    INFO(name);
    CHECK_THAT(at(name).y, about(-height, 0.5));
    CHECK(velocity(name) == Vec2{});
  }
}

TEST_CASE_METHOD(Yard, "Physics: a concave polygon holds a ball in its hollow") {
  floor();
  body(
      "cup", {0, -5}, "",
      R"("shape": "polygon", "points": [[-40, 0], [-40, -60], [-30, -60], [-30, -10], [30, -10], [30, -60], [40, -60], [40, 0]])");
  body("ball", {0, -120}, "", R"("shape": "circle", "radius": 8)");
  step(180);
  CHECK_THAT(at("ball"), about({0, -18}, 0.3));
  CHECK_THAT(physics().mass((*this)["cup"]), about(1.8, 1e-6));
}

TEST_CASE_METHOD(Yard, "Physics: a stack of boxes stands, and a fast ball does not pass a thin wall") {
  floor();
  for (int i = 0; i < 8; ++i) body(fmt::format("box{}", i), {0, -16.0 - 32 * i});
  wall("thin", {{900, -500}, {901, 0}});
  body("shot", {200, -300}, R"("velocity": [11000, 0])", R"("shape": "circle", "radius": 2)");
  step(240);
  CHECK_THAT(at("box7"), about({0, -240}, 1));
  CHECK(at("shot").x < 900);
}

TEST_CASE_METHOD(Yard, "Physics: friction, bounce and density come from a material, unless the collider has its own") {
  add("physicsmaterial", "rubber", "", R"("bounce": 0.8, "density": 20)");
  add("physicsmaterial", "ice", "", R"("friction": 0)");
  floor();
  body("ball", {-500, -216}, "", R"("shape": "circle", "material": "$rubber")");
  body("dead", {-400, -216}, "", R"("material": "$rubber", "bounce": 0)");
  body("puck", {1000, -16}, R"("velocity": [200, 0])", R"("material": "$ice")");
  body("crate", {0, -16}, R"("velocity": [200, 0])");
  step(70);
  CHECK_THAT(at("ball").y, about(-16 - 200 * 0.64, 8));
  CHECK_THAT(at("dead").y, about(-16, 0.5));
  CHECK_THAT(physics().mass((*this)["dead"]), about(2.048, 1e-6));
  CHECK_THAT(velocity("puck").x, about(200));
  CHECK_THAT(at("crate").x, about(200 * 200 / (2 * 0.5 * 980), 3));
  CHECK(ray({1200, -100}, at("puck"))->surface == "ice");
  CHECK(value_of(model(), *model().find(id("$ball_shape")), "bounce") == 0.8);

  edit(R"({"command": "set", "id": "$ice", "values": {"friction": 1}})");
  step(60);
  CHECK(velocity("puck").x == 0);
}

TEST_CASE_METHOD(Yard, "Physics: two colliders meet only if each lets the other's layer") {
  floor(R"("layer": "ground", "ignores": ["ghost"])");
  body("plain", {0, -20});
  body("ghost", {100, -20}, "", R"("layer": "ghost")");
  body("choosy", {200, -20}, "", R"("mask": ["enemy"])");
  body("walker", {300, -20}, "", R"("mask": ["enemy", "ground"])");
  step(60);
  CHECK((at("plain").y < 0 && at("walker").y < 0 && at("ghost").y > 100 && at("choosy").y > 100));
  set("plain_shape", "layer", "ghost");
  step(60);
  CHECK(at("plain").y > 100);
}

TEST_CASE_METHOD(Yard, "Physics: a contact begins once, with its point, normal and impulse, and ends once") {
  floor();
  body("ball", {50, -116}, R"("mass": 2)", R"("shape": "circle")");
  const auto landing = contacts_of("ball", 120);
  REQUIRE(landing.size() == 1);
  CHECK((landing[0].phase == Contact::Phase::began && !landing[0].sensor));
  CHECK((landing[0].self.collider == serial("ball_shape") && landing[0].other.collider == serial("floor")));
  CHECK_THAT(landing[0].point, about({50, 0}, 0.6));
  CHECK_THAT(landing[0].normal, about({0, -1}, 1e-6));
  CHECK_THAT(landing[0].impulse, about(2 * std::sqrt(2 * 980 * 100), 40));

  const auto resting = physics().touching((*this)["ball"]);
  REQUIRE(resting.size() == 1);
  CHECK_THAT(resting[0].impulse, about(2 * 980.0 / 60, 1));
  CHECK(physics().apply_impulse((*this)["ball"], {0, -1000}));
  CHECK_THAT(velocity("ball"), about({0, -500}));
  const auto leaving = contacts_of("ball", 10);
  REQUIRE(leaving.size() == 1);
  CHECK(leaving[0].phase == Contact::Phase::ended);
}

TEST_CASE_METHOD(Yard, "Physics: a sensor reports what passes through, however fast, and blocks nothing") {
  wall("gate", {{-200, 100}, {200, 104}}, R"("sensor": true)");
  const std::string values =
      GENERATE(as<std::string>(), "", R"("velocity": [0, 9000])", R"("type": "kinematic", "velocity": [0, 300])",
               R"("type": "kinematic", "velocity": [0, 3600])");
  INFO(values);
  body("thing", {0, 0}, values);
  const auto seen = contacts_of("thing", 50);
  REQUIRE(seen.size() == 2);
  CHECK((seen[0].phase == Contact::Phase::began && seen[1].phase == Contact::Phase::ended));
  CHECK((seen[0].sensor && seen[0].impulse == 0 && seen[0].other.collider == serial("gate")));
  CHECK(at("thing").y > 200);
}

TEST_CASE_METHOD(Yard, "Physics: destroying the floor ends its contacts and wakes what slept on it") {
  floor();
  body("crate", {0, -16});
  step(90);
  world().destroy((*this)["floor"]);
  const auto seen = contacts_of("crate", 30);
  REQUIRE(seen.size() == 1);
  CHECK(seen[0].phase == Contact::Phase::ended);
  CHECK(at("crate").y > 50);
}

TEST_CASE_METHOD(Yard, "Physics: a dynamic body jumps up through a one-way platform, rests on it and drops through") {
  floor();
  GENERATE(true, false) ? wall("ledge", {{-64, -96}, {64, -80}}, R"("oneWay": true)") : tiles({-4, -6}, {"--------"});
  body("crate", {0, -16}, R"("velocity": [0, -520], "fixedRotation": true)");
  step(90);
  CHECK_THAT(at("crate"), about({0, -112}));
  CHECK(physics().drop_through((*this)["crate"]));
  step(60);
  CHECK_THAT(at("crate"), about({0, -16}, 0.5));
  CHECK(!physics().drop_through((*this)["crate"]));

  // A jump that only gets it half way through falls back.
  set("crate", "velocity", to_json({0, -400}));
  step(90);
  CHECK_THAT(at("crate"), about({0, -16}, 0.5));
}

TEST_CASE_METHOD(Yard, "Physics: a kinematic body carries and pushes dynamic ones, also when it is only placed") {
  body("lift", {0, 16}, R"("type": "kinematic")", R"("size": [200, 32], "friction": 1)");
  body("crate", {0, -16});
  const bool placed = GENERATE(true, false);
  if (!placed) set("lift", "velocity", to_json({30, -30}));
  for (int i = 1; i <= 120; ++i) {
    if (placed) set("lift", "position", to_json({i * 0.5, 16 - i * 0.5}));
    step();
  }
  CHECK_THAT(at("crate"), about({60, -76}, 1));
}

TEST_CASE_METHOD(Yard, "Physics: forces and torques act for a step, by mass") {
  body("puck", {0, 0}, R"("gravityScale": 0, "mass": 2)", R"("shape": "circle", "radius": 10)");
  for (int i = 0; i < 60; ++i) {
    physics().apply_force((*this)["puck"], {100, 0});
    physics().apply_torque((*this)["puck_shape"], 100);
    step();
  }
  CHECK_THAT(velocity("puck"), about({50, 0}));
  CHECK_THAT(world().get((*this)["puck"], "spin").to_number<double>(), about(57.3));
}

TEST_CASE_METHOD(Yard, "Physics: a ray finds the first thing that its filter lets, and overlaps find all") {
  wall("mist", {{40, -10}, {50, 10}}, R"("sensor": true)");
  body("ball", {100, 0}, R"("type": "static")", R"("shape": "circle", "layer": "enemy")");
  wall("back", {{200, -50}, {210, 50}});
  const auto hit = ray({0, 0}, {500, 0});
  REQUIRE(hit);
  CHECK(hit->what == runtime::Party{serial("ball"), serial("ball_shape")});
  CHECK((hit->point == Vec2{84, 0} && hit->normal == Vec2{-1, 0} && hit->distance == 84));
  CHECK(ray({0, 0}, {500, 0}, {.sensors = true})->point.x == 40);
  CHECK(ray({0, 0}, {500, 0}, {.layers = {"default"}})->point.x == 200);
  CHECK(ray({0, 0}, {500, 0}, {.except = find("ball")})->point.x == 200);
  CHECK(ray({100, 0}, {500, 0})->point.x == 200);
  CHECK((!ray({0, 0}, {83, 0}) && !ray({0, 0}, {0, 0}) && !ray({0, 60}, {500, 60})));
  CHECK(physics().overlapping(scene(), {150, 0}, 55).size() == 2);
  CHECK(physics().overlapping(scene(), {86, -14}, 0).empty());
  CHECK(physics().overlapping(scene(), Box{{0, 0}, {90, 1}}, {.sensors = true}).size() == 2);

  set("ball", "position", to_json({100, 300}));
  CHECK(ray({0, 300}, {500, 300})->point.x == 84);
}

TEST_CASE_METHOD(Yard, "Physics: a body in a turned and scaled group falls straight down") {
  floor();
  add("group", "holder", "level", R"("position": [10, -200], "rotation": 90, "scale": [2, 2])");
  add("body", "crate", "holder", R"("position": [20, 0])");
  add("collider", "shape", "crate");
  step(120);
  CHECK_THAT(at("crate"), about({10, -32}));
  CHECK_THAT(rotation("crate"), about(0));
}

TEST_CASE_METHOD(Yard, "Physics: bodies follow the time scale and the pause, and edits reach them") {
  body("held", {0, 0});
  body("free", {100, 0}, R"("ignoresPause": true)");
  world().set_time_scale(2);
  step(15);
  CHECK_THAT(velocity("held").y, about(490));
  world().set_paused(true);
  const Vec2 paused_at = at("held");
  step(15);
  CHECK((at("held") == paused_at && at("free").y > 400));
  world().set_paused(false);
  step(15);
  CHECK_THAT(velocity("held").y, about(980));

  edit(R"({"command": "set", "id": "$held", "values": {"type": "static", "position": [7, 7]}},
          {"command": "set", "id": "$held_shape", "values": {"size": [10, 10]}})");
  step();
  CHECK(ray({-50, 7}, {50, 7})->point == Vec2{2, 7});
}

TEST_CASE_METHOD(Yard, "Physics: a kept body goes on in the next scene, and a spawned one falls") {
  floor();
  body("hero", {0, -16}, R"("kept": true)");
  add("scene", "cave", "");
  add("collider", "rock", "cave", R"("position": [0, 116], "size": [500, 32])");
  add("prefab", "crate", "");
  add("body", "inner", "crate");
  add("collider", "shape", "inner");
  step(5);
  REQUIRE(world().scenes().load(id("$cave")));
  step(2);
  REQUIRE(world().spawn(id("$crate"), (*this)["$cave"], {.position = {100, 0}}));
  step(90);
  CHECK_THAT(at("hero"), about({0, 84}));
  CHECK_THAT(at("inner"), about({100, 84}));
}

TEST_CASE("Physics: the same game gives the same hash at every step, whether or not it is looked at") {
  const auto hashes = [](bool looked_at, double nudge) {
    Yard yard;
    yard.tiles({-8, 0}, {"#L............/#", "################"});
    for (int i = 0; i < 24; ++i) {
      yard.body(
          fmt::format("b{}", i), {i % 5 * 35.0 - 70 + nudge, i * -20.0}, R"("spin": 40)",
          std::array{"", R"("shape": "circle", "bounce": 0.5)", R"("shape": "capsule", "size": [30, 12])"}[i % 3]);
    }
    yard.add("joint", "rod", "b3", R"("type": "distance", "to": "$b4")");
    std::vector<std::string> all;
    for (int i = 0; i < 200; ++i) {
      yard.step();
      if (looked_at) REQUIRE(!yard.physics().debug_lines(yard.scene(), {{-500, -500}, {500, 500}}).empty());
      all.push_back(yard.world().hash());
    }
    return all;
  };
  const auto first = hashes(false, 0);
  CHECK(first == hashes(true, 0));
  CHECK(first.back() != hashes(false, 0.01).back());
}

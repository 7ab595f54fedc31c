// The five joints, with their limits, motors and springs.
#include <catch2/generators/catch_generators.hpp>

#include "tests/core/runtime/physics/yard.hpp"

using namespace troupe;
using namespace troupe::test;

TEST_CASE_METHOD(Yard, "Physics: a distance joint is a rod, a spring or a rope") {
  body("rod", {100, 0});
  add("joint", "a", "rod", R"("type": "distance", "end": [-100, 0])");
  body("spring", {400, 100});
  add("joint", "b", "spring", R"("type": "distance", "end": [0, -100], "frequency": 1)");
  body("rope", {800, 20});
  add("joint", "c", "rope", R"("type": "distance", "end": [0, -20], "limited": true, "lower": 0, "upper": 150)");
  step(20);
  CHECK_THAT(at("rope").y, about(20 + 57.2, 1));
  for (int i = 0; i < 8; ++i) {
    step(25);
    CHECK_THAT(length(at("rod")), about(100, 0.6));
  }
  CHECK_THAT(at("spring").y, about(100 + 980 / (4 * 9.8696), 1));
  CHECK_THAT(at("rope").y, about(150, 0.6));
}

TEST_CASE_METHOD(Yard, "Physics: a hinge turns about its place, within its limits, and by its motor") {
  body("flap", {50, 0}, "", R"("size": [100, 10])");
  add("joint", "stop", "flap", R"("position": [-50, 0], "limited": true, "lower": -10, "upper": 30)");
  body("mill", {400, 0});
  add("joint", "axle", "mill", R"("motor": true, "motorSpeed": 120)");
  step(60);
  CHECK_THAT(rotation("flap"), about(30, 2.1));
  CHECK_THAT((*this)["flap"].world().point({-50, 0}), about({0, 0}, 0.5));
  CHECK_THAT(rotation("mill"), about(120, 1));
  set("axle", "motorSpeed", -60);
  step(60);
  CHECK_THAT(rotation("mill"), about(60, 1));
  CHECK_THAT(at("mill"), about({400, 0}));
}

TEST_CASE_METHOD(Yard, "Physics: a slider keeps to its axis, between its limits") {
  body("bolt", {0, 0});
  add("joint", "rail", "bolt", R"("type": "slider", "axis": [3, 4], "limited": true, "lower": -50, "upper": 100)");
  step(90);
  CHECK_THAT(at("bolt"), about({60, 80}, 0.6));
  set("rail", "motor", true);
  set("rail", "motorSpeed", -100);
  step(60);
  CHECK_THAT(at("bolt"), about({0, 0}, 1));
  step(60);
  CHECK_THAT(at("bolt"), about({-30, -40}, 0.6));
  CHECK_THAT(rotation("bolt"), about(0));
}

TEST_CASE_METHOD(Yard, "Physics: a weld holds two bodies as one, until a greater force breaks it") {
  body("post", {0, 0}, R"("type": "static")");
  body("sign", {40, 0}, R"("rotation": 20)");
  add("joint", "nail", "sign", R"("type": "weld", "to": "$post", "breakForce": 5000)");
  step(60);
  CHECK_THAT(at("sign"), about({40, 0}));
  CHECK_THAT(rotation("sign"), about(20));
  physics().apply_impulse((*this)["sign"], {300, 0});
  step(40);
  CHECK(world().get((*this)["nail"], "disabled") == true);
  CHECK(at("sign").y > 100);
}

TEST_CASE_METHOD(Yard, "Physics: a car on sprung wheels drives forwards, also as a mirrored instance") {
  floor(R"("friction": 1)");
  add("prefab", "car", "");
  add("body", "chassis", "car");
  add("collider", "hull", "chassis", R"("size": [100, 16])");
  for (const int x : {-35, 35}) {
    const std::string wheel = x < 0 ? "rear" : "front";
    add("body", wheel, "car", fmt::format(R"("position": [{}, 14])", x));
    add("collider", wheel + "_tyre", wheel, R"("shape": "circle", "radius": 14, "friction": 1)");
    add("joint", wheel + "_axle", wheel,
        R"("type": "wheel", "to": "$chassis", "frequency": 4, "motor": true, "motorSpeed": 360, "motorForce": 8000)");
  }
  const int way = GENERATE(1, -1);
  add("instance", "mine", "level", fmt::format(R"("prefab": "$car", "position": [0, -28], "scale": [{}, 1])", way));
  step(180);
  CHECK_THAT(velocity("chassis").x, about(way * 2 * 3.1416 * 14, 3));
  CHECK_THAT(at("front").x - at("chassis").x, about(way * 35, 1));
  const double sag = 14 - (at("front").y - at("chassis").y);
  CHECK((sag > 0.5 && sag < 8));
}

TEST_CASE_METHOD(Yard, "Physics: a joint lets go when it or its other body is destroyed") {
  body("hook", {0, 0}, R"("type": "static")");
  body("lamp", {0, 64});
  add("joint", "chain", "lamp", R"("type": "distance", "to": "$hook")");
  step(60);
  CHECK_THAT(at("lamp"), about({0, 64}));
  world().destroy((*this)[GENERATE("hook", "chain")]);
  step(30);
  CHECK(at("lamp").y > 150);
}

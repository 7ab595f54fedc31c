#include <GLFW/glfw3.h>

#include "client/host/live_run.hpp"
#include "core/base/files.hpp"
#include "core/runtime/scenes.hpp"
#include "tests/support/temporary_folder.hpp"

namespace troupe::host {
namespace {

using Catch::Matchers::ContainsSubstring;

/// For each of that many steps, whether the action is held.
std::string held(Controls& controls, std::string_view action, int steps) {
  std::string marks;
  while (steps-- > 0) marks += controls.take(runtime::bindings_of(Model())).actions.contains(action) ? '#' : '.';
  return marks;
}

TEST_CASE("Each press and release between two steps is seen by a step of its own") {
  Controls controls;
  const auto tap = [&](int times) {
    for (int edge = 0; edge < 2 * times; ++edge) controls.set("Space", edge % 2 == 0 ? 1 : 0);
  };
  tap(1);
  CHECK(held(controls, "jump", 3) == "#..");
  tap(2);
  CHECK(held(controls, "jump", 5) == "#.#..");
  tap(500);
  CHECK(held(controls, "jump", 6) == "#.#...");
  tap(1);
  controls.set("Space", 1);
  controls.settle();
  CHECK(held(controls, "jump", 3) == "###");
  controls.release_all();
  CHECK(held(controls, "jump", 1) == ".");
}

TEST_CASE("A gamepad gives named controls with a dead zone, and lets go of them when it is unplugged") {
  GLFWgamepadstate pad{};
  pad.axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER] = -1;
  pad.axes[GLFW_GAMEPAD_AXIS_RIGHT_TRIGGER] = 1;
  pad.axes[GLFW_GAMEPAD_AXIS_LEFT_X] = -0.8F;
  pad.axes[GLFW_GAMEPAD_AXIS_LEFT_Y] = 0.1F;
  pad.buttons[GLFW_GAMEPAD_BUTTON_A] = GLFW_PRESS;
  Strengths strengths;
  add_gamepad(strengths, pad);
  CHECK(std::ranges::to<std::vector>(strengths | std::views::keys) ==
        std::vector<std::string>{"pad:a", "pad:leftx-", "pad:rt"});
  Controls controls;
  controls.set_gamepad(strengths);
  CHECK(controls.take(runtime::bindings_of(Model())).actions.at("left") == 0.75);
  controls.set_gamepad({});
  CHECK(held(controls, "jump", 1) == ".");

  std::ranges::fill(pad.buttons, GLFW_PRESS);
  for (const float tilt : {-1.F, 1.F}) {
    std::ranges::fill(pad.axes, tilt);
    add_gamepad(strengths, pad);
  }
  for (const std::string& name : runtime::control_names()) CHECK(strengths.contains(name) == name.starts_with("pad:"));
}

TEST_CASE("Sixty steps fall in a second at any frame rate, and a stall is not made up") {
  for (const int rate : {24, 60, 75, 144}) {
    for (const double speed : {0.25, 1.0, 4.0}) {
      Pace pace;
      pace.speed = speed;
      int steps = 0;
      for (int frame = 0; frame <= 10 * rate; ++frame) steps += pace.due(static_cast<double>(frame) / rate);
      CHECK(std::abs(steps - 1 - 600 * speed) <= 1);
    }
  }
  Pace pace;
  for (int frame = 0; frame < 600; ++frame) REQUIRE(pace.due(frame / 60.0 + (frame % 2 == 0 ? 0.001 : -0.001)) == 1);
  const int made_up = pace.due(3600);
  CHECK(made_up + pace.due(3600) == 5);
  CHECK(pace.due(3600) == 0);
  pace.rest();
  CHECK(pace.due(7200) == 1);
}

TEST_CASE("Saves outlast their owner, and a damaged file is set aside and never written over") {
  const test::TemporaryFolder folder;
  const std::filesystem::path file = folder / "saves" / "game.json";
  {
    Saves saves(file);
    CHECK(saves.load().empty());
    for (int score = 1; score <= 1000; ++score) saves.store({{"score", score}});
  }
  CHECK(to_text(Saves(file).load()) == R"({"score":1000})");

  for (const auto& [number, damage] : {std::pair(1, R"({"format": "troupe-sa)"), {2, "[]"}}) {
    REQUIRE(write_file(file, damage));
    Saves saves(file);
    CHECK(saves.load().empty());
    const std::string aside = fmt::format("{}.damaged-{}", file.string(), number);
    CHECK_THAT(saves.take_problems().at(0), ContainsSubstring(aside));
    CHECK(read_file(aside) == damage);
  }
  Saves(file).store({{"score", 1}});
  CHECK(std::filesystem::exists(file));
  Saves(file).store({});
  CHECK_FALSE(std::filesystem::exists(file));
}

TEST_CASE("The clock stands until a scene's files have come, and a recording comes out the same again") {
  const Model project = Model::from_json(canonical(parse_json(fmt::format(R"({{
      "one": {{"kind": "scene", "place": {{"order": "a1"}}}},
      "ball": {{"kind": "body", "type": "dynamic", "place": {{"parent": "one", "order": "a1"}}}},
      "two": {{"kind": "scene", "place": {{"order": "a2"}}}},
      "art": {{"kind": "texture", "file": "{}", "place": {{"order": "a3"}}}},
      "sprite": {{"kind": "sprite", "texture": "art", "place": {{"parent": "two", "order": "a1"}}}}}})",
                                                                          sha256("art")))
                                                       .value())
                                             .as_object());
  bool arrived = false;
  const auto run =
      LiveRun::start(project, {}, {.ready = [&](const runtime::NeededFile&) { return arrived; }, .records = true})
          .value();
  run->controls.set("Right", 1);
  for (int frame = 0; frame < 10; ++frame) run->advance(frame / 60.0);
  const runtime::Run recording = run->recording();
  CHECK(to_text(recording.input.json()) == R"([{"frames":10,"hold":["right"]}])");
  const auto again = LiveRun::start(project, recording, {}).value();
  while (again->replaying()) again->step();
  CHECK(again->world().hash() == recording.hash);

  REQUIRE(run->world().scenes().load(RecordId("two")));
  CHECK_FALSE(run->advance(1));
  CHECK(run->loading());
  arrived = true;
  CHECK(run->advance(100));
  CHECK(run->world().steps() == 11);
  CHECK(run->world().scenes().main().root->id() == RecordId("two"));
}

}  // namespace
}  // namespace troupe::host

#include <catch2/catch_approx.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "core/commands/validate.hpp"
#include "core/runtime/scenes.hpp"
#include "core/runtime/sound/sounds.hpp"
#include "tests/core/runtime/game.hpp"

namespace troupe::test {
namespace {

using Catch::Approx;
using Catch::Matchers::ContainsSubstring;

struct Concert : Game {
  Concert()
      : Game(fmt::format(R"(
    {{"command": "create", "as": "$beep", "kind": "sound", "name": "Beep", "values": {{"file": "{0}", "length": 0.5}}}},
    {{"command": "create", "as": "$tune", "kind": "sound", "name": "Tune", "values": {{"file": "{0}", "length": 4}}}},
    {{"command": "create", "as": "$theme", "kind": "music", "name": "Theme"}},
    {{"command": "create", "kind": "musiclayer", "parent": "$theme", "name": "Calm", "values": {{"sound": "$tune"}}}},
    {{"command": "create", "kind": "musiclayer", "parent": "$theme", "name": "Drums", "values": {{"sound": "$beep", "on": false, "volume": 0.8}}}},
    {{"command": "create", "as": "$coin", "kind": "group", "parent": "$level", "name": "Coin"}})",
                         std::string(64, 'a'))) {}

  void add_speaker(std::string_view values) {
    edit(fmt::format(R"({{"command": "create", "as": "$speaker", "kind": "speaker", "parent": "$coin", "values": {}}})",
                     values));
  }
  runtime::Sounds& sounds() { return world().sounds(); }
  std::size_t count() { return sounds().voices().size(); }
  const runtime::Voice& voice() {
    REQUIRE(count() == 1);
    return sounds().voices().front();
  }
  std::string problems() {
    std::string all;
    for (const Problem& problem : validate(model(), [](std::string_view) { return true; }))
      all += problem.message + '\n';
    return all;
  }
};

TEST_CASE_METHOD(Concert, "A speaker plays for as long as its record says and can be set off again") {
  add_speaker(R"({"sound": "$beep", "volume": 0.5})");
  CHECK(problems().empty());
  step(30);
  CHECK(voice().gain == 0.5);
  const runtime::VoiceId first = voice().id;
  step();
  CHECK(count() == 0);
  CHECK(sounds().ended().size() == 1);
  CHECK(world().get((*this)["$speaker"], "playing") == false);
  REQUIRE(world().set((*this)["$speaker"], "playing", true));
  step();
  CHECK(voice().id != first);
  edit(R"({"command": "set", "id": "$speaker", "values": {"loop": true, "pitch": 2}})");
  step(20);
  CHECK(voice().position == Approx(1.0 / 6));
}

TEST_CASE_METHOD(Concert, "The time scale changes neither a voice's pitch nor its pace") {
  REQUIRE(sounds().play(id("$tune"), nullptr));
  world().set_time_scale(0.1);
  step(61);
  CHECK(voice().pitch == 1);
  CHECK(voice().position == Approx(1));
}

TEST_CASE_METHOD(Concert, "A voice ends with its owner and waits with it unless it is detached") {
  const auto owned = sounds().play(id("$tune"), find("$coin"));
  const auto free = sounds().play(id("$tune"), find("$coin"), {.detached = true});
  world().set_paused(true);
  step(7);
  CHECK(sounds().voices()[0].paused);
  CHECK(sounds().voices()[0].position == 0);
  CHECK(sounds().voices()[1].position == Approx(0.1));
  world().destroy((*this)["$coin"]);
  step();
  CHECK(voice().id == *free);
  CHECK(voice().id != *owned);
}

TEST_CASE_METHOD(Concert, "Detached music carries on through a restart and other music fades with its speaker") {
  add_speaker(R"({"sound": "$theme", "loop": true, "detached": true})");
  step(31);
  world().scenes().restart();
  step(30);
  CHECK(voice().position == Approx(1));
  edit(R"({"command": "set", "id": "$speaker", "values": {"detached": false, "fadeOut": 1}})");
  world().destroy((*this)["$coin"]);
  step(31);
  CHECK(voice().gain == Approx(0.5));
  step(30);
  CHECK(count() == 0);
}

TEST_CASE_METHOD(Concert, "A voice with a reach pans and fades from the camera or from a listener") {
  add_speaker(R"({"sound": "$tune", "reach": 480, "position": [240, 0]})");
  edit(R"({"command": "create", "kind": "camera", "parent": "$level"})");
  step();
  CHECK(voice().pan == Approx(0.5));
  CHECK(voice().gain == Approx(0.25));
  edit(
      R"({"command": "create", "as": "$ears", "kind": "listener", "parent": "$level", "values": {"position": [360, 0], "scale": [-1, 1]}})");
  step();
  CHECK(voice().pan == Approx(-0.25));
  world().place((*this)["$ears"], {{240, 900}});
  step();
  CHECK(voice().gain == 0);
}

TEST_CASE_METHOD(Concert, "Buses multiply on the way to the master and a circle of them is reported") {
  const auto bus = [&](std::string_view name, std::string_view values) {
    edit(fmt::format(
        R"({{"command": "create", "as": "${0}", "kind": "bus", "parent": "{1}", "name": "{0}", "values": {2}}})", name,
        settings_id(), values));
  };
  bus("effects", R"({"volume": 0.5})");
  bus("steps", R"({"volume": 0.5, "into": "Effects"})");
  REQUIRE(sounds().play(id("$tune"), nullptr, {.bus = "steps"}));
  REQUIRE(sounds().set_bus_volume("master", 0, 1));
  step(30);
  CHECK(voice().gain == Approx(0.125));
  CHECK(sounds().bus_volume("master") == Approx(0.5));
  CHECK_THAT(sounds().set_bus_volume("musik", 1).error().message, ContainsSubstring("Did you mean \"music\""));
  edit(R"({"command": "set", "id": "$effects", "values": {"into": "steps"}})");
  CHECK_THAT(problems(), ContainsSubstring("feeds itself"));
  edit(R"({"command": "set", "id": "$steps", "values": {"muted": true}})");
  step();
  CHECK(voice().gain == 0);
}

TEST_CASE_METHOD(Concert, "A layer of music fades in by name however often that is asked for") {
  REQUIRE(sounds().play(id("$theme"), nullptr, {.loop = true}));
  CHECK(voice().length == 4);
  CHECK(voice().layers[1].gain == 0);
  for (int i = 0; i < 30; ++i) {
    REQUIRE(sounds().fade_layer("Drums", 1, 1));
    step();
  }
  CHECK(voice().layers[0].gain == 1);
  CHECK(voice().layers[1].gain == Approx(0.4));
  step(30);
  CHECK(voice().layers[1].gain == 0.8);
  CHECK_FALSE(sounds().fade_layer("Horns", 1, 1));
}

TEST_CASE_METHOD(Concert, "A clip is kept within its sound and one that is empty is reported") {
  edit(
      R"({"command": "create", "as": "$clip", "kind": "soundclip", "parent": "$tune", "values": {"start": 3, "end": 9, "fadeOut": 5}})");
  REQUIRE(sounds().play(id("$clip"), nullptr, {.volume = std::nan(""), .pitch = 1e9}));
  CHECK(voice().layers[0].excerpt == runtime::Excerpt{std::string(64, 'a'), 3, 4, 0, 1});
  CHECK(voice().gain == 1);
  CHECK(voice().pitch == 8);
  edit(R"({"command": "set", "id": "$clip", "values": {"start": 5}})");
  CHECK_THAT(problems(), ContainsSubstring("does not start before its end"));
  step(2);
  CHECK(count() == 0);
  CHECK_THAT(sounds().play(id("$coin"), nullptr).error().message, ContainsSubstring("not a sound"));
}

TEST_CASE_METHOD(Concert, "Endless playing keeps to the limit of voices and spares what loops") {
  const auto music = sounds().play(id("$theme"), nullptr, {.loop = true});
  for (int i = 0; i < 5000; ++i) std::ignore = sounds().play(id("$tune"), nullptr);
  step();
  CHECK(count() == runtime::most_voices);
  CHECK(sounds().voices().front().id == *music);
  sounds().stop(id("$tune"), nullptr);
  step();
  CHECK(voice().id == *music);
}

}  // namespace
}  // namespace troupe::test

#include "client/audio/output.hpp"

#include <catch2/catch_approx.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <semaphore>
#include <thread>

#include "core/runtime/sound/sounds.hpp"
#include "tests/core/runtime/game.hpp"

namespace troupe::test {
namespace {

using Catch::Approx;

constexpr std::size_t step_frames = audio::Output::loopback_rate / 60;

Approx about(double value) { return Approx(value).margin(0.01); }

/// A game that is heard through OpenAL Soft's loopback device.
struct Studio : Game {
  /// `level` gives the value at each second.
  void add_sound(std::string_view alias, double seconds, const std::function<double(double)>& level,
                 int rate = 48'000) {
    Samples samples{rate, 1};
    for (int i = 0; i < std::lround(seconds * rate); ++i)
      samples.values.push_back(static_cast<std::int16_t>(32'767 * level(1.0 * i / rate)));
    add_file(alias, *encode_sound(samples), samples.seconds());
  }
  void add_file(std::string_view alias, const Bytes& bytes, double seconds) {
    const std::string hash = sha256(bytes);
    files[hash] = bytes;
    edit(
        fmt::format(R"({{"command": "create", "as": "{}", "kind": "sound", "values": {{"file": "{}", "length": {}}}}})",
                    alias, hash, seconds));
    if (!output.ready(hash)) loaded.acquire();
  }

  /// Steps the game, and adds what is heard meanwhile.
  void listen(int steps, bool held = false) {
    for (int i = 0; i < steps; ++i) {
      if (!held) step();
      output.follow(world().sounds().voices(), held);
      heard.append_range(output.render(step_frames));
    }
  }
  double at(double second, std::size_t side = 0) const {
    return heard.at(2 * static_cast<std::size_t>(second * audio::Output::loopback_rate) + side);
  }
  /// The frames at which a side rises through `level`.
  std::vector<std::size_t> rises(double level, std::size_t side = 0) const {
    std::vector<std::size_t> found;
    for (std::size_t i = 2 + side; i < heard.size(); i += 2) {
      if (heard[i - 2] < level && heard[i] >= level) found.push_back(i / 2);
    }
    return found;
  }
  runtime::VoiceId play(const std::string& alias, const runtime::SoundOptions& options = {}) {
    return world().sounds().play(id(alias), nullptr, options).value();
  }

  std::map<std::string, Bytes> files;
  std::counting_semaphore<> loaded{0};
  std::thread::id reader;
  audio::Output output{{.read = [this](const std::string& hash, const std::stop_token&) -> Result<Bytes> {
                          reader = std::this_thread::get_id();
                          return files.at(hash);
                        },
                        .wake = [this] { loaded.release(); },
                        .loopback = true}};
  std::vector<float> heard;
};

TEST_CASE_METHOD(Studio, "A voice is heard at its volume and side to its end and is decoded on another thread") {
  add_sound("$hum", 0.2, [](double) { return 0.8; }, 22'050);
  play("$hum", {.volume = 0.5, .pan = 0.5});
  listen(20);
  CHECK(at(0.1, 0) == about(0.2));
  CHECK(at(0.1, 1) == about(0.4));
  CHECK(at(0.198, 1) == about(0.4));
  CHECK(at(0.25, 1) == about(0));
  CHECK(reader != std::this_thread::get_id());
}

TEST_CASE_METHOD(Studio, "A clip is trimmed and faded and loops with no gap") {
  add_sound("$ramp", 1, [](double second) { return second; });
  edit(
      R"({"command": "create", "as": "$plain", "kind": "soundclip", "parent": "$ramp", "values": {"start": 0.5, "end": 0.6}},
          {"command": "create", "as": "$faded", "kind": "soundclip", "parent": "$ramp", "values": {"start": 0.5, "end": 0.9, "fadeIn": 0.1, "fadeOut": 0.2}})");
  play("$faded");
  listen(30);
  CHECK(at(0.05) == about(0.55 / 2));
  CHECK(at(0.15) == about(0.65));
  CHECK(at(0.35) == about(0.85 / 4));
  CHECK(at(0.45) == about(0));
  heard.clear();
  const runtime::VoiceId looping = play("$plain", {.loop = true});
  listen(30);
  CHECK(at(0.45) == about(0.55));
  CHECK(std::ranges::min(std::span(heard).subspan(200)) > 0.45);
  world().sounds().stop(looping);
  listen(6);
  CHECK(at(0.55) == about(0));
}

TEST_CASE_METHOD(Studio, "Pitch changes what is heard and the time scale does not") {
  add_sound("$tone", 1, [](double second) { return std::sin(second * 2 * std::numbers::pi * 200) / 2; });
  world().set_time_scale(0.25);
  const runtime::VoiceId first = play("$tone");
  listen(15);
  CHECK(rises(0.25).size() == 50);
  world().sounds().stop(first);
  listen(2);
  heard.clear();
  play("$tone", {.pitch = 2});
  listen(15);
  CHECK(rises(0.25).size() == 100);
}

TEST_CASE_METHOD(Studio, "A held game is silent and goes on from the same sample") {
  add_sound("$ramp", 1, [](double second) { return second; });
  play("$ramp");
  listen(30);
  listen(30, true);
  listen(15);
  CHECK(at(0.9) == about(0));
  CHECK(at(1.2) == about(0.7));
}

TEST_CASE_METHOD(Studio, "Layers at different rates stay in step while one is silent and fades in") {
  // Neither length is a whole number of the other's samples.
  const auto click = [](double second) { return second >= 0.02 && second < 0.03 ? 0.3 : 0; };
  add_sound("$lead", 0.10001, click, 48'000);
  add_sound("$drum", 0.10001, click, 11'025);
  edit(R"({"command": "create", "as": "$theme", "kind": "music"},
          {"command": "create", "kind": "musiclayer", "parent": "$theme", "values": {"sound": "$lead"}},
          {"command": "create", "kind": "musiclayer", "parent": "$theme", "name": "Drum", "values": {"sound": "$drum", "on": false}})");
  play("$theme", {.loop = true});
  listen(300);
  CHECK(rises(0.15).size() == 50);
  CHECK(rises(0.45).empty());
  REQUIRE(world().sounds().fade_layer("Drum", 1, 0.2));
  listen(30);
  CHECK(rises(0.45).back() - rises(0.15).back() <= 6);
}

TEST_CASE_METHOD(Studio, "A damaged file is named once and leaves the other layers to play") {
  add_file("$broken", "OggS and nothing more", 1);
  add_sound("$hum", 1, [](double) { return 0.5; });
  edit(R"({"command": "create", "as": "$theme", "kind": "music"},
          {"command": "create", "kind": "musiclayer", "parent": "$theme", "values": {"sound": "$broken"}},
          {"command": "create", "kind": "musiclayer", "parent": "$theme", "values": {"sound": "$hum"}})");
  play("$theme");
  play("$broken");
  listen(10);
  CHECK(at(0.1) == about(0.5));
  const auto failures = output.take_failures();
  REQUIRE(failures.size() == 1);
  CHECK_THAT(failures[0].reason, Catch::Matchers::ContainsSubstring("damaged"));
}

TEST_CASE_METHOD(Studio, "Of too many voices the loudest are heard and a late one joins where it has come to") {
  add_sound("$ramp", 1, [](double second) { return second; });
  for (int i = 0; i < 300; ++i) play("$ramp", {.volume = 0});
  play("$ramp");
  step(30);
  listen(12);
  CHECK(at(0.1) == about(0.6));
}

}  // namespace
}  // namespace troupe::test

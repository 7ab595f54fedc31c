// The `troupe-player` program. It exits with 0, 1 on failure or 2 on wrong usage.
#include <CLI/CLI.hpp>

#include "client/player/pictures.hpp"
#include "client/player/player.hpp"

int main(int argc, char** argv) {
  using namespace troupe;
  CLI::App options("Plays a game that was made with Troupe. F11 switches full screen.", "troupe-player");
  player::Launch launch;
  bool json = false;
  options
      .add_option("GAME", launch.place, "A release's link, or a game's folder; by default the game beside this program")
      ->type_name("");
  options.add_flag("--fullscreen,!--windowed", launch.fullscreen, "In place of the game's own choice");
  options.add_option("--scene", launch.scene, "Start in this scene, by its id or name")->type_name("SCENE");
  options.add_option("--input", launch.input, "Replay this input, as `troupe play` takes it")->type_name("FILE");
  auto* frames =
      options.add_option("--frames", launch.frames, "Take this many steps at once, with no window, and exit")
          ->check(CLI::Range(std::int64_t{0}, std::int64_t{100'000'000}).description(""))
          ->type_name("N");
  options.add_flag("--window", launch.window, "Show those steps in a window, at the game's own speed")->needs(frames);
  options.add_option("--screenshot", launch.screenshot, "Save the last frame as a PNG file")->type_name("FILE");
  options.add_flag("--json", json, "At the end, print the state's hash, the variables and the log");
  options.set_version_flag("--version", TROUPE_VERSION);
  try {
    options.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return options.exit(error) == 0 ? 0 : 2;
  }

  const Result<JsonObject> report = player::play(launch);
  if (!report) {
    player::warn(report.error().message);
    const JsonObject error{{"code", "failed"}, {"message", report.error().message}};
    if (json) fmt::println("{}", to_text(JsonObject{{"error", error}}));
    return 1;
  }
  if (json) {
    fmt::println("{}", to_text(*report));
  } else if (launch.frames) {
    fmt::println("After {} steps the hash is {}.", number_at(*report, "frames"), text_at(*report, "hash"));
  }
  return report->contains("halted") ? 1 : 0;
}

#include "client/player/player.hpp"

#include <future>
#include <random>

#include "client/host/live_run.hpp"
#include "client/player/notice.hpp"
#include "client/player/pictures.hpp"
#include "client/player/window.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/formats/image_file.hpp"
#include "core/game/game_view.hpp"
#include "core/schema/game_properties.hpp"
#include "protocol/keeping.hpp"

namespace troupe::player {
namespace {

using runtime::LogLine;

double seconds_now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// Such a run must come out the same each time, so it has a fixed seed, and neither reads nor writes saves.
bool is_rehearsal(const Launch& launch) { return launch.frames || !launch.input.empty(); }

Result<runtime::Run> start_of(const Launch& launch, const Model& model) {
  runtime::Run start;
  if (!launch.input.empty()) {
    const Result<Bytes> text = read_file(launch.input, host::largest_recording);
    TROUPE_TRY(text);
    auto replay = parse_json(*text).and_then([&](const Json& file) { return runtime::Run::parse(file, model); });
    if (!replay) return fail("{}: {}", launch.input, replay.error().message);
    start = *std::move(replay);
  }
  if (launch.scene.empty()) return start;
  const auto scenes = model.listed(Family::scene);
  auto scene = std::ranges::find(scenes, RecordId(launch.scene), &Record::id);
  if (scene == scenes.end())
    scene = std::ranges::find_if(scenes, [&](const Record* one) { return one->title() == launch.scene; });
  if (scene == scenes.end()) return fail("The game has no scene {}.", in_quotes(launch.scene));
  start.scene = (*scene)->id;
  return start;
}

void tell_problems(host::LiveRun& run) {
  for (const LogLine& line : run.take_log()) {
    if (line.level != LogLine::Level::info) warn(line.text);
  }
}

JsonObject report_on(const runtime::World& world) {
  JsonObject report = runtime::state_json(world);
  if (const auto& halt = world.halted()) report["halted"] = halt->text;
  return report;
}

Result<> save_picture(const std::string& path, const Image& picture) {
  return encode_png(picture).and_then([&](const Bytes& png) { return write_file(path, png); });
}

Result<JsonObject> play_unseen(const Launch& launch) {
  const Result<Game> game = open_game(launch.place, [](std::string_view, std::int64_t, std::int64_t) {}, {});
  TROUPE_TRY(game);
  std::ranges::for_each(game->warnings, warn);
  Result<runtime::Run> start = start_of(launch, game->model);
  TROUPE_TRY(start);
  const auto run = host::LiveRun::start(game->model, *std::move(start), {});
  TROUPE_TRY(run);
  const runtime::World& world = (*run)->world();
  while (world.steps() != launch.frames && (*run)->step()) tell_problems(**run);
  if (!launch.screenshot.empty()) {
    Pictures pictures(*game, true);
    const auto [width, height] = world.screen();
    const Image picture = runtime::GameView().picture(world, static_cast<int>(width), static_cast<int>(height),
                                                      pictures.images(), pictures.fonts());
    TROUPE_TRY(save_picture(launch.screenshot, picture));
  }
  return report_on(world);
}

class Player {
 public:
  Player(const Launch& launch, Window& window) : launch_(launch), window_(window) {}

  Result<JsonObject> run() {
    while (true) {
      Result<JsonObject> outcome = load().and_then([this](const Game& game) { return play(game); });
      const bool halted = outcome && outcome->contains("halted");
      if (closed_ || launch_.frames || (outcome && !halted)) return outcome;
      const Notice notice{.title = halted ? "The game has stopped" : "The game cannot start",
                          .text = halted ? std::string(text_at(*outcome, "halted")) : outcome.error().message,
                          .hint = "Enter tries again. Escape closes.",
                          .error = true};
      if (!goes_on(notice)) return outcome;
    }
  }

 private:
  Window::Events wait(double seconds) {
    Window::Events events = window_.wait(seconds);
    closed_ |= events.close;
    if (events.stirred) shown_.reset();
    return events;
  }

  void show(const Notice& notice) {
    if (std::exchange(shown_, notice) == notice) return;
    window_.show(paint_notice(painter_, notice, window_.size()), {{}, window_.size()});
  }

  bool goes_on(const Notice& notice) {
    while (!closed_) {
      show(notice);
      for (const auto& [control, down] : wait(60).controls) {
        if (down && control == "Enter") return true;
        closed_ |= down && control == "Escape";
      }
    }
    return false;
  }

  Result<Game> load() {
    std::mutex mutex;
    Notice notice{.title = "Loading", .text = "Looking for the game…", .progress = 0};
    const Progress progress = [&](std::string_view name, std::int64_t done, std::int64_t total) {
      const std::scoped_lock lock(mutex);
      notice = {.title = std::string(name),
                .text = fmt::format("Loading: {} of {}", protocol::size_text(done), protocol::size_text(total)),
                .progress = total > 0 ? static_cast<double>(done) / static_cast<double>(total) : 1};
    };
    const auto latest = [&] {
      const std::scoped_lock lock(mutex);
      return notice;
    };
    std::stop_source stop;
    auto game = std::async(std::launch::async, [&] { return open_game(launch_.place, progress, stop.get_token()); });
    while (game.wait_for(std::chrono::milliseconds(30)) != std::future_status::ready) {
      wait(0);
      if (closed_) stop.request_stop();
      show(latest());
    }
    return game.get();
  }

  Result<JsonObject> play(const Game& game) {
    std::ranges::for_each(game.warnings, warn);
    Result<runtime::Run> start = start_of(launch_, game.model);
    TROUPE_TRY(start);
    host::Saves saves(is_rehearsal(launch_) ? std::filesystem::path() : game.save_file);
    if (!is_rehearsal(launch_)) {
      start->saved = saves.load();
      start->seed = std::random_device()();
    }
    for (std::string& problem : saves.take_problems()) {
      warn(problem);
      if (!goes_on({game.title, std::move(problem), "Enter plays. Escape closes."}))
        return fail("The game was not started.");
    }
    Pictures pictures(game, false);
    const auto started = host::LiveRun::start(
        game.model, *std::move(start),
        {.ready = [&](const runtime::NeededFile& file) { return pictures.ready(file); },
         .sound = {.read = [&](const std::string& hash, const std::stop_token&) { return game.read(hash); }},
         .saves = &saves});
    TROUPE_TRY(started);
    host::LiveRun& run = **started;
    run.last_step = launch_.frames;
    const Record* settings = game.model.find_live(settings_id());
    window_.suit(game.title, run.world().screen(),
                 launch_.fullscreen.value_or(settings != nullptr && settings->get(props::fullscreen)));
    loop(game, run, pictures, saves);
    if (!launch_.screenshot.empty()) {
      TROUPE_TRY(save_picture(launch_.screenshot, window_.picture()));
    }
    return report_on(run.world());
  }

  void loop(const Game& game, host::LiveRun& run, Pictures& pictures, host::Saves& saves) {
    constexpr double unnoticed_wait = 0.4;
    const runtime::World& world = run.world();
    runtime::GameView view;
    double stepped_at = seconds_now();
    do {
      const Window::Events events = wait(run.loading() ? 0.01 : run.pace.wait(seconds_now()));
      const Box area = runtime::screen_in(game.model, window_.size());
      // A pointer that happens to lie over a button must not change the hash.
      if (!launch_.frames) {
        for (const auto& [control, down] : events.controls) run.controls.set(control, down ? 1 : 0);
        run.controls.set_gamepad(window_.focused() ? host::read_gamepads() : host::Strengths());
        run.controls.point(
            window_.pointer().and_then([&](Vec2 at) { return host::on_screen(at, area, world.screen()); }));
      }
      const bool stepped = run.advance(seconds_now());
      tell_problems(run);
      std::ranges::for_each(saves.take_problems(), warn);
      if (stepped) stepped_at = seconds_now();
      if (run.loading() && (world.steps() == 0 || seconds_now() - stepped_at > unnoticed_wait)) {
        show({.title = game.title, .text = "Loading…"});
      } else if (stepped || events.stirred || world.steps() == launch_.frames) {
        const auto [width, height] = area.size();
        window_.show(
            view.paint(world, static_cast<int>(width), static_cast<int>(height), pictures.images(), pictures.fonts()),
            area);
        shown_.reset();
      }
    } while (!closed_ && !world.ended() && world.steps() != launch_.frames);
  }

  const Launch& launch_;
  Window& window_;
  Painter painter_;
  /// The notice that the window holds, if it needs no drawing again.
  std::optional<Notice> shown_;
  bool closed_ = false;
};

}  // namespace

Result<JsonObject> play(const Launch& launch) {
  if (launch.frames && !launch.window) return play_unseen(launch);
  const auto window = Window::open();
  if (!window) return fail("{} With --frames N a game runs with no window.", window.error().message);
  return Player(launch, **window).run();
}

}  // namespace troupe::player

#include "core/base/text.hpp"
#include "core/formats/image_file.hpp"
#include "core/game/condition.hpp"
#include "core/game/game_view.hpp"
#include "core/runtime/behaviours/behaviours.hpp"
#include "core/runtime/scenes.hpp"
#include "server/agents/answers.hpp"
#include "server/agents/runs.hpp"

namespace troupe::server {
namespace {

using namespace runtime;

// One call's budget, which covers replaying the run that it goes on from.
constexpr std::chrono::milliseconds time_budget{5000};
constexpr std::size_t most_spawned = 5000;
constexpr std::size_t most_weight = 60'000;
constexpr double most_frames = 36'000;
constexpr std::size_t most_entries = 1000;
constexpr std::size_t most_pictures = 4;
constexpr std::size_t most_traced = 8;
constexpr std::size_t few_collisions = 16;
constexpr std::size_t most_conditions = 16;
constexpr std::size_t picture_work = 2'000'000;
constexpr Vec2 largest_picture{960, 540};

std::vector<std::string> texts_in(const ToolCall& call, std::string_view name) {
  std::vector<std::string> texts;
  for (const Json& text : array_at(call.arguments, name)) texts.emplace_back(text.get_string());
  return texts;
}

Result<Run> start_of(ToolCall& call) {
  if (call.argument("from") == nullptr) {
    if (call.argument("fromFrame") != nullptr) return fail(R"("fromFrame" is a frame of the run that "from" names.)");
    const auto scene = call.scene();
    TROUPE_TRY(scene);
    return Run{(*scene)->id, static_cast<std::uint64_t>(call.count("seed", 1))};
  }
  if (call.argument("scene") != nullptr || call.argument("seed") != nullptr)
    return fail(R"("from" has its own scene and seed, so leave "scene" and "seed" out.)");
  auto run = call.workplace.mirrors.runs().find(call.project(), text_at(call.arguments, "from"));
  if (!run)
    return fail(R"("from" names no run that the server still has. Play again from the start, with the whole input.)");
  return call.argument("fromFrame") != nullptr ? run->cut_at(call.count("fromFrame")) : *std::move(run);
}

Result<PlaytestRequest> request_of(ToolCall& call) {
  auto from = start_of(call);
  TROUPE_TRY(from);
  PlaytestRequest request{.from = *std::move(from),
                          .input = array_at(call.arguments, "input"),
                          .until = texts_in(call, "until"),
                          .trace = texts_in(call, "trace"),
                          .every = static_cast<std::uint64_t>(call.count("every", 10)),
                          .budget = time_budget,
                          .most_spawned = most_spawned,
                          .most_weight = most_weight};
  if (call.argument("frames") != nullptr) request.frames = call.count("frames");
  if (!request.frames && request.input.get_array().empty() && request.until.empty()) request.frames = 60;
  for (const Json& frame : array_at(call.arguments, "screenshots")) {
    const double number = as_number(&frame).value_or(-1);
    if (number < 0 || number > 1e9)
      return fail(R"("screenshots" must be a list of frame numbers, not hold {}.)", shown(frame));
    request.pictures.push_back(static_cast<std::uint64_t>(number));
  }
  for (const auto& [name, count, most] : {std::tuple("input", request.input.get_array().size(), most_entries),
                                          {"until", request.until.size(), most_conditions},
                                          {"trace", request.trace.size(), most_traced},
                                          {"screenshots", request.pictures.size(), most_pictures}}) {
    if (count > most) return fail(R"("{}" has {} entries, and the limit is {}.)", name, count, most);
  }
  return request;
}

/// The first of `list` that fit, under `key`, and how many there are if those are not all.
void add_some(JsonObject& answer, std::string_view key, const JsonArray& list, std::size_t total, std::size_t bytes) {
  if (list.empty()) return;
  JsonArray some;
  if (fill(some, 0, list.size(), bytes, [&](std::size_t index) { return list[index]; }) < total)
    answer[fmt::format("{}InAll", key)] = total;
  answer[key] = std::move(some);
}

void add_traces(JsonObject& answer, const Playtest& played) {
  JsonArray traces;
  for (const Trace& trace : played.traces) {
    JsonObject json = trace_json(trace, 100 / played.traces.size());
    if (const Object* object = Sought(trace.name).in(*played.world)) {
      const Json velocity = played.world->get(*object, "velocity");
      if (const auto speed = as_vec2(&velocity)) json["velocity"] = rounded(*speed);
      const JsonObject variables = played.world->behaviours().variables(*object);
      if (!variables.empty()) json["variables"] = brief(variables, 1200 / played.traces.size());
    }
    traces.push_back(std::move(json));
  }
  if (!traces.empty()) answer["traces"] = std::move(traces);
}

/// The first collision of each pair, with how many `times` they met.
JsonArray first_meetings(const JsonArray& collisions) {
  JsonArray firsts;
  std::map<std::pair<Text, Text>, std::size_t> places;
  for (const Json& collision : collisions) {
    const auto [place, first] = places.try_emplace({text_at(collision, "a"), text_at(collision, "b")}, firsts.size());
    if (first) {
      firsts.push_back(collision);
    } else {
      Json& met = firsts[place->second];
      const double times = number_at(met, "times", 1) + 1;
      met.as_object()["times"] = times;
    }
  }
  return firsts;
}

JsonObject answer_of(const Playtest& played) {
  const World& world = *played.world;
  JsonObject answer{{"frame", world.steps()},
                    {"stopped", printable(played.stopped, 400)},
                    {"scene", printable(world.scenes().main().root->record->title())},
                    {"hash", played.run.hash}};
  if (played.diverged)
    answer["note"] = "The project has changed, so the earlier run came out otherwise when it was replayed.";
  if (world.halted()) answer["error"] = line_json(*world.halted());
  answer["variables"] = brief(world.behaviours().variables(), 800);
  add_some(answer, "missed", JsonArray(played.missed.begin(), played.missed.end()), played.missed.size(), 300);
  add_some(answer, "scenes", played.scenes, played.scenes.size(), 300);
  add_traces(answer, played);
  JsonArray moved;
  for (const Object* object : world.objects()) {
    if (played.traces.empty() && object->posed) moved.push_back(object_json(*object));
  }
  add_some(answer, "objects", moved, moved.size(), 2500);
  if (!played.changes.empty()) answer["changes"] = brief(played.changes, 600);
  const bool many = played.collisions.size() > few_collisions;
  add_some(answer, "collisions", many ? first_meetings(played.collisions) : played.collisions, played.collision_count,
           1500);
  JsonArray log;
  for (const LogLine& line : world.log()) {
    if (line.step > played.first_frame || played.first_frame == 0) log.push_back(line_json(line));
  }
  add_some(answer, "log", log, log.size(), 900);
  return answer;
}

Result<JsonObject> play(ToolCall& call) {
  const auto found = call.mirror();
  TROUPE_TRY(found);
  Mirror& mirror = **found;
  auto request = request_of(call);
  TROUPE_TRY(request);

  std::set<std::string> warnings;
  GameView view;
  JsonArray pictured;
  request->on_picture = [&](const World& world) {
    const Vec2 size =
        world.screen() * std::min(largest_picture.x / world.screen().x, largest_picture.y / world.screen().y);
    const ImageSource images = mirror.images.source(call.sql, call.project(), warnings);
    auto png =
        encode_png_quickly(view.picture(world, std::max(1, static_cast<int>(size.x)),
                                        std::max(1, static_cast<int>(size.y)), images, call.fonts(), picture_work));
    if (!png) return static_cast<void>(warnings.insert(png.error().message));
    call.pictures.push_back(*std::move(png));
    pictured.emplace_back(world.steps());
  };
  auto played = playtest(mirror.model(), *request);
  TROUPE_TRY(played);
  if (flag_at(call.arguments, "screenshot")) request->on_picture(*played->world);

  JsonObject answer = answer_of(*played);
  if (!pictured.empty()) answer["screenshotsAt"] = std::move(pictured);
  add_some(answer, "warnings", JsonArray(warnings.begin(), warnings.end()), warnings.size(), 300);
  if (!played->world->ended())
    answer["run"] = call.workplace.mirrors.runs().keep(call.project(), std::move(played->run));
  return answer;
}

void refine(JsonObject& schema) {
  JsonObject& properties = schema["properties"].as_object();
  properties["screenshots"].as_object()["items"] = JsonObject{{"type", "integer"}};
}

}  // namespace

Tool play_tool() {
  static const std::string until = fmt::format("Stops when any of these holds: {}.", StopCondition::help);
  return {
      "play",
      "Play the game",
      "Runs the game on a private copy, at 60 frames a second, and says what happened. It changes nothing, and the "
      "same input always gives the same run. The answer's `run` lets you go on from where it stopped, as often as you "
      "like. "
      "A call may take 5 s and spawn 5,000 objects.",
      {{"scene", Takes::id, false, "The id or name of the scene to start in. By default the start scene."},
       {"from", Takes::text, false,
        "An earlier answer's `run`, to go on from. It is replayed on the project as it is now."},
       {"fromFrame", Takes::count, false, "Goes on from this frame of that run, to try again before a mistake."},
       {"input", Takes::list, false,
        R"(What is held, in turn: [{"frames": 30, "hold": ["right", "jump"]}, {"hold": ["right"], "until": "Player.x > 300"}]. )"
        R"(An entry with "until" lasts until that condition holds, or for its "frames" (600). "pointer": [x, y] is on the game's screen. )"
        "The actions are left, right, up, down, jump, use, accept (presses the focused button), back, pause, click and "
        "the project's own. "
        "One is pressed again only after a frame without it."},
       {.name = "frames",
        .takes = Takes::count,
        .help = "The most frames to play. By default the input's, and with `until` a minute more.",
        .range = {0, most_frames}},
       {"until", Takes::texts, false, until},
       {"trace", Takes::texts, false,
        "Objects to follow, by id or name: [frame, x, y] samples (null while there is none), their last variables, and "
        "only their collisions. It also lists the `changes` of the game's variables."},
       {.name = "every",
        .takes = Takes::count,
        .help = "Frames between samples. By default 10; a long trace is thinned.",
        .range = {1, most_frames}},
       {"screenshot", Takes::flag, false, "Adds a picture of the last frame."},
       {"screenshots", Takes::list, false, "Up to 4 more frames to picture, counted from the start of the first run."},
       {"seed", Takes::count, false, "For the game's random numbers. By default 1."}},
      play,
      "Playing the game",
      Tool::Effect::reads,
      protocol::AgentRole::viewer,
      refine};
}

}  // namespace troupe::server

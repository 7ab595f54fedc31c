// `troupe play`: runs a game with no window.
#include "client/cli/grammar.hpp"
#include "client/cli/source.hpp"
#include "core/base/files.hpp"
#include "core/base/text.hpp"
#include "core/formats/image_file.hpp"
#include "core/formats/text_file.hpp"
#include "core/game/condition.hpp"
#include "core/game/game_view.hpp"
#include "core/game/playtest.hpp"

namespace troupe::cli {
namespace {

using namespace runtime;

constexpr std::size_t largest_input = 64 << 20;

struct PlayArguments {
  PlaytestRequest request;
  std::string input;
  std::string from;
  std::string save;
  std::optional<std::uint64_t> seed;
  std::string picture;
};

Result<Json> read_json(const std::string& path) {
  const auto bytes = read_file(path, largest_input);
  TROUPE_TRY(bytes);
  auto json = parse_json(as_utf8(*bytes));
  if (!json) return fail("{}: {}", printable(path), json.error().message);
  return json;
}

Result<PlaytestRequest> request_of(const Model& model, const Arguments& arguments, const PlayArguments& own) {
  PlaytestRequest request = own.request;
  if (!own.input.empty()) {
    auto input = read_json(own.input);
    TROUPE_TRY(input);
    request.from = Run::start_of(*input);
    request.input = *std::move(input);
  }
  if (!own.from.empty()) {
    auto earlier = read_json(own.from).and_then([&](const Json& json) { return Run::parse(json, model); });
    TROUPE_TRY(earlier);
    request.from = *std::move(earlier);
  }
  const auto scene = find_scene(model, arguments.scene.empty() ? request.from.scene.text() : arguments.scene);
  TROUPE_TRY(scene);
  request.from.scene = (*scene)->id;
  request.from.seed = own.seed.value_or(request.from.seed);
  return request;
}

/// `shot.png` at frame 60 is `shot-60.png`.
std::string numbered(std::filesystem::path path, std::uint64_t frame) {
  return path.replace_filename(fmt::format("{}-{}{}", path.stem().string(), frame, path.extension().string()));
}

void describe(Report& report, const Playtest& played) {
  const Json& state = report.json;
  report.lines.push_back(fmt::format("Stopped at frame {} in {}: {}", played.world->steps(),
                                     in_quotes(text_at(state, "scene")), printable(played.stopped)));
  report.lines.push_back(
      fmt::format("Hash {}, with {}.", played.run.hash, counted(array_at(state, "objects").size(), "object")));
  for (const auto& [name, value] : object_at(state, "variables"))
    report.lines.push_back(printable(fmt::format("{} = {}", std::string_view(name), to_text(value))));
  for (const Trace& trace : played.traces) {
    for (const auto& [frame, at] : trace.samples)
      report.lines.push_back(fmt::format("{:>6}  {} {}", frame, printable(trace.name),
                                         at ? fmt::format("at {:.1f}, {:.1f}", at->x, at->y) : "is gone"));
  }
  for (const LogLine& line : played.world->log())
    report.lines.push_back(fmt::format("{:>6}  {}{}", line.step, printable(line.text, 1000),
                                       line.count > 1 ? fmt::format(" ({} times)", line.count) : ""));
}

Outcome<> play(const Arguments& arguments, const PlayArguments& own) {
  if (arguments.path.empty() == arguments.project.empty())
    return wrong_usage("Give either --project or a project folder.");
  if (!own.request.frames && own.input.empty() && own.request.until.empty())
    return wrong_usage("Give --frames, --input or --until.");
  auto source = arguments.path.empty() ? server_source(arguments) : folder_source(arguments.path);
  TROUPE_TRY(source);
  auto request = request_of(source->model, arguments, own);
  TROUPE_TRY(request);

  Supplies supplies(*source);
  GameView view;
  Result<> written;
  const auto photograph = [&](const World& world, const std::string& path) {
    const Vec2 size = world.screen();
    const auto png = encode_png(
        view.picture(world, static_cast<int>(size.x), static_cast<int>(size.y), supplies.images(), supplies.fonts()));
    if (written) written = png.and_then([&](const Bytes& bytes) { return write_file(path, bytes); });
  };
  request->on_picture = [&](const World& world) { photograph(world, numbered(own.picture, world.steps())); };
  const auto played = playtest(source->model, *request);
  TROUPE_TRY(played);
  if (!own.picture.empty()) photograph(*played->world, own.picture);
  TROUPE_TRY(supplies.fetched());
  TROUPE_TRY(written);
  if (!own.save.empty()) {
    TROUPE_TRY(write_file(own.save, to_pretty_text(played->run.json())));
  }

  JsonObject json = state_json(*played->world);
  json["stopped"] = played->stopped;
  json["scenes"] = played->scenes;
  json["changes"] = played->changes;
  json["collisions"] = played->collisions;
  JsonArray& traces = json["traces"].emplace_array();
  for (const Trace& trace : played->traces) traces.push_back(trace_json(trace));
  Report report{.json = std::move(json),
                .warnings = std::move(source->warnings),
                .passed = !played->world->halted() && (request->until.empty() || played->reached)};
  report.warnings.append_range(played->missed);
  if (played->diverged) report.warnings.emplace_back("The project has changed, so the earlier run came out otherwise.");
  describe(report, *played);
  return report;
}

}  // namespace

void play_grammar(Grammar& grammar) {
  const auto own = std::make_shared<PlayArguments>();
  auto& app = grammar.add(grammar.root, "play", "Run a game with no window, and say what happened",
                          [own](const Arguments& arguments) { return play(arguments, *own); });
  const CLI::Range frames(std::int64_t{0}, std::int64_t{100'000'000});
  Grammar::add_text(app, "DIR", grammar.arguments.path, "A project folder, in place of --project");
  grammar.add_project(app);
  auto* scene = Grammar::add_text(app, "--scene", grammar.arguments.scene, "Its id or name; by default the start scene")
                    .type_name("ID");
  app.add_option("--frames", own->request.frames, "Steps of 1/60 s; by default as many as the input lasts")
      ->check(frames)
      ->option_text("N");
  Grammar::add_text(app, "--input", own->input, "What is held when, as JSON, or a recording from the editor")
      .type_name("FILE");
  app.add_option("--until", own->request.until, fmt::format("Stop when this holds: {}", StopCondition::help))
      ->allow_extra_args(false)
      ->option_text("CONDITION");
  app.add_option("--trace", own->request.trace, "List where this object is, and what it hits")
      ->allow_extra_args(false)
      ->option_text("NAME");
  app.add_option("--every", own->request.every, "The frames between a trace's samples; by default 10")
      ->check(frames)
      ->option_text("N");
  auto* picture =
      Grammar::add_text(app, "--screenshot", own->picture, "Write the last frame as a PNG").type_name("FILE");
  app.add_option("--at", own->request.pictures, "Write this frame too, as FILE-N.png")
      ->needs(picture)
      ->check(frames)
      ->allow_extra_args(false)
      ->option_text("N");
  Grammar::add_text(app, "--save", own->save, "Write the run, to replay it or go on from it").type_name("FILE");
  auto* seed = app.add_option("--seed", own->seed, "For the game's random numbers; by default 1")
                   ->check(frames)
                   ->option_text("N");
  Grammar::add_text(app, "--from", own->from, "Go on from a saved run")
      .type_name("FILE")
      ->excludes(scene)
      ->excludes(seed);
}

}  // namespace troupe::cli

// Times whole steps of a game in which each of many objects runs a simple behaviour: `./dev bench behaviours [COUNT]`.
#include <charconv>
#include <ctime>

#include "core/commands/plan.hpp"
#include "core/document/document.hpp"
#include "core/runtime/behaviours/behaviours.hpp"
#include "core/runtime/world.hpp"

using namespace troupe;

namespace {

constexpr double budget_milliseconds = 4;
constexpr int usual_count = 5000;
constexpr int timed_steps = 600;

struct Sample {
  std::string_view name;
  std::string_view graph;
  bool simple = true;
};

constexpr std::array<Sample, 5> samples{{
    {"turn", "exposed speed = 90\non update as frame:\n  turn(speed * frame.delta)"},
    {"move", "exposed velocity: vector = [30, 10]\non update as frame:\n  move(velocity * frame.delta)"},
    {"set a property", "exposed speed = 90\non update as frame:\n  self.rotation += speed * frame.delta"},
    {"patrol",
     "var way = 1\non update as frame:\n  move([60 * way * frame.delta, 0])\n"
     "  if abs(position().x) > 200:\n    way = -sign(position().x)"},
    {"endless tween",
     "on start:\n  while(true):\n    tween(\"rotation\", 90, 1, \"sine_in_out\")\n    self.rotation = 0", false},
}};

Result<> apply(Document& document, JsonArray steps, std::map<std::string, RecordId>& aliases) {
  const Result<Planned> planned = try_plan(document, JsonObject{{"steps", std::move(steps)}}, RecordId::random);
  TROUPE_TRY(planned);
  TROUPE_TRY(document.commit(planned->change));
  aliases.insert(planned->aliases.begin(), planned->aliases.end());
  return {};
}

Result<RecordId> build(Document& document, std::string_view graph, int count) {
  TROUPE_TRY(document.commit(founding_change()));
  std::map<std::string, RecordId> ids;
  JsonArray steps{JsonObject{{"command", "create"}, {"as", "$level"}, {"kind", "scene"}},
                  JsonObject{{"command", "write_graph"}, {"as", "$graph"}, {"name", "Sample"}, {"text", graph}}};
  TROUPE_TRY(apply(document, std::exchange(steps, {}), ids));
  for (int made = 0; made < count; ++made) {
    const std::string alias = fmt::format("$object{}", made);
    const JsonObject values{{"position", to_json({made % 400 - 200.0, made * 0.1})}};
    steps.push_back(JsonObject{
        {"command", "create"}, {"as", alias}, {"kind", "shape"}, {"parent", ids["$level"].text()}, {"values", values}});
    steps.push_back(JsonObject{{"command", "create"},
                               {"kind", "behaviour"},
                               {"parent", alias},
                               {"values", JsonObject{{"graph", ids["$graph"].text()}}}});
    if (steps.size() < 5000 && made + 1 < count) continue;
    TROUPE_TRY(apply(document, std::exchange(steps, {}), ids));
  }
  return ids["$graph"];
}

/// Of this thread, so that other programs on the machine do not count.
double cpu_milliseconds() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

/// The median step, in milliseconds.
Result<double> measure(const Sample& sample, int count, bool watched) {
  Document document;
  const Result<RecordId> graph = build(document, sample.graph, count);
  TROUPE_TRY(graph);
  const auto started = runtime::World::start(document.model());
  TROUPE_TRY(started);
  runtime::World& world = **started;
  if (watched) world.behaviours().watch(*graph);
  const runtime::Object& last = *world.objects().back()->parent;
  const Transform before = last.world();
  std::vector<double> times;
  bool moved = false;
  for (int step = 0; step < timed_steps; ++step) {
    const double start = cpu_milliseconds();
    world.step();
    times.push_back(cpu_milliseconds() - start);
    moved = moved || last.world() != before;
  }
  if (!world.log().empty()) return fail("{}", world.log().front().text);
  if (!moved) return fail("The behaviour \"{}\" did nothing.", sample.name);
  std::ranges::sort(times);
  fmt::println("{:<26} median {:.2f} ms, 99th percentile {:.2f} ms",
               fmt::format("{}{}", sample.name, watched ? ", one watched" : ""), times[timed_steps / 2],
               times[timed_steps * 99 / 100]);
  return times[timed_steps / 2];
}

}  // namespace

int main(int argc, char** argv) {
  int count = usual_count;
  const std::string_view given = argc > 1 ? argv[1] : "";
  if (argc > 1 &&
      (std::from_chars(given.begin(), given.end(), count).ptr != given.end() || count < 1 || count > 100'000)) {
    fmt::println(stderr, "The count must be a whole number from 1 to 100000.");
    return 2;
  }
  fmt::println("{} behaviours, {} steps each", count, timed_steps);
  double slowest = 0;
  for (std::size_t at = 0; at <= samples.size(); ++at) {
    const Sample& sample = samples[at % samples.size()];
    const Result<double> median = measure(sample, count, at == samples.size());
    if (!median) {
      fmt::println(stderr, "{}", median.error().message);
      return 1;
    }
    if (sample.simple) slowest = std::max(slowest, *median);
  }
  if (count != usual_count) return 0;
  fmt::println("The slowest simple one takes {:.2f} ms of a budget of {} ms.", slowest, budget_milliseconds);
  return slowest < budget_milliseconds ? 0 : 1;
}

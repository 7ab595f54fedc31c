// Times one edit at each replica that it passes, in projects of different size and age: `./dev bench edits`.
// No socket or database takes part, so it shows differences that `./dev bench limits cost` cannot tell from noise.
#include <fmt/ranges.h>

#include <chrono>

#include "core/commands/plan.hpp"
#include "core/document/document.hpp"
#include "protocol/update.hpp"

using namespace troupe;

namespace {

using Clock = std::chrono::steady_clock;

constexpr std::size_t edited_objects = 10;
constexpr std::size_t rounds = 50;
constexpr std::size_t edits_a_round = 200;
constexpr double budget_ratio = 1.25;

struct Sample {
  std::string_view name;
  std::size_t objects = 0;
  std::size_t earlier_clients = 0;
};

constexpr std::array<Sample, 4> samples{{
    {"1,000 objects", 1000},
    {"10,000", 10'000},
    {"100,000", 100'000},
    {"1,000, after 100,000 edits by 1,000 clients", 1000, 1000},
}};

/// At the author's editor, the server and a teammate's editor.
using Stages = std::array<double, 3>;

Json point(std::size_t number) { return to_json({static_cast<double>(number) * 0.618, 1.5}); }

class Project {
 public:
  explicit Project(const Sample& sample) {
    share(Document().commit(founding_change()).value());
    const RecordId scene = RecordId::random();
    Change change{.records = {RecordChange::creation(scene, {{"kind", "scene"}})}};
    for (std::size_t index = 0; index < sample.objects; ++index) {
      const Place place{.parent = scene, .order = "a0"};
      const JsonObject values{{"kind", "group"}, {"place", place.json()}, {"position", point(index)}};
      change.records.push_back(RecordChange::creation(objects_.emplace_back(RecordId::random()), values));
    }
    const Bytes start = Document().commit(change).value();
    share(start);
    for (std::size_t client = 0; client < sample.earlier_clients; ++client) visit(start, client);
    author_.model();
    teammate_.model();
  }

  void play_round() {
    for (std::vector<double>& means : means_) means.push_back(0);
    for (std::size_t number = 0; number < edits_a_round; ++number) edit();
  }

  Stages medians() {
    Stages medians{};
    for (auto [median, means] : std::views::zip(medians, means_)) {
      std::ranges::sort(means);
      median = means[means.size() / 2];
    }
    return medians;
  }

 private:
  void edit() {
    const RecordId& object = objects_[++edits_ % edited_objects];
    const Json position = point(objects_.size() + edits_);
    const JsonObject step{{"command", "set"}, {"id", object.text()}, {"values", JsonObject{{"position", position}}}};
    const Json plan = JsonObject{{"steps", JsonArray{step}}};
    Bytes update;
    time(0, [&] { update = author_.commit(try_plan(author_, plan, RecordId::random).value().change).value(); });
    time(1, [&] { relay(update); });
    time(2, [&] {
      teammate_.apply(update).value();
      teammate_.model();
    });
    for (const Document* replica : {&server_, &teammate_}) {
      if (replica->values_of(object).value().at("position") != position) throw std::runtime_error("An edit was lost.");
    }
  }

  void relay(ByteView update) {
    if (ledger_.admit(update) != protocol::Ledger::Verdict::admitted) throw std::runtime_error("An edit was refused.");
    server_.load({&update, 1}).value();
  }

  void share(ByteView update) {
    relay(update);
    author_.apply(update).value();
    teammate_.apply(update).value();
  }

  /// A client that moves ten objects in turn, 100 times in all.
  void visit(ByteView start, std::size_t client) {
    Document document;
    document.load({&start, 1}).value();
    for (std::size_t number = 0; number < 100; ++number) {
      const RecordId& object = objects_[(client + number % 10) % objects_.size()];
      share(document.commit({.records = {{object, false, {{"position", {}, point(number)}}}}}).value());
    }
  }

  void time(std::size_t stage, const auto& work) {
    const Clock::time_point start = Clock::now();
    work();
    means_.at(stage).back() += std::chrono::duration<double, std::micro>(Clock::now() - start).count() / edits_a_round;
  }

  std::vector<RecordId> objects_;
  Document author_;
  protocol::Ledger ledger_;
  Document server_;
  Document teammate_;
  std::size_t edits_ = 0;
  /// Of each stage, in each round.
  std::array<std::vector<double>, 3> means_;
};

/// The projects take turns, since the machine's speed drifts.
int run() {
  std::vector<Project> projects(samples.begin(), samples.end());
  for (std::size_t round = 0; round < rounds; ++round) {
    for (Project& project : projects) project.play_round();
  }
  fmt::println("{:<44}{:>10}{:>10}{:>10}", "Microseconds an edit, in the median round", "author", "server", "teammate");
  const Stages first = projects.front().medians();
  double worst = 1;
  for (auto [sample, project] : std::views::zip(samples, projects)) {
    const Stages stages = project.medians();
    fmt::println("{:<44}{:10.2f}", sample.name, fmt::join(stages, ""));
    for (const auto [stage, base] : std::views::zip(stages, first)) worst = std::max(worst, stage / base);
  }
  fmt::println("The dearest takes {:.2f} times as long as in the first project, of a budget of {}.", worst,
               budget_ratio);
  return worst < budget_ratio ? 0 : 1;
}

}  // namespace

int main() {
  try {
    return run();
  } catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
  }
}

// The World's clock, its log and its hash.
#include "core/base/text.hpp"
#include "core/document/start_scene.hpp"
#include "core/runtime/world_state.hpp"

namespace troupe::runtime {
namespace {

constexpr std::size_t kept_lines = 1000;
constexpr std::size_t longest_line = 1000;
enum Timed : std::uint8_t { of_input, of_behaviours, of_animation, of_physics, of_sound, of_scenes };

/// Adds the time since the last lap to a system's.
class Stopwatch {
 public:
  explicit Stopwatch(std::vector<SystemTime>& times) : times_(times) {
    for (SystemTime& time : times_) time.milliseconds = 0;
  }
  void lap(Timed system) {
    const auto now = std::chrono::steady_clock::now();
    times_[system].milliseconds += std::chrono::duration<double, std::milli>(now - std::exchange(last_, now)).count();
  }

 private:
  std::vector<SystemTime>& times_;
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

void halt_if_full(World& world, const Population& population) {
  if (!population.full()) return;
  world.halt(
      {.text = fmt::format("The game passed the limit of {} objects, where a large one counts once more for each "
                           "1,000 bytes.",
                           world.options().most_weight)});
}

}  // namespace

World::World(const Model& project, WorldOptions options)
    : options_(std::move(options)),
      random_(options_.seed),
      times_{{"Input"}, {"Behaviours"}, {"Animation"}, {"Physics"}, {"Sound"}, {"Scenes"}},
      state_(std::make_unique<State>(*this, project)) {
  State& parts = *state_;
  // Animations and cameras change the objects that they are told of, so the others must know those by then.
  parts.population.systems = {&parts.pointing.emplace(*this),   &parts.physics.emplace(*this),
                              &parts.sounds.emplace(*this),     &parts.behaviours.emplace(*this),
                              &parts.animations.emplace(*this), &parts.cameras.emplace(*this),
                              &parts.emitters.emplace(*this)};
}

World::~World() = default;

Result<std::unique_ptr<World>> World::start(const Model& project, WorldOptions options) {
  const Record* scene = options.scene ? project.find_live(options.scene) : start_scene(project);
  if (scene == nullptr && !options.scene) return fail("The project has no scene to play.");
  if (scene == nullptr || !scene->is(Family::scene))
    return fail("{} is no scene of the project.", in_quotes(options.scene.text()));
  options.scene = scene->id;
  std::unique_ptr<World> world(new World(project, std::move(options)));
  world->scenes().start(scene->id);
  halt_if_full(*world, world->state_->population);
  return world;
}

void World::step(const Input& input, const std::function<void()>& before_removal) {
  if (ended()) return;
  input_.before = std::exchange(input_.now, input);
  ++steps_;
  if (!paused_) time_ += delta();
  Stopwatch watch(times_);
  pointing().step();
  watch.lap(of_input);
  behaviours().before_physics();
  watch.lap(of_behaviours);
  if (halted_) return;
  animations().step();
  watch.lap(of_animation);
  physics().step();
  watch.lap(of_physics);
  if (halted_) return;
  behaviours().after_physics();
  watch.lap(of_behaviours);
  if (halted_) return;
  sounds().step();
  watch.lap(of_sound);
  cameras().step();
  if (before_removal) before_removal();
  state_->population.reap();
  scenes().step();
  halt_if_full(*this, state_->population);
  watch.lap(of_scenes);
}

void World::follow(const Model& project) { state_->population.follow(project); }

void World::set_time_scale(double scale) {
  if (!std::isnan(scale)) time_scale_ = std::clamp(scale, 0.0, 8.0);
}

Vec2 World::screen() const { return screen_of(model()); }

double World::random() {
  // SplitMix64, since the standard library's distributions differ from one system to the next.
  std::uint64_t bits = random_ += 0x9e3779b97f4a7c15;
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return static_cast<double>((bits ^ (bits >> 31)) >> 11) * 0x1p-53;
}

Scenes& World::scenes() const { return state_->scenes; }
Cameras& World::cameras() const { return *state_->cameras; }
Pointing& World::pointing() const { return *state_->pointing; }
Physics& World::physics() const { return *state_->physics; }
Behaviours& World::behaviours() const { return *state_->behaviours; }
Animations& World::animations() const { return *state_->animations; }
Sounds& World::sounds() const { return *state_->sounds; }

void World::log(LogLine line) {
  if (line.text.size() > longest_line) line.text = printable(line.text, longest_line);
  const auto same = [&](const LogLine& last) {
    return std::tie(last.level, last.text, last.object, last.node) ==
           std::tie(line.level, line.text, line.object, line.node);
  };
  if (!log_.empty() && same(log_.back())) {
    ++log_.back().count;
    return;
  }
  line.step = steps_;
  log_.push_back(std::move(line));
  ++lines_logged_;
  if (log_.size() > kept_lines) log_.pop_front();
}

void World::halt(LogLine why) {
  if (halted_) return;
  why.level = LogLine::Level::error;
  log(std::move(why));
  halted_ = log_.back();
}

bool World::interrupted() {
  if (!halted_ && options_.interrupt) {
    if (auto reason = options_.interrupt()) halt({.text = *std::move(reason)});
  }
  return halted_.has_value();
}

std::string World::hash() const {
  StateHash hash;
  hash.add(steps_);
  hash.add(random_);
  hash.add(Vec2{time_, time_scale_});
  hash.add(std::uint64_t{paused_} | std::uint64_t{ended()} << 1U);
  for (const auto& scene : scenes().running()) hash.add(std::uint64_t{scene->paused});
  hash.add(scenes().cover());
  for (const Object* object : objects()) {
    const auto& member = static_cast<const Member&>(*object);
    hash.add(std::to_underlying(object->serial));
    hash.add(object->pose.position);
    hash.add(object->pose.rotation);
    hash.add(object->pose.scale);
    // Only what the game changed counts, so a comment or an importer's note leaves the hash alone.
    for (const auto& [key, value] : object->record->values) {
      const Json* given = member.source.if_contains(key);
      if (is_structural(key) || (given != nullptr && *given == value)) continue;
      hash.add_text(key);
      hash.add_json(value);
    }
    if (member.painted) hash.add_json(object->record->stored()[cells_key]);
  }
  for (const System* system : state_->population.systems) system->hash(hash);
  return hash.text();
}

void World::stage(Stage& stage, const RunningScene& scene, const FontSource& fonts) const {
  const Population& population = state_->population;
  stage.update(population.model, scene.root->id(), population.shown, fonts);
  std::vector<Stage::Posed> posed;
  for (const Object* object : population.posed) {
    if (object->scene == &scene) posed.push_back({&object->id(), object->pose});
  }
  stage.pose(posed);
}

}  // namespace troupe::runtime

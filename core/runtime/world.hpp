// A running game. It is built from a project and never writes to it, and the same input always gives the same state.
#pragma once

#include <deque>

#include "core/runtime/input.hpp"
#include "core/runtime/system.hpp"
#include "core/scene/stage.hpp"

namespace troupe::runtime {

class Animations;
class Behaviours;
class Cameras;
class Physics;
class Pointing;
class Scenes;
class Sounds;

inline constexpr double step_seconds = 1.0 / 60;

struct WorldOptions {
  /// With none, the project's start scene, or its first.
  RecordId scene;
  std::uint64_t seed = 1;
  /// What `Behaviours::saved` gave in an earlier run.
  JsonObject saved;
  /// Spawning past this many objects more than the scenes hold halts the game.
  std::size_t most_spawned = 20'000;
  /// So does passing this `weight_of` all objects together, which bounds their memory.
  std::size_t most_weight = 600'000;
  /// Asked now and then within long steps. Once it gives a reason, the game halts with that.
  std::function<std::optional<std::string>()> interrupt;
};

struct LogLine {
  enum class Level : std::uint8_t { info, warning, error };
  Level level = Level::info;
  std::string text;
  /// The object that it is about, and the node of a graph that it comes from; either may be none.
  RecordId object;
  RecordId node;
  /// Set by the World: the step it was first said in, and how often it was said in a row.
  std::uint64_t step = 0;
  std::uint64_t count = 1;
};

struct SystemTime {
  std::string_view name;
  double milliseconds = 0;
};

class World {
 public:
  /// Fails if there is no such scene. `project` is read again when a scene is loaded: it must outlive the World, and
  /// after it changes, `follow` is due before the next step.
  static Result<std::unique_ptr<World>> start(const Model& project, WorldOptions options = {});
  World(const World&) = delete;
  World& operator=(const World&) = delete;
  ~World();

  /// One step of 1/60 s, in this order: pointer and buttons; `Behaviours::before_physics`; animations; physics;
  /// `Behaviours::after_physics`; sounds; cameras; the destroyed go; scenes change. Does nothing once the game has
  /// ended. `before_removal` is called while what was destroyed in the step is still there.
  void step(const Input& input = {}, const std::function<void()>& before_removal = {});
  /// Brings edits in: changed keys, assets and graphs, and objects that came or went. `project` may be another Model.
  void follow(const Model& project);

  // Time
  /// Steps taken, paused or not.
  std::uint64_t steps() const { return steps_; }
  /// The game's seconds: scaled, and still while it is paused.
  double time() const { return time_; }
  double time_scale() const { return time_scale_; }
  /// Clamped to 0 to 8.
  void set_time_scale(double scale);
  bool paused() const { return paused_; }
  void set_paused(bool paused) { paused_ = paused; }
  /// False while its scene is paused, or the game is and it does not ignore that.
  bool runs(const Object& object) const { return !object.scene->paused && (!paused_ || object.ignores_pause); }
  /// The seconds that this step lasts for whatever runs.
  double delta() const { return step_seconds * time_scale_; }

  // Objects
  /// The settings, every asset, and the running scenes with their objects.
  const Model& model() const;
  const Model& project() const;
  Object* find(Serial serial) const;
  Object* find(const RecordId& id) const;
  /// What a reference written on `from` means: an object of the same instance if there is one, else one of a scene.
  Object* resolve(const Object& from, const RecordId& id) const;
  /// Every object in the order of making, roots of scenes too. Spawning adds to it, so go by index.
  const std::vector<Object*>& objects() const;

  /// Null if it has no such key. A key that it leaves out reads as its asset's, else the default.
  Json get(const Object& object, std::string_view key) const;
  /// Any field of its kind, or a free key such as `property/NAME`. A number past its range is clamped; a wrong key or
  /// shape fails.
  Result<> set(Object& object, std::string_view key, const Json& value);
  /// Sets its pose, unless that is not finite.
  void place(Object& object, const Pose& pose);
  /// The same without `System::moved`, for the system that moves it.
  void settle(Object& object, const Pose& pose);
  /// Lays a value over its own for drawing alone, such as the frame that an animation has come to. Null takes it away.
  void show(const Object& object, std::string_view key, Json value);
  /// Changes cells of a tile layer.
  void paint(Object& layer, const std::function<void(Grid&)>& change);

  /// Makes an instance of a prefab under `parent`, at once. Fails for what is no prefab, and past `most_spawned`.
  Result<Object*> spawn(const RecordId& prefab, Object& parent, const Pose& pose);
  /// Marks it and what is under it as `dying`. The root of a scene stays.
  void destroy(Object& object);
  /// Those marked in this step, parents first. It grows with each `destroy`, so go by index.
  const std::vector<Object*>& dying() const;

  // The rest of the game
  const InputState& input() const { return input_; }
  /// The size of the game's screen.
  Vec2 screen() const;
  /// Seeded, from 0 up to but not including 1.
  double random();
  const WorldOptions& options() const { return options_; }
  Scenes& scenes() const;
  Cameras& cameras() const;
  Pointing& pointing() const;
  Physics& physics() const;
  Behaviours& behaviours() const;
  Animations& animations() const;
  Sounds& sounds() const;

  void log(LogLine line);
  /// The last 1,000 lines, and how many there have been in all.
  const std::deque<LogLine>& log() const { return log_; }
  std::uint64_t lines_logged() const { return lines_logged_; }
  /// Ends the game with an error, which is logged too.
  void halt(LogLine why);
  const std::optional<LogLine>& halted() const { return halted_; }
  /// The game's own way to end.
  void quit() { quit_ = true; }
  bool ended() const { return quit_ || halted_.has_value(); }
  /// Asks `WorldOptions::interrupt`, and returns whether the game has halted.
  bool interrupted();

  std::string hash() const;
  /// How long each system took in the last step.
  std::span<const SystemTime> times() const { return times_; }
  /// Brings a Stage up to date with a running scene.
  void stage(Stage& stage, const RunningScene& scene, const FontSource& fonts = {}) const;

 private:
  friend class Scenes;
  struct State;
  World(const Model& project, WorldOptions options);

  WorldOptions options_;
  InputState input_;
  std::uint64_t steps_ = 0;
  double time_ = 0;
  double time_scale_ = 1;
  bool paused_ = false;
  bool quit_ = false;
  std::uint64_t random_;
  std::deque<LogLine> log_;
  std::uint64_t lines_logged_ = 0;
  std::optional<LogLine> halted_;
  std::vector<SystemTime> times_;
  std::unique_ptr<State> state_;
};

}  // namespace troupe::runtime

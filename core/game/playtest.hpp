// Plays a game with no window, from written input, and reports what happened. The CLI and agents share it.
#pragma once

#include "core/runtime/recording.hpp"
#include "core/runtime/world.hpp"

namespace troupe::runtime {

/// All that it takes to play a run again. A playtest goes on from one by doing so.
struct Run {
  RecordId scene;
  std::uint64_t seed = 1;
  JsonObject saved;
  Recording input;
  /// Of its last state; empty if unknown.
  std::string hash;

  /// `{"scene", "seed", "saved", "frames", "hash", "input"}`, as the editor records it. All but "input" may be left
  /// out.
  static Result<Run> parse(const Json& json, const Model& project);
  Json json() const;
  /// Its first `steps` steps.
  Run cut_at(std::uint64_t steps) const;
  /// All but the input and the hash, from an object that may hold them.
  static Run start_of(const Json& json);
};

struct PlaytestRequest {
  Run from;
  /// See `parse_stretches`.
  Json input = JsonArray();
  /// How many more frames to play. With none: as long as the input lasts, or with `until`, a minute longer.
  std::optional<std::uint64_t> frames;
  /// It stops when any of these holds. See `StopCondition`.
  std::vector<std::string> until;
  /// The objects to trace, by id or name, and the frames between samples.
  std::vector<std::string> trace;
  std::uint64_t every = 10;
  /// The frames at which `on_picture` is called, counted from the very start.
  std::vector<std::uint64_t> pictures;
  std::function<void(const World&)> on_picture;
  /// It stops when this much time has gone.
  std::optional<std::chrono::milliseconds> budget;
  std::size_t most_spawned = WorldOptions().most_spawned;
  std::size_t most_weight = WorldOptions().most_weight;
};

struct Trace {
  struct Sample {
    std::uint64_t frame = 0;
    /// None while there is no such object.
    std::optional<Vec2> position;
  };
  std::string name;
  std::vector<Sample> samples;
  /// Around where it has been in every frame.
  Box roamed;
};

struct Playtest {
  std::unique_ptr<World> world;
  Run run;
  /// Why it stopped, as a phrase, and whether that was one of the request's conditions.
  std::string stopped;
  bool reached = false;
  /// The frame that it went on from, and whether the earlier run came out otherwise this time.
  std::uint64_t first_frame = 0;
  bool diverged = false;
  /// For each entry of the input with an "until" that never held, a sentence.
  std::vector<std::string> missed;
  std::vector<Trace> traces;
  /// The first 1,000 that began, of the traced objects if there are any: `{"frame", "a", "b", "at", "normal"}`.
  JsonArray collisions;
  std::size_t collision_count = 0;
  /// `{"frame", "scene"}` for each scene that was loaded.
  JsonArray scenes;
  /// While something is traced: by name, the first `[frame, value]` at which a number or flag of the run or a scene
  /// changed.
  JsonObject changes;
};

/// `project` must outlive the answer.
Result<Playtest> playtest(const Model& project, const PlaytestRequest& request);

/// `{"id", "name", "kind", "position"}`, with the position in its scene.
JsonObject object_json(const Object& object);
/// `{"frame", "level", "text"}`, and any of "object", "node" and "count".
JsonObject line_json(const LogLine& line);
/// `{"name", "samples": [[frame, x, y], …], "min", "max"}`. Samples in the middle of a rest are left out, and the
/// others thinned evenly to `most`.
JsonObject trace_json(const Trace& trace, std::size_t most = std::numeric_limits<std::size_t>::max());
/// `{"hash", "frames", "scene", "objects", "variables", "log"}`
JsonObject state_json(const World& world);

}  // namespace troupe::runtime

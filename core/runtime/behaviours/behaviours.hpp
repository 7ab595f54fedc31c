// Runs the graphs and state machines of a game's behaviours, and keeps their variables.
#pragma once

#include <map>

#include "core/runtime/system.hpp"

namespace troupe::runtime {

/// What a watched graph has done. Ports are known by their node and name.
struct Watched {
  using Port = std::pair<RecordId, std::string>;
  /// The object that is followed; null while nothing runs the graph.
  Serial object = Serial::none;
  /// The World's step count when each node last ran, and when control last left by each of its outputs.
  std::map<RecordId, std::uint64_t> nodes;
  std::map<Port, std::uint64_t> pulses;
  /// The last value of each output, as a short text for people.
  std::map<Port, std::string> values;
};

/// A state machine as it runs.
struct MachineState {
  RecordId state;
  /// The state before, if any, and the World's step count when it was left.
  RecordId previous;
  std::uint64_t entered_at = 0;
};

class Behaviours : public System {
 public:
  explicit Behaviours(World& world);
  ~Behaviours() override;

  /// Start, input, pointer and buttons, timers, waits and tweens, update; messages after each of these.
  void before_physics();
  /// Start of what was spawned, collisions, ends of animations, late update, and destroy for `World::dying`.
  void after_physics();

  /// The saved variables, for `WorldOptions::saved`.
  JsonObject saved() const;
  /// Grows whenever `saved` changes, so that a host knows when to store it.
  std::uint64_t saved_revision() const;
  /// The variables of the run and of the running scenes by name, and the state of each such machine by its name.
  JsonObject variables() const;
  /// The object's own variables, exposed properties and states, by name.
  JsonObject variables(const Object& object) const;
  /// One of the object's own, else of its scene, else of the run; null if there is none of that name.
  Json variable(const Object& object, std::string_view name) const;

  /// Sends a message to every behaviour, or to those of one object. It arrives in the next batch of messages.
  void send(std::string_view message, const Json& value = nullptr, const Object* to = nullptr);

  /// The objects whose behaviours run this graph or machine, by itself or nested in another, in the order of making.
  std::vector<Object*> users_of(const RecordId& graph) const;
  /// From now on, notes what `graph` does on `object`; with none, or once that has gone, on the first of its users.
  /// Asking again for the same costs nothing. With no graph it stops. Watching never changes a run.
  void watch(const RecordId& graph, Serial object = Serial::none);
  const Watched& watched() const;
  /// Of the copy that `object` sees; with none, of the first that runs. Nothing if none does.
  std::optional<MachineState> state_of(const RecordId& machine, Serial object = Serial::none) const;

  void added(std::span<Object* const> objects) override;
  void removed(std::span<Object* const> objects) override;
  void rehomed(std::span<Object* const> objects) override;
  void changed(Object& object, std::string_view key) override;
  void assets_changed(std::span<const RecordId> assets) override;
  void hash(StateHash& hash) const override;

 private:
  std::unique_ptr<class Engine> engine_;
};

}  // namespace troupe::runtime

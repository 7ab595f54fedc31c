// A graph or a state machine compiled into one flat list, with every nested graph written out in its place. All the
// behaviours that run it share it.
#pragma once

#include "core/runtime/behaviours/call.hpp"
#include "core/runtime/behaviours/variables.hpp"

namespace troupe::runtime {

inline constexpr std::uint32_t nowhere = UINT32_MAX;

/// Where control goes: an Op, and one of its inputs.
struct Jump {
  std::uint32_t op = nowhere;
  std::uint32_t entry = 0;
};

struct Inlet {
  /// A `slot` is a behaviour's own, and a `result` is worked out by a pure Op. `stored` is a constant that names
  /// objects.
  enum class From : std::uint8_t { constant, slot, result, self, stored, control };
  std::uint64_t hash = 0;
  From from = From::constant;
  /// The wire comes from a port of another type.
  bool converts = false;
  std::uint32_t op = nowhere;
  std::uint32_t index = 0;
  Value constant;
  graphs::Type type;
  Json stored;
  std::string key;
};

struct Outlet {
  std::uint64_t hash = 0;
  /// Of its slot, or for a pure Op its result; `nowhere` for control.
  std::uint32_t index = nowhere;
  Jump target;
  Value zero;
  std::string key;
};

/// A node that an Op stands for. The ends of a nested graph stand for two: one inside it, and one outside.
struct Origin {
  /// The graph or the machine.
  RecordId asset;
  RecordId node;
  /// Whether the Op's outputs are this node's.
  bool has_outputs = true;
};

struct Op {
  void (*run)(Call&) = nullptr;
  std::vector<Inlet> inputs;
  std::vector<Outlet> outputs;
  bool pure = false;
  bool event = false;
  /// A mistake of its has been logged.
  bool complained = false;
  /// Among `outputs`.
  std::uint32_t then = nowhere;
  std::uint32_t first_value = nowhere;
  /// The state of the machine that it belongs to.
  std::uint32_t state = nowhere;
  /// Slots: of `Call::memory`, and of `variable` if the behaviour owns that.
  std::uint32_t memory = nowhere;
  std::uint32_t local = nowhere;
  const Variable* variable = nullptr;
  /// For a pure Op: the Engine's epoch when it was last worked out.
  std::uint64_t epoch = 0;

  /// Stays the same when the graph is edited.
  std::string key;
  /// For messages: `"Wait" in "Patrol"`.
  std::string title;
  /// The first is what messages point at.
  std::vector<Origin> origins;
};

/// A variable that each behaviour has of its own.
struct Local {
  /// A copy, whose `initial` may be what a nested node gave it.
  Variable declared;
  std::uint32_t slot = 0;
  bool nested = false;
};

struct TransitionEntry {
  std::uint32_t from = nowhere;
  std::uint32_t to = 0;
  std::string message;
  double after = 0;
  const Variable* variable = nullptr;
  std::string test;
  Json value;
};

struct StateEntry {
  RecordId id;
  std::string name;
};

struct Program {
  struct Result {
    const Value* at = nullptr;
    Value own;
  };

  RecordId asset;
  std::string name;
  std::vector<Op> ops;
  /// What a behaviour's slots start as, and for each a key that stays the same when the graph is edited.
  std::vector<Value> slots;
  std::vector<std::string> slot_keys;
  /// The outputs of pure Ops, which no behaviour keeps.
  std::vector<Result> results;
  /// Those of the graph itself come first.
  std::vector<Local> locals;
  std::array<std::vector<std::uint32_t>, std::to_underlying(Event::none)> events;
  /// A bit for each Event that it has.
  std::uint32_t listens = 0;
  std::set<std::string, std::less<>> messages;
  /// Itself and the graphs that it nests.
  std::unordered_set<RecordId> graphs;
  std::unordered_set<RecordId> depends_on;

  // For a state machine.
  std::vector<StateEntry> states;
  std::uint32_t start = 0;
  std::vector<TransitionEntry> transitions;
  Variable::Scope scope = Variable::Scope::behaviour;
  /// Its exposed variables, if the scope is wider than a behaviour.
  std::vector<const Variable*> shared_settings;

  /// `nowhere` if it has no such state.
  std::uint32_t state_index(const RecordId& id) const;
  /// The slots that the Ops after an event may write, which a wait has to keep.
  const std::vector<std::uint32_t>& slots_after(std::uint32_t event);

 private:
  std::unordered_map<std::uint32_t, std::vector<std::uint32_t>> slots_after_;
};

/// Logs the nodes that cannot run. Halts the game, and gives an empty Program, past `room` Ops or `most::nesting`.
std::shared_ptr<Program> compile(World& world, Variables& variables, const Record& asset, std::size_t room);

}  // namespace troupe::runtime

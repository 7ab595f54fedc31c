// The inside of `Behaviours`. Its parts are in engine.cpp (behaviours coming, going and being edited), events.cpp,
// running.cpp (control, waits and limits), states.cpp and watching.cpp.
#pragma once

#include "core/runtime/behaviours/behaviours.hpp"
#include "core/runtime/behaviours/program.hpp"

namespace troupe::runtime {

/// What an event started, while it waits.
struct Sleeper {
  std::uint32_t event = 0;
  std::vector<Frame> frames;
  /// The outputs as they were, so that each run of an event keeps its own.
  std::vector<std::pair<std::uint32_t, Value>> kept;
  double seconds = 0;
  bool real_time = false;
  /// The step in which it began.
  std::uint64_t since = 0;
};

/// A state machine's current state, which several behaviours may share.
struct MachineRun : std::enable_shared_from_this<MachineRun> {
  std::shared_ptr<Program> program;
  std::uint32_t state = 0;
  RecordId previous;
  double seconds = 0;
  std::uint64_t entered_at = 0;
  /// The step, and the message, for which its transitions were last tried.
  std::uint64_t tried_at = 0;
  std::uint64_t tried_for = 0;
  std::vector<Runner*> members;
};

/// One behaviour.
struct Runner {
  /// The Events that it takes now: none until it has started, and none while it is disabled.
  std::uint32_t listens = 0;
  bool started = false;
  bool enabled = true;
  bool watched = false;
  /// Its behaviour has gone, or names another graph.
  bool retired = false;
  Object* self = nullptr;
  Object* behaviour = nullptr;
  std::shared_ptr<Program> program;
  std::vector<Value> slots;
  std::vector<Sleeper> sleepers;
  std::shared_ptr<MachineRun> machine;

  /// Whether it has started and has not ended, whether or not it is paused.
  bool active() const { return started && enabled && !retired && !behaviour->dying && !self->dying; }
  void update_listens() { listens = started && enabled && !retired ? program->listens : 0; }
};

/// A message, or with `machine` a change of state, that is yet to arrive.
struct Letter {
  std::string name;
  Value value;
  Serial from = Serial::none;
  /// With none, everyone.
  Serial to = Serial::none;
  std::shared_ptr<MachineRun> machine;
  RecordId state;
  /// How many others have led to it.
  std::size_t chain = 0;
};

class Engine {
 public:
  explicit Engine(World& world) : world_(world), things_(world), variables_(world, things_) {}

  void before_physics();
  void after_physics();
  void added(std::span<Object* const> objects);
  void removed(std::span<Object* const> objects);
  void rehomed(std::span<Object* const> objects);
  void changed(Object& object, std::string_view key);
  void assets_changed(std::span<const RecordId> assets);
  void hash(StateHash& hash) const;

 private:
  friend class Behaviours;
  friend class Call;
  /// What the watched behaviour has done with one Op.
  struct Trace {
    std::uint64_t ran_at = 0;
    std::vector<std::uint64_t> pulses;
    std::vector<std::optional<Value>> values;
    /// For a list, whose first items alone are kept.
    std::vector<std::size_t> sizes;
  };

  // engine.cpp
  std::shared_ptr<Program> program_of(const RecordId& graph);
  void hire(Object& behaviour);
  void retire(Runner& runner);
  void sweep();
  void enlist(Runner& runner);
  void rebind(const Object& former);
  Value first_value(const Runner& runner, const Variable& variable, bool nested) const;
  void migrate(std::span<Runner* const> runners, const std::shared_ptr<Program>& program);
  std::span<Runner* const> runners_of(const Object& object) const;
  Value* find_variable(const Variable& variable, Object& object, Runner* asking);
  const Variable* variable_named(const Object& object, std::string_view name) const;

  // events.cpp
  bool runs(const Runner& runner) const;
  void fire(Runner& runner, Event event, const Happening& happening = {});
  void fire_all(Event event, const Happening& happening = {});
  void fire_at(Serial object, Event event, const Happening& happening);
  void start(Runner& runner);
  void settle();
  void deliver(const Letter& letter);
  void collide(const Contact& contact);
  void wake_all();
  void post(Letter letter, Call* from);

  // running.cpp
  void run(Runner& runner, std::uint32_t event, bool waking);
  Jump finish(Call& call, std::uint32_t event);
  void suspend(Call& call, std::uint32_t event);
  void wake(Runner& runner);
  void evaluate(Runner& runner, Op& op);
  void check_work(Runner& runner, Op& op);
  /// Whether all that behaviours hold is within the limit, after this much has been added.
  bool has_room(std::size_t growth);
  void halt(const Runner& runner, const Op& op, std::string_view why);

  // states.cpp
  void join_machine(Runner& runner);
  static void leave_machine(Runner& runner);
  void step_machines();
  void try_transitions(Runner& runner, const std::string* message);
  void change_state(MachineRun& machine, std::uint32_t state);
  void follow_machine(MachineRun& machine, const std::shared_ptr<Program>& program);

  // watching.cpp
  void choose_watched();
  void trace(Call& call, std::size_t exit);
  const Watched& watched();

  World& world_;
  Things things_;
  Variables variables_;
  bool read_variables_ = false;
  double unpaused_time_ = 0;
  std::unordered_map<RecordId, std::shared_ptr<Program>> programs_;
  /// In the order of making. Spawning adds to each of these, so go by index.
  std::vector<std::unique_ptr<Runner>> runners_;
  std::unordered_map<Serial, std::vector<Runner*>> by_self_;
  std::map<std::string, std::vector<Runner*>, std::less<>> by_message_;
  std::unordered_map<Serial, Runner*> by_behaviour_;
  /// Every Event that any behaviour has had.
  std::uint32_t listens_ = 0;
  bool any_retired_ = false;
  std::deque<Runner*> starting_;
  std::deque<Letter> letters_;
  /// By the root of their scene, or none for the run, and by their asset.
  std::map<std::pair<Serial, RecordId>, std::shared_ptr<MachineRun>> shared_machines_;

  // What is running now.
  const Happening* happening_ = nullptr;
  std::vector<Frame> stack_;
  std::size_t chain_ = 0;
  std::size_t open_results_ = 0;
  std::uint64_t delivered_ = 0;
  /// Grows with each action, after which pure nodes are worked out afresh.
  std::uint64_t epoch_ = 0;
  std::size_t work_ = 0;
  std::size_t next_check_ = 0;
  std::size_t growth_ = 0;
  bool stopped_ = false;

  RecordId watched_graph_;
  Serial watched_wish_ = Serial::none;
  Runner* watched_runner_ = nullptr;
  std::unordered_map<std::uint32_t, Trace> traces_;
  Watched watched_;
  bool watched_stale_ = false;
};

}  // namespace troupe::runtime

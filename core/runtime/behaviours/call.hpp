// What a node sees and can do while it runs.
#pragma once

#include "core/graphs/node_kind.hpp"
#include "core/graphs/value.hpp"
#include "core/runtime/object.hpp"

namespace troupe::runtime {

class Call;
class Engine;
class Things;
class World;
struct Contact;
struct MachineRun;
struct Op;
struct Runner;
using graphs::Sort;
using graphs::Value;

/// When the Engine offers an event node a turn. The node itself then decides whether it goes on.
enum class Event : std::uint8_t {
  start,
  enter,
  exit,
  input,
  pointer,
  button,
  timer,
  update,
  collision,
  animation_end,
  sound_end,
  late_update,
  change,
  message,
  destroy,
  none
};

/// A kind of node, with what it does.
struct Definition : graphs::NodeKind {
  void (*run)(Call&) = nullptr;
  Event event = Event::none;
  /// Whether each behaviour keeps a `Call::memory` for it.
  bool remembers = false;
};

/// The key of a port, hashed while the program is compiled, so that a node finds a port by name at no cost.
struct PortKey {
  consteval PortKey(const char* key) : hash(of(key)) {}
  static constexpr std::uint64_t of(std::string_view key) {
    std::uint64_t bits = 0xcbf29ce484222325;
    for (const char letter : key) bits = (bits ^ static_cast<unsigned char>(letter)) * 0x100000001b3;
    return bits;
  }
  std::uint64_t hash;
};

/// What an event is about. Each event fills in its own members.
struct Happening {
  /// A message's name, or the other state's.
  std::string_view name;
  const Value* value = nullptr;
  /// A message's sender, the button, or what played.
  Serial object = Serial::none;
  /// The animation or the sound.
  const RecordId* asset = nullptr;
  /// With the behaviour's side as `self`.
  const Contact* contact = nullptr;
};

/// What a loop or a wait keeps until control comes back to it.
struct Frame {
  enum class Role : std::uint8_t { plain, loop, fork };
  std::uint32_t op = 0;
  Role role = Role::plain;
  std::uint64_t count = 0;
  double elapsed = 0;
  double seconds = 0;
  Serial object = Serial::none;
  Value from;
  Value to;
};

class Call {
 public:
  World& world() const;
  Things& things() const;
  /// The object whose behaviour this is.
  Object& self() const;
  const Happening& happening() const;
  /// The game's seconds, which for an object that ignores the pause go on through it.
  double time() const;

  // Inputs. One is worked out only when it is read, and then only once for each action.
  // Read them in separate statements where several may be random, since compilers order arguments differently.
  /// As it arrives. Good until the node returns.
  const Value& raw(PortKey key) { return raw_at(input_index(key)); }
  /// As one of the port's type.
  Value value(PortKey key) { return value_at(input_index(key)); }
  bool flag(PortKey key) { return raw(key).flag(); }
  double number(PortKey key) { return raw(key).number(); }
  /// Rounded down, and within what a double counts exactly.
  std::int64_t whole(PortKey key);
  Vec2 vector(PortKey key) { return raw(key).vector(); }
  std::string text(PortKey key) { return text_of(raw(key)); }
  std::string text_of(const Value& value);
  const RecordId& asset(PortKey key) { return raw(key).id(); }
  /// Null, and a mistake, if there is none. One that was destroyed in this step is still there.
  Object* object(PortKey key = "object");
  Object* object_if_any(PortKey key);

  // Ports that stand for records go by index.
  std::size_t input_count() const;
  std::size_t output_count() const;
  const std::string& input_key(std::size_t index) const;
  const std::string& output_key(std::size_t index) const;
  const Value& raw_at(std::size_t index);
  Value value_at(std::size_t index);
  void give_at(std::size_t index, Value value);

  // Outputs. Those that a pure node leaves alone hold their type's zero. A number that is not finite is a mistake, and
  // 0.
  void give(PortKey key, Value value) { give_at(output_index(key), std::move(value)); }
  /// To the first output that carries a value.
  void give(Value value);
  /// The same with no copy, for a variable that a pure node reads.
  void lend(const Value& variable);
  /// Passes every input on to the output of the same index, and control too.
  void relay();
  /// For an object, or with null for none.
  Value value_of(Object* object) const;
  /// Counts a new text, list or struct as work and as memory. Past a limit the game halts, and it gives nothing.
  Value made(Value value);
  Value made_text(std::string text) { return made(Value::of_text(std::move(text))); }
  Value made_list(std::vector<Value> items) { return made(Value::of_list(std::move(items))); }

  // Control. An action that calls none of these goes on at "then", and an event that calls none does not start.
  void go(PortKey key = "then") { leave(Outcome::go, output_index(key)); }
  /// Runs that output to its end, and then this node `again`.
  void visit(PortKey key, Frame::Role role = Frame::Role::plain);
  /// Runs this node `again` in a later step, the first by which that much of the game's time, or real time, has passed.
  void sleep(double seconds = 0, bool real_time = false);
  /// Goes on after the innermost loop.
  void leave_loop() { outcome_ = Outcome::leave_loop; }
  /// Ends what the event, or the innermost "meanwhile", started.
  void stop() { outcome_ = Outcome::stop; }
  bool again() const { return again_; }
  /// Kept from a `visit` or a `sleep` until the node runs `again`.
  Frame& frame();
  /// Kept for as long as the behaviour lives, or its state lasts. It starts as nothing.
  Value& memory() const;

  // Variables
  /// The one in the setting "variable", of the input "object". Null, and a mistake, if there is none.
  Value* variable();
  /// One of an object's by name, else of its scene, else of the run. Null, and a mistake, if there is none.
  Value* variable(Object& object, std::string_view name);
  /// Gives the variable that was last looked up a value, as one of its type.
  void assign(const Value& value);
  /// Changes in place the list in the setting "variable". `change` gets the input "item" as one of the list's type.
  void change_list(const std::function<void(Value& list, const Value& item)>& change, bool with_item = true);

  // The rest of the game
  /// With no `to`, it goes to every behaviour.
  void send(std::string name, Value value, const Object* to);
  /// The running machine that has this state, as `object` sees it. Null, and a mistake, if there is none.
  MachineRun* machine(const RecordId& state, Object& object);
  void go_to_state(MachineRun& machine, const RecordId& state);
  /// The seconds that it has been in that state; nothing if it is in another.
  static std::optional<double> time_in_state(const MachineRun& machine, const RecordId& state);

  /// Counts as this many nodes more.
  void charge(std::size_t work);
  /// Counts memory that the node has put into an object.
  void grew(std::size_t weight);
  void log(std::string text);
  /// Logged once for each node. The game goes on.
  void mistake(std::string_view what);
  /// A mistake if it failed. Returns whether it succeeded.
  template <class T>
  bool check(const Result<T>& result) {
    if (!result) mistake(result.error().message);
    return result.has_value();
  }
  void halt(std::string_view why);

 private:
  friend class Engine;
  enum class Outcome : std::uint8_t { unsaid, go, visit, sleep, leave_loop, stop };
  Call(Engine& engine, Runner& runner, Op& op, std::uint32_t entry = 0, bool again = false)
      : engine_(engine), runner_(runner), op_(op), entry_(entry), again_(again), framed_(again) {}
  std::size_t input_index(PortKey key) const;
  std::size_t output_index(PortKey key) const;
  Value& output(std::size_t index);
  void clear_outputs();
  void leave(Outcome outcome, std::size_t output) { outcome_ = outcome, exit_ = output; }

  Engine& engine_;
  Runner& runner_;
  Op& op_;
  std::uint32_t entry_;
  bool again_;
  /// Whether the top of the Engine's stack is this node's.
  bool framed_;
  bool real_time_ = false;
  Outcome outcome_ = Outcome::unsaid;
  std::size_t exit_ = 0;
  double seconds_ = 0;
  const struct Variable* variable_ = nullptr;
  Value* held_ = nullptr;
};

}  // namespace troupe::runtime

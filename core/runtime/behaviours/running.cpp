// Passes control from node to node, lets it wait, and stops it when it runs away.
#include "core/runtime/behaviours/engine.hpp"
#include "core/runtime/behaviours/limits.hpp"
#include "core/runtime/world.hpp"

namespace troupe::runtime {
namespace {

/// Sums of sixtieths miss whole seconds by less than this.
constexpr double slack = 1e-9;
constexpr std::size_t work_between_checks = 1000;
constexpr std::size_t growth_between_counts = 250'000;
/// What a Sleeper weighs beside its values.
constexpr std::size_t sleeper_weight = 8;

/// Sums the weights of values, counting once what several of them share.
class Scales {
 public:
  void add(const Value& value) {
    total += value.weight() < 16 || seen_.insert(content_of(value)).second ? value.weight() : 1;
    ++count;
  }
  std::size_t total = 0;
  std::size_t count = 0;

 private:
  std::unordered_set<const void*> seen_;
};

}  // namespace

/// Runs an event from its node, or with `waking` from the top of the stack, until it ends or waits.
void Engine::run(Runner& runner, std::uint32_t event, bool waking) {
  Jump at{waking ? nowhere : event};
  while (at.op != nowhere || !stack_.empty()) {
    const bool again = at.op == nowhere;
    Op& op = runner.program->ops[again ? stack_.back().op : at.op];
    if (++work_ >= next_check_) check_work(runner, op);
    if (stopped_) break;
    ++epoch_;
    Call call(*this, runner, op, at.entry, again);
    op.run(call);
    at = finish(call, event);
  }
  stack_.clear();
}

Jump Engine::finish(Call& call, std::uint32_t event) {
  using Outcome = Call::Outcome;
  const Op& op = call.op_;
  if (call.outcome_ == Outcome::unsaid && !op.event && op.then != nowhere) call.leave(Outcome::go, op.then);
  const bool leaves = call.outcome_ == Outcome::go || call.outcome_ == Outcome::visit;
  if (call.runner_.watched && (leaves || !op.event)) trace(call, leaves ? call.exit_ : nowhere);
  if (call.framed_ && call.outcome_ != Outcome::visit && call.outcome_ != Outcome::sleep) stack_.pop_back();
  if (leaves) return op.outputs[call.exit_].target;

  if (call.outcome_ == Outcome::sleep) suspend(call, event);
  if (call.outcome_ != Outcome::leave_loop && call.outcome_ != Outcome::stop) return {};
  while (!stack_.empty() && stack_.back().role != Frame::Role::fork) {
    const Op& open = call.runner_.program->ops[stack_.back().op];
    const bool loop = stack_.back().role == Frame::Role::loop;
    stack_.pop_back();
    if (loop && call.outcome_ == Outcome::leave_loop) return open.outputs[open.then].target;
  }
  return {};
}

/// Puts aside all that was opened since the innermost "meanwhile", which then goes on.
void Engine::suspend(Call& call, std::uint32_t event) {
  Runner& runner = call.runner_;
  auto first = stack_.end();
  while (first != stack_.begin() && std::prev(first)->role != Frame::Role::fork) --first;
  Sleeper sleeper{.event = event, .seconds = call.seconds_, .real_time = call.real_time_, .since = world_.steps()};
  sleeper.frames.assign(std::make_move_iterator(first), std::make_move_iterator(stack_.end()));
  stack_.erase(first, stack_.end());
  const std::vector<std::uint32_t>& slots = runner.program->slots_after(event);
  sleeper.kept.reserve(slots.size());
  for (const std::uint32_t slot : slots) sleeper.kept.emplace_back(slot, runner.slots[slot]);
  runner.sleepers.push_back(std::move(sleeper));

  work_ += 4 + slots.size() / 4;
  if (call.again_) return;
  if (runner.sleepers.size() > most::waits_of_a_behaviour) {
    call.halt(
        fmt::format("one behaviour has more than the limit of {} waits going at once. Does every step start another?",
                    most::waits_of_a_behaviour));
  }
  call.grew(slots.size() + sleeper_weight);
}

void Engine::wake(Runner& runner) {
  // Those that wait again join the end, and one that has woken leaves its place with no frames.
  for (std::size_t next = 0, count = runner.sleepers.size(); next < count && runner.active() && !stopped_; ++next) {
    Sleeper& sleeper = runner.sleepers[next];
    if (sleeper.since == world_.steps()) continue;
    sleeper.seconds -= sleeper.real_time ? step_seconds : world_.delta();
    if (sleeper.seconds > slack) continue;
    for (auto& [slot, value] : sleeper.kept) runner.slots[slot] = std::move(value);
    stack_.assign(std::make_move_iterator(sleeper.frames.begin()), std::make_move_iterator(sleeper.frames.end()));
    sleeper.frames.clear();
    run(runner, sleeper.event, true);
  }
  std::erase_if(runner.sleepers, [](const Sleeper& sleeper) { return sleeper.frames.empty(); });
}

void Engine::evaluate(Runner& runner, Op& op) {
  op.epoch = epoch_;
  if (++work_ >= next_check_) check_work(runner, op);
  Call call(*this, runner, op);
  call.clear_outputs();
  if (++open_results_ > most::open_nodes)
    call.halt(fmt::format("its value depends on a chain of more than {} nodes.", most::open_nodes));
  if (!stopped_) op.run(call);
  --open_results_;
  if (runner.watched) trace(call, nowhere);
}

void Engine::check_work(Runner& runner, Op& op) {
  next_check_ = work_ + work_between_checks;
  if (work_ > 1 && world_.interrupted()) stopped_ = true;
  if (work_ <= most::work) return;
  const Frame* busiest = nullptr;
  for (const Frame& frame : stack_) {
    if (frame.role == Frame::Role::loop && (busiest == nullptr || frame.count > busiest->count)) busiest = &frame;
  }
  halt(runner, busiest != nullptr ? runner.program->ops[busiest->op] : op,
       fmt::format("it looks like an endless loop. Behaviours ran more than the limit of {} nodes in one step; a loop "
                   "that should go on for ever needs a wait in it.",
                   most::work));
}

bool Engine::has_room(std::size_t growth) {
  growth_ += growth;
  if (growth_ < growth_between_counts) return true;
  growth_ = 0;
  Scales scales;
  const auto add_frames = [&](const std::vector<Frame>& frames) {
    for (const Frame& frame : frames) scales.add(frame.from), scales.add(frame.to);
  };
  add_frames(stack_);
  for (const auto& [key, value] : variables_.held()) scales.add(value);
  for (const Letter& letter : letters_) scales.add(letter.value), scales.total += letter.name.size();
  for (const auto& [id, program] : programs_) {
    for (const Program::Result& result : program->results) scales.add(result.own);
  }
  for (const auto& runner : runners_) {
    for (const Value& value : runner->slots) scales.add(value);
    for (const Sleeper& sleeper : runner->sleepers) {
      scales.total += sleeper_weight;
      add_frames(sleeper.frames);
      for (const auto& [slot, value] : sleeper.kept) scales.add(value);
    }
  }
  work_ += scales.count / 16;
  return scales.total + things_.weight() <= most::weight;
}

void Engine::halt(const Runner& runner, const Op& op, std::string_view why) {
  stopped_ = true;
  world_.halt({.text = fmt::format("The game was stopped at {}: {}", op.title, why),
               .object = things_.whole(*runner.self).id(),
               .node = op.origins.front().node});
}

}  // namespace troupe::runtime

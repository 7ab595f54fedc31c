// Notes what one behaviour does, for the graph editor. Texts are made only when someone asks for them.
#include "core/base/text.hpp"
#include "core/runtime/behaviours/engine.hpp"
#include "core/runtime/world.hpp"

namespace troupe::runtime {
namespace {

constexpr std::size_t shown_items = 6;
constexpr std::size_t shown_letters = 60;

}  // namespace

void Engine::choose_watched() {
  if (!watched_graph_ && watched_runner_ == nullptr) return;
  Object* wished = world_.find(watched_wish_);
  if (wished != nullptr) wished = &things_.subject(*wished);
  Runner* chosen = nullptr;
  for (const auto& runner : runners_) {
    if (runner->retired || !runner->program->graphs.contains(watched_graph_)) continue;
    const bool wanted = runner->self == wished || runner->behaviour == wished;
    if (chosen == nullptr || wanted) chosen = runner.get();
    if (wished == nullptr || wanted) break;
  }
  if (chosen == watched_runner_ && (chosen != nullptr || watched_.object == Serial::none)) return;
  if (watched_runner_ != nullptr) watched_runner_->watched = false;
  watched_runner_ = chosen;
  traces_.clear();
  watched_ = {};
  if (chosen == nullptr) return;
  chosen->watched = true;
  watched_.object = chosen->self->serial;
}

void Engine::trace(Call& call, std::size_t exit) {
  const Op& op = call.op_;
  Program& program = *call.runner_.program;
  Trace& trace = traces_[static_cast<std::uint32_t>(&op - program.ops.data())];
  trace.ran_at = world_.steps();
  trace.pulses.resize(op.outputs.size());
  trace.values.resize(op.outputs.size());
  trace.sizes.resize(op.outputs.size());
  if (exit != nowhere) trace.pulses[exit] = world_.steps();
  for (std::size_t at = 0; at < op.outputs.size(); ++at) {
    const std::uint32_t index = op.outputs[at].index;
    if (index == nowhere) continue;
    const Value& value = op.pure ? *program.results[index].at : call.runner_.slots[index];
    // Holding on to a whole list would make the game copy it at its next change.
    const auto items = value.items().first(std::min(value.items().size(), shown_items));
    trace.values[at] = value.is(Sort::list) ? Value::of_list({items.begin(), items.end()}) : value;
    trace.sizes[at] = value.items().size();
  }
  watched_stale_ = true;
}

const Watched& Engine::watched() {
  if (!std::exchange(watched_stale_, false) || watched_runner_ == nullptr) return watched_;
  const graphs::IdOf id_of = things_.id_of();
  for (const auto& [number, trace] : traces_) {
    const Op& op = watched_runner_->program->ops[number];
    for (const Origin& origin : op.origins) {
      if (origin.asset != watched_graph_) continue;
      // A graph that is nested twice shows the use that ran last.
      std::uint64_t& ran_at = watched_.nodes[origin.node];
      const bool latest = trace.ran_at >= ran_at;
      ran_at = std::max(ran_at, trace.ran_at);
      for (std::size_t at = 0; at < op.outputs.size() && origin.has_outputs; ++at) {
        const Watched::Port port{origin.node, op.outputs[at].key};
        if (trace.pulses[at] != 0) watched_.pulses[port] = std::max(watched_.pulses[port], trace.pulses[at]);
        if (!trace.values[at] || !(latest || !watched_.values.contains(port))) continue;
        const std::string text =
            printable(graphs::display_text(world_.model(), *trace.values[at], id_of), shown_letters);
        watched_.values[port] =
            trace.sizes[at] > shown_items ? fmt::format("{}: {}…", counted(trace.sizes[at], "item"), text) : text;
      }
    }
  }
  return watched_;
}

}  // namespace troupe::runtime

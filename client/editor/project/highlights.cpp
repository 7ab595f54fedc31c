#include "client/editor/project/highlights.hpp"

namespace troupe::editor {
namespace {

constexpr std::chrono::seconds furthest_apart{3};
constexpr std::size_t most_lit = 32;

}  // namespace

float Highlights::Highlight::strength(Clock::time_point now) const {
  const float left = 1 - std::chrono::duration<float>(now - since) / duration;
  return std::clamp(2 * left, 0.F, 1.F);
}

void Highlights::note_edit(std::uint64_t revision_before, Clock::time_point now) {
  edits_.push_back({revision_before, now});
}

void Highlights::follow(std::span<const PresentAgent> agents, const Model& model, Clock::time_point now) {
  while (!edits_.empty() && now - edits_.front().at > furthest_apart) edits_.pop_front();
  for (const PresentAgent& agent : agents) {
    if (agent.change == 0 || std::exchange(known_changes_[agent.id], agent.change) == agent.change) continue;
    announced_.push_back({agent.name, agent.color, agent.changed, now});
  }
  const auto just_edited = [&](const RecordId& id) {
    const Record* record = model.find(id);
    return record != nullptr && !edits_.empty() && record->revision > edits_.front().revision_before;
  };
  std::erase_if(announced_, [&](const Highlight& highlight) {
    if (now - highlight.since > furthest_apart) return true;
    if (std::ranges::none_of(highlight.records, just_edited)) return false;
    lit_.emplace_back(highlight).since = now;
    if (lit_.size() > most_lit) lit_.pop_front();
    ++total_;
    return true;
  });
}

void Highlights::expire(Clock::time_point now) {
  while (!lit_.empty() && now - lit_.front().since >= duration) lit_.pop_front();
}

}  // namespace troupe::editor

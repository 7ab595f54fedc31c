#include "server/agents/runs.hpp"

namespace troupe::server {

std::string Runs::keep(const ProjectId& project, runtime::Run run) {
  // In memory a run takes several times its text.
  constexpr std::size_t most_bytes = 4 << 20;
  const std::size_t bytes = to_text(run.json()).size();
  const std::scoped_lock lock(mutex_);
  kept_.push_front({project, random_text(8), std::move(run), bytes});
  for (bytes_ += bytes; bytes_ > most_bytes && kept_.size() > 1; kept_.pop_back()) bytes_ -= kept_.back().bytes;
  return kept_.front().id;
}

std::optional<runtime::Run> Runs::find(const ProjectId& project, std::string_view id) {
  const std::scoped_lock lock(mutex_);
  const auto found =
      std::ranges::find_if(kept_, [&](const Kept& kept) { return kept.id == id && kept.project == project; });
  if (found == kept_.end()) return std::nullopt;
  kept_.splice(kept_.begin(), kept_, found);
  return found->run;
}

}  // namespace troupe::server

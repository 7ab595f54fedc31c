#include "server/sync/quotas.hpp"

#include <boost/scope/scope_exit.hpp>
#include <ranges>

#include "server/base/log.hpp"
#include "server/store/usage.hpp"

namespace troupe::server {
namespace {

constexpr std::size_t many_projects = 16;
constexpr std::chrono::seconds lifetime{5};
/// With a second, a connection that hangs holds up only the projects that it was asked about.
constexpr int most_lookups = 2;

std::map<ProjectId, AccountId> read_keepers(Database& database, const std::vector<ProjectId>& projects) {
  try {
    return store::keepers_of(*database.borrow(), projects);
  } catch (const std::exception& error) {
    log::warning("The quotas of {} projects cannot be read now: {}", projects.size(), error.what());
    return {};
  }
}

std::optional<Measure> read_measure(Database& database, AccountId keeper) {
  try {
    protocol::Usage usage = store::usage_of(*database.borrow(), keeper);
    return Measure{std::move(usage.quota), usage.projects.size()};
  } catch (const std::exception& error) {
    log::warning("A quota cannot be read now: {}", error.what());
    return std::nullopt;
  }
}

}  // namespace

void Quotas::measure(const ProjectId& project, Answer answer) {
  const std::scoped_lock lock(mutex_);
  requests_.emplace(project, std::move(answer));
  if (lookups_ == most_lookups) return;
  threads_.post([this] { look_up_keepers(); });
  ++lookups_;
}

void Quotas::look_up_keepers() {
  std::unique_lock lock(mutex_);
  const boost::scope::scope_exit ending([&] {
    if (!lock) lock.lock();
    --lookups_;
  });
  while (!requests_.empty()) {
    auto requests = std::exchange(requests_, {});
    lock.unlock();
    const auto keepers = read_keepers(database_, std::ranges::to<std::vector>(std::views::keys(requests)));
    lock.lock();
    for (auto& [project, answer] : requests) {
      const auto keeper = keepers.find(project);
      keeper == keepers.end() ? answer(std::nullopt) : ask(keeper->second, std::move(answer));
    }
  }
}

void Quotas::ask(AccountId account, Answer answer) {
  const Time now = Clock::now();
  if (now >= next_tidy_) {
    next_tidy_ = now + lifetime;
    std::erase_if(keepers_,
                  [&](const auto& entry) { return !entry.second.measuring && now - entry.second.measured > lifetime; });
  }
  Keeper& keeper = keepers_[account];
  if (keeper.ample && now - keeper.measured < lifetime) return answer(keeper.ample);
  keeper.waiting.push_back(std::move(answer));
  if (!std::exchange(keeper.measuring, true)) threads_.post([this, account] { measure_keeper(account); });
}

void Quotas::measure_keeper(AccountId account) {
  std::unique_lock lock(mutex_);
  Keeper& keeper = keepers_.at(account);
  while (!keeper.waiting.empty()) {
    std::vector<Answer> answers = std::exchange(keeper.waiting, {});
    keeper.forgotten = false;
    lock.unlock();
    const std::optional<Measure> measure = read_measure(database_, account);
    lock.lock();
    const bool keeps = measure && measure->is_ample() && measure->projects >= many_projects && !keeper.forgotten;
    keeper.ample = keeps ? measure : std::nullopt;
    keeper.measured = Clock::now();
    if (keeps) std::ranges::move(std::exchange(keeper.waiting, {}), std::back_inserter(answers));
    for (Answer& waiting : answers) waiting(measure);
  }
  keeper.measuring = false;
}

void Quotas::forget(AccountId keeper) {
  const std::scoped_lock lock(mutex_);
  const auto found = keepers_.find(keeper);
  if (found == keepers_.end()) return;
  found->second.ample.reset();
  found->second.forgotten = true;
}

}  // namespace troupe::server

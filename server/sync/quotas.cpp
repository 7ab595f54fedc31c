#include "server/sync/quotas.hpp"

#include "server/base/log.hpp"
#include "server/store/usage.hpp"

namespace troupe::server {
namespace {

constexpr std::size_t many_projects = 16;
constexpr std::chrono::seconds lifetime{5};

std::optional<Measure> read_measure(Sql& sql, AccountId keeper) {
  try {
    protocol::Usage usage = store::usage_of(sql, keeper);
    return Measure{std::move(usage.quota), usage.projects.size()};
  } catch (const std::exception& error) {
    log::warning("A quota cannot be read now: {}", error.what());
    return std::nullopt;
  }
}

}  // namespace

void Quotas::measure(const ProjectId& project, Answer answer) {
  threads_.post([this, project, answer = std::move(answer)]() mutable {
    Database::Loan sql;
    AccountId keeper{};
    try {
      sql = database_.borrow();
      keeper = store::keeper_of(*sql, project);
    } catch (const std::exception& error) {
      log::warning("The quota of project {} cannot be read now: {}", project, error.what());
      return answer(std::nullopt);
    }
    ask(*sql, keeper, std::move(answer));
  });
}

void Quotas::ask(Sql& sql, AccountId account, Answer answer) {
  std::unique_lock lock(mutex_);
  const Time now = Clock::now();
  if (now >= next_tidy_) {
    next_tidy_ = now + lifetime;
    std::erase_if(keepers_,
                  [&](const auto& entry) { return !entry.second.measuring && now - entry.second.measured > lifetime; });
  }
  Keeper& keeper = keepers_[account];
  if (keeper.ample && now - keeper.measured < lifetime) return answer(keeper.ample);
  keeper.waiting.push_back(std::move(answer));
  if (std::exchange(keeper.measuring, true)) return;
  while (!keeper.waiting.empty()) {
    std::vector<Answer> answers = std::exchange(keeper.waiting, {});
    keeper.forgotten = false;
    lock.unlock();
    const std::optional<Measure> measure = read_measure(sql, account);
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

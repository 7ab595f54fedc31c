// Measures keepers' quotas for their Rooms. One measurement reads all of a keeper's projects, so those share it.
#pragma once

#include "server/base/threads.hpp"
#include "server/store/accounts.hpp"
#include "server/sync/allowance.hpp"

namespace troupe::server {

/// Safe from any thread.
class Quotas {
 public:
  /// Called on another thread; with nothing if the database did not answer.
  using Answer = std::move_only_function<void(std::optional<Measure>)>;

  Quotas(Database& database, Threads& threads) : database_(database), threads_(threads) {}

  /// The measurement starts after this call, unless the keeper has many projects and a recent one left ample room.
  void measure(const ProjectId& project, Answer answer);
  /// Its quota may have changed.
  void forget(AccountId keeper);

 private:
  struct Keeper {
    std::optional<Measure> ample;
    Time measured;
    bool measuring = false;
    bool forgotten = false;
    std::vector<Answer> waiting;
  };

  /// For all that have asked. One by one, they would open connections whenever many ask at once.
  void look_up_keepers();
  /// Under the lock.
  void ask(AccountId account, Answer answer);
  void measure_keeper(AccountId account);

  Database& database_;
  Threads& threads_;
  std::mutex mutex_;
  std::multimap<ProjectId, Answer> requests_;
  int lookups_ = 0;
  std::map<AccountId, Keeper> keepers_;
  Time next_tidy_;
};

}  // namespace troupe::server

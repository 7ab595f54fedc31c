// Which projects this server owns. It takes a project's lease on first use, and frees it once it has lain unused.
#pragma once

#include <atomic>
#include <condition_variable>
#include <thread>
#include <unordered_map>

#include "server/base/metrics.hpp"
#include "server/store/leases.hpp"

namespace troupe::server {

class Bulletin;

/// It is kept for as long as anyone has a pointer to it.
struct Lease {
  std::int64_t epoch = 0;
  std::atomic<bool> lost = false;
};

/// What a server may do with a project that it has loaded.
enum class Tenure {
  held,
  /// It has not renewed in time, as after being frozen, and must show nobody anything until it has.
  doubted,
  /// Another server has taken it, or may have and this one cannot ask.
  lost,
};

/// Safe from any thread.
class Leases {
 public:
  /// This server's lease, or the server that owns the project; neither if there is no such project.
  struct Owner {
    std::shared_ptr<Lease> lease;
    std::optional<Contact> other;
  };

  /// Enlists the server, and keeps it alive from a thread of its own.
  Leases(Contact self, const Settings& settings, const Database& database, const Bulletin& bulletin, Metrics& metrics);

  const Contact& self() const { return self_; }
  /// Takes the lease, unless another server that lives has it. Blocks, and belongs in no transaction.
  Owner find_owner(Sql& sql, const ProjectId& project);
  Tenure tenure(const Lease& lease, Time now) const;
  /// For a lease that the database has refused.
  void lose(const ProjectId& project, Lease& lease);
  /// Whether it has ever met another server. Its clients then have somewhere else to go.
  bool has_company() const { return has_company_; }
  /// It has company, and has not renewed in time.
  bool is_cut_off() const { return has_company_ && Clock::now() >= trusted_until_.load(); }
  /// As last heard.
  bool lives(ServerId other) const;
  /// Frees every lease at once. For a server that has stored everything and takes no more.
  void resign();

 private:
  struct Held {
    std::shared_ptr<Lease> lease;
    Time used;
  };

  std::shared_ptr<Lease> find_held(const ProjectId& project);
  std::optional<Contact> find_other(ServerId id) const;
  void meet(Contacts others);
  void run(const std::stop_token& stop);
  store::Renewal renew();
  void find_losses();
  void free_unused(Duration longer_than);

  const Contact self_;
  const Settings& settings_;
  const Database& database_;
  const Bulletin& bulletin_;
  Metrics& metrics_;
  std::atomic<Time> trusted_until_;
  std::atomic<bool> has_company_ = false;

  /// A project is taken under one of these, since a second taking would spoil the first one's epoch.
  std::array<std::mutex, 64> taking_;
  mutable std::mutex mutex_;
  std::unordered_map<ProjectId, Held> held_;
  Contacts others_;

  // These belong to the thread.
  std::unique_ptr<Sql> sql_;
  /// As the database last counted them; nothing on a new connection.
  std::optional<std::int64_t> losses_;
  /// No longer held here, and not yet free in the database.
  Epochs freeing_;
  std::jthread thread_;
};

}  // namespace troupe::server

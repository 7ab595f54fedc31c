// Tells the other servers what they must act on in their loaded projects, through PostgreSQL's NOTIFY.
#pragma once

#include <atomic>
#include <condition_variable>
#include <thread>

#include "server/base/settings.hpp"
#include "server/store/accounts.hpp"
#include "server/store/leases.hpp"

namespace troupe::server {

/// One of the two is set.
struct News {
  /// Its rights have changed.
  AccountId account{};
  /// Its pending proposals have.
  ProjectId project;
};

/// Posts news from a program that is no server. In a transaction, it goes out with the commit.
void post_news(Sql& sql, const News& news);

/// Safe from any thread.
class Bulletin {
 public:
  /// Called on the bulletin's own thread. After an exception it connects anew.
  struct Reader {
    std::function<void(Sql&, const News&)> read;
    /// The connection is a new one, so news may have been missed.
    std::function<void(Sql&)> catch_up;
  };
  /// Who has yet to act on one posting.
  struct Unread {
    std::int64_t number = 0;
    std::set<ServerId> servers;
  };

  /// Listens from now on.
  Bulletin(ServerId self, const Settings& settings, const Database& database);
  void start(Reader reader);
  void stop() { thread_ = {}; }

  /// It has acted on all that was posted before this time.
  Time heard() const { return heard_; }

  /// In a transaction, it goes out with the commit.
  std::shared_ptr<Unread> post(Sql& sql, const News& news);
  /// After that commit: returns once every other server has acted on it or no longer lives. A server that hears nothing
  /// for a lease's time lets its leases lapse, so that is the longest wait.
  void await(Sql& sql, Unread& unread);

 private:
  void connect();
  void run(const std::stop_token& stop, const Reader& reader);
  void take(const Json& note, const Reader& reader);

  const ServerId self_;
  const Settings& settings_;
  const Database& database_;
  std::atomic<Time> heard_ = Clock::now();
  std::mutex mutex_;
  std::condition_variable answered_;
  std::int64_t postings_ = 0;
  std::map<std::int64_t, std::weak_ptr<Unread>> unread_;

  // These belong to the thread.
  std::vector<Json> notes_;
  std::unique_ptr<Sql> sql_;
  std::jthread thread_;
};

}  // namespace troupe::server

#include "server/serve/serve.hpp"

#include <boost/url/parse.hpp>
#include <cstdio>
#include <future>

#include "server/accounts/credentials.hpp"
#include "server/agents/decisions.hpp"
#include "server/agents/gate.hpp"
#include "server/agents/mirror.hpp"
#include "server/base/log.hpp"
#include "server/base/long_work.hpp"
#include "server/cluster/bulletin.hpp"
#include "server/keeping/upkeep.hpp"
#include "server/serve/certificate.hpp"
#include "server/serve/contact.hpp"
#include "server/serve/private_postgres.hpp"
#include "server/store/migrations.hpp"
#include "server/store/upkeep.hpp"
#include "server/sync/rooms.hpp"

namespace troupe::server {
namespace {

using namespace std::chrono_literals;

/// More than a small machine has cores, so that a project or two with long work leave threads for the others.
constexpr unsigned least_network_threads = 4;
constexpr unsigned spare_network_threads = 16;
constexpr unsigned worker_threads = 8;
constexpr unsigned loader_threads = 8;
constexpr unsigned hasher_threads = 2;
constexpr unsigned agent_threads = 8;
constexpr unsigned slow_threads = 4;

void announce(std::string_view line) {
  fmt::print("{}\n", line);
  std::ignore = std::fflush(stdout);
}

/// Empty for an address that stands for all of this machine's.
std::string host_in(const std::string& url) {
  const auto parsed = boost::urls::parse_uri(url);
  const std::string host = parsed ? parsed->host_address() : "";
  return host == "0.0.0.0" || host == "::" ? "" : host;
}

Result<> prepare_tls(ServeOptions& options) {
  if (!options.self_signed && options.tls_certificate.empty()) return {};
  const std::vector hosts{host_in("https://" + options.listen.address), host_in(options.settings.public_url)};
  const Result<Certificate> certificate = options.self_signed
                                              ? own_certificate(options.site.data, hosts)
                                              : load_certificate(options.tls_certificate, options.tls_key);
  TROUPE_TRY(certificate);
  options.listen.tls = certificate->context;
  options.settings.tls = true;
  options.settings.fingerprint = certificate->fingerprint;
  return {};
}

void announce_address(const Listener& listener, const Settings& settings) {
  if (!settings.tls && !listener.is_local()) {
    log::warning(
        "Serving plain HTTP beyond this machine: passwords and projects can be read on the way, unless a proxy adds "
        "TLS. Use --tls-self-signed, or --tls-cert and --tls-key.");
  }
  if (!settings.fingerprint.empty()) {
    std::string url = settings.public_url.empty() ? listener.url() : settings.public_url;
    if (host_in(url).empty()) url = "https://" + platform::host_name() + url.substr(url.rfind(':'));
    announce(fmt::format("with its certificate's fingerprint, the address is {}#sha256={}", url, settings.fingerprint));
  }
  announce("listening on " + listener.url());
}

/// A server of an earlier version would go on with tables that it does not know, so none may be running.
Result<> upgrade_database(Sql& sql) {
  const Result<std::int64_t> version = store::stored_version(sql);
  TROUPE_TRY(version);
  if (*version == store::latest_version()) return {};
  if (store::lock_out_servers(sql)) return store::migrate(sql);
  // Another server of this version may be starting too, and have done it while this one waited.
  const Result<std::int64_t> later = store::stored_version(sql);
  TROUPE_TRY(later);
  if (*later == store::latest_version()) return {};
  return fail("This version must upgrade the database, and another troupe-server is using it. Stop them all first.");
}

/// Returns a connection that counts as a server's.
Result<std::unique_ptr<Sql>> prepare_database(const Database& database, std::string_view admin_password,
                                              const Settings& settings) {
  std::unique_ptr<Sql> sql = database.connect();
  TROUPE_TRY(upgrade_database(*sql));
  for (const Time deadline = Clock::now() + 5s; !store::count_as_server(*sql); std::this_thread::sleep_for(50ms)) {
    if (Clock::now() > deadline)
      return fail("The database is being restored or upgraded. Try again once that is done.");
  }
  Transaction transaction(*sql);
  store::lock_rights(*sql);
  const auto made_up = make_first_account(*sql, admin_password, settings);
  transaction.commit();
  if (!made_up) return fail("TROUPE_ADMIN_PASSWORD cannot be used. {}", made_up.error().message);
  if (*made_up)
    announce(fmt::format("created the account admin with the password {} (shown only this once)", **made_up));
  return sql;
}

/// Everything that runs between a prepared database and the shutdown.
class Running {
 public:
  Running(const Settings& settings, Metrics& metrics, Threads& network, Database& database, const Contact& self,
          std::unique_ptr<Sql> prepared)
      : network_(network),
        database_(database),
        // It listens before the others learn of this server and start to wait for its answers.
        bulletin_(self.id, settings, database),
        leases_(self, settings, database, bulletin_, metrics),
        log_writer_(std::move(prepared), database, self.id, metrics),
        rooms_({settings, database, log_writer_, leases_, network, workers_, loaders_, background_}),
        gate_(std::make_shared<Gate>(settings, agents_)),
        mirrors_(settings),
        services_{settings, database, leases_, bulletin_, rooms_,     network, workers_,
                  hashers_, slow_,    *gate_,  mirrors_,  decisions_, metrics} {
    bulletin_.start({.read = [this](Sql& sql, const News& news) { act_on(sql, news); },
                     .catch_up = [this](Sql& sql) { check_all_rights(sql); }});
  }

  ~Running() {
    bulletin_.stop();
    // Agents' calls and slow work may be waiting for a Room, so the Rooms' threads outlast theirs.
    for (Threads* threads : {&agents_, &slow_}) threads->stop();
    rooms_.stop_beats();
    for (Threads* threads : {&network_, &workers_, &loaders_, &hashers_, &background_}) threads->stop();
  }

  Result<> run(Listener& listener, PrivatePostgres* postgres) {
    listener.start(services_);
    announce_address(listener, services_.settings);
    slow_.post([this] { store::forget_history(*database_.borrow(), services_.settings.history_days); });
    // The rest of the upkeep loads projects, so it waits until editors have rejoined.
    Time next_sweep = Clock::now() + std::min<Duration>(services_.settings.upkeep_interval, 5min);
    while (!platform::wait_for_stop(250ms) && !log_writer_.deposed()) {
      if (postgres != nullptr) postgres->keep_running();
      tidy();
      if (Clock::now() < next_sweep) continue;
      next_sweep = Clock::now() + services_.settings.upkeep_interval;
      if (sweeping_.exchange(true)) continue;
      slow_.post([this] {
        const std::shared_ptr<void> done(nullptr, [this](void* /*nothing*/) { sweeping_ = false; });
        keep_up(services_.settings, database_, leases_, rooms_, services_.stopping);
      });
    }
    log::info("Stopping.");
    services_.stopping = true;
    listener.stop();
    rooms_.stop();
    return drain(postgres);
  }

 private:
  void act_on(Sql& sql, const News& news) {
    if (news.project) return announce_proposals(rooms_, news.project);
    const std::unique_lock lock(services_.rights_mutex);
    rooms_.revise(store::rights_of(sql, news.account));
  }

  void check_all_rights(Sql& sql) {
    // A socket that was admitted under earlier rights is in its Room's queue once this lock is to be had.
    std::unique_lock(services_.rights_mutex).unlock();
    for (const AccountId account : rooms_.accounts()) act_on(sql, {.account = account});
  }

  void tidy() {
    gate_->tidy();
    mirrors_.tidy();
    return_memory();
  }

  /// A while after a project has been unloaded, by when its memory is free.
  void return_memory() {
    if (Clock::now() < next_return_) return;
    next_return_ = Clock::now() + 5s;
    if (!std::exchange(unloaded_, rooms_.take_unloaded())) return;
    const LongWork long_work;
    platform::return_free_memory();
  }

  /// A second signal gives up at once.
  Result<> drain(PrivatePostgres* postgres) {
    for (const Time deadline = Clock::now() + services_.settings.shutdown_timeout; rooms_.count() > 0;) {
      if (log_writer_.deposed()) break;
      if (platform::wait_for_stop(10ms) || Clock::now() > deadline) {
        return fail("Some edits could not be stored before stopping. None was confirmed, so their editors keep them.");
      }
      if (postgres != nullptr) postgres->keep_running();
    }
    if (log_writer_.deposed()) {
      return fail(
          "The database has been restored or upgraded meanwhile, or has gone back to an earlier state, so this server "
          "stops. Once it is started again, editors send what the database lacks.");
    }
    leases_.resign();
    // Everything is stored. The last answers and close frames get a moment to leave.
    const Time deadline = Clock::now() + 2s;
    while (services_.activity.use_count() > 1 && Clock::now() < deadline && !platform::wait_for_stop(10ms)) {
    }
    return {};
  }

  Threads& network_;
  Database& database_;
  Bulletin bulletin_;
  Leases leases_;
  Threads workers_{worker_threads};
  Threads loaders_{loader_threads};
  Threads hashers_{hasher_threads, Threads::Tasks::lengthy};
  Threads background_{1, Threads::Tasks::lengthy};
  Threads agents_{agent_threads, Threads::Tasks::lengthy, platform::lower_thread_priority};
  std::atomic<bool> sweeping_ = false;
  Time next_return_;
  bool unloaded_ = false;
  Threads slow_{slow_threads, Threads::Tasks::lengthy};
  LogWriter log_writer_;
  Rooms rooms_;
  std::shared_ptr<Gate> gate_;
  Mirrors mirrors_;
  Decisions decisions_;
  Services services_;
};

}  // namespace

Result<> serve(ServeOptions options) {
  const std::string admin_password = platform::take_variable("TROUPE_ADMIN_PASSWORD");
  const Site& site = options.site;
  const Result<platform::FileLock> lock = lock_folder(site.data);
  TROUPE_TRY(lock);
  TROUPE_TRY(prepare_tls(options));
  // Connections count themselves out as the network's threads go, so this outlasts them.
  Metrics metrics(platform::process_usage);
  Threads network(std::max(least_network_threads, std::thread::hardware_concurrency()));
  network.allow_spares(spare_network_threads);
  Result<Listener> listener = Listener::open(network, options.listen);
  TROUPE_TRY(listener);

  Result<std::unique_ptr<PrivatePostgres>> started;
  if (site.database.empty()) started = PrivatePostgres::start(site.data, site.postgres_programs);
  TROUPE_TRY(started);
  PrivatePostgres* postgres = started->get();
  const Contact self = make_contact(options.advertised, *listener, options.listen.tls);
  Database database(postgres != nullptr ? postgres->address() : site.database, store::session_name(self.id));
  Result<std::unique_ptr<Sql>> prepared = prepare_database(database, admin_password, options.settings);
  TROUPE_TRY(prepared);

  auto running = std::make_unique<Running>(options.settings, metrics, network, database, self, std::move(*prepared));
  Result<> ended = running->run(*listener, postgres);
  std::future<void> stopped;
  if (ended) {
    stopped = std::async(std::launch::async, [&running] { running.reset(); });
    if (stopped.wait_for(options.settings.shutdown_timeout) == std::future_status::ready) return {};
    ended = fail("Every edit is stored, but some work has not ended in time.");
  }
  // A thread may be stuck on a database that does not answer, so none is waited for.
  log::error("{}", ended.error().message);
  if (postgres != nullptr) postgres->stop();
  std::_Exit(1);
}

}  // namespace troupe::server

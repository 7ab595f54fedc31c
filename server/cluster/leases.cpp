#include "server/cluster/leases.hpp"

#include "server/base/log.hpp"
#include "server/cluster/bulletin.hpp"

namespace troupe::server {
namespace {

constexpr int renewals_a_lifetime = 6;
/// An unused lease stays this long, so that a run of requests takes it only once.
constexpr std::chrono::seconds lingering{10};

}  // namespace

Leases::Leases(Contact self, const Settings& settings, const Database& database, const Bulletin& bulletin,
               Metrics& metrics)
    : self_(std::move(self)), settings_(settings), database_(database), bulletin_(bulletin), metrics_(metrics) {
  renew();
  thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
}

Leases::Owner Leases::find_owner(Sql& sql, const ProjectId& project) {
  if (auto lease = find_held(project)) return {.lease = std::move(lease)};
  if (has_company_) {
    const auto holder = store::lease_holder(sql, project);
    if (auto other = holder ? find_other(holder->server) : std::nullopt) return {.other = std::move(other)};
  }
  const std::scoped_lock taking(taking_.at(std::hash<ProjectId>()(project) % taking_.size()));
  if (auto lease = find_held(project)) return {.lease = std::move(lease)};
  for (auto holder = store::take_lease(sql, project, self_.id); holder;
       holder = store::take_lease(sql, project, self_.id)) {
    if (holder->server == self_.id) {
      const auto lease = std::make_shared<Lease>(holder->epoch);
      const std::scoped_lock lock(mutex_);
      held_[project] = {lease, Clock::now()};
      return {.lease = lease};
    }
    meet(store::other_servers(sql, self_.id));
    if (auto other = find_other(holder->server)) return {.other = std::move(other)};
  }
  return {};
}

std::shared_ptr<Lease> Leases::find_held(const ProjectId& project) {
  const std::scoped_lock lock(mutex_);
  const auto found = held_.find(project);
  if (found == held_.end() || found->second.lease->lost) return nullptr;
  found->second.used = Clock::now();
  return found->second.lease;
}

std::optional<Contact> Leases::find_other(ServerId id) const {
  const std::scoped_lock lock(mutex_);
  const auto found = others_.find(id);
  return found == others_.end() ? std::nullopt : std::optional(found->second);
}

bool Leases::lives(ServerId other) const { return find_other(other).has_value(); }

void Leases::meet(Contacts others) {
  const std::scoped_lock lock(mutex_);
  for (const auto& [id, other] : others) {
    if (!others_.contains(id)) log::info("Another server is at {}, port {}.", other.host, other.port);
  }
  others_ = std::move(others);
  if (!others_.empty()) has_company_ = true;
  metrics_.other_servers = std::ssize(others_);
}

Tenure Leases::tenure(const Lease& lease, Time now) const {
  if (lease.lost) return Tenure::lost;
  if (now < trusted_until_.load()) return Tenure::held;
  return has_company_ ? Tenure::lost : Tenure::doubted;
}

void Leases::lose(const ProjectId& project, Lease& lease) {
  if (lease.lost.exchange(true)) return;
  ++metrics_.lost_leases;
  log::warning("This server no longer owns project {}.", project);
}

void Leases::resign() {
  thread_ = {};
  try {
    if (!sql_) return;
    // Given back, they need no fence.
    free_unused(Duration::zero());
    store::resign(*sql_, self_.id);
  } catch (const std::exception& error) {
    log::warning("This server's leases end with its connection instead of being freed: {}", error.what());
  }
  sql_.reset();
}

void Leases::run(const std::stop_token& stop) {
  std::mutex mutex;
  std::condition_variable_any never;
  std::unique_lock lock(mutex);
  const auto stopped = [&] { return stop.stop_requested(); };
  while (!never.wait_for(lock, stop, settings_.lease_time / renewals_a_lifetime, stopped)) {
    try {
      const store::Renewal renewal = renew();
      free_unused(lingering);
      if (!renewal.alone) store::clear_up_after_servers(*sql_, self_.id);
    } catch (const std::exception& error) {
      if (sql_) log::warning("This server's leases cannot be renewed now: {}", error.what());
      if (sql_ && !sql_->alive()) sql_.reset();
      // Nobody is there to take them, so its editors may go on seeing each other while the database is away.
      if (!has_company_) trusted_until_ = Clock::now() + settings_.lease_time;
    }
  }
}

store::Renewal Leases::renew() {
  if (!sql_) {
    std::unique_ptr<Sql> sql = database_.connect();
    store::enlist(*sql, self_);
    sql_ = std::move(sql);
    losses_.reset();
  }
  const Time asked = Clock::now();
  // A server that hears no news of revoked rights must not keep its projects.
  const Time until = (has_company_ ? bulletin_.heard() : asked) + settings_.lease_time;
  const auto renewal = store::renew(*sql_, self_.id, std::chrono::ceil<std::chrono::milliseconds>(until - asked));
  if (!renewal) {
    sql_.reset();
    throw DatabaseError("It is no longer listed among the servers.", true);
  }
  if (renewal->losses != losses_) find_losses();
  losses_ = renewal->losses;
  if (has_company_ || !renewal->alone) meet(store::other_servers(*sql_, self_.id));
  trusted_until_ = until;
  return *renewal;
}

void Leases::find_losses() {
  std::unique_lock lock(mutex_);
  const auto before = held_;
  lock.unlock();
  const Epochs epochs = store::leases_of(*sql_, self_.id);
  for (const auto& [project, held] : before) {
    const auto found = epochs.find(project);
    if (found == epochs.end() || found->second != held.lease->epoch) lose(project, *held.lease);
  }
}

void Leases::free_unused(Duration longer_than) {
  {
    const Time now = Clock::now();
    const std::scoped_lock lock(mutex_);
    for (auto& [project, held] : held_) {
      if (held.lease.use_count() > 1) held.used = now;
    }
    std::erase_if(held_, [&](const auto& entry) {
      const auto& [lease, used] = entry.second;
      const bool unused = now - used > longer_than;
      if (unused) freeing_[entry.first] = lease->epoch;
      return unused || lease->lost;
    });
  }
  if (!freeing_.empty()) store::free_leases(*sql_, self_.id, freeing_);
  freeing_.clear();
}

}  // namespace troupe::server

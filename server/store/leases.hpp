// The servers that share the database, and their leases on projects.
#pragma once

#include <chrono>
#include <map>
#include <optional>

#include "core/base/id.hpp"
#include "server/store/database.hpp"

namespace troupe::server {

/// Of one run of a server. Random, so that a database which has gone back in time cannot give one out twice.
enum class ServerId : std::int32_t {};

/// A server, as the others reach it.
struct Contact {
  ServerId id{};
  std::string host;
  std::uint16_t port = 0;
  /// Of its certificate; empty if it speaks plain HTTP.
  std::string fingerprint;
  std::string secret;
};
using Contacts = std::map<ServerId, Contact>;
using Epochs = std::map<ProjectId, std::int64_t>;

namespace store {

/// What a server's connections are called in `pg_stat_activity`.
std::string session_name(ServerId server);

/// The server then lives while this connection lasts and it renews in time.
void enlist(Sql& sql, const Contact& server);
struct Renewal {
  /// How many leases have been taken from the server so far.
  std::int64_t losses = 0;
  /// No other is enlisted, living or not.
  bool alone = false;
};
/// Nothing if it is no longer enlisted.
std::optional<Renewal> renew(Sql& sql, ServerId server, std::chrono::milliseconds lifetime);
/// Frees all its leases.
void resign(Sql& sql, ServerId server);
/// Those that live.
Contacts other_servers(Sql& sql, ServerId self);
/// Ends the open transactions of servers that have expired, since a frozen one would hold their locks for ever.
/// Forgets those that expired a day ago.
void clear_up_after_servers(Sql& sql, ServerId self);

struct Holder {
  ServerId server{};
  std::int64_t epoch = 0;
};
/// Who has the lease, alive or not.
std::optional<Holder> lease_holder(Sql& sql, const ProjectId& project);
/// Takes it under a new epoch, unless another server that lives has it. Nothing if there is no such project.
std::optional<Holder> take_lease(Sql& sql, const ProjectId& project, ServerId taker);
Epochs leases_of(Sql& sql, ServerId server);
/// Leaves alone those that have been taken again since.
void free_leases(Sql& sql, ServerId server, const Epochs& leases);

}  // namespace store
}  // namespace troupe::server

// What the server does to projects by itself: automatic snapshots, and dropping what has outlived its time.
#pragma once

#include <atomic>

#include "server/base/settings.hpp"
#include "server/store/database.hpp"

namespace troupe::server {

class Leases;
class Mirrors;
class Rooms;

struct Keeping {
  const Settings& settings;
  Database& database;
  Rooms& rooms;
  Mirrors& mirrors;
};

/// Run it once each `upkeep_interval`, on a thread that may wait for Rooms. It returns early once `stopping` is set.
/// It leaves the projects that another server owns to that one.
void keep_up(const Settings& settings, Database& database, Leases& leases, Rooms& rooms,
             const std::atomic<bool>& stopping);

}  // namespace troupe::server

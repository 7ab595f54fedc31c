// What requests and sockets are served with.
#pragma once

#include <atomic>
#include <shared_mutex>

#include "server/base/settings.hpp"
#include "server/base/threads.hpp"
#include "server/store/database.hpp"

namespace troupe::server {

class Bulletin;
class Decisions;
class Gate;
class Leases;
class Metrics;
class Mirrors;
class Rooms;

struct Services {
  const Settings& settings;
  Database& database;
  Leases& leases;
  Bulletin& bulletin;
  Rooms& rooms;
  Threads& network;
  /// For whatever blocks. Password hashing has threads of its own, so that a flood of sign-ins delays nothing else.
  Threads& workers;
  Threads& hashers;
  /// For work on a whole project. Unlike a worker, one of these may wait for a Room.
  Threads& slow;
  /// Every request with an agent's token goes through it, to threads of its own.
  Gate& gate;
  Mirrors& mirrors;
  Decisions& decisions;
  Metrics& metrics;

  /// Held alone from changing anyone's rights until the Rooms are told, and shared from checking a new socket's
  /// or an agent's rights until it is handed to its Room. So nothing slips in between the two.
  std::shared_mutex rights_mutex;
  std::atomic<bool> stopping = false;
  /// Of the answers that wait to be sent to guests.
  std::shared_ptr<std::atomic<std::size_t>> guest_bytes = std::make_shared<std::atomic<std::size_t>>();
  /// Every open socket and unanswered request holds a copy, so that a shutdown can wait for them.
  std::shared_ptr<const void> activity = std::make_shared<char>();
};

}  // namespace troupe::server

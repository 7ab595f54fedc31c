// Every limit and timeout of the server, each of which is a flag.
#pragma once

#include <chrono>
#include <string>

#include "core/base/limits.hpp"

namespace troupe::server {

using Clock = std::chrono::steady_clock;
using Time = Clock::time_point;
using Duration = Clock::duration;

/// The first multiple of `period` after `now`. Timers that are set by it go off together, at the cost of one.
constexpr Time next_multiple(Time now, Duration period) { return now - now.time_since_epoch() % period + period; }

struct Settings {
  std::size_t document_bytes = limits::document_bytes;
  std::size_t message_bytes = limits::message_bytes;
  std::size_t body_bytes = limits::body_bytes;
  std::size_t file_bytes = limits::file_bytes;
  std::size_t presence_bytes = limits::presence_bytes;
  /// Unsent bytes of one socket, but for the message that goes next and the largest behind it.
  std::size_t queue_bytes = 8 * limits::mebibyte;
  /// Bytes of one project that may wait to be stored before its sockets are no longer read.
  std::size_t backlog_bytes = 8 * limits::mebibyte;
  /// A log lighter than this, or than the stored state, is not compacted.
  std::size_t compact_bytes = 4 * limits::mebibyte;
  std::size_t password_memory = 64 * limits::mebibyte;
  unsigned messages_per_second = 1000;
  unsigned agent_calls_per_second = 50;
  /// Calls of one agent that may wait for their turn.
  unsigned agent_queue = 32;
  unsigned history_days = 30;
  /// How long deleted records, and projects in the trash, are kept.
  unsigned trash_days = 30;
  /// Wrong passwords within `block_time` that block one name at one address, and that block a whole address.
  unsigned name_attempts = 5;
  unsigned address_attempts = 200;

  Duration batch_window = std::chrono::milliseconds(16);
  Duration socket_timeout = std::chrono::seconds(30);
  Duration request_timeout = std::chrono::seconds(60);
  Duration unload_after = std::chrono::seconds(60);
  /// How long a save may take before editors are told that the database is away.
  Duration away_after = std::chrono::seconds(2);
  /// How long an agent shows as present after a call.
  Duration agent_presence = std::chrono::seconds(120);
  /// How long a server that has stopped renewing keeps its projects.
  Duration lease_time = std::chrono::seconds(6);
  Duration shutdown_timeout = std::chrono::seconds(20);
  Duration block_time = std::chrono::minutes(15);
  /// How often changed projects get an automatic snapshot, and what has outlived its time is dropped.
  Duration upkeep_interval = std::chrono::hours(1);

  /// How clients reach this server, for invitations; empty to go by each request's Host.
  std::string public_url;
  /// Whether it serves TLS itself.
  bool tls = false;
  /// The SHA-256 of its certificate in lower-case hex, if that is one that clients must pin.
  std::string fingerprint;
};

}  // namespace troupe::server

// Appends to the projects' logs, with one commit for all that are waiting.
#pragma once

#include <atomic>
#include <functional>

#include "server/store/documents.hpp"

namespace troupe::server {

class Metrics;

/// Lone edits, the beats of streaming projects and large writes each have a thread and a connection of their own, so
/// that neither an import nor a hundred drags hold up a quiet project.
class LogWriter {
 public:
  /// Called on the thread that wrote: with true once the write is stored, or with false if its lease is lost.
  using Answer = std::move_only_function<void(bool)>;

  enum class Flow { lone, streaming };

  /// `sql` counts as a server's already.
  LogWriter(std::unique_ptr<Sql> sql, const Database& database, ServerId server, Metrics& metrics);
  ~LogWriter();

  /// Tries until the database answers. One write a project may be waiting. A small one that has its lane to itself is
  /// made and answered on the calling thread, which spares waking two others. So it may block, for one caller a flow,
  /// and does not belong on a strand.
  void append(Flow flow, LogWrite write, Answer answer);
  /// The same for a streaming write while `is_gathering`. It never blocks.
  void append_gathered(LogWrite write, Answer answer);
  /// While a copy of this lives, but for no longer than a moment, streaming writes wait for others to share their
  /// commit.
  std::shared_ptr<const void> gather();
  bool is_gathering() const;
  /// Streaming writes wake no thread until the result is called or dropped, which must be in a moment. Called, it
  /// stores those that wait as `append` stores one.
  std::move_only_function<void()> plan_commit();
  /// While this server was cut off, the database was restored, upgraded or went back in time, so what is loaded no
  /// longer matches it. Nothing more is written, and the server must exit.
  bool deposed() const { return deposed_; }

 private:
  class Lane;
  /// An update of a lane's latest commit. A database that has it has all before it.
  struct Mark {
    ProjectId project;
    std::int64_t sequence = 0;
  };

  /// Null if the database may not be written to now.
  std::unique_ptr<Sql> connect();

  const Database& database_;
  const ServerId server_;
  const std::int64_t generation_;
  Metrics& metrics_;
  std::atomic<bool> deposed_ = false;
  std::mutex marks_mutex_;
  std::map<const Lane*, Mark> marks_;
  std::unique_ptr<Lane> lone_;
  std::unique_ptr<Lane> streaming_;
  std::unique_ptr<Lane> large_;
};

}  // namespace troupe::server

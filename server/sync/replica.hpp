// The server's copy of a project's document, and the way to and from the database.
#pragma once

#include "core/document/document.hpp"
#include "protocol/update.hpp"
#include "server/store/documents.hpp"

namespace troupe::server {

struct Replica {
  /// It lacks what is deferred, so call `apply_deferred` before using it.
  Document document;
  protocol::Ledger ledger;
  /// Of the last update in the log.
  std::int64_t sequence = 0;
  std::size_t state_bytes = 0;
  /// The sum of `weight_of` over the log.
  std::size_t log_weight = 0;
  /// Updates that the ledger has and the document has not.
  std::vector<Bytes> deferred;
  std::size_t deferred_bytes = 0;

  /// About the size of the whole document, encoded.
  std::size_t bytes() const { return state_bytes + log_weight; }
  /// Checks what is stored as it would a client's update, so that a damaged row costs one project and not the process.
  static Result<Replica> load(const StoredDocument& stored, std::size_t size_limit);
  /// Adds what `read_document` found after `sequence`. After an error the replica must be thrown away.
  Result<> catch_up(const StoredDocument& stored);

  /// Keeps an admitted update for later, if it is one that y-crdt cannot reject and few wait. Many applied together
  /// cost a fraction of what they do one by one.
  bool defer(ByteView update);
  /// If that fails, it logs why, and the replica must be thrown away.
  [[nodiscard]] bool apply_deferred();
};

/// What an update costs to hold and to load: its bytes, and an overhead that even the smallest has.
constexpr std::size_t weight_of(std::size_t update_bytes) { return update_bytes + 256; }

/// Folds a project's log into its state, and returns the state's size. It reads only the database, so it runs beside
/// the project's Room, and later updates stay in the log. The log is given up only once the new state has loaded.
Result<std::size_t> compact(Sql& sql, const ProjectId& project);

}  // namespace troupe::server

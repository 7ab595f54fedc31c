// A replica of a project: the Yjs document, and the Model that mirrors it.
#pragma once

#include <memory>
#include <span>

#include "core/base/bytes.hpp"
#include "core/base/limits.hpp"
#include "core/document/draft.hpp"

namespace troupe {

/// Belongs to one thread at a time. All updates use Yjs's v1 encoding.
class Document {
 public:
  struct Options {
    /// Zero picks a fresh one. Only a seeded test should choose.
    std::uint64_t client_id = 0;
    std::size_t size_limit = limits::document_bytes;
    /// How many may read a large project into the Model. A server keeps to one, for its other projects' sake.
    unsigned reading_threads = 1;
  };
  /// Names the update that y-crdt could not apply. The Document is then half changed, and must be thrown away.
  struct Rejection {
    std::size_t index;
    std::string message;
  };

  Document() : Document(Options{}) {}
  explicit Document(const Options& options);
  Document(Document&&) noexcept;
  Document& operator=(Document&&) noexcept;
  ~Document();

  /// Brings the Model up to date and returns it, always at the same address. A replica that never asks, such as a
  /// server that only relays, pays nothing for it.
  const Model& model();
  /// What `Record::values` would be, without making the Model; nothing if there is no such record.
  std::optional<JsonObject> values_of(const RecordId& id) const;
  Draft draft();

  /// Writes `change` in one transaction and returns the update. Fails, changing nothing, past the size limit.
  Result<Bytes> commit(const Change& change);

  /// Applies updates in one transaction, and returns what was new as one update, or no bytes if nothing was.
  /// y-crdt aborts on some malformed input: updates from outside must have passed the protocol's checker.
  std::expected<Bytes, Rejection> apply(std::span<const ByteView> updates);
  std::expected<Bytes, Rejection> apply(ByteView update) { return apply(std::span(&update, 1)); }
  /// The same with no answer, which spares encoding all that was new.
  std::expected<void, Rejection> load(std::span<const ByteView> updates);

  /// The Change that folds small patches together wherever a grid has many. It changes no cell.
  Change try_fold();

  std::uint64_t client_id() const;
  Bytes state_vector() const;
  /// What a replica with the checked state vector `known` lacks; with none, the whole document.
  Bytes encode(ByteView known = {}) const;
  /// Whether the encoded document stays within the size limit with `bytes` more. Cheap until it is near the limit.
  bool has_room_for(std::size_t bytes);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

/// The first edit of every project, which the server makes: its settings record.
Change founding_change();

}  // namespace troupe

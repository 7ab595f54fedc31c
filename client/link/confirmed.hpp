// What the server has confirmed of a project, kept as its updates. A Document would take ten times the memory.
#pragma once

#include "core/base/packed.hpp"
#include "core/document/document.hpp"
#include "protocol/update.hpp"

namespace troupe::client {

/// Where a call must build a Document, it costs as much as the project is large, and fails if y-crdt rejects an update.
class Confirmed {
 public:
  enum class Added { news, nothing_new, gap };
  Result<Added> add(ByteView update);

  const protocol::Ledger& ledger() const { return ledger_; }
  /// How many updates it keeps. `add` only appends to them.
  std::size_t count() const { return updates_.size(); }
  using Scratch = std::vector<Bytes>;
  /// The first `count` of them. They may point into `scratch`.
  std::vector<ByteView> updates(std::size_t count, Scratch& scratch) const;
  /// Compresses the large ones, which are seldom read again.
  void pack();

  /// Whether a replica with this state vector lacks anything but deletions.
  bool is_ahead_of(const protocol::StateVector& known) const;
  /// What that replica lacks. It builds a Document only if this is ahead.
  Result<Bytes> missing_from(const protocol::StateVector& known) const;
  Result<Document> document() const;
  /// All of it as one update, which from then on stands in for the others.
  Result<Bytes> fold();
  /// Whether that takes little time and memory.
  bool folds_cheaply() const;
  /// Lets `state` stand in for the first `count` updates, and returns the others. It must hold those, and nothing that
  /// is not confirmed.
  std::vector<Bytes> fold_into(ByteView state, std::size_t count);

 private:
  std::vector<Packed> updates_;
  /// How many of them `pack` has seen.
  std::size_t packed_ = 0;
  protocol::Ledger ledger_;
  protocol::Removals removals_;
};

}  // namespace troupe::client

#include "server/sync/replica.hpp"

#include <utility>

#include "server/base/log.hpp"

namespace troupe::server {
namespace {

/// Applying this much takes about a millisecond, which is all that a reader may have to wait for it.
constexpr std::size_t most_deferred_bytes = std::size_t{64} * 1024;

Result<> replay(Replica& replica, std::span<const ByteView> updates) {
  for (const ByteView update : updates) {
    const auto verdict = replica.ledger.admit(update);
    TROUPE_TRY(verdict);
    if (*verdict == protocol::Ledger::Verdict::gap) return fail("An update builds on one that is not stored.");
  }
  const auto applied = replica.document.load(updates);
  if (!applied) return fail("{}", applied.error().message);
  return {};
}

}  // namespace

Result<Replica> Replica::load(const StoredDocument& stored, std::size_t size_limit) {
  if (stored.state.empty()) return fail("It has no stored state.");
  Replica replica{.document = Document({.size_limit = size_limit}), .state_bytes = stored.state.size()};
  TROUPE_TRY(replica.catch_up(stored));
  return replica;
}

Result<> Replica::catch_up(const StoredDocument& stored) {
  std::vector<ByteView> updates;
  if (!stored.state.empty()) updates.emplace_back(stored.state);
  for (const Bytes& update : stored.log) {
    updates.emplace_back(update);
    log_weight += weight_of(update.size());
  }
  sequence = stored.sequence;
  return replay(*this, updates);
}

bool Replica::defer(ByteView update) {
  if (deferred_bytes + update.size() > most_deferred_bytes || !ledger.only_overwrites(update)) return false;
  deferred.emplace_back(update);
  deferred_bytes += update.size();
  return true;
}

bool Replica::apply_deferred() {
  if (deferred.empty()) return true;
  const auto applied = document.load(std::vector<ByteView>(deferred.begin(), deferred.end()));
  deferred.clear();
  deferred_bytes = 0;
  if (!applied) log::error("An update that passed the checker could not be applied: {}", applied.error().message);
  return applied.has_value();
}

Result<std::size_t> compact(Sql& sql, const ProjectId& project) {
  StoredDocument compacted;
  protocol::StateVector held;
  {
    StoredDocument stored = store::read_document(sql, project);
    if (stored.log.empty()) return stored.state.size();
    const Result<Replica> replica = Replica::load(std::exchange(stored, {}), limits::document_bytes);
    TROUPE_TRY(replica);
    compacted = {.state = replica->document.encode(), .sequence = replica->sequence};
    held = replica->ledger.state_vector();
  }
  const Result<Replica> reloaded = Replica::load(compacted, limits::document_bytes);
  TROUPE_TRY(reloaded);
  if (reloaded->ledger.state_vector() != held) return fail("The new state does not hold all that the log did.");
  if (!store::replace_state(sql, project, compacted.sequence, compacted.state))
    return fail("The database does not hold all of the new state.");
  return compacted.state.size();
}

}  // namespace troupe::server

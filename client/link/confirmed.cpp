#include "client/link/confirmed.hpp"

namespace troupe::client {

Result<Confirmed::Added> Confirmed::add(ByteView update) {
  const std::uint64_t before = ledger_.size() + removals_.size();
  const auto verdict = ledger_.admit(update, &removals_);
  TROUPE_TRY(verdict);
  if (*verdict == protocol::Ledger::Verdict::gap) return Added::gap;
  if (ledger_.size() + removals_.size() == before) return Added::nothing_new;
  updates_.emplace_back(update);
  return Added::news;
}

bool Confirmed::is_ahead_of(const protocol::StateVector& known) const {
  return std::ranges::any_of(ledger_.state_vector(), [&](const auto& clock) {
    const auto found = known.find(clock.first);
    return (found == known.end() ? 0 : found->second) < clock.second;
  });
}

Result<Bytes> Confirmed::missing_from(const protocol::StateVector& known) const {
  if (!is_ahead_of(known)) return removals_.update();
  return document().transform(
      [&](const Document& whole) { return whole.encode(protocol::encode_state_vector(known)); });
}

Result<Document> Confirmed::document() const {
  Document whole;
  const auto loaded = whole.load(std::vector<ByteView>(updates_.begin(), updates_.end()));
  if (!loaded) return fail("{}", loaded.error().message);
  return whole;
}

Result<Bytes> Confirmed::fold() {
  if (updates_.size() != 1) {
    Result<Bytes> state = document().transform([](const Document& whole) { return whole.encode(); });
    TROUPE_TRY(state);
    updates_.assign(1, *std::move(state));
  }
  return updates_.front();
}

}  // namespace troupe::client

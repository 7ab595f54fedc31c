#include "client/link/confirmed.hpp"

namespace troupe::client {

Result<Confirmed::Added> Confirmed::add(ByteView update) {
  const std::uint64_t before = ledger_.size() + removals_.size();
  const auto verdict = ledger_.admit(update, &removals_);
  TROUPE_TRY(verdict);
  if (*verdict == protocol::Ledger::Verdict::gap) return Added::gap;
  if (ledger_.size() + removals_.size() == before) return Added::nothing_new;
  updates_.emplace_back(Bytes(update));
  return Added::news;
}

void Confirmed::pack() {
  for (; packed_ < updates_.size(); ++packed_) updates_[packed_].pack();
}

std::vector<ByteView> Confirmed::updates(std::size_t count, Scratch& scratch) const {
  scratch.resize(count);
  std::vector<ByteView> views(count);
  for (std::size_t index = 0; index < count; ++index) views[index] = updates_[index].view(scratch[index]);
  return views;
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
  Scratch scratch;
  const auto loaded = whole.load(updates(count(), scratch));
  if (!loaded) return fail("{}", loaded.error().message);
  return whole;
}

Result<Bytes> Confirmed::fold() {
  if (updates_.size() != 1) {
    Result<Bytes> state = document().transform([](const Document& whole) { return whole.encode(); });
    TROUPE_TRY(state);
    updates_.clear();
    updates_.emplace_back(*std::move(state));
    packed_ = 0;
  }
  Bytes scratch;
  return Bytes(updates_.front().view(scratch));
}

bool Confirmed::folds_cheaply() const {
  std::size_t size = 0;
  for (const Packed& update : updates_) size += update.size();
  return updates_.size() == 1 || size < 4 * limits::mebibyte;
}

std::vector<Bytes> Confirmed::fold_into(ByteView state, std::size_t count) {
  updates_.erase(updates_.begin(), updates_.begin() + static_cast<std::ptrdiff_t>(count));
  Scratch scratch;
  auto later = std::ranges::to<std::vector<Bytes>>(updates(updates_.size(), scratch));
  updates_.insert(updates_.begin(), Packed::of(state));
  packed_ = 1;
  return later;
}

}  // namespace troupe::client

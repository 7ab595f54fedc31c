#include "client/link/confirmed.hpp"

#include <zstd.h>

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

void Confirmed::pack() {
  if (unpacked_size_ || updates_.empty() || updates_.front().size() < limits::mebibyte) return;
  Bytes& first = updates_.front();
  const std::size_t bound = ZSTD_compressBound(first.size());
  const auto packed = std::make_unique_for_overwrite<char[]>(bound);
  const std::size_t size = ZSTD_compress(packed.get(), bound, first.data(), first.size(), 1);
  if (ZSTD_isError(size) != 0) return;
  unpacked_size_ = first.size();
  Bytes(packed.get(), size).swap(first);
}

std::vector<ByteView> Confirmed::updates(std::size_t count, Bytes& scratch) const {
  auto views = std::ranges::to<std::vector<ByteView>>(std::span(updates_).first(count));
  if (!unpacked_size_ || views.empty()) return views;
  scratch.resize(*unpacked_size_);
  if (ZSTD_decompress(scratch.data(), scratch.size(), updates_.front().data(), updates_.front().size()) !=
      scratch.size())
    throw std::bad_alloc();
  views.front() = scratch;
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
  Bytes scratch;
  const auto loaded = whole.load(updates(count(), scratch));
  if (!loaded) return fail("{}", loaded.error().message);
  return whole;
}

Result<Bytes> Confirmed::fold() {
  if (updates_.size() != 1) {
    Result<Bytes> state = document().transform([](const Document& whole) { return whole.encode(); });
    TROUPE_TRY(state);
    updates_.assign(1, *std::move(state));
    unpacked_size_.reset();
  }
  Bytes scratch;
  return Bytes(updates(1, scratch).front());
}

}  // namespace troupe::client

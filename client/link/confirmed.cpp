#include "client/link/confirmed.hpp"

#include <zstd.h>

namespace troupe::client {
namespace {

/// Nothing where that fails, or is not worth it.
std::optional<Bytes> compressed(ByteView update) {
  if (update.size() < limits::mebibyte) return std::nullopt;
  const std::size_t bound = ZSTD_compressBound(update.size());
  const auto packed = std::make_unique_for_overwrite<char[]>(bound);
  const std::size_t size = ZSTD_compress(packed.get(), bound, update.data(), update.size(), 1);
  return ZSTD_isError(size) == 0 ? std::optional(Bytes(packed.get(), size)) : std::nullopt;
}

}  // namespace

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
  std::optional<Bytes> packed = unpacked_size_ || updates_.empty() ? std::nullopt : compressed(updates_.front());
  if (!packed) return;
  unpacked_size_ = updates_.front().size();
  updates_.front().swap(*packed);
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

bool Confirmed::folds_cheaply() const {
  std::size_t size = unpacked_size_.value_or(0);
  for (const Bytes& update : updates_) size += update.size();
  return updates_.size() == 1 || size < 4 * limits::mebibyte;
}

std::vector<Bytes> Confirmed::fold_into(ByteView state, std::size_t count) {
  updates_.erase(updates_.begin(), updates_.begin() + static_cast<std::ptrdiff_t>(count));
  std::vector<Bytes> later = updates_;
  std::optional<Bytes> packed = compressed(state);
  unpacked_size_ = packed ? std::optional(state.size()) : std::nullopt;
  updates_.insert(updates_.begin(), packed ? *std::move(packed) : Bytes(state));
  return later;
}

}  // namespace troupe::client

#include "client/link/replica.hpp"

#include <future>
#include <ranges>
#include <set>
#include <thread>

#include "client/link/conflicts.hpp"
#include "client/link/lost_records.hpp"
#include "core/document/change_text.hpp"

namespace troupe::client {
namespace {

using protocol::Ledger;

bool admitted(Ledger& ledger, ByteView update) { return ledger.admit(update) == Ledger::Verdict::admitted; }

Result<Change> change_of(const Entry& entry) {
  return parse_json(entry.change).and_then([](const Json& json) { return Change::from_json(json); });
}

Document empty_document() { return Document({.reading_threads = std::min(std::thread::hardware_concurrency(), 4U)}); }

std::optional<Document> loaded_from(ByteView state) {
  Document document = empty_document();
  if (!document.load(std::span(&state, 1))) return std::nullopt;
  return document;
}

/// An update starts with the number of clients whose items it holds.
bool only_removes(ByteView update) { return update.starts_with('\0'); }

}  // namespace

Replica::Replica(const Stored& stored) : whole_(stored.whole), entries_(stored.entries) {
  edits_ = std::ranges::count_if(entries_, [](const auto& entry) { return !entry.second->is_file(); });
  // A stored state builds on nothing, and its checksum shows it to be what passed the checker before. So y-crdt may
  // start on it while the ledger reads it.
  std::future<std::optional<Document>> loading;
  if (stored.starts_with_state) loading = std::async(std::launch::async, loaded_from, ByteView(stored.updates.front()));
  // One that is damaged, or builds on one that is, comes from the server again.
  for (const auto& update : stored.updates) {
    const bool is_first = confirmed_.add(update) == Confirmed::Added::news && &update == &stored.updates.front();
    if (is_first && loading.valid()) begun_ = loading.get();
  }
}

void Replica::add(SharedEntry entry) {
  if (!entry->is_file()) ++edits_;
  auto& place = entries_[entry->number];
  place = std::move(entry);
  send_entries();
}

void Replica::connect() {
  connection_ = {};
  send(protocol::Step1{protocol::encode_state_vector(confirmed_.ledger().state_vector())});
}

void Replica::disconnect() {
  connection_ = {};
  effects_.messages.clear();
}

Result<> Replica::receive(const protocol::Message& message) {
  if (const auto* step = std::get_if<protocol::Step1>(&message)) return answer(step->state_vector);
  if (const auto* step = std::get_if<protocol::Step2>(&message)) return take_step2(step->update);
  if (const auto* update = std::get_if<protocol::Update>(&message)) return take_update(update->update);
  if (const auto* receipt = std::get_if<protocol::Receipt>(&message)) return take_receipt(receipt->count);
  return {};
}

/// False if the update builds on something that is missing.
Result<bool> Replica::absorb(ByteView update) {
  const auto added = confirmed_.add(update);
  TROUPE_TRY(added);
  if (*added == Confirmed::Added::news) effects_.updates.emplace_back(update);
  return *added != Confirmed::Added::gap;
}

/// `absorb`, for an update that may purge records which the entries touch. Costs as much as the project is large.
Result<bool> Replica::absorb_and_recover(ByteView update) {
  if (edits_ == 0 || !whole_) return absorb(update);
  const std::size_t earlier = confirmed_.count();
  const auto absorbed = absorb(update);
  if (!absorbed || confirmed_.count() == earlier || !confirmed_.ledger().removes_from_root(update)) return absorbed;

  std::vector<Change> mine;
  std::string seed;
  for (const auto& entry : entries_ | std::views::values) {
    if (entry->is_file()) continue;
    if (seed.empty()) seed = sha256(entry->update);
    if (auto change = change_of(*entry)) mine.push_back(*std::move(change));
  }
  Result<Document> now = copy_with_entries();
  TROUPE_TRY(now);
  if (!touches_missing(now->model(), mine)) return true;
  Result<Document> before = copy_up_to(entries_.end(), earlier);
  TROUPE_TRY(before);
  Change change = remake_purged(before->model(), now->model(), mine, seed);
  if (change.empty()) return true;
  if (auto made = now->commit(change)) effects_.recoveries.push_back({*std::move(made), std::move(change)});
  return true;
}

Result<> Replica::answer(ByteView state_vector) {
  const auto known = protocol::decode_state_vector(state_vector);
  TROUPE_TRY(known);
  if (connection_.answered) {
    // The server has dropped an update, and the receipt for this answer will count for that one too.
    const Result<Document> sent = copy_up_to(entries_.upper_bound(connection_.last_sent), confirmed_.count());
    TROUPE_TRY(sent);
    send(protocol::Step2{sent->encode(state_vector)});
  } else {
    const Result<Bytes> missing = confirmed_.missing_from(*known);
    TROUPE_TRY(missing);
    send(protocol::Step2{*missing});
    connection_.giving_back = confirmed_.is_ahead_of(*known);
    effects_.server_lost_data |= connection_.giving_back;
  }
  connection_.answered = true;
  connection_.awaited.push_back(0);
  send_entries();
  return {};
}

Result<> Replica::take_step2(ByteView update) {
  const auto absorbed = absorb_and_recover(update);
  TROUPE_TRY(absorbed);
  if (!*absorbed) return fail("Its copy of the project has a gap.");
  connection_.asked_again = false;
  if (std::exchange(connection_.synced, true)) return {};
  report_conflicts();
  if (!std::exchange(whole_, true)) effects_.became_whole = true;
  send_entries();
  return {};
}

Result<> Replica::take_update(ByteView update) {
  // Edits that are on their way count as made before the purge. Those that are held back do not.
  const bool held_back = connection_.stalled || uploading_;
  const auto absorbed = held_back ? absorb_and_recover(update) : absorb(update);
  TROUPE_TRY(absorbed);
  if (!*absorbed && !std::exchange(connection_.asked_again, true))
    send(protocol::Step1{protocol::encode_state_vector(confirmed_.ledger().state_vector())});
  return {};
}

Result<> Replica::take_receipt(std::uint64_t count) {
  if (count > connection_.receipts + connection_.awaited.size()) return fail("It confirmed more than was sent.");
  for (; connection_.receipts < count; ++connection_.receipts) {
    const auto entry = entries_.find(connection_.awaited.front());
    connection_.awaited.pop_front();
    connection_.giving_back = false;
    if (entry == entries_.end()) continue;
    TROUPE_TRY(absorb(entry->second->update));
    settle(entry->first);
  }
  return {};
}

void Replica::finish_upload(std::uint64_t number, bool stored) {
  uploading_ = false;
  if (stored) settle(number);
  send_entries();
}

bool Replica::awaits_file(std::string_view hash) const {
  return std::ranges::any_of(entries_, [&](const auto& entry) { return entry.second->file == hash; });
}

std::vector<RecordId> Replica::deleted_after(std::uint64_t number) const {
  std::set<RecordId> deleted;
  for (auto next = entries_.upper_bound(number); next != entries_.end(); ++next) {
    if (!next->second->change.contains(R"("deleted")")) continue;
    for (const RecordChange& record : change_of(*next->second).value_or(Change{}).records) {
      const auto key = std::ranges::find(record.keys, "deleted", &KeyChange::key);
      if (key == record.keys.end()) continue;
      deleted.erase(record.id);
      if (key->after == Json(true)) deleted.insert(record.id);
    }
  }
  if (deleted.empty()) return {};
  Result<Document> theirs = confirmed_.document();
  if (!theirs) return {};
  std::erase_if(deleted, [&](const RecordId& id) { return theirs->model().find_live(id) == nullptr; });
  return {deleted.begin(), deleted.end()};
}

void Replica::settle(std::uint64_t number) {
  const auto entry = entries_.extract(number);
  if (!entry) return;
  if (!entry.mapped()->is_file()) --edits_;
  effects_.settled.push_back(number);
}

void Replica::send_entries() {
  if (!joined() || !has_view_ || connection_.stalled) return;
  for (auto next = entries_.upper_bound(connection_.last_sent); next != entries_.end(); ++next) {
    const Entry& entry = *next->second;
    if (entry.is_file()) {
      if (!std::exchange(uploading_, true)) effects_.upload = next->second;
      return;
    }
    constexpr std::size_t envelope = 64;
    if (entry.update.size() + entry.change.size() + envelope <= limits::message_bytes) {
      send(protocol::Edit{entry.update, entry.change});
    } else {
      send(protocol::Update{entry.update});
    }
    connection_.last_sent = entry.number;
    connection_.awaited.push_back(entry.number);
  }
}

void Replica::report_conflicts() {
  if (edits_ == 0) return;
  // Some entries may have been stored without their receipt arriving. The others saw those, so they are no conflict.
  std::vector<Change> unseen;
  Ledger ledger = confirmed_.ledger();
  const auto held = ledger.state_vector();
  bool all_held = true;
  for (const auto& entry : entries_ | std::views::values) {
    if (entry->is_file()) continue;
    if (all_held && !only_removes(entry->update)) {
      all_held = admitted(ledger, entry->update) && ledger.state_vector() == held;
      if (all_held) {
        unseen.clear();
        continue;
      }
    }
    if (auto change = change_of(*entry)) unseen.push_back(*std::move(change));
  }
  if (unseen.empty()) return;
  if (const Result<Document> theirs = confirmed_.document())
    std::ranges::move(find_conflicts(*theirs, unseen), back_inserter(effects_.conflicts));
}

/// The first `confirmed` updates, with the entries before `end` as far as they apply.
Result<Replica::Built> Replica::with_entries(Entries::const_iterator end, std::size_t confirmed,
                                             std::optional<Document> begun) const {
  Confirmed::Scratch scratch;
  std::vector<ByteView> updates = confirmed_.updates(confirmed, scratch);
  std::vector<Entries::const_iterator> sources;
  Ledger ledger = confirmed_.ledger();
  auto reached = entries_.begin();
  for (; reached != end; ++reached) {
    if (reached->second->is_file()) continue;
    if (!admitted(ledger, reached->second->update)) break;
    updates.emplace_back(reached->second->update);
    sources.push_back(reached);
  }
  while (true) {
    const std::size_t held = begun ? 1 : 0;
    Document document = std::exchange(begun, std::nullopt).value_or(empty_document());
    const auto loaded = document.load(std::span(updates).subspan(held));
    if (loaded) return Built{std::move(document), reached};
    const std::size_t rejected = held + loaded.error().index;
    if (rejected < confirmed) return fail("{}", loaded.error().message);
    reached = sources[rejected - confirmed];
    updates.resize(rejected);
  }
}

Result<Document> Replica::copy_up_to(Entries::const_iterator end, std::size_t confirmed) const {
  return with_entries(end, confirmed).transform([](Built&& built) { return std::move(built.first); });
}

Result<Document> Replica::build_view() {
  Result<Built> built = with_entries(entries_.end(), confirmed_.count(), std::exchange(begun_, std::nullopt));
  if (!built) {
    confirmed_ = {};
    whole_ = effects_.became_whole = false;
    return std::unexpected(built.error());
  }
  auto& [view, stranded] = *built;
  for (const auto& entry : Entries(stranded, entries_.cend()) | std::views::values) {
    if (!entry->is_file()) remake(*entry, view);
  }
  view.model();
  has_view_ = true;
  send_entries();
  return std::move(view);
}

void Replica::remake(const Entry& entry, Document& view) {
  auto change = change_of(entry).value_or(Change{});
  std::erase_if(change.records, [&](const RecordChange& record) {
    return record.created == (view.model().find(record.id) != nullptr);
  });
  auto update = change.empty() ? Bytes() : view.commit(change).value_or(Bytes());
  if (update.empty()) return settle(entry.number);
  auto remade = std::make_shared<const Entry>(entry.number, std::move(update), change_text(change));
  entries_[entry.number] = remade;
  effects_.rewritten.push_back(std::move(remade));
}

}  // namespace troupe::client

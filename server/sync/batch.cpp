#include "server/sync/batch.hpp"

#include <utility>

#include "core/base/text.hpp"
#include "core/document/change_text.hpp"
#include "protocol/merging.hpp"
#include "server/base/log.hpp"
#include "server/base/prefetch.hpp"

namespace troupe::server {

using Outcome = Operation::Outcome;
using Verdict = protocol::Ledger::Verdict;

namespace {

/// Deleting is the first step to freeing space, so it needs none.
bool only_deletes(const Change& change) {
  return std::ranges::all_of(change.records, [](const RecordChange& record) {
    return record.cells == nullptr && std::ranges::all_of(record.keys, [](const KeyChange& key) {
             return key.key == "deleted" && key.after == Json(true);
           });
  });
}

/// What an edit adds to its project's usage, with its row in the history: see `change_bytes` in the migrations.
std::size_t stored_bytes(std::size_t update, std::string_view change, std::string_view label) {
  constexpr std::size_t row_bytes = 100;
  return update + change.size() + label.size() + row_bytes;
}

}  // namespace

Touched touched_by(const Change& change, std::size_t most_ids) {
  constexpr std::size_t longest_id = 64;
  Touched touched;
  for (const RecordChange& record : change.records) {
    if (!record.edits()) continue;
    ++touched.count;
    const std::string& id = record.id.text();
    if (touched.first.size() < most_ids && id.size() <= longest_id && is_storable_text(id))
      touched.first.push_back(record.id);
  }
  return touched;
}

Batch::Batch(Replica& replica, Allowance& allowance, Listed& listed, std::vector<Submission> submissions,
             std::size_t size_limit)
    : replica_(replica),
      allowance_(allowance),
      listed_(listed),
      size_limit_(size_limit),
      submissions_(std::move(submissions)) {
  auto next = submissions_.begin();
  for (; next != submissions_.end(); ++next) {
    Submission& submission = *next;
    // A step 2 mostly holds nothing new. Applied by itself, such a one is neither stored nor listed as an edit.
    const bool alone = submission.operation || submission.from_peer.step2;
    if (alone) apply_admitted();
    if (spoiled_) return;
    if (submission.operation) {
      perform(submission);
    } else {
      admit(submission);
    }
    if (alone && !spoiled_) apply_admitted();
    if (spoiled_) return;
    if (submission.awaits_turn()) break;
  }
  apply_admitted();
  if (spoiled_) return;
  postponed_.assign(std::move_iterator(next), std::move_iterator(submissions_.end()));
  submissions_.erase(next, submissions_.end());
}

std::optional<Fit> Batch::find_room(Submission& submission, std::size_t bytes) const {
  if (bytes <= live_edit_bytes) return allowance_.check(bytes);
  // After a reload, an operation may come out larger than what was reserved for it.
  if (bytes > submission.large_bytes) submission.turn.reset();
  submission.large_bytes = bytes;
  return submission.turn;
}

bool Batch::apply_deferred() {
  spoiled_ = !replica_.apply_deferred();
  return !spoiled_;
}

bool Batch::has_room_for(std::size_t bytes) {
  Document& document = replica_.document;
  return document.has_room_for(replica_.deferred_bytes + bytes) || (apply_deferred() && document.has_room_for(bytes));
}

void Batch::admit(Submission& submission) {
  const PeerUpdate& sent = submission.from_peer;
  Peer& peer = *sent.peer;
  submission.confirms = false;
  if (sent.number >= peer.first_refused) return;
  if (!sent.update.empty()) {
    // An update with no structs only deletes. It must pass, or nobody could join a full project.
    if (sent.update.front() != '\0' && !has_room_for(admitted_bytes_ + sent.update.size())) {
      if (spoiled_) return;
      return refuse(
          submission, protocol::refusal::too_large,
          fmt::format("This edit would take the project's document past its limit of {} bytes.", size_limit_));
    }
    if (sent.update.front() != '\0') {
      const std::size_t bytes = stored_bytes(sent.update.size(), sent.change, sent.label);
      const std::optional<Fit> fit = find_room(submission, bytes);
      if (!fit) return;
      if (!*fit) {
        peer.wanted_bytes = bytes;
        return refuse(submission, protocol::refusal::over_quota, fit->error().sentence("This edit"), fit->error());
      }
      allowance_.spend(bytes);
    }
    if (admitted_.empty()) clocks_before_ = replica_.ledger.size();
    const Result<Verdict> verdict = replica_.ledger.admit(sent.update);
    if (!verdict) return refuse(submission, protocol::refusal::malformed, verdict.error().message);
    if (*verdict == Verdict::gap) {
      if (sent.step2 && peer.first_gap < sent.number) {
        return refuse(submission, protocol::refusal::malformed, "The step 2 builds on updates that it does not hold.");
      }
      if (peer.first_gap > sent.number) peer.owed_step1 = true;
      peer.first_gap = std::min(peer.first_gap, sent.number);
      return;
    }
    if (sent.step2) peer.first_gap = Peer::never;
    admitted_.push_back(&submission);
    admitted_bytes_ += sent.update.size();
  }
  submission.confirms = sent.number < peer.first_gap;
}

void Batch::refuse(Submission& submission, std::string_view code, const std::string& message,
                   std::optional<protocol::Shortfall> shortfall) {
  Peer& peer = *submission.from_peer.peer;
  peer.first_refused = std::min(peer.first_refused, submission.from_peer.number);
  peer.refuse(code, message, std::move(shortfall));
}

void Batch::apply_admitted() {
  const Few<Submission*> admitted = std::exchange(admitted_, {});
  admitted_bytes_ = 0;
  if (admitted.empty()) return;
  Few<ByteView> updates;
  const Peer* sole_author = admitted.front()->from_peer.peer.get();
  for (const Submission* submission : admitted) {
    updates.emplace_back(submission->from_peer.update);
    if (submission->from_peer.peer.get() != sole_author) sole_author = nullptr;
  }

  // A step 2 repeats every deletion there has been, which the others need not be sent.
  std::optional<Bytes> joined = admitted.front()->from_peer.step2
                                    ? std::nullopt
                                    : protocol::merge_new(updates, replica_.ledger.size() - clocks_before_);
  if (!joined || !replica_.defer(*joined)) {
    if (!apply_deferred()) return;
    auto applied = joined ? replica_.document.load(updates).transform([&] { return *std::move(joined); })
                          : replica_.document.apply(updates);
    if (!applied) {
      spoiled_ = true;
      return refuse(*admitted.at(applied.error().index), protocol::refusal::malformed, applied.error().message);
    }
    joined = *std::move(applied);
  }
  if (joined->empty()) return;
  broadcasts_.push_back({frame_of(protocol::Update{*joined}), sole_author});
  for (const Submission* submission : admitted) {
    const PeerUpdate& sent = submission->from_peer;
    record({.author = submission->author,
            .update = sent.update,
            .label = sent.label,
            .change = sent.change,
            .touched = sent.touched,
            .listing = {.agent = sent.peer->member.caller.agent_id(),
                        .undoable = sent.peer->member.caller.agent.has_value()}});
  }
}

void Batch::perform(Submission& submission) {
  const auto give_up = [&](Outcome outcome, const std::string& message) {
    submission.outcome = outcome;
    submission.message = message;
  };
  // One that spoiled an earlier batch is not tried again.
  if (submission.outcome == Outcome::unavailable || !apply_deferred()) return;
  submission.outcome = Outcome::stored;
  try {
    if (submission.prepared) submission.operation->resume();
    Result<Change> change = submission.prepared ? Result<Change>(*std::exchange(submission.prepared, std::nullopt))
                                                : submission.operation->prepare(replica_.document);
    if (!change) return give_up(Outcome::failed, change.error().message);
    if (change->empty()) return;
    // Purging and folding cannot be reverted, and free more room than they take.
    const bool tidies = !change->purged.empty() || !change->folded.empty();
    std::string text = tidies ? "" : change_text(*change);
    // The update is not made yet. It is about half as long as its Change, or as long if that is mostly long values.
    const std::size_t bytes = stored_bytes(text.size(), text, change->label);
    const std::optional<Fit> fit = only_deletes(*change) || tidies ? Fit() : find_room(submission, bytes);
    if (!fit) {
      submission.prepared = *std::move(change);
      return;
    }
    if (!*fit) {
      submission.operation->lacks_room(fit->error());
      return give_up(Outcome::too_large, fit->error().sentence("This edit"));
    }
    allowance_.spend(bytes);
    Result<Bytes> update = replica_.document.commit(*change);
    if (!update) return give_up(Outcome::too_large, update.error().message);
    if (update->empty()) return;
    if (replica_.ledger.admit(*update) != Verdict::admitted)
      throw std::logic_error("its update did not pass the checker");
    broadcasts_.push_back({frame_of(protocol::Update{*update})});
    record({.author = submission.author,
            .update = std::move(*update),
            .label = printable(change->label),
            .change = std::move(text),
            .touched = touched_by(*change),
            .listing = submission.operation->listing(replica_.sequence + 1)});
    // Folding changes nothing that anyone sees.
    if (!change->folded.empty()) entries_.back().listed = false;
  } catch (const std::exception& fault) {
    log::error("An edit of the server's own failed: {}", fault.what());
    give_up(Outcome::unavailable, "The server could not make this edit.");
    spoiled_ = true;
  }
}

void Batch::record(LogEntry entry) {
  entry.sequence = ++replica_.sequence;
  entry.listed =
      !entry.label.empty() || !entry.change.empty() || listed_.insert({entry.author, entry.listing.agent}).second;
  replica_.log_weight += weight_of(entry.update.size());
  entries_.reserve(submissions_.size());
  entries_.push_back(std::move(entry));
}

void Batch::deliver(std::span<const std::shared_ptr<Peer>> peers) {
  for (const auto& peer : peers) prefetch(peer.get(), sizeof(Peer));
  for (const auto& peer : peers) prefetch(peer->connection.get(), socket_bytes);
  for (const Submission& submission : submissions_) {
    if (submission.confirms) submission.from_peer.peer->stored = submission.from_peer.number;
  }
  for (const auto& peer : peers) {
    for (const Broadcast& broadcast : broadcasts_) {
      if (peer->synced && peer.get() != broadcast.sole_author) peer->send(broadcast.frame);
    }
    if (peer->member.troupe && peer->confirmed < peer->stored) peer->send(protocol::Receipt{peer->stored});
    peer->confirmed = peer->stored;
  }
  for (const Submission& submission : submissions_) {
    if (submission.operation) submission.operation->finish(submission.outcome, submission.message);
  }
}

}  // namespace troupe::server

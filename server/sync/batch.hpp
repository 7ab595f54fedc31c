// The edits of one project that go into one commit: checked, applied, and ready to store and to send.
#pragma once

#include <functional>

#include "server/base/few.hpp"
#include "server/sync/allowance.hpp"
#include "server/sync/peer.hpp"
#include "server/sync/replica.hpp"

namespace troupe::server {

/// Passes over records that were only repaired, and names at most `most_ids`.
Touched touched_by(const Change& change, std::size_t most_ids = 50);

/// An update from a socket.
struct PeerUpdate {
  std::shared_ptr<Peer> peer;
  /// Its place among that peer's updates, from 1.
  std::uint64_t number = 0;
  /// Empty where there is only a receipt to give.
  Bytes update;
  bool step2 = false;
  /// The Change that came with it, if one did.
  std::string label;
  std::string change;
  Touched touched;
};

/// An edit that the server makes itself, such as a plan from HTTP.
class Operation {
 public:
  virtual ~Operation() = default;
  /// Tries the edit and leaves the document as it was. May be asked again, after a reload.
  virtual Result<Change> prepare(Document& document) = 0;
  /// The agent that asked for it, if one did. Pausing that agent fails it, unless it is already being stored.
  virtual protocol::AgentId sender() const { return {}; }
  /// What to keep beside the prepared Change, which has the number `sequence`. Not asked if it changed nothing.
  virtual Listing listing(std::int64_t /*sequence*/) { return {}; }

  /// The prepared Change has waited for its turn in the quota, and is made now.
  virtual void resume() {}
  /// Comes before `finish` with `too_large`, if the quota is the reason.
  virtual void lacks_room(const protocol::Shortfall& /*shortfall*/) {}

  enum class Outcome { stored, failed, too_large, unavailable };
  /// Called once. `message` explains any outcome but `stored`.
  virtual void finish(Outcome outcome, const std::string& message) = 0;
};

struct Submission {
  AccountId author{};
  PeerUpdate from_peer;
  /// In place of `from_peer`.
  std::unique_ptr<Operation> operation;
  /// What it counts for in the project's backlog.
  std::size_t weight = 0;

  /// Set once a Batch has found it to be a large edit: the bytes to reserve, and then the database's answer.
  std::size_t large_bytes = 0;
  std::optional<Fit> turn;
  /// A large operation's Change. Nothing is applied while it waits for its turn, so it stays good.
  std::optional<Change> prepared;
  bool awaits_turn() const { return large_bytes != 0 && !turn; }

  // What its Batch made of it.
  Operation::Outcome outcome = Operation::Outcome::stored;
  std::string message;
  /// Storing the batch confirms this update, and its peer's earlier ones.
  bool confirms = false;
};

/// The authors who have had an edit with no Change listed lately. That one row stands for their next ones too.
using Listed = std::set<std::pair<AccountId, protocol::AgentId>>;

class Batch {
 public:
  /// Checks and applies the submissions, in order, refusing the peers whose updates do not pass. It stops at a
  /// large edit that has not had its turn in the quota.
  Batch(Replica& replica, Allowance& allowance, Listed& listed, std::vector<Submission> submissions,
        std::size_t size_limit);

  /// y-crdt failed on an update and left the replica half changed. Load another, and submit `take_submissions` again:
  /// the culprit is no longer among them.
  bool spoiled() const { return spoiled_; }
  std::vector<Submission> take_submissions() { return std::move(submissions_); }
  /// That large edit and all after it, for the next Batch.
  std::vector<Submission> take_postponed() { return std::move(postponed_); }
  const std::vector<Submission>& submissions() const { return submissions_; }
  /// What to append to the log; nothing if the document did not change.
  std::vector<LogEntry> take_entries() { return std::move(entries_); }

  /// Once it is stored: sends the updates, the receipts and the operations' outcomes.
  void deliver(std::span<const std::shared_ptr<Peer>> peers);

 private:
  struct Broadcast {
    Frame frame;
    /// The one peer that all of it came from, which need not be sent it.
    const Peer* sole_author = nullptr;
  };

  /// Nothing if the submission must first have its turn.
  std::optional<Fit> find_room(Submission& submission, std::size_t bytes) const;
  /// False if that spoiled it.
  bool apply_deferred();
  bool has_room_for(std::size_t bytes);
  void admit(Submission& submission);
  void apply_admitted();
  void perform(Submission& submission);
  void refuse(Submission& submission, std::string_view code, const std::string& message,
              std::optional<protocol::Shortfall> shortfall = {});
  void record(LogEntry entry);

  Replica& replica_;
  Allowance& allowance_;
  Listed& listed_;
  std::size_t size_limit_;
  std::vector<Submission> submissions_;
  std::vector<Submission> postponed_;
  /// Admitted by the ledger, and to be applied in one transaction.
  Few<Submission*> admitted_;
  std::size_t admitted_bytes_ = 0;
  /// The ledger's size without them.
  std::uint64_t clocks_before_ = 0;
  std::vector<LogEntry> entries_;
  std::vector<Broadcast> broadcasts_;
  bool spoiled_ = false;
};

}  // namespace troupe::server

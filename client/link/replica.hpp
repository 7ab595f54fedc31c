// The client's side of sync, with no socket, disk, clock or thread.
#pragma once

#include <deque>

#include "client/link/confirmed.hpp"
#include "client/link/journal_format.hpp"
#include "client/link/status.hpp"
#include "protocol/message.hpp"

namespace troupe::client {

/// Keeps apart what the server has confirmed, and the entries that it has not. That is what
/// lets it hand a restored server its lost data first, then replay each entry with its label, and tell what "their"
/// value of a key is. The Document that a person edits is made by `build_view`, and follows `Effects::updates`.
class Replica {
 public:
  /// An edit that makes purged records again; see `remake_purged`.
  struct Recovery {
    Bytes update;
    Change change;
  };
  /// What the calls since the last `take_effects` ask of the world.
  struct Effects {
    std::vector<Bytes> messages;
    /// Newly confirmed: for the journal, and for the view.
    std::vector<Bytes> updates;
    /// The project has arrived whole for the first time: journal `state()` instead of `updates`.
    bool became_whole = false;
    /// Entries that are done with, to be journalled after `updates`.
    std::vector<std::uint64_t> settled;
    /// Entries with new content for the journal.
    std::vector<SharedEntry> rewritten;
    /// A file to upload. Answer with `finish_upload`.
    SharedEntry upload;
    std::vector<Conflict> conflicts;
    /// To be journalled before `updates`, shown in the view after them, and added as entries.
    std::vector<Recovery> recoveries;
    /// The server lacked edits that it had once confirmed, so it may lack files too.
    bool server_lost_data = false;
  };

  explicit Replica(const Stored& stored = {});

  void add(SharedEntry entry);

  void connect();
  void disconnect();
  /// Takes the sync messages and receipts, and ignores the rest. After an error the connection must be dropped.
  Result<> receive(const protocol::Message& message);
  /// The server takes no more updates on this connection, and goes on sending the others'.
  void stall() { connection_.stalled = true; }
  bool stalled() const { return connection_.stalled; }
  /// A file that was not stored is asked for again.
  void finish_upload(std::uint64_t number, bool stored);

  Effects take_effects() { return std::exchange(effects_, {}); }

  /// Whether it has the project, from disk or from the server.
  bool whole() const { return whole_; }
  /// Both sides have had the other's step 2, on this connection.
  bool joined() const { return connection_.answered && connection_.synced; }
  /// Whether the server is known to have everything.
  bool settled() const { return entries_.empty() && !connection_.giving_back; }
  /// The edits among the entries, or one if there are only files.
  std::size_t unsent() const { return entries_.empty() ? 0 : std::max<std::size_t>(edits_, 1); }
  bool awaits_file(std::string_view hash) const;
  /// Its number, or zero.
  std::uint64_t last_entry() const { return entries_.empty() ? 0 : entries_.rbegin()->first; }
  /// The records that the entries after this one leave deleted, and that are live in the confirmed project.
  std::vector<RecordId> deleted_after(std::uint64_t number) const;

  /// The confirmed project.
  Result<Bytes> state() {
    begun_.reset();
    return confirmed_.fold();
  }
  const Confirmed& confirmed() const { return confirmed_; }
  /// See `Confirmed::fold_into`.
  std::vector<Bytes> fold_into(ByteView state, std::size_t count) {
    begun_.reset();
    return confirmed_.fold_into(state, count);
  }
  /// Call it once whoever waits has been answered.
  void save_memory() { confirmed_.pack(); }
  /// The confirmed project with the entries on top, under a fresh client id.
  Result<Document> copy_with_entries() const { return copy_up_to(entries_.end(), confirmed_.count()); }
  /// The same, to be edited. Where damage on disk has left an entry with nothing to build on, it and those after it are
  /// made again from their Changes. After an error it is no longer whole, and the next connection fetches it anew.
  Result<Document> build_view();

 private:
  struct Connection {
    bool answered = false;
    bool synced = false;
    bool asked_again = false;
    bool stalled = false;
    /// Our first step 2 held something, and has no receipt yet.
    bool giving_back = false;
    std::uint64_t last_sent = 0;
    std::uint64_t receipts = 0;
    /// The entry behind each message that awaits its receipt, or zero for a step 2.
    std::deque<std::uint64_t> awaited;
  };

  Result<bool> absorb(ByteView update);
  Result<bool> absorb_and_recover(ByteView update);
  Result<> answer(ByteView state_vector);
  Result<> take_step2(ByteView update);
  Result<> take_update(ByteView update);
  Result<> take_receipt(std::uint64_t count);
  void send(const protocol::Message& message) { effects_.messages.push_back(protocol::encode(message)); }
  void send_entries();
  void settle(std::uint64_t number);
  void report_conflicts();
  /// The Document, and the first entry that is not in it.
  using Built = std::pair<Document, Entries::const_iterator>;
  Result<Built> with_entries(Entries::const_iterator end, std::size_t confirmed,
                             std::optional<Document> begun = {}) const;
  Result<Document> copy_up_to(Entries::const_iterator end, std::size_t confirmed) const;
  void remake(const Entry& entry, Document& view);

  Confirmed confirmed_;
  /// Holds the first confirmed update, for the first view to start from.
  std::optional<Document> begun_;
  bool whole_ = false;
  Entries entries_;
  std::size_t edits_ = 0;
  bool uploading_ = false;
  /// Entries wait for the first view, since making it may rewrite them.
  bool has_view_ = false;
  Connection connection_;
  Effects effects_;
};

}  // namespace troupe::client

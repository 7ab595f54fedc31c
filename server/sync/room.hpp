// One loaded project and its clients. It has no sockets, SQL, threads or clock of its own: those are its Host's.
#pragma once

#include "server/cluster/leases.hpp"
#include "server/sync/batch.hpp"
#include "server/sync/join_cache.hpp"
#include "server/sync/pace.hpp"
#include "server/sync/presence.hpp"

namespace troupe::server {

/// Whatever anyone is shown is already stored. One Batch at a time is applied and then stored, and nothing is read from
/// the document between the two. Belongs to one thread at a time.
class Room {
 public:
  /// Each request is answered later, by the Room's function of the matching name.
  class Host {
   public:
    virtual ~Host() = default;
    virtual Time now() const = 0;
    /// At `time` or sooner.
    virtual void wake_by(Time time) = 0;
    virtual void await_beat() = 0;
    /// See `Metronome::count_active`.
    virtual unsigned count_active() = 0;
    /// Of the lease under which it last loaded; `held` if it has not.
    virtual Tenure tenure() const = 0;
    virtual void give_up_lease() = 0;
    /// Takes the lease first.
    virtual void load() = 0;
    /// Tries until it succeeds, or the lease is lost.
    virtual void store(std::vector<LogEntry> entries) = 0;
    virtual void compact() = 0;
    /// The quota of the project's keeper.
    virtual void measure() = 0;
    /// See `store::reserve_room`.
    virtual void reserve(std::int64_t sequence, std::size_t bytes) = 0;
  };
  struct LoadFailure {
    std::string message;
    /// Trying again may help.
    bool passing = false;
  };
  /// Gets the document, or the reason that there is none.
  using Reader = std::move_only_function<void(Result<Document*>)>;

  Room(ProjectId project, const Settings& settings, Host& host);

  std::shared_ptr<Peer> join(Member member, std::shared_ptr<Connection> connection);
  void receive(const std::shared_ptr<Peer>& peer, ByteView message);
  void leave(const std::shared_ptr<Peer>& peer);
  /// False while too much waits to be stored. Connections then stop reading until `resume`.
  bool takes_messages() const { return backlog_ <= settings_.backlog_bytes; }
  /// Whether it starts batches only on the beat. Connections need then be read no sooner, until `resume`.
  bool streams() const { return pace_.streams(); }
  /// See `server::is_crowd`. Connections are resumed when it changes.
  bool is_crowd() const { return pace_.is_crowd(); }

  /// Calls `reader` at a moment when the document holds just what is stored.
  void read(Reader reader);
  void submit(AccountId author, std::unique_ptr<Operation> operation);
  /// Shows an agent that has no socket for a while; see `Presence::show_agent`.
  void show_agent(const Caller& agent, const JsonObject& keys);
  void update_agent(const protocol::AgentId& agent, const JsonObject& keys);
  /// Everyone's presence, as JSON text.
  std::vector<std::string> present() const { return presence_.states(); }
  /// Those that have a socket open, or an agent that is shown.
  std::set<AccountId> accounts() const;
  void announce(const protocol::Notice& notice) const;
  /// Closes or informs the peers of that account and of its agents.
  void revise(const Rights& rights);
  /// Call it when the keeper's room may have changed at a stroke.
  void forget_quota() { allowance_.forget(); }
  /// Closes every peer and drops every agent, as when the project has gone to the trash. What was sent is still stored.
  void dismiss(const std::string& reason);
  /// Stores what has been sent, then closes every peer.
  void stop();
  /// Nothing would be lost or missed if it were dropped now.
  bool finished() const;
  /// Frees the document of a Room that is finished.
  void unload();

  void wake();
  void beat();
  void loaded(std::expected<Replica, LoadFailure> replica);
  void stored();
  /// In place of `stored`: the lease is lost.
  void refused();
  void measured(std::optional<Measure> measure);
  /// Nothing if the database did not answer.
  void reserved(std::optional<Fit> fit);
  /// With the new state's size, if it succeeded.
  void compacted(std::optional<std::size_t> state_bytes);

 private:
  void handle(const std::shared_ptr<Peer>& peer, const protocol::Message& message);
  void take_update(const std::shared_ptr<Peer>& peer, PeerUpdate update);
  void take_edit(const std::shared_ptr<Peer>& peer, const protocol::Edit& edit);
  void enqueue(Submission submission);
  void release(std::size_t weight);

  bool may_show() const { return host_.tenure() == Tenure::held; }
  bool settled() const { return replica_ && !batch_ && may_show(); }
  bool ready_for_batch() const { return !waiting_.empty() && !awaiting_measure_ && !reserving_ && settled(); }
  bool batch_is_due() const { return !streams() || batch_due_ || waiting_operations_ > 0; }
  void keep_pace(Time now, unsigned messages);
  void resume_peers() const;
  void show_presence(Time now);
  void abandon();
  bool awaits_turn() const { return !waiting_.empty() && waiting_.front().awaits_turn(); }
  void start_batch(Time now);
  void put_back(std::vector<Submission> submissions);
  std::vector<Submission> take_for_batch();
  void serve(Peer& peer);
  void serve_all();
  void show_to(Reader& reader);
  /// Not while a Batch is being stored. False if it had to `reload`.
  bool apply_deferred();
  void reload();
  void load_if_needed();
  bool needs_compaction() const;
  void compact_if_needed();
  void tidy(Time now);
  void continue_stopping(Time now);
  void set_database_away(bool away);
  void plan_wake();

  // room_rights.cpp
  void change_role(Peer& peer, protocol::Role role);

  // room_quota.cpp
  void look_for_room(Time now);
  void measure();
  void reserve(std::size_t bytes);

  const ProjectId project_;
  const Settings& settings_;
  Host& host_;

  std::optional<Replica> replica_;
  bool loading_ = false;
  bool load_failed_ = false;
  bool compacting_ = false;
  bool measuring_ = false;
  /// No batch starts until the quota is measured.
  bool awaiting_measure_ = false;
  /// The bytes that the database is being asked to reserve. No batch starts meanwhile.
  std::optional<std::size_t> reserving_;
  /// The database holds a reservation that no stored batch has ended.
  bool holds_reservation_ = false;
  Time next_reservation_;
  Allowance allowance_;
  JoinCache join_cache_;
  Presence presence_;
  std::vector<std::shared_ptr<Peer>> peers_;
  std::vector<Reader> readers_;

  std::vector<Submission> waiting_;
  /// How many of them are operations.
  std::size_t waiting_operations_ = 0;
  /// The one that is being stored.
  std::optional<Batch> batch_;
  /// The weight of both.
  std::size_t backlog_ = 0;
  Listed listed_;
  Time listed_until_;

  Pace pace_;
  /// While it streams: a beat has come since these began to wait.
  bool batch_due_ = false;
  bool presence_due_ = false;
  Time last_presence_;
  Time import_ends_;
  Time next_tidy_;
  Time last_use_;
  /// Since when the backlog has waited with nothing stored.
  Time last_progress_;
  Time last_update_;
  bool database_away_ = false;

  /// When `stop` was called.
  std::optional<Time> stopping_;
  bool closed_to_updates_ = false;
};

}  // namespace troupe::server

// The half of a Session that runs in the background: it joins the Replica to the socket, the disk and the mailbox.
#pragma once

#include <set>

#include "client/link/mailbox.hpp"
#include "client/link/network.hpp"
#include "client/link/replica.hpp"
#include "client/link/session.hpp"
#include "client/link/storage.hpp"
#include "client/link/transfers.hpp"

namespace troupe::client {

/// The public calls are for the Session's thread. The private ones all run on the link's own.
class Link {
 public:
  Link(Session::Options options, Mailbox& mailbox);
  ~Link();

  /// Whether the view that came with `permit` may still be edited.
  bool accepts(std::uint64_t permit);
  /// Runs `add` if so. The view is not withdrawn meanwhile, so whatever it adds is part of any rescue.
  bool submit(std::uint64_t permit, const std::function<void(Storage&, FileCache&)>& add);
  /// For a view that can no longer be trusted.
  void replace_view();
  /// Answers `Mail::state_request` with the whole view, encoded at a moment when all its edits were confirmed.
  void take_state(std::uint64_t request, Bytes state);

  void use_token(std::string token);
  void set_presence(std::string json);
  Transfers& transfers() { return *transfers_; }

 private:
  using State = Status::State;
  using Level = Notice::Level;

  /// Runs `task` on the link's thread, then carries out what it asked for.
  void post(Worker::Task task, Worker::Clock::duration delay = {});
  Storage::Listener storage_listener();
  void carry_out();
  void recover(Replica::Recovery recovery);
  void record(const Replica::Effects& effects);
  void tend_cache();
  void publish(std::optional<Document> view, Replica::Effects& effects);
  Standing standing() const;
  void tell(Level level, std::string message, std::filesystem::path rescued = {});
  void withdraw_view(Worker::Task then);

  // link_opening.cpp
  void claim_account_folder();
  /// Whether the token is that of the account which opened the project, whatever its name is now. Blocks.
  bool is_same_account() const;
  void open_demo();

  // link_quota.cpp
  void on_over_quota(std::string reason);
  void look_for_room();
  void on_room_seen(std::optional<std::int64_t> room);
  void tend_quota();
  void forward_deletions();

  // link_connection.cpp
  void connect();
  void disconnect(State state, std::string reason);
  void reconnect_later();
  void on_closed(std::uint16_t code, const std::string& reason);
  void on_message(ByteView bytes);
  Result<> handle(const protocol::Message& message);
  void on_notice(const protocol::Notice& notice);
  void on_joined();
  void tend_presence();
  void upload(const SharedEntry& entry);
  void on_uploaded(const Entry& entry, const ApiResult<bool>& outcome);
  void on_refused(const std::string& reason);
  void start_afresh();
  void on_access_lost(const std::string& reason);
  bool rescue_work(std::string_view outcome);

  Session::Options options_;
  Mailbox& mailbox_;
  std::mutex permit_mutex_;
  std::uint64_t permit_ = 1;

  Replica replica_;
  Presence presence_;
  PeerChanges peer_changes_;
  std::set<Presence::Time> presence_timers_;
  enum class View { wanted, offered, withdrawn };
  View view_ = View::withdrawn;
  /// Its status holds why there is no connection; `standing()` gives the whole picture.
  Standing facts_;
  Standing published_;
  std::string upload_problem_;
  bool cache_wanted_ = false;
  /// While the Session is asked for its state: how many confirmed updates that is sure to hold.
  std::optional<std::size_t> state_asked_;
  std::uint64_t state_requests_ = 0;
  bool database_away_ = false;
  bool token_replaced_ = false;
  bool rescue_failed_ = false;
  bool access_lost_ = false;
  /// Empty until the server has said.
  std::string account_id_;
  /// The updates of the link's own edits, on their way through the journal.
  std::set<Bytes> recovering_;
  /// The peers of the last socket, who are shown until the next one has said who is there.
  PeerChanges departures_;

  struct Quota {
    /// Set while changes wait for room, through every try.
    std::string reason;
    std::string last_refusal;
    std::optional<protocol::Shortfall> shortfall;
    /// The last entry whose deletions have gone over HTTP, and whether more are on their way.
    std::uint64_t forwarded = 0;
    bool forwarding = false;
    /// The entry of a file that did not fit.
    std::optional<std::uint64_t> upload;
    /// In bytes, at the last look.
    std::optional<std::int64_t> room;
    unsigned looks = 0;
    bool watching = false;
  };
  Quota quota_;

  /// Changes whenever the connection does, so that late events and timers of an earlier one can be told.
  std::uint64_t attempt_ = 0;
  std::optional<Worker::Clock::time_point> joined_at_;
  std::chrono::milliseconds pause_{};

  std::stop_source stop_;
  FileCache files_;
  Worker thread_;
  std::optional<Socket> socket_;
  std::optional<Transfers> transfers_;
  std::optional<Storage> storage_;
};

}  // namespace troupe::client

#include "server/sync/room.hpp"

#include <utility>

#include "core/base/text.hpp"
#include "server/base/long_work.hpp"

namespace troupe::server {
namespace {

using namespace std::chrono_literals;
using protocol::CloseCode;
using protocol::Notice;
namespace refusal = protocol::refusal;

constexpr Duration tidy_interval = 1s;
/// A stream of edits with no Changes is listed once in this time for each author.
constexpr Duration listing_interval = 1s;
constexpr std::size_t batch_weight = 16 * limits::mebibyte;
/// Batches as heavy as this, with no longer pauses, count as one import.
constexpr std::size_t import_weight = std::size_t{256} * 1024;
constexpr Duration import_pause = 250ms;
/// Of a step 1 or a presence message. Read, either takes many times its bytes, and any viewer may send one.
constexpr std::size_t list_bytes = 8 * limits::mebibyte;
/// A stopping Room reads on until its sockets have been quiet this long, to catch the edits already on their way.
constexpr Duration stop_quiet = 100ms;
constexpr Duration stop_longest = 2s;
constexpr Duration stop_poll = 20ms;

}  // namespace

Room::Room(ProjectId project, const Settings& settings, Host& host)
    : project_(std::move(project)), settings_(settings), host_(host), presence_(settings.presence_bytes) {}

std::shared_ptr<Peer> Room::join(Member member, std::shared_ptr<Connection> connection) {
  auto peer = std::make_shared<Peer>(std::move(member), std::move(connection));
  peers_.push_back(peer);
  peer->notify({.type = Notice::Type::welcome, .name = peer->member.caller.name, .role = peer->member.role});
  if (database_away_) peer->notify({.type = Notice::Type::database_away});
  load_if_needed();
  serve(*peer);
  plan_wake();
  return peer;
}

void Room::leave(const std::shared_ptr<Peer>& peer) {
  peer->connection = nullptr;
  std::erase(peers_, peer);
  last_use_ = host_.now();
  presence_.leave(*peer, last_use_);
  plan_wake();
}

void Room::receive(const std::shared_ptr<Peer>& peer, ByteView message) {
  if (!peer->connection) return;
  const LongWork long_work(message.size());
  keep_pace(host_.now(), 1);
  const Result<protocol::Message> decoded = protocol::decode(message);
  if (!decoded) return peer->refuse(refusal::malformed, decoded.error().message);
  const bool is_list =
      std::holds_alternative<protocol::Step1>(*decoded) || std::holds_alternative<protocol::Awareness>(*decoded);
  if (is_list && message.size() > list_bytes) {
    return peer->refuse(refusal::too_large,
                        fmt::format("A step 1 or a presence message may have at most {} bytes.", list_bytes));
  }
  handle(peer, *decoded);
  plan_wake();
}

void Room::handle(const std::shared_ptr<Peer>& peer, const protocol::Message& message) {
  if (const auto* awareness = std::get_if<protocol::Awareness>(&message)) {
    presence_.receive(*peer, awareness->states, host_.now());
  } else if (const auto* update = std::get_if<protocol::Update>(&message)) {
    take_update(peer, {.update = Bytes(update->update)});
  } else if (const auto* edit = std::get_if<protocol::Edit>(&message)) {
    take_edit(peer, *edit);
  } else if (const auto* step2 = std::get_if<protocol::Step2>(&message)) {
    take_update(peer, {.update = Bytes(step2->update), .step2 = true});
  } else if (const auto* step1 = std::get_if<protocol::Step1>(&message)) {
    const auto checked = protocol::decode_state_vector(step1->state_vector);
    if (!checked) return peer->refuse(refusal::malformed, checked.error().message);
    peer->asked = step1->state_vector;
    serve(*peer);
  } else if (std::holds_alternative<protocol::QueryAwareness>(message)) {
    if (may_show()) presence_.send_everyone(*peer);
  } else {
    peer->refuse(refusal::malformed, "Only a server sends this type of message.");
  }
}

void Room::take_edit(const std::shared_ptr<Peer>& peer, const protocol::Edit& edit) {
  // An edit that is not taken is not worth the memory that parsing its Change takes.
  if (peer->refused() || !protocol::can_edit(peer->member.role)) {
    return take_update(peer, {.update = Bytes(edit.update)});
  }
  const Result<Change> change = parse_json(edit.change).and_then(Change::from_json);
  if (!change) return peer->refuse(refusal::malformed, "The edit's Change is malformed: " + change.error().message);
  take_update(peer, {.update = Bytes(edit.update),
                     .label = printable(change->label),
                     .change = std::string(edit.change),
                     .touched = touched_by(*change)});
}

void Room::take_update(const std::shared_ptr<Peer>& peer, PeerUpdate update) {
  if (peer->refused() || closed_to_updates_) return;
  if (update.update.empty()) return peer->refuse(refusal::malformed, "The update is malformed: it has no bytes.");
  if (!protocol::can_edit(peer->member.role)) {
    if (!update.step2) return peer->refuse(refusal::read_only, "You are a viewer of this project, and cannot edit it.");
    // A step 2 repeats every deletion, so even an honest viewer's is not empty.
    update.update = Bytes();
  }
  update.peer = peer;
  update.number = ++peer->received;
  const std::size_t weight = weight_of(update.update.size() + update.change.size());
  enqueue({.author = peer->member.caller.account, .from_peer = std::move(update), .weight = weight});
}

void Room::submit(AccountId author, std::unique_ptr<Operation> operation) {
  if (database_away_) return operation->finish(Operation::Outcome::unavailable, "The database is away. Try again.");
  enqueue({.author = author, .operation = std::move(operation), .weight = weight_of(0)});
  load_if_needed();
  plan_wake();
}

void Room::enqueue(Submission submission) {
  last_update_ = last_use_ = host_.now();
  if (backlog_ == 0) last_progress_ = last_update_;
  backlog_ += submission.weight;
  if (submission.operation) ++waiting_operations_;
  // A beat seldom brings more than one from each.
  if (waiting_.empty() && streams()) waiting_.reserve(std::min(peers_.size(), few));
  waiting_.push_back(std::move(submission));
}

void Room::release(std::size_t weight) {
  const bool was_full = !takes_messages();
  backlog_ -= weight;
  if (was_full && takes_messages()) resume_peers();
}

void Room::keep_pace(Time now, unsigned messages) {
  if (pace_.begins_span(now, settings_.batch_window) && messages > 0) pace_.note_active(host_.count_active());
  const Pace before = pace_;
  pace_.count(messages, peers_.size());
  if (before.streams() && (!streams() || before.is_crowd() != is_crowd())) resume_peers();
}

void Room::resume_peers() const {
  for (const auto& peer : peers_) {
    if (peer->connection) peer->connection->resume();
  }
}

void Room::read(Reader reader) {
  last_use_ = host_.now();
  if (database_away_) return reader(fail("The database is away. Try again."));
  if (settled() && apply_deferred()) return show_to(reader);
  readers_.push_back(std::move(reader));
  load_if_needed();
  plan_wake();
}

void Room::show_to(Reader& reader) {
  const LongWork long_work(replica_->bytes());
  reader(&replica_->document);
}

void Room::show_agent(const Caller& agent, const JsonObject& keys) {
  presence_.show_agent(agent, keys, host_.now() + settings_.agent_presence, host_.now());
  plan_wake();
}

void Room::update_agent(const protocol::AgentId& agent, const JsonObject& keys) {
  presence_.update_agent(agent, keys);
  plan_wake();
}

void Room::announce(const Notice& notice) const {
  for (const auto& peer : peers_) peer->notify(notice);
}

void Room::put_back(std::vector<Submission> submissions) {
  if (submissions.empty()) return;
  for (const Submission& submission : submissions) {
    if (submission.operation) ++waiting_operations_;
  }
  waiting_.insert_range(waiting_.begin(), submissions | std::views::as_rvalue);
}

std::vector<Submission> Room::take_for_batch() {
  std::vector<Submission> taken = std::exchange(waiting_, {});
  auto end = taken.begin();
  for (std::size_t weight = 0; end != taken.end() && weight < batch_weight; ++end) {
    weight += end->weight;
    if (end->operation) --waiting_operations_;
  }
  waiting_.assign(std::move_iterator(end), std::move_iterator(taken.end()));
  taken.erase(end, taken.end());
  return taken;
}

void Room::start_batch(Time now) {
  if (awaits_turn()) return reserve(waiting_.front().large_bytes);
  if (!waiting_.front().turn && allowance_.must_measure(backlog_, waiting_operations_ > 0, now)) {
    awaiting_measure_ = true;
    return measure();
  }
  allowance_.used();
  // How long an operation takes is not known before.
  const LongWork long_work(waiting_operations_ > 0 ? LongWork::unknown : backlog_);
  batch_due_ = false;
  if (!streams() || now >= listed_until_) listed_.clear();
  listed_until_ = next_multiple(now, listing_interval);

  batch_.emplace(*replica_, allowance_, listed_, take_for_batch(), settings_.document_bytes);
  if (batch_->spoiled()) {
    put_back(batch_->take_submissions());
    batch_.reset();
    return reload();
  }
  put_back(batch_->take_postponed());
  std::vector<LogEntry> entries = batch_->take_entries();
  if (entries.empty()) return stored();
  holds_reservation_ = false;
  last_progress_ = host_.now();
  host_.store(std::move(entries));
}

void Room::stored() {
  last_progress_ = last_use_ = host_.now();
  set_database_away(false);
  batch_->deliver(peers_);
  std::size_t weight = 0;
  for (const Submission& submission : batch_->submissions()) weight += submission.weight;
  batch_.reset();
  if (weight > import_weight) import_ends_ = last_use_ + import_pause;
  if (presence_due_) show_presence(last_use_);
  serve_all();
  release(weight);
  if (allowance_.due(last_use_) && !stopping_) measure();
  compact_if_needed();
  plan_wake();
}

void Room::refused() {
  for (const Submission& submission : batch_->take_submissions()) {
    release(submission.weight);
    if (!submission.operation) continue;
    // An earlier attempt, whose answer never came, may have stored it.
    submission.operation->finish(Operation::Outcome::unavailable,
                                 "The project moved to another server meanwhile. Look whether the edit was made.");
  }
  batch_.reset();
  abandon();
  plan_wake();
}

void Room::abandon() {
  const std::string reason = "This project has moved to another server, or this one has lost its database. Try again.";
  for (const auto& peer : peers_) peer->close(CloseCode::try_later, reason);
  for (Reader& reader : std::exchange(readers_, {})) reader(fail("{}", reason));
  waiting_operations_ = 0;
  for (Submission& submission : std::exchange(waiting_, {})) {
    if (submission.operation) submission.operation->finish(Operation::Outcome::unavailable, reason);
    release(submission.weight);
  }
  // Whether that one is stored is for the database to say.
  if (batch_ || reserving_) return;
  replica_.reset();
  join_cache_ = {};
  listed_.clear();
  holds_reservation_ = false;
  host_.give_up_lease();
}

void Room::serve(Peer& peer) {
  if (!peer.connection || (!peer.owed_step1 && peer.greeted && !peer.asked) || !settled()) return;
  if (!apply_deferred()) return;
  if (std::exchange(peer.owed_step1, false)) peer.send(protocol::Step1{replica_->document.state_vector()});
  if (!std::exchange(peer.greeted, true)) presence_.send_everyone(peer);
  if (!peer.asked) return;
  join_cache_.answer(peer, *replica_, *std::exchange(peer.asked, std::nullopt));
  peer.synced = true;
}

void Room::serve_all() {
  if (!settled()) return;
  for (const auto& peer : peers_) serve(*peer);
  if (readers_.empty() || !settled() || !apply_deferred()) return;
  for (Reader& reader : std::exchange(readers_, {})) show_to(reader);
}

bool Room::apply_deferred() {
  if (replica_->apply_deferred()) return true;
  reload();
  return false;
}

void Room::reload() {
  replica_.reset();
  listed_.clear();
  load_if_needed();
}

void Room::load_if_needed() {
  if (replica_ || loading_) return;
  const bool has_peers = std::ranges::any_of(peers_, [](const auto& peer) { return peer->connection != nullptr; });
  if (!has_peers && readers_.empty() && waiting_.empty()) return;
  loading_ = true;
  host_.load();
}

void Room::loaded(std::expected<Replica, LoadFailure> replica) {
  loading_ = false;
  load_failed_ = !replica;
  if (replica) {
    replica_ = std::move(*replica);
    set_database_away(false);
    serve_all();
    compact_if_needed();
    return plan_wake();
  }
  const LoadFailure& failure = replica.error();
  for (Reader& reader : std::exchange(readers_, {})) reader(fail("{}", failure.message));
  waiting_operations_ = 0;
  // After a passing failure, peers and their updates wait for the next try.
  for (Submission& submission : std::exchange(waiting_, {})) {
    if (submission.operation) submission.operation->finish(Operation::Outcome::unavailable, failure.message);
    if (submission.operation || !failure.passing) {
      release(submission.weight);
    } else {
      waiting_.push_back(std::move(submission));
    }
  }
  if (failure.passing) return;
  for (const auto& peer : peers_) peer->close(CloseCode::try_later, failure.message);
}

bool Room::needs_compaction() const {
  // Waiting until the log outweighs the state keeps the work of all compactions in proportion to the edits.
  return replica_ && !stopping_ && replica_->log_weight >= std::max(settings_.compact_bytes, replica_->state_bytes);
}

void Room::compact_if_needed() {
  if (compacting_ || !needs_compaction()) return;
  // An import would be compacted each time that it had doubled, on a second core, and slow the other projects' commits.
  if (host_.now() < import_ends_ && replica_->log_weight < settings_.document_bytes) return;
  compacting_ = true;
  replica_->log_weight = 0;
  host_.compact();
}

void Room::compacted(std::optional<std::size_t> state_bytes) {
  compacting_ = false;
  if (replica_ && state_bytes) replica_->state_bytes = *state_bytes;
  if (settled()) compact_if_needed();
}

void Room::set_database_away(bool away) {
  if (std::exchange(database_away_, away) == away) return;
  announce({.type = away ? Notice::Type::database_away : Notice::Type::database_back});
}

void Room::tidy(Time now) {
  // Away from the default beat. On another, a batch is sometimes being stored, and the next tidying makes up for it.
  const Duration lead = settings_.batch_window / 4;
  next_tidy_ = next_multiple(now + lead, tidy_interval) - lead;
  keep_pace(now, 0);
  serve_all();
  // While sockets are not read, their clients cannot renew their states.
  if (takes_messages()) presence_.expire(now);
  for (const auto& peer : peers_) {
    const Caller& caller = peer->member.caller;
    if (caller.expired())
      peer->close(CloseCode::bad_token, caller.agent ? "This agent's token has expired." : "This token has expired.");
  }
  look_for_room(now);
  if (replica_ && !batch_ && apply_deferred()) compact_if_needed();
  load_if_needed();
  const bool stalled = backlog_ > 0 && now - last_progress_ > settings_.away_after &&
                       (batch_ || load_failed_ || awaiting_measure_ || awaits_turn() || !may_show());
  set_database_away(stalled || (load_failed_ && !peers_.empty()));
  if (!database_away_) return;
  for (Reader& reader : std::exchange(readers_, {})) reader(fail("The database is away. Try again."));
}

void Room::stop() {
  if (!stopping_) stopping_ = last_update_ = host_.now();
  plan_wake();
}

void Room::continue_stopping(Time now) {
  if (now - last_update_ >= stop_quiet || now - *stopping_ >= stop_longest) closed_to_updates_ = true;
  if (!closed_to_updates_ || backlog_ > 0) return;
  for (const auto& peer : peers_) peer->close(CloseCode::shutting_down, "The server is stopping.");
}

bool Room::finished() const {
  const bool idle = peers_.empty() && readers_.empty() && backlog_ == 0 && !loading_ && !measuring_ && !reserving_;
  const bool unused = !presence_.has_agents() && (!replica_ || host_.now() - last_use_ >= settings_.unload_after);
  return idle && (stopping_ || (unused && !compacting_ && !needs_compaction()));
}

void Room::unload() {
  const LongWork long_work(replica_ ? replica_->bytes() : 0);
  replica_.reset();
  join_cache_ = {};
}

void Room::show_presence(Time now) {
  presence_due_ = false;
  if (!presence_.changed() || !may_show()) return;
  last_presence_ = now;
  presence_.broadcast(peers_);
}

void Room::beat() {
  // Presence waits for the batch, to share its sends, but for no longer than a beat.
  if (presence_due_) show_presence(host_.now());
  batch_due_ = !waiting_.empty();
  presence_due_ = presence_.changed();
  wake();
}

void Room::wake() {
  const Time now = host_.now();
  if (host_.tenure() == Tenure::lost) abandon();
  if (batch_is_due() && now >= next_reservation_ && ready_for_batch()) start_batch(now);
  // Its edit came to nothing, and no other is there to end it.
  if (holds_reservation_ && waiting_.empty() && settled()) reserve(0);
  if (now >= next_tidy_) tidy(now);
  if (streams() ? presence_due_ && !batch_ : now >= last_presence_ + settings_.batch_window) show_presence(now);
  if (stopping_) continue_stopping(now);
  plan_wake();
}

void Room::plan_wake() {
  Time next = next_tidy_;
  if (batch_is_due() && ready_for_batch()) next = std::min(next, next_reservation_);
  const bool has_presence = presence_.changed() && may_show();
  if (has_presence && !streams()) next = std::min(next, last_presence_ + settings_.batch_window);
  if (streams() && (has_presence || (!waiting_.empty() && !batch_due_))) host_.await_beat();
  if (stopping_) next = std::min(next, host_.now() + stop_poll);
  host_.wake_by(next);
}

}  // namespace troupe::server

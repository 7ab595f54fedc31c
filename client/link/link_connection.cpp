// The part of Link that keeps a connection, and deals with what the server says.
#include <random>

#include "client/link/link.hpp"
#include "client/link/rescue.hpp"
#include "core/base/text.hpp"

namespace troupe::client {
namespace {

using namespace std::chrono_literals;
using protocol::CloseCode;

constexpr std::chrono::milliseconds first_pause = 100ms;
constexpr std::chrono::milliseconds longest_pause = 2s;

}  // namespace

void Link::connect() {
  const auto attempt = ++attempt_;
  const auto received = [this, attempt](Bytes message) {
    post([this, attempt, message = std::move(message)] {
      if (attempt == attempt_) on_message(message);
    });
  };
  const auto closed = [this, attempt](std::uint16_t code, std::string reason) {
    post([this, attempt, code, reason = std::move(reason)] {
      if (attempt == attempt_) on_closed(code, reason);
    });
  };
  socket_.emplace(options_.login, fmt::format("/sync/{}?troupe=1", path_segment(options_.project.text())),
                  options_.silence, Socket::Listener{received, closed});
  replica_.connect();
}

void Link::disconnect(State state, std::string reason) {
  ++attempt_;
  socket_.reset();
  replica_.disconnect();
  transfers_->set_login(std::nullopt);
  departures_.merge(presence_.disconnect());
  for (const auto& [client, gone] : std::exchange(departures_, {})) peer_changes_[client] = gone;
  quota_.reason.clear();
  database_away_ = false;
  facts_.status.state = state;
  facts_.status.reason = std::move(reason);
  // A connection that fails at once must not bring the short pauses back.
  if (joined_at_ && Worker::Clock::now() - *joined_at_ > longest_pause) pause_ = {};
  joined_at_.reset();
}

void Link::reconnect_later() {
  pause_ = std::clamp(pause_ * 2, first_pause, longest_pause);
  // By chance, so that a server that comes back is not met by every editor at once.
  std::random_device chance;
  const auto pause = pause_ * std::uniform_int_distribution(50, 100)(chance) / 100;
  post(
      [this, attempt = attempt_] {
        if (attempt == attempt_) connect();
      },
      facts_.status.state == State::refused ? pause * 5 : pause);
}

void Link::on_closed(std::uint16_t code, const std::string& reason) {
  if (code == std::to_underlying(CloseCode::bad_token)) {
    tell(Level::warning, reason + " Your changes are kept.");
    return disconnect(State::signed_out, reason);
  }
  if (code == std::to_underlying(CloseCode::no_access)) return on_access_lost(reason);
  if (protocol::is_final(code)) return on_refused(reason);
  if (code == std::to_underlying(CloseCode::rejoin)) {
    disconnect(State::connecting, "");
  } else {
    if (joined_at_ || facts_.status.state == State::connecting) tell(Level::warning, reason);
    disconnect(State::offline, reason);
  }
  reconnect_later();
}

void Link::on_message(ByteView bytes) {
  const auto handled = protocol::decode(bytes).and_then([this](const auto& message) { return handle(message); });
  if (!handled) return on_closed(0, "The server sent something that cannot be used. " + handled.error().message);
  if (replica_.joined() && !joined_at_) on_joined();
}

Result<> Link::handle(const protocol::Message& message) {
  if (const auto* notice = std::get_if<protocol::Notice>(&message)) {
    on_notice(*notice);
    return {};
  }
  if (const auto* awareness = std::get_if<protocol::Awareness>(&message)) {
    auto changes = presence_.receive(awareness->states, Worker::Clock::now());
    TROUPE_TRY(changes);
    for (auto& [client, peer] : *changes) {
      departures_.erase(client);
      peer_changes_[client] = std::move(peer);
    }
    return {};
  }
  return replica_.receive(message);
}

void Link::on_notice(const protocol::Notice& notice) {
  using enum protocol::Notice::Type;
  switch (notice.type) {
    case welcome:
      if (token_replaced_ && !facts_.account.empty() && lowered(notice.name) != lowered(facts_.account) &&
          !is_same_account()) {
        return disconnect(State::signed_out, fmt::format("This project is open as {}, not as {}.",
                                                         in_quotes(facts_.account), in_quotes(notice.name)));
      }
      token_replaced_ = access_lost_ = false;
      facts_.account = notice.name;
      break;
    case role:
      tell(Level::info, fmt::format("Your role in this project is now {}.", protocol::name_of(notice.role)));
      break;
    case database_away:
      if (std::exchange(database_away_, true)) return;
      return tell(Level::warning, "The server's database is away. Changes are kept until it is back.");
    case database_back:
      if (std::exchange(database_away_, false)) tell(Level::info, "The server's database is back.");
      return;
    case refusal:
      if (notice.code != protocol::refusal::over_quota) return on_refused(printable(notice.message, 1000));
      replica_.stall();
      quota_.shortfall = notice.shortfall;
      return on_over_quota(printable(notice.message, 1000));
    case proposals:
      return mailbox_.put([](Mail& mail) { mail.proposals = true; });
    case unknown:
      return;
  }
  facts_.role = notice.role;
  storage_->record([latest = notice.role](Journal& journal) { journal.set_role(latest); });
}

void Link::on_joined() {
  joined_at_ = Worker::Clock::now();
  for (const auto& [client, gone] : std::exchange(departures_, {})) peer_changes_[client] = gone;
  if (account_id_.empty() && !options_.folder.empty()) claim_account_folder();
  transfers_->set_login(options_.login);
  mailbox_.put([](Mail& mail) { mail.proposals = true; });
  if (facts_.status.state == State::offline) tell(Level::info, "Connected to the server.");
}

void Link::tend_presence() {
  if (!replica_.joined()) return;
  const auto now = Worker::Clock::now();
  if (auto message = presence_.take_message(now); message && options_.visible)
    socket_->send_latest(*std::move(message));
  for (const auto& [client, gone] : presence_.expire(now)) peer_changes_[client] = gone;

  const auto due = presence_.next_due();
  if (presence_timers_.empty() || due < *presence_timers_.begin()) {
    presence_timers_.insert(due);
    post([this, due] { presence_timers_.erase(due); }, due - now);
  }
}

void Link::upload(const SharedEntry& entry) {
  transfers_->upload(options_.login, entry->file, [this, entry](ApiResult<bool> outcome) {
    post([this, entry, outcome = std::move(outcome)] { on_uploaded(*entry, outcome); });
  });
}

void Link::on_uploaded(const Entry& entry, const ApiResult<bool>& outcome) {
  if (!replica_.awaits_file(entry.file)) return;  // It was rescued meanwhile.
  upload_problem_.clear();
  if (outcome) {
    if (!*outcome) {
      tell(Level::error,
           fmt::format("The file {} has gone from this computer before it was uploaded. Add it again.", entry.file));
    }
    replica_.finish_upload(entry.number, true);
    if (!replica_.awaits_file(entry.file)) files_.release(entry.file);
    return;
  }
  const ApiError& error = outcome.error();
  if (error.over_quota) {
    quota_.upload = entry.number;
    quota_.shortfall = error.over_quota;
    return on_over_quota(error.message);
  }
  // A lost token or membership closes the socket too, and is dealt with there.
  if (error.cause == ApiError::Cause::refused && error.status != 404 && socket_) {
    on_refused(error.message);
    return replica_.finish_upload(entry.number, false);
  }
  upload_problem_ = error.message;
  post([this, number = entry.number] { replica_.finish_upload(number, false); }, 1s);
}

void Link::on_refused(const std::string& reason) {
  const bool repeated = !joined_at_ && facts_.status.state == State::refused;
  const bool has_work = !replica_.settled();
  disconnect(State::refused, reason);
  if (options_.folder.empty()) return tell(Level::error, reason);
  if (has_work && replica_.whole()) return withdraw_view([this] { start_afresh(); });
  if (!repeated) tell(Level::error, reason);
  reconnect_later();
}

void Link::start_afresh() {
  if (!rescue_work("The project is being loaded again, without the changes that the server did not take.")) {
    return post([this] { start_afresh(); }, 5s);
  }
  replica_ = Replica();
  upload_problem_.clear();
  quota_.upload.reset();
  storage_->record([](Journal& journal) {
    std::ignore = journal.clear();  // If the entries stay, they are refused and rescued again.
  });
  view_ = View::wanted;
  connect();
}

/// There is nothing to join afresh, so the journal stays, and goes to the server if the account is let in again.
void Link::on_access_lost(const std::string& reason) {
  // The first reason stays: later tries are told only that there is no such project.
  const bool repeated = std::exchange(access_lost_, true) && facts_.status.state == State::refused;
  disconnect(State::refused, repeated ? facts_.status.reason : reason);
  facts_.role = protocol::Role::viewer;
  storage_->record([](Journal& journal) { journal.set_role(protocol::Role::viewer); });
  reconnect_later();
  if (repeated) return;
  if (options_.folder.empty() || !replica_.whole() || replica_.settled()) return tell(Level::error, reason);
  rescue_work("Your changes are also kept, and are sent once you can open the project again.");
}

bool Link::rescue_work(std::string_view outcome) {
  const auto& reason = facts_.status.reason;
  const auto folder = replica_.copy_with_entries().and_then(
      [&](Document&& mine) { return rescue(mine.model(), files_, options_.folder, options_.project); });
  if (folder) {
    tell(Level::error, fmt::format("{} Your version is saved in {}. {}", reason, folder->string(), outcome), *folder);
  } else if (!rescue_failed_) {
    tell(Level::error, fmt::format("{} Your version stays in the journal. {}", reason, folder.error().message));
  }
  rescue_failed_ = !folder;
  return folder.has_value();
}

}  // namespace troupe::client

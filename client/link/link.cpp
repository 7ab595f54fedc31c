#include "client/link/link.hpp"

#include <random>

#include "client/link/folder_name.hpp"
#include "client/link/renamed_account.hpp"

namespace troupe::client {
namespace {

std::filesystem::path project_folder(const Session::Options& options, std::string_view inner) {
  if (options.folder.empty()) return {};
  return options.folder / "projects" / folder_name(options.project.text()) / inner;
}

Session::Options without_guests_folder(Session::Options options) {
  if (options.login.guest) options.folder.clear();
  return options;
}

}  // namespace

Link::Link(Session::Options options, Mailbox& mailbox)
    : options_(without_guests_folder(std::move(options))),
      mailbox_(mailbox),
      presence_(std::random_device()()),
      facts_{.account = options_.login.account},
      published_(facts_),
      files_(project_folder(options_, "files")) {
  transfers_.emplace(files_, options_.project, [this](const std::string& hash, std::shared_ptr<const Bytes> bytes) {
    mailbox_.put([&](Mail& mail) { mail.files[hash] = std::move(bytes); });
  });
  storage_.emplace(files_, storage_listener());
  thread_.post([this] {
    if (!options_.folder.empty() && has_claimed_neighbours(options_.folder)) claim_account_folder();
    storage_->open(project_folder(options_, "journals"));
  });
}

/// The link's own thread goes first, since it uses all the rest.
Link::~Link() {
  stop_.request_stop();
  thread_.stop();
}

Storage::Listener Link::storage_listener() {
  const auto opened = [this](const Stored& stored, const std::vector<std::string>& warnings) {
    for (const auto& warning : warnings) tell(Level::warning, warning);
    facts_.role = stored.role.value_or(protocol::Role::editor);
    replica_ = Replica(stored);
    view_ = View::wanted;
    options_.login.guest ? open_demo() : connect();
  };
  const auto journalled = [this](SharedEntry entry) {
    if (options_.login.guest) return;
    if (recovering_.erase(entry->update) == 0) {
      ++(entry->is_file() ? facts_.files_seen : facts_.edits_seen);
    } else if (view_ == View::offered) {
      mailbox_.put([&](Mail& mail) { mail.updates.push_back(entry->update); });
    }
    replica_.add(std::move(entry));
  };
  const auto troubled = [this](const std::string& problem) {
    facts_.status.disk_problem = problem;
    if (problem.empty()) return tell(Level::info, "Changes are being kept on this computer again.");
    tell(Level::error, problem + " Until that is fixed, changes that the server has not stored are lost on closing.");
  };
  return {
      .opened =
          [this, opened](Stored stored, std::vector<std::string> warnings) {
            // As a temporary, what was stored is freed before the view is built.
            post([opened, stored = std::move(stored), warnings = std::move(warnings)]() mutable {
              opened(std::exchange(stored, {}), warnings);
            });
          },
      .journalled = [this, journalled](SharedEntry entry) { post(std::bind_front(journalled, std::move(entry))); },
      .wants_cache = [this] { post([this] { cache_wanted_ = true; }); },
      .problem = [this, troubled](std::string problem) { post(std::bind_front(troubled, std::move(problem))); },
  };
}

bool Link::accepts(std::uint64_t permit) {
  const std::scoped_lock lock(permit_mutex_);
  return permit == permit_;
}

bool Link::submit(std::uint64_t permit, const std::function<void(Storage&, FileCache&)>& add) {
  const std::scoped_lock lock(permit_mutex_);
  if (permit != permit_) return false;
  add(*storage_, files_);
  return true;
}

void Link::replace_view() {
  post([this] {
    if (view_ == View::offered) withdraw_view([this] { view_ = View::wanted; });
  });
}

void Link::use_token(std::string token) {
  post([this, token = std::move(token)] {
    if (options_.login.guest) return;
    options_.login.token = token;
    token_replaced_ = true;
    if (view_ == View::withdrawn && !socket_) return;  // It connects by itself once it is ready to.
    disconnect(State::connecting, "");
    connect();
  });
}

void Link::set_presence(std::string json) {
  post([this, json = std::move(json)]() mutable { presence_.set(std::move(json)); });
}

void Link::post(Worker::Task task, Worker::Clock::duration delay) {
  Worker::Task whole = [this, task = std::move(task)]() mutable {
    task();
    carry_out();
  };
  delay == delay.zero() ? thread_.post(std::move(whole)) : thread_.post_after(delay, std::move(whole));
}

void Link::carry_out() {
  std::optional<Document> view;
  if (view_ == View::wanted && replica_.whole()) {
    Result<Document> built = replica_.build_view();
    if (built) {
      view = *std::move(built);
      view_ = View::offered;
    } else {
      on_closed(0, "This copy of the project is damaged, and is fetched again. " + built.error().message);
    }
  }
  auto effects = replica_.take_effects();
  for (auto& recovery : effects.recoveries) recover(std::move(recovery));
  record(effects);
  if (socket_) {
    for (auto& message : effects.messages) socket_->send(std::move(message));
  }
  if (effects.upload) upload(effects.upload);
  if (effects.server_lost_data) {
    tell(Level::warning, "The server has lost changes that it had stored. This editor sends those that it has.");
    transfers_->give_back();
  }
  tend_presence();
  tend_quota();
  if (view || view_ != View::offered) effects.updates.clear();
  publish(std::move(view), effects);
  tend_cache();
  replica_.save_memory();
}

void Link::recover(Replica::Recovery recovery) {
  tell(Level::warning,
       "Records that you had changed were deleted for good meanwhile, so they are made again. Look for objects under "
       "\"Lost and found\".");
  recovering_.insert(recovery.update);
  storage_->add_edit(std::move(recovery.update), recovery.change);
}

/// Before the Session hears of an update, so that the journal has it ahead of any edit that builds on it.
void Link::record(const Replica::Effects& effects) {
  if (options_.folder.empty()) return;
  if (effects.became_whole) {
    if (Result<Bytes> state = replica_.state())
      storage_->record([state = *std::move(state)](Journal& journal) { journal.add_state(state); });
  } else if (replica_.whole() && !effects.updates.empty()) {
    storage_->record([updates = effects.updates](Journal& journal) {
      for (const auto& update : updates) journal.add_update(update);
    });
  }
  if (!effects.settled.empty() || !effects.rewritten.empty()) {
    storage_->record([settled = effects.settled, rewritten = effects.rewritten](Journal& journal) {
      for (const auto& entry : rewritten) journal.add_entry(entry);
      for (const auto number : settled) journal.settle(number);
    });
  }
}

/// Folding a large project would hold it twice, so its state is taken from the view. Not while the server takes no
/// edits, though, since the view then stays ahead for as long as that lasts.
void Link::tend_cache() {
  if (!replica_.whole() || !cache_wanted_) return;
  if (view_ == View::offered && !replica_.stalled() && !replica_.confirmed().folds_cheaply()) {
    if (state_asked_) return;
    state_asked_ = replica_.confirmed().count();
    return mailbox_.put([this](Mail& mail) { mail.state_request = ++state_requests_; });
  }
  state_asked_.reset();
  Result<Bytes> state = replica_.state();
  cache_wanted_ = !state;
  if (state) storage_->replace_cache(*std::move(state));
}

void Link::take_state(std::uint64_t request, Bytes state) {
  post([this, request, state = std::move(state)]() mutable {
    if (!state_asked_ || request != state_requests_) return;
    std::vector<Bytes> later = replica_.fold_into(state, *std::exchange(state_asked_, std::nullopt));
    cache_wanted_ = false;
    storage_->replace_cache(std::move(state), std::move(later));
  });
}

void Link::publish(std::optional<Document> view, Replica::Effects& effects) {
  const Standing now = standing();
  if (!view && effects.updates.empty() && effects.conflicts.empty() && peer_changes_.empty() && now == published_) {
    return;
  }
  mailbox_.put([&](Mail& mail) {
    if (view) {
      mail.view = std::move(view);
      mail.permit = permit_;
      mail.updates.clear();
    }
    std::ranges::move(effects.updates, back_inserter(mail.updates));
    std::ranges::move(effects.conflicts, back_inserter(mail.conflicts));
    for (auto& [client, peer] : peer_changes_) mail.peers[client] = std::move(peer);
    mail.standing = now;
  });
  peer_changes_.clear();
  published_ = now;
}

Standing Link::standing() const {
  Standing now = facts_;
  Status& status = now.status;
  status.unsent = replica_.unsent() + recovering_.size();
  if (database_away_) {
    status.state = State::database_away;
    status.reason.clear();
  } else if (replica_.joined() && !quota_.reason.empty()) {
    status.state = State::over_quota;
    status.reason = quota_.reason;
  } else if (replica_.joined()) {
    status.state = !upload_problem_.empty() ? State::offline : replica_.settled() ? State::saved : State::saving;
    status.reason = upload_problem_;
  }
  if (status.state == State::over_quota) status.shortfall = quota_.shortfall;
  if (status.state == State::saved && status.unsent != 0) status.state = State::saving;
  return now;
}

void Link::tell(Level level, std::string message, std::filesystem::path rescued) {
  mailbox_.put([&](Mail& mail) { mail.notices.push_back({level, std::move(message), std::move(rescued)}); });
}

/// Stops the Session from editing, and runs `then` once the Replica has every entry that was accepted.
void Link::withdraw_view(Worker::Task then) {
  view_ = View::withdrawn;
  state_asked_.reset();
  const std::scoped_lock lock(permit_mutex_);
  ++permit_;
  storage_->after_entries([this, then = std::move(then)]() mutable { post(std::move(then)); });
}

}  // namespace troupe::client

#include "server/sync/rooms.hpp"

#include <future>

#include "server/base/errand.hpp"
#include "server/base/log.hpp"
#include "server/base/long_work.hpp"
#include "server/base/prefetch.hpp"
#include "server/store/usage.hpp"
#include "server/sync/venue.hpp"

namespace troupe::server {

/// Gives one Room its strand, its timer, its beat, its lease and its database.
class Rooms::Site final : public Room::Host, public Metronome::Follower, public std::enable_shared_from_this<Site> {
 public:
  Site(Rooms& rooms, const ProjectId& project)
      : rooms_(rooms),
        parts_(rooms.parts_),
        project_(project),
        strand_(asio::make_strand(parts_.network.context())),
        timer_(strand_),
        room_(project, parts_.settings, *this) {}

  template <class Action>
  auto turn(Action action) {
    return [self = shared_from_this(), action = std::move(action)]() mutable {
      self->outlet_->flush_after([&] { action(self->room_); });
    };
  }

  template <class Action>
  void post(Action action) {
    asio::post(strand_, turn(std::move(action)));
  }

  /// Called under the lock of Rooms, so that the Room cannot go between being found and being visited.
  void visit(Visitor visitor) {
    ++expected_visits_;
    post([this, visitor = std::move(visitor)](Room& room) mutable {
      --expected_visits_;
      if (alarm_ == Time::max()) wake_by(now());
      visitor(std::shared_ptr<Room>(shared_from_this(), &room), {strand_, outlet_, weak_from_this()});
    });
  }

  Time now() const override { return Clock::now(); }

  void wake_by(Time time) override {
    if (gone_ || wake_posted_ || reading_ || time >= alarm_) return;
    if (time <= now()) {
      // Posted, so that messages which have already been read join the same batch.
      wake_posted_ = true;
      return post([this](Room& /*room*/) {
        wake_posted_ = false;
        wake();
      });
    }
    alarm_ = time;
    timer_.expires_at(time);
    timer_.async_wait([self = shared_from_this()](boost::system::error_code cancelled) {
      if (cancelled) return;
      self->alarm_ = Time::max();
      self->outlet_->flush_after([&] { self->wake(); });
    });
  }

  void await_beat() override {
    if (!reading_ && !awaits_beat_.exchange(true)) metronome().call(shared_from_this());
  }

  Metronome& metronome() override { return room_.is_crowd() ? *rooms_.crowd_metronome_ : *rooms_.metronome_; }

  void on_beat(Metronome::Readers ready, std::shared_ptr<const void> gathering) override {
    prefetch(this, sizeof *this);
    for (const auto& watched : ready) prefetch(watched.lock().get(), socket_bytes);
    awaits_beat_ = false;
    // A Room that is still at work would hold up every commit for as long as a gathering may last.
    if (unanswered_beats_++ > 0) gathering = nullptr;
    auto beat = turn([this, ready = std::move(ready), gathering = std::move(gathering)](Room& room) mutable {
      reading_ = true;
      for (const auto& watched : ready) {
        if (const auto reader = watched.lock()) reader->read_on_beat();
      }
      reading_ = false;
      if (!gone_) room.beat();
      gathering = nullptr;
      --unanswered_beats_;
    });
    errand::dispatch(strand_, std::move(beat));
  }

  unsigned count_active() override { return rooms_.metronome_->count_active(now()); }

  Tenure tenure() const override { return lease_ ? parts_.leases.tenure(*lease_, now()) : Tenure::held; }
  void give_up_lease() override { lease_ = nullptr; }

  void load() override {
    last_write_.reset();
    parts_.loading.post([self = shared_from_this()] {
      std::shared_ptr<Lease> lease;
      auto replica = self->read_replica(lease);
      self->post([self, lease = std::move(lease), replica = std::move(replica)](Room& room) mutable {
        // Its peers have what was there under the lease before. If that is lost, they must join again.
        if (!self->lease_) self->lease_ = std::move(lease);
        room.loaded(std::move(replica));
      });
    });
  }

  void store(std::vector<LogEntry> entries) override {
    LogWrite write{project_, lease_->epoch, std::move(entries), last_write_};
    last_write_ = now();
    const auto dispatch = room_.is_crowd() ? errand::dispatch_apart : errand::dispatch;
    LogWriter::Answer answer = [self = shared_from_this(), dispatch](bool stored) {
      dispatch(self->strand_, self->turn([self, stored](Room& room) {
        if (stored) return room.stored();
        self->last_write_.reset();
        self->parts_.leases.lose(self->project_, *self->lease_);
        room.refused();
      }));
    };
    LogWriter& writer = parts_.log_writer;
    if (room_.streams() && writer.is_gathering()) return writer.append_gathered(std::move(write), std::move(answer));
    const auto flow = room_.streams() ? LogWriter::Flow::streaming : LogWriter::Flow::lone;
    errand::defer(parts_.network.context(),
                  [&writer, flow, write = std::move(write), answer = std::move(answer)]() mutable {
                    writer.append(flow, std::move(write), std::move(answer));
                  });
  }

  void compact() override {
    parts_.compacting.post([self = shared_from_this()] {
      self->post([state_bytes = self->compact_now()](Room& room) { room.compacted(state_bytes); });
    });
  }

  void measure() override {
    rooms_.quotas_.measure(project_, [self = shared_from_this()](std::optional<Measure> measure) {
      self->post([measure = std::move(measure)](Room& room) mutable { room.measured(std::move(measure)); });
    });
  }

  void reserve(std::int64_t sequence, std::size_t bytes) override {
    parts_.querying.post([self = shared_from_this(), sequence, bytes] {
      self->post([fit = self->reserve_now(sequence, bytes)](Room& room) mutable { room.reserved(std::move(fit)); });
    });
  }

 private:
  std::optional<Fit> reserve_now(std::int64_t sequence, std::size_t bytes) const {
    try {
      return server::store::reserve_room(*parts_.database.borrow(), project_, sequence,
                                         static_cast<std::int64_t>(bytes));
    } catch (const std::exception& error) {
      log::warning("Project {} cannot reserve room for a large edit now: {}", project_, error.what());
      return std::nullopt;
    }
  }

  void wake() {
    if (gone_) return;
    room_.wake();
    if (room_.finished() && leave()) room_.unload();
  }

  /// False if a visitor is on the way.
  bool leave() {
    const std::scoped_lock lock(rooms_.mutex_);
    if (expected_visits_ > 0) return false;
    gone_ = true;
    timer_.cancel();
    if (lease_) rooms_.unloaded_ = true;
    lease_ = nullptr;
    rooms_.sites_.erase(project_);
    log::info("Unloaded project {}.", project_);
    return true;
  }

  std::expected<Replica, Room::LoadFailure> read_replica(std::shared_ptr<Lease>& lease) const {
    try {
      Database::Loan sql = parts_.database.borrow();
      lease = parts_.leases.find_owner(*sql, project_).lease;
      if (!lease) return std::unexpected(Room::LoadFailure{"This project has moved to another server. Try again."});
      const LongWork long_work;
      const StoredDocument stored = store::read_document(*sql, project_);
      sql.reset();
      Result<Replica> replica = Replica::load(stored, parts_.settings.document_bytes);
      if (replica) {
        log::info("Loaded project {}: a state of {} bytes and {} updates.", project_, stored.state.size(),
                  stored.log.size());
        return std::move(*replica);
      }
      log::error("Project {} is damaged in the database: {}", project_, replica.error().message);
      return std::unexpected(Room::LoadFailure{"This project is damaged in the database. The server's log says how."});
    } catch (const std::exception& error) {
      log::warning("Project {} cannot be loaded now: {}", project_, error.what());
      return std::unexpected(Room::LoadFailure{"The project cannot be loaded now. Try again.", true});
    }
  }

  std::optional<std::size_t> compact_now() const {
    Result<std::size_t> state_bytes;
    try {
      state_bytes = server::compact(*parts_.database.borrow(), project_);
    } catch (const std::exception& error) {
      state_bytes = fail("{}", error.what());
    }
    if (state_bytes) return *state_bytes;
    log::warning("Project {} was not compacted, and keeps its log: {}", project_, state_bytes.error().message);
    return std::nullopt;
  }

  Rooms& rooms_;
  const Parts& parts_;
  const ProjectId project_;
  Strand strand_;
  const std::shared_ptr<Outlet> outlet_ = std::make_shared<Outlet>(strand_);
  Timer timer_;
  Room room_;
  std::shared_ptr<Lease> lease_;
  /// For `LogWrite::follows`.
  std::optional<Time> last_write_;
  std::atomic<int> expected_visits_ = 0;
  std::atomic<int> unanswered_beats_ = 0;
  std::atomic<bool> awaits_beat_ = false;
  /// Sockets are being read for a beat, after which the Room plans anew.
  bool reading_ = false;
  /// When the timer goes off.
  Time alarm_ = Time::max();
  bool wake_posted_ = false;
  bool gone_ = false;
};

Rooms::Rooms(const Parts& parts)
    : parts_(parts),
      metronome_(std::make_unique<Metronome>(parts.settings.batch_window, parts.log_writer, parts.network.context())),
      crowd_metronome_(std::make_unique<Metronome>(crowd_beat(parts.settings.batch_window), parts.log_writer,
                                                   parts.network.context())),
      quotas_(parts.database, parts.querying) {}

Rooms::~Rooms() = default;

void Rooms::visit(const ProjectId& project, Visitor visitor) {
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<Site>& site = sites_[project];
  if (!site) site = std::make_shared<Site>(*this, project);
  site->visit(std::move(visitor));
  if (stopping_) site->post([](Room& room) { room.stop(); });
}

void Rooms::revise(const Rights& rights) {
  quotas_.forget(rights.account);
  const auto shared = std::make_shared<const Rights>(rights);
  const std::scoped_lock lock(mutex_);
  for (const auto& [project, site] : sites_) site->post([shared](Room& room) { room.revise(*shared); });
}

std::set<AccountId> Rooms::accounts() {
  std::vector<std::future<std::set<AccountId>>> answers;
  {
    const std::scoped_lock lock(mutex_);
    for (const auto& [project, site] : sites_) {
      std::packaged_task<std::set<AccountId>(Room&)> task(&Room::accounts);
      answers.push_back(task.get_future());
      site->post(std::move(task));
    }
  }
  std::set<AccountId> accounts;
  for (auto& answer : answers) accounts.merge(answer.get());
  return accounts;
}

void Rooms::stop() {
  const std::scoped_lock lock(mutex_);
  stopping_ = true;
  for (const auto& [project, site] : sites_) site->post([](Room& room) { room.stop(); });
}

void Rooms::stop_beats() {
  metronome_->stop();
  crowd_metronome_->stop();
}

std::size_t Rooms::count() {
  const std::scoped_lock lock(mutex_);
  return sites_.size();
}

}  // namespace troupe::server

#include "server/sync/rooms.hpp"

#include "server/base/log.hpp"
#include "server/base/strand.hpp"
#include "server/store/usage.hpp"

namespace troupe::server {

/// Gives one Room its strand, its timer and its database.
class Rooms::Site final : public Room::Host, public std::enable_shared_from_this<Site> {
 public:
  Site(Rooms& rooms, const ProjectId& project)
      : rooms_(rooms),
        parts_(rooms.parts_),
        project_(project),
        strand_{asio::make_strand(parts_.network.context())},
        timer_(strand_.executor),
        room_(project, parts_.settings, *this) {}

  template <class Action>
  void post(Action action) {
    asio::post(strand_.executor,
               [self = shared_from_this(), action = std::move(action)]() mutable { action(self->room_); });
  }

  /// Called under the lock of Rooms, so that the Room cannot go between being found and being visited.
  void visit(Visitor visitor) {
    ++expected_visits_;
    post([this, visitor = std::move(visitor)](Room& room) mutable {
      --expected_visits_;
      if (alarm_ == Time::max()) wake_by(now());
      visitor(std::shared_ptr<Room>(shared_from_this(), &room), strand_);
    });
  }

  Time now() const override { return Clock::now(); }

  void wake_by(Time time) override {
    if (gone_ || wake_posted_ || time >= alarm_) return;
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
      self->wake();
    });
  }

  void load() override {
    parts_.loading.post([self = shared_from_this()] {
      self->post([replica = self->read_replica()](Room& room) mutable { room.loaded(std::move(replica)); });
    });
  }

  void store(std::vector<LogEntry> entries) override {
    parts_.log_writer.append({project_, std::move(entries)},
                             [self = shared_from_this()] { self->post([](Room& room) { room.stored(); }); });
  }

  void compact() override {
    parts_.compacting.post([self = shared_from_this()] {
      self->post([state_bytes = self->compact_now()](Room& room) { room.compacted(state_bytes); });
    });
  }

  void measure() override {
    parts_.loading.post([self = shared_from_this()] {
      self->post([quota = self->read_quota()](Room& room) mutable { room.measured(std::move(quota)); });
    });
  }

  void reserve(std::int64_t sequence, std::size_t bytes) override {
    parts_.loading.post([self = shared_from_this(), sequence, bytes] {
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

  std::optional<protocol::Quota> read_quota() const {
    try {
      return server::store::usage_of(*parts_.database.borrow(), project_).quota;
    } catch (const std::exception& error) {
      log::warning("The quota of project {} cannot be read now: {}", project_, error.what());
      return std::nullopt;
    }
  }

  void wake() {
    if (gone_) return;
    room_.wake();
    if (!room_.finished()) return;
    const std::scoped_lock lock(rooms_.mutex_);
    if (expected_visits_ > 0) return;
    gone_ = true;
    timer_.cancel();
    rooms_.sites_.erase(project_);
    log::info("Unloaded project {}.", project_);
  }

  std::expected<Replica, Room::LoadFailure> read_replica() const {
    try {
      const StoredDocument stored = store::read_document(*parts_.database.borrow(), project_);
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
  NamedStrand strand_;
  Timer timer_;
  Room room_;
  std::atomic<int> expected_visits_ = 0;
  /// When the timer goes off.
  Time alarm_ = Time::max();
  bool wake_posted_ = false;
  bool gone_ = false;
};

void Rooms::visit(const ProjectId& project, Visitor visitor) {
  const std::scoped_lock lock(mutex_);
  std::shared_ptr<Site>& site = sites_[project];
  if (!site) site = std::make_shared<Site>(*this, project);
  site->visit(std::move(visitor));
  if (stopping_) site->post([](Room& room) { room.stop(); });
}

void Rooms::revise(const Rights& rights) {
  const auto shared = std::make_shared<const Rights>(rights);
  const std::scoped_lock lock(mutex_);
  for (const auto& [project, site] : sites_) site->post([shared](Room& room) { room.revise(*shared); });
}

void Rooms::stop() {
  const std::scoped_lock lock(mutex_);
  stopping_ = true;
  for (const auto& [project, site] : sites_) site->post([](Room& room) { room.stop(); });
}

std::size_t Rooms::count() {
  const std::scoped_lock lock(mutex_);
  return sites_.size();
}

}  // namespace troupe::server

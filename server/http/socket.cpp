#include "server/http/socket.hpp"

#include "server/base/rate_limit.hpp"
#include "server/http/forwarding.hpp"
#include "server/http/line.hpp"
#include "server/http/routes.hpp"
#include "server/http/socket_writer.hpp"
#include "server/sync/rooms.hpp"

namespace troupe::server {
namespace {

using namespace std::chrono_literals;
using boost::system::error_code;
using protocol::CloseCode;
using Event = frames::Reader::Event;

/// After this many reads or writes in a row, the rest of the Room gets a turn.
constexpr int calls_a_turn = 8;
/// How long a client has to take what is queued and answer a close.
constexpr Duration close_timeout = 10s;
/// A stock client reconnects after 30 seconds without a message, and pings do not count. With the pulse's steps this
/// makes 9 seconds at most, which lets deploy/nginx.conf take 12 for a frozen server.
constexpr Duration longest_silence = 5s;
constexpr std::uint16_t protocol_error = 1002;

/// Runs on its Room's strand.
class Socket final : public Connection,
                     public Metronome::Reader,
                     public Outlet::Sender,
                     public std::enable_shared_from_this<Socket> {
 public:
  /// `opening` is the answer to the handshake.
  Socket(const Services& services, const Venue& venue, Upgrade& upgrade, Bytes opening)
      : settings_(services.settings),
        activity_(services.activity),
        metrics_(services.metrics),
        connection_(std::move(upgrade.connection)),
        counted_(metrics_.sockets),
        line_(venue, upgrade.stream),
        pulse_timer_(venue.strand),
        reader_(settings_.message_bytes),
        writer_(std::move(opening), settings_.queue_bytes),
        rate_(settings_.messages_per_second, 1s) {}

  void join(const std::shared_ptr<Room>& room, Member member) {
    room_ = room;
    peer_ = room->join(std::move(member), shared_from_this());
  }

  void start() {
    write();
    listen();
    watch_pulse();
  }

  void send(Frame frame, Delivery delivery) override {
    if (closing_) return;
    if (writer_.push(std::move(frame), delivery)) return flush_soon();
    close(CloseCode::try_later, fmt::format("More than {} bytes were waiting to be sent.", settings_.queue_bytes));
  }

  void close(CloseCode code, std::string_view reason) override {
    begin_closing(frames::close_payload(std::to_underlying(code), reason));
  }

  void resume() override {
    if (input_ != Input::paused && input_ != Input::parked) return;
    heard_ = Clock::now();
    read_soon();
  }

  void read_on_beat() override {
    if (input_ == Input::parked) read();
  }

  void flush() override {
    flushes_soon_ = false;
    write();
  }

 private:
  /// What the next read waits for: input or a timer, the beat, or room in the project's backlog.
  enum class Input { awaited, parked, paused };

  void read_soon() {
    input_ = Input::awaited;
    asio::post(line_.strand(), [self = shared_from_this()] { self->read(); });
  }

  void read() {
    input_ = Input::awaited;
    if (!line_.is_open() || !take(std::exchange(unread_, {}))) return;
    thread_local std::array<char, std::size_t{64} * 1024> buffer;
    for (int call = 0; call < calls_a_turn; ++call) {
      const Line::Moved moved = line_.read(buffer);
      if (moved.ended) return drop();
      if (moved.bytes == 0) return listen();
      heard_ = Clock::now();
      if (!take({buffer.data(), moved.bytes})) return;
      if (moved.bytes < buffer.size() && !line_.holds_input_back()) return listen();
    }
    read_soon();
  }

  void listen() {
    const bool can_wait = !closing_ && !blocked_ && room_->streams() && reader_.is_between_messages();
    if (can_wait && line_.park(weak_from_this())) {
      input_ = Input::parked;
      return;
    }
    stop_reading(Input::awaited, {});
    line_.when_readable([self = shared_from_this()](error_code error) { error ? self->drop() : self->read(); });
  }

  void stop_reading(Input until, ByteView unread) {
    line_.unpark();
    input_ = until;
    unread_ = unread;
  }

  /// False if it had to stop, and has seen to going on later.
  bool take(ByteView input) {
    while (!input.empty()) {
      if (!closing_ && reader_.is_between_messages() && !room_->takes_messages()) {
        stop_reading(Input::paused, input);
        return false;
      }
      std::optional<Event> event = reader_.next(input);
      if (!event) break;
      handle(*std::move(event));
      const Duration pause = rate_.count(heard_ = Clock::now());
      if (closing_ || pause == Duration::zero()) continue;
      stop_reading(Input::awaited, input);
      const auto timer = std::make_shared<Timer>(line_.strand(), pause);
      timer->async_wait([self = shared_from_this(), timer](error_code /*cancelled*/) { self->read(); });
      return false;
    }
    return true;
  }

  void handle(Event event) {
    using enum Event::Type;
    if (event.type == close || event.type == broken) {
      other_end_done_ = true;
      writer_.drop_messages();
      const std::size_t code_bytes = event.payload.size() < 2 ? 0 : 2;
      begin_closing(event.type == close ? event.payload.substr(0, code_bytes)
                                        : frames::close_payload(protocol_error, event.payload));
      return flush_soon();
    }
    if (closing_ || event.type == pong) return;
    if (event.type == ping) {
      writer_.pong(std::move(event.payload));
      return flush_soon();
    }
    ++metrics_.messages_received;
    if (event.type == message) return room_->receive(peer_, event.payload);
    if (event.type == text) return peer_->refuse(protocol::refusal::malformed, "Messages must be binary, not text.");
    peer_->refuse(protocol::refusal::too_large,
                  fmt::format("A message may have at most {} bytes.", settings_.message_bytes));
  }

  void flush_soon() {
    if (!blocked_ && !std::exchange(flushes_soon_, true)) line_.outlet().add(shared_from_this());
  }

  void write() {
    if (blocked_ || !line_.is_open()) return;
    for (int call = 0; call < calls_a_turn; ++call) {
      const ByteView bytes = writer_.next();
      if (bytes.empty()) return on_flushed();
      const Line::Moved moved = line_.write(bytes);
      if (moved.ended) return drop();
      writer_.sent(bytes, moved.bytes);
      if (moved.bytes < bytes.size()) break;
    }
    blocked_ = true;
    line_.unpark();
    if (input_ == Input::parked) listen();
    line_.when_writable([self = shared_from_this()](error_code error) {
      if (error) return self->drop();
      // A client on a slow line answers no ping until it has had what came before, but can be seen to be taking it.
      self->heard_ = Clock::now();
      self->blocked_ = false;
      self->write();
    });
  }

  void on_flushed() {
    const unsigned count = writer_.take_count();
    metrics_.messages_sent += count;
    wrote_ = wrote_ || count > 0;
    if (other_end_done_ && writer_.is_finished()) line_.finish();
  }

  void watch_pulse() {
    pulse_timer_.expires_at(next_multiple(Clock::now(), std::min<Duration>(settings_.socket_timeout / 10, 3s)));
    pulse_timer_.async_wait([self = shared_from_this()](error_code cancelled) {
      if (!cancelled) self->check_pulse();
    });
  }

  void check_pulse() {
    const Time now = Clock::now();
    const bool silent = input_ != Input::paused && now - heard_ > settings_.socket_timeout;
    if (silent || now > close_deadline_ || !line_.is_open()) return drop();
    if (!closing_ && now - heard_ > settings_.socket_timeout / 3) {
      writer_.ping();
      flush_soon();
    }
    if (std::exchange(wrote_, false)) spoke_ = now;
    if (now - spoke_ > std::min(settings_.socket_timeout / 3, longest_silence) && !blocked_) {
      send(frame_of(protocol::Awareness{protocol::encode_awareness({})}), Delivery::droppable);
    }
    watch_pulse();
  }

  void begin_closing(Bytes payload) {
    if (std::exchange(closing_, true)) return;
    writer_.close(std::move(payload));
    close_deadline_ = Clock::now() + close_timeout;
    flush_soon();
    // Posted, since the Room may be walking its peers.
    asio::post(line_.strand(), [self = shared_from_this()] {
      if (self->peer_) self->room_->leave(std::exchange(self->peer_, nullptr));
      self->room_ = nullptr;
      self->resume();
    });
  }

  void drop() {
    begin_closing({});
    line_.close();
    pulse_timer_.cancel();
  }

  const Settings& settings_;
  const std::shared_ptr<const void> activity_;
  Metrics& metrics_;
  const Counted connection_;
  const Counted counted_;
  Line line_;
  Timer pulse_timer_;
  /// Both are set as long as it is not closing.
  std::shared_ptr<Room> room_;
  std::shared_ptr<Peer> peer_;

  frames::Reader reader_;
  /// What had been read when it had to stop.
  Bytes unread_;
  SocketWriter writer_;
  RateLimit rate_;
  Input input_ = Input::awaited;
  /// It waits for room to write.
  bool blocked_ = false;
  bool flushes_soon_ = false;
  bool wrote_ = false;
  bool closing_ = false;
  /// The client has sent its close frame, or something that is no frame.
  bool other_end_done_ = false;
  Time heard_ = Clock::now();
  Time spoke_ = heard_;
  Time close_deadline_ = Time::max();
};

Bytes acceptance(Upgrade& upgrade) { return frames::acceptance(upgrade.request.headers["sec-websocket-key"]); }

void turn_away(const Services& services, Upgrade upgrade, Problem problem) {
  const Strand strand = upgrade.stream.get_executor();
  // On this answer a proxy tries the next server.
  const bool try_another = problem.status == Status::unavailable && services.leases.has_company();
  if (try_another || problem.status == Status::misdirected) return refuse_upgrade(std::move(upgrade), problem);
  asio::post(strand, [&services, strand, upgrade = std::move(upgrade), problem = std::move(problem)]() mutable {
    CloseCode code = CloseCode::try_later;
    if (problem.status == Status::unauthorized) code = CloseCode::bad_token;
    if (problem.status == Status::not_found) code = CloseCode::no_access;
    const auto socket = std::make_shared<Socket>(services, Venue{strand}, upgrade, acceptance(upgrade));
    socket->close(code, problem.message);
    socket->start();
  });
}

}  // namespace

void open_socket(Services& services, Upgrade upgrade) {
  services.workers.post([&services, upgrade = std::move(upgrade)]() mutable {
    const std::shared_lock lock(services.rights_mutex);
    Outcome<Admission> admission = admit(services, upgrade.request);
    if (!admission) return turn_away(services, std::move(upgrade), admission.error());
    if (admission->owner) {
      return forward_socket(services, *admission->owner, std::move(upgrade),
                            [&services](Upgrade again) { open_socket(services, std::move(again)); });
    }
    admission->member.troupe = upgrade.request.query["troupe"] == "1";
    const ProjectId project = sync_target(upgrade.request).value();
    services.rooms.visit(project, [&services, upgrade = std::move(upgrade), member = std::move(admission->member)](
                                      const std::shared_ptr<Room>& room, const Venue& venue) mutable {
      const auto socket = std::make_shared<Socket>(services, venue, upgrade, acceptance(upgrade));
      socket->join(room, std::move(member));
      socket->start();
    });
  });
}

}  // namespace troupe::server

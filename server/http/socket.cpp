#include "server/http/socket.hpp"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket/stream.hpp>

#include "server/http/routes.hpp"
#include "server/sync/flow.hpp"
#include "server/sync/rooms.hpp"

namespace troupe::server {
namespace {

namespace websocket = boost::beast::websocket;
using namespace std::chrono_literals;
using boost::system::error_code;
using protocol::CloseCode;

constexpr std::size_t read_step = std::size_t{64} * 1024;
constexpr std::size_t write_step = std::size_t{256} * 1024;
/// How long a client has to take what is queued and answer a close.
constexpr Duration close_timeout = 10s;
/// A stock client reconnects after 30 seconds without a message, and pings do not count.
constexpr Duration longest_silence = 10s;

/// A close frame holds 123 bytes of UTF-8.
websocket::close_reason close_frame(CloseCode code, std::string_view reason) {
  std::size_t size = std::min<std::size_t>(reason.size(), 123);
  while (size < reason.size() && (static_cast<unsigned char>(reason[size]) & 0xc0) == 0x80) --size;
  websocket::close_reason frame(std::to_underlying(code));
  frame.reason.assign(reason.begin(), size);
  return frame;
}

/// Runs on its Room's strand, with at most one read and one write under way.
class Socket final : public Connection, public std::enable_shared_from_this<Socket> {
 public:
  Socket(const Services& services, const Strand& strand, Upgrade& upgrade)
      : settings_(services.settings),
        activity_(services.activity),
        metrics_(services.metrics),
        connection_(std::move(upgrade.connection)),
        counted_(metrics_.sockets),
        stream_(strand, upgrade.stream),
        watch_timer_(strand),
        rate_timer_(strand),
        outbox_(settings_.queue_bytes),
        rate_(settings_.messages_per_second) {}

  void join(const std::shared_ptr<Room>& room, Member member) {
    room_ = room;
    peer_ = room->join(std::move(member), shared_from_this());
  }

  /// Until the handshake is done, whatever is sent waits in the outbox.
  void accept(const Upgrade& upgrade) {
    stream_.binary(true);
    stream_.auto_fragment(false);
    // Beast would close with 1009 and no reason, and a stock client would send the same message for ever.
    stream_.read_message_max(0);
    stream_.control_callback([this](websocket::frame_type type, auto /*payload*/) {
      heard_ = Clock::now();
      // Beast answers a close itself, and then waits for the client to hang up.
      if (type == websocket::frame_type::close) give_up_writing();
    });
    stream_.set_option(websocket::stream_base::decorator(
        [](websocket::response_type& response) { response.set(boost::beast::http::field::server, "Troupe"); }));
    stream_.async_accept(upgrade.handshake, [self = shared_from_this()](error_code error) {
      if (error) return self->drop();
      self->writing_ = false;
      self->write_next();
      self->read_next();
    });
    watch();
  }

  void send(Frame frame, Delivery delivery) override {
    if (closing_) return;
    if (!outbox_.push(std::move(frame), delivery)) {
      return close(CloseCode::try_later,
                   fmt::format("More than {} bytes were waiting to be sent.", settings_.queue_bytes));
    }
    write_next();
  }

  void close(CloseCode code, std::string_view reason) override {
    if (closing_) return;
    closing_ = close_frame(code, reason);
    close_deadline_ = Clock::now() + close_timeout;
    leave();
    write_next();
    resume();
  }

  void resume() override {
    if (!std::exchange(paused_, false)) return;
    heard_ = Clock::now();
    read_next();
  }

 private:
  TcpSocket& socket() { return stream_.next_layer().next_layer(); }

  void read_next() {
    paused_ = !closing_ && buffer_.size() == 0 && !room_->takes_messages();
    if (paused_) return;
    stream_.async_read_some(buffer_, read_step, [self = shared_from_this()](error_code error, std::size_t /*size*/) {
      if (error) return self->drop();
      self->on_read();
    });
  }

  void on_read() {
    heard_ = Clock::now();
    if (!closing_ && buffer_.size() > settings_.message_bytes) {
      peer_->refuse(protocol::refusal::too_large,
                    fmt::format("A message may have at most {} bytes.", settings_.message_bytes));
    }
    if (!closing_ && stream_.got_text())
      peer_->refuse(protocol::refusal::malformed, "Messages must be binary, not text.");
    if (!closing_ && !stream_.is_message_done()) return read_next();
    ++metrics_.messages_received;
    if (!closing_) room_->receive(peer_, {static_cast<const char*>(buffer_.cdata().data()), buffer_.size()});
    buffer_.clear();
    if (buffer_.capacity() > 2 * read_step) buffer_.shrink_to_fit();

    const Duration pause = rate_.count(heard_);
    if (closing_ || pause == Duration::zero()) return read_next();
    rate_timer_.expires_after(pause);
    rate_timer_.async_wait([self = shared_from_this()](error_code /*cancelled*/) { self->read_next(); });
  }

  void write_next() {
    if (writing_) return;
    sending_ = outbox_.pop();
    writing_ = sending_ || closing_;
    if (sending_) return write_from(0);
    if (closing_) stream_.async_close(*closing_, [self = shared_from_this()](error_code /*error*/) { self->drop(); });
  }

  /// A large message goes in pieces, so that a client on a slow line can be seen to be taking it.
  void write_from(std::size_t start) {
    const ByteView piece = ByteView(*sending_).substr(start, write_step);
    const std::size_t end = start + piece.size();
    stream_.async_write_some(end == sending_->size(), asio::const_buffer(piece.data(), piece.size()),
                             [self = shared_from_this(), end](error_code error, std::size_t /*size*/) {
                               if (error) return self->drop();
                               self->on_written(end);
                             });
  }

  void on_written(std::size_t end) {
    if (end < sending_->size()) {
      heard_ = Clock::now();
      return write_from(end);
    }
    ++metrics_.messages_sent;
    wrote_ = true;
    writing_ = false;
    write_next();
  }

  void watch() {
    watch_timer_.expires_after(std::min<Duration>(settings_.socket_timeout / 10, 3s));
    watch_timer_.async_wait([self = shared_from_this()](error_code cancelled) {
      if (!cancelled && self->socket().is_open()) self->check_pulse();
    });
  }

  void check_pulse() {
    const Time now = Clock::now();
    if (now > close_deadline_ || (!paused_ && now - heard_ > settings_.socket_timeout)) return drop();
    if (!closing_ && !pinging_ && stream_.is_open() && now - heard_ > settings_.socket_timeout / 3) {
      pinging_ = true;
      stream_.async_ping({}, [self = shared_from_this()](error_code /*error*/) { self->pinging_ = false; });
    }
    if (std::exchange(wrote_, false)) spoke_ = now;
    if (now - spoke_ > std::min(settings_.socket_timeout / 3, longest_silence) && !writing_) {
      send(frame_of(protocol::Awareness{protocol::encode_awareness({})}), Delivery::droppable);
    }
    watch();
  }

  /// Posted, since the Room may be walking its peers.
  void leave() {
    if (!peer_) return;
    asio::post(stream_.get_executor(), [self = shared_from_this()] {
      if (self->peer_) self->room_->leave(std::exchange(self->peer_, nullptr));
      self->room_ = nullptr;
    });
  }

  void give_up_writing() {
    if (!closing_) closing_.emplace();
    close_deadline_ = std::min(close_deadline_, Clock::now() + close_timeout);
    writing_ = true;
    leave();
  }

  void drop() {
    give_up_writing();
    error_code ignored;
    std::ignore = socket().close(ignored);
    watch_timer_.cancel();
  }

  const Settings& settings_;
  const std::shared_ptr<const void> activity_;
  Metrics& metrics_;
  const Counted connection_;
  const Counted counted_;
  websocket::stream<Stream, false> stream_;
  Timer watch_timer_;
  Timer rate_timer_;
  /// Both are set as long as it is not closing.
  std::shared_ptr<Room> room_;
  std::shared_ptr<Peer> peer_;

  boost::beast::flat_buffer buffer_;
  Outbox outbox_;
  RateLimit rate_;
  Frame sending_;
  /// Also during the opening handshake, and for good from the closing one on.
  bool writing_ = true;
  bool paused_ = false;
  bool pinging_ = false;
  bool wrote_ = false;
  Time heard_ = Clock::now();
  Time spoke_ = heard_;
  std::optional<websocket::close_reason> closing_;
  Time close_deadline_ = Time::max();
};

void turn_away(const Services& services, Upgrade upgrade, const Problem& problem) {
  CloseCode code = CloseCode::try_later;
  if (problem.status == Status::unauthorized) code = CloseCode::bad_token;
  if (problem.status == Status::not_found) code = CloseCode::no_access;
  const Strand strand = upgrade.stream.get_executor();
  asio::post(strand, [&services, strand, upgrade = std::move(upgrade), code, reason = problem.message]() mutable {
    const auto socket = std::make_shared<Socket>(services, strand, upgrade);
    socket->close(code, reason);
    socket->accept(upgrade);
  });
}

}  // namespace

void open_socket(Services& services, Upgrade upgrade) {
  services.workers.post([&services, upgrade = std::move(upgrade)]() mutable {
    const std::shared_lock lock(services.rights_mutex);
    Outcome<Member> member = admit(services, upgrade.request);
    if (!member) return turn_away(services, std::move(upgrade), member.error());
    member->troupe = upgrade.troupe;
    const ProjectId project = sync_target(upgrade.request).value();
    services.rooms.visit(project, [&services, upgrade = std::move(upgrade), member = std::move(*member)](
                                      const std::shared_ptr<Room>& room, const NamedStrand& strand) mutable {
      const auto socket = std::make_shared<Socket>(services, strand.executor, upgrade);
      socket->join(room, std::move(member));
      socket->accept(upgrade);
    });
  });
}

}  // namespace troupe::server

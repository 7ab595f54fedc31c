#include "server/http/forwarding.hpp"

#include <sodium/utils.h>

#include <boost/asio/connect.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/buffers_to_string.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>

#include "core/base/text.hpp"
#include "server/base/log.hpp"
#include "server/cluster/leases.hpp"
#include "server/http/upgrade.hpp"

namespace troupe::server {
namespace {

namespace http = boost::beast::http;
using namespace std::chrono_literals;
using asio::ip::tcp;
using boost::system::error_code;

/// Holds the owner's secret, a space, and the client's address.
constexpr std::string_view forwarded_header = "troupe-forwarded";
constexpr Duration retry_pause = 100ms;
constexpr std::size_t copy_bytes = std::size_t{16} * 1024;

/// Those that belong to one connection, or are written anew.
bool stays_behind(std::string_view header) {
  constexpr std::array<std::string_view, 7> names{"connection", "content-length", "transfer-encoding", "upgrade",
                                                  "keep-alive", "expect",         forwarded_header};
  return std::ranges::contains(names, header);
}

Bytes head_of(const Request& request, const Contact& owner, bool upgrades) {
  Bytes head = fmt::format("{} {} HTTP/1.1\r\n", request.method, request.target);
  const auto add = [&](std::string_view name, const auto& value) { head += fmt::format("{}: {}\r\n", name, value); };
  for (const auto& [name, value] : request.headers) {
    if (!stays_behind(name)) add(name, value);
  }
  // It has been found in the database, so it holds no line break.
  add("authorization", "Bearer " + request.token);
  add(forwarded_header, owner.secret + " " + request.address);
  add("connection", upgrades ? "upgrade" : "close");
  upgrades ? add("upgrade", "websocket") : add("content-length", request.body.size());
  return head + "\r\n";
}

/// One attempt to ask the owner, on a connection of its own.
class Errand : public std::enable_shared_from_this<Errand> {
 public:
  virtual ~Errand() = default;

  void start() {
    ++services_.metrics.forwarded;
    asio::post(timer_.get_executor(), [self = shared_from_this()] { self->resolve(); });
  }

 protected:
  Errand(Services& services, const Strand& strand, Contact owner, Bytes message)
      : services_(services),
        activity_(services.activity),
        owner_(std::move(owner)),
        stream_(TcpSocket(strand)),
        resolver_(strand),
        timer_(strand),
        message_(std::move(message)) {
    parser_.body_limit(std::numeric_limits<std::uint64_t>::max());
  }

  virtual void on_answer(http::response<http::string_body> answer) = 0;
  /// `maybe_done`: the owner had the whole request, and did not say that it left it alone.
  virtual void on_failure(bool maybe_done) = 0;
  /// Twice a second, until it has hung up.
  virtual void check(bool owner_is_gone) {
    if (owner_is_gone) hang_up();
  }

  /// Calls `then` after a pause in which the owner's lease may end.
  void pause(std::move_only_function<void()> then) {
    timer_.expires_after(retry_pause);
    timer_.async_wait(
        [self = shared_from_this(), then = std::move(then)](error_code /*cancelled*/) mutable { then(); });
  }

  void hang_up() {
    error_code ignored;
    hung_up_ = true;
    resolver_.cancel();
    std::ignore = stream_.next_layer().close(ignored);
    timer_.cancel();
  }

  Services& services() { return services_; }
  Stream& stream() { return stream_; }
  /// What the owner sent after its answer.
  Bytes surplus() const { return boost::beast::buffers_to_string(buffer_.data()); }

 private:
  using Step = void (Errand::*)();
  struct Continuation {
    std::shared_ptr<Errand> self;
    Step next;
    void operator()(error_code error, const auto& /*result*/) const { error ? self->fail() : ((*self).*next)(); }
  };
  Continuation then(Step next) { return {shared_from_this(), next}; }

  void fail() {
    hang_up();
    on_failure(sent_);
  }

  /// A frozen server still accepts connections, and never answers.
  void watch() {
    timer_.expires_at(next_multiple(Clock::now(), 500ms));
    timer_.async_wait([self = shared_from_this()](error_code cancelled) {
      if (!cancelled && !self->hung_up_) self->check_owner();
    });
  }

  void check_owner() {
    const bool unreached = !sent_ && Clock::now() - started_ > services_.settings.lease_time;
    check(unreached || !services_.leases.lives(owner_.id));
    if (!hung_up_) watch();
  }

  void resolve() {
    watch();
    resolver_.async_resolve(owner_.host, std::to_string(owner_.port),
                            [self = shared_from_this()](error_code error, const tcp::resolver::results_type& found) {
                              if (error || self->hung_up_) return self->fail();
                              asio::async_connect(self->stream_.next_layer(), found, self->then(&Errand::on_connected));
                            });
  }

  void on_connected() {
    error_code ignored;
    std::ignore = stream_.next_layer().set_option(tcp::no_delay(true), ignored);
    if (owner_.fingerprint.empty()) return ask();
    static const transport::TlsContext pinned = transport::make_tls_context();
    tls_ = &stream_.start_tls(pinned, transport::Tls::Side::client);
    stream_.async_handshake(then(&Errand::ask));
  }

  void ask() {
    if (tls_ != nullptr && tls_->peer_fingerprint() != owner_.fingerprint) return fail();
    asio::async_write(stream_, asio::buffer(message_), then(&Errand::on_asked));
  }

  void on_asked() {
    sent_ = true;
    Bytes().swap(message_);
    // Beast reads no more at a time than the buffer already has room for.
    buffer_.reserve(copy_bytes);
    http::async_read(stream_, buffer_, parser_, then(&Errand::on_read));
  }

  void on_read() {
    if (parser_.get().result() != http::status::misdirected_request) return on_answer(parser_.release());
    sent_ = false;
    fail();
  }

  Services& services_;
  const std::shared_ptr<const void> activity_;
  const Contact owner_;
  const Time started_ = Clock::now();
  Stream stream_;
  const transport::Tls* tls_ = nullptr;
  asio::ip::basic_resolver<tcp, Strand> resolver_;
  Timer timer_;
  Bytes message_;
  boost::beast::flat_buffer buffer_;
  http::response_parser<http::string_body> parser_;
  bool sent_ = false;
  bool hung_up_ = false;
};

class RequestErrand final : public Errand {
 public:
  RequestErrand(Services& services, const Contact& owner, Request request, Respond respond,
                std::move_only_function<void(Request, Respond)> again)
      : Errand(services, asio::make_strand(services.network.context()), owner,
               head_of(request, owner, false) + request.body),
        request_(std::move(request)),
        respond_(std::move(respond)),
        again_(std::move(again)) {}

 private:
  void on_answer(http::response<http::string_body> answer) override {
    hang_up();
    Response response{.status = answer.result_int(),
                      .body = std::move(answer.body()),
                      .content_type = std::string(answer[http::field::content_type]),
                      .cache_control = std::string(answer[http::field::cache_control])};
    for (const auto& field : answer) {
      if (!stays_behind(lowered(field.name_string())))
        response.headers.emplace_back(field.name_string(), field.value());
    }
    std::exchange(respond_, nullptr)(std::move(response));
  }

  void on_failure(bool maybe_done) override {
    if (!maybe_done || request_.method == "GET")
      return pause([this] { again_(std::move(request_), std::move(respond_)); });
    std::exchange(respond_, nullptr)(
        error_response({Status::unavailable,
                        "The project's server ended before it answered. Look whether the request was carried out."}));
  }

  Request request_;
  Respond respond_;
  std::move_only_function<void(Request, Respond)> again_;
};

class SocketErrand final : public Errand {
 public:
  SocketErrand(Services& services, const Contact& owner, Upgrade upgrade, std::move_only_function<void(Upgrade)> again)
      : Errand(services, upgrade.stream.get_executor(), owner, head_of(upgrade.request, owner, true)),
        upgrade_(std::move(upgrade)),
        again_(std::move(again)) {}

 private:
  void check(bool owner_is_gone) override {
    const bool stuck = writing_since_ && Clock::now() - *writing_since_ > services().settings.socket_timeout;
    if (owner_is_gone || stuck || services().stopping) inbound_.empty() ? hang_up() : end();
  }

  void on_answer(http::response<http::string_body> answer) override {
    if (answer.result() != http::status::switching_protocols) {
      hang_up();
      return on_failure(false);
    }
    inbound_ = fmt::format("HTTP/1.1 101 {}\r\n", std::string_view(answer.reason()));
    for (const auto& field : answer)
      inbound_ += fmt::format("{}: {}\r\n", std::string_view(field.name_string()), std::string_view(field.value()));
    inbound_ += "\r\n" + surplus();
    pass_on(stream(), upgrade_.stream, inbound_, inbound_.size());
    copy(upgrade_.stream, stream(), outbound_);
  }

  void on_failure(bool /*maybe_done*/) override {
    pause([this] { again_(std::move(upgrade_)); });
  }

  void copy(Stream& from, Stream& to, Bytes& buffer) {
    if (&to == &upgrade_.stream) writing_since_.reset();
    buffer.resize(copy_bytes);
    from.async_read_some(asio::buffer(buffer),
                         [self = shared_from_this(), this, &from, &to, &buffer](error_code error, std::size_t size) {
                           error ? end() : pass_on(from, to, buffer, size);
                         });
  }

  void pass_on(Stream& from, Stream& to, Bytes& buffer, std::size_t size) {
    if (&to == &upgrade_.stream) writing_since_ = Clock::now();
    asio::async_write(to, asio::buffer(buffer, size),
                      [self = shared_from_this(), this, &from, &to, &buffer](error_code error, std::size_t /*size*/) {
                        error ? end() : copy(from, to, buffer);
                      });
  }

  void end() {
    error_code ignored;
    hang_up();
    std::ignore = upgrade_.stream.next_layer().close(ignored);
  }

  Upgrade upgrade_;
  std::move_only_function<void(Upgrade)> again_;
  /// To the client, which the owner cannot see to have stopped reading.
  std::optional<Time> writing_since_;
  /// Empty until the owner has accepted the socket.
  Bytes inbound_;
  Bytes outbound_;
};

}  // namespace

Outcome<> take_forwarded(Request& request, const Contact& self) {
  const auto header = request.headers.find(forwarded_header);
  if (header == request.headers.end()) return {};
  const std::string_view value = header->second;
  if (value.size() <= self.secret.size() || sodium_memcmp(value.data(), self.secret.data(), self.secret.size()) != 0)
    return problem(Status::misdirected, "This request was meant for another server.");
  request.address = value.substr(self.secret.size() + 1);
  request.forwarded = true;
  return {};
}

Outcome<> check_forwardable(const Services& services, Request& request, const Contact& owner) {
  if (request.forwarded) return problem(Status::misdirected, "This server does not own the project.");
  const Time now = Clock::now();
  if (!request.first_forwarded) request.first_forwarded = now;
  if (now - *request.first_forwarded < 2 * services.settings.lease_time) return {};
  log::warning("The server at {}, port {}, cannot be reached from this one. Check its --advertise.", owner.host,
               owner.port);
  return problem(Status::unavailable, "The server that has this project open cannot be reached. Try again.");
}

void forward_request(Services& services, const Contact& owner, Request request, Respond respond,
                     std::move_only_function<void(Request, Respond)> again) {
  std::make_shared<RequestErrand>(services, owner, std::move(request), std::move(respond), std::move(again))->start();
}

void forward_socket(Services& services, const Contact& owner, Upgrade upgrade,
                    std::move_only_function<void(Upgrade)> again) {
  std::make_shared<SocketErrand>(services, owner, std::move(upgrade), std::move(again))->start();
}

void refuse_upgrade(Upgrade upgrade, const Problem& problem) {
  const Bytes body = error_response(problem).body;
  const auto refusal = std::make_shared<std::pair<Upgrade, Bytes>>(
      std::move(upgrade), fmt::format("HTTP/1.1 {} Refused\r\nContent-Type: application/json\r\nContent-Length: {}\r\n"
                                      "Connection: close\r\n\r\n{}",
                                      std::to_underlying(problem.status), body.size(), body));
  asio::post(refusal->first.stream.get_executor(), [refusal] {
    asio::async_write(refusal->first.stream, asio::buffer(refusal->second),
                      [refusal](error_code /*error*/, std::size_t /*size*/) { refusal->first.stream.finish_tls(); });
  });
}

}  // namespace troupe::server

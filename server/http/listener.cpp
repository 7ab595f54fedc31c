#include "server/http/listener.hpp"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <boost/beast/websocket/rfc6455.hpp>
#include <boost/url/parse.hpp>
#include <charconv>

#include "core/base/text.hpp"
#include "server/base/log.hpp"
#include "server/cluster/leases.hpp"
#include "server/http/forwarding.hpp"
#include "server/http/routes.hpp"
#include "server/http/socket.hpp"

namespace troupe::server {
namespace {

namespace http = boost::beast::http;
using namespace std::chrono_literals;
using asio::ip::tcp;
using boost::system::error_code;

constexpr std::uint32_t header_bytes = 16 * 1024;
/// A body up to this size is read before its sender is known.
constexpr std::size_t small_body = std::size_t{64} * 1024;

/// How many connections past the cap may be open to be told so, and for how long.
constexpr std::int64_t spare_connections = 64;
constexpr Duration spare_timeout = 2s;
/// The first byte from a client that speaks TLS.
constexpr char tls_handshake = 0x16;

std::string bearer_token(std::string_view authorization) {
  constexpr std::string_view scheme = "bearer ";
  if (lowered(authorization.substr(0, scheme.size())) != scheme) return {};
  return std::string(
      authorization.substr(std::min(authorization.find_first_not_of(' ', scheme.size()), authorization.size())));
}

/// One connection, with one request at a time.
class Conversation : public std::enable_shared_from_this<Conversation> {
 public:
  /// A `spare` one is past the cap on connections.
  Conversation(Services& services, std::shared_ptr<const ListenOptions> options, TcpSocket socket, bool spare)
      : services_(services),
        options_(std::move(options)),
        spare_(spare),
        counted_(services.metrics.connections),
        stream_(std::move(socket)),
        timer_(stream_.get_executor()) {}

  void start() {
    error_code gone;
    peer_ = socket().remote_endpoint(gone).address().to_string();
    if (!options_->tls) return read_header();
    extend_deadline();
    socket().async_receive(asio::buffer(&first_byte_, 1), tcp::socket::message_peek,
                           then(&Conversation::on_first_byte));
  }

 private:
  using Step = void (Conversation::*)();
  /// Every read and write completes through this one type, which keeps Beast's templates few.
  struct Continuation {
    std::shared_ptr<Conversation> self;
    Step next;
    void operator()(error_code error, std::size_t /*size*/) const { error ? self->on_error(error) : ((*self).*next)(); }
  };
  Continuation then(Step next) { return {shared_from_this(), next}; }

  TcpSocket& socket() { return stream_.next_layer(); }

  /// Plain HTTP on a TLS port is read as far as its header, only to be answered in words.
  void on_first_byte() {
    if (first_byte_ != tls_handshake) return read_header();
    stream_.start_tls(options_->tls, transport::Tls::Side::server);
    stream_.async_handshake(then(&Conversation::read_header));
  }

  void read_header() {
    activity_ = nullptr;
    route_ = {};
    began_.reset();
    address_ = peer_;
    parser_.emplace();
    parser_->header_limit(header_bytes);
    parser_->body_limit(std::numeric_limits<std::uint64_t>::max());
    extend_deadline();
    http::async_read_header(stream_, buffer_, *parser_, then(&Conversation::on_header));
  }

  /// The timeout is for making no progress, so a large file may take as long as it needs.
  void extend_deadline() {
    timer_.expires_after(spare_ ? spare_timeout : services_.settings.request_timeout);
    timer_.async_wait([weak = weak_from_this()](error_code cancelled) {
      const auto self = weak.lock();
      if (!cancelled && self) std::ignore = self->socket().close(cancelled);
    });
  }

  void on_error(error_code error) {
    const bool bad_http = error.category() == make_error_code(http::error::bad_method).category() &&
                          error != http::error::end_of_stream && error != http::error::partial_message;
    if (!bad_http) return;
    if (error == http::error::body_limit) return refuse(body_limit(services_.settings, request_).problem);
    if (error == http::error::header_limit) {
      return refuse({Status::too_large, fmt::format("A request's header may have at most {} bytes.", header_bytes)});
    }
    refuse({Status::bad_request, fmt::format("The request is not valid HTTP: {}.", error.message())});
  }

  void on_header() {
    activity_ = services_.activity;
    began_ = Clock::now();
    if (options_->tls && first_byte_ != tls_handshake) {
      return refuse({Status::bad_request, "This server speaks only TLS. Start its address with https://."});
    }
    const auto& head = parser_->get();
    const auto target = boost::urls::parse_origin_form(head.target());
    if (!target) return refuse({Status::bad_request, "The request's path is malformed. Percent-encode what it holds."});
    request_ = {.method = head.method() == http::verb::head ? "GET" : std::string(head.method_string()),
                .target = std::string(head.target()),
                .token = bearer_token(head[http::field::authorization])};
    for (const std::string& segment : target->segments()) request_.path.push_back(segment);
    for (const auto& parameter : target->params()) request_.query.emplace(parameter.key, parameter.value);
    std::string forwarded_for;
    for (const auto& field : head) {
      if (boost::beast::iequals(field.name_string(), "x-forwarded-for"))
        forwarded_for.append(",").append(field.value());
      if (field.name() != http::field::authorization)
        request_.headers.emplace(lowered(field.name_string()), field.value());
    }
    request_.address = options_->proxies.client(peer_, forwarded_for);
    const Outcome<> meant = take_forwarded(request_, services_.leases.self());
    address_ = request_.address;
    route_ = route_name(request_);
    if (!meant) return refuse(meant.error());
    // The server that forwarded it then looks for the owner again, knowing that nothing was done.
    if (request_.forwarded && services_.leases.is_cut_off())
      return refuse({Status::misdirected, "This server has lost its database, and its projects with it."});
    // A proxy passes over a server that gives no answer, and not over one that answers 503.
    if (address_ != peer_ && services_.leases.is_cut_off()) return;
    // A busy server must not look dead to what watches it.
    if (spare_ && route_.pattern != "healthz" && route_.pattern != "metrics") {
      return refuse(
          {Status::unavailable,
           fmt::format("The server has its limit of {} connections open. Try again soon.", options_->connections)});
    }
    if (boost::beast::websocket::is_upgrade(head) && sync_target(request_)) return upgrade();

    const BodyLimit limit = body_limit(services_.settings, request_);
    const std::uint64_t size = parser_->content_length().value_or(0);
    if (size > limit.bytes) return refuse(limit.problem);
    parser_->body_limit(limit.bytes);
    if (size <= small_body && !parser_->chunked() && !expects_continue()) return read_body();
    screen(services_, request_, respond_with(&Conversation::on_screened));
  }

  bool expects_continue() const { return lowered(parser_->get()[http::field::expect]) == "100-continue"; }

  void upgrade() {
    constexpr std::size_t key_letters = 24;
    const auto& head = parser_->get();
    if (head[http::field::sec_websocket_version] != "13" || head[http::field::sec_websocket_key].size() != key_letters)
      return refuse({Status::bad_request, "A WebSocket needs Sec-WebSocket-Version 13 and a Sec-WebSocket-Key."});
    record(101);
    if (request_.token.empty()) request_.token = request_.query["token"];
    open_socket(services_, {std::move(stream_), std::move(counted_), std::move(request_)});
  }

  /// A Respond for another thread, which comes back to this strand.
  Respond respond_with(void (Conversation::*next)(Response)) {
    timer_.cancel();
    return [self = shared_from_this(), next](Response response) {
      asio::post(self->timer_.get_executor(),
                 [self, next, response = std::move(response)]() mutable { ((*self).*next)(std::move(response)); });
    };
  }

  void on_screened(Response response) {
    if (response.status != 200) return answer(std::move(response));
    // Beast reads no more at a time than the buffer already has room for.
    buffer_.reserve(small_body);
    if (!expects_continue()) return read_body();
    message_ = {http::status::continue_, 11};
    write(&Conversation::read_body);
  }

  void read_body() {
    if (parser_->is_done()) {
      request_.body = std::move(parser_->get().body());
      return handle(services_, std::move(request_), respond_with(&Conversation::answer));
    }
    extend_deadline();
    http::async_read_some(stream_, buffer_, *parser_, then(&Conversation::read_body));
  }

  void refuse(const Problem& problem) { send(error_response(problem), false); }

  void answer(Response response) {
    send(std::move(response), parser_->is_done() && parser_->get().keep_alive() && !services_.stopping && !spare_);
  }

  /// By the route's pattern, since a path or a query may hold a secret.
  void record(unsigned status) {
    const Duration time = began_ ? Clock::now() - *began_ : Duration::zero();
    services_.metrics.count_request(route_, status, time);
    if (!log::shows(log::Level::debug)) return;
    log::write(log::Level::debug, "Request",
               {{"route", route_.text()},
                {"status", static_cast<double>(status)},
                {"milliseconds", static_cast<double>(time / 1us) / 1000},
                {"address", address_}});
  }

  void send(Response response, bool keep_alive) {
    record(response.status);
    message_ = {};
    message_.result(response.status);
    if (!response.content_type.empty()) message_.set(http::field::content_type, response.content_type);
    message_.set(http::field::cache_control, response.cache_control);
    message_.set("X-Content-Type-Options", "nosniff");
    for (const auto& [name, value] : response.headers) message_.set(name, value);
    message_.set(http::field::connection, keep_alive ? "keep-alive" : "close");
    message_.content_length(response.body.size());
    if (parser_->get().method() != http::verb::head) message_.body() = std::move(response.body);
    held_ = std::move(response.held);
    write(keep_alive ? &Conversation::read_header : &Conversation::hang_up);
  }

  void write(Step next) {
    after_write_ = next;
    serializer_.emplace(message_);
    write_more();
  }

  void write_more() {
    if (serializer_->is_done()) {
      serializer_.reset();
      Bytes().swap(message_.body());
      held_ = nullptr;
      return (this->*after_write_)();
    }
    extend_deadline();
    http::async_write_some(stream_, *serializer_, then(&Conversation::write_more));
  }

  /// Closing with unread input would reset the connection, and the client might never see its answer.
  void hang_up() {
    activity_ = nullptr;
    error_code ignored;
    stream_.finish_tls();
    std::ignore = socket().shutdown(tcp::socket::shutdown_send, ignored);
    extend_deadline();
    buffer_.clear();
    discard_input();
  }

  void discard_input() { socket().async_read_some(buffer_.prepare(small_body), then(&Conversation::discard_input)); }

  Services& services_;
  const std::shared_ptr<const ListenOptions> options_;
  const bool spare_;
  Counted counted_;
  std::shared_ptr<const void> activity_;
  std::shared_ptr<const void> held_;
  Stream stream_;
  Timer timer_;
  char first_byte_ = 0;
  std::string peer_;
  /// These three are of the request in hand.
  std::string address_;
  RouteName route_;
  std::optional<Time> began_;
  boost::beast::flat_buffer buffer_{4 * small_body};
  std::optional<http::request_parser<http::string_body>> parser_;
  Request request_;
  http::response<http::string_body> message_;
  std::optional<http::response_serializer<http::string_body>> serializer_;
  Step after_write_ = nullptr;
};

}  // namespace

struct Listener::State : std::enable_shared_from_this<State> {
  explicit State(asio::io_context& context) : acceptor(asio::make_strand(context)), timer(acceptor.get_executor()) {}

  asio::basic_socket_acceptor<tcp, Strand> acceptor;
  Timer timer;
  std::shared_ptr<const ListenOptions> options;
  Time next_warning;

  void accept(Services& services) {
    acceptor.async_accept(asio::make_strand(services.network.context()),
                          [self = shared_from_this(), &services](error_code error, TcpSocket socket) {
                            if (self->acceptor.is_open()) self->on_accept(services, error, std::move(socket));
                          });
  }

  void on_accept(Services& services, error_code error, TcpSocket socket) {
    if (error) {
      // Most likely the process is out of file descriptors, and trying again at once would only spin.
      log::warning("A connection was not accepted: {}", error.message());
      timer.expires_after(200ms);
      return timer.async_wait(
          [self = shared_from_this(), &services](error_code /*cancelled*/) { self->accept(services); });
    }
    accept(services);
    const std::int64_t room = options->connections - services.metrics.connections;
    if (room <= 0) {
      ++services.metrics.refused_connections;
      if (Clock::now() >= next_warning) {
        log::warning("Connections are refused: {} are open, which is --max-connections.", options->connections);
        next_warning = Clock::now() + 1min;
      }
    }
    if (room <= -spare_connections) return;
    std::ignore = socket.set_option(tcp::no_delay(true), error);
    const Strand strand = socket.get_executor();
    asio::post(strand, [conversation = std::make_shared<Conversation>(services, options, std::move(socket),
                                                                      room <= 0)] { conversation->start(); });
  }
};

Result<Listener> Listener::open(Threads& network, const ListenOptions& options) {
  const std::string& address = options.address;
  const std::size_t colon = address.rfind(':');
  const std::string_view port_text = std::string_view(address).substr(colon + 1);
  std::uint16_t port = 0;
  const auto parsed = std::from_chars(port_text.begin(), port_text.end(), port);
  if (colon == std::string::npos || colon == 0 || parsed.ec != std::errc() || parsed.ptr != port_text.end()) {
    return fail("{} is not HOST:PORT, as in 127.0.0.1:7420.", in_quotes(address));
  }
  const std::string host = address.substr(0, colon);
  const bool bracketed = host.starts_with('[') && host.ends_with(']');
  try {
    const auto found =
        tcp::resolver(network.context()).resolve(bracketed ? host.substr(1, colon - 2) : host, std::to_string(port));
    const auto four = std::ranges::find_if(found, [](const auto& entry) { return entry.endpoint().address().is_v4(); });
    const tcp::endpoint endpoint = (four == found.end() ? found.begin() : four)->endpoint();
    Listener listener;
    listener.state_ = std::make_shared<State>(network.context());
    listener.state_->options = std::make_shared<ListenOptions>(options);
    listener.local_ = endpoint.address().is_loopback();
    auto& acceptor = listener.state_->acceptor;
    acceptor.open(endpoint.protocol());
    acceptor.set_option(tcp::socket::reuse_address(true));
    acceptor.bind(endpoint);
    acceptor.listen();
    listener.host_ = endpoint.address().is_unspecified() ? "" : endpoint.address().to_string();
    listener.port_ = acceptor.local_endpoint().port();
    listener.url_ = fmt::format("{}://{}:{}", options.tls ? "https" : "http", host, listener.port_);
    return listener;
  } catch (const boost::system::system_error& error) {
    return fail("Cannot listen on {}: {}. Choose another address with --listen.", printable(address),
                error.code().message());
  }
}

void Listener::start(Services& services) {
  asio::post(state_->acceptor.get_executor(), [state = state_, &services] { state->accept(services); });
}

void Listener::stop() {
  asio::post(state_->acceptor.get_executor(), [state = state_] { state->acceptor.close(); });
}

}  // namespace troupe::server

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

std::string bearer_token(std::string_view authorization) {
  constexpr std::string_view scheme = "bearer ";
  if (lowered(authorization.substr(0, scheme.size())) != scheme) return {};
  return std::string(
      authorization.substr(std::min(authorization.find_first_not_of(' ', scheme.size()), authorization.size())));
}

/// One connection, with one request at a time.
class Conversation : public std::enable_shared_from_this<Conversation> {
 public:
  Conversation(Services& services, TcpSocket socket)
      : services_(services), socket_(std::move(socket)), timer_(socket_.get_executor()) {}

  void read_header() {
    activity_ = nullptr;
    parser_.emplace();
    parser_->header_limit(header_bytes);
    parser_->body_limit(std::numeric_limits<std::uint64_t>::max());
    extend_deadline();
    http::async_read_header(socket_, buffer_, *parser_, then(&Conversation::on_header));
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

  /// The timeout is for making no progress, so a large file may take as long as it needs.
  void extend_deadline() {
    timer_.expires_after(services_.settings.request_timeout);
    timer_.async_wait([weak = weak_from_this()](error_code cancelled) {
      const auto self = weak.lock();
      if (!cancelled && self) std::ignore = self->socket_.close(cancelled);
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
    const auto& head = parser_->get();
    const auto target = boost::urls::parse_origin_form(head.target());
    if (!target) return refuse({Status::bad_request, "The request's path is malformed. Percent-encode what it holds."});
    request_ = {.method = head.method() == http::verb::head ? "GET" : std::string(head.method_string()),
                .token = bearer_token(head[http::field::authorization])};
    error_code gone;
    request_.address = socket_.remote_endpoint(gone).address().to_string();
    for (const std::string& segment : target->segments()) request_.path.push_back(segment);
    for (const auto& parameter : target->params()) request_.query.emplace(parameter.key, parameter.value);
    for (const auto& field : head) {
      if (field.name() != http::field::authorization)
        request_.headers.emplace(lowered(field.name_string()), field.value());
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
    Upgrade upgrade{.socket = std::move(socket_), .request = std::move(request_)};
    if (upgrade.request.token.empty()) upgrade.request.token = upgrade.request.query["token"];
    upgrade.troupe = upgrade.request.query["troupe"] == "1";
    upgrade.handshake.base() = parser_->get().base();
    open_socket(services_, std::move(upgrade));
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
    http::async_read_some(socket_, buffer_, *parser_, then(&Conversation::read_body));
  }

  void refuse(const Problem& problem) { send(error_response(problem), false); }

  void answer(Response response) {
    send(std::move(response), parser_->is_done() && parser_->get().keep_alive() && !services_.stopping);
  }

  void send(Response response, bool keep_alive) {
    message_ = {};
    message_.result(response.status);
    if (!response.content_type.empty()) message_.set(http::field::content_type, response.content_type);
    message_.set(http::field::cache_control, response.cache_control);
    message_.set("X-Content-Type-Options", "nosniff");
    for (const auto& [name, value] : response.headers) message_.set(name, value);
    message_.set(http::field::connection, keep_alive ? "keep-alive" : "close");
    message_.content_length(response.body.size());
    if (parser_->get().method() != http::verb::head) message_.body() = std::move(response.body);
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
      return (this->*after_write_)();
    }
    extend_deadline();
    http::async_write_some(socket_, *serializer_, then(&Conversation::write_more));
  }

  /// Closing with unread input would reset the connection, and the client might never see its answer.
  void hang_up() {
    activity_ = nullptr;
    error_code ignored;
    std::ignore = socket_.shutdown(tcp::socket::shutdown_send, ignored);
    extend_deadline();
    buffer_.clear();
    discard_input();
  }

  void discard_input() { socket_.async_read_some(buffer_.prepare(small_body), then(&Conversation::discard_input)); }

  Services& services_;
  std::shared_ptr<const void> activity_;
  TcpSocket socket_;
  Timer timer_;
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
    std::ignore = socket.set_option(tcp::no_delay(true), error);
    const Strand strand = socket.get_executor();
    asio::post(strand, [conversation = std::make_shared<Conversation>(services, std::move(socket))] {
      conversation->read_header();
    });
  }
};

Result<Listener> Listener::open(Threads& network, const std::string& address) {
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
    auto& acceptor = listener.state_->acceptor;
    acceptor.open(endpoint.protocol());
    acceptor.set_option(tcp::socket::reuse_address(true));
    acceptor.bind(endpoint);
    acceptor.listen();
    listener.url_ = fmt::format("http://{}:{}", host, acceptor.local_endpoint().port());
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

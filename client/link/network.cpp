#include "client/link/network.hpp"

#include <boost/asio/connect.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>
#include <boost/beast/websocket.hpp>
#include <boost/url/encode.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>
#include <condition_variable>
#include <deque>
#include <thread>

#include "client/link/platform.hpp"
#include "client/link/trust.hpp"
#include "core/base/limits.hpp"
#include "core/base/text.hpp"
#include "transport/stream.hpp"

namespace troupe::client {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
namespace websocket = beast::websocket;
using asio::ip::tcp;
using beast::error_code;
using std::chrono::milliseconds;
using Stream = transport::Stream<tcp::socket>;

/// More than the records of the largest project take as JSON.
constexpr std::size_t longest_answer = 1024 * limits::mebibyte;
constexpr std::size_t read_size = std::size_t{64} * 1024;

std::string unreachable(const Address& server, std::string_view cause) {
  return fmt::format("Cannot reach the server at {}: {}.", server.url(), cause);
}

std::string explain(const Address& server, error_code error) {
  const auto cause = [&]() -> std::string {
    if (error == asio::error::connection_refused) return "nothing is listening there";
    if (error == asio::error::timed_out || error == beast::error::timeout) return "it does not answer";
    if (error == asio::error::operation_aborted) return "the call was cancelled";
    if (error == asio::error::host_not_found || error == asio::error::host_not_found_try_again) {
      return "no computer of that name was found";
    }
    if (error == asio::error::eof || error == asio::error::connection_reset || error == asio::error::broken_pipe ||
        error == http::error::end_of_stream || error == http::error::partial_message) {
      return "the connection was lost";
    }
    if (error == http::error::bad_version) return "what listens there does not speak HTTP";
    return lowered(error.message());
  };
  return unreachable(server, cause());
}

/// The system's lookup cannot be interrupted, so it runs on a thread that may be left behind.
std::expected<std::vector<tcp::endpoint>, error_code> resolve(const Address& server, milliseconds limit,
                                                              const std::stop_token& stop) {
  error_code not_literal;
  const auto literal = asio::ip::make_address(server.host, not_literal);
  if (!not_literal) return std::vector{tcp::endpoint(literal, server.port)};

  struct Lookup {
    std::mutex mutex;
    std::condition_variable_any finished;
    std::optional<error_code> error;
    std::vector<tcp::endpoint> endpoints;
  };
  const auto lookup = std::make_shared<Lookup>();
  std::thread([lookup, server] {
    asio::io_context context;
    error_code error;
    const auto found = tcp::resolver(context).resolve(server.host, std::to_string(server.port), error);
    const std::scoped_lock lock(lookup->mutex);
    lookup->endpoints.assign(found.begin(), found.end());
    lookup->error = error;
    lookup->finished.notify_all();
  }).detach();

  std::unique_lock lock(lookup->mutex);
  lookup->finished.wait_for(lock, stop, limit, [&] { return lookup->error.has_value(); });
  if (const auto error = lookup->error.value_or(asio::error::host_not_found_try_again)) return std::unexpected(error);
  return lookup->endpoints;
}

/// Runs one operation at a time to its end. After a timeout or a stop it is good only for destroying.
class Waiter {
 public:
  Waiter(asio::io_context& context, const std::stop_token& stop)
      : context_(context), stop_(stop), on_stop_(stop, [&context] { context.stop(); }) {}

  auto handler() {
    return [this](error_code error, const auto&...) { outcome_ = error; };
  }

  error_code finish(milliseconds limit) {
    outcome_.reset();
    context_.restart();
    if (!stop_.stop_requested()) context_.run_for(limit);
    abandoned_ = !outcome_;
    return outcome_.value_or(stop_.stop_requested() ? asio::error::operation_aborted : asio::error::timed_out);
  }
  bool abandoned() const { return abandoned_; }

 private:
  asio::io_context& context_;
  std::stop_token stop_;
  std::stop_callback<std::function<void()>> on_stop_;
  std::optional<error_code> outcome_;
  bool abandoned_ = false;
};

Result<> secure(Stream& stream, Waiter& waiter, const Address& server, milliseconds limit) {
  const auto refusal = [&](const Error& cause) { return fail("{}", unreachable(server, cause.message)); };
  const auto context = tls_context_for(server);
  if (!context) return refusal(context.error());
  transport::Tls& tls = stream.start_tls(*context, transport::Tls::Side::client);
  if (const auto named = expect_server(tls, server); !named) return refusal(named.error());
  stream.async_handshake(waiter.handler());
  const auto error = waiter.finish(limit);
  if (tls.failure() != 0) return refusal({explain_handshake(tls, server)});
  if (error) return fail("{}", explain(server, error));
  if (const auto pinned = check_pin(tls, server); !pinned) return refusal(pinned.error());
  return {};
}

Result<> connect(Stream& stream, Waiter& waiter, const Login& login, milliseconds limit, const std::stop_token& stop) {
  const auto& server = login.server;
  tcp::socket& socket = stream.next_layer();
  if (!std::ranges::all_of(login.token, [](char c) { return c > ' ' && c <= '~'; })) {
    return fail("The token holds characters that no token has. Sign in again.");
  }
  const auto endpoints = resolve(server, limit, stop);
  if (!endpoints) return fail("{}", explain(server, endpoints.error()));
  asio::async_connect(socket, *endpoints, waiter.handler());
  auto error = waiter.finish(limit);
  if (!error) error = socket.set_option(tcp::no_delay(true), error);
  if (error) return fail("{}", explain(server, error));
  return server.secure || !server.fingerprint.empty() ? secure(stream, waiter, server, limit) : Result<>();
}

/// Tells the programs apart in an account's list of sign-ins.
const char* user_agent() {
  const std::string_view program = platform::program_name();
  if (program == "troupe") return "Troupe CLI";
  return program == "troupe-editor" ? "Troupe editor" : "Troupe";
}

void introduce(http::fields& fields, const Login& login) {
  fields.set(http::field::user_agent, user_agent());
  if (!login.token.empty()) fields.set(http::field::authorization, "Bearer " + login.token);
}

}  // namespace

std::string path_segment(std::string_view text) { return boost::urls::encode(text, boost::urls::unreserved_chars); }

Result<HttpAnswer> exchange(const Login& login, const HttpRequest& request, const Patience& patience,
                            const std::stop_token& stop) {
  asio::io_context context(1);
  Waiter waiter(context, stop);
  Stream stream{tcp::socket(context)};
  TROUPE_TRY(connect(stream, waiter, login, patience.to_connect, stop));

  http::request<http::span_body<const char>> message;
  message.method_string(request.method);
  message.target(login.server.prefix + std::string(request.path));
  message.set(http::field::host, login.server.authority());
  introduce(message, login);
  if (!request.content_type.empty()) message.set(http::field::content_type, request.content_type);
  for (const auto& [name, value] : request.headers) message.set(name, value);
  message.keep_alive(false);
  message.body() = {request.body.data(), request.body.size()};
  message.prepare_payload();

  http::request_serializer<http::span_body<const char>> serializer(message);
  error_code error;
  while (!error && !serializer.is_done()) {
    http::async_write_some(stream, serializer, waiter.handler());
    error = waiter.finish(patience.to_answer);
  }
  // A server that hung up in the middle of a large body has usually said why first.
  if (waiter.abandoned()) return fail("{}", explain(login.server, error));

  beast::flat_buffer buffer;
  buffer.reserve(read_size);
  http::response_parser<http::string_body> parser;
  parser.body_limit(longest_answer);
  while (!parser.is_done()) {
    http::async_read_some(stream, buffer, parser, waiter.handler());
    error = waiter.finish(patience.to_answer);
    if (error) return fail("{}", explain(login.server, error));
  }
  return HttpAnswer{parser.get().result_int(), std::move(parser.get().body())};
}

ApiError error_in(const Address& server, const HttpAnswer& answer) {
  using Cause = ApiError::Cause;
  const unsigned status = answer.status;
  const Json body = parse_json(answer.body).value_or(Json());
  const Json* error = member(body, "error");
  if (error != nullptr && !text_at(*error, "message").empty()) {
    const auto cause = status == 401 ? Cause::signed_out : status >= 500 ? Cause::unreachable : Cause::refused;
    return {{printable(text_at(*error, "message"), 2000)}, cause, status, std::string(text_at(*error, "code"))};
  }
  // These come from a proxy in front of the server.
  if (status == 413) return {{"That is more than the server's proxy lets through."}, Cause::refused, status};
  if (status == 429) return {{"The server's proxy has had too many requests. Try again soon."}, Cause::refused, status};
  auto message = status >= 500
                     ? fmt::format("The server at {} is unavailable (HTTP status {}).", server.url(), status)
                     : fmt::format("What answers at {} is not a Troupe server (HTTP status {}).", server.url(), status);
  return {{std::move(message)}, Cause::unreachable, status};
}

class Socket::Connection {
 public:
  Connection(Login login, std::string path, milliseconds silence, Listener listener)
      : login_(std::move(login)),
        path_(std::move(path)),
        silence_(silence),
        listener_(std::move(listener)),
        thread_([this](const std::stop_token& stop) { run(stop); }) {}

  void send(Bytes message, bool latest) {
    asio::post(context_, [this, latest, message = std::move(message)]() mutable {
      if (latest) {
        latest_ = std::move(message);
      } else {
        queue_.push_back(std::move(message));
      }
      write();
    });
  }

 private:
  void run(const std::stop_token& stop) {
    Waiter waiter(context_, stop);
    const auto limit = std::min(silence_, Patience{}.to_connect);
    if (const auto connected = connect(stream_.next_layer(), waiter, login_, limit, stop); !connected) {
      listener_.closed(0, connected.error().message);
      return;
    }
    stream_.binary(true);
    stream_.read_message_max(longest_answer);
    stream_.write_buffer_bytes(read_size);
    stream_.set_option(websocket::stream_base::timeout{silence_, silence_, true});
    stream_.set_option(
        websocket::stream_base::decorator([this](websocket::request_type& request) { introduce(request, login_); }));
    stream_.async_handshake(upgrade_, login_.server.authority(), login_.server.prefix + path_,
                            [this](error_code error) { begin(error); });
    context_.restart();
    if (!stop.stop_requested()) context_.run();
  }

  void begin(error_code error) {
    const ApiError said = error_in(login_.server, {upgrade_.result_int(), upgrade_.body()});
    if (error == websocket::error::upgrade_declined && !said.code.empty()) {
      listener_.closed(0, said.message);
    } else if (error == websocket::error::upgrade_declined) {
      listener_.closed(0, fmt::format("The server at {} did not open a connection: it answered with HTTP status {}.",
                                      login_.server.url(), upgrade_.result_int()));
    } else if (error) {
      end(error);
    } else {
      writable_ = true;
      read();
      write();
    }
  }

  void read() {
    stream_.async_read(incoming_, [this](error_code error, std::size_t) {
      if (error) return end(error);
      Bytes message(static_cast<const char*>(incoming_.data().data()), incoming_.size());
      incoming_.clear();
      if (incoming_.capacity() > limits::mebibyte) incoming_.shrink_to_fit();
      listener_.received(std::move(message));
      read();
    });
  }

  void write() {
    if (!writable_ || (!latest_ && queue_.empty())) return;
    if (latest_) {
      outgoing_ = *std::exchange(latest_, std::nullopt);
    } else {
      outgoing_ = std::move(queue_.front());
      queue_.pop_front();
    }
    writable_ = false;
    // A failure is left for the reader to report, since the server's reason may still be on its way.
    stream_.async_write(asio::buffer(outgoing_), [this](error_code error, std::size_t) {
      Bytes().swap(outgoing_);
      writable_ = !error;
      write();
    });
  }

  void end(error_code error) {
    const auto& frame = stream_.reason();
    if (frame.reason.empty()) {
      listener_.closed(frame.code, explain(login_.server, frame.code != 0 ? asio::error::eof : error));
    } else {
      listener_.closed(frame.code, printable({frame.reason.data(), frame.reason.size()}));
    }
  }

  Login login_;
  std::string path_;
  milliseconds silence_;
  Listener listener_;
  asio::io_context context_;
  websocket::stream<Stream, false> stream_{tcp::socket(context_)};
  websocket::response_type upgrade_;
  beast::flat_buffer incoming_;
  std::deque<Bytes> queue_;
  std::optional<Bytes> latest_;
  Bytes outgoing_;
  bool writable_ = false;
  std::jthread thread_;
};

Socket::Socket(Login login, std::string path, milliseconds silence, Listener listener)
    : connection_(std::make_unique<Connection>(std::move(login), std::move(path), silence, std::move(listener))) {}
Socket::~Socket() = default;

void Socket::send(Bytes message) { connection_->send(std::move(message), false); }
void Socket::send_latest(Bytes message) { connection_->send(std::move(message), true); }

}  // namespace troupe::client

#include "server/http/line.hpp"

#include <netinet/tcp.h>
#include <sys/socket.h>

namespace troupe::server {
namespace {

using boost::system::error_code;
using transport::Tls;

Line::Moved moved_by(const Tls::Step& step) { return {step.bytes, step.ending != Tls::Ending::none}; }

Line::Moved moved_by(ssize_t size) {
  if (size > 0) return {static_cast<std::size_t>(size)};
  return {.ended = size == 0 || (errno != EAGAIN && errno != EINTR)};
}

asio::ip::tcp protocol_of(const TcpSocket& socket) {
  error_code ignored;
  return socket.local_endpoint(ignored).protocol();
}

/// The way to a proxy on this machine is never congested, so it gets the control that costs least for each write.
void spare_congestion_control(TcpSocket& socket) {
  error_code error;
  if (!socket.remote_endpoint(error).address().is_loopback() || error) return;
  constexpr std::string_view plainest = "reno";
  ::setsockopt(socket.native_handle(), IPPROTO_TCP, TCP_CONGESTION, plainest.data(), plainest.size());
}

}  // namespace

Line::Line(Venue venue, Stream& stream)
    : venue_(std::move(venue)),
      socket_(venue_.strand),
      protocol_(protocol_of(stream.next_layer())),
      tls_(stream.take_tls()),
      descriptor_(stream.next_layer().release()) {
  take_back();
  spare_congestion_control(socket_);
}

Line::~Line() {
  if (parked_at_ != nullptr) ::close(descriptor_);
}

void Line::take_back() {
  error_code error;
  std::ignore = socket_.assign(protocol_, descriptor_, error);
  if (error) ::close(std::exchange(descriptor_, -1));
}

Line::Moved Line::read(std::span<char> into) {
  if (tls_) return moved_by(tls_->read(descriptor_, into));
  return moved_by(::recv(descriptor_, into.data(), into.size(), MSG_DONTWAIT));
}

Line::Moved Line::write(ByteView bytes) {
  if (tls_) return moved_by(tls_->write(descriptor_, bytes));
  return moved_by(::send(descriptor_, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL));
}

bool Line::park(std::weak_ptr<Metronome::Reader> reader) {
  const auto follower = venue_.follower.lock();
  Metronome* wanted = follower ? &follower->metronome() : nullptr;
  if (parked_at_ != wanted) unpark();
  if (parked_at_ != nullptr) return true;
  if (wanted == nullptr || !is_open() || !wanted->watch(descriptor_, std::move(reader), follower)) return false;
  parked_at_ = wanted;
  std::ignore = socket_.release();
  return true;
}

void Line::unpark() {
  if (parked_at_ == nullptr) return;
  std::exchange(parked_at_, nullptr)->unwatch(descriptor_);
  take_back();
}

void Line::finish() {
  if (tls_) tls_->finish(descriptor_);
  ::shutdown(descriptor_, SHUT_WR);
}

void Line::close() {
  unpark();
  error_code ignored;
  std::ignore = socket_.close(ignored);
  descriptor_ = -1;
}

}  // namespace troupe::server

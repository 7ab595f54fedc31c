#include "load-tests/driver/client.hpp"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <boost/endian/conversion.hpp>

namespace troupe::load {
namespace {

constexpr int patience_seconds = 60;

void expect(bool good, const char* what) {
  if (!good) throw std::system_error(errno, std::generic_category(), what);
}

}  // namespace

Client::Client(int port, std::string_view path) : socket_(::socket(AF_INET, SOCK_STREAM, 0)) {
  const sockaddr_in address{AF_INET, htons(static_cast<std::uint16_t>(port)), {htonl(INADDR_LOOPBACK)}};
  expect(::connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0, "connect");
  const int yes = 1;
  const timeval patience{.tv_sec = patience_seconds};
  ::setsockopt(socket_, IPPROTO_TCP, TCP_NODELAY, &yes, sizeof yes);
  for (const int option : {SO_RCVTIMEO, SO_SNDTIMEO})
    ::setsockopt(socket_, SOL_SOCKET, option, &patience, sizeof patience);
  write(
      fmt::format("GET {} HTTP/1.1\r\nHost: localhost\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n"
                  "Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n",
                  path));
  std::string head;
  for (char letter = 0; !head.ends_with("\r\n\r\n"); head += letter)
    expect(::recv(socket_, &letter, 1, 0) == 1, "handshake");
  if (!head.starts_with("HTTP/1.1 101")) throw std::runtime_error(head.substr(0, head.find('\r')));
}

Client::~Client() { ::close(socket_); }

void Client::write(ByteView bytes) const {
  expect(::send(socket_, bytes.begin(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes), "send");
}

void Client::send_frame(Opcode opcode, ByteView payload) const {
  const int length_bytes = payload.size() < 126 ? 0 : 8;
  Bytes frame{static_cast<char>(0x80 | opcode), static_cast<char>(0x80 | (length_bytes == 0 ? payload.size() : 127))};
  for (int byte = length_bytes - 1; byte >= 0; --byte) frame += static_cast<char>(payload.size() >> (8 * byte));
  // A mask of zeros leaves the payload as it is.
  write(frame.append(4, '\0').append(payload));
}

void Client::read(const std::function<void(ByteView)>& take) {
  static std::array<char, std::size_t{256} * 1024> buffer;
  const ssize_t size = ::recv(socket_, buffer.data(), buffer.size(), 0);
  expect(size > 0, "The connection ended");
  unread_.append(buffer.data(), static_cast<std::size_t>(size));
  ByteView rest = unread_;
  while (rest.size() >= 2) {
    const auto* head = reinterpret_cast<const unsigned char*>(rest.begin());
    const std::size_t start = head[1] < 126 ? 2 : (head[1] == 126 ? 4 : 10);
    if (rest.size() < start) break;
    const std::size_t length = start == 2   ? head[1]
                               : start == 4 ? boost::endian::load_big_u16(head + 2)
                                            : boost::endian::load_big_u64(head + 2);
    if (rest.size() - start < length) break;
    const ByteView payload = rest.substr(start, length);
    rest.remove_prefix(start + length);
    const int opcode = head[0] & 0x0f;
    if (opcode == close) throw std::runtime_error(fmt::format("The server closed a socket: {}", payload.substr(2)));
    if (opcode == ping) {
      send_frame(pong, payload);
    } else if ((head[0] & 0x80) == 0) {
      fragments_ += payload;
    } else {
      fragments_.empty() ? take(payload) : take(std::exchange(fragments_, {}).append(payload));
    }
  }
  unread_.erase(0, unread_.size() - rest.size());
}

}  // namespace troupe::load

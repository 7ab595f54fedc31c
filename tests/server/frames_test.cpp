#include "server/http/frames.hpp"

#include <catch2/catch_test_macros.hpp>
#include <random>

#include "server/http/socket_writer.hpp"
#include "tests/server/sync_client.hpp"

namespace troupe::server {
namespace {

using namespace std::string_literals;
using frames::Opcode;
using Type = frames::Reader::Event::Type;
using Events = std::vector<std::pair<Type, Bytes>>;

/// As a client sends it.
Bytes masked(Opcode opcode, bool last, const Bytes& payload) {
  const Bytes mask = "\x37\xfa\x21\x3d";
  Bytes frame;
  frames::append(frame, opcode, last, payload);
  frame[1] = static_cast<char>(frame[1] | 0x80);
  frame.resize(frame.size() - payload.size());
  frame += mask;
  for (std::size_t at = 0; at < payload.size(); ++at) frame += static_cast<char>(payload[at] ^ mask[at % 4]);
  return frame;
}

Events read_all(ByteView bytes, std::size_t limit, const std::function<std::size_t()>& piece_size) {
  frames::Reader reader(limit);
  Events events;
  while (!bytes.empty()) {
    ByteView piece = bytes.substr(0, piece_size());
    bytes.remove_prefix(piece.size());
    while (!piece.empty()) {
      if (auto event = reader.next(piece)) events.emplace_back(event->type, std::move(event->payload));
    }
  }
  return events;
}

Events read_all(ByteView bytes, std::size_t limit = 100) {
  return read_all(bytes, limit, [&] { return bytes.size(); });
}

TEST_CASE("The handshake and a masked frame are as in the examples of RFC 6455") {
  CHECK(frames::acceptance("dGhlIHNhbXBsZSBub25jZQ==").contains("Accept: s3pPLMBiTxaQ9kYGzzhZRbK+xOo=\r\n"));
  CHECK(read_all("\x8a\x85\x37\xfa\x21\x3d\x7f\x9f\x4d\x51\x58") == Events{{Type::pong, "Hello"}});
}

TEST_CASE("Messages read the same however they are fragmented and however the bytes arrive") {
  for (unsigned seed = 1; seed <= 30; ++seed) {
    CAPTURE(seed);
    std::mt19937 random(seed);
    Bytes wire;
    Events expected;
    for (const std::size_t size : {0, 1, 125, 126, 65535, 65536, 0}) {
      Bytes message(size, '\0');
      std::ranges::generate(message, [&] { return static_cast<char>(random()); });
      const std::size_t cut = random() % (size + 1);
      if (random() % 2 == 0) {
        wire += masked(Opcode::binary, true, message);
      } else {
        wire += masked(Opcode::binary, false, message.substr(0, cut)) + masked(Opcode::ping, true, "between");
        wire += masked(Opcode::continuation, true, message.substr(cut));
        expected.emplace_back(Type::ping, "between");
      }
      expected.emplace_back(Type::message, message);
    }
    CHECK(read_all(wire, 65536, [&] { return 1 + random() % (seed * seed); }) == expected);
  }
}

TEST_CASE("Text and a message past the limit are reported by their headers and skipped") {
  const Bytes after = masked(Opcode::close, true, "");
  CHECK(read_all(masked(Opcode::text, true, "hi") + after) == Events{{Type::text, ""}, {Type::close, ""}});
  const Bytes half(60, 'x');
  CHECK(read_all(masked(Opcode::binary, false, half) + masked(Opcode::continuation, true, half) + after) ==
        Events{{Type::too_large, ""}, {Type::close, ""}});
  CHECK(read_all("\x82\xff\xff\xff\xff\xff\xff\xff\xff\xff\0\0\0\0more"s) == Events{{Type::too_large, ""}});
}

TEST_CASE("What is no frame ends the reading") {
  const Bytes good = masked(Opcode::binary, true, "good");
  for (const Bytes& bad : {"\x82\x01x"s, "\xc2\x80\0\0\0\0"s, "\x83\x80\0\0\0\0"s, "\x8b\x80\0\0\0\0"s,
                           masked(Opcode::continuation, true, ""), masked(Opcode::binary, false, "") + good,
                           masked(Opcode::ping, false, ""), masked(Opcode::ping, true, Bytes(126, 'x'))}) {
    const Events events = read_all(bad + good);
    REQUIRE(events.size() == 1);
    CHECK(events.front().first == Type::broken);
  }
}

TEST_CASE("Small messages share a write and what was not taken comes again before the close") {
  SocketWriter writer("", 1000);
  REQUIRE(writer.push(std::make_shared<const Bytes>("one"), Delivery::certain));
  REQUIRE(writer.push(std::make_shared<const Bytes>("two"), Delivery::certain));
  const ByteView both = writer.next();
  CHECK(both == "\x82\3one\x82\3two");
  writer.sent(both, 7);
  writer.close(frames::close_payload(1001, std::string(122, 'x') + "é"));
  CHECK(writer.next() == "two");
  writer.sent(writer.next(), 3);
  const ByteView last = writer.next();
  CHECK(last == "\x88\x7c\x03\xe9" + std::string(122, 'x'));
  writer.sent(last, last.size());
  CHECK(writer.is_finished());
  CHECK(writer.next().empty());
}

TEST_CASE("A socket's limit leaves out the message that goes next and the largest behind it") {
  SocketWriter writer("", 10);
  const auto push = [&](std::size_t bytes) {
    return writer.push(std::make_shared<const Bytes>(bytes, 'x'), Delivery::certain);
  };
  CHECK(push(20));
  CHECK(push(30));
  CHECK(push(10));
  CHECK_FALSE(push(1));
  CHECK(writer.next() == "\x82\x14" + std::string(20, 'x'));
}

TEST_CASE("A control frame waits for the fragment that is under way and for no more") {
  constexpr std::size_t fragment = 4 * limits::mebibyte;
  const std::string first = std::string("\x02\x7f\0\0\0\0\0\x40\0\0", 10) + std::string(fragment, 'x');
  for (const bool leaving : {false, true}) {
    SocketWriter writer("", 1000);
    REQUIRE(writer.push(std::make_shared<const Bytes>(fragment + 3, 'x'), Delivery::certain));
    Bytes written;
    for (ByteView piece = writer.next(); !piece.empty(); piece = writer.next()) {
      if (written.empty()) writer.pong("p");
      if (written.empty() && leaving) writer.drop_messages();
      written += piece.substr(0, 100'000);
      writer.sent(piece, std::min<std::size_t>(piece.size(), 100'000));
    }
    const bool starts_with_fragment = written.starts_with(first);
    REQUIRE(starts_with_fragment);
    CHECK(written.substr(first.size()) == (leaving ? "\x8a\1p" : "\x8a\1p\x80\3xxx"));
    CHECK(writer.take_count() == (leaving ? 0 : 1));
  }
}

TEST_CASE("A server names a bad handshake and a bad frame") {
  test::TestServer server;
  const std::string project = server.make_project(server.admin_token());
  const test::Reply reply = server.exchange(
      fmt::format("GET /sync/{} HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n", project));
  CHECK(reply.message().contains("Sec-WebSocket-Key"));
  test::SyncClient client(server, project, server.admin_token());
  client.send_frame("", 5);
  CHECK(client.until_closed() == 1002);
  CHECK(client.close_reason.contains("unknown opcode"));
}

}  // namespace
}  // namespace troupe::server

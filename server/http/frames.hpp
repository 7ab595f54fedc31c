// The server's side of WebSocket framing (RFC 6455), with no extensions and no I/O. It holds no memory between
// messages, and lets a socket be read and written with one system call each, which a stream of Beast's does not.
#pragma once

#include <array>
#include <optional>

#include "core/base/bytes.hpp"

namespace troupe::server::frames {

enum class Opcode : std::uint8_t { continuation = 0, text = 1, binary = 2, close = 8, ping = 9, pong = 10 };

/// The answer that accepts a handshake with this Sec-WebSocket-Key.
Bytes acceptance(std::string_view key);
void append_header(Bytes& out, Opcode opcode, bool last, std::size_t size);
void append(Bytes& out, Opcode opcode, bool last, ByteView payload);
/// Cuts `reason` to fit, between characters.
Bytes close_payload(std::uint16_t code, std::string_view reason);

class Reader {
 public:
  struct Event {
    enum class Type { message, ping, pong, close, text, too_large, broken };
    Type type;
    /// Of a message or a control frame; for `broken`, a sentence.
    Bytes payload;
  };

  explicit Reader(std::size_t message_limit) : message_limit_(message_limit) {}

  /// Takes bytes from the front of `input`, up to the next event. Text and messages that are too large are reported
  /// as soon as that is known, and then skipped. After `broken`, so is everything.
  std::optional<Event> next(ByteView& input);
  bool is_between_messages() const { return !in_message_ && header_size_ == 0; }

 private:
  std::size_t wanted_header() const;
  std::optional<Event> begin_frame();
  std::optional<Event> end_frame();
  Event break_off(std::string_view why);
  Opcode opcode() const { return static_cast<Opcode>(header_[0] & 0x0f); }
  bool is_last() const { return (header_[0] & 0x80) != 0; }
  bool is_control() const { return opcode() >= Opcode::close; }

  std::size_t message_limit_;
  std::array<std::uint8_t, 14> header_{};
  std::uint8_t header_size_ = 0;
  bool in_payload_ = false;
  bool in_message_ = false;
  bool skipping_ = false;
  bool broken_ = false;
  /// Of the frame's payload.
  std::uint64_t taken_ = 0;
  std::uint64_t length_ = 0;
  Bytes message_;
  Bytes control_;
};

}  // namespace troupe::server::frames

#include "server/http/frames.hpp"

#include <openssl/sha.h>

#include <utility>

namespace troupe::server::frames {
namespace {

constexpr std::size_t longest_control = 125;
constexpr std::uint8_t two_byte_length = 126;
constexpr std::uint8_t eight_byte_length = 127;
constexpr std::size_t mask_bytes = 4;

void append_number(Bytes& out, std::uint64_t number, int bytes) {
  for (int byte = bytes - 1; byte >= 0; --byte) out += static_cast<char>(number >> (8 * byte));
}

}  // namespace

Bytes acceptance(std::string_view key) {
  const std::string salted = std::string(key) + "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
  Bytes digest(SHA_DIGEST_LENGTH, '\0');
  SHA1(reinterpret_cast<const unsigned char*>(salted.data()), salted.size(),
       reinterpret_cast<unsigned char*>(digest.data()));
  return fmt::format(
      "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
      "Sec-WebSocket-Accept: {}\r\nServer: Troupe\r\n\r\n",
      to_base64(digest));
}

void append_header(Bytes& out, Opcode opcode, bool last, std::size_t size) {
  out += static_cast<char>(std::to_underlying(opcode) | (last ? 0x80 : 0));
  if (size < two_byte_length) {
    out += static_cast<char>(size);
  } else {
    const bool is_short = size <= 0xffff;
    out += static_cast<char>(is_short ? two_byte_length : eight_byte_length);
    append_number(out, size, is_short ? 2 : 8);
  }
}

void append(Bytes& out, Opcode opcode, bool last, ByteView payload) {
  append_header(out, opcode, last, payload.size());
  out += payload;
}

Bytes close_payload(std::uint16_t code, std::string_view reason) {
  std::size_t size = std::min(reason.size(), longest_control - sizeof code);
  while (size < reason.size() && (static_cast<unsigned char>(reason[size]) & 0xc0) == 0x80) --size;
  Bytes payload;
  append_number(payload, code, sizeof code);
  return payload.append(reason.substr(0, size));
}

std::size_t Reader::wanted_header() const {
  if (header_size_ < 2) return 2;
  const int length = header_[1] & 0x7f;
  const std::size_t extended = length < two_byte_length ? 0 : (length == two_byte_length ? 2 : 8);
  return 2 + extended + ((header_[1] & 0x80) != 0 ? mask_bytes : 0);
}

std::optional<Reader::Event> Reader::next(ByteView& input) {
  if (broken_) input = {};
  while (!input.empty() || (in_payload_ && taken_ == length_)) {
    if (!in_payload_) {
      header_.at(header_size_++) = static_cast<std::uint8_t>(input.front());
      input.remove_prefix(1);
      if (header_size_ < wanted_header()) continue;
      if (auto event = begin_frame()) return event;
    }
    const ByteView piece = input.substr(0, std::min<std::uint64_t>(input.size(), length_ - taken_));
    input.remove_prefix(piece.size());
    if (is_control() || !skipping_) {
      Bytes& into = is_control() ? control_ : message_;
      into += piece;
      const std::span mask = std::span(header_).subspan(header_size_ - mask_bytes, mask_bytes);
      std::uint64_t at = taken_;
      for (char& byte : std::span(into).last(piece.size())) byte = static_cast<char>(byte ^ mask[at++ % mask_bytes]);
    }
    taken_ += piece.size();
    if (taken_ < length_) break;
    if (auto event = end_frame()) return event;
  }
  return std::nullopt;
}

std::optional<Reader::Event> Reader::begin_frame() {
  if ((header_[1] & 0x80) == 0) return break_off("A client's frames must be masked.");
  if ((header_[0] & 0x70) != 0) return break_off("A frame has a reserved bit set, and no extension was agreed.");
  if (opcode() > Opcode::pong || (!is_control() && opcode() > Opcode::binary))
    return break_off("A frame has an unknown opcode.");
  const std::span extended = std::span(header_).subspan(2, header_size_ - 2 - mask_bytes);
  length_ = extended.empty() ? header_[1] & 0x7f : 0;
  for (const std::uint8_t byte : extended) length_ = length_ << 8 | byte;
  taken_ = 0;
  if (is_control() && (length_ > longest_control || !is_last()))
    return break_off("A control frame must be whole, and have at most 125 bytes.");
  if (!is_control() && std::exchange(in_message_, true) != (opcode() == Opcode::continuation))
    return break_off("The fragments of a message are out of order.");
  in_payload_ = true;
  if (is_control() || skipping_) return std::nullopt;

  skipping_ = opcode() == Opcode::text || length_ > message_limit_ - message_.size();
  if (!skipping_) return std::nullopt;
  Bytes().swap(message_);
  return Event{opcode() == Opcode::text ? Event::Type::text : Event::Type::too_large};
}

std::optional<Reader::Event> Reader::end_frame() {
  using enum Event::Type;
  in_payload_ = false;
  header_size_ = 0;
  if (opcode() == Opcode::close) return Event{close, std::exchange(control_, {})};
  if (is_control()) return Event{opcode() == Opcode::ping ? ping : pong, std::exchange(control_, {})};
  if (!is_last()) return std::nullopt;
  in_message_ = false;
  if (std::exchange(skipping_, false)) return std::nullopt;
  return Event{message, std::exchange(message_, {})};
}

Reader::Event Reader::break_off(std::string_view why) {
  broken_ = true;
  return {Event::Type::broken, Bytes(why)};
}

}  // namespace troupe::server::frames

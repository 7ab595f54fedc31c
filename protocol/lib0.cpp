#include "protocol/lib0.hpp"

#include "core/base/text.hpp"

namespace troupe::protocol {

Writer& Writer::number(std::uint64_t value) {
  for (; value >= 0x80; value >>= 7) bytes_.push_back(static_cast<char>(value | 0x80));
  bytes_.push_back(static_cast<char>(value));
  return *this;
}

Writer& Writer::block(ByteView bytes) { return number(bytes.size()).raw(bytes); }

Writer& Writer::raw(ByteView bytes) {
  bytes_.append(bytes);
  return *this;
}

std::uint8_t Reader::byte() {
  const ByteView one = raw(1);
  return one.empty() ? 0 : static_cast<std::uint8_t>(one.front());
}

std::uint64_t Reader::number(std::uint64_t most) {
  std::uint64_t value = 0;
  for (int shift = 0; shift < 56; shift += 7) {
    const std::uint8_t part = byte();
    value |= std::uint64_t{part & 0x7fU} << shift;
    if (part >= 0x80) continue;
    // No encoder pads a number, and y-crdt reads padding differently for numbers of different widths.
    if (part == 0 && shift > 0) refuse("a number is padded");
    if (value > most) refuse("a number is too large");
    return good() ? value : 0;
  }
  refuse("a number does not end");
  return 0;
}

std::size_t Reader::count() {
  const std::uint64_t value = number();
  if (value > rest_.size()) refuse("a count exceeds the bytes that are left");
  return good() ? value : 0;
}

ByteView Reader::raw(std::size_t size) {
  if (size > rest_.size()) refuse("it ends too early");
  if (!good()) return {};
  const ByteView bytes = rest_.substr(0, size);
  rest_.remove_prefix(size);
  return bytes;
}

ByteView Reader::block() { return raw(number()); }

std::string_view Reader::text() {
  const ByteView bytes = block();
  if (!is_storable_text(bytes)) refuse("a string is not UTF-8 or holds a NUL");
  return good() ? bytes : ByteView{};
}

void Reader::refuse(std::string_view reason) {
  if (good()) fault_ = reason;
}

Result<> Reader::finish(std::string_view subject) const {
  if (!good()) return fail("{} is malformed: {}.", subject, fault_);
  if (!rest_.empty()) return fail("{} is malformed: bytes follow its end.", subject);
  return {};
}

}  // namespace troupe::protocol

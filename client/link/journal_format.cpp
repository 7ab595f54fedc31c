#include "client/link/journal_format.hpp"

#include <zlib.h>

#include "protocol/lib0.hpp"

namespace troupe::client::journal_format {
namespace {

using protocol::Writer;

/// Stored numbers: add to them, and change none.
enum class Tag : std::uint8_t { state = 1, update = 2, entry = 3, settled = 4, role = 5 };

/// The payload's size, a checksum of that size, and a checksum of the payload. The size has its own so that a damaged
/// one is not taken for a write that was cut short.
constexpr std::size_t word_size = 4;
constexpr std::size_t head_size = 3 * word_size;

std::uint32_t checksum(ByteView bytes) {
  return crc32_z(0, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
}

Bytes word(std::uint32_t value) {
  Bytes bytes;
  for (std::size_t i = 0; i < word_size; ++i) bytes += static_cast<char>(value >> (8 * i));
  return bytes;
}

std::uint32_t word_at(ByteView bytes, std::size_t index) {
  std::uint32_t value = 0;
  for (std::size_t i = 0; i < word_size; ++i) {
    value |= std::uint32_t{static_cast<unsigned char>(bytes[index * word_size + i])} << (8 * i);
  }
  return value;
}

Bytes varint(std::uint64_t value) { return Writer().number(value).take(); }

constexpr std::size_t longest_number = 10;

/// The most that a frame takes.
std::size_t room_for(ByteView fields, std::initializer_list<ByteView> blocks) {
  std::size_t room = head_size + longest_number + fields.size();
  for (const ByteView block : blocks) room += longest_number + block.size();
  return room;
}

/// Puts `fields` and then `blocks` in a frame at the end of `out`.
void add_frame(Bytes& out, Tag tag, ByteView fields, std::initializer_list<ByteView> blocks) {
  const std::size_t head = out.size();
  out.append(head_size, '\0').append(varint(std::to_underlying(tag))).append(fields);
  for (const ByteView block : blocks) out.append(varint(block.size())).append(block);
  const ByteView payload = ByteView(out).substr(head + head_size);
  const Bytes size = word(payload.size());
  out.replace(head, head_size, size + word(checksum(size)) + word(checksum(payload)));
}

Bytes frame(Tag tag, ByteView fields, std::initializer_list<ByteView> blocks) {
  Bytes out;
  out.reserve(room_for(fields, blocks));
  add_frame(out, tag, fields, blocks);
  return out;
}

bool read_payload(ByteView payload, Stored& into) {
  protocol::Reader reader(payload);
  switch (const auto tag = static_cast<Tag>(reader.byte())) {
    case Tag::state:
    case Tag::update:
      into.updates.emplace_back(reader.block());
      into.whole |= tag == Tag::state && reader.good();
      if (into.updates.size() == 1) into.starts_with_state = into.whole;
      break;
    case Tag::entry: {
      Entry entry{reader.number(), Bytes(reader.block()), Bytes(reader.block()), Bytes(reader.block())};
      if (!reader.good() || (entry.is_file() && !is_sha256(entry.file))) return false;
      auto& place = into.entries[entry.number];
      place = std::make_shared<const Entry>(std::move(entry));
      break;
    }
    case Tag::settled:
      into.entries.erase(reader.number());
      break;
    case Tag::role:
      into.role = protocol::parse_role(reader.block());
      break;
    default:
      return false;
  }
  return reader.good();
}

bool is_other_version(ByteView bytes) {
  constexpr ByteView name = header.substr(0, header.find(' ') + 1);
  if (!bytes.starts_with(name) || bytes.starts_with(header)) return false;
  const auto end = bytes.find_first_not_of("0123456789", name.size());
  return end != ByteView::npos && end > name.size() && bytes[end] == '\n';
}

}  // namespace

Bytes state_frame(ByteView update) { return frame(Tag::state, {}, {update}); }
Bytes update_frame(ByteView update) { return frame(Tag::update, {}, {update}); }
Bytes settled_frame(std::uint64_t number) { return frame(Tag::settled, varint(number), {}); }
Bytes role_frame(protocol::Role role) { return frame(Tag::role, {}, {protocol::name_of(role)}); }
Bytes entry_frame(const Entry& entry) {
  return frame(Tag::entry, varint(entry.number), {entry.update, entry.change, entry.file});
}

Bytes cache(ByteView state, std::span<const Bytes> later) {
  // Were it to grow, a large state would be held a third time.
  std::size_t room = header.size() + room_for({}, {state});
  for (const Bytes& update : later) room += room_for({}, {update});
  Bytes out(header);
  out.reserve(room);
  add_frame(out, Tag::state, {}, {state});
  for (const Bytes& update : later) add_frame(out, Tag::update, {}, {update});
  return out;
}

Result<Reading> read(ByteView bytes, Stored& into) {
  if (is_other_version(bytes)) return fail("it was written by a newer version of Troupe");
  if (bytes.size() < header.size()) return Reading{.damaged = !header.starts_with(bytes)};

  Reading reading{.end = header.size(), .damaged = !bytes.starts_with(header)};
  for (ByteView rest = bytes.substr(reading.end); rest.size() >= head_size; rest = bytes.substr(reading.end)) {
    if (word_at(rest, 1) != checksum(rest.substr(0, word_size))) {
      // After a power cut a file can end in zeros where its last write should be.
      reading.damaged |= rest.find_first_not_of('\0') != ByteView::npos;
      break;
    }
    const std::size_t size = word_at(rest, 0);
    if (size > rest.size() - head_size) break;
    const ByteView payload = rest.substr(head_size, size);
    if (word_at(rest, 2) != checksum(payload) || !read_payload(payload, into)) reading.damaged = true;
    reading.end += head_size + size;
  }
  return reading;
}

}  // namespace troupe::client::journal_format

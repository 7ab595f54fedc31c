#include "core/formats/huffman.hpp"

#include <zlib.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <queue>
#include <span>

namespace troupe {
namespace {

/// The bytes, and the end of the block.
constexpr std::size_t symbols = 257;
/// So that four codes fit between two flushes.
constexpr int longest_code = 14;

using Counts = std::array<std::size_t, symbols>;
using Lengths = std::array<int, symbols>;

struct Code {
  std::uint32_t bits = 0;
  int length = 0;
};

/// Writes from the lowest bit up, into room that has eight bytes to spare.
class BitWriter {
 public:
  explicit BitWriter(char* into) : at_(into) {}

  void add(Code code) {
    waiting_ |= std::uint64_t{code.bits} << count_;
    count_ += code.length;
  }
  void flush() {
    static_assert(std::endian::native == std::endian::little);
    std::memcpy(at_, &waiting_, sizeof waiting_);
    at_ += count_ / 8;
    waiting_ >>= count_ & ~7U;
    count_ %= 8;
  }
  void write(Code code) {
    add(code);
    flush();
  }
  char* end() const { return at_ + (count_ > 0 ? 1 : 0); }

 private:
  char* at_;
  std::uint64_t waiting_ = 0;
  unsigned count_ = 0;
};

/// Huffman codes are the one thing that is written from the highest bit down.
Code reversed(std::uint32_t bits, int length) {
  Code code{0, length};
  for (int i = 0; i < length; ++i) code.bits |= (bits >> i & 1) << (length - 1 - i);
  return code;
}

Counts counts_of(std::span<const std::uint8_t> bytes) {
  // Neighbours are often equal, and would wait for each other in one table.
  std::array<Counts, 4> tables{};
  for (std::size_t i = 0; i < bytes.size(); ++i) ++tables[i % tables.size()][bytes[i]];
  Counts counts{};
  for (const Counts& table : tables) std::ranges::transform(table, counts, counts.begin(), std::plus{});
  return counts;
}

/// Raising the smallest counts to `least` shortens the longest codes.
Lengths code_lengths(const Counts& counts, std::size_t least) {
  using Node = std::pair<std::size_t, std::size_t>;
  std::priority_queue<Node, std::vector<Node>, std::greater<>> lightest;
  for (std::size_t i = 0; i < symbols; ++i) lightest.emplace(std::max(counts[i], least), i);
  std::array<std::size_t, 2 * symbols - 1> parents{};
  for (std::size_t joined = symbols; joined < parents.size(); ++joined) {
    std::size_t weight = 0;
    for (int child = 0; child < 2; ++child, lightest.pop()) {
      weight += lightest.top().first;
      parents[lightest.top().second] = joined;
    }
    lightest.emplace(weight, joined);
  }
  Lengths lengths{};
  for (std::size_t i = 0; i < symbols; ++i) {
    for (std::size_t node = i; node + 1 < parents.size(); node = parents[node]) ++lengths[i];
  }
  return std::ranges::max(lengths) <= longest_code ? lengths : code_lengths(counts, 2 * least);
}

std::array<Code, symbols> codes_of(const Lengths& lengths) {
  std::array<Code, symbols> codes;
  std::uint32_t next = 0;
  for (int length = 1; length <= longest_code; ++length, next *= 2) {
    for (std::size_t i = 0; i < symbols; ++i) {
      if (lengths[i] == length) codes[i] = reversed(next++, length);
    }
  }
  return codes;
}

void write_header(BitWriter& writer, const Lengths& lengths) {
  writer.write({0x0178, 16});
  // The last block, with codes of its own: 257 for symbols, 2 for distances and 19 for the lengths of those.
  for (const Code field : {Code{1, 1}, Code{2, 2}, Code{0, 5}, Code{1, 5}, Code{15, 4}}) writer.write(field);
  // The three codes that repeat a length go unused, and each length is its own four bits.
  for (int i = 0; i < 19; ++i) writer.write({i < 3 ? 0U : 4U, 3});
  for (const int length : lengths) writer.write(reversed(length, 4));
  for (int distance = 0; distance < 2; ++distance) writer.write(reversed(1, 4));
}

}  // namespace

Bytes huffman_stream(ByteView bytes) {
  std::span rest(reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size());
  const auto checksum = static_cast<std::uint32_t>(adler32_z(1, rest.data(), rest.size()));
  const Counts counts = counts_of(rest);
  const Lengths lengths = code_lengths(counts, 1 + (bytes.size() >> longest_code));
  const auto codes = codes_of(lengths);
  std::size_t bits = 0;
  for (std::size_t i = 0; i < symbols; ++i) bits += counts[i] * lengths[i];

  constexpr std::size_t room_for_the_rest = 256;
  Bytes stream(bits / 8 + room_for_the_rest, 0);
  BitWriter writer(stream.data());
  write_header(writer, lengths);
  for (; rest.size() >= 4; rest = rest.subspan(4)) {
    writer.add(codes[rest[0]]);
    writer.add(codes[rest[1]]);
    writer.add(codes[rest[2]]);
    writer.write(codes[rest[3]]);
  }
  for (const std::uint8_t byte : rest) writer.write(codes[byte]);
  writer.write(codes.back());
  stream.resize(writer.end() - stream.data());
  for (const int shift : {24, 16, 8, 0}) stream += static_cast<char>(checksum >> shift);
  return stream;
}

}  // namespace troupe

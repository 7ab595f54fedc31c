#include "server/store/array.hpp"

#include <boost/endian/conversion.hpp>
#include <utility>

namespace troupe::server {
namespace {

constexpr std::size_t count_offset = 12;

template <class Number>
std::array<char, sizeof(Number)> big_endian(Number number) {
  return std::bit_cast<std::array<char, sizeof(Number)>>(boost::endian::native_to_big(number));
}

}  // namespace

Array::Array(Of type) {
  // One dimension, no nulls, the type, the count, and the first index.
  for (const std::uint32_t word : {1U, 0U, std::uint32_t{std::to_underlying(type)}, 0U, 1U})
    bytes_.append(ByteView(big_endian(word)));
}

void Array::add(std::int64_t number) { add(ByteView(big_endian(number))); }

void Array::add(ByteView bytes) {
  bytes_.append(ByteView(big_endian(static_cast<std::uint32_t>(bytes.size())))).append(bytes);
  ++count_;
}

Binary Array::parameter() {
  bytes_.replace(count_offset, sizeof count_, ByteView(big_endian(count_)));
  return {bytes_};
}

}  // namespace troupe::server

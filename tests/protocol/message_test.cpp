#include "protocol/message.hpp"

#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "protocol/awareness.hpp"
#include "protocol/lib0.hpp"
#include "protocol/update.hpp"

namespace troupe::protocol {
namespace {

using namespace std::string_literals;
using Catch::Matchers::ContainsSubstring;

TEST_CASE("Messages have the bytes that the manual gives") {
  const std::vector<std::pair<Message, Bytes>> known{
      {Step1{"ab"}, "\0\0\2ab"s},
      {Step2{"ab"}, "\0\1\2ab"s},
      {Update{"ab"}, "\0\2\2ab"s},
      {Awareness{"ab"}, "\1\2ab"s},
      {Denied{"no"}, "\2\0\2no"s},
      {QueryAwareness{}, "\3"s},
      {Receipt{300}, "\x64\xac\2"s},
      {Notice{.type = Notice::Type::database_away}, "\x65\x18{\"type\":\"database_away\"}"s},
      {Edit{"ab", "{}"}, "\x66\2ab\2{}"s}};
  for (const auto& [message, bytes] : known) {
    CHECK(encode(message) == bytes);
    CHECK(encode(decode(bytes).value()) == bytes);
    CHECK_FALSE(decode(bytes + "x"));
    for (std::size_t size = 0; size < bytes.size(); ++size) CHECK_FALSE(decode(ByteView(bytes).substr(0, size)));
  }
}

TEST_CASE("A notice keeps its fields and one from a later version is not an error") {
  const auto again = [](const Notice& notice) { return std::get<Notice>(decode(encode(notice)).value()); };
  const Notice welcome = again({.type = Notice::Type::welcome, .name = "zoë", .role = Role::owner});
  CHECK(welcome.name == "zoë");
  CHECK(welcome.role == Role::owner);
  const Notice refused = again({.type = Notice::Type::refusal, .code = "read_only", .message = "No \"way\"."});
  CHECK(refused.code == refusal::read_only);
  CHECK(refused.message == "No \"way\".");
  const Bytes later = Writer().number(101).block(R"({"type":"moved"})").take();
  CHECK(std::get<Notice>(decode(later).value()).type == Notice::Type::unknown);
}

TEST_CASE("Numbers read back and those that are padded or endless or too large are refused") {
  for (const std::uint64_t number : std::initializer_list<std::uint64_t>{0, 127, 128, 1U << 31, largest_number}) {
    const Bytes bytes = Writer().number(number).take();
    Reader reader(bytes);
    CHECK(reader.number() == number);
    CHECK(reader.finish("It"));
  }
  const auto fault = [](const Bytes& bytes) {
    Reader reader(bytes);
    reader.number();
    return reader.finish("It").error().message;
  };
  CHECK_THAT(fault("\x81\0"s), ContainsSubstring("padded"));
  CHECK_THAT(fault(Bytes(20, '\xff')), ContainsSubstring("does not end"));
  CHECK_THAT(fault(Writer().number(largest_number + 1).take()), ContainsSubstring("too large"));
}

TEST_CASE("Presence and state vectors read back and counts beyond their bytes are refused") {
  const std::vector<AwarenessState> states{{7, 1, R"({"a":1})"}, {largest_number, 9}};
  CHECK(decode_awareness(encode_awareness(states)) == states);
  const StateVector vector{{1, 5}, {largest_number, 70000}};
  CHECK(decode_state_vector(encode_state_vector(vector)) == vector);

  const Bytes huge_count = Writer().number(std::uint64_t{1} << 40).take();
  CHECK_FALSE(decode_awareness(huge_count));
  CHECK_FALSE(decode_state_vector(huge_count));
  CHECK_FALSE(decode_state_vector(""));
  CHECK_FALSE(decode_state_vector("\2\1\1\1\2"));
}

}  // namespace
}  // namespace troupe::protocol
